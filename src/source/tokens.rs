//! A lossless tokeniser for RON: `ron` gives values, and this module gives their places in the text.
//!
//! The tokeniser only divides text and never rejects it, so every byte belongs to exactly one token.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Space,
    Comment,
    /// A sign, a word, a number or a whole string.
    Code,
}

/// A field of a struct, or an item of a list or a tuple. All three are slices of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part<'a> {
    /// Empty for an item.
    pub name: &'a str,
    pub value: &'a str,
    /// From the name to the end of the value.
    pub whole: &'a str,
}

const SIGNS: [char; 8] = ['(', ')', '[', ']', '{', '}', ',', ':'];

pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = (Token, &str)> {
    std::iter::from_fn(move || {
        let (token, length) = measure(text, text.chars().next()?);
        let (piece, rest) = text.split_at(length.unwrap_or(text.len()));
        text = rest;
        Some((token, piece))
    })
}

pub(super) fn only(wanted: Token, text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(move |&(token, _)| token == wanted).map(|(_, piece)| piece)
}

/// Whether two texts differ only in comments and white space.
pub fn is_same_code(a: &str, b: &str) -> bool {
    only(Token::Code, a).eq(only(Token::Code, b))
}

/// A hash that is the same for texts that differ only in comments and white space.
pub fn code_hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(
        String::from_iter(only(Token::Code, without_attributes(text).as_str())).as_bytes(),
    )
}

/// A file's text without the attributes at its start, such as `#![enable(implicit_some)]`, so that it
/// can stand inside another file.
pub fn without_attributes(text: &str) -> String {
    let mut kept = text.to_owned();
    let (mut code, mut spans) = (only(Token::Code, text), Vec::new());
    while let Some(start) = code.next().filter(|piece| piece.starts_with('#'))
        && let Some(end) = code.find(|&piece| piece == "]")
    {
        spans.push(start_in(text, start)..end_in(text, end));
    }
    for span in spans.into_iter().rev() {
        kept.replace_range(span, "");
    }
    kept
}

/// Where `piece`, which must be a slice of `text`, starts in it.
pub(super) fn start_in(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn end_in(text: &str, piece: &str) -> usize {
    start_in(text, piece) + piece.len()
}

/// The offset just past the bracket that opens `value`, which may have a name or be within `Some`.
pub(super) fn inside(value: &str) -> Option<usize> {
    let mut code = only(Token::Code, value);
    loop {
        match code.next()? {
            bracket @ ("(" | "[") => return Some(end_in(value, bracket)),
            "Some" => code.next()?,
            attribute if attribute.starts_with('#') => code.find(|&piece| piece == "]")?,
            name => name,
        };
    }
}

/// The parts of a struct, a tuple or a list. Any other value has none.
pub(super) fn parts(value: &str) -> impl Iterator<Item = Part<'_>> {
    parts_from(inside(value).map_or("", |offset| &value[offset..]))
}

/// The text of one field of a struct. The rest of the struct need not be well-formed.
pub fn field_text<'a>(value: &'a str, name: &str) -> Option<&'a str> {
    parts(value).find(|part| part.name == name).map(|part| part.value)
}

/// The text of each item of a list.
pub fn item_texts(list: &str) -> impl Iterator<Item = &str> {
    parts(list).map(|part| part.value)
}

/// The parts that come before the next unmatched closing bracket.
pub(super) fn parts_from(text: &str) -> impl Iterator<Item = Part<'_>> {
    let (mut code, mut is_closed) = (only(Token::Code, text), false);
    std::iter::from_fn(move || {
        let (mut depth, mut name, mut first, mut start, mut end) = (0_usize, "", None, None, 0);
        while !is_closed && let Some(piece) = code.next() {
            match (piece, depth) {
                (",", 0) => break,
                (")" | "]" | "}", 0) => {
                    is_closed = true;
                    break;
                }
                (":", 0) => {
                    name = text[start.take()?..end].trim_start_matches("r#");
                    continue;
                }
                ("(" | "[" | "{", _) => depth += 1,
                (")" | "]" | "}", _) => depth -= 1,
                _ => {}
            }
            first.get_or_insert(start_in(text, piece));
            start.get_or_insert(start_in(text, piece));
            end = end_in(text, piece);
        }
        Some(Part { name, value: &text[start?..end], whole: &text[first?..end] })
    })
}

/// The kind and length of the token that `text` starts with. An unterminated token has no length.
fn measure(text: &str, first: char) -> (Token, Option<usize>) {
    let hashes = text.strip_prefix('r').map(|rest| rest.len() - rest.trim_start_matches('#').len());
    if is_space(first) {
        (Token::Space, text.find(|next| !is_space(next)))
    } else if text.starts_with("//") {
        (Token::Comment, text.lines().next().map(str::len))
    } else if text.starts_with("/*") {
        (Token::Comment, block_comment(text.as_bytes()))
    } else if first == '"' {
        let mut escaped = false;
        let closes = |byte: &u8| {
            let closes = *byte == b'"' && !escaped;
            escaped = *byte == b'\\' && !escaped;
            closes
        };
        (Token::Code, text.as_bytes()[1..].iter().position(closes).map(|at| at + 2))
    } else if let Some(hashes) = hashes.filter(|hashes| text[1 + hashes..].starts_with('"')) {
        let closing = format!("\"{}", "#".repeat(hashes));
        (Token::Code, text[hashes + 2..].find(&closing).map(|at| at + 2 * hashes + 3))
    } else if SIGNS.contains(&first) {
        (Token::Code, Some(1))
    } else {
        let ends = |next: char| is_space(next) || SIGNS.contains(&next) || "\"/".contains(next);
        (Token::Code, text[first.len_utf8()..].find(ends).map(|at| at + first.len_utf8()))
    }
}

/// RON counts the two marks of writing direction as white space too.
const fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

/// The length of the block comment that `text` starts with. Block comments nest.
fn block_comment(text: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match text.get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}
