//! Every reader gets mangled files. It must not panic, its errors must lie in the file, and what it
//! accepts must be usable. `LONGWAY_FUZZ=100` runs a hundred times as many.

use std::sync::Arc;

use longway::editor::{Document, Project, Review, link};
use longway::import::moving_ai;
use longway::level::{Level, RaidGoal, Rules};
use longway::planner::Solver;
use longway::sim::{Order, Replay, TimedOrder, play_out};
use longway::source::{Diagnostics, Source, UserFile};
use longway::tour::NamedProblem;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::fuzzing::{Tally, mangle, rounds};
use crate::support::manual::examples;
use crate::support::map_drawing::{MAP, Style, draw};
use crate::support::{level_text, one_wave, open_map, read_level, seeded};

fn fuzz(samples: &[&str], usual: u64, read: impl Fn(&Source) -> Result<(), Diagnostics>) {
    let mut accepted = 0;
    for seed in 0..rounds(usual) {
        let rng = &mut seeded(seed);
        let source = Source::new("a.ron", mangle(samples.choose(rng).unwrap(), rng));
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            read(&source).inspect_err(|errors| drop(errors.to_string()))
        }));
        match outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{}", source.text)) {
            Ok(()) => accepted += 1,
            Err(Diagnostics { errors, .. }) => {
                let lines = source.text.split('\n').count();
                assert!(
                    !errors.is_empty()
                        && errors.iter().all(|error| (1..=lines).contains(&error.line)),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(accepted > rounds(usual) / 100, "only {accepted} got past the reader");
}

fn solve(named: NamedProblem) {
    Solver::new(named.problem, 1 << 24).unwrap().step(200_000);
}

#[test]
fn levels() {
    fuzz(&examples("Level("), 4000, |source| {
        let checked = Level::read(source);
        let mut document = Document::open(&UserFile::new("a.ron", source.text.as_bytes())?)?;
        Review::new(&document, RaidGoal::All).step(&document, true);
        if document.parse_errors().is_none() {
            let mut level = document.level().clone();
            level.waves.push(Default::default());
            level.map.pop();
            document.edit(&level, None);
            assert_eq!(
                format!(
                    "{:?}",
                    Document::open(&UserFile::new("a.ron", &document.to_bytes())?).unwrap().level()
                ),
                format!("{level:?}")
            );
        }
        let orders = vec![TimedOrder { tick: 0, player: 0, order: Order::SendWave }];
        play_out(Arc::new(checked?), Replay::of(orders), Some(30));
        Ok(())
    });
}

#[test]
fn replays() {
    let rules = Rules::standard();
    let level = read_level(
        &level_text(&open_map(9, 7), &one_wave(r#"(creep: "walker", count: 2)"#)),
        &rules,
    );
    let machines = r#"(format: 1, seed: 3, orders: [
        (tick: 0, order: Build(tower: "catapult", at: (2, 0))),
        (tick: 1, player: 1, order: Build(tower: "laser", at: (5, 4))),
        (tick: 2, order: Aim(at: (2, 0), spot: (1, 3))),
        (tick: 2, order: Turn(at: (5, 4), facing: North)),
        (tick: 3, order: SendWave),
    ])"#;
    fuzz(&[examples("Replay("), vec![machines]].concat(), 3000, |source| {
        play_out(level.clone(), Replay::read(source, &rules)?, Some(130));
        Ok(())
    });
}

#[test]
fn tours() {
    fuzz(&examples("Tour("), 4000, |source| NamedProblem::read_tour(source, false).map(solve));
}

#[test]
fn orderings() {
    let sop = "NAME: four\nTYPE: SOP\nDIMENSION: 4\nEDGE_WEIGHT_SECTION\n4\n0 1 2 9\n-1 0 3 4\n-1 -1 0 5\n-1 -1 -1 0\nEOF\n";
    fuzz(&[sop], 4000, |source| NamedProblem::read_sop(source).map(solve));
}

#[test]
fn maps() {
    fuzz(&[MAP], 4000, |source| {
        moving_ai::read(source)
            .map(|rows| assert!(rows.iter().all(|row| row.len() == rows[0].len())))
    });
}

#[test]
fn links_and_pictures() {
    let fragment = link::pack(examples("Level(")[0]).unwrap();
    let rows = ["S.#.", ".#.E"].map(str::to_owned);
    let colours = [('.', 0xffffff), ('#', 0), ('S', 0xff0000), ('E', 0x00ff00)];
    let (mut links, mut pictures) = (Tally::default(), Tally::default());
    for seed in 0..rounds(500) {
        let rng = &mut seeded(seed);
        let mangled = mangle(&fragment, rng);
        match link::unpack(&mangled) {
            Some(Ok(file)) => {
                assert_eq!(*file.bytes, *examples("Level(")[0].as_bytes());
                links.accepted += 1;
            }
            Some(Err(error)) => {
                assert_ne!(mangled, fragment, "{error}");
                links.refused += 1;
            }
            None => assert!(!mangled.starts_with(&fragment[..8]), "{mangled}"),
        }
        let mut style = Style::default();
        (style.side, style.jpeg) =
            (rng.random_range(1..9), rng.random_bool(0.7).then(|| rng.random_range(1..100)));
        let mut bytes = draw(&rows, &colours, &style, rng).bytes.to_vec();
        // The headers that give the size come first, and a huge one would only be slow.
        let at = rng.random_range(bytes.len() / 3..bytes.len());
        bytes[at] = rng.random();
        match Project::open(&UserFile::new("a.png", &bytes).unwrap()) {
            Ok(project) => {
                assert!(!project.document.level().map.is_empty());
                pictures.accepted += 1;
            }
            Err(error) => {
                assert!(error.to_string().contains("a.png"), "{error}");
                pictures.refused += 1;
            }
        }
    }
    links.assert_both_happened();
    pictures.assert_both_happened();
}
