//! Making a level endless.

use super::schema::LevelFile;
use super::{Difficulty, LAP_FACTORS, Level};
use crate::source::{Checker, Diagnostics, Source, code_hash, path, rewrite};

/// Version 0.2 wrote `endless_form_of` as a first line that begins like this. Saves and links still hold such levels.
const OLD_HEADING: &str = "// The endless form of level ";
/// Each lap is at least this much tougher than the one before.
const MIN_LAP_FACTOR: f64 = 2.0;

impl Level {
    /// This level with waves that repeat for ever. Each lap is as much tougher as the level's second half
    /// is than its first, so that the curve goes on as it began.
    pub fn endless(&self) -> Result<Self, Diagnostics> {
        let source = Source::new(&self.name, &*self.text);
        let file: LevelFile = source.parse()?;
        let health = |index: usize| self.total_health(index, Difficulty::Normal);
        let (count, half) = (self.waves.len(), self.waves.len().div_ceil(2));
        let early: f64 = (0..half).map(health).sum();
        let late: f64 = (count - half..count).map(health).sum();
        let factor = (late / early).round().clamp(MIN_LAP_FACTOR, *LAP_FACTORS.end());
        let endless = LevelFile {
            name: format!("{}, endless", file.name),
            repeat: Some(factor),
            endless_form_of: Some(format!("{:016x}", code_hash(&self.text))),
            challenge: None,
            ..file.clone()
        };
        Self::read(&Source::new(&self.name, rewrite(&source.text, &file, &endless, None)))
    }
}

/// Reads `endless_form_of`, which says nothing unless the waves repeat.
pub(super) fn read_original(file: &LevelFile, check: &mut Checker) -> Option<u64> {
    let parse = |digits: &str| u64::from_str_radix(digits, 16).ok();
    let original: Option<u64> = match &file.endless_form_of {
        Some(digits) => parse(digits),
        None => parse(check.source().text.strip_prefix(OLD_HEADING)?.lines().next()?),
    };
    if original.is_none() && file.endless_form_of.is_some() {
        check.error(path!["endless_form_of"], || "this must be up to 16 hexadecimal digits");
    }
    original.filter(|_| file.repeat.is_some())
}
