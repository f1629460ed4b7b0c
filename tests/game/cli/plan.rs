//! Tour files, `.sop` files and `longway plan`.

use longway::source::Source;
use longway::tour::NamedProblem;
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::support::command::longway;
use crate::support::manual::ron_blocks;
use crate::support::seeded;

/// The example in the manual.
fn break_in() -> &'static str {
    ron_blocks(include_str!("../../../docs/tours.md")).next().unwrap()
}

const SOP: &str = "NAME: four\nTYPE: SOP\nDIMENSION: 4\nEDGE_WEIGHT_FORMAT: FULL_MATRIX \nEDGE_WEIGHT_SECTION\n4\n0 1 5 99\n-1 0 -1 2\n-1 3 0 1\n-1 -1 -1 0\nEOF\n";

const BARE: &str = "0 1 5 99\n-1 0 -1 2\n-1 3 0 1\n-1 -1 -1 0\n";

/// Too hard to prove in any time that a test would wait.
fn hard_sop() -> String {
    let rng = &mut seeded(0);
    let entry = |i: usize| {
        if i / 150 == i % 150 + 75 && !i.is_multiple_of(150) {
            -1
        } else {
            rng.random_range(0..1000)
        }
    };
    format!(
        "DIMENSION: 150\nEDGE_WEIGHT_SECTION\n{}",
        (0..150 * 150).map(entry).map(|cost| format!("{cost} ")).collect::<String>()
    )
}

#[test]
fn plan_prints_an_itinerary_or_json() {
    let files = [("a.tour.ron", break_in())];
    let ran = longway("plan a.tour.ron", &files);
    let manual = include_str!("../../../docs/tours.md")
        .split("$ longway plan break-in.tour.ron\n")
        .nth(1)
        .unwrap();
    assert_eq!((ran.status, &*ran.out), (0, manual.split("```").next().unwrap()));
    let report = &longway("plan a.tour.ron --all --json", &files).json()[0];
    assert_eq!(
        (&report["status"], &report["cost"], &report["bound"]),
        (&json!("optimal"), &json!(16), &json!(16))
    );
    assert_eq!(
        report["steps"].as_array().unwrap()[..3],
        [json!({"start": "sewer"}), json!({"do": "take the key"}), json!({"go": "yard"})]
    );
}

#[test]
fn tours_with_known_optima_are_proved() {
    let known = [
        ("island", "", 109),
        ("vault", "", 57),
        ("vault", " --all", 121),
        ("two-colours", "", 20),
        ("big-maze", " --all", 47),
        ("energy-17", "", 103),
    ];
    for (name, flag, optimum) in known {
        let text = std::fs::read_to_string(format!("tests/tours/{name}.tour.ron")).unwrap();
        let report = &longway(
            &format!("plan a.tour.ron --json --time-limit 600{flag}"),
            &[("a.tour.ron", &text)],
        )
        .json()[0];
        assert_eq!(
            (&report["status"], &report["cost"]),
            (&json!("optimal"), &json!(optimum)),
            "{name}"
        );
    }
}

