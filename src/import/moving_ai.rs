//! The `.map` files of the Moving AI benchmarks: a header with `height` and `width`, a line `map`, and rows.

use crate::level::MAX_SIDE;
use crate::source::{Diagnostics, Source, counted, quote};

/// The rows, in a level's glyphs. Trees and water become rock, and swamp becomes mud.
///
/// Warehouse maps mark their work stations with `E` and their shelves' access points with `S`. So in
/// a map that has an `E`, both are floor.
pub fn read(source: &Source) -> Result<Vec<String>, Diagnostics> {
    let fail = |at: &str, message: String| source.fail(source.span_of(at), message);
    let text = source.text.trim_end();
    let end = &text[text.len()..];
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let (mut width, mut height) = (None, None);
    let map = loop {
        let line = lines
            .next()
            .ok_or_else(|| fail(end, "there is no line \"map\" before the rows".to_owned()))?;
        let (key, value) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        let side = || {
            let side = value.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
            side.ok_or_else(|| {
                let message = format!(
                    "{key} must be a whole number from 1 to {MAX_SIDE}, not {}",
                    quote(value.trim())
                );
                fail(value.trim_start(), message)
            })
        };
        match key.to_lowercase().as_str() {
            "type" => {}
            "width" => width = Some(side()?),
            "height" => height = Some(side()?),
            "map" => break line,
            _ => {
                return Err(fail(
                    key,
                    format!("expected type, height, width or map, found {}", quote(key)),
                ));
            }
        }
    };
    let (width, height) = width
        .zip(height)
        .ok_or_else(|| fail(map, "height and width must come before the map".to_owned()))?;

    let is_warehouse = lines.clone().any(|line| line.contains('E'));
    let mut rows = Vec::with_capacity(height);
    for line in lines {
        let cells = line.chars().count();
        if rows.len() == height {
            return Err(fail(line, format!("this row is one too many for a height of {height}")));
        } else if cells != width {
            return Err(fail(
                line,
                format!("this row is {} wide, but the width is {width}", counted(cells, "cell")),
            ));
        }
        let translate = |(at, glyph): (usize, char)| match glyph {
            '.' | 'G' | 'E' => Ok('.'),
            'S' if is_warehouse => Ok('.'),
            '@' | 'O' | 'T' | 'W' => Ok('#'),
            'S' => Ok('~'),
            _ => {
                let glyph = &line[at..at + glyph.len_utf8()];
                Err(fail(
                    glyph,
                    format!("unknown terrain {}; a .map has . G @ O T S W and E", quote(glyph)),
                ))
            }
        };
        rows.push(line.char_indices().map(translate).collect::<Result<String, _>>()?);
    }
    if rows.len() < height {
        return Err(fail(end, format!("the map ends after {} of its {height} rows", rows.len())));
    }
    Ok(rows)
}
