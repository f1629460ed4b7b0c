//! The towers that stand, as the model of damage sees them.

use super::damage::{Effect, Placement, promise, shortfall};
use super::threats::{Path, Threats};
use crate::balance::profile::Profile;
use crate::grid::Area;
use crate::level::Rules;
use crate::sim::Simulation;

pub(in crate::balance) struct Defence<'a> {
    threats: &'a Threats,
    paths: &'a [Path],
    rules: &'a Rules,
    promise: Vec<f32>,
    pub towers: Vec<Standing>,
    /// For each threat, what all the towers do to it.
    total: Vec<Effect>,
    shortfall: f32,
}

/// An armed tower.
pub(in crate::balance) struct Standing {
    pub post: Placement,
    profile: Profile,
    /// The share that a neighbour adds to its damage.
    boost: f32,
    /// For each threat, what the tower does without that.
    effects: Vec<Effect>,
}

impl Standing {
    pub fn is_idle(&self) -> bool {
        self.profile.boost == 0.0
            && self.effects.iter().all(|effect| effect.damage + effect.delay == 0.0)
    }
}

/// The armed towers of a game.
pub(in crate::balance) fn posts(game: &Simulation) -> Vec<(Placement, Profile, f32)> {
    let mut posts = Vec::new();
    for tower in game.towers() {
        let Some(profile) = Profile::of(tower.kind, tower.level, game.rules()) else { continue };
        let pit = profile.pit_for(tower.area, tower.facing, game.level());
        let post = Placement {
            kind: tower.kind,
            level: tower.level,
            area: tower.area,
            facing: tower.facing,
            pit,
        };
        posts.push((post, profile, f32::from(tower.boost) / 100.0));
    }
    posts
}

impl<'a> Defence<'a> {
    /// Each post comes with its profile and its boost.
    pub fn new(
        posts: &[(Placement, Profile, f32)],
        threats: &'a Threats,
        paths: &'a [Path],
        rules: &'a Rules,
    ) -> Self {
        let total = vec![Effect::default(); threats.list.len()];
        let mut defence = Self {
            threats,
            paths,
            rules,
            promise: promise(paths),
            towers: Vec::new(),
            total,
            shortfall: 0.0,
        };
        for &(post, profile, boost) in posts {
            let effects =
                Vec::from_iter(defence.effects(&post, &profile, &defence.covers(&post, &profile)));
            for (total, effect) in defence.total.iter_mut().zip(&effects) {
                *total = total.plus(*effect, 1.0 + boost);
            }
            defence.towers.push(Standing { post, profile, boost, effects });
        }
        defence.shortfall = shortfall(threats, &defence.promise, defence.total.iter().copied());
        defence
    }

    /// For each threat, its health as a share of the damage that it would take. Above 1, some of it gets through.
    pub fn loads(&self) -> impl Iterator<Item = f32> {
        self.threats.list.iter().zip(&self.total).map(|(threat, effect)| {
            let damage: f32 = (1.0 + effect.damage.max(0.0)) * (1.0 + effect.delay.min(0.5));
            threat.health * threat.count / damage
        })
    }

    /// How much better this defence is than another.
    pub fn gain_over(&self, other: &Self) -> f32 {
        other.shortfall - self.shortfall
    }

    /// How much a new tower would help, if it covered this much of each path.
    pub fn gain_from(&self, post: &Placement, profile: &Profile, covers: &[f32]) -> f32 {
        if profile.boost > 0.0 {
            return self.gain_from_boost(post.area, profile.boost);
        }
        let effects = self.effects(post, profile, covers);
        self.gain(self.total.iter().zip(effects).map(|(total, effect)| total.plus(effect, 1.0)))
    }

    pub fn gain_from_upgrade(&self, tower: &Standing, level: u8) -> Option<f32> {
        let profile = Profile::of(tower.post.kind, level, self.rules)?;
        if profile.boost > 0.0 {
            return Some(self.gain_from_boost(tower.post.area, profile.boost));
        }
        let (covers, times) = (self.covers(&tower.post, &profile), 1.0 + tower.boost);
        let changes = self.effects(&tower.post, &profile, &covers).zip(&tower.effects);
        Some(
            self.gain(
                self.total
                    .iter()
                    .zip(changes)
                    .map(|(total, (new, old))| total.plus(new, times).plus(*old, -times)),
            ),
        )
    }

    fn gain_from_boost(&self, area: Area, boost: f32) -> f32 {
        let (first, last) = (area.corner.offset(-1, -1), area.corner.offset(area.side, area.side));
        let mut total = self.total.clone();
        for tower in self.towers.iter().filter(|tower| tower.post.area.meets(first, last)) {
            for (total, effect) in total.iter_mut().zip(&tower.effects) {
                total.damage += effect.damage * (boost - tower.boost).max(0.0);
            }
        }
        self.gain(total.into_iter())
    }

    fn gain(&self, total: impl Iterator<Item = Effect>) -> f32 {
        self.shortfall - shortfall(self.threats, &self.promise, total)
    }

    fn covers(&self, post: &Placement, profile: &Profile) -> Vec<f32> {
        self.paths.iter().map(|path| profile.cover(post, path)).collect()
    }

    fn effects(
        &self,
        post: &Placement,
        profile: &Profile,
        covers: &[f32],
    ) -> impl Iterator<Item = Effect> {
        self.threats.list.iter().map(move |threat| {
            profile.effect(
                post,
                threat,
                (covers[threat.way], self.paths[threat.way].length()),
                self.rules,
            )
        })
    }
}
