//! The editor changes what it is asked to in a file, and leaves the rest of the text alone.

use longway::editor::Document;
use longway::grid::Cell;
use longway::level::campaign::LEVELS;
use longway::level::schema::*;
use longway::script::{Colour, Look};
use longway::source::{Source, UserFile, format_file};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{TestRng, seeded};

const MINE: &str = r#"// My level
Level(
    format: 1,
    name: "Mine", // working title
    map: [
        "S...", // the way in
        "...E",
    ],
    gold: Some(50.0),
    waves: [
        // gentle
        (groups: [(creep: "walker", count: 3 /* or 4 */)]),

        // brisk
        (groups: [(creep: "runner", count: 5)]), // too easy?
    ],
)
"#;

fn open(bytes: impl AsRef<[u8]>) -> Document {
    Document::open(&UserFile::new("a.ron", bytes.as_ref()).unwrap())
        .unwrap_or_else(|errors| panic!("{errors}"))
}

fn edited(text: &str, change: impl FnOnce(&mut LevelFile)) -> String {
    let mut document = open(text);
    let mut level = document.level().clone();
    change(&mut level);
    document.edit(&level, None);
    document.source().text.clone()
}

#[test]
fn an_edit_touches_only_its_own_text() {
    let check = |change: fn(&mut LevelFile), from: &str, to: &str| {
        assert!(MINE.contains(from));
        let expected = MINE.replace(from, to);
        assert_eq!(edited(MINE, change), expected);
        let foreign = |text: &str| text.replace('\n', "\r\n").replace("    ", "\t");
        assert_eq!(edited(&foreign(MINE), change), foreign(&expected));
    };
    check(|level| level.map[0] = "S.#.".into(), "S...", "S.#.");
    check(|level| level.name = "Zoë's \"new\"".into(), "\"Mine\"", r#""Zoë's \"new\"""#);
    check(|level| level.waves[0].groups[0].count = 12.0, "count: 3", "count: 12");
    check(|level| level.lives = Some(7.0), "    waves", "    lives: 7,\n    waves");
    check(|level| level.gold = None, "    gold: Some(50.0),\n", "");
    check(
        |level| level.waves[1].health = Some(1.5),
        "(groups: [(creep: \"r",
        "(health: 1.5, groups: [(creep: \"r",
    );
    check(
        |level| level.map.insert(0, "####".into()),
        "        \"S",
        "        \"####\",\n        \"S",
    );
    check(
        |level| drop(level.waves.pop()),
        "\n        // brisk\n        (groups: [(creep: \"runner\", count: 5)]), //",
        "        // brisk\n        //",
    );
    check(
        |level| level.waves[1].groups.push(GroupFile::default()),
        "(creep: \"runner\", count: 5)",
        "\n            (creep: \"runner\", count: 5),\n            (creep: \"walker\", count: 10),\n        ",
    );
    check(
        |level| {
            level
                .script
                .get_or_insert_default()
                .objectives
                .push(ObjectiveFile::new("key".into(), vec![Cell::new(1, 0)]))
        },
        "    waves",
        "    script: (\n        objectives: [\n            (name: \"key\", at: [(1, 0)]),\n        ],\n    ),\n    waves",
    );
}

#[test]
fn comments_move_with_their_wave() {
    let text = edited(MINE, |level| level.waves.swap(0, 1));
    let order = ["// brisk", "runner", "// too easy?", "// gentle", "walker", "/* or 4 */"]
        .map(|words| text.find(words).unwrap());
    assert!(order.is_sorted(), "{text}");
}

#[test]
fn a_file_keeps_its_bytes_and_its_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for text in LEVELS.iter().map(|entry| entry.text).chain([MINE]) {
            let mut document = open(encode(text));
            let mut level = document.level().clone();
            document.edit(&level, None);
            assert!(document.to_bytes() == encode(text) && !document.can_undo());
            let name = format!("name: {:?}", std::mem::replace(&mut level.name, "迷路".into()));
            document.edit(&level, None);
            assert_eq!(document.to_bytes(), encode(&text.replacen(&name, "name: \"迷路\"", 1)));
        }
    }
}

#[test]
fn one_gesture_is_one_step_and_leaves_no_trace_of_its_way() {
    let mut document = open(MINE);
    let mut level = document.level().clone();
    for gold in [51.0, 52.0, 50.0] {
        level.gold = Some(gold);
        document.edit(&level, Some(1));
    }
    assert_eq!((document.source().text.as_str(), document.can_undo()), (MINE, false));
}

fn words(rng: &mut TestRng) -> String {
    let scraps = [
        "key", " ", "\"", "\\", "//", "/*", "*/", ")", "]", ",", ":", "é", "鍵", "\n", "'", "r#\"",
        ".0",
    ];
    (0..rng.random_range(0..4)).map(|_| *scraps.choose(rng).unwrap()).collect()
}

fn stir<T>(list: &mut Vec<T>, rng: &mut TestRng, new: impl FnOnce(&mut TestRng) -> T) {
    let at = rng.random_range(0..=list.len());
    match rng.random_range(0..8) {
        0 | 1 if at < list.len() => drop(list.remove(at)),
        2 if at + 1 < list.len() => list.swap(at, at + 1),
        3 if at < list.len() => list[at] = new(rng),
        4 if at == 0 => list.clear(),
        _ => list.insert(at, new(rng)),
    }
}

