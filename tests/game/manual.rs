//! The manual's examples work, and its reference leaves nothing out.

use std::sync::LazyLock;

use longway::level::{GLYPHS, Rules};

use crate::commands::longway;

static PAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut paths =
        Vec::from_iter(std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
});

pub fn ron_blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap())
}

/// The RON blocks in `docs/` that have these words in them.
pub fn examples(words: &str) -> Vec<&'static str> {
    PAGES.iter().flat_map(|page| ron_blocks(page)).filter(|block| block.contains(words)).collect()
}

#[test]
fn every_example_is_a_whole_file_that_passes_check() {
    let mut checked = 0;
    for (words, name) in [("Level(", "a.ron"), ("Replay(", "a.replay.ron"), ("Tour(", "a.tour.ron")]
    {
        for example in examples(words) {
            let ran = longway(&format!("check {name}"), &[(name, example)]);
            assert_eq!(ran.status, 0, "{}", ran.err);
            checked += 1;
        }
    }
    assert!(checked == examples("").len() && checked >= 6);
}

#[test]
fn the_reference_has_every_field_glyph_tower_and_creep() {
    let reference = [
        include_str!("../../docs/levels.md"),
        include_str!("../../docs/scripts.md"),
        include_str!("../../docs/machines.md"),
    ]
    .concat();
    let schema = include_str!("../../src/level/schema.rs").lines();
    let fields = schema
        .filter_map(|line| line.strip_prefix("    pub ")?.split_once(": "))
        .map(|(name, _)| name);
    let rules = Rules::standard();
    let names = (fields.filter(|name| !name.contains(' ')).map(str::to_owned))
        .chain(GLYPHS.map(|(glyph, ..)| glyph.to_string()))
        .chain(rules.towers.iter().map(|tower| tower.name.clone()))
        .chain(rules.creeps.iter().map(|creep| creep.picture().to_owned()));
    assert_eq!(
        Vec::from_iter(names.filter(|name| !reference.contains(&format!("`{name}`")))),
        [""; 0]
    );
}
