//! The choice of a wave to go back to, or of a rewind to take back.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::sim::{Checkpoint, Outcome};
use crate::storage::{GameId, SavedGames};
use crate::ui::game::{HistoryRequest, SetAside};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, from_right, header, rest};
use crate::ui::widgets::{Button, FINGER, Font, Gui, Text, caption, note, pictures, text};
use crate::ui::wording::{ago, clock, progress};
use crate::view::ActiveGame;
use crate::view::palette::{CREEP, GOLD, QUIET, TEXT};

#[derive(Resource)]
pub struct Rewind;

impl Dialog for Rewind {}

/// How the game stood before one of its rewinds.
struct Earlier {
    /// `None` for a game that is not saved.
    branch: Option<GameId>,
    progress: String,
    details: String,
}

pub fn plugin(app: &mut App) {
    app.add_dialog::<Rewind, _>(draw);
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    active: Res<ActiveGame>,
    set_aside: Res<SetAside>,
    mut saves: ResMut<SavedGames>,
) {
    let earlier = earlier_games(&set_aside, &saves, active.game().level().has_limits());
    let checkpoints = active.session.checkpoints();
    let (width, columns) = if earlier.is_empty() { (520.0, 1) } else { (820.0, 2) };
    gui.dialog("rewind", width, |ui| {
        if header(ui, "Rewind", |_| {}) {
            commands.close_dialog();
        }
        note(
            ui,
            match checkpoints {
                [] => "No wave has begun yet, so there is nothing to go back to.",
                _ => "Go back to just before a wave, paused. You can undo a rewind here.",
            },
        );
        body(ui, |ui| {
            ui.columns(columns, |columns| {
                if let [waves, rewinds] = columns {
                    caption(waves, "Go back to");
                    caption(rewinds, "Undo a rewind");
                }
                for (index, checkpoint) in checkpoints.iter().enumerate().rev() {
                    if wave_button(&mut columns[0], checkpoint, active.game().level().has_limits())
                    {
                        commands.write_message(HistoryRequest::Rewind(index));
                    }
                }
                for (index, game) in earlier.iter().enumerate() {
                    match (undo_button(&mut columns[1], index, game), game.branch) {
                        (false, _) => {}
                        (true, Some(id)) => saves.open(id),
                        (true, None) => {
                            commands.write_message(HistoryRequest::UndoRewind);
                        }
                    }
                }
            });
        });
    });
}

/// The game as it stood before each rewind, the latest first.
fn earlier_games(set_aside: &SetAside, saves: &SavedGames, shows_lives: bool) -> Vec<Earlier> {
    let with_lives =
        |lives: u32| if shows_lives { format!(", with {lives} ♥") } else { String::new() };
    let mut games = Vec::new();
    if let Some(recording) = set_aside.before_rewind().and_then(|replay| replay.recording.as_ref())
    {
        let Checkpoint { waves, tick, lives, .. } = recording.end;
        let outcome = if lives == 0 { Outcome::Lost } else { Outcome::Running };
        let details = format!("at {}{}", clock(tick), with_lives(lives));
        games.push(Earlier {
            branch: None,
            progress: progress(outcome, waves as u32, lives),
            details,
        });
    }
    for branch in saves.other_branches() {
        let Ok(game) = branch.summary else { continue };
        // A summary of format 1 may have no tick.
        let time = if game.journal.tick > 0 {
            format!("at {}", clock(game.journal.tick))
        } else {
            "earlier".to_owned()
        };
        let details = format!("{time}{} · left {}", with_lives(game.lives), ago(game.saved_at));
        games.push(Earlier {
            branch: Some(branch.id),
            progress: progress(game.outcome, game.wave, game.lives),
            details,
        });
    }
    games
}

fn wave_button(ui: &mut Ui, checkpoint: &Checkpoint, shows_lives: bool) -> bool {
    let name = format!("wave {}", checkpoint.waves + 1);
    let button = Button::new(&name).height(FINGER).show(ui, from_right(), |ui| {
        Text::new(clock(checkpoint.tick), Font::BODY, QUIET).min_width(44.0).show(ui);
        if shows_lives {
            for (icon, value, colour) in
                [("coin", checkpoint.gold, GOLD), ("heart", checkpoint.lives.into(), CREEP)]
            {
                pictures::icon(ui, icon, 16.0, colour);
                Text::new(value, Font::STRONG, colour).min_width(40.0).show(ui);
            }
        }
        rest(ui, |ui| {
            text(ui, format!("Wave {}", checkpoint.waves + 1), Font::LARGE, TEXT);
        });
    });
    Button::suggest(ui, &name);
    button.clicked()
}

fn undo_button(ui: &mut Ui, index: usize, game: &Earlier) -> bool {
    let button =
        Button::new(format!("undo rewind {index}")).height(FINGER).show(ui, from_right(), |ui| {
            rest(ui, |ui| {
                Text::new(&game.progress, Font::STRONG, TEXT)
                    .line(&game.details, Font::NOTE, QUIET)
                    .show(ui);
            });
        });
    button.clicked()
}
