//! Saved games. Each has a label on the shelf, and a folder with its save and its checkpoints.
//!
//! A save is whole by itself. The states of earlier waves lie beside it, each written once, and are
//! fetched only when they are wanted. Nothing is ever removed unless the player asks.

mod errands;

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

pub(super) use errands::{Purpose, receive};

use super::flow::{Flow, Scene};
use crate::platform::Platform;
use crate::session::{Label, Session};
use crate::sim::{Order, Outcome};
use crate::view::Frame;

const SHELF: &str = "shelf";
/// A browser gives no warning that a tab will close, so a game is saved often. A great one is saved
/// less often: by another second for each so many creeps or cells.
const SECONDS_BETWEEN_SAVES: f32 = 3.0;
const CREEPS_PER_SECOND_MORE: f32 = 300.0;
const CELLS_PER_SECOND_MORE: f32 = 20_000.0;

#[derive(Resource, Default)]
pub(super) struct Archive {
    /// By id, which is the time at which each game was first saved. The error is why it cannot be read.
    pub shelf: BTreeMap<u64, Result<Label, String>>,
    /// The game in play, once it has been saved.
    current: Option<Current>,
    errand: Option<errands::Errand>,
    has_warned: bool,
}

#[derive(Default)]
struct Current {
    id: u64,
    saved: Moment,
    seconds_since: f32,
    /// The keys of the states that have gone to storage, and whether each is known to have arrived.
    states: BTreeMap<String, bool>,
}

/// Enough to tell whether a game has changed.
#[derive(Clone, Copy, Default, PartialEq)]
struct Moment {
    tick: u64,
    orders: usize,
    waves: usize,
    leaps: u32,
    is_over: bool,
}

impl Moment {
    fn of(session: &Session) -> Self {
        let game = session.simulation();
        let (tick, orders, waves) =
            (game.standing().tick, session.orders().len(), game.waves().begun());
        Self { tick, orders, waves, leaps: session.leaps(), is_over: session.is_over() }
    }
}

fn label_key(id: u64) -> String {
    format!("{SHELF}/{id}.ron")
}

fn save_key(id: u64) -> String {
    format!("games/{id}/game.replay.ron")
}

fn state_key(id: u64, session: &Session, checkpoint: usize) -> String {
    format!("games/{id}/{}.state", session.state_name(checkpoint))
}

impl Archive {
    /// The latest first.
    pub fn games(&self) -> Vec<(u64, &Result<Label, String>)> {
        let mut games = Vec::from_iter(self.shelf.iter().map(|(&id, label)| (id, label)));
        games.sort_by_key(|&(id, label)| {
            std::cmp::Reverse(label.as_ref().map_or(id, |label| label.saved_at))
        });
        games
    }

    /// What "Continue" opens: the game that was played last, unless that is over.
    pub fn latest(&self) -> Option<(u64, &Label)> {
        let readable =
            self.games().into_iter().find_map(|(id, label)| Some((id, label.as_ref().ok()?)));
        readable.filter(|(_, label)| label.outcome == Outcome::Running)
    }

    pub fn delete(&mut self, id: u64, platform: &Platform) {
        self.shelf.remove(&id);
        platform.remove(label_key(id));
        platform.remove(format!("games/{id}"));
    }

    /// The next game that is saved is another.
    pub fn close(&mut self) {
        (self.current, self.errand) = (None, None);
    }

    /// Does nothing if the game is not the player's own, has not begun, or has not changed.
    pub fn save(&mut self, session: &mut Session, flow: &Flow, platform: &Platform) {
        let has_begun =
            session.orders().iter().any(|timed| !matches!(timed.order, Order::Difficulty(_)));
        if !flow.is_worth_saving() || session.is_watching() || !has_begun {
            return;
        }
        let now = Platform::now();
        let id = self.shelf.keys().next_back().map_or(now, |last| now.max(last.saturating_add(1)));
        let current = self.current.get_or_insert_with(|| Current { id, ..default() });
        if std::mem::replace(&mut current.saved, Moment::of(session)) == Moment::of(session) {
            return;
        }
        current.seconds_since = 0.0;
        for index in 0..session.checkpoints().len() {
            let Some(state) = session.checkpoints()[index].state.clone() else { continue };
            let key = state_key(current.id, session, index);
            match current.states.get(&key) {
                Some(true) if self.errand.is_none() => session.set_state(index, None),
                Some(_) => {}
                None => {
                    platform.save_with(&key, move || state.bytes().to_vec());
                    current.states.insert(key, false);
                }
            }
        }
        let mut save = session.record(flow.entry().map(|entry| entry.key()));
        let earlier = save.recording.iter_mut().flat_map(|recording| &mut recording.checkpoints);
        earlier.for_each(|checkpoint| checkpoint.state = None);
        platform.save_with(&save_key(current.id), move || save.to_string().into_bytes());
        let label = Label::of(session.simulation(), now);
        platform.save(&label_key(current.id), label.to_bytes());
        self.shelf.insert(current.id, Ok(label));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Archive>()
        .add_systems(Startup, |platform: Res<Platform>| platform.list(SHELF))
        .add_systems(Update, autosave.after(Frame::Advance).before(Frame::Foresee));
}

fn autosave(
    mut scene: Scene,
    mut closing: MessageReader<WindowCloseRequested>,
    time: Res<Time<Real>>,
) {
    let (game, now) = (scene.stage.game(), Moment::of(&scene.stage.session));
    let interval = SECONDS_BETWEEN_SAVES
        + game.creep_count() as f32 / CREEPS_PER_SECOND_MORE
        + game.level().map.size().count() as f32 / CELLS_PER_SECOND_MORE;
    let is_due = scene.archive.current.as_mut().is_none_or(|current| {
        current.seconds_since += time.delta_secs();
        current.seconds_since > interval
            || Moment { tick: now.tick, orders: now.orders, ..current.saved } != now
    });
    if is_due || closing.read().count() > 0 || scene.flow.dialog.is_some() {
        scene.save();
    }
}
