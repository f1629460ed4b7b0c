//! The wave timer, and releasing creeps.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::event::{Event, Events};
use super::setup::Setup;
use crate::level::{Difficulty, Group, Level, SendRules};
use crate::sim::{GameStatus, Refusal};
use crate::units::TICKS_PER_SECOND;

/// While this many creeps are alive, no more are released, and the next wave is held back.
pub const MAX_LIVING_CREEPS: usize = 1_000_000;

/// Where in the level a wave is written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WaveIndex {
    Listed(usize),
    Cue(usize),
    /// One of [`Level::sends`], from the other side of a match.
    Sent(usize),
}

impl WaveIndex {
    /// A cue's wave counts as one of the first lap.
    pub const fn index(self) -> usize {
        if let Self::Listed(index) = self { index } else { 0 }
    }

    pub fn groups(self, level: &Level) -> &[Group] {
        let wave = match self {
            Self::Listed(index) => level.wave(index),
            Self::Cue(index) => level.cues.get(index).and_then(|cue| cue.wave.as_ref()),
            Self::Sent(index) => level.sends().get(index).and_then(SendRules::wave),
        };
        wave.map_or(&[], |wave| &wave.groups)
    }
}

/// A group that still has creeps to send.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub wave: WaveIndex,
    pub group: u32,
    pub began: u64,
    pub sent: u32,
    /// That of the whole wave.
    pub bonus: Bonus,
}

/// What a wave is sent early for. Its creeps carry that between them, and each pays its share when it dies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub gold: u64,
    pub score: u64,
}