#[test]
fn an_infeasible_tour_says_why() {
    let locked = break_in().replace(r#"needs: ["take the key"]"#, r#"needs: ["empty the safe"]"#);
    for (text, reason) in [
        (&*locked, r#"the objective "empty the safe" is out of reach"#),
        (include_str!("../../tours/energy-14.tour.ron"), "energy runs out"),
    ] {
        let ran = longway("plan a.tour.ron", &[("a.tour.ron", text)]);
        assert!(ran.status == 1 && ran.out.contains(reason), "{}", ran.out);
        assert_eq!(
            longway("plan a.tour.ron --json", &[("a.tour.ron", text)]).json()[0]["status"],
            "infeasible"
        );
    }
}

#[test]
fn a_sop_file_is_read_however_it_is_laid_out() {
    let forms = [
        SOP.to_owned(),
        SOP.replace('\n', "\r\n"),
        SOP.replace("\n4\n", "\n").replace("EOF\n", ""),
        SOP.replace(": ", " : ").replace("0 1 5 99\n", "0\t1\n5 99 "),
        BARE.to_owned(),
        format!("\u{feff}\n{}", BARE.replace(' ', "\t").replace('\n', "\t\r\n")),
        format!("4\n{}EOF\n", BARE.replace("99\n", "99 ")),
        format!("{}\nEOF", BARE.replace(' ', ",")),
    ];
    for text in forms {
        let report = &longway("plan a.SOP --json", &[("a.SOP", &text)]).json()[0];
        assert_eq!(
            report,
            &json!({"status": "optimal", "cost": 10, "bound": 10, "order": [1, 3, 2, 4]})
        );
    }
}

fn mistake(text: &str) -> String {
    let source = Source::new("a", text);
    let result = if !text.contains("links") {
        NamedProblem::read_sop(&source)
    } else {
        NamedProblem::read_tour(&source, false)
    };
    result
        .unwrap_err()
        .errors
        .iter()
        .map(|error| format!("{}:{} {}", error.line, error.column, error.message))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn each_mistake_names_its_line_and_the_names_involved() {
    let cycle = r#"the prerequisites form a cycle: "take the key" comes after "empty the safe", which comes after "take the key""#;
    for (good, from, to, expected) in [
        (
            break_in(),
            r#""sewer"]),"#,
            r#""sewer"], after: ["empty the safe"]),"#,
            &*format!("13:54 {cycle}"),
        ),
        (
            break_in(),
            r#"at: ["vault"]"#,
            r#"at: ["valut"]"#,
            r#"14:39 unknown place "valut"; did you mean "vault"?"#,
        ),
        (
            break_in(),
            r#"needs: ["take the key"]"#,
            r#"needs: ["take key"]"#,
            r#"10:54 unknown objective "take key"; did you mean "take the key"?"#,
        ),
        (
            break_in(),
            "pocket the spoons",
            "take the key",
            r#"15:16 duplicate objective "take the key": number 1 in the list has that name too"#,
        ),
        (
            break_in(),
            "cost: 2",
            "cost: -2",
            "8:42 cost must be a whole number from 0 to 1000000000, not -2",
        ),
        (
            SOP,
            "99",
            "9x",
            r#"7:7 a cost must be -1 or a whole number from 0 to 1000000000, not "9x""#,
        ),
        (
            SOP,
            "-1 3",
            "-1 -1",
            r#"8:6 the prerequisites form a cycle: "node 2" comes after "node 3", which comes after "node 2""#,
        ),
        (SOP, "-1 -1 -1 0\n", "", "10:4 the matrix ends after 12 of its 4 x 4 numbers"),
        (SOP, "EOF", "7", r#"11:1 "7" is one number too many for a matrix of 4 x 4"#),
        (
            SOP,
            ": 4",
            ": 1025",
            r#"3:12 DIMENSION must be a whole number from 2 to the limit of 1024, not "1025""#,
        ),
        (BARE, "3 0 1", "3 0", "3:1 this row has 3 numbers, but the first has 4"),
        (BARE, "-1 -1 -1 0\n", "", "3:9 the matrix ends after 12 of its 4 x 4 numbers"),
        (BARE, "-1 0\n", "-1 0\n7", r#"5:1 "7" is one number too many for a matrix of 4 x 4"#),
        (BARE, "99", &"9 ".repeat(1022), "1:1 this row has more than the limit of 1024 nodes"),
        (
            BARE,
            "0 1 5",
            "2000\n0 1 5",
            r#"1:1 a dimension on the first line must be a whole number from 2 to the limit of 1024, not "2000""#,
        ),
        (SOP, "SOP", "TSP", r#"2:7 TYPE must be SOP, not "TSP""#),
    ] {
        assert_eq!(mistake(&good.replace(from, to)), expected);
    }
}

#[test]
fn a_tour_is_accepted_up_to_the_limits_and_no_further() {
    let tour = |places: usize, objectives: usize| {
        let links: String = (1..places)
            .map(|place| format!("(from: \"{}\", to: \"{place}\"),\n", place - 1))
            .collect();
        let objectives: String =
            (0..objectives).map(|name| format!("(name: \"{name}\", at: [\"1\"]),\n")).collect();
        format!("(format: 1, start: [\"0\"], links: [{links}], objectives: [{objectives}])")
    };
    assert!(NamedProblem::read_tour(&Source::new("a", tour(100_000, 512)), false).is_ok());
    assert_eq!(
        mistake(&tour(100_001, 1)),
        "100000:1 this link names more places than the limit of 100000"
    );
    assert_eq!(mistake(&tour(2, 513)), "514:1 there are 513 objectives, and the limit is 512");
}

#[test]
fn mangled_files_never_panic() {
    let scraps = [
        "(",
        "]",
        "\"",
        ",",
        ":",
        "é",
        "\n",
        "\r",
        "-1",
        "0",
        "9999999999999999999999",
        "EOF",
        "gate",
        " ",
        "",
    ];
    let mut refused = 0;
    for seed in 0..4000 {
        let rng = &mut seeded(seed);
        let mut text = if seed % 2 == 0 { SOP } else { break_in() }.to_owned();
        let start = rng.random_range(0..text.len());
        text.replace_range(
            start..text.len().min(start + rng.random_range(0..4)),
            scraps.choose(rng).unwrap(),
        );
        let source = Source::new("a", text);
        match if seed % 2 == 0 {
            NamedProblem::read_sop(&source)
        } else {
            NamedProblem::read_tour(&source, false)
        } {
            Ok(named) => {
                assert!(longway::planner::Solver::new(named.problem, 0).is_ok(), "seed {seed}")
            }
            Err(errors) => refused += usize::from(errors.to_string().starts_with("error")),
        }
    }
    assert!(refused > 2000);
}

#[test]
fn the_drawing_keeps_names_as_text() {
    let text = break_in().replace("yard", "<script>&\\u{1}");
    let named = NamedProblem::read_tour(&Source::new("a", text), false).unwrap();
    let mut solver = longway::planner::Solver::new(named.problem.clone(), 1 << 20).unwrap();
    solver.step(u64::MAX);
    let svg = longway::tour::draw(&named, &solver.plan());
    assert!(
        svg.contains(r">&lt;script&gt;&amp;\u{1}<")
            && !svg.contains("<script")
            && !svg.contains("NaN")
    );
    assert_eq!(svg.matches("class=\"tour\"").count(), 4);

    let ran = longway("plan a.tour.ron --svg ./a.tour.ron", &[("a.tour.ron", break_in())]);
    assert!(ran.status == 1 && ran.err.contains("would overwrite"));
}

#[test]
fn at_the_time_limit_there_is_a_tour_and_a_bound() {
    let report = &longway("plan a.sop --json --time-limit 0", &[("a.sop", &hard_sop())]).json()[0];
    assert_eq!(
        (&report["status"], report["order"].as_array().unwrap().len()),
        (&json!("feasible"), 150)
    );
    assert!(report["bound"].as_u64().unwrap() < report["cost"].as_u64().unwrap());
    assert_eq!(longway("plan a.sop --time-limit=-1", &[]).status, 2);
}

#[cfg(unix)]
#[test]
fn a_long_run_shows_progress_and_ctrl_c_prints_the_best_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let file = tempfile::Builder::new().suffix(".sop").tempfile().unwrap();
    std::fs::write(&file, hard_sop()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_longway"));
    let mut run = command
        .args(["plan", "--time-limit", "3600"])
        .arg(file.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(run.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().contains("best "));
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", run.id()))
            .status()
            .unwrap()
            .success()
    );
    let output = run.wait_with_output().unwrap();
    assert!(
        output.status.success()
            && String::from_utf8(output.stdout).unwrap().contains("the gap is at most")
    );
}
