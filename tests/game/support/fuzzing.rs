//! Mangling text. `LONGWAY_FUZZ=100` runs a hundred times as many rounds.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::TestRng;

const SCRAPS: &[&str] = &[
    "(", ")", "[", "]", "{", "\"", ",", ":", "\\", "é", "\n", "\r", "\t", " ", "/*", "//", "r#\"",
    "r#", "'", "-", "Some(", "None", "#![", "\u{0}", "\u{202e}", "\u{a0}", "\u{2028}", "\u{feff}",
    "\\u{", "", "", "S", "E", "#", "O", ">", "/", "x",
];

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "255",
    "256",
    "2049",
    "2147483647",
    "-2147483648",
    "4294967296",
    "1e999",
    "NaN",
    "1e-320",
    "99999999999999999999",
];

pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("LONGWAY_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}

pub fn mangle(text: &str, rng: &mut TestRng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let run = |belongs: fn(char) -> bool| {
            let first = text[start..].find(belongs).map_or(start, |at| start + at);
            first..text[first..].find(|next| !belongs(next)).map_or(text.len(), |at| first + at)
        };
        let line = text[..start].rfind('\n').map_or(0, |at| at + 1)
            ..text[start..].find('\n').map_or(text.len(), |at| start + at + 1);
        let words = Vec::from_iter(
            text.split(|next: char| !next.is_alphabetic()).filter(|word| !word.is_empty()),
        );
        let (range, new) = match rng.random_range(0..7) {
            0 | 1 => (run(|next| next.is_ascii_digit()), NUMBERS.choose(rng).unwrap().to_string()),
            2 => (run(char::is_alphabetic), words.choose(rng).unwrap_or(&"").to_string()),
            3 => (line.clone(), text[line].repeat(2 * rng.random_range(0..2))),
            _ => (
                start..text.floor_char_boundary(start + rng.random_range(0..3)),
                SCRAPS.choose(rng).unwrap().to_string(),
            ),
        };
        text.replace_range(range, &new);
    }
    text
}

/// What became of the mangled inputs that were tried.
#[derive(Debug, Default)]
pub struct Tally {
    pub accepted: u64,
    pub refused: u64,
}

impl Tally {
    /// Without enough of each, the test would say little about one of the two.
    #[track_caller]
    pub fn assert_both_happened(&self) {
        let total = self.accepted + self.refused;
        assert!(self.accepted.min(self.refused) > total / 20, "{self:?}");
    }
}
