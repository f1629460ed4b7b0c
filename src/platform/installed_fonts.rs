//! Finding the fonts on a desktop that have certain letters.

use std::sync::LazyLock;

use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use super::FontFile;

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// The plainest fonts that, between them, have as many of `letters` as the system can draw.
pub(super) fn find(mut letters: Vec<char>) -> Vec<FontFile> {
    let mut faces = Vec::from_iter(INSTALLED.faces());
    faces.sort_by_key(|face| oddness(face));
    let mut found = Vec::new();
    for face in faces {
        if letters.is_empty() {
            break;
        }
        INSTALLED.with_face_data(face.id, |bytes, index| {
            let Ok(font) = FontRef::from_index(bytes, index) else { return };
            let before = letters.len();
            letters.retain(|&letter| !has_outline(&font, letter));
            if letters.len() < before {
                found.push(FontFile::keep(bytes.to_vec(), index));
            }
        });
    }
    found
}

/// How far a face is from the game's own upright, sans-serif one. The first reason counts most.
fn oddness(face: &FaceInfo) -> [u16; 5] {
    let is_named = |word: &str| face.post_script_name.contains(word);
    [
        // These have a stand-in for every letter.
        (is_named("LastResort") || is_named("Unifont")).into(),
        (face.style != Style::Normal).into(),
        face.weight.0.abs_diff(Weight::NORMAL.0),
        (!["Sans", "Gothic", "Hei"].into_iter().any(is_named)).into(),
        (face.monospaced || is_named("Mono")).into(),
    ]
}

/// egui draws outlines only, so a font of coloured pictures is no use.
fn has_outline(font: &FontRef, letter: char) -> bool {
    let is_coloured = |glyph| font.color_glyphs().get(glyph).is_some();
    let glyph = font.charmap().map(letter).filter(|&glyph| !is_coloured(glyph));
    glyph.and_then(|glyph| font.outline_glyphs().get(glyph)).is_some()
}
