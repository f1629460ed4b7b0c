//! Choosing what to buy or sell next.

use std::collections::HashSet;

use bevy::tasks::block_on;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::damage::Placement;
use super::defence::{Defence, posts};
use super::fences::Fence;
use super::player::Style;
use super::sites::{Offer, is_wall};
use super::threats::{Path, Threats};
use super::{Player, fences, sites};
use crate::balance::gates::Gates;
use crate::balance::moves::Move;
use crate::balance::profile::Profile;
use crate::balance::work::Meter;
use crate::field::{FlowFields, Ground};
use crate::grid::{Area, Cell, Facing};
use crate::level::{Challenge, Level, TowerKind};
use crate::session::Site;
use crate::sim::{Simulation, TowerChange};

/// A new search for fences is made after this many purchases, even if no route has changed.
const PURCHASES_PER_SEARCH: usize = 6;

/// About how many cells a creep could have walked while it stands at a gate.
const WAIT_AT_A_GATE: usize = 20;

pub(in crate::balance) enum Decision {
    Make(Vec<Move>),
    /// Nothing is worth buying with less gold than this.
    SaveUp(u64),
}

enum Purchase<'a> {
    Tower(Placement),
    /// With the form to take: 0, or 1 for the second of a fork.
    Upgrade(Cell, usize),
    Fence(&'a Fence),
}

/// What a player remembers from one decision to the next.
pub(in crate::balance) struct Shopper {
    player: Player,
    style: Style,
    pub gates: Option<Gates>,
    /// A copy of the game's fields, which is always fully repaired.
    fields: FlowFields,
    /// The paths and the cells under routes that `offers` were found for.
    surveyed: Option<(Vec<Path>, HashSet<Cell>)>,
    offers: Vec<Offer>,
    fences: Vec<Fence>,
    purchases: usize,
    /// What is left of the gold that is set aside for the first maze.
    opening_gold: u64,
    /// The cells at which an order has been refused during this wave.
    pub refused: HashSet<Cell>,
}

impl Shopper {
    pub fn new(game: &Simulation, player: Player, style: Style) -> Self {
        let gates =
            Gates::find(game.level()).filter(|_| player.mazes() && game.fields().budget() == 1);
        let builds_maze = player.mazes() && gates.is_none();
        Self {
            player,
            style,
            gates,
            opening_gold: if builds_maze { game.level().gold * style.opening / 100 } else { 0 },
            fields: game.fields().clone(),
            surveyed: None,
            offers: Vec::new(),
            fences: Vec::new(),
            purchases: 0,
            refused: HashSet::new(),
        }
    }

    /// Provides for the level's next waves.
    pub fn decide(&mut self, game: &Simulation) -> Decision {
        let threats = Threats::ahead(game, self.player, self.style.waves_ahead);
        block_on(self.decide_against(game, &threats, expected_income(game), &mut Meter::default()))
    }

    /// `income` is the gold that is worth waiting for.
    pub async fn decide_against(
        &mut self,
        game: &Simulation,
        threats: &Threats,
        income: u64,
        meter: &mut Meter,
    ) -> Decision {
        if let Some(fence) = self.opening_fence(game, meter).await {
            return Decision::Make(moves(&Purchase::Fence(&fence), game));
        }
        let paths = self.survey(game, threats, meter).await;
        let posts = posts(game);
        let defence = Defence::new(&posts, threats, &paths, game.rules());
        if self.style.challenge != Some(Challenge::NoSelling)
            && let Some(sale) = self.sale(game, &defence)
        {
            return Decision::Make(vec![sale]);
        }

        let reserve = self.gates.as_ref().map_or(0, |gates| gates.reserve);
        let (gold, rules) = (game.status().gold.saturating_sub(reserve), game.rules());
        let within_reach = gold + income;
        let mut options: Vec<(f32, u64, Purchase)> = Vec::new();
        for tower in &defence.towers {
            meter.count(3).await;
            let kind = &rules[tower.post.kind];
            for (form, level) in kind.upgrades_from(tower.post.level).enumerate() {
                let price = kind
                    .level(level)
                    .map(|level| level.upgrade)
                    .filter(|&price| price <= within_reach);
                if let Some(price) = price
                    && let Some(gain) = defence.gain_from_upgrade(tower, level)
                {
                    options.push((gain, price, Purchase::Upgrade(tower.post.area.corner, form)));
                }
            }
        }
        for Offer { post, profile, covers } in
            self.offers.iter().filter(|offer| rules[offer.post.kind].cost <= within_reach)
        {
            meter.count(1).await;
            options.push((
                defence.gain_from(post, profile, covers),
                rules[post.kind].cost,
                Purchase::Tower(*post),
            ));
        }
        for fence in self.fences.iter().filter(|fence| fence.price(game.level()) <= within_reach) {
            meter.count_repair(&self.fields).await;
            meter.count(2 * posts.len() as u64).await;
            let Some(fields) = fence.built_in(&self.fields, game.level()) else { continue };
            let (paths, mut posts) = (threats.paths(game, &fields), posts.clone());
            if let Some(profile) = Profile::of(fence.kind, 0, rules) {
                let post = |&area: &Area| {
                    (
                        Placement {
                            kind: fence.kind,
                            level: 0,
                            area,
                            facing: Facing::East,
                            pit: None,
                        },
                        profile,
                        0.0,
                    )
                };
                posts.extend(fence.areas.iter().map(post));
            }
            let gain = Defence::new(&posts, threats, &paths, rules).gain_over(&defence);
            options.push((gain, fence.price(game.level()), Purchase::Fence(fence)));
        }

        options.retain(|(gain, _, purchase)| *gain > 0.0 && self.keeps_challenge(purchase, game));
        let worth = |(gain, price, purchase): &(f32, u64, Purchase)| {
            self.liking(purchase) * gain / (*price as f32).max(0.5)
        };
        options.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        match options.iter().find(|(.., purchase)| self.is_possible(purchase, game)) {
            None => Decision::SaveUp(u64::MAX),
            Some(&(_, price, _)) if price > gold => Decision::SaveUp(price + reserve),
            Some((.., purchase)) => {
                let moves: Vec<Move> = moves(purchase, game);
                self.purchases += 1;
                Decision::Make(moves)
            }
        }
    }

