//! Pits take only creeps that are weak enough, so no game can be held for ever.

use longway::grid::Cell;
use longway::level::{Difficulty, Rules};
use longway::sim::{Event, Order, Outcome, Simulation, TowerChange};

use crate::support::{level_text, read_level};

/// A plot, a road and a pit, from top to bottom.
const RIM: &str =
    "########..###### ########..###### S______________E #OOOOOOOOOOOOOO# #OOOOOOOOOOOOOO#";

fn guarded_by(tower: &str, fields: &str) -> Simulation {
    let mut game = Simulation::new(read_level(&level_text(RIM, fields), &Rules::standard()), 0);
    game.order(0, &Order::place(tower, Cell::new(8, 0))).unwrap();
    if tower == "catapult" {
        let aim = game.change_at(Cell::new(8, 0), TowerChange::Aim(Some(Cell::new(8, 4))));
        game.order(0, &aim.unwrap()).unwrap();
    }
    game.order(0, &Order::SendWave).unwrap();
    game
}

/// Whether a lone walker of this health falls, and whether it is seen to hold on.
fn fate(tower: &str, health: u32, physics: &str) -> (bool, bool) {
    let rules =
        format!(r#"rules: (physics: ({physics}), creeps: [(name: "walker", health: {health})])"#);
    let mut game =
        guarded_by(tower, &format!(r#"{rules}, waves: [(groups: [(creep: "walker", count: 1)])]"#));
    let mut events = Vec::new();
    while game.status().outcome == Outcome::Running {
        game.tick();
        events.extend_from_slice(game.events());
    }
    (
        events.iter().any(|event| matches!(event, Event::Died { fell: true, .. })),
        events.iter().any(|event| matches!(event, Event::HeldOn { .. })),
    )
}

#[test]
fn a_creep_with_too_much_health_left_holds_on_at_the_rim() {
    let grip = Rules::standard().physics.grip;
    for tower in ["pusher", "catapult"] {
        assert_eq!(fate(tower, grip, ""), (true, false), "{tower}");
        assert_eq!(fate(tower, 10 * grip, ""), (false, true), "{tower}");
        assert_eq!(fate(tower, 10 * grip, "grip: 4000000000"), (true, false), "{tower}");
    }
}

#[test]
fn a_machine_at_a_pit_holds_the_first_laps_of_an_endless_game_and_then_loses_it() {
    for tower in ["pusher", "catapult"] {
        let waves =
            r#"repeat: 2, waves: [(rest: 5, groups: [(creep: "walker", count: 2, every: 5)])]"#;
        let mut game = guarded_by(tower, waves);
        while game.status().outcome == Outcome::Running && game.waves().begun() < 40 {
            game.tick();
            assert!(
                game.waves().begun() > 5 || game.status().lives == game.level().lives,
                "{tower}"
            );
        }
        assert_eq!(game.status().outcome, Outcome::Lost, "{tower}");
    }
}

#[test]
fn hard_can_be_set_far_past_a_byte() {
    let fields = r#"rules: (hard: 640), waves: [(groups: [(creep: "walker", count: 1)])]"#;
    let level = read_level(&level_text(RIM, fields), &Rules::standard());
    assert_eq!(level.health(&level.waves[0].groups[0], 0, Difficulty::Hard), 192);
}
