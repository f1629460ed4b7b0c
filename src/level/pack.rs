//! Packs: several levels in one file, to be played in order.

use serde::Deserialize;

use super::Level;
use super::schema::LevelFile;
use crate::source::{
    Checker, Diagnostic, Diagnostics, MAX_FILE_BYTES, Schema, Source, field_text, item_texts, path,
    string_literal, without_attributes,
};

/// Three levels that show what the level language can do.
pub const EXAMPLE_PACK: &str = include_str!("../../assets/examples.pack.ron");

pub const MAX_LEVELS_IN_A_PACK: usize = 100;

#[derive(Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct PackFile {
    format: f64,
    name: String,
    #[serde(default)]
    author: String,
    levels: Vec<LevelFile>,
}

impl Schema for PackFile {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format
    }
}

/// A well-formed pack. Its levels need not be playable.
pub struct Pack {
    pub name: String,
    pub author: String,
    /// Never empty.
    pub levels: Vec<PackedLevel>,
    source: Source,
}

pub struct PackedLevel {
    /// The level's own text, which is a whole level file. It has the pack's name.
    pub source: Source,
    pub file: LevelFile,
    /// Where the text starts in the pack's.
    offset: usize,
}

impl Pack {
    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let file: PackFile = source.parse()?;
        let mut check = Checker::new(source);
        let count = file.levels.len();
        if !(1..=MAX_LEVELS_IN_A_PACK).contains(&count) {
            check.error(path!["levels"], || {
                format!("a pack holds from 1 to {MAX_LEVELS_IN_A_PACK} levels, not {count}")
            });
        }
        check.finish(())?;
        let texts = item_texts(field_text(&source.text, "levels").unwrap_or_default())
            .map(|text| with_heading(text, source));
        let level = |(text, file): (&str, LevelFile)| PackedLevel {
            source: Source::new(&source.name, text),
            file,
            offset: source.span_of(text).start,
        };
        let levels = texts.zip(file.levels).map(level).collect();
        Ok(Self { name: file.name, author: file.author, levels, source: source.clone() })
    }

    /// Reads a pack all of whose levels can be played, and returns their warnings too.
    pub fn read(source: &Source) -> Result<(Self, Option<Diagnostics>), Diagnostics> {
        let pack = Self::parse(source)?;
        let (mut errors, mut warnings) = (Vec::new(), Vec::new());
        for (index, packed) in pack.levels.iter().enumerate() {
            match pack.level(index) {
                Ok(level) => warnings.extend(
                    level
                        .warnings(&packed.file, &packed.source)
                        .map(|found| pack.locate(found, packed)),
                ),
                Err(found) => errors.push(found),
            }
            if errors.iter().map(|found| found.errors.len()).sum::<usize>() >= 100 {
                break;
            }
        }
        match join(errors) {
            Some(errors) => Err(errors),
            None => Ok((pack, join(warnings))),
        }
    }

    /// Reads the level at this index. Its mistakes are placed in the pack's text.
    pub fn level(&self, index: usize) -> Result<Level, Diagnostics> {
        let packed = &self.levels[index];
        Level::read(&packed.source).map_err(|errors| self.locate(errors, packed))
    }

    /// The text of a pack of levels that have these texts. Each stays as it is written, comments and all.
    pub fn write<'a>(
        name: &str,
        levels: impl IntoIterator<Item = &'a str>,
    ) -> Result<String, String> {
        let mut text = format!(
            "Pack(\n    format: {},\n    name: {},\n    levels: [\n",
            PackFile::FORMAT,
            string_literal(name)
        );
        let mut count = 0;
        for level in levels {
            let level = without_attributes(level);
            // After a comment at the end of a level, the comma needs a line of its own.
            let is_bare = level.trim_end().lines().last().is_some_and(|line| !line.contains('/'));
            text += &format!("\n{}{},\n", level.trim(), if is_bare { "" } else { "\n" });
            count += 1;
        }
        text += "\n    ],\n)\n";
        if count > MAX_LEVELS_IN_A_PACK {
            Err(format!("a pack holds at most {MAX_LEVELS_IN_A_PACK} levels, not {count}"))
        } else if text.len() > MAX_FILE_BYTES {
            Err(format!("the pack would be larger than the limit of {} MB", MAX_FILE_BYTES >> 20))
        } else {
            Ok(text)
        }
    }

    fn locate(&self, found: Diagnostics, packed: &PackedLevel) -> Diagnostics {
        let place = |error: Diagnostic| error.within(&self.source.text, packed.offset);
        Diagnostics { errors: found.errors.into_iter().map(place).collect(), ..found }
    }
}

/// A level's text, with the lines of comment that stand directly above it.
fn with_heading<'a>(level: &str, pack: &'a Source) -> &'a str {
    let span = pack.span_of(level);
    let above = pack.text[..span.start].trim_end_matches([' ', '\t']);
    let is_comment = |line: &&str| line.trim_start().starts_with("//") && line.ends_with('\n');
    let heading: usize =
        above.split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum();
    pack.text[above.len() - heading..span.end].trim_start()
}

fn join(all: Vec<Diagnostics>) -> Option<Diagnostics> {
    let file = all.first()?.file.clone();
    Some(Diagnostics { file, errors: all.into_iter().flat_map(|found| found.errors).collect() })
}
