//! Scripts: exact scenarios, their mistakes, and the commands.

use longway::grid::Cell;
use longway::level::Level;
use longway::level::campaign::LEVELS;
use longway::session::{RoutePreview, Site, shown_plan};
use longway::sim::{Event, Order, Outcome, Proof, Refusal};
use longway::source::Source;
use serde_json::json;

use crate::support::command::longway;
use crate::support::manual::ron_blocks;
use crate::support::{Game, level_text, one_wave, test_rules};

const RAIDER: &str = r#"(creep: "raider", count: 1)"#;
const DETOUR: &str = "S..#..E ...#... ...#... .......";
const KEY_AND_DOOR: &str = r#"objectives: [(name: "key", at: [(0, 2)], time: 2)], doors: [(name: "door", at: [(3, 0)], needs: ["key"])]"#;

fn rest(script: &str, groups: &str) -> String {
    format!("script: ({script}), {}", one_wave(groups))
}

fn order(game: &Game) -> Vec<usize> {
    shown_plan(game).unwrap().1.route.stops().map(|stop| stop.objective).collect()
}

fn settle(game: &mut Game) {
    game.run_until(|game| {
        !game.fields().is_repairing()
            && game.raid().plans().all(|(_, plan)| plan.proof() == Proof::Shortest)
    });
}

fn manuals_example() -> &'static str {
    ron_blocks(include_str!("../../../docs/scripts.md")).next().unwrap()
}

#[test]
fn a_door_opens_for_the_horde_when_the_work_is_done() {
    let mut game = Game::new(DETOUR, &rest(KEY_AND_DOOR, RAIDER));
    assert_eq!(game.route(), Some(9.6571));
    assert_eq!(
        [game.build("wall", 0, 2), game.build("wall", 3, 0)],
        [Err(Refusal::Unbuildable); 2]
    );
    game.send();
    // Two cells take a second, and the work two more.
    game.run_until(|game| game.events().contains(&Event::Opened { cell: Cell::new(3, 0) }));
    assert_eq!(game.status().tick, 180);
    assert!(game.fields().is_repairing());
    settle(&mut game);
    assert_eq!((game.route(), game.build("wall", 3, 0)), (Some(6.0), Err(Refusal::Unbuildable)));
}

#[test]
fn a_raider_that_falls_first_leaves_the_door_shut() {
    let mut game =
        Game::new(DETOUR, &rest(KEY_AND_DOOR, RAIDER).replace("(groups", "(health: 0.1, groups"));
    game.build("gun", 1, 0).unwrap();
    game.send();
    assert_eq!((game.finish(), game.status().kills), (Outcome::Won, 1));
    assert!(!game.raid().done().contains(0) && !game.board().is_open(Cell::new(3, 0)));
}

