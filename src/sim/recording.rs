//! What the game adds to a replay that it records, so that the file opens by itself in any later version.

use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::{Checkpoint, Packed};
use crate::level::{Level, Rules};
use crate::source::{Checker, Diagnostics, Key, MAX_REPLAY_BYTES, Source, path};

#[derive(Clone, Debug)]
pub struct Recording {
    /// The level's key, if it is a built-in one.
    pub key: Option<String>,
    pub level: Arc<Level>,
    pub rules: Arc<Rules>,
    /// One from just before each wave began.
    pub checkpoints: Vec<Checkpoint>,
    /// Where the game was left. It always has its state, which makes every recording a save.
    pub end: Checkpoint,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recording", deny_unknown_fields)]
pub(super) struct RecordingFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    level: String,
    rules: String,
    checkpoints: Vec<CheckpointFile>,
    end: CheckpointFile,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Checkpoint", deny_unknown_fields)]
struct CheckpointFile {
    waves: u32,
    tick: u32,
    orders: u32,
    lives: u32,
    gold: u64,
    digest: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<String>,
}

impl RecordingFile {
    /// `ticks` are those of the replay's orders.
    pub fn read(self, ticks: &[u64], check: &mut Checker) -> Option<Recording> {
        let mut within = |field: &'static str, errors: Diagnostics| {
            let cause = &errors.errors[0].message;
            check.error(path!["recording", field], || format!("in the recorded {field}: {cause}"));
        };
        let rules = Rules::read(&Source::new("rules", self.rules))
            .map_err(|errors| within("rules", errors))
            .ok()?;
        let level = Level::read(&Source::new("level", self.level), &rules)
            .map_err(|errors| within("level", errors))
            .ok()?;

        let mut reached = (0, 0);
        let mut read = |file: CheckpointFile, place: &[Key], check: &mut Checker| {
            let CheckpointFile { waves, lives, gold, digest, .. } = file;
            let (tick, orders) = (u64::from(file.tick), file.orders as usize);
            let fits = ticks.split_at_checked(orders).is_some_and(|(before, after)| {
                before.last().is_none_or(|&last| last <= tick)
                    && after.first().is_none_or(|&next| next >= tick)
            });
            if !fits || std::mem::replace(&mut reached, (tick, orders)) > (tick, orders) {
                check.error(place, || {
                    "this checkpoint does not fit the orders; to play changed orders, remove `recording`"
                });
            }
            let state = file
                .state
                .map(|text| Packed::from(BASE64_STANDARD.decode(text).unwrap_or_default()));
            Checkpoint { waves: waves as usize, tick, orders, lives, gold, digest, state }
        };
        let checkpoints: Vec<Checkpoint> = (self.checkpoints.into_iter().enumerate())
            .map(|(i, file)| read(file, path!["recording", "checkpoints", i], check))
            .collect();
        let end = read(self.end, path!["recording", "end"], check);
        match end.state.as_ref().map(|state| state.unpack(&level, &rules)) {
            Some(Ok(_)) => {}
            Some(Err(cause)) => {
                check.error(path!["recording", "end", "state"], || cause.to_string())
            }
            None => check.error(path!["recording", "end"], || "the end needs its `state`"),
        }
        Some(Recording {
            key: self.key,
            level: level.into(),
            rules: rules.into(),
            checkpoints,
            end,
        })
    }
}

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        (&self.key, &self.level.text, &self.rules.text, &self.checkpoints, &self.end)
            == (&other.key, &other.level.text, &other.rules.text, &other.checkpoints, &other.end)
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // States that would take the file past its limit are left out, and reached by playing.
        let mut room = MAX_REPLAY_BYTES * 5 / 8;
        let mut write = |checkpoint: &Checkpoint| {
            let state =
                checkpoint.state.as_ref().map(Packed::bytes).filter(|state| state.len() <= room);
            room -= state.map_or(0, <[u8]>::len);
            CheckpointFile {
                waves: checkpoint.waves as u32,
                tick: checkpoint.tick as u32,
                orders: checkpoint.orders as u32,
                lives: checkpoint.lives,
                gold: checkpoint.gold,
                digest: checkpoint.digest,
                state: state.map(|state| BASE64_STANDARD.encode(state)),
            }
        };
        let file = RecordingFile {
            key: self.key.clone(),
            level: self.level.text.to_string(),
            rules: self.rules.text.to_string(),
            end: write(&self.end),
            checkpoints: self.checkpoints.iter().map(write).collect(),
        };
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.to_writer_pretty(f, &file, style).map_err(|_| fmt::Error)
    }
}
