//! Making a level endless.

use super::schema::LevelFile;
use super::{Difficulty, LAP_FACTORS, Level};
use crate::source::{Diagnostics, Source, code_hash, rewrite};

const HEADING: &str = "// The endless form of level ";
/// Each lap is at least this much tougher than the one before.
const LEAST_LAP_FACTOR: f64 = 2.0;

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
        let factor = (late / early).round().clamp(LEAST_LAP_FACTOR, *LAP_FACTORS.end());
        let name = format!("{}, endless", file.name);
        let endless = LevelFile { name, repeat: Some(factor), challenge: None, ..file.clone() };
        let text = rewrite(&source.text, &file, &endless, None);
        Self::read(&Source::new(
            &self.name,
            format!("{HEADING}{:016x}\n{text}", code_hash(&self.text)),
        ))
    }

    /// For a level that has been made endless, the [`code_hash`] of the level that it was made from.
    pub fn endless_form_of(&self) -> Option<u64> {
        let hash = self.text.strip_prefix(HEADING)?.lines().next()?;
        u64::from_str_radix(hash, 16).ok().filter(|_| self.repeat.is_some())
    }
}
