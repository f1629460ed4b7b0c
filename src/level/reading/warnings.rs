//! What is legal in a level, but surely not what its maker meant.

use std::collections::BTreeSet;

use crate::field::Ground;
use crate::grid::Area;
use crate::level::model::MAX_HEALTH;
use crate::level::schema::LevelFile;
use crate::level::{
    Challenge, CreepKind, Cue, Destination, Difficulty, Level, SendRules, Tile, TowerKind, Wave,
    When,
};
use crate::source::{Checker, Diagnostics, Key, Source, path, quote};
use crate::weapons::{Behaviour, Boost, Reach};

/// If a weapon has more sites than this, one of them is taken to leave the route open.
const MAX_SITES_TRIED: usize = 64;

impl Level {
    /// The level must have been read from `source` with no mistake, and `file` be what that parses as.
    pub fn warnings(&self, file: &LevelFile, source: &Source) -> Option<Diagnostics> {
        let mut check = Checker::new(source);
        self.warn_of_prices(&mut check);
        self.warn_of_weapons(file, &mut check);
        if !self.is_puzzle() {
            self.warn_of_groups(&mut check);
            self.warn_of_lack_of_room(&mut check);
        }
        if self.challenge == Some(Challenge::NoTheft)
            && self.objectives().iter().all(|objective| objective.loot == 0)
        {
            check.error(
                path!["challenge"],
                || "nothing can be stolen, since no objective has `loot`",
            );
        }
        self.warn_of_script(&mut check);
        self.warn_of_sends(&mut check);
        for (index, suggestion) in self.suggestions.iter().enumerate() {
            if !self.towers.contains(&suggestion.kind) {
                let name = quote(&self.rules[suggestion.kind].name);
                check.error(path!["suggest", index, "tower"], || {
                    format!("{name} is suggested, but is not among the level's `towers`")
                });
            }
        }
        check.finish(()).err()
    }

    /// The towers that may be built, and those that stand at the start.
    fn available_towers(&self) -> impl Iterator<Item = TowerKind> {
        self.towers.iter().copied().chain(self.built.iter().map(|tower| tower.kind))
    }

    fn warn_of_prices(&self, check: &mut Checker) {
        let is_useful = |kind: &TowerKind| self.rules[*kind].hits().is_some();
        let gifts = self
            .cues
            .iter()
            .filter(|cue| matches!(cue.when, When::Wave(_)))
            .map(|cue| cue.gold.max(0) as u64);
        let gold = self.opening_gold() + gifts.sum::<u64>();
        let cheapest =
            self.towers.iter().copied().filter(is_useful).min_by_key(|&kind| self.rules[kind].cost);
        if let Some(tower) = cheapest.map(|kind| &self.rules[kind])
            && tower.cost > gold
            && !self.built.iter().any(|tower| is_useful(&tower.kind))
        {
            check.error(path!["gold"], || {
                format!("no weapon is affordable: the level gives {gold} gold, and the cheapest, {}, costs {}", quote(&tower.name), tower.cost)
            });
        }
    }

    /// A list of `levels` replaces the whole list, so it is easy to leave out a figure, which is then 0.
    fn warn_of_weapons(&self, file: &LevelFile, check: &mut Checker) {
        for (index, entry) in file.rules.iter().flat_map(|rules| &rules.towers).enumerate() {
            let Some(tower) = self.rules.tower_named(&entry.name).map(|kind| &self.rules[kind])
            else {
                continue;
            };
            for (number, level) in
                tower.levels.iter().enumerate().filter(|_| entry.weapon.is_some())
            {
                let price = (number > 0 && level.upgrade == 0).then_some("upgrade");
                if let Some(figure) = missing_figure(&*level.weapon).or(price) {
                    check.error(path!["rules", "towers", index, "weapon", "levels", number], || {
                        format!("level {} of {} has no `{figure}`; a figure that is left out of `levels` is 0", number + 1, quote(&tower.name))
                    });
                }
            }
        }
    }

