//! Putting users' words into messages.

use std::cmp::Reverse;
use std::fmt::Display;

use strsim::osa_distance;

/// How much of a value is quoted, or compared when looking for a near miss.
const MAX_LETTERS: usize = 60;
/// Of more known names than this, only those that begin and end most like a misspelt one are compared with it.
const MAX_COMPARED: usize = 256;
/// The most valid names that a message lists.
const MAX_LISTED: usize = 24;

/// Whether a character would control a terminal, or reorder the text around it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with [unprintable characters](is_unprintable) escaped, so that it cannot control a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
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

/// "gun" as "Gun".
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 wave" or "3 waves".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The message that `found` is not a known `kind`. It suggests a known name that is close, or else lists them.
pub fn unknown<'a>(kind: &str, found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known = Vec::from_iter(known);
    let start = format!("unknown {kind} {}", quote(found));
    if let Some(name) = near_miss(found, known.iter().copied()) {
        return format!("{start}; did you mean {}?", quote(name));
    }
    let listed = Vec::from_iter(known.iter().take(MAX_LISTED).map(|name| quote(name))).join(", ");
    match known.len() {
        0 => format!("{start}; there are none"),
        1 => format!("{start}; the only one is {listed}"),
        2..=MAX_LISTED => format!("{start}; use one of {listed}"),
        count => format!("{start}; use one of {listed} or {} others", count - MAX_LISTED),
    }
}

/// The known name that `found` is a slip for: one that differs in a letter, or in a third of them at most.
pub(super) fn near_miss<'a>(
    found: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let (name, edits) = nearest(found, known)?;
    let letters: usize = head(found).chars().count().max(head(name).chars().count());
    (edits <= 1 || 3 * edits <= letters).then_some(name)
}

/// The known name that is most like `found`, and the edit distance between them.
pub(super) fn nearest<'a>(
    found: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, usize)> {
    let typed: String = head(found).to_lowercase();
    let mut known: Vec<&str> = known.into_iter().collect();
    if known.len() > MAX_COMPARED {
        known.select_nth_unstable_by_key(MAX_COMPARED, |name| Reverse(shared_ends(&typed, name)));
        known.truncate(MAX_COMPARED);
    }
    let measure = |name: &'a str| (name, osa_distance(&typed, &head(name).to_lowercase()));
    known.into_iter().map(measure).min_by_key(|&(_, edits)| edits)
}

/// How many bytes two names have in common at their starts and at their ends.
fn shared_ends(a: &str, b: &str) -> usize {
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    a.bytes().zip(b.bytes()).take_while(is_same).count()
        + a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count()
}

fn head(text: &str) -> &str {
    if text.len() <= MAX_LETTERS {
        return text;
    }
    text.char_indices().nth(MAX_LETTERS).map_or(text, |(end, _)| &text[..end])
}
