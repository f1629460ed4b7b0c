//! The game is killed before each system call that its storage makes, and must leave the old save or the new.
//!
//! `strace` does the killing. Its victim is this very test program, running [`victim`].

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use longway::sim::Order;
use rand::RngExt;

use crate::support::by_cell::ByCell;
use crate::support::instance::Instance;
use crate::support::seeded;

/// Between two of these, nothing on disk changes.
const CALLS: [&str; 4] = ["openat", "write", "/^rename", "/^mkdir"];
const STEPS: usize = 6;

/// Plays a seeded game. Once each step is in storage, it prints the game's hash.
#[test]
#[ignore = "it is run by the test below"]
fn victim() {
    let rng = &mut seeded(std::env::var("SEED").unwrap().parse().unwrap());
    let mut game = Instance::open(std::env::var("FOLDER").unwrap().as_ref());
    game.begin_crossroads();
    for step in 0..STEPS {
        if step == 4 {
            game.rewind(0);
        } else {
            let until = game.session().simulation().status().tick + rng.random_range(1..90);
            crate::support::sessions::run_to(game.session(), until);
            let wall =
                ByCell::Build { tower: "wall".to_owned(), at: (8 + step as i32, 3).into() }.order();
            game.session().order(if step == 1 { Order::SendWave } else { wall }).unwrap();
        }
        game.settle();
        std::io::stdout().write_all(format!("stored {}\n", game.hash()).as_bytes()).unwrap();
    }
}

/// Returns the hashes that the victim printed, and the one that its folder then opens with.
fn run(seed: u64, call: &str, number: u32) -> (Vec<u64>, Option<u64>) {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("strace")
        .args(["-f", "-o", "/dev/null", "-e", &format!("trace={call}")])
        .args(["-e", &format!("inject={call}:signal=KILL:when={number}")])
        .arg(std::env::current_exe().unwrap())
        .args(["--ignored", "--exact", "storage::crashes::victim"])
        .env("SEED", seed.to_string())
        .env("FOLDER", folder.path())
        .stderr(Stdio::inherit())
        .output()
        .expect("strace is missing; `./dev test` installs it");
    let printed = String::from_utf8(output.stdout).unwrap();
    let hashes = printed.lines().filter_map(|line| line.split_once("stored ")?.1.parse().ok());

    let mut game = Instance::open(folder.path());
    let found = (!game.ids().is_empty()).then(|| {
        assert_eq!(game.ids().len(), 1);
        game.continue_latest();
        assert_eq!(game.session().playthrough.take_warnings(), []);
        game.hash()
    });
    game.settle();
    assert!(
        game.ids().len() <= 1 && game.events.is_empty(),
        "it was found damaged: {:?}",
        game.events
    );
    (hashes.collect(), found)
}

#[test]
fn a_kill_at_any_step_of_a_write_leaves_the_old_save_or_the_new() {
    for seed in 0..crate::support::fuzzing::rounds(1) {
        let (expected, _) = run(seed, "write", 60_000);
        assert_eq!(expected.len(), STEPS);
        let mut seen = BTreeSet::new();
        for call in CALLS {
            for number in 1.. {
                let (stored, found) = run(seed, call, number);
                let (old, new) = (stored.last(), expected.get(stored.len()));
                assert!(
                    found.as_ref() == old || found.is_some() && found.as_ref() == new,
                    "seed {seed}, {call} {number}"
                );
                seen.insert((stored.len(), found.as_ref() == old));
                if stored.len() == STEPS {
                    break;
                }
            }
        }
        assert!(
            (0..STEPS).all(|step| seen.contains(&(step, true)) && seen.contains(&(step, false))),
            "{seen:?}"
        );
    }
}
