//! What the player holds and points at, and the orders that their actions come to.

mod cursor;
mod pointer;
mod time;

use std::num::NonZeroU32;
use std::time::Duration;

use bevy::prelude::*;

use pointer::Drag;

use super::action::{Action, Go, Play};
use super::flow::{Flow, Screen};
use super::notice::Notice;
use crate::grid::{Cell, Facing};
use crate::level::TowerKind;
use crate::session::{Settings, Site, TimeRequest};
use crate::sim::{Order, Refusal, Targeting, TowerChange};
use crate::storage::Persisted;
use crate::view::{ActiveGame, BoardCamera, FrameSet, Overlays};

#[derive(Resource, Default)]
pub(super) struct PlayerInput {
    pub tool: Option<TowerKind>,
    /// Whether the latest press was by touch.
    pub finger: bool,
    selected: Option<Cell>,
    /// The way that the tower in hand has been turned. Until then, each site has its own default.
    facing: Option<Facing>,
    /// Whether the next click picks the selected catapult's spot.
    aiming: bool,
    pointer: Option<Vec2>,
    /// While there is one, the keyboard does the pointing.
    cursor: Option<Cell>,
    /// A finger cannot hover, so a first tap leaves a preview here and a second builds it.
    tapped: Option<Site>,
    drag: Option<Drag>,
}

impl PlayerInput {
    pub const fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    const fn is_empty(&self) -> bool {
        self.drag.is_none() && self.tool.is_none() && self.selected.is_none()
    }

    fn cancel(&mut self) {
        if self.drag.take().is_none() && !std::mem::take(&mut self.aiming) {
            (self.tool, self.tapped, self.selected) = (None, None, None);
        }
    }