    /// The maze comes before any gun, since guns along a short route would make a longer one look a loss.
    async fn opening_fence(&mut self, game: &Simulation, meter: &mut Meter) -> Option<Fence> {
        if self.opening_gold == 0 {
            return None;
        }
        self.fields.conform_to(game.board());
        self.fields.settle();
        self.purchases += 1;
        let level = game.level();
        let mut fences = self.best_fences(level, self.opening_gold, meter).await.into_iter();
        let fence = fences.find(|fence| {
            let purchase = Purchase::Fence(fence);
            self.keeps_challenge(&purchase, game) && self.is_possible(&purchase, game)
        });
        self.opening_gold =
            fence.as_ref().map_or(0, |fence| self.opening_gold - fence.price(level));
        fence
    }

    async fn best_fences(&self, level: &Level, gold: u64, meter: &mut Meter) -> Vec<Fence> {
        let turn: usize = self.style.first_turn + self.purchases;
        fences::best(&self.fields, level, gold, &self.style, turn, meter).await
    }

    /// Catches up with the board, looks again for sites and fences if need be, and returns the paths.
    async fn survey(
        &mut self,
        game: &Simulation,
        threats: &Threats,
        meter: &mut Meter,
    ) -> Vec<Path> {
        self.fields.conform_to(game.board());
        self.fields.settle();
        let mut paths = threats.paths(game, &self.fields);
        if let Some(gates) = &self.gates {
            for path in &mut paths {
                let waits = gates.porches().flat_map(|porch| [porch.middle(); WAIT_AT_A_GATE]);
                path.points.extend(waits);
            }
        }
        let trodden = sites::trodden_cells(game, &self.fields);
        let has_new_routes = self.surveyed.as_ref().is_none_or(|(_, before)| *before != trodden);
        let is_search_due =
            has_new_routes || self.purchases % PURCHASES_PER_SEARCH == PURCHASES_PER_SEARCH - 1;
        // Gates must stay usable, so with them the player builds no maze.
        if is_search_due && self.player.mazes() && self.gates.is_none() {
            self.purchases += 1;
            self.fences = self.best_fences(game.level(), u64::MAX, meter).await;
        }
        if has_new_routes || self.surveyed.as_ref().is_some_and(|(before, _)| *before != paths) {
            self.offers = sites::offers(game, &self.fields, &paths, self.player, meter).await;
            // It is no use slowing creeps that stand at a gate.
            self.offers.retain(|offer| self.gates.is_none() || offer.profile.slow == 0.0);
            self.surveyed = Some((paths.clone(), trodden));
        }
        self.offers.retain(|offer| {
            let is_taken =
                |cell: Cell| game.tower_at(cell).is_some_and(|tower| !is_wall(tower, game));
            !offer.post.area.cells().any(is_taken)
        });
        paths
    }

