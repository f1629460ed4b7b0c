//! Victory or defeat, and what each tower did.

mod breaches;
mod players;
mod towers;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::profile::{MyLevels, Progress, stars_for};
use crate::sim::{Outcome, Simulation};
use crate::sound::Sound;
use crate::source::{capitalised, counted};
use crate::storage::Persisted;
use crate::ui::action::Action;
use crate::ui::game::{CurrentMode, GameChoice, HistoryRequest, LevelSeries, LevelSource};
use crate::ui::input::ignore_stray_presses;
use crate::ui::navigation::{AddDialog, Dialog, Navigate, Screen, Showing};
use crate::ui::sounds::PlaySound;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{body, footer, grid, line, rest, row};
use crate::ui::widgets::{Font, Gui, Metrics, Text, choices, note, pictures, text, tile};
use crate::ui::wording::{clock, shortened};
use crate::view::palette::{ALLOWED, AMBER, CREEP, GOLD, QUIET, ROUTE, TEXT};
use crate::view::{ActiveGame, FrameSet, GameChanged};

/// How long the last moments of a game stay in view before the result covers them.
const DELAY_SECONDS: f32 = 1.8;

#[derive(Resource)]
pub struct GameResult;

impl Dialog for GameResult {
    const IS_RETURNED_TO: bool = true;
}

#[derive(Resource, Default)]
struct Ending {
    /// For how long the game has been over.
    seconds: Option<f32>,
    is_new_best: bool,
    /// Whether the player came into the game too late for it to count.
    is_foreign: bool,
    /// Whether results on this level are kept at all.
    is_scored: bool,
}

pub fn plugin(app: &mut App) {
    let is_usual = |mode: Option<Res<CurrentMode>>| mode.is_some_and(|mode| !mode.has_own_result());
    app.init_resource::<Ending>().add_dialog::<GameResult, _>(draw.run_if(is_usual)).add_systems(
        Update,
        watch_for_the_end.in_set(FrameSet::Preview).run_if(in_state(Screen::Playing)),
    );
}

fn watch_for_the_end(
    mut commands: Commands,
    mut changes: MessageReader<GameChanged>,
    mut actions: MessageReader<Action>,
    mut ending: ResMut<Ending>,
    mut progress: ResMut<Persisted<Progress>>,
    (active, mode): (Res<ActiveGame>, Res<CurrentMode>),
    (showing, time): (Showing, Res<Time<Real>>),
) {
    if changes.read().filter(|&&change| change != GameChanged::Swapped).count() > 0 {
        *ending = Ending::default();
    }
    let is_asked_for = actions.read().filter(|&&action| action == Action::ShowResult).count() > 0;
    if !active.session.is_over() || !active.session.is_playing() {
        return;
    }
    if ending.seconds.is_none()
        && let Some(key) = mode.progress_key()
    {
        ending.is_foreign = !active.session.is_own_result();
        ending.is_new_best =
            !ending.is_foreign && progress.edit().record(&key, active.session.own_board());
        ending.is_scored = true;
    }
    if is_asked_for {
        commands.close_all_dialogs();
        commands.open_dialog(GameResult);
    }
    let before = ending.seconds.unwrap_or(0.0);
    let now = before + time.delta_secs();
    ending.seconds = Some(now);
    if (before..now).contains(&0.0) {
        let is_lost = active.session.own_board().status().outcome == Outcome::Lost;
        commands.write_message(PlaySound(if is_lost { Sound::Defeat } else { Sound::Victory }));
    }
    if (before..now).contains(&DELAY_SECONDS)
        && !showing.has_dialog()
        && !showing.is_about_to_change()
    {
        commands.open_dialog(GameResult);
        commands.run_system_cached(ignore_stray_presses);
    }
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    active: Res<ActiveGame>,
    mode: Res<CurrentMode>,
    (ending, levels): (Res<Ending>, Res<Persisted<MyLevels>>),
    room: Option<Res<CurrentRoom>>,
) {
    let game = active.game();
    let is_host = room.map(|room| room.client.is_host());
    let series: Option<LevelSeries> = mode.series(&levels).filter(|_| ending.is_scored);
    let has_next: bool = series.as_ref().is_some_and(|series| series.has_next);
    let ends: Option<&str> = series.filter(|_| !has_next).map(|series| series.noun);
    gui.dialog("result", 920.0, |ui| {
        headline(
            ui,
            game,
            ends,
            ending.is_new_best,
            is_host != Some(false),
        );
        body(ui, |ui| {
            if ending.is_foreign {
                let words = "This result is not kept, since someone else played more than half of the waves.";
                text(ui, words, Font::BODY, AMBER);
            }
            challenge(ui, game, ending.is_foreign);
            if let hints @ 1.. = active.session.hints() {
                text(ui, format!("Played with {}.", counted(hints, "hint")), Font::BODY, AMBER);
            }
            if game.status().outcome == Outcome::Won && !ending.is_foreign && ending.is_scored {
                note(ui, "To play it without end, choose Hold out in the list of levels.");
            }
            breaches::draw(ui, game);
            figures(ui, &active);
            players::draw(ui, &active.session);
            towers::draw(ui, game);
        });
        footer(ui, |ui| {
            if let Some(choice) =
                buttons(ui, game.status().outcome == Outcome::Won, has_next, &mode.source, is_host)
            {
                commands.trigger(choice);
            }
        });
    });
}