    fn warn_of_lack_of_room(&self, check: &mut Checker) {
        let is_weapon = |kind: &TowerKind| self.rules[*kind].hits().is_some();
        let sizes = self.towers.iter().copied().filter(is_weapon).map(|kind| self.rules[kind].size);
        let Some(side) = sizes.min() else { return };
        if self.built.iter().any(|tower| is_weapon(&tower.kind)) {
            return;
        }
        let is_clear = |cell| {
            self.map.tile(cell) == Tile::Floor && self.fields.board().ground(cell) == Ground::FLOOR
        };
        let areas = self.map.size().cells().map(|corner| Area::new(corner, side));
        let sites = Vec::from_iter(
            areas.filter(|area| area.cells().all(is_clear)).take(MAX_SITES_TRIED + 1),
        );
        let blocks = |&area: &Area| {
            (0..self.fields.len()).any(|index| {
                self.fields[index].graph().would_strand(area, self.starts(Destination::new(index)))
            })
        };
        if sites.len() <= MAX_SITES_TRIED && sites.iter().all(blocks) {
            check.error(path!["map"], || {
                format!("no weapon fits on the map: the smallest needs {side} x {side} cells of floor that the route can do without")
            });
        }
    }

    /// Of creeps that nothing can hit, and of health that is cut down to the limit.
    fn warn_of_groups(&self, check: &mut Checker) {
        let listed = self
            .waves
            .iter()
            .enumerate()
            .map(|(index, wave)| (path!["waves", index].to_vec(), wave));
        let cued = self.cues.iter().enumerate().filter_map(|(index, cue)| {
            Some((path!["script", "events", index, "wave"].to_vec(), cue.wave.as_ref()?))
        });
        let sent = self.sends().iter().enumerate().filter_map(|(index, send)| {
            Some((path!["versus", "sends", index].to_vec(), send.wave()?))
        });
        let mut seen = BTreeSet::new();
        let toughest =
            Difficulty::ALL.map(|difficulty| difficulty.health(&self.rules)).into_iter().max();
        for (place, wave) in listed.chain(cued).chain(sent) {
            for (index, group) in wave.groups.iter().enumerate() {
                if u64::from(group.health) * u64::from(toughest.unwrap_or(100)) / 100 > MAX_HEALTH {
                    check.error(&[&place[..], path!["groups", index]].concat(), || {
                        format!("with its factors and the difficulty's, this group's health passes the limit of {MAX_HEALTH}, and is cut down to that")
                    });
                }
            }
            for (index, group) in
                wave.groups.iter().enumerate().filter(|(_, group)| seen.insert(group.creep))
            {
                let creep = &self.rules[group.creep];
                if !self.available_towers().any(|tower| self.can_hurt(tower, group.creep)) {
                    let place: Vec<Key> = [&place[..], path!["groups", index, "creep"]].concat();
                    let reason = if creep.flies { ", which flies" } else { "" };
                    check.error(&place, || {
                        format!("no tower of this level can hit {}{reason}", quote(&creep.name))
                    });
                }
            }
        }
    }

    fn can_hurt(&self, tower: TowerKind, creep: CreepKind) -> bool {
        let (tower, creep) = (&self.rules[tower], &self.rules[creep]);
        let gets_through = |weapon: &dyn Behaviour| {
            // A weapon that fires no shot can still kill, by a crash or in a pit.
            let Some(shot) = weapon.projectile(Boost(0)) else { return true };
            shot.damage > 0 && (shot.damage > creep.armour || self.rules.least_damage > 0)
        };
        let reaches =
            |level: u8| tower.hits_at(level).is_some_and(|hits| hits.reaches(creep.flies));
        (0..=tower.levels.len() as u8)
            .any(|level| reaches(level) && tower.weapon(level).is_some_and(gets_through))
    }

