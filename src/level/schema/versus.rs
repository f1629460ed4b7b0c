//! An arena's `versus` field as written. `docs/versus.md` describes it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Versus", deny_unknown_fields)]
pub struct VersusFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub income: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payday: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doors_open: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub harden_at: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sends: Option<Vec<SendFile>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Send", deny_unknown_fields)]
pub struct SendFile {
    pub creep: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    pub price: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub income: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlock: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restock: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lasts: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slow: Option<f64>,
}

impl SendFile {
    /// What an arena that lists no `sends` has. A raider is left out where it would have nothing to do.
    pub fn standard(has_objectives: bool) -> Vec<Self> {
        static STANDARD: LazyLock<Vec<SendFile>> = LazyLock::new(|| {
            let options = ron::Options::default()
                .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
            options.from_str(include_str!("../../../assets/sends.ron")).expect("a test reads it")
        });
        STANDARD.iter().filter(|send| has_objectives || send.creep != "raider").cloned().collect()
    }
}
