//! Making waves harder or easier: a run of them that rises, or all of them at once.

use crate::level::schema::{LevelFile, WaveFile};
use crate::level::{HEALTH_FACTORS, MAX_CREEPS_IN_A_WAVE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Series {
    /// How many waves to add.
    pub length: usize,
    /// How many of the last waves are taken in turn as patterns.
    pub patterns: usize,
    /// Per cent more with each wave.
    pub health_rise: f64,
    pub count_rise: f64,
}

impl Default for Series {
    fn default() -> Self {
        Self { length: 5, patterns: 1, health_rise: 15.0, count_rise: 5.0 }
    }
}

impl Series {
    /// The waves that follow `waves`. Each is its pattern, risen once for every wave that has come since.
    pub fn after(self, waves: &[WaveFile]) -> Vec<WaveFile> {
        let default = [WaveFile::default()];
        let patterns = if waves.is_empty() {
            &default
        } else {
            &waves[waves.len().saturating_sub(self.patterns.max(1))..]
        };
        let wave = |index: usize| {
            let steps = (index / patterns.len() + 1) * patterns.len();
            let risen = |per_cent: f64| (1.0 + per_cent / 100.0).powi(steps as i32);
            let mut wave = patterns[index % patterns.len()].clone();
            scale_health(&mut wave, risen(self.health_rise));
            let most = (MAX_CREEPS_IN_A_WAVE as usize / wave.groups.len().max(1)).max(1) as f64;
            for group in &mut wave.groups {
                group.count = (group.count * risen(self.count_rise)).round().clamp(1.0, most);
            }
            wave
        };
        (0..self.length).map(wave).collect()
    }
}

/// `None` if that would take the health of any wave out of its range.
pub fn scale_waves(level: &LevelFile, factor: f64) -> Option<LevelFile> {
    let mut level: LevelFile = level.clone();
    for wave in level.waves_mut() {
        if !HEALTH_FACTORS.contains(&(wave.health.unwrap_or(1.0) * factor)) {
            return None;
        }
        scale_health(wave, factor);
    }
    Some(level)
}

fn scale_health(wave: &mut WaveFile, factor: f64) {
    let health: f64 = (100.0 * wave.health.unwrap_or(1.0) * factor).round() / 100.0;
    let health: f64 = health.clamp(*HEALTH_FACTORS.start(), *HEALTH_FACTORS.end());
    wave.health = Some(health).filter(|&health| health != 1.0);
}
