//! Validating a script's events.

use super::waves::WaveReader;
use crate::level::schema::{EventFile, WhenFile};
use crate::level::{CreepKind, Cue, MAX_GOLD, MAX_LIVES, Map, When};
use crate::source::{Checker, Key, Names, path};

pub(in crate::level) struct CueReader<'a, 'b> {
    pub objectives: &'a Names<'a>,
    pub wave_count: usize,
    pub waves: &'a mut WaveReader<'b>,
    pub map: &'a Map,
}

impl CueReader<'_, '_> {
    /// Reads the event at this index. `None` if it names something that the level does not have.
    pub fn read(&mut self, event: &EventFile, index: usize, check: &mut Checker) -> Option<Cue> {
        let at = |field: &'static str| *path!["script", "events", index, field];
        let when = match event.when {
            WhenFile::Done(ref name) => {
                self.objectives.find(&at("when"), name, check).map(When::Done)
            }
            WhenFile::Wave(number) => {
                Some(When::Wave(
                    check.whole(&at("when"), number, 1..=self.wave_count.max(1) as u32) as usize,
                ))
            }
            WhenFile::Killed(ref name) => self.creep(name, &at("when"), check).map(When::Killed),
            WhenFile::Escaped(ref name) => self.creep(name, &at("when"), check).map(When::Escaped),
        };
        let happens_once = matches!(event.when, WhenFile::Done(_) | WhenFile::Wave(_));
        if event.every_time && happens_once {
            check.error(&at("every_time"), || "only a kill or an escape can happen more than once");
        } else if event.every_time && event.wave.is_some() {
            check.error(
                &at("every_time"),
                || "an event can send its wave only once, or the level might never end",
            );
        }
        let either_way = |most: u32| -i64::from(most)..=most.into();
        let gold = check.signed(&at("gold"), event.gold, either_way(MAX_GOLD));
        let lives = check.signed(&at("lives"), event.lives, either_way(MAX_LIVES));
        let wave = event
            .wave
            .as_ref()
            .map(|wave| self.waves.read(wave, &at("wave"), Some(self.map), check));
        let every_time = event.every_time && !happens_once && wave.is_none();
        Some(Cue { when: when?, every_time, message: event.message.clone(), gold, lives, wave })
    }

    fn creep(&self, name: &str, place: &[Key], check: &mut Checker) -> Option<CreepKind> {
        let kind = self.waves.rules.creep_named(name);
        if kind.is_none() {
            check.error(place, || self.waves.rules.unknown_creep(name));
        }
        kind
    }
}