    fn warn_of_sends(&self, check: &mut Checker) {
        let Some(versus) = &self.versus else { return };
        for (index, send) in versus.sends.iter().enumerate() {
            let name: String = quote(&send.name);
            if u64::from(send.unlock.0) >= versus.last_tick() {
                check.error(path!["versus", "sends", index, "unlock"], || {
                    format!("{name} unlocks only after the longest match has ended")
                });
            } else if send.income >= send.price {
                check.error(path!["versus", "sends", index, "income"], || {
                    format!("{name} repays its whole price on every payday")
                });
            } else if send.creep().is_some_and(|kind| self.rules[kind].raids.is_some())
                && self.objectives().is_empty()
            {
                check.error(path!["versus", "sends", index, "creep"], || {
                    format!("{name} has nothing to raid, since the level has no objectives")
                });
            }
        }
    }

    fn warn_of_script(&self, check: &mut Checker) {
        let kinds = self.kinds_that_can_come();
        let has_raider = self.has_raider(&kinds);
        for (index, cue) in self.cues.iter().enumerate() {
            if let Some(reason) = self.why_never(cue, &kinds) {
                check.error(path!["script", "events", index, "when"], || {
                    format!("this event can never happen, because {reason}")
                });
            } else if cue.message.is_empty()
                && cue.gold == 0
                && cue.lives == 0
                && cue.wave.is_none()
            {
                check.error(
                    path!["script", "events", index],
                    || "this event does nothing; give it a message, gold, lives or a wave",
                );
            }
        }
        if !has_raider
            && let Some(index) = self.objectives().iter().position(|objective| objective.loot > 0)
        {
            check.error(
                path!["script", "objectives", index, "loot"],
                || "nobody can take this loot, because no wave has a raider",
            );
        }
    }

    /// The creeps of the listed waves, of the events that those can set off, and their young.
    fn kinds_that_can_come(&self) -> BTreeSet<CreepKind> {
        let add = |kinds: &mut BTreeSet<CreepKind>, wave: &Wave| {
            for group in &wave.groups {
                if kinds.insert(group.creep) {
                    kinds.extend(self.rules.descent(group.creep).map(|(_, young)| young));
                }
            }
        };
        let mut kinds = BTreeSet::new();
        for wave in self.waves.iter().chain(self.sends().iter().filter_map(SendRules::wave)) {
            add(&mut kinds, wave);
        }
        let mut waiting = Vec::from_iter(self.cues.iter().filter(|cue| cue.wave.is_some()));
        while let Some(index) = waiting.iter().position(|cue| self.why_never(cue, &kinds).is_none())
        {
            add(
                &mut kinds,
                waiting.swap_remove(index).wave.as_ref().expect("it was listed for its wave"),
            );
        }
        kinds
    }

    fn has_raider(&self, kinds: &BTreeSet<CreepKind>) -> bool {
        kinds.iter().any(|&kind| self.rules[kind].raids.is_some())
    }

    fn why_never(&self, cue: &Cue, kinds: &BTreeSet<CreepKind>) -> Option<String> {
        match cue.when {
            When::Done(_) if !self.has_raider(kinds) => {
                Some("no wave has a raider to do its objective".to_owned())
            }
            When::Killed(kind) | When::Escaped(kind) if !kinds.contains(&kind) => {
                Some(format!("no wave has a {}", quote(&self.rules[kind].name)))
            }
            When::Done(_) | When::Wave(_) | When::Killed(_) | When::Escaped(_) => None,
        }
    }
}

fn missing_figure(weapon: &dyn Behaviour) -> Option<&'static str> {
    match weapon.reach() {
        Reach::Neighbours => weapon.missing_figure(),
        reach if reach.length().0 == 0 => Some("range"),
        _ if weapon.reload().0 == 0 => Some("reload"),
        _ => weapon.missing_figure(),
    }
}
