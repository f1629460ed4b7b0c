//! Cuts the bold and monospaced fonts down to Latin, which saves half a megabyte of download.
//! Other letters fall back on the plain font, which is embedded whole.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use allsorts::binary::read::ReadScope;
use allsorts::font::{Font, MatchingPresentation};
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile, subset};

use crate::Result;

pub fn cut(out: &Path) -> Result<()> {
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