    fn perform(
        &mut self,
        play: Play,
        active: &mut ActiveGame,
        camera: &mut BoardCamera,
        overlays: &mut Overlays,
    ) -> Result<(), Refusal> {
        // Keys act on the selected tower or, with none, on the one under the mouse.
        let subject = self
            .selected
            .or(self.hovered(camera).map(|pixel| camera.corner_under(pixel, 1)))
            .and_then(|cell| active.session.expected_tower(cell))
            .ok_or(Refusal::NoTower);
        let session = &mut active.session;
        match play {
            Play::Pick(slot) => {
                let picked = session
                    .simulation()
                    .level()
                    .towers
                    .get(slot)
                    .copied()
                    .filter(|&kind| self.tool != Some(kind));
                (self.tool, self.selected, self.tapped, self.drag) = (picked, None, None, None);
                self.facing = None;
            }
            Play::Browse(step) => {
                let towers = &session.simulation().level().towers;
                let held = towers.iter().position(|&kind| self.tool == Some(kind));
                let slot = held
                    .map_or(step.min(0), |slot| slot as isize + step)
                    .rem_euclid(towers.len() as isize);
                self.tool = None;
                self.perform(Play::Pick(slot as usize), active, camera, overlays)?;
            }
            Play::Turn
                if self.tool.is_some_and(|kind| session.simulation().rules()[kind].faces()) =>
            {
                let game = session.simulation();
                let shown = self.sites(camera, game).first().map(|site| site.facing_in(game));
                self.facing =
                    Some(shown.or(self.facing).map_or(Facing::East, |facing| facing.turned(1)));
                self.tapped.iter_mut().for_each(|site| site.facing = self.facing);
            }
            Play::Turn => {
                let tower = subject?;
                if !session.simulation().rules()[tower.kind].can_be_aimed() {
                    session.change(tower.id, TowerChange::Turn(tower.facing.turned(1)));
                } else if tower.spot.is_some() {
                    session.change(tower.id, TowerChange::Aim(None));
                } else {
                    self.tool = None;
                    self.selected = Some(tower.area.corner);
                    self.aiming = !self.aiming;
                }
            }
            Play::Cancel | Play::Escape => self.cancel(),
            Play::Undo => session.submit(Order::Undo),
            Play::Upgrade => session.change(subject?.id, TowerChange::Upgrade),
            Play::Sell => session.change(subject?.id, TowerChange::Sell),
            Play::Target(choice) => session.change(subject?.id, TowerChange::Target(choice)),
            Play::NextTargeting => {
                let tower = subject?;
                let choice = Targeting::ALL[(tower.targeting as usize + 1) % Targeting::ALL.len()];
                session.change(tower.id, TowerChange::Target(choice));
            }
            Play::SendWave => {
                session.submit(Order::SendWave);
                let game = session.simulation();
                if game.level().wave(game.waves().begun()).is_some() {
                    session.request(TimeRequest::Resume);
                }
            }
            Play::Time(request) => session.request(request),
            Play::Seek(tick) if session.is_watching() => session.seek(tick),
            Play::TakeOver if !session.is_over() => {
                session.take_over();
                session.request(TimeRequest::Speed(1.0));
                session.request(TimeRequest::Pause);
            }
            Play::Seek(_) | Play::TakeOver => {}
            Play::Step { by, drags } => self.step(by, drags, camera, active.game()),
            Play::Confirm if self.cursor.is_some() => self.confirm(camera, active)?,
            Play::Confirm => self.perform(Play::SendWave, active, camera, overlays)?,
            Play::RepairBudget(budget) => {
                session.submit(Order::RepairBudget(
                    NonZeroU32::new(budget).unwrap_or(NonZeroU32::MIN),
                ));
            }
            Play::ScaleRepair { up } => {
                let budget = session.simulation().field().budget();
                self.perform(
                    Play::RepairBudget(if up { budget.saturating_mul(2) } else { budget / 2 }),
                    active,
                    camera,
                    overlays,
                )?;
            }
            Play::ToggleField => (overlays.field, overlays.heat) = (!overlays.field, false),
            Play::ToggleHeat => (overlays.field, overlays.heat) = (false, !overlays.heat),
            Play::Pan(pixels) => camera.pan(pixels),
            Play::Zoom { factor, around } => camera.zoom(factor, around),
            Play::Fit => camera.fit(),
            Play::Point(pixel) => {
                self.cursor = None;
                self.point(pixel, camera);
            }
            Play::Press { at, finger } => {
                self.cursor = None;
                self.press(at, finger, camera, active.game());
            }
            Play::Release => self.release(camera, active)?,
            Play::Abort => self.drag = None,
        }
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayerInput>().add_systems(Update, show_intent.in_set(FrameSet::Preview));
}

pub(super) fn perform(
    mut actions: MessageMutator<Action>,
    mut hand: ResMut<PlayerInput>,
    (mut active, mut camera, mut overlays): (
        ResMut<ActiveGame>,
        ResMut<BoardCamera>,
        ResMut<Overlays>,
    ),
    mut notice: ResMut<Notice>,
    flow: Res<Flow>,
) {
    for action in actions.read() {
        match *action {
            Action::Play(Play::Point(pixel)) if !flow.is_in_play() => {
                (hand.pointer, hand.drag) = (pixel, None)
            }
            Action::Play(Play::Escape) if flow.is_in_play() && hand.is_empty() => {
                *action = Go::Menu.into()
            }
            Action::Play(play) if flow.is_in_play() => {
                let play = if active.session.is_watching() {
                    time::as_spectator(play, &active.session)
                } else {
                    Some(play)
                };
                let Some(play) = play else {
                    notice.tell("This is a replay. Take over to play on from here.");
                    continue;
                };
                hand.perform(play, &mut active, &mut camera, &mut overlays)
                    .unwrap_or_else(|refusal| notice.refuse(refusal));
                // In a slow frame, the next action should see what this one did, if that is known already.
                active.session.receive_orders(Duration::ZERO);
            }
            _ => {}
        }
    }
    hand.selected.take_if(|cell| active.game().tower_at(*cell).is_none());
    hand.follow_cursor(&camera);
    hand.aiming &= hand.selected.is_some();
}

fn show_intent(
    hand: Res<PlayerInput>,
    flow: Res<Flow>,
    (camera, settings): (Res<BoardCamera>, Res<Persisted<Settings>>),
    mut active: ResMut<ActiveGame>,
    mut overlays: ResMut<Overlays>,
) {
    let ActiveGame { session, route_preview, .. } = &mut *active;
    let game = session.simulation();
    let active = flow.is_in_play() && !session.is_over();
    route_preview.update(game, &if active { hand.sites(&camera, game) } else { Vec::new() });

    let site = |&(kind, corner): &(TowerKind, Cell)| Site::new(kind, corner, game.rules());
    let still_open = |site: &Site| {
        game.waves().begun() == 0
            && !session.is_watching()
            && site.area.cells().all(|cell| game.tower_at(cell).is_none())
    };
    *overlays = Overlays {
        selected: hand.selected,
        aiming: hand.aiming,
        hovered: hand
            .hovered(&camera)
            .filter(|_| active)
            .map(|pixel| camera.corner_under(pixel, 1)),
        ghosts: session.unbuilt_sites().collect(),
        suggestions: game.level().suggestions.iter().map(site).filter(still_open).collect(),
        heat: overlays.heat && flow.screen == Screen::Playing,
        cursor: hand.cursor,
        is_calm: settings.reduced_motion,
        field: overlays.field && flow.screen == Screen::Playing,
    };
}
