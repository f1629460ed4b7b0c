//! What the expert makes of the level, in plain words, and the buttons that scale its waves.

use std::sync::{Arc, Mutex};

use bevy::tasks::Task;
use bevy_egui::egui::Ui;

use crate::balance::{CampaignMargins, Finding, Reading, TrialReport, is_unlimited, read};
use crate::level::{Difficulty, Level, TowerKind};
use crate::platform::in_background;
use crate::sim::Outcome;
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{Button, Font, Metrics, Text, note, text};
use crate::view::palette::{QUIET, TEXT};

const UNPOISONED: &str = "nothing panics while it holds the findings";
/// Each with the share of the campaign's levels that are easier.
const AIMS: [(&str, f64); 3] = [("Gentle", 0.1), ("Middling", 0.5), ("Tough", 0.9)];

pub struct ExpertReading {
    findings: Arc<Mutex<Vec<Finding>>>,
    _search: Task<()>,
    campaign: CampaignMargins,
    progress: f64,
    reading: Option<Reading>,
    /// Whether one weapon is enough and, if so, which.
    enough: Option<Option<TowerKind>>,
}

impl ExpertReading {
    pub fn begin(level: Arc<Level>, difficulty: Difficulty) -> Self {
        let findings: Arc<Mutex<Vec<Finding>>> = Arc::default();
        let told = findings.clone();
        let tell = move |finding: Finding| told.lock().expect(UNPOISONED).push(finding);
        Self {
            findings,
            _search: in_background(read(level, difficulty, tell)),
            campaign: CampaignMargins::load(),
            progress: 0.0,
            reading: None,
            enough: None,
        }
    }

    pub fn take_findings(&mut self) {
        for finding in self.findings.lock().expect(UNPOISONED).drain(..) {
            match finding {
                Finding::Progress(progress) => self.progress = progress,
                Finding::Reading(reading) => self.reading = Some(reading),
                Finding::Enough(weapon) => self.enough = Some(weapon),
            }
        }
    }

    pub const fn is_finished(&self) -> bool {
        self.enough.is_some()
    }

    pub fn report(&self) -> Option<&TrialReport> {
        self.reading.as_ref().map(|reading| &reading.report)
    }

    /// Returns a factor to scale the waves by, if the maker has asked for that.
    pub fn show(&self, ui: &mut Ui, level: &Level) -> Option<f64> {
        let Some(Reading { report, unused }) = &self.reading else {
            text(
                ui,
                format!("The expert is playing this level: {:.0}%", 100.0 * self.progress),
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
            words = words.then(self.describe_enough(level), Font::BODY, TEXT);
        }
        words.show(ui);

        let margin: f64 = report.margin.filter(|&margin| margin > 0.0)?;
        let mut factor: Option<f64> = None;
        line(ui, Metrics::of(ui).button_height(), |ui| {
            note(ui, "Scale the waves to");
            for (name, share) in AIMS {
                let aim: f64 = self.campaign.at_share(share);
                let tip = format!(
                    "Multiply every wave's health by {:.2}, for a margin of about {aim:.1}",
                    margin / aim
                );
                if Button::new(name.to_lowercase()).width(92.0).tip(tip).text(ui, name) {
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
                Outcome::Won | Outcome::Running => {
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

    fn describe_enough(&self, level: &Level) -> String {
        match self.enough {
            None => " Trying each weapon alone…".to_owned(),
            Some(None) => " It finds no win with only one kind of weapon.".to_owned(),
            Some(Some(kind)) => {
                format!(" One kind of weapon is enough to win: the {}.", level.rules[kind].name)
            }
        }
    }
}

fn describe_unused(unused: &[TowerKind], level: &Level) -> String {
    let names: Vec<&str> = unused.iter().map(|&kind| level.rules[kind].name.as_str()).collect();
    if names.is_empty() {
        "It uses every tower.".to_owned()
    } else {
        format!("It never needs: {}.", names.join(", "))
    }
}
