//! The commands, as outside scripts use them.

use serde_json::json;

use crate::support::command::longway;
use crate::support::level_text;
use crate::support::manual::ron_blocks;

fn level() -> String {
    level_text(
        "S....#... .....#... ........E",
        r#"lives: 3, repair_budget: 2, waves: [(groups: [(creep: "walker", count: 5)])]"#,
    )
}

#[test]
fn check_gives_a_line_for_each_file() {
    let files = [
        ("a.ron", &*level()),
        ("b.ron", "(\n  fromat: 1)"),
        ("c.replay.ron", "(format: 1, orders: [])"),
    ];
    let ran = longway("check --json a.ron b.ron c.replay.ron missing.ron", &files);
    let lines = ran.json();
    assert_eq!((ran.status, lines.len(), &*ran.err), (1, 4, ""));
    assert_eq!(
        lines[0],
        json!({"file": "a.ron", "ok": true, "routes": [8.8286], "errors": [], "warnings": []})
    );
    let error = json!({"line": 2, "column": 3, "message": r#"unknown field "fromat"; did you mean "format"?"#});
    assert_eq!(
        lines[1],
        json!({"file": "b.ron", "ok": false, "routes": [], "errors": [error], "warnings": []})
    );
    assert_eq!((&lines[2]["ok"], &lines[3]["ok"]), (&json!(true), &json!(false)));

    let ran = longway("check a.ron", &files);
    assert_eq!((ran.status, &*ran.out), (0, "a.ron: ok (\"Test\", 9 x 3, 1 wave, route 8.83)\n"));
    assert!(longway("check b.ron", &files).err.contains("b.ron:2:3"));
}

#[test]
fn sim_sends_the_first_wave_only_when_it_has_no_tick_limit() {
    let files = [("a.ron", &*level())];
    let ran = longway("sim a.ron --json", &files);
    assert_eq!(
        (ran.status, &ran.json()[0]["outcome"], &ran.json()[0]["lives"]),
        (0, &json!("lost"), &json!(0))
    );
    let report = &longway("sim a.ron --ticks 900 --json", &files).json()[0];
    assert_eq!(
        (&report["outcome"], &report["tick"], &report["creeps"]),
        (&json!("running"), &json!(900), &json!(0))
    );
}

#[test]
fn sim_reports_refusals_and_the_repair() {
    let replay = r#"(format: 1, orders: [
        (tick: 30, order: Build(tower: "wall", at: (5, 2))),
        (tick: 0, order: Build(tower: "wall", at: (3, 2))),
        (tick: 0, order: Build(tower: "wall", at: (1, 0))),
    ])"#;
    let files = [("a.ron", &*level()), ("a.replay.ron", replay)];
    let after = |ticks| {
        longway(&format!("sim a.ron --replay a.replay.ron --ticks {ticks} --json"), &files)
            .json()
            .remove(0)
    };
    assert_eq!(after(1)["repair"], json!({"pending": true, "max_per_tick": 2}));
    let report = after(200);
    assert_eq!(report["refused"], json!([{"tick": 30, "reason": "blocks_route"}]));
    assert_eq!(
        (&report["routes"], &report["repair"]),
        (&json!([10.0]), &json!({"pending": false, "max_per_tick": 2}))
    );
}

#[test]
fn a_bad_file_is_status_1_and_a_bad_command_line_status_2() {
    let files = [("a.ron", &*level()), ("a.replay.ron", "")];
    let ran = longway("sim a.ron --replay a.replay.ron --json", &files);
    assert_eq!((ran.status, &ran.json()[0]["file"]), (1, &json!("a.replay.ron")));
    for arguments in ["check", "sim", "sim a.ron --ticks soon", "fly"] {
        assert_eq!(longway(arguments, &files).status, 2);
    }
}

#[test]
fn the_manuals_level_and_replay_play_as_written() {
    let first = |kind: &str| {
        ron_blocks(include_str!("../../../docs/levels.md"))
            .find(|block| block.trim().starts_with(kind))
            .unwrap()
    };
    let files = [("a.ron", first("Level(")), ("a.replay.ron", first("Replay("))];
    let ran = longway("sim a.ron --replay a.replay.ron --json", &files);
    assert_eq!((ran.status, &ran.json()[0]["refused"]), (0, &json!([])));
}
