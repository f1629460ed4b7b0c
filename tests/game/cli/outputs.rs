//! What the commands write: to files, to pipes that close, to full devices and to terminals.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{level_text, one_wave};

const TOUR: &str = r#"Tour(format: 1, name: "T", start: ["a"], links: [(from: "a", to: "b", cost: 3)], objectives: [(name: "o", at: ["b"])])"#;

struct Shell(TempDir);

impl Shell {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    /// `longway` in the script is the game.
    fn run(&self, script: &str) -> Output {
        let script = format!("set -o pipefail; longway() {{ \"$0\" \"$@\"; }}; {script}");
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_longway")];
        Command::new("bash").args(arguments).current_dir(&self.0).output().unwrap()
    }

    fn status(&self, script: &str) -> i32 {
        self.run(script).status.code().unwrap()
    }

    fn json(&self, script: &str) -> Value {
        let output = self.run(script);
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into_owned()
    }
}

fn level() -> String {
    let script = r#"script: (objectives: [(name: "key", at: [(3, 0)])]),"#;
    level_text(
        "S........ ......... ........E",
        &(script.to_owned() + &one_wave(r#"(creep: "walker", count: 9)"#)),
    )
}

#[test]
fn a_command_replaces_only_a_file_of_the_kind_that_it_writes() {
    let orders = "Replay(format: 1, orders: []) // by hand";
    let shell = Shell::with(&[
        ("a.ron", &level()),
        ("b.ron", &level()),
        ("notes.svg", "<html><svg>"),
        ("c.replay.ron", orders),
    ]);
    let commands = [
        ("plan a.ron --svg", "new.svg"),
        ("plan a.ron --gif", "new.gif"),
        ("sim a.ron --save", "new.ron"),
    ];
    for (command, own) in commands.iter().chain(&commands) {
        assert_eq!(shell.status(&format!("longway {command} {own}")), 0, "{command}");
    }
    for (command, own) in commands {
        for other in
            ["b.ron", "./a.ron", "notes.svg", "c.replay.ron", "new.svg", "new.gif", "new.ron"]
        {
            let before = shell.read(other);
            assert_eq!(
                shell.status(&format!("longway {command} {other}")),
                i32::from(other != own),
                "{command} {other}"
            );
            assert_eq!(shell.read(other), before);
        }
    }
}

#[test]
fn pipes_and_devices_are_read_and_written_through() {
    let shell = Shell::with(&[("a.ron", &level()), ("tour", TOUR)]);
    assert_eq!(shell.status("cat a.ron | longway plan /dev/stdin --svg new.svg"), 0);
    assert_eq!(shell.status("cat tour | longway plan /dev/stdin --svg /dev/null"), 0);
    assert_eq!(
        shell.status(
            "mkfifo pipe; cat pipe >piped & longway plan a.ron --svg pipe && wait && test -p pipe"
        ),
        0
    );
    assert_eq!(shell.read("piped"), shell.read("new.svg"));
    assert_eq!(shell.status("longway plan a.ron --svg /dev/stdout >drawn 2>said"), 0);
    assert_eq!(shell.read("drawn"), shell.read("new.svg"));
    assert!(shell.read("said").contains("key at (3, 0)"));
    assert_eq!(
        shell.status("longway sim a.ron --ticks 1 --save /dev/stdout | longway sim /dev/stdin"),
        0
    );
}

#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let shell =
        Shell::with(&[("a.ron", &level()), ("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")]);
    for command in
        ["check a.ron", "sim a.ron", "plan a.ron", "import a.map -o b.ron --force", "--version"]
    {
        for json in ["", "--json"] {
            let output = shell.run(&format!("longway {command} {json} >/dev/full"));
            assert_eq!(output.status.code(), Some(1), "{command}");
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
        }
    }
    assert_eq!(shell.status("longway plan a.ron --svg /dev/full"), 1);
    assert_eq!(shell.status("longway sim a.ron --save /dev/full"), 1);
}

#[test]
fn a_reader_that_has_gone_costs_neither_a_panic_nor_the_drawing() {
    // Too hard to prove within the limit, so progress is reported after `head` has gone.
    let link = |(a, b): (u32, u32)| {
        format!("(from: \"{a}\", to: \"{b}\", cost: {}),", 1 + (a * 7919 + b * b * 104_729) % 997)
    };
    let links = String::from_iter((0..150).flat_map(|a| (0..a).map(move |b| (a, b))).map(link));
    let objectives =
        String::from_iter((0..150).map(|i| format!("(name: \"o{i}\", at: [\"{i}\"]),")));
    let tour = format!(
        "(format: 1, name: \"T\", start: [\"0\"], links: [{links}], objectives: [{objectives}])"
    );
    let shell = Shell::with(&[("a.tour.ron", &tour)]);
    let output = shell.run("longway plan a.tour.ron --time-limit 3 --svg a.svg 2>&1 | head -1");
    assert!(String::from_utf8_lossy(&output.stdout).contains("Ctrl-C"), "{output:?}");
    assert!(output.status.success() && shell.read("a.svg").contains("<svg"), "{output:?}");
}

#[test]
fn no_text_from_a_file_or_an_argument_steers_the_terminal() {
    let evil = "x\u{9b}31m\u{202e}\u{1b}\u{2066}y";
    let (named, broken) =
        (level().replace("Test", evil).replace("key", evil), level().replace("walker", evil));
    let shell = Shell::with(&[
        (evil, &named),
        ("broken.ron", &broken),
        ("a.tour.ron", &TOUR.replace("\"b\"", &format!("\"{evil}\""))),
    ]);
    for command in [
        "check x*",
        "plan x*",
        "plan a.tour.ron",
        "check broken.ron",
        "sim x* --replay x*",
        "x*",
        "sim x* --ticks x*",
    ] {
        for json in ["", "--json"] {
            let output = shell.run(&format!("longway {command} {json} 2>&1"));
            let text = String::from_utf8(output.stdout).unwrap();
            assert!(
                text.contains("31m")
                    && !text.contains(['\u{9b}', '\u{202e}', '\u{1b}', '\u{2066}']),
                "{command}: {text:?}"
            );
        }
    }
    assert_eq!(shell.json("longway check x* --json")["file"], evil);
}

#[test]
fn sim_carries_a_save_on_as_if_it_had_never_stopped() {
    let orders = r#"(format: 1, seed: 4, orders: [(tick: 0, order: Build(tower: "gun", at: (4, 1))), (tick: 0, order: SendWave)])"#;
    let shell = Shell::with(&[("a.ron", &level()), ("orders", orders)]);
    let straight =
        |ticks: &str| shell.json(&format!("longway sim a.ron --replay orders --json {ticks}"));
    assert_eq!(
        shell
            .json("longway sim a.ron --replay orders --json --ticks 100 --save 'a.replay (1).ron'"),
        straight("--ticks 100")
    );
    assert_eq!(shell.json("longway sim a.replay* --json --ticks 0"), straight("--ticks 100"));
    assert_eq!(
        shell.json("longway sim a.replay* --json --ticks 50 --save a.replay*"),
        straight("--ticks 150")
    );
    assert_eq!(shell.json("longway sim a.replay* --json"), straight(""));
    assert_eq!(shell.json("longway sim a.ron --replay a.replay* --json"), straight(""));
    assert_eq!(straight("")["towers"], 1);
    assert_eq!(shell.status("longway check a.replay*"), 0);
    assert_eq!(shell.status("longway sim orders"), 1);
}

#[test]
fn sim_says_when_a_recording_is_of_another_level_or_other_rules() {
    let files = [
        ("a.ron", level()),
        ("same.ron", format!("// a comment\r\n{}", level())),
        ("edited.ron", level().replace("count: 9", "count: 8")),
        ("other.ron", level().replace("Test", "Other")),
    ];
    let shell = Shell::with(&Vec::from_iter(files.iter().map(|(name, text)| (*name, &**text))));
    shell.run("longway sim a.ron --save saved; sed 's/refund: 75/refund: 50/' saved >cheap");
    for (arguments, words) in [
        ("same.ron --replay saved", ""),
        ("edited.ron --replay saved", "another version of \"Test\""),
        ("other.ron --replay saved", "another level, \"Test\""),
        ("a.ron --replay cheap", "other rules"),
    ] {
        let said =
            String::from_utf8(shell.run(&format!("longway sim {arguments}")).stderr).unwrap();
        let report = shell.json(&format!("longway sim {arguments} --json"));
        for warning in [&*said, report["warnings"][0].as_str().unwrap_or("")] {
            assert!(
                warning.contains(words) && warning.is_empty() == words.is_empty(),
                "{arguments}: {warning}"
            );
        }
    }
}

#[test]
fn a_ron_file_is_told_by_what_it_holds() {
    let texts = [
        (level(), "9 x 3"),
        (TOUR.to_owned(), "a tour"),
        (format!("#![enable(implicit_some)]\n/* Level( */ {}", &TOUR[4..]), "a tour"),
        ("\u{feff}// map: []\n(format: 1, orders: [])".to_owned(), "a replay"),
    ];
    for (text, words) in texts {
        for name in ["a.ron", "a.replay.ron", "a.tour (1).ron", "a.ron.txt"] {
            let output = Shell::with(&[(name, &text)]).run("longway check a*");
            assert!(String::from_utf8_lossy(&output.stdout).contains(words), "{name}: {output:?}");
        }
    }
}

/// The time is up before the board has been measured, but checking the level found a tour.
#[test]
fn plan_gives_the_tour_that_it_knows_when_it_has_no_time() {
    let row = |y: usize| format!("{}{} ", if y == 0 { "SE" } else { ".." }, ".".repeat(148));
    let errand =
        |i: usize| format!("(name: \"{i}\", at: [({}, {})]),", 3 + i * 37 % 140, 2 + 2 * i);
    let rest = format!(
        "script: (objectives: [{}]), {}",
        String::from_iter((0..60).map(errand)),
        one_wave(r#"(creep: "raider", count: 1)"#)
    );
    let shell =
        Shell::with(&[("a.ron", &level_text(&String::from_iter((0..150).map(row)), &rest))]);
    let report = shell.json("longway plan a.ron --json --time-limit 0 --svg a.svg");
    let done = report["steps"].as_array().unwrap().iter().filter(|step| step["do"].is_string());
    assert_eq!((&report["status"], done.count()), (&"feasible".into(), 60));
    assert!(shell.read("a.svg").contains(&format!("Total {}.", report["cost"])));
}
