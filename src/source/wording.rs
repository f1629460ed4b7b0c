//! Putting users' words into messages.

use std::fmt::Display;

/// How much of a value is quoted, or compared when looking for a near miss.
const LONGEST: usize = 60;

/// `text` with control characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `text` in double quotes, shortened if it is long.
pub fn quote(text: &str) -> String {
    let start = head(text);
    let rest = if start.len() < text.len() { "…" } else { "" };
    format!("\"{}{rest}\"", printable(start))
}

/// "1 wave" or "3 waves".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Says that `found` is no known `kind` of thing, and offers the nearest that is.
pub fn unknown<'a>(kind: &str, found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = head(found).to_lowercase();
    let nearest = known
        .into_iter()
        .min_by_key(|name| strsim::osa_distance(&typed, &head(name).to_lowercase()));
    match nearest {
        Some(name) => format!("unknown {kind} {}; did you mean {}?", quote(found), quote(name)),
        None => format!("unknown {kind} {}", quote(found)),
    }
}

fn head(text: &str) -> &str {
    text.char_indices().nth(LONGEST).map_or(text, |(end, _)| &text[..end])
}
