//! The built-in players' lives and gold by wave, beside each wave's total health.

mod assessment;

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{Color32, Ui};

use self::assessment::ExpertAssessment;
use super::bar::open_balance;
use super::state::EditorState;
use crate::balance::{OneWeapon, Player, Trial, TrialReport, WaveReport};
use crate::editor::scale_waves;
use crate::level::{Difficulty, HEALTH_FACTORS, Level};
use crate::sim::Outcome;
use crate::source::capitalised;
use crate::ui::action::{Action, EditAction};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::notice::Notice;
use crate::ui::widgets::layout::{body, footer, header, rest, row};
use crate::ui::widgets::{Button, Chart, FINGER, Font, Gui, Line, Text, note};
use crate::view::palette::{ALLOWED, CREEP, GOLD, QUIET, RAIDER, ROUTE, TEXT};

const WORK_IN_A_FRAME: Duration = Duration::from_millis(60);
const COLOURS: [Color32; Player::ALL.len()] = [GOLD, ROUTE, RAIDER, ALLOWED, CREEP];
const EXPERT_COLOUR: Color32 = TEXT;

#[derive(Resource)]
pub struct Balance {
    level: Arc<Level>,
    difficulty: Difficulty,
    trials: Vec<Trial>,
    expert: ExpertAssessment,
    /// The place, among the waves that are charted, of the one that is described.
    picked: usize,
}

struct Game<'a> {
    report: &'a TrialReport,
    colour: Color32,
    is_finished: bool,
}

impl Dialog for Balance {}

impl Balance {
    pub fn new(level: Arc<Level>, difficulty: Difficulty) -> Self {
        let trials = Player::all_for(&level)
            .into_iter()
            .map(|player| Trial::new(level.clone(), player, difficulty))
            .collect();
        let expert = ExpertAssessment::begin(level.clone(), difficulty);
        Self { level, difficulty, trials, expert, picked: 0 }
    }

    fn games(&self) -> impl Iterator<Item = Game<'_>> {
        let casual = self.trials.iter().zip(COLOURS).map(|(trial, colour)| Game {
            report: trial.report(),
            colour,
            is_finished: trial.is_finished(),
        });
        let expert = self.expert.job.latest.report.as_ref().map(|report| Game {
            report,
            colour: EXPERT_COLOUR,
            is_finished: true,
        });
        casual.chain(expert)
    }

    /// The total health of each wave that is charted.
    fn healths(&self) -> Vec<f64> {
        let (played, first) =
            (self.games().map(|game| game.report.waves.len()), self.level.skipped_waves);
        let end = self.level.waves.len().max(first + played.max().unwrap_or(0));
        (first..end).map(|index| self.level.total_health(index, self.difficulty)).collect()
    }

    fn lines(&self, figure: fn(&WaveReport) -> f64) -> Vec<Line> {
        let line = |game: Game| Line {
            colour: game.colour,
            values: game.report.waves.iter().map(figure).collect(),
        };
        self.games().map(line).collect()
    }
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<Balance, _>(draw).add_systems(Update, play.run_if(resource_exists::<Balance>));
}

fn play(mut balance: ResMut<Balance>, mut next_frame: MessageWriter<RequestRedraw>) {
    balance.expert.job.update();
    if balance.expert.job.latest.one_weapon == OneWeapon::NotKnownYet {
        next_frame.write(RequestRedraw);
    }
    let began = Instant::now();
    while began.elapsed() < WORK_IN_A_FRAME
        && let Some(trial) = balance
            .trials
            .iter_mut()
            .filter(|trial| !trial.is_finished())
            .min_by_key(|trial| trial.tick())
    {
        trial.step();
    }
}