#[test]
fn the_next_raider_carries_on_from_what_is_done() {
    let mut game =
        Game::new(DETOUR, &rest(KEY_AND_DOOR, r#"(creep: "raider", count: 2, every: 20)"#));
    game.send();
    game.run(19 * 60);
    let (_, plan) = shown_plan(&game).unwrap();
    assert_eq!((plan.route.cost(), plan.proof(), order(&game)), (6 * 70, Proof::Shortest, vec![]));
}

#[test]
fn events_give_gold_and_waves_once() {
    let events = r#"events: [(when: Wave(1), gold: 7), (when: Done("key"), wave: (groups: [(creep: "runner", count: 2, delay: 30)]))]"#;
    let mut game = Game::new(DETOUR, &rest(&format!("{KEY_AND_DOOR}, {events}"), RAIDER));
    game.run(10);
    assert_eq!(game.gold(), 100_000);
    game.send();
    game.finish();
    assert_eq!(
        (game.gold(), game.status().lives, game.waves().begun()),
        (100_007, 100_000 - 3 - 2, 1)
    );
}

#[test]
fn walkers_take_pads_by_turns() {
    let pads = "teleporters: [(colour: Blue, pads: [(1, 0), (4, 0)]), (colour: Orange, pads: [(5, 0), (8, 0)]), (colour: Green, pads: [(9, 0), (12, 0)])]";
    let mut game = Game::new("S.#...#...#...E", &rest(pads, r#"(creep: "walker", count: 1)"#));
    assert_eq!(game.route(), Some(8.0));
    game.send();
    let mut jumps = Vec::new();
    while game.status().outcome == Outcome::Running {
        game.tick();
        for event in game.events() {
            if let Event::Jumped { from, to, colour } = *event {
                jumps.push((from.x, to.x, colour));
            }
        }
    }
    assert_eq!(jumps, [(1, 4, 0), (5, 8, 1), (9, 12, 2)]);
}

#[test]
fn a_build_can_change_the_order_and_the_preview_says_so_first() {
    let script = r#"objectives: [(name: "north", at: [(2, 0)]), (name: "south", at: [(3, 4)])]"#;
    let mut game = Game::new("....... ....... S.....E ....... .......", &rest(script, RAIDER));
    assert_eq!(order(&game), [0, 1]);
    let kind = game.rules().tower_named("wall").unwrap();
    let sites = [(1, 0), (1, 1), (2, 1), (3, 1)].map(|at| Site::new(kind, at.into(), game.rules()));
    let mut route_preview = RoutePreview::new(&game);
    route_preview.update(&game, &sites);
    let foreseen = route_preview.detour().unwrap().clone();
    assert!(foreseen.changes_order());

    sites
        .iter()
        .for_each(|site| game.build("wall", site.area.corner.x, site.area.corner.y).unwrap());
    assert_eq!((order(&game), shown_plan(&game).unwrap().1.proof()), (vec![0, 1], Proof::Pending));
    settle(&mut game);
    assert_eq!(
        (order(&game), shown_plan(&game).unwrap().1.route.cost()),
        (vec![1, 0], foreseen.route.cost())
    );
}

#[test]
fn an_objective_cannot_be_walled_in_while_a_raider_needs_it() {
    let script = r#"objectives: [(name: "loot", at: [(0, 2)], optional: true)]"#;
    let map = "S.E .## .##";
    assert_eq!(Game::new(map, &rest(script, RAIDER)).build("wall", 0, 1), Ok(()));

    let mut game = Game::new(map, &rest(script, r#"(creep: "hoarder", count: 1, delay: 1)"#));
    let before = game.hash();
    assert_eq!((game.build("wall", 0, 1), game.hash()), (Err(Refusal::BlocksRaider), before));
    let site = Site::new(game.rules().tower_named("wall").unwrap(), Cell::new(0, 1), game.rules());
    let mut route_preview = RoutePreview::new(&game);
    route_preview.update(&game, &[site]);
    assert_eq!(route_preview.verdicts(), [(site, Err(Refusal::BlocksRaider))]);
}

#[test]
fn undoing_a_sale_cannot_shut_a_raider_in() {
    let script = r#"objectives: [(name: "loot", at: [(0, 2), (6, 0)], time: 9)]"#;
    let mut game = Game::new("S...... .#E#### .######", &rest(script, RAIDER));
    game.build("wall", 0, 1).unwrap();
    game.sell(0, 1).unwrap();
    settle(&mut game);
    game.send();
    game.run(120);
    assert_eq!(game.give(Order::Undo), Err(Refusal::BlocksRaider));
}

#[test]
fn a_group_can_keep_to_one_spawn() {
    let mut game =
        Game::new("S.E S..", &one_wave(r#"(creep: "walker", count: 3, every: 0, from: (0, 1))"#));
    game.send();
    game.tick();
    assert_eq!(Vec::from_iter(game.creeps().map(|(_, position, _)| position.now.cell().y)), [1; 3]);
}

#[test]
fn each_mistake_is_named_at_its_place() {
    let far = r#"objectives: [(name: "near", at: [(1, 1)]), (name: "far", at: [(5, 0)])]"#;
    let there_and_back =
        "(colour: Blue, pads: [(1, 0), (4, 0)]), (colour: Orange, pads: [(5, 1), (0, 1)])";
    let cases = [
        (
            r#"objectives: [(name: "a", at: [(9, 9)])]"#,
            "(9, 9)",
            "the objective \"a\" at (9, 9) is off the map",
        ),
        (r#"objectives: [(name: "a", at: [(3, 0)])]"#, "(3, 0)", "is in rock"),
        (r#"objectives: [(name: "a", at: [(0, 0)])]"#, "(0, 0)", "is not on plain floor"),
        (r#"objectives: [(name: "a", at: [])]"#, "[]", "needs a cell"),
        (
            r#"objectives: [(name: "key", at: [(1, 0)], after: ["kye"])]"#,
            "\"kye",
            "did you mean \"key\"?",
        ),
        (r#"objectives: [(name: "a", at: [(1, 0)], after: ["a"])]"#, "[\"a", "form a cycle"),
        (
            r#"objectives: [(name: "a", at: [(1, 0)], time: -1)]"#,
            "-1",
            "time must be from 0 to 600",
        ),
        (r#"doors: [(name: "d", at: [(3, 0)], needs: [])]"#, "[]", "needs an objective to open it"),
        (
            "teleporters: [(colour: Orange, pads: [(1, 0), (1, 1)])]",
            "Orange",
            "orange never gets its turn",
        ),
        ("teleporters: [(colour: Blue, pads: [(1, 0)])]", "[(1", "joins 2 pads, not 1"),
        ("teleporters: [(colour: Blue, pads: [(1, 0), (1,0)])]", "(1,0", "is on the blue pad"),
        ("events: [(when: Wave(2))]", "Wave", "must be 1, not 2"),
        (
            r#"events: [(when: Wave(1), wave: (groups: [(creep: "walker", count: 1, from: (1, 1))]))]"#,
            "(1, 1)",
            "no spawn",
        ),
        (far, "[(5", "cannot reach the objective \"far\", even with every door open"),
        (
            &format!(r#"{far}, doors: [(name: "gate", at: [(3, 0)], needs: ["near", "far"])]"#),
            "[\"near",
            "the door \"gate\" never opens, because a raider from (0, 0) cannot do \"far\" first",
        ),
        (
            &format!("{far}, teleporters: [{there_and_back}], energy: 1"),
            "[(5, 0",
            "\"far\" and those listed before it, and then leave: an energy of 1 is too little",
        ),
        (
            &format!("{far}, teleporters: [(colour: Blue, pads: [(1, 0), (4, 0)], one_way: true)]"),
            "[(5, 0",
            "leaves no way back",
        ),
    ];
    for (script, place, message) in cases {
        let text = level_text("S..#.. ...#.. ..E#..", &rest(script, RAIDER));
        let errors = Level::read_with(&Source::new("test.ron", text.clone()), &test_rules())
            .unwrap_err()
            .errors;
        assert!(errors.len() == 1 && errors[0].message.contains(message), "{script}: {errors:?}");
        assert!(text[errors[0].column - 1..].starts_with(place), "{script}: {errors:?}");
    }
}

#[test]
fn plan_prints_a_levels_tour_and_sim_names_the_refusal() {
    let level = level_text(DETOUR, &rest(KEY_AND_DOOR, RAIDER));
    let replay = r#"(format: 1, orders: [(tick: 0, order: Build(tower: "wall", at: (0, 1))), (tick: 0, order: Build(tower: "wall", at: (1, 2))), (tick: 0, order: Build(tower: "wall", at: (0, 3)))])"#;
    let files = [("a.ron", level.as_str()), ("a.replay.ron", replay)];
    let plan = &longway("plan a.ron --json", &files).json()[0];
    // Two cells to the key, 2 s at 2.2 cells a second, two diagonals and four cells.
    assert_eq!(
        (&plan["status"], &plan["cost"]),
        (&json!("optimal"), &json!(140 + 308 + 198 + 280))
    );
    assert_eq!(
        plan["steps"].as_array().unwrap()[..4],
        [
            json!({"start": "(0, 0)"}),
            json!({"go": "(0, 1)"}),
            json!({"go": "(0, 2)"}),
            json!({"do": "key"})
        ]
    );
    assert!(longway("plan a.ron", &files).out.contains("0.9 s   1. key at (0, 2), opening door"));
    assert_eq!(
        longway("sim a.ron --replay a.replay.ron --json", &files).json()[0]["refused"],
        json!([{"tick": 0, "reason": "blocks_raider"}])
    );
    assert!(longway("plan a.ron --gif a.ron", &files).err.contains("would overwrite this file"));
    assert!(
        longway("plan b.ron", &[("b.ron", &level_text("S.E", &one_wave(RAIDER)))])
            .err
            .contains("has no script")
    );
}

#[test]
fn the_film_shows_the_raider_at_each_cell_of_the_tour() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour.gif");
    let ran = longway(
        &format!("plan a.ron --all --json --gif {}", path.display()),
        &[("a.ron", manuals_example())],
    );
    let steps = ran.json()[0]["steps"].as_array().unwrap().clone();
    let mut toured: Vec<&str> =
        steps.iter().filter_map(|step| step["go"].as_str().or(step["start"].as_str())).collect();
    toured.dedup();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut film = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
    let (width, mut filmed) = (usize::from(film.width()), Vec::new());
    while let Some(frame) = film.read_next_frame().unwrap() {
        let raider = frame.buffer.chunks(4).position(|pixel| pixel == [0xd7, 0x9b, 0xff, 0xff]);
        filmed.extend(
            raider.map(|at| format!("({}, {})", at % width * 16 / width, at / width * 16 / width)),
        );
    }
    assert_eq!(filmed, toured);
}

#[test]
fn the_campaigns_tours_are_proved_and_its_energy_cap_binds() {
    let cost = |text: &str, options: &str| {
        let plan =
            &longway(&format!("plan a.ron --json --time-limit 3600{options}"), &[("a.ron", text)])
                .json()[0];
        assert_eq!(plan["status"], "optimal");
        plan["cost"].as_u64().unwrap()
    };
    let mut capped = 0;
    for entry in LEVELS.iter().filter(|entry| entry.load().script.is_some()) {
        for options in ["", " --all"] {
            let shortest = cost(entry.text, options);
            if entry.text.contains("energy: ") {
                assert!(
                    cost(&entry.text.replace("energy: ", "energy: 9"), options) < shortest,
                    "{}",
                    entry.id
                );
                capped += 1;
            }
        }
    }
    assert!(capped > 0);
}
