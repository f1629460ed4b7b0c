//! Cuts the bold and monospaced fonts down to Latin, which saves half a megabyte of download.
//! Other letters fall back on the plain font, which keeps every letter.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use allsorts::binary::read::ReadScope;
use allsorts::font::{Font, MatchingPresentation};
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile, subset, whole_font};
use allsorts::tables::FontTableProvider;
use allsorts::tag;

use crate::Result;

/// The glyphs' names, formulas, and an older copy of the kerning. egui reads none of them.
const UNUSED_TABLES: [u32; 3] = [tag::POST, tag::MATH, tag::KERN];

pub fn cut(out: &Path) -> Result<()> {
    let plain = ReadScope::new(dejavu::sans::regular()).read::<FontData>()?.table_provider(0)?;
    let mut tables = plain.table_tags().ok_or("the plain font does not list its tables")?;
    tables.retain(|table| !UNUSED_TABLES.contains(table));
    fs::write(out.join("plain.ttf"), whole_font(&plain, &tables)?)?;

    for (name, bytes) in [("bold", dejavu::sans::bold()), ("mono", dejavu::sans_mono::regular())] {
        let mut font = Font::new(ReadScope::new(bytes).read::<FontData>()?.table_provider(0)?)?;
        let letters = (' '..='\u{17f}').chain("–‘’“”…←→−♥\u{fffd}".chars());
        let glyph = |letter: char| {
            font.lookup_glyph_index(letter, MatchingPresentation::NotRequired, None).0
        };
        // Glyph 0 is the box that stands for a missing letter.
        let glyphs: BTreeSet<u16> = letters.map(glyph).chain([0]).collect();
        let cut = subset(
            &font.font_table_provider,
            &Vec::from_iter(glyphs),
            &SubsetProfile::Minimal,
            CmapTarget::Unicode,
        )?;
        fs::write(out.join(format!("{name}.ttf")), cut)?;
    }
    Ok(())
}
