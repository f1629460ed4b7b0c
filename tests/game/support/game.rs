//! Small levels and games for the tests to share.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use longway::grid::{Cell, Facing};
use longway::level::campaign::BuiltInLevel;
use longway::level::{Level, Rules};
use longway::sim::{
    Creep, Event, Locomotion, Order, Outcome, Position, Refusal, Replay, Simulation, Snapshot,
};
use longway::source::Source;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::support::by_cell::ByCell;

pub type TestRng = Xoshiro256PlusPlus;

pub fn seeded(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

/// `map` has its rows apart by white space, and `rest` holds the other fields.
pub fn level_text(map: &str, rest: &str) -> String {
    let rows: Vec<_> = map.split_whitespace().collect();
    format!("(format: 1, name: \"Test\", map: {rows:?}, {rest})")
}

pub fn one_wave(groups: &str) -> String {
    format!("gold: 100000, lives: 100000, waves: [(groups: [{groups}])]")
}

/// A game whose only wave is one creep of this kind.
pub fn lone(map: &str, creep: &str) -> Game {
    Game::new(map, &one_wave(&format!("(creep: {creep:?}, count: 1)")))
}

/// Open floor, with a spawn and an exit halfway down its sides.
pub fn open_map(width: usize, height: usize) -> String {
    let row = |y| {
        if y == height / 2 { format!("S{}E", ".".repeat(width - 2)) } else { ".".repeat(width) }
    };
    (0..height).map(row).collect::<Vec<_>>().join(" ")
}

/// Figures of the tests' own, so that tuning the game does not move their exact expectations.
pub fn test_rules() -> Arc<Rules> {
    Arc::new(Rules::read(&Source::new("rules.ron", include_str!("rules.ron"))).unwrap())
}

pub fn solution(entry: BuiltInLevel) -> Replay {
    solution_in("solutions", entry)
}

pub fn solution_in(folder: &str, entry: BuiltInLevel) -> Replay {
    let path = format!("tests/{folder}/{}.replay.ron", entry.id);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    Replay::read(&Source::new(path, text), &Rules::standard()).unwrap()
}

pub fn read_level(text: &str, rules: &Arc<Rules>) -> Arc<Level> {
    Arc::new(
        Level::read_with(&Source::new("test.ron", text), rules)
            .unwrap_or_else(|errors| panic!("{errors}")),
    )
}

pub struct Game(pub Simulation);

impl Game {
    pub fn new(map: &str, rest: &str) -> Self {
        let rules = test_rules();
        Self(Simulation::new(read_level(&level_text(map, rest), &rules), 0))
    }

    pub fn give(&mut self, order: Order) -> Result<(), Refusal> {
        self.0.order(0, &order)
    }

    pub fn build(&mut self, tower: &str, x: i32, y: i32) -> Result<(), Refusal> {
        self.give(ByCell::Build { tower: tower.to_owned(), at: Cell::new(x, y) }.order())
    }

    pub fn sell(&mut self, x: i32, y: i32) -> Result<(), Refusal> {
        self.give(ByCell::Sell { at: Cell::new(x, y) }.order())
    }

    /// Builds a tower that faces this way.
    pub fn place(&mut self, tower: &str, x: i32, y: i32, facing: Facing) {
        self.build(tower, x, y).unwrap();
        self.give(ByCell::Turn { at: Cell::new(x, y), facing }.order()).unwrap();
    }

    /// The living creep that was released first.
    pub fn first(&self) -> (&Creep, &Position, &Locomotion) {
        self.creeps().min_by_key(|(creep, ..)| creep.id).unwrap()
    }

    #[track_caller]
    pub fn await_event(&mut self, wanted: impl Fn(&Event) -> bool) -> Event {
        self.tick();
        self.run_until(|game| game.events().iter().any(&wanted));
        self.events().iter().copied().find(wanted).unwrap()
    }

    /// The tick at which the game ends, if the wave is sent now.
    pub fn duration(&mut self) -> u64 {
        self.send();
        self.finish();
        self.status().tick
    }

    pub fn send(&mut self) {
        self.give(Order::SendWave).unwrap();
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..200_000 {
            if done(self) {
                return;
            }
            self.tick();
        }
        panic!("it never happened");
    }

    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        self.run_until(|game| game.status().outcome != Outcome::Running);
        self.status().outcome
    }

    /// Saves the game as bytes, and carries on from them.
    pub fn reload(&mut self) {
        let saved = postcard::to_allocvec(&self.snapshot()).unwrap();
        self.0 = Simulation::resume(self.level().clone(), postcard::from_bytes(&saved).unwrap());
    }

    pub fn gold(&self) -> u64 {
        self.status().gold
    }

    pub fn route(&self) -> Option<f64> {
        self.level().route_lengths(self.fields())[0]
    }

    /// In the order of release.
    pub fn healths(&self) -> Vec<u32> {
        let mut creeps: Vec<_> =
            self.creeps().map(|(creep, ..)| (creep.id, creep.health)).collect();
        creeps.sort();
        creeps.into_iter().map(|(_, health)| health).collect()
    }
}

impl Deref for Game {
    type Target = Simulation;
    fn deref(&self) -> &Simulation {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.0
    }
}

/// The messages of a level's mistakes, or else of its warnings.
pub fn complaints(map: &str, rest: &str) -> Vec<String> {
    let source = Source::new("test.ron", level_text(map, rest));
    let found = Level::read(&source)
        .map_or_else(Some, |level| level.warnings(&source.parse().unwrap(), &source));
    found.into_iter().flat_map(|found| found.errors).map(|error| error.message).collect()
}

/// Every way of saving the game gives one that is valid, and has the same creeps and towers.
#[track_caller]
pub fn assert_survives_saving(game: &Simulation) {
    let (level, snapshot) = (game.level(), game.snapshot());
    snapshot.validate(level).unwrap();
    let description = snapshot.describe(level);
    let rebuilt = Snapshot::rebuild(&description, level).unwrap().describe(level);
    assert_eq!(
        (rebuilt.gold, rebuilt.gold_fraction, &rebuilt.towers),
        (description.gold, description.gold_fraction, &description.towers)
    );
    assert_eq!(rebuilt.creeps, description.creeps);
    assert_eq!(Simulation::resume(level.clone(), snapshot).hash(), game.hash());
}
