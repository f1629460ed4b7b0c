//! The end of a match: keeping the win or the loss, and charts of how both sides fared.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Color32, Ui};

use super::wording::{colour_of, side_name};
use super::{is_on, picker};
use crate::profile::{MatchRecord, MyLevels, Progress};
use crate::session::Session;
use crate::sim::{Opponent, Outcome, Sample, Side, Simulation};
use crate::storage::Persisted;
use crate::ui::action::Action;
use crate::ui::dialogs::GameResult;
use crate::ui::game::{CurrentMode, GameChoice, HistoryRequest, LevelSource};
use crate::ui::navigation::{OpenDialog, Screen};
use crate::ui::schedule::PaintSet;
use crate::ui::together::CurrentRoom;
use crate::ui::widgets::layout::{body, footer};
use crate::ui::widgets::{Chart, Font, Gui, Line, Metrics, Text, choices, note};
use crate::ui::wording::clock;
use crate::units::TICKS_PER_SECOND;
use crate::view::palette::{ALLOWED, CREEP, GOLD, QUIET, TEXT};
use crate::view::{ActiveGame, FrameSet};

const MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

type Figure = fn(&Sample) -> u64;

const CHARTS: [(&str, Figure); 4] = [
    ("income", |sample| sample.income),
    ("lives", |sample| sample.lives.into()),
    ("gold on sends", |sample| sample.sends),
    ("gold in towers", |sample| sample.towers),
];

/// The moment that the charts' figures are shown for.
#[derive(Resource)]
struct PickedMoment(usize);

pub(super) fn plugin(app: &mut App) {
    let result = OpenDialog::of::<GameResult>();
    app.add_systems(OnEnter(result), |mut commands: Commands| {
        commands.insert_resource(PickedMoment(usize::MAX))
    })
    .add_systems(
        EguiPrimaryContextPass,
        draw.in_set(PaintSet::Dialog).run_if(in_state(result)).run_if(is_on),
    )
    .add_systems(Update, keep_result.in_set(FrameSet::Preview).run_if(is_on));
}

fn keep_result(
    mut progress: ResMut<Persisted<Progress>>,
    active: Res<ActiveGame>,
    mode: Res<CurrentMode>,
) {
    let session: &Session = &active.session;
    if session.is_over()
        && mode.source != LevelSource::Editor
        && !progress.matches.has(session.seed())
        && let Some(record) = record_of(session)
    {
        progress.edit().matches.keep(session.seed(), record);
    }
}

/// `None` unless the player played from the start, against whoever began the match.
fn record_of(session: &Session) -> Option<MatchRecord> {
    let (own, people) = (session.own_side().filter(|_| session.is_playing())?, &session.people);
    let is_against_people: bool = people.persons_on(own.other()).next().is_some();
    let built_in: Option<Opponent> = people.built_in_on(own.other()).max();
    let has_begun_it = session
        .player()
        .and_then(|player| people.players.get(&player))
        .is_some_and(|person| person.came_at_wave == 0);
    let was_carried_on_alone: bool = is_against_people && session.shared_id.is_none();
    let counts: bool = has_begun_it && !was_carried_on_alone;
    let against: Option<Opponent> = built_in.filter(|_| !is_against_people);
    counts.then_some(MatchRecord { against, outcome: session.own_board().status().outcome })
}

fn draw(
    mut commands: Commands,
    mut picked: ResMut<PickedMoment>,
    (gui, active, mode): (Res<Gui>, Res<ActiveGame>, Res<CurrentMode>),
    (progress, levels): (Res<Persisted<Progress>>, Res<Persisted<MyLevels>>),
    room: Option<Res<CurrentRoom>>,
) {
    let session: &Session = &active.session;
    let samples: [Vec<Sample>; 2] = Side::BOTH.map(|side| active.game().board_of(side).samples());
    gui.dialog("result", 920.0, |ui| {
        headline(ui, session, &progress);
        body(ui, |ui| {
            charts(ui, &samples, &mut picked.0);
            figures(ui, session, &samples, picked.0);
        });
        footer(ui, |ui| {
            let is_host: Option<bool> = room.as_ref().map(|room| room.client.is_host());
            let has_next: bool = session.own_board().status().outcome == Outcome::Won
                && mode.progress_key().is_some()
                && mode.series(&levels).is_some_and(|series| series.has_next);
            if let Some(choice) = buttons(ui, &mode.source, has_next, is_host) {
                commands.trigger(choice);
            }
        });
    });
}