fn change(level: &mut LevelFile, rng: &mut TestRng) {
    let cell = |rng: &mut TestRng| Cell::new(rng.random_range(-1..3), rng.random_range(0..3));
    let number = |rng: &mut TestRng| {
        *[None, Some(1.0), Some(0.25), Some(-3.0), Some(1e30)].choose(rng).unwrap()
    };
    let wave = level.waves.len().checked_sub(1).map(|last| rng.random_range(0..=last));
    match (rng.random_range(0..16), wave) {
        (0, _) => level.about = words(rng),
        (1, _) => (level.gold, level.lives) = (number(rng), number(rng)),
        (2, _) => stir(&mut level.map, rng, words),
        (3, _) => stir(level.towers.get_or_insert_default(), rng, words),
        (4, _) => stir(&mut level.waves, rng, |_| WaveFile::default()),
        (5, Some(wave)) => level.waves[wave].health = number(rng),
        (6, Some(wave)) => stir(&mut level.waves[wave].groups, rng, |rng| GroupFile {
            from: Some(cell(rng)),
            every: number(rng),
            ..GroupFile::default()
        }),
        (7, _) if rng.random_bool(0.2) => (level.script, level.towers) = (None, None),
        (choice, _) => {
            let script = level.script.get_or_insert_default();
            match (choice, script.objectives.first_mut()) {
                (8, Some(first)) => stir(&mut first.at, rng, cell),
                (9, Some(first)) => stir(&mut first.after, rng, words),
                (10, Some(first)) => {
                    (first.optional, first.look) = (rng.random(), *Look::ALL.choose(rng).unwrap())
                }
                (11, _) => stir(&mut script.teleporters, rng, |rng| TeleporterFile {
                    colour: Colour::Orange,
                    pads: vec![cell(rng), cell(rng)],
                    one_way: rng.random(),
                }),
                (12, _) => stir(&mut script.events, rng, |rng| EventFile {
                    every_time: rng.random(),
                    lives: -1.0,
                    when: if rng.random() {
                        WhenFile::Done(words(rng))
                    } else {
                        WhenFile::Wave(2.0)
                    },
                    message: words(rng),
                    gold: 0.0,
                    wave: rng.random::<bool>().then(WaveFile::default),
                }),
                _ => stir(&mut script.objectives, rng, |rng| {
                    ObjectiveFile::new(words(rng), vec![cell(rng)])
                }),
            }
        }
    }
}

/// A level in which anything may come between any two tokens. Returns it with its comments.
fn untidy(rng: &mut TestRng) -> (String, Vec<String>) {
    let tokens = r##"#![enable(implicit_some)] Level ( format : 1 , r#name : r#"a"//"# , map : [ "S." , ".E" ? ] ,
        towers : Some ( [ "gun" ] ) , gold : None , lives : Some ( 2.0 ) , suggest : [ ] , script : Script ( objectives : [
        ( at : [ ( 0 , 1 ) , ( 1 , 1 ? ) ] , optional : false , after : [ ] , name : "x\"\\" ? ) ] ,
        events : [ ( when : Done ( "x" ) , gold : 0 ) ? ] ) ,
        waves : [ Wave ( groups : [ ( creep : "a" , count : 1 ) ] ) , ( groups : [ ] , rest : 1e1 ) ? ] ? )"##;
    let (mut text, mut comments, density) = (String::new(), Vec::new(), rng.random_range(4..40));
    for token in tokens.split_whitespace() {
        let name = format!("<{}>", comments.len());
        let comment = match rng.random_range(0..density) {
            0 => format!("// {name} \" ), /*"),
            1 => format!("/* {name} /* \" */ ], // */"),
            _ => String::new(),
        };
        text += &comment;
        text += if comment.starts_with("//") {
            "\n"
        } else {
            ["", " ", " ", "\n  "].choose(rng).unwrap()
        };
        text += if token == "?" { ["", ","].choose(rng).unwrap() } else { token };
        comments.extend(Some(comment).filter(|comment| !comment.is_empty()));
    }
    (text, comments)
}

#[test]
fn any_edit_reads_back_keeps_every_comment_and_can_be_undone() {
    for seed in 0..1500 {
        let rng = &mut seeded(seed);
        let (text, comments) = untidy(rng);
        let (mut document, mut history) = (open(&text), vec![text]);
        for _ in 0..12 {
            let mut level = document.level().clone();
            (0..rng.random_range(1..3)).for_each(|_| change(&mut level, rng));
            document.edit(&level, None);
            let text = &document.source().text;
            for written in [text, &format_file(&level)] {
                let read: LevelFile = Source::new("a.ron", written)
                    .parse()
                    .unwrap_or_else(|errors| panic!("seed {seed}: {errors}\n{written}"));
                assert_eq!(format!("{read:?}"), format!("{level:?}"), "seed {seed}:\n{written}");
            }
            assert!(
                comments.iter().all(|comment| text.matches(comment).count() == 1),
                "seed {seed}:\n{text}"
            );
            history.push(text.clone());
        }
        history.dedup();
        for earlier in history.iter().rev() {
            assert_eq!(&document.source().text, earlier, "seed {seed}");
            document.undo();
        }
        for later in &history {
            assert_eq!(&document.source().text, later, "seed {seed}");
            document.redo();
        }
    }
}
