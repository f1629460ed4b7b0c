//! Which effects each event gets.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::{Effects, Form};
use crate::level::PowerKind;
use crate::sim::{Event, Simulation};
use crate::view::looks::{Flash, TowerLook};
use crate::view::palette::{ALLOWED, AMBER, CREEP, DOOR, GOLD, PADS, QUIET, RAIDER, TEXT, rgb};
use crate::view::{middle, spot};
use crate::weapons::{Behaviour, Reach};

impl Effects {
    pub(super) fn mark(&mut self, event: Event, game: &Simulation) {
        match event {
            Event::Built { area } => {
                self.add(Form::Ripple { radius: area.side as f32 }, middle(area), QUIET, 0.35)
            }
            Event::Upgraded { area } => {
                self.add(Form::Ripple { radius: 2.0 }, middle(area), GOLD, 0.45);
                self.burst(middle(area), 12, 1.8, GOLD);
            }
            Event::Removed { area, refund } => {
                self.burst(middle(area), 5 * area.side as u32, area.side as f32, QUIET);
                self.caption(middle(area), refund as i64);
            }
            Event::WaveBegan { .. } => {
                for &spawn in game.level().map.spawns() {
                    self.add(Form::Ripple { radius: 2.5 }, middle(spawn), CREEP, 0.7);
                }
            }
            Event::Fired { kind, from, .. }
                if TowerLook::of(&game.rules()[kind]).flash == Flash::Shockwave =>
            {
                let weapon =
                    game.tower_at(from.cell()).and_then(|tower| tower.weapon(game.rules()));
                let Some(Reach::Circle { radius }) = weapon.map(Behaviour::reach) else { return };
                let radius = radius.cells();
                self.add(Form::Ripple { radius }, spot(from), TEXT, 0.45);
                self.add(Form::Flash { radius }, spot(from), QUIET, 0.3);
            }
            Event::Fired { kind, from, towards, .. } => {
                let muzzle = spot(from) + (spot(towards) - spot(from)).normalize_or_zero() * 0.7;
                self.add(Form::Flash { radius: 0.7 }, muzzle, rgb(game.rules()[kind].colour), 0.12);
            }
            Event::Landed { kind, at, splash } => {
                let (at, radius, colour) =
                    (spot(at), splash.cells(), rgb(game.rules()[kind].colour));
                self.add(
                    Form::Flash { radius: 0.6 + radius * 1.3 },
                    at,
                    colour,
                    0.15 + 0.15 * radius,
                );
                self.burst(at, 2 + (radius * 4.0) as u32, 0.5 + radius * 0.6, colour);
                if radius > 0.0 {
                    self.add(Form::Ripple { radius }, at, colour, 0.35);
                }
            }
            Event::Died { at, bounty, kind, fell: true, .. } => {
                self.add(
                    Form::Fall { kind, towards: middle(at.cell()) },
                    spot(at),
                    Color32::WHITE,
                    0.8,
                );
                self.caption(spot(at), bounty as i64);
            }
            Event::Died { at, bounty, .. } => {
                self.add(Form::Flash { radius: 1.5 }, spot(at), CREEP, 0.3);
                self.burst(spot(at), 11, 1.2, CREEP);
                self.caption(spot(at), bounty as i64);
            }
            Event::Escaped { at, lives, .. } => {
                self.add(Form::Ripple { radius: 3.0 }, spot(at), CREEP, 0.6);
                self.caption(spot(at), -i64::from(lives));
                self.alarm = 1.0;
            }
            Event::Recovered { at, .. } => {
                self.add(Form::Ripple { radius: 2.6 }, spot(at), GOLD, 0.7);
                self.burst(spot(at), 20, 2.0, GOLD);
            }
            Event::Did { at, .. } => {
                self.add(Form::Ripple { radius: 2.2 }, spot(at), RAIDER, 0.6);
                self.burst(spot(at), 12, 1.4, GOLD);
            }
            Event::Opened { cell } => {
                self.add(Form::Ripple { radius: 4.0 }, middle(cell), DOOR, 0.9);
                self.burst(middle(cell), 16, 1.8, DOOR);
            }
            Event::Jumped { from, to, colour } => {
                for at in [from, to] {
                    self.add(
                        Form::Ripple { radius: 0.9 },
                        middle(at),
                        PADS[usize::from(colour)],
                        0.3,
                    );
                }
            }
            Event::Healed { at } => {
                self.add(Form::Spark { travel: Vec2::NEG_Y }, spot(at), ALLOWED, 0.6)
            }
            Event::Restless { at } => self.add(Form::Ripple { radius: 1.4 }, spot(at), AMBER, 0.8),
            Event::LostPatience { at } => self.burst(spot(at), 10, 1.4, CREEP),
            Event::PowerUsed { does, at, range } => {
                let colour = if does == PowerKind::Jam { RAIDER } else { AMBER };
                self.add(Form::Ripple { radius: range.cells() }, spot(at), colour, 0.6);
                self.add(Form::Flash { radius: range.cells() }, spot(at), colour, 0.3);
            }
            Event::Thrown { from } => self.burst(spot(from), 6, 0.8, QUIET),
            Event::Crashed { at, splash } => {
                self.add(Form::Ripple { radius: splash.cells().max(0.7) }, spot(at), GOLD, 0.4);
                self.add(Form::Flash { radius: 1.6 * splash.cells() }, spot(at), GOLD, 0.25);
                self.burst(spot(at), 14, 1.4, QUIET);
            }
            Event::Knocked { at } => {
                self.add(Form::Flash { radius: 0.7 }, spot(at), TEXT, 0.15);
                self.burst(spot(at), 5, 0.7, TEXT);
            }
            Event::Cued { .. } | Event::GaveUp { .. } => {}
        }
    }
}