fn draw(mut commands: Commands, gui: Res<Gui>, mut balance: ResMut<Balance>) {
    let (healths, first_number) = (balance.healths(), balance.level.skipped_waves + 1);
    let mut difficulty = balance.difficulty;
    gui.dialog("balance", 1000.0, |ui| {
        let is_closed = header(ui, "Balance", |ui| {
            for choice in Difficulty::ALL {
                if Button::new(choice.name())
                    .lit(choice == difficulty)
                    .width(76.0)
                    .text(ui, &capitalised(choice.name()))
                {
                    difficulty = choice;
                }
            }
        });
        if is_closed {
            commands.close_dialog();
        }
        body(ui, |ui| {
            if let Some(factor) = balance.expert.show(ui, &balance.level) {
                commands.run_system_cached_with(scale, (factor, balance.difficulty));
            }
            let height = gui.metrics.pick(140.0, 96.0);
            let numbers =
                Vec::from_iter((first_number..).take(healths.len()).map(|wave| wave.to_string()));
            for (name, lines) in [
                ("lives", balance.lines(|wave| wave.lives.into())),
                ("gold", balance.lines(|wave| wave.gold as f64)),
            ] {
                let chart = Chart {
                    name,
                    labels: &numbers,
                    bars: Some(("total health", &healths)),
                    lines,
                    height,
                };
                chart.show(ui, &mut balance.picked);
            }
            describe(ui, &balance, healths[balance.picked]);
        });
        footer(ui, |ui| {
            row(ui, FINGER, |ui| {
                let number = first_number + balance.picked;
                if number <= balance.level.waves.len()
                    && Button::new("playtest from")
                        .height(FINGER)
                        .text(ui, &format!("Playtest from wave {number}"))
                {
                    commands.write_message(Action::Edit(EditAction::PlaytestFrom(number)));
                }
                rest(ui, |ui| {
                    _ = note(ui, "Pick a wave for its figures. All but the expert play casually.")
                });
            });
        });
    });
    if difficulty != balance.difficulty {
        *balance = Balance::new(balance.level.clone(), difficulty);
    }
}

/// Changes the level as one step that can be undone, and balances it again.
fn scale(
    In((factor, difficulty)): In<(f64, Difficulty)>,
    mut commands: Commands,
    mut editor: ResMut<EditorState>,
    mut notice: ResMut<Notice>,
) {
    let Some(level) = scale_waves(editor.project.document.level(), factor) else {
        let (least, most): (f64, f64) = HEALTH_FACTORS.into_inner();
        return notice.tell(&format!(
            "Nothing is changed, since a wave's health only goes from {least} to {most}."
        ));
    };
    editor.project.document.edit(&level, None);
    notice
        .tell(&format!("Every wave's health is multiplied by {factor:.2}. Undo takes that back."));
    open_balance(&mut commands, &editor, difficulty);
}

fn describe(ui: &mut Ui, balance: &Balance, health: f64) {
    let number = balance.level.skipped_waves + balance.picked + 1;
    Text::new(format!("Wave {number}"), Font::STRONG, TEXT)
        .then(format!("   total health {health:.0}"), Font::NOTE, QUIET)
        .show(ui);
    ui.columns(balance.trials.len() + 1, |columns| {
        for (ui, Game { report, colour, is_finished }) in columns.iter_mut().zip(balance.games()) {
            let ending = match (report.outcome, report.waves.last().map_or(0, |wave| wave.wave)) {
                (Outcome::Won, _) => format!("wins with {} ♥", report.lives),
                (Outcome::Lost, wave) => format!("loses in wave {wave}"),
                (Outcome::Running, wave) if is_finished => {
                    format!("holds for {wave} waves")
                }
                (Outcome::Running | Outcome::Drawn, _) => "is playing…".to_owned(),
            };
            let figures = report
                .waves
                .get(balance.picked)
                .map_or("does not get this far".to_owned(), |wave| {
                    format!("{} ♥ · {} gold · {} got out", wave.lives, wave.gold, wave.leaked)
                });
            Text::new(format!("{} {ending}", capitalised(report.name)), Font::STRONG, colour)
                .line(figures, Font::NOTE, TEXT)
                .show(ui);
        }
    });
}