    /// A tower is sold if it would do nothing to any wave that is left, and no route runs round it.
    fn sale(&self, game: &Simulation, defence: &Defence) -> Option<Move> {
        let (level, rules) = (game.level(), game.rules());
        let is_needed_later = |kind: TowerKind| {
            let mut later = game
                .waves()
                .to_come(level)
                .map(|(group, _)| group.creep)
                .chain(game.creeps().map(|(creep, ..)| creep.kind));
            // A tower that could hit walkers and still does nothing is merely out of place.
            later.any(|creep| {
                rules[creep].flies && rules[kind].hits().is_some_and(|hits| hits.reaches(true))
                    || rules[creep].raids.is_some()
            })
        };
        let is_in_nobodys_way = |area: Area| {
            let mut without = self.fields.clone();
            without.edit(area, Ground::FLOOR);
            without.settle();
            level.route_lengths(&without) == level.route_lengths(&self.fields)
        };
        let idle = defence
            .towers
            .iter()
            .filter(|tower| self.player.mazes() && tower.is_idle())
            .map(|tower| tower.post);
        let mut spare =
            idle.filter(|post| !is_needed_later(post.kind) && is_in_nobodys_way(post.area));
        spare.next().map(|post| Move::Change(post.area.corner, TowerChange::Sell))
    }

    /// A factor from 0.5 to 2 on the worth of a purchase, which depends only on its kind and the style.
    fn liking(&self, purchase: &Purchase) -> f32 {
        let Some(variation) = self.style.variation else { return 1.0 };
        let kind = match purchase {
            Purchase::Tower(post) => [0, post.kind.index() as u8],
            Purchase::Upgrade(_, form) => [1, *form as u8],
            Purchase::Fence(fence) => [2, fence.kind.index() as u8],
        };
        libm::exp2f(f32::from(xxh3_64_with_seed(&kind, variation) as u8) / 127.5 - 1.0)
    }

    fn keeps_challenge(&self, purchase: &Purchase, game: &Simulation) -> bool {
        let rules = game.rules();
        match (self.style.challenge, purchase) {
            (Some(Challenge::NoSelling), Purchase::Tower(post)) => {
                !game.waves().has_started()
                    || post.area.cells().all(|cell| game.tower_at(cell).is_none())
            }
            (Some(Challenge::Weapons(most)), Purchase::Tower(_)) => {
                game.towers().filter(|tower| rules[tower.kind].is_armed()).count() < most as usize
            }
            (Some(Challenge::Weapons(_)), Purchase::Fence(fence)) => !rules[fence.kind].is_armed(),
            _ => true,
        }
    }

    fn is_possible(&self, purchase: &Purchase, game: &Simulation) -> bool {
        let graphs = game.fields().graphs();
        let is_clear = |area: Area| {
            !area.cells().any(|cell| self.refused.contains(&cell))
                && !self.gates.as_ref().is_some_and(|gates| gates.are_blocked_by(area))
                && area.cells().all(|cell| match game.tower_at(cell) {
                    Some(tower) => is_wall(tower, game),
                    None => game.check_site(&graphs, cell.into(), Ground::SOLID, 0).is_ok(),
                })
        };
        match purchase {
            Purchase::Upgrade(at, _) => !self.refused.contains(at),
            Purchase::Tower(post) => is_clear(post.area),
            Purchase::Fence(fence) => fence.areas.iter().all(|&area| is_clear(area)),
        }
    }
}

/// The gold that is worth waiting for: a share of what the wave under way pays.
fn expected_income(game: &Simulation) -> u64 {
    let wave = game.waves().begun().checked_sub(1).and_then(|index| game.level().wave(index));
    let groups =
        wave.filter(|_| game.waves().has_started()).into_iter().flat_map(|wave| &wave.groups);
    (groups.map(|group| group.total_bounty(game.rules())).sum::<f64>() / 2.0).min(1e12) as u64
}

fn moves(purchase: &Purchase, game: &Simulation) -> Vec<Move> {
    match *purchase {
        Purchase::Upgrade(at, 0) => vec![Move::Change(at, TowerChange::Upgrade)],
        Purchase::Upgrade(at, _) => vec![Move::Change(at, TowerChange::Fork)],
        Purchase::Fence(fence) => {
            fence.areas.iter().map(|area| Move::build(fence.kind, area.corner, game)).collect()
        }
        Purchase::Tower(Placement { kind, area, facing, pit, .. }) => {
            let rules = &game.rules()[kind];
            let walls = area.cells().filter(|&cell| game.tower_at(cell).is_some());
            let mut moves = Vec::from_iter(walls.map(|at| Move::Change(at, TowerChange::Sell)));
            moves.push(Move::Build(Site { kind, area, facing: rules.faces().then_some(facing) }));
            if let Some((spot, _)) = pit.filter(|_| rules.can_be_aimed()) {
                moves.push(Move::Change(area.corner, TowerChange::Aim(Some(spot))));
            }
            moves
        }
    }
}
