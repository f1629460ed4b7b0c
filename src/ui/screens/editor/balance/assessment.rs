//! What the expert makes of the level, in plain words, and the buttons that scale its waves.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use crate::balance::{
    CampaignMargins, LevelAssessment, OneWeapon, TrialReport, assess, is_unlimited,
};
use crate::level::{Difficulty, Level, TowerKind};
use crate::platform::BackgroundJob;
use crate::sim::Outcome;
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{Button, Font, Metrics, Text, note, text};
use crate::view::palette::{QUIET, TEXT};

/// Each with the share of the campaign's levels that are easier.
const AIMS: [(&str, f64); 3] = [("Gentle", 0.1), ("Middling", 0.5), ("Tough", 0.9)];
/// A margin that is within this factor of an aim has reached it. A quick search cannot measure more finely.
const TOLERANCE: f64 = 1.2;

pub struct ExpertAssessment {
    pub job: BackgroundJob<LevelAssessment>,
    campaign: CampaignMargins,
}

impl ExpertAssessment {
    pub fn begin(level: Arc<Level>, difficulty: Difficulty) -> Self {
        let job = BackgroundJob::start(|updates| assess(level, difficulty, updates));
        Self { job, campaign: CampaignMargins::load() }
    }

    /// Returns a factor to scale the waves by, if the maker has asked for that.
    pub fn show(&self, ui: &mut Ui, level: &Level) -> Option<f64> {
        let LevelAssessment { progress, report, unused, one_weapon } = &self.job.latest;
        let Some(report) = report else {
            text(
                ui,
                format!("The expert is playing this level: {:.0}%", 100.0 * progress),
                Font::STRONG,
                QUIET,
            );
            return None;
        };
        if report.margin.is_some_and(is_unlimited) {
            let words: &str = "The expert wins however tough the creeps are. Are there more lives than they can take?";
            text(ui, words, Font::STRONG, TEXT);
            return None;
        }
        let mut words = Text::new(self.difficulty(report), Font::STRONG, TEXT);
        if report.outcome != Outcome::Lost {
            words = words.line(describe_unused(unused, level), Font::BODY, TEXT);
        }
        if report.outcome == Outcome::Won {
            words = words.then(describe_one_weapon(*one_weapon, level), Font::BODY, TEXT);
        }
        words.show(ui);

        let margin: f64 = report.margin.filter(|&margin| margin > 0.0)?;
        let mut factor: Option<f64> = None;
        line(ui, Metrics::of(ui).button_height(), |ui| {
            note(ui, "Scale the waves to");
            for (name, share) in AIMS {
                let aim: f64 = self.campaign.at_share(share);
                let is_reached: bool = (margin / aim).max(aim / margin) < TOLERANCE;
                let tip: String = if is_reached {
                    "The level is about this hard already".to_owned()
                } else {
                    format!(
                        "Multiply every wave's health by {:.2}, for a margin of about {aim:.1}",
                        margin / aim
                    )
                };
                let button = Button::new(name.to_lowercase()).width(92.0).lit(is_reached).tip(tip);
                if button.text(ui, name) && !is_reached {
                    factor = Some(margin / aim);
                }
            }
        });
        factor
    }

    fn difficulty(&self, report: &TrialReport) -> String {
        let (levels, waves): (usize, usize) =
            (self.campaign.0.len(), report.waves.last().map_or(0, |last| last.wave));
        let Some(margin) = report.margin else {
            return match report.outcome {
                Outcome::Lost => format!("The expert holds out until wave {waves}."),
                Outcome::Won | Outcome::Running | Outcome::Drawn => {
                    format!("The expert is still holding out after wave {waves}.")
                }
            };
        };
        let beside: String = match self.campaign.easier_than(margin) {
            0 => "Easier than any level of the campaign".to_owned(),
            easier if easier == levels => "Harder than any level of the campaign".to_owned(),
            easier => format!("Harder than {easier} of the campaign's {levels} levels"),
        };
        match margin {
            0.0 => "The expert cannot win this, however weak the creeps are.".to_owned(),
            ..1.0 => format!(
                "Too hard: the expert wins only if creeps have {:.1}% of this health.",
                100.0 * margin
            ),
            _ => format!("{beside}: the expert wins until creeps are {margin:.1} times as tough."),
        }
    }
}

fn describe_one_weapon(one_weapon: OneWeapon, level: &Level) -> String {
    match one_weapon {
        OneWeapon::NotKnownYet => " Trying each weapon alone…".to_owned(),
        OneWeapon::NoWinFound => " It finds no win with only one kind of weapon.".to_owned(),
        OneWeapon::Wins(kind) => {
            format!(" One kind of weapon is enough to win: the {}.", level.rules[kind].name)
        }
    }
}

fn describe_unused(unused: &[TowerKind], level: &Level) -> String {
    let names: Vec<&str> = unused.iter().map(|&kind| level.rules[kind].name.as_str()).collect();
    if names.is_empty() {
        "Its best plan has every tower.".to_owned()
    } else {
        format!("Its best plan does without: {}.", names.join(", "))
    }
}
