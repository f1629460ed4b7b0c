//! Bad files get a place and a cause; files as people save them load.

use longway::level::{Level, Rules};
use longway::sim::Replay;
use longway::source::{Diagnostics, MAX_FILE_BYTES, Source};

use crate::support::{level_text, one_wave};

const GOOD: &str = r#"Level(
    format: 1,
    name: "Первые шаги 一",
    map: [
        "S....#...",
        ".....#...", // the middle
        "........E",
    ],
    gold: 100,
    waves: [
        (groups: [(creep: "walker", count: 10)]),
        (groups: [(creep: "runner", count: 8, every: 1)]),
    ],
)
"#;

fn read(bytes: impl AsRef<[u8]>) -> Result<Level, Diagnostics> {
    Level::read(&Source::decode("a.ron", bytes.as_ref())?)
}

fn listed(errors: Diagnostics) -> Vec<String> {
    errors
        .errors
        .iter()
        .map(|error| format!("{}:{} {}", error.line, error.column, error.message))
        .collect()
}

#[test]
fn each_mistake_names_its_place_and_cause() {
    let cases = [
        ("gold:", "glod:", r#"9:5 unknown field "glod"; did you mean "gold"?"#),
        ("\"walker\"", "\"wakler\"", r#"11:27 unknown creep "wakler"; did you mean "walker"?"#),
        ("100", "\"lots\"", r#"9:11 expected a number, found the text "lots""#),
        (
            " 100",
            "\u{a0}100",
            "9:10 this is a special space (U+00A0), as pasting can leave; type a plain one",
        ),
        (
            "100",
            "/* a */ -5 /* b */",
            "9:19 gold must be a whole number from 0 to 1000000000, not -5",
        ),
        ("100", "-5", "9:11 gold must be a whole number from 0 to 1000000000, not -5"),
        ("100", "Some(1.5)", "9:11 gold must be a whole number from 0 to 1000000000, not 1.5"),
        (
            "100,",
            "100",
            r#"10:5 expected a comma, found "waves"; it belongs at the end of the value above"#,
        ),
        ("gold: 100", "100", r#"9:5 expected a name, found "100""#),
        ("gold: 100", "lives: 0", "9:12 lives must be a whole number from 1 to 1000000, not 0"),
        (
            "gold: 100",
            "repair_budget: 0",
            "9:20 repair_budget must be a whole number from 1 to 4294967295, not 0",
        ),
        ("gold: 100", "towers: [\"gnu\"]", r#"9:14 unknown tower "gnu"; did you mean "gun"?"#),
        (
            "gold: 100",
            "towers: Some([\"gnu\"])",
            r#"9:19 unknown tower "gnu"; did you mean "gun"?"#,
        ),
        ("gold: 100", "gold: 1, gold: 2", r#"9:14 the field "gold" is given twice"#),
        (
            "count: 10",
            "count: 1000001",
            "11:44 count must be a whole number from 1 to 1000000, not 1000001",
        ),
        ("every: 1", "every: NaN", "12:54 every must be from 0 to 3600, not NaN"),
        (", count: 10", "", r#"11:35 the field "count" is missing"#),
        (
            "\"walker\"",
            "walker",
            r#"11:27 expected text in straight double quotes, found "walker""#,
        ),
        (
            "\"walker\"",
            "“walker”",
            r#"11:27 expected text in straight double quotes, found "“walker”""#,
        ),
        (
            "S....#...",
            "S....#..",
            r#"5:9 the row "S....#.." is 8 cells wide, but the map is 9 wide"#,
        ),
        ("........E", "......e.E", r#"7:16 unknown glyph "e"; did you mean "E"?"#),
        ("........E", "......#.E", r#"5:10 the spawn "S" at (0, 0) has no route to an exit"#),
        ("........E", ".........", r#"4:10 the map has no exit; mark one with "E""#),
        (
            "format: 1",
            "format: 2, doors: []",
            r#"2:13 format "2" is newer than this version of Longway, which reads format 1"#,
        ),
        ("format: 1", "format: 0", r#"2:13 format must be 1, not "0""#),
        ("Level", "Tour", r#"1:1 expected "Level" or no name here, found "Tour""#),
        ("    ],\n)", "    ],", r#"13:7 the file ends too soon; is a closing bracket missing?"#),
    ];
    for (from, to, expected) in cases {
        assert_eq!(listed(read(GOOD.replace(from, to)).unwrap_err()), [expected]);
    }
}

#[test]
fn all_the_mistakes_of_a_well_formed_file_come_at_once() {
    let text = r###"(
        format: 2,
        name: "All at once",
        map: [
            "S#.....",
            "##..x..",
            "S.....",
            "......E",
        ],
        script: (
            objectives: [
                (name: "a", at: [(2, 0)], after: ["b"]),
                (name: "b", at: [(3, 0)], after: ["a"]),
                (name: "c", at: [(4, 0)], after: ["c"]),
            ],
            teleporters: [(colour: Blue, pads: [(5, 0)])],
        ),
        waves: [
            (groups: [(creep: "elf", count: 1)]),
            (groups: [(creep: "walker", count: 0)]),
            (groups: [(creep: "walker", count: 1, every: -1)]),
        ],
    )"###;
    let lines =
        |text: &str| Vec::from_iter(read(text).unwrap_err().errors.iter().map(|error| error.line));
    assert_eq!(lines(text), [2, 5, 6, 7, 12, 14, 16, 19, 20, 21]);

    // Slips that stop the parser hide none of the rest, and bring no false ones.
    let parse_errors = text
        .replace("format: 2", "format: 1")
        .replace("name: \"All at once\"", "nmae: \"All\", painter: (who: \"me\")")
        .replace("colour: Blue", "colour: Bleu")
        .replace("count: 0", "count: \"ten\"");
    assert_eq!(lines(&parse_errors), [3, 3, 5, 6, 7, 12, 14, 16, 16, 19, 20, 21]);
}

#[test]
fn a_spawn_is_not_blamed_for_a_faulty_pad_that_might_have_served_it() {
    let rest = format!(
        "script: (teleporters: [(colour: Blue, pads: [(1, 0)])]), {}",
        one_wave(r#"(creep: "walker", count: 1)"#)
    );
    let errors = read(level_text("S.#.E", &rest)).unwrap_err().errors;
    assert_eq!(
        Vec::from_iter(errors.iter().map(|error| error.message.as_str())),
        ["a teleporter joins 2 pads, not 1"]
    );
}

#[test]
fn an_error_is_shown_with_its_line_marked() {
    let expected = r#"error: unknown creep "wakler"; did you mean "walker"?
  --> a.ron:11:27
   |
11 |         (groups: [(creep: "wakler", count: 10)]),
   |                           ^^^^^^^^"#;
    assert_eq!(read(GOOD.replace("walker", "wakler")).unwrap_err().to_string(), expected);
}

#[test]
fn files_as_people_save_them_load_alike() {
    let utf16: Vec<u8> =
        format!("\u{feff}{GOOD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        GOOD.replace('\n', "\r\n"),
        format!("\u{feff}{GOOD}"),
        GOOD.replace("    ", "\t"),
        GOOD.replace("Level(", "/* mine */ ("),
        GOOD.replace("100", "Some(100.0)"),
        format!("#![enable(implicit_some)]\n{GOOD}// the end"),
    ];
    let meaning = |level: Level| format!("{:?}", Level { text: "".into(), ..level });
    let expected = meaning(read(GOOD).unwrap());
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(meaning(read(bytes).unwrap()), expected);
    }
    let marked = format!(
        "\u{feff}#![enable(implicit_some)] {}// the end",
        GOOD.replace('\n', "\r\n").replace("walker", "x")
    );
    assert!(listed(read(marked).unwrap_err())[0].starts_with("11:27 "));
    assert_eq!(
        listed(read(b"(\n name: \"Caf\xe9\")").unwrap_err()),
        ["2:12 this is not UTF-8 text; save the file as UTF-8"]
    );
}

#[test]
fn files_past_the_limits_are_refused() {
    let message = |text: String| read(text).unwrap_err().errors[0].message.clone();
    let wave = one_wave(r#"(creep: "walker", count: 600000), (creep: "runner", count: 400000)"#);
    let row = |width: usize| format!("S{}E", ".".repeat(width - 2));
    assert!(read(level_text(&row(2048), &wave)).is_ok());
    assert_eq!(
        message(level_text(&row(2049), &wave)),
        "this row is 2049 cells wide, and the limit is 2048"
    );
    assert_eq!(
        message(level_text(&"SE ".repeat(2049), &wave)),
        "the map has 2049 rows, and the limit is 2048"
    );
    assert_eq!(
        message(level_text("SE", &wave.replace("400000", "400001"))),
        "this wave has 1000001 creeps, and the limit is 1000000"
    );
    assert_eq!(
        message(" ".repeat(MAX_FILE_BYTES + 1)),
        "the file is larger than the limit of 32 MB"
    );
    for bracket in ["[", "(", "Some(", "/*"] {
        assert!(read(GOOD.replace("100", &bracket.repeat(200_000))).is_err());
    }
}

#[test]
fn a_replays_mistakes_are_placed_too() {
    let errors = |order: &str| {
        listed(
            Replay::read(
                &Source::new("a.replay.ron", format!("(format: 1, orders: [\n{order}])")),
                &Rules::standard(),
            )
            .unwrap_err(),
        )
    };
    assert_eq!(
        errors(r#"(tick: 0, order: Build(tower: "wal", at: (1, 1)))"#),
        [r#"2:31 unknown tower "wal"; did you mean "wall"?"#]
    );
    assert_eq!(
        errors("(tick: 0, order: Sendwave)"),
        [r#"2:18 unknown name "Sendwave"; did you mean "SendWave"?"#]
    );
    assert_eq!(
        errors("(tick: -1, order: SendWave)"),
        ["2:8 tick must be a whole number from 0 to 4294967295, not -1"]
    );
}