/// `is_host` is `None` outside a room.
fn buttons(
    ui: &mut Ui,
    is_won: bool,
    has_next: bool,
    source: &LevelSource,
    is_host: Option<bool>,
) -> Option<GameChoice> {
    let leave = match source {
        _ if is_host == Some(true) => ("levels", "Pick a level", GameChoice::PickLevel),
        _ if is_host == Some(false) => {
            ("title", "Leave the room", GameChoice::Leave(Screen::Title))
        }
        LevelSource::Editor => {
            ("editor", "Back to the editor", GameChoice::Send(Action::EditLevel))
        }
        LevelSource::File(_) => ("levels", "Choose a level", GameChoice::MyLevels),
        _ => ("levels", "Choose a level", GameChoice::Leave(Screen::Levels)),
    };
    let mut buttons = vec![
        leave,
        ("settings", "Settings", GameChoice::Settings),
        ("watch", "Watch replay", GameChoice::History(HistoryRequest::Watch)),
        ("export", "Export replay", GameChoice::History(HistoryRequest::Export)),
    ];
    if is_host == Some(false) {
        note(ui, "The host picks what to play next. Stay, and you come along.");
        return choices(ui, &buttons, "watch");
    }
    if is_host.is_none() {
        buttons.push(("expert", "Watch the expert", GameChoice::WatchExpert));
    }
    buttons.push(("restart", if is_won { "Play again" } else { "Try again" }, GameChoice::Restart));
    buttons.push(("rewind", "Rewind", GameChoice::Rewind));
    let mut primary = if is_won { leave.0 } else { "rewind" };
    if has_next && is_won {
        buttons.push(("next", "Next level", GameChoice::Next));
        primary = "next";
    }
    choices(ui, &buttons, primary)
}

/// `ends` names what this is the last level of, if anything.
fn headline(
    ui: &mut Ui,
    game: &Simulation,
    ends: Option<&str>,
    is_new_best: bool,
    can_rewind: bool,
) {
    let (status, level, wave) = (game.status(), game.level(), game.waves().begun());
    let best = if is_new_best { " That is your best score yet." } else { "" };
    let stars = (status.outcome == Outcome::Won).then(|| stars_for(status.lives, level));
    let (word, colour, remark) = if let Some(stars) = stars {
        let more = match stars {
            1 => " Keep half your lives for a second star.",
            2 => " Keep every life for the third star.",
            _ => "",
        };
        let end =
            ends.map_or(String::new(), |series| format!(", and that is the end of the {series}"));
        ("Victory", ALLOWED, format!("{} holds{end}.{best}{more}", shortened(&level.name)))
    } else if level.repeat.is_some() {
        ("Overrun", GOLD, format!("You held until wave {wave}.{best}"))
    } else {
        let waves = level.waves.len();
        let advice = if can_rewind { "You can rewind a wave or two." } else { "" };
        ("Defeat", CREEP, format!("They broke through in wave {wave} of {waves}. {advice}"))
    };
    let metrics = Metrics::of(ui);
    row(ui, metrics.pick(64.0, 44.0), |ui| {
        if let Some(stars) = stars {
            pictures::stars(ui, metrics.pick(48.0, 34.0), stars);
        }
        rest(ui, |ui| {
            Text::new(word, Font::Bold(metrics.pick(34.0, 26.0)), colour)
                .line(remark, Font::BODY, QUIET)
                .show(ui);
        });
    });
}

fn challenge(ui: &mut Ui, game: &Simulation, is_foreign: bool) {
    let Some(challenge) = game.level().challenge.filter(|_| game.status().outcome == Outcome::Won)
    else {
        return;
    };
    let (words, colour) = match game.statistics().keep_to(challenge) {
        true => (format!("Challenge met: {challenge}."), if is_foreign { QUIET } else { GOLD }),
        false => (format!("For the medal, {challenge}."), QUIET),
    };
    line(ui, 22.0, |ui| {
        pictures::icon(ui, "medal", 22.0, colour);
        text(ui, words, Font::BODY, colour);
    });
}

fn figures(ui: &mut Ui, active: &ActiveGame) {
    let (status, level) = (active.game().status(), active.game().level());
    let figures = [
        ("SCORE", status.score.to_string(), GOLD),
        ("LIVES", format!("{} / {}", status.lives, level.lives), CREEP),
        ("KILLS", status.kills.to_string(), TEXT),
        ("ROUTE", format!("{:.1}", active.route_preview.routes().shortest()), ROUTE),
        ("TIME", clock(status.tick), TEXT),
        ("DIFFICULTY", capitalised(status.difficulty.name()), TEXT),
    ];
    grid(ui, figures.len(), figures.len(), &mut |ui, index| {
        let (label, value, colour) = &figures[index];
        tile().inner_margin(Metrics::of(ui).pick(8.0, 3.0)).show(ui, |ui| {
            ui.vertical_centered(|ui| {
                Text::new(label, Font::TINY, QUIET).line(value, Font::HEADING, *colour).show(ui);
            });
        });
    });
}
