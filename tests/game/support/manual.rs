//! The examples in `docs/`.

use std::sync::LazyLock;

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
