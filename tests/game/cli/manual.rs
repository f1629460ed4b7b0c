//! The manual's examples work, and its reference leaves nothing out.

use longway::level::schema::{
    BossFile, BuiltFile, CreepFile, DoorFile, EventFile, GroupFile, LevelFile, ObjectiveFile,
    PhysicsFile, RulesFile, ScriptFile, SendFile, SuggestionFile, TeleporterFile, TowerFile,
    VersusFile, WaveFile, WeaponFile,
};
use longway::level::{GLYPHS, Rules};

use crate::support::command::longway;
use crate::support::manual::examples;

#[test]
fn every_example_is_a_whole_file_that_passes_check() {
    let mut checked = 0;
    for (words, name) in [("Level(", "a.ron"), ("Replay(", "a.replay.ron"), ("Tour(", "a.tour.ron")]
    {
        for example in examples(words) {
            let ran = longway(&format!("check {name}"), &[(name, example)]);
            assert_eq!((ran.status, ran.err.as_str()), (0, ""));
            checked += 1;
        }
    }
    assert!(checked == examples("").len() && checked >= 6);
}

/// The fields that a struct is read from, as its reader lists them on meeting another.
fn fields_of<T: serde::de::DeserializeOwned>() -> &'static [&'static str] {
    match ron::from_str::<T>("(no_such_field: 0)").err().map(|error| error.code) {
        Some(ron::Error::NoSuchStructField { expected, .. }) if !expected.is_empty() => expected,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_reference_has_every_field_glyph_tower_and_creep() {
    let reference = [
        include_str!("../../../docs/levels.md"),
        include_str!("../../../docs/scripts.md"),
        include_str!("../../../docs/machines.md"),
        include_str!("../../../docs/rules.md"),
        include_str!("../../../docs/versus.md"),
    ]
    .concat();
    let fields = [
        fields_of::<LevelFile>(),
        fields_of::<SuggestionFile>(),
        fields_of::<WaveFile>(),
        fields_of::<GroupFile>(),
        fields_of::<ScriptFile>(),
        fields_of::<ObjectiveFile>(),
        fields_of::<DoorFile>(),
        fields_of::<TeleporterFile>(),
        fields_of::<EventFile>(),
        fields_of::<BuiltFile>(),
        fields_of::<RulesFile>(),
        fields_of::<PhysicsFile>(),
        fields_of::<BossFile>(),
        fields_of::<TowerFile>(),
        fields_of::<WeaponFile>(),
        fields_of::<CreepFile>(),
        fields_of::<VersusFile>(),
        fields_of::<SendFile>(),
    ];
    let rules = Rules::standard();
    let names = (fields.concat().into_iter().map(str::to_owned))
        .chain(GLYPHS.map(|(glyph, ..)| glyph.to_string()))
        .chain(rules.towers.iter().map(|tower| tower.name.clone()))
        .chain(rules.creeps.iter().map(|creep| creep.picture.clone()));
    assert_eq!(
        Vec::from_iter(names.filter(|name| !reference.contains(&format!("`{name}`")))),
        [""; 0]
    );
}

/// The modules that `src/lib.rs` declares, in its order.
fn modules() -> Vec<&'static str> {
    let lines = include_str!("../../../src/lib.rs").lines();
    lines.filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect()
}

fn text_under(path: &std::path::Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn the_architecture_lists_the_modules_in_an_order_that_their_imports_keep() {
    let (modules, page) = (modules(), include_str!("../../../docs/architecture.md"));
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let listed = rows.map(|(name, _)| name).filter(|name| modules.contains(name));
    assert_eq!(Vec::from_iter(listed), modules);
    for (index, module) in modules.iter().enumerate() {
        let text = text_under(&std::path::Path::new("src").join(module));
        for later in &modules[index + 1..] {
            assert!(!text.contains(&format!("crate::{later}::")), "{module} imports from {later}");
        }
    }
}

#[test]
fn the_first_game_in_the_fields_readme_is_the_chase_example_and_is_short() {
    let example = include_str!("../../../examples/chase.rs");
    let program = &example[example.find("use bevy").unwrap()..];
    assert!(include_str!("../../../crates/longway_field/README.md").contains(program));
    assert!(program.lines().count() < 40);
}
