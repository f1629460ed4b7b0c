//! What is stored beside the games: their labels, progress and settings.

use longway::level::Difficulty;
use longway::profile::{COMMANDS, Command, CommandInfo, Progress, Settings};
use longway::sim::{Order, Outcome};
use longway::storage::{Record, SaveSummary};
use rand::seq::IndexedRandom;

use crate::support::{Game, seeded};

#[test]
fn a_stored_label_opens() {
    let label = SaveSummary::read("label", include_bytes!("../../samples/label-1.ron")).unwrap();
    assert_eq!(
        (label.name.as_str(), label.difficulty, label.wave, label.outcome),
        ("Crossroads", Difficulty::Hard, 7, Outcome::Running)
    );
    assert_eq!(SaveSummary::read("label", &label.to_bytes()), Ok(label));
}

#[test]
fn stored_progress_opens_and_keeps_the_best_of_each() {
    use Difficulty::{Hard, Normal};
    let finished = |leaks: u32, difficulty| {
        let mut game = Game::new(
            "S..E",
            &format!(r#"lives: 4, waves: [(groups: [(creep: "walker", count: {leaks})])]"#),
        );
        game.give(Order::Difficulty(difficulty)).unwrap();
        game.duration();
        game
    };
    let mut progress = Progress::read(include_bytes!("../../samples/progress-1.ron")).unwrap();
    assert_eq!(
        (progress.best("first-steps", Normal), progress.stars("first-steps", Normal)),
        (Some(3120), 1)
    );
    assert!(
        !progress.record("first-steps", &finished(2, Normal))
            && progress.record("first-steps", &finished(3, Hard))
    );
    assert!(!progress.record("crossroads", &finished(4, Normal)));
    let again = Progress::read(&progress.to_bytes()).unwrap();
    let result =
        |level, difficulty| (again.best(level, difficulty), again.stars(level, difficulty));
    assert_eq!(
        [
            result("first-steps", Normal),
            result("first-steps", Hard),
            result("crossroads", Normal),
            result("from-a-later-campaign", Normal)
        ],
        [(Some(3120), 2), (Some(finished(3, Hard).status().score), 1), (None, 0), (Some(77), 1)]
    );
    let starred = Progress::read(include_bytes!("../../samples/progress-1-stars.ron")).unwrap();
    assert_eq!(
        (starred.stars("crossroads", Hard), starred.best("endless", Normal)),
        (3, Some(20480))
    );
    assert!(
        Progress::read(b"(format: 2, best: {}, medals: 3)").unwrap_err().errors[0]
            .message
            .contains("newer")
    );
}

#[test]
fn stored_settings_open_and_every_command_keeps_a_key_of_its_own() {
    let mut settings = Settings::read(include_bytes!("../../samples/settings-1.ron")).unwrap();
    assert_eq!((settings.effects, settings.scale, settings.reduced_motion), (30, 120, true));
    assert_eq!(
        ["G", "N", "P"].map(|key| settings.command(key)),
        [Some(Command::SendWave), None, Some(Command::Pause)]
    );
    assert_eq!(settings.key(Command::Ping), "B", "its default key was the player's already");
    let rng = &mut seeded(0);
    for _ in 0..200 {
        let (command, key) = (
            COMMANDS.choose(rng).unwrap().command,
            *["P", "Q", "Space", "G", "Delete", "X"].choose(rng).unwrap(),
        );
        settings.bind(command, key);
        assert_eq!(settings.command(key), Some(command));
        assert!(
            COMMANDS
                .iter()
                .all(|&CommandInfo { command, .. }| settings.command(settings.key(command))
                    == Some(command))
        );
    }
    assert_eq!(Settings::read(&settings.to_bytes()), Ok(settings));
    assert!(Settings::read(b"(format: 1, scale: 5)").unwrap_err().errors[0].message.contains("70"));
}

#[test]
fn merged_settings_keep_each_sides_changes_and_a_key_for_every_command() {
    let keys = ["P", "Q", "Space", "G", "H", "X"];
    for seed in 0..200 {
        let rng = &mut seeded(seed);
        let base = Settings::default();
        let (mut ours, mut theirs) = (base.clone(), base.clone());
        (ours.music, ours.scale, theirs.scale, theirs.difficulty) = (10, 80, 150, Difficulty::Hard);
        for side in [&mut theirs, &mut ours] {
            side.bind(COMMANDS.choose(rng).unwrap().command, keys.choose(rng).unwrap());
        }
        let mut merged = ours.clone();
        merged.merge(&base, &theirs);
        assert_eq!((merged.music, merged.scale, merged.difficulty), (10, 80, Difficulty::Hard));
        for CommandInfo { command, .. } in COMMANDS {
            assert_eq!(merged.command(merged.key(command)), Some(command), "seed {seed}");
            if ours.key(command) != base.key(command) {
                assert_eq!(merged.key(command), ours.key(command), "seed {seed}");
            }
        }
    }
}

#[test]
fn keys_are_stored_under_the_names_that_were_released() {
    let released = "Up Down Left Right Confirm PreviousTower NextTower Upgrade Sell Target Turn SendWave Pause Faster Slower Field Heat Meter PanUp PanDown PanLeft PanRight ZoomIn ZoomOut Fit LessRepair MoreRepair Ping Fork Hint SwapBoards";
    assert_eq!(COMMANDS.map(|info| info.command.info().name).join(" "), released);
}
