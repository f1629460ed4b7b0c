//! Spends the same gold on each kind of tower in turn, to see which is the best buy where.
//!
//!     cargo run --release --no-default-features --features tools --bin matchups -- benches/matchups/*.ron
//!
//! Each file is a small level. Its `suggest`ions stand there already, at their top level; its `gold` is
//! the budget; and its `towers` are the claim. One tower must beat every other kind, and a
//! combination must beat guns. The status is 1 if a claim fails.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use longway::grid::{Area, Cell, Facing};
use longway::level::{Level, Rules, Suggestion, Tile, TowerKind};
use longway::platform::read_source;
use longway::sim::{CreepId, Event, Order, Outcome, Simulation, TowerChange, TowerId};

struct Trial {
    level: Arc<Level>,
    rules: Arc<Rules>,
    /// The orders that put up what stands there already.
    given: Vec<Order>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::standard();
    let names = |kinds: &[TowerKind]| {
        Vec::from_iter(kinds.iter().map(|&kind| rules[kind].name.as_str())).join(" + ")
    };
    let mut failed = Vec::new();
    println!(
        "| Situation | Gold | Buy | Stops | Guns stop | Best other buy |\n|---|---|---|---|---|---|"
    );
    for file in std::env::args().skip(1) {
        let level = Level::read(&read_source(Path::new(&file))?)?;
        let (claim, budget) = (level.towers.clone(), level.gold);
        let trial = Trial::new(level, rules.clone());
        let unaided = trial.escaped(trial.set_up(&[]).ok_or("a suggestion cannot be built")?);
        if unaided == 0 {
            return Err(format!("nothing gets out in {file}, so there is nothing to buy").into());
        }
        let stopped = |left: u64| format!("{:.0}%", 100.0 - 100.0 * left as f64 / unaided as f64);

        let (left, bought) = trial.shop(&claim);
        let is_rival = |kind: &TowerKind| [*kind] != claim[..];
        let rivals: Vec<(u64, TowerKind)> = rules
            .tower_kinds()
            .filter(is_rival)
            .map(|kind| (trial.shop(&[kind]).0, kind))
            .collect();
        let guns =
            rivals.iter().find(|(_, kind)| rules[*kind].name == "gun").map_or(left, |gun| gun.0);
        let &(best, rival) =
            rivals.iter().min_by_key(|(left, _)| *left).ok_or("there is one tower")?;
        println!(
            "| {} | {budget} | {} | {} | {} | {}, {} |",
            trial.level.name,
            names(&claim),
            stopped(left),
            stopped(guns),
            rules[rival].name,
            stopped(best)
        );
        let to_beat = if claim.len() == 1 { best } else { guns };
        if left >= to_beat || !claim.iter().all(|kind| bought.contains(kind)) {
            failed.push(file);
        }
    }
    if failed.is_empty() {
        Ok(())
    } else {
        Err(format!("the claim fails in {}", failed.join(", ")).into())
    }
}

impl Trial {
    fn new(mut level: Level, rules: Arc<Rules>) -> Self {
        let (mut given, mut built) = (Vec::new(), level.built.len() as u64);
        for &Suggestion { kind, at, .. } in &level.suggestions {
            given.push(Order::place(&rules[kind].name, at));
            built += 1;
            level.gold += rules[kind].cost;
            for figures in rules[kind].levels.iter().skip(1) {
                given.push(Order::Change { tower: TowerId(built), change: TowerChange::Upgrade });
                level.gold += figures.upgrade;
            }
        }
        level.towers = rules.tower_kinds().collect();
        level.lives = u32::MAX;
        Self { level: Arc::new(level), rules, given }
    }

    /// Keeps buying whatever stops the most for its price, judged by playing the level out.
    /// Returns the health that still gets out, and the kinds that were built.
    fn shop(&self, kinds: &[TowerKind]) -> (u64, Vec<TowerKind>) {
        let mut orders = Vec::new();
        loop {
            let game = self.set_up(&orders).expect("these orders were accepted before");
            let (gold, offers) = (game.status().gold, self.offers(&game, kinds));
            let own = game.towers().skip(self.level.suggestions.len());
            let bought = own.map(|tower| tower.kind).collect();
            let left = self.escaped(game);
            let appraise = |offer: Vec<Order>| {
                let game = self.set_up(&[&orders[..], &offer].concat())?;
                let price = gold - game.status().gold;
                let gain = left.checked_sub(self.escaped(game)).filter(|&gain| gain > 0)?;
                Some((gain * 1000 / price, offer))
            };
            match offers.into_iter().filter_map(appraise).max_by_key(|(worth, _)| *worth) {
                Some((_, offer)) => orders.extend(offer),
                None => return (left, bought),
            }
        }
    }

    /// Every upgrade, and every build in every facing. A catapult is also tried aimed at a pit.
    fn offers(&self, game: &Simulation, kinds: &[TowerKind]) -> Vec<Vec<Order>> {
        let map = &self.level.map;
        let upgrade = |tower: TowerId| vec![Order::Change { tower, change: TowerChange::Upgrade }];
        let mut offers: Vec<Vec<Order>> = game.towers().map(|tower| upgrade(tower.id)).collect();
        // Nothing is sold here, so ids count the towers.
        let next = TowerId(game.tower_count() as u64 + 1);
        for (&kind, at) in
            kinds.iter().flat_map(|kind| map.size().cells().map(move |at| (kind, at)))
        {
            let rules = &self.rules[kind];
            let is_free =
                |cell: Cell| map.tile(cell) == Tile::Floor && game.tower_at(cell).is_none();
            if rules.cost > game.status().gold || !Area::new(at, rules.size).cells().all(is_free) {
                continue;
            }
            let build = |facing: Option<Facing>| Order::Place {
                tower: rules.name.clone(),
                at,
                facing,
                stroke: None,
            };
            if rules.faces() && !rules.belt {
                offers.extend(Facing::ALL.map(|facing| vec![build(Some(facing))]));
                continue;
            }
            let pits = map.size().cells().filter(|&cell| map.tile(cell) == Tile::Pit);
            let spot = pits.min_by_key(|pit| (pit.x - at.x).abs() + (pit.y - at.y).abs());
            if spot.is_some() && rules.can_be_aimed() {
                offers.push(vec![
                    build(None),
                    Order::Change { tower: next, change: TowerChange::Aim(spot) },
                ]);
            }
            offers.push(vec![build(None)]);
        }
        offers
    }

    /// `None` if an order is refused.
    fn set_up(&self, orders: &[Order]) -> Option<Simulation> {
        let mut game = Simulation::new(self.level.clone(), 0);
        self.given.iter().chain(orders).try_for_each(|order| game.order(0, order)).ok()?;
        Some(game)
    }

    /// The health of all the creeps that get out.
    fn escaped(&self, mut game: Simulation) -> u64 {
        game.order(0, &Order::SendWave).expect("a level has a wave");
        let (mut healths, mut total) = (BTreeMap::<CreepId, u32>::new(), 0);
        while game.status().outcome == Outcome::Running {
            game.tick();
            for event in game.events() {
                if let Event::Escaped { creep, .. } = event {
                    total += u64::from(healths[creep]);
                }
            }
            healths.extend(game.creeps().map(|(creep, ..)| (creep.id, creep.health)));
        }
        total
    }
}