fn headline(ui: &mut Ui, session: &Session, progress: &Progress) {
    let game: &Simulation = session.simulation();
    let (word, colour): (String, Color32) = match (game.winner(), session.own_side()) {
        (None, _) => ("Draw".to_owned(), GOLD),
        (Some(winner), Some(own)) if winner == own => ("Victory".to_owned(), ALLOWED),
        (Some(_), Some(_)) => ("Defeat".to_owned(), CREEP),
        (Some(winner), None) => (format!("{} won", side_name(winner, session)), colour_of(winner)),
    };
    let time: String = clock(game.status().tick);
    let loser = game.boards().find(|board| board.status().outcome == Outcome::Lost);
    let mut remark: String = match loser.map(|board| (side_name(board.side(), session), board)) {
        None => format!("Neither side was ahead at {time}."),
        Some((name, board)) if board.contest().is_some_and(|contest| contest.has_conceded) => {
            format!("{name} conceded at {time}.")
        }
        Some((name, board)) if board.status().lives == 0 => {
            format!("{name} ran out of lives at {time}.")
        }
        Some((name, _)) => format!("{name} had fewer lives when time ran out, at {time}."),
    };
    if let Some(MatchRecord { against, .. }) = record_of(session) {
        let rival: String =
            against.map_or("friends".to_owned(), |opponent| format!("the {}", opponent.name()));
        remark += &format!(" Against {rival}: {}.", progress.matches.against(against));
    }
    Text::new(word, Font::Bold(Metrics::of(ui).pick(34.0, 24.0)), colour)
        .line(remark, Font::BODY, QUIET)
        .show(ui);
}

fn charts(ui: &mut Ui, samples: &[Vec<Sample>; 2], picked: &mut usize) {
    let label = |index: usize| match index as u64 * Sample::EVERY {
        tick if tick.is_multiple_of(MINUTE) => clock(tick),
        _ => String::new(),
    };
    let labels: Vec<String> = (0..samples[0].len()).map(label).collect();
    let metrics = Metrics::of(ui);
    let height: f32 = metrics.pick(160.0, 128.0);
    let across: usize = if metrics.is_compact { CHARTS.len() } else { 2 };
    for row in CHARTS.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, &(name, figure)) in columns.iter_mut().zip(row) {
                let line = |side: Side| Line {
                    colour: colour_of(side),
                    values: samples[side.index()].iter().map(|at| figure(at) as f64).collect(),
                };
                let lines: Vec<Line> = Side::BOTH.map(line).into();
                Chart { name, labels: &labels, bars: None, lines, height }.show(ui, picked);
            }
        });
    }
}

fn figures(ui: &mut Ui, session: &Session, samples: &[Vec<Sample>; 2], picked: usize) {
    let tick: u64 = (picked as u64 * Sample::EVERY).min(session.simulation().status().tick);
    for side in Side::BOTH {
        let Sample { income, lives, towers, sends } = samples[side.index()][picked];
        Text::new(side_name(side, session), Font::STRONG, colour_of(side))
            .then(format!("  at {}: ", clock(tick)), Font::BODY, QUIET)
            .then(
                format!(
                    "income {income}, lives {lives}, {sends} gold on sends and {towers} in towers"
                ),
                Font::BODY,
                TEXT,
            )
            .show(ui);
    }
}

/// `is_host` is `None` outside a room.
fn buttons(
    ui: &mut Ui,
    source: &LevelSource,
    has_next: bool,
    is_host: Option<bool>,
) -> Option<GameChoice> {
    let mut buttons = vec![
        match is_host {
            None if *source == LevelSource::Editor => {
                ("editor", "Back to the editor", GameChoice::Send(Action::EditLevel))
            }
            None => ("title", "Title screen", GameChoice::Leave(Screen::Title)),
            Some(_) => ("title", "Leave the room", GameChoice::Leave(Screen::Title)),
        },
        ("watch", "Watch replay", GameChoice::History(HistoryRequest::Watch)),
        ("export", "Export replay", GameChoice::History(HistoryRequest::Export)),
    ];
    match is_host {
        None if has_next => buttons.push(("rewind", "Rewind", GameChoice::Rewind)),
        None => buttons.extend([
            ("rewind", "Rewind", GameChoice::Rewind),
            ("versus", "Another match", GameChoice::Run(picker::open)),
        ]),
        Some(true) => buttons.push(("levels", "Pick a level", GameChoice::PickLevel)),
        Some(false) => {
            note(ui, "The host can start a rematch. Stay, and you come along.");
            return choices(ui, &buttons, "watch");
        }
    }
    buttons.push(("restart", "Rematch", GameChoice::Restart));
    buttons.extend(has_next.then_some(("next", "Next level", GameChoice::Next)));
    choices(ui, &buttons, if has_next { "next" } else { "restart" })
}
