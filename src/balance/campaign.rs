//! The expert's margins on the campaign, to set another level's beside. `./dev curve` measures them.

use std::collections::BTreeMap;

/// On Normal, at [`Expert::QUICK_EFFORT`](super::Expert::QUICK_EFFORT), by each level's id.
pub struct CampaignMargins(pub BTreeMap<String, f64>);

impl CampaignMargins {
    pub fn load() -> Self {
        Self(
            serde_json::from_str(include_str!("../../assets/margins.json"))
                .expect("the tests read them"),
        )
    }

    /// How many of the levels are easier than one with this margin.
    pub fn easier_than(&self, margin: f64) -> usize {
        self.0.values().filter(|&&other| other > margin).count()
    }

    /// The margin of the level that has this share of the others easier than itself.
    pub fn at_share(&self, share: f64) -> f64 {
        let mut margins: Vec<f64> = self.0.values().copied().collect();
        margins.sort_by(|a, b| b.total_cmp(a));
        margins[(share * (margins.len() - 1) as f64).round() as usize]
    }
}
