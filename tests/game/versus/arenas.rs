//! Reading an arena, and the built-in ones.

use longway::editor::rename_creep;
use longway::level::campaign::{ARENAS, BuiltInLevel};
use longway::level::schema::LevelFile;
use longway::level::{Level, Rules};
use longway::source::Source;

use crate::support::matches::arena_text;
use crate::support::{complaints, level_text, read_level};

const MAP: &str = "S.....E ....... .......";
const WAVES: &str = r#"waves: [(groups: [(creep: "walker", count: 1)])]"#;

#[test]
fn the_built_in_arenas_have_no_warnings_and_each_has_a_door_that_shortens_the_way() {
    assert!(ARENAS.len() >= 4);
    for &entry in ARENAS {
        let (source, level) = (Source::new(entry.id, entry.text), entry.load());
        assert!(level.warnings(&source.parse().unwrap(), &source).is_none(), "{}", entry.id);
        assert!(level.is_arena() && !level.script.as_ref().unwrap().doors.is_empty());
        assert_eq!(
            (BuiltInLevel::named(entry.key()), BuiltInLevel::of(&level)),
            (Some(entry), Some(entry))
        );
    }
}

#[test]
fn an_empty_field_gives_the_standard_sends_but_no_raider_where_there_is_nothing_to_raid() {
    let level = read_level(&level_text(MAP, &format!("versus: (), {WAVES}")), &Rules::standard());
    let names = |level: &Level| Vec::from_iter(level.sends().iter().map(|send| send.name.clone()));
    let mut standard = names(&ARENAS[0].load());
    standard.retain(|name| name != "raider");
    assert_eq!((names(&level), standard.len()), (standard, 8));
    assert!(level.wave(100).is_some(), "its waves repeat");
}

/// A stored arena or match holds only the figures that its maker wrote, so these must stay as they are.
#[test]
fn the_defaults_are_pinned() {
    let level = ARENAS[0].load();
    let versus = level.versus.as_ref().unwrap();
    let seconds = [versus.start, versus.payday, versus.doors_open, versus.harden_at];
    assert_eq!(
        (seconds.map(|ticks| ticks.0 / 60), versus.income, versus.growth),
        ([20, 10, 30, 660], 24, 52)
    );
    let sends = versus.sends.iter().map(|send| {
        let creeps = send.group().map(|group| (group.count, group.health, group.bounty));
        let stock = (send.unlock.0, send.stock, send.restock.0);
        format!("{} {} {} {stock:?} {creeps:?}", send.name, send.price, send.income)
    });
    let text = Vec::from_iter(sends).join("\n");
    assert_eq!(xxhash_rust::xxh3::xxh3_64(text.as_bytes()), 1900756531730101645, "{text}");
    assert_eq!(versus.fog().map(|fog| (fog.lasts.0 / 60, fog.slow)), Some((30, 50)));
}

#[test]
fn a_mistake_or_a_doubtful_figure_is_named() {
    let send = |fields: &str| format!("versus: (sends: [{fields}])");
    for (rest, expected) in [
        (send(""), "from 1 to 18 sends, not 0"),
        (send(r#"(creep: "runer", price: 5)"#), "did you mean \"runner\""),
        (send(r#"(creep: "runner", price: 0)"#), "price must be a whole number from 1"),
        (send(r#"(creep: "runner", price: 5, restock: 0)"#), "restock must be from 1"),
        (send(r#"(creep: "runner", price: 5, lasts: 3)"#), "only a fog has `lasts`"),
        (send(r#"(creep: "fog", price: 5, count: 3)"#), "only creeps have `count`"),
        (send(r#"(creep: "fog", price: 5), (creep: "fog", price: 6)"#), "\"fog\" is listed twice"),
        (send(r#"(creep: "raider", price: 5, count: 4)"#), "is 20 raiders, and the limit is 16"),
        (
            send(r#"(creep: "runner", price: 5, income: 5)"#),
            "repays its whole price on every payday",
        ),
        (
            send(r#"(creep: "runner", price: 5, unlock: 3000)"#),
            "unlocks only after the longest match",
        ),
        (
            send(r#"(creep: "flyer", price: 5)"#) + r#", towers: ["mortar"]"#,
            "no tower of this level can hit \"flyer\"",
        ),
        (send(r#"(creep: "raider", price: 5)"#), "has nothing to raid"),
        ("versus: (payday: 0)".to_owned(), "payday must be from 1"),
        ("versus: (), sandbox: true".to_owned(), "cannot have `sandbox`"),
    ] {
        let found = complaints(MAP, &format!("{rest}, {WAVES}"));
        assert!(found.len() == 1 && found[0].contains(expected), "{rest}: {found:?}");
    }
}

#[test]
fn an_arena_has_a_limit_of_size() {
    let complaints_at = |width: usize| {
        let row = format!("S{}E ", ".".repeat(width - 2));
        let map = row + &format!("{} ", ".".repeat(width)).repeat(127);
        complaints(map.trim_end(), &format!("versus: (), {WAVES}"))
    };
    assert!(complaints_at(128).is_empty());
    assert!(complaints_at(129)[0].contains("16512 cells, and an arena has at most 16384"));
}

#[test]
fn renaming_a_creep_renames_its_sends() {
    let mut file: LevelFile = Source::new("a.ron", arena_text("gold: 100", "")).parse().unwrap();
    rename_creep(&mut file, "walker", "plodder");
    assert_eq!(file.sends().last().unwrap().creep, "boss plodder");
}
