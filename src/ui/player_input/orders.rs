//! Turns each action into an order, or into a change to the selection or the view.

use std::num::NonZeroU32;

use super::state::{PlayerInput, Target};
use crate::grid::Facing;
use crate::session::TimeRequest;
use crate::sim::{Order, Refusal, Side, Targeting, TowerChange};
use crate::ui::action::{PlayAction, TOWER_KEYS};
use crate::view::{ActiveGame, BoardCamera, Overlays};

impl PlayerInput {
    pub(super) fn perform(
        &mut self,
        play: PlayAction,
        active: &mut ActiveGame,
        camera: &mut BoardCamera,
        overlays: &mut Overlays,
    ) -> Result<(), Refusal> {
        // Keys act on the selected tower or, with none, on the one under the mouse.
        let subject = self
            .selected
            .or(self.hovered(camera).map(Target::cell))
            .and_then(|cell| active.session.expected_tower(cell))
            .ok_or(Refusal::NoTower);
        let session = &mut active.session;
        match play {
            PlayAction::Pick(slot) => {
                let picked = session
                    .simulation()
                    .level()
                    .towers
                    .get(slot)
                    .copied()
                    .filter(|&kind| self.tool != Some(kind));
                self.tool = picked;
                self.selected = None;
                self.tapped = None;
                self.end_drag();
                self.facing = None;
            }
            PlayAction::TowerKey(key) | PlayAction::ShiftedDigit(key) => {
                let keys =
                    if play == PlayAction::TowerKey(key) { TOWER_KEYS } else { TOWER_KEYS / 2 };
                let towers = &session.simulation().level().towers;
                let held = towers.iter().position(|&kind| self.tool == Some(kind));
                // After the last tower that shares the key, the one in hand is picked again, which puts it down.
                let slot = match held.filter(|slot| slot % keys == key) {
                    Some(slot) if slot + keys < towers.len() => slot + keys,
                    Some(slot) => slot,
                    None => key,
                };
                self.perform(PlayAction::Pick(slot), active, camera, overlays)?;
            }
            PlayAction::Browse(step) => {
                let towers = &session.simulation().level().towers;
                let held = towers.iter().position(|&kind| self.tool == Some(kind));
                let slot = held
                    .map_or(step.min(0), |slot| slot as isize + step)
                    .rem_euclid(towers.len() as isize);
                self.tool = None;
                self.perform(PlayAction::Pick(slot as usize), active, camera, overlays)?;
            }
            PlayAction::Turn
                if self.tool.is_some_and(|kind| session.simulation().rules()[kind].faces()) =>
            {
                let game = session.simulation();
                let shown = self.sites(camera, game).first().map(|site| site.facing_in(game));
                self.facing =
                    Some(shown.or(self.facing).map_or(Facing::East, |facing| facing.turned(1)));
                if let Some(site) = &mut self.tapped {
                    site.facing = self.facing;
                }
            }
            PlayAction::Turn => {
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
            PlayAction::Cancel | PlayAction::Escape => self.cancel(),
            PlayAction::Undo => session.submit(Order::Undo),
            PlayAction::Redo => session.redo()?,
            PlayAction::Indicate(cell) => self.indicated = cell,
            PlayAction::Upgrade => session.change(subject?.id, TowerChange::Upgrade),
            PlayAction::Fork => session.change(subject?.id, TowerChange::Fork),
            PlayAction::Sell => session.change(subject?.id, TowerChange::Sell),
            PlayAction::Target(choice) => session.change(subject?.id, TowerChange::Target(choice)),
            PlayAction::NextTargeting => {
                let tower = subject?;
                let choice = Targeting::ALL[(tower.targeting as usize + 1) % Targeting::ALL.len()];
                session.change(tower.id, TowerChange::Target(choice));
            }
            PlayAction::SendWave
                if self.is_only_building || session.simulation().level().is_arena() => {}
            PlayAction::SendWave => {
                session.submit(Order::SendWave);
                let game = session.simulation();
                if game.level().wave(game.waves().begun()).is_some() {
                    session.request(TimeRequest::Resume);
                }
            }
            PlayAction::Send(index) => {
                let send =
                    session.simulation().level().sends().get(index).ok_or(Refusal::NoSuchSend)?;
                session.submit(Order::send(&send.name));
            }
            PlayAction::SwapBoards if !session.simulation().level().is_arena() => {}
            PlayAction::SwapBoards => {
                let other: Side = session.simulation().side().other();
                session.playthrough.view(other);
                *self = Self::default();
            }
            PlayAction::Time(request) => session.request(request),
            PlayAction::Seek(tick) if !session.is_playing() => session.seek(tick),
            PlayAction::TakeOver if !session.is_over() => {
                session.take_over();
                session.request(TimeRequest::Speed(1.0));
                session.request(TimeRequest::Pause);
            }
            PlayAction::Seek(_) | PlayAction::TakeOver => {}
            PlayAction::Step { by, drags } => self.step(by, drags, camera, active.game()),
            PlayAction::Confirm if self.cursor.is_some() => self.confirm(camera, active)?,
            PlayAction::Confirm
                if self.tool.is_some() || self.next_suggestion(session.simulation()).is_some() =>
            {
                self.build_without_cursor(camera, active)
            }
            PlayAction::Confirm => self.perform(PlayAction::SendWave, active, camera, overlays)?,
            PlayAction::RepairBudget(budget) => {
                session.submit(Order::RepairBudget(
                    NonZeroU32::new(budget).unwrap_or(NonZeroU32::MIN),
                ));
            }
            PlayAction::ScaleRepair { up } => {
                let budget = session.simulation().fields().budget();
                self.perform(
                    PlayAction::RepairBudget(if up {
                        budget.saturating_mul(2)
                    } else {
                        budget / 2
                    }),
                    active,
                    camera,
                    overlays,
                )?;
            }
            PlayAction::ToggleField => {
                // Each destination's field is shown in turn, and then none.
                let next = if overlays.field { overlays.destination + 1 } else { 0 };
                overlays.field = next < session.simulation().fields().len();
                overlays.destination = if overlays.field { next } else { 0 };
                overlays.heat = false;
            }
            PlayAction::ToggleHeat => {
                overlays.field = false;
                overlays.heat = !overlays.heat;
            }
            PlayAction::Ping | PlayAction::ArmPing if !session.is_shared() => {}
            PlayAction::Ping => self.ping = self.pointed_at(camera),
            PlayAction::ArmPing => self.is_pinging = !self.is_pinging,
        }
        Ok(())
    }
}
