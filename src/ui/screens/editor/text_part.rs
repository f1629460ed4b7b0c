//! Which part of the level's text is shown.

use std::ops::Range;

/// A longer text is shown a part at a time, since laying all of it out at every key would be slow.
pub(super) const MAX_BYTES_SHOWN: usize = 60_000;

#[derive(Default)]
pub(super) struct TextView {
    /// The line to put the cursor on, counted from 1.
    pub wanted_line: Option<usize>,
    /// The bytes that are shown, and the revision of the text that they are counted in.
    pub part: Option<(Range<usize>, u64)>,
}

impl TextView {
    pub const fn at_line(line: usize) -> Self {
        Self { wanted_line: Some(line), part: None }
    }

    pub fn part_of(&self, text: &str, revision: u64) -> Range<usize> {
        match (&self.part, self.wanted_line) {
            (_, Some(line)) => {
                let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
                part_from(text, start.saturating_sub(MAX_BYTES_SHOWN / 2))
            }
            (Some((part, counted_in)), None) if *counted_in == revision => part.clone(),
            (part, None) => part_from(text, part.as_ref().map_or(0, |(part, _)| part.start)),
        }
    }
}

/// The whole lines from about `start` on that there is room for.
pub(super) fn part_from(text: &str, start: usize) -> Range<usize> {
    let line_start = |at: usize, earliest: usize| {
        let (at, earliest) = (text.floor_char_boundary(at), text.floor_char_boundary(earliest));
        text[earliest..at]
            .rfind('\n')
            .map_or(if earliest == 0 { 0 } else { at }, |newline| earliest + newline + 1)
    };
    let start = start.min(text.len().saturating_sub(MAX_BYTES_SHOWN));
    let start = line_start(start, start.saturating_sub(MAX_BYTES_SHOWN / 8));
    let end = start + MAX_BYTES_SHOWN * 9 / 8;
    start..if end >= text.len() { text.len() } else { line_start(end, end - MAX_BYTES_SHOWN / 8) }
}
