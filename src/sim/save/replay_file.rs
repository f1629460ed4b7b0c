//! A replay as it is written in a file.

use serde::Deserialize;

use super::recording::RecordingFile;
use crate::sim::Order;
use crate::source::Schema;

#[derive(Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
pub(super) struct ReplayFile {
    pub format: f64,
    #[serde(default)]
    pub seed: u64,
    pub orders: Vec<OrderFile>,
    pub recording: Option<RecordingFile>,
}

#[derive(Deserialize)]
#[serde(rename = "TimedOrder", deny_unknown_fields)]
pub(super) struct OrderFile {
    pub tick: f64,
    #[serde(default)]
    pub player: f64,
    pub order: Order,
}

impl Schema for ReplayFile {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format
    }
}