impl Release {
    pub fn group<'a>(&self, level: &'a Level) -> &'a Group {
        &self.wave.groups(level)[self.group as usize]
    }

    /// The health of each of the group's creeps.
    pub fn health(&self, level: &Level, difficulty: Difficulty) -> u32 {
        let group: &Group = self.group(level);
        let usual = || level.health(group, self.wave.index(), difficulty);
        match (&level.versus, self.wave) {
            (Some(versus), WaveIndex::Sent(_)) => versus.sent_health(group, self.began),
            (Some(versus), _) => versus.hardened(usual(), self.began),
            (None, _) => usual(),
        }
    }

    /// Whether the time has come for the next creep.
    pub fn is_due(&self, now: u64, level: &Level) -> bool {
        self.began + self.group(level).release_time(self.sent) <= now
    }

    /// The share of the bonus that the next creep carries. The shares of a wave add up exactly.
    pub fn share_of_bonus(&self, level: &Level) -> Bonus {
        if self.bonus == Bonus::default() {
            return self.bonus;
        }
        let counts = self.wave.groups(level).iter().map(|group| u128::from(group.count));
        let all: u128 = counts.clone().sum();
        let before = counts.take(self.group as usize).sum::<u128>() + u128::from(self.sent);
        let share = |whole: u64| {
            (u128::from(whole) * (before + 1) / all - u128::from(whole) * before / all) as u64
        };
        Bonus { gold: share(self.bonus.gold), score: share(self.bonus.score) }
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waves {
    /// This counts the `skipped` waves too.
    pub(in crate::sim) begun: u32,
    pub(in crate::sim) skipped: u32,
    /// The tick at which the next wave starts by itself.
    pub(in crate::sim) due: Option<u64>,
    pub(in crate::sim) releases: Vec<Release>,
    /// Whether the latest tick held creeps back, because of [`MAX_LIVING_CREEPS`].
    pub(in crate::sim) is_backed_up: bool,
}

impl Waves {
    pub(in crate::sim) fn opening(level: &Level) -> Self {
        let skipped = level.skipped_waves as u32;
        let due: Option<u64> = level.versus.as_ref().map(|versus| versus.start.0.into());
        Self { begun: skipped, skipped, due, ..Self::default() }
    }

    /// Whether no creep will come until the player sends a wave.
    pub fn is_waiting_for_player(&self) -> bool {
        self.due.is_none() && self.releases.is_empty()
    }

    /// Whether the first wave that is to be played has been sent.
    pub const fn has_started(&self) -> bool {
        self.begun > self.skipped
    }

    /// How many waves have started, which is also the index of the next.
    pub const fn begun(&self) -> usize {
        self.begun as usize
    }

    /// Ticks until the next wave. There is no countdown after the last, and only a match has one to the first.
    pub fn countdown(&self, now: u64) -> Option<u64> {
        self.due.map(|due| due.saturating_sub(now))
    }

    /// Whether the next wave starts by itself in the tick that is about to run.
    pub fn is_due(&self, now: u64) -> bool {
        self.countdown(now) == Some(0) && !self.is_backed_up
    }

    /// The bonus for sending the next wave now, in return for the rest time that is skipped.
    pub fn early_bonus(&self, status: &GameStatus, level: &Level) -> Bonus {
        let rules = &level.rules;
        let saved = self.countdown(status.tick).map_or(0, |left| {
            let rest = self
                .begun()
                .checked_sub(1)
                .and_then(|index| level.wave(index))
                .map_or(0, |wave| wave.rest.0);
            left.min(status.difficulty.pace(rest, rules).into())
        });
        let second = u64::from(TICKS_PER_SECOND);
        Bonus {
            gold: (saved * rules.early_gold).div_ceil(1000 * second),
            score: saved * rules.early_score / second,
        }
    }

    /// The groups that have creeps yet to set out, each with the number of the first of them.
    pub fn to_come<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (&'a Group, u32)> {
        let begun = self.releases.iter().map(|release| (release.group(level), release.sent));
        let later = (self.begun()..)
            .map_while(|index| level.wave(index))
            .take(level.waves.len())
            .flat_map(|wave| &wave.groups);
        begun.chain(later.map(|group| (group, 0)))
    }

    /// Whether a wave that has begun still has creeps to send.
    pub const fn is_releasing(&self) -> bool {
        !self.releases.is_empty()
    }

    pub(in crate::sim) fn are_spent(&self, level: &Level) -> bool {
        level.wave(self.begun()).is_none() && self.releases.is_empty()
    }

    pub(in crate::sim) fn begin_cued(&mut self, cue: usize, now: u64, level: &Level) {
        self.release(WaveIndex::Cue(cue), now, Bonus::default(), level);
    }

    pub(in crate::sim) fn begin_sent(&mut self, send: usize, now: u64, level: &Level) {
        self.release(WaveIndex::Sent(send), now, Bonus::default(), level);
    }

    fn release(&mut self, wave: WaveIndex, now: u64, bonus: Bonus, level: &Level) {
        let release = |group: u32| Release { wave, group, began: now, sent: 0, bonus };
        self.releases.extend((0..wave.groups(level).len() as u32).map(release));
    }

    fn begin_next(&mut self, status: &GameStatus, level: &Level) {
        let Some(wave) = level.wave(self.begun()) else { return };
        let now = status.tick;
        self.release(WaveIndex::Listed(self.begun()), now, self.early_bonus(status, level), level);
        self.begun += 1;
        self.due = (level.wave(self.begun()).is_some() && !level.sandbox).then(|| {
            now + wave.duration() + u64::from(status.difficulty.pace(wave.rest.0, &level.rules))
        });
    }
}

pub fn send_next(world: &mut World) -> Result<(), Refusal> {
    let level = world.resource::<Setup>().level.clone();
    let status = world.resource::<GameStatus>().clone();
    let mut waves = world.resource_mut::<Waves>();
    if level.is_puzzle() {
        return Err(Refusal::Puzzle);
    } else if level.is_arena() {
        return Err(Refusal::NotInMatch);
    } else if level.wave(waves.begun()).is_none() {
        return Err(Refusal::NoMoreWaves);
    }
    waves.begin_next(&status, &level);
    let number = waves.begun();
    world.resource_mut::<Events>().push(Event::WaveBegan { number });
    Ok(())
}

pub fn start_due_wave(
    mut waves: ResMut<Waves>,
    mut events: ResMut<Events>,
    status: Res<GameStatus>,
    setup: Res<Setup>,
) {
    if waves.is_due(status.tick) {
        waves.begin_next(&status, &setup.level);
        events.push(Event::WaveBegan { number: waves.begun() });
    }
}
