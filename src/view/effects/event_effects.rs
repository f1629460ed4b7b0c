//! Which effects each event gets.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::Effects;
use super::particles::Form;
use crate::level::{CreepKind, PowerKind};
use crate::sim::{Event, Outcome, Simulation};
use crate::view::looks::{CreepLook, Flash, TURRET_HEIGHT, TowerLook};
use crate::view::palette::{
    ALLOWED, AMBER, CREEP, DOOR, GOLD, PADS, QUIET, RAIDER, ROUTE, TEXT, fade, rgb,
};
use crate::view::{middle, spot};
use crate::weapons::{Behaviour, Reach};

const DUST: Color32 = rgb(0xc9c2b8);
/// With more particles than this, a death gets only one, so that a great slaughter hides nothing.
const CROWDED: usize = 250;

impl Effects {
    pub(super) fn mark(&mut self, event: Event, game: &Simulation) {
        match event {
            Event::Built { area } => {
                self.puffs(middle(area), 4 * area.side as u32, 0.75 * area.side as f32, DUST);
            }
            Event::Upgraded { area } => {
                self.add(Form::Ripple { radius: 2.0 }, middle(area), GOLD, 0.45);
                self.burst(middle(area), 12, 1.8, GOLD);
            }
            Event::Removed { area, refund } => {
                self.puffs(middle(area), 4 * area.side as u32, 0.5 * area.side as f32, DUST);
                if game.level().stock().is_none() {
                    self.caption(middle(area), refund as i64);
                }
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
                let ahead = (spot(towards) - spot(from)).normalize_or_zero();
                let side = game.rules()[kind].size as f32;
                let muzzle = spot(from) + (0.42 * ahead - Vec2::Y * TURRET_HEIGHT) * side;
                self.add(Form::Flash { radius: 0.9 }, muzzle, rgb(game.rules()[kind].colour), 0.12);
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
                    self.puffs(at, 3, 0.5 * radius, fade(colour, 0.8));
                }
            }
            Event::Died { at, bounty, kind, fell: true, .. } => {
                self.add(
                    Form::Vanish { kind, towards: middle(at.cell()), spin: 9.0 },
                    spot(at),
                    Color32::WHITE,
                    0.8,
                );
                self.caption(spot(at), bounty as i64);
            }
            Event::Died { at, bounty, kind, .. } => {
                self.mark_death(spot(at), kind, game);
                self.caption(spot(at), bounty as i64);
            }
            Event::Escaped { at, lives, kind, .. } => {
                let exit = middle(at.cell());
                self.add(
                    Form::Vanish { kind, towards: exit, spin: 0.0 },
                    spot(at),
                    Color32::WHITE,
                    0.4,
                );
                self.announce(exit, 3.0, CREEP);
                self.add(
                    Form::Toss { picture: "heart", size: 0.8, towards: exit + Vec2::Y },
                    exit,
                    CREEP,
                    0.9,
                );
                self.caption(spot(at), -i64::from(lives));
                self.alarm = 1.0;
            }
            Event::Recovered { at, .. } => {
                self.announce(spot(at), 2.6, GOLD);
                self.scatter_coins(spot(at), 10);
            }
            Event::Did { objective, at } => {
                let (at, objective) = (spot(at), game.level().objectives().get(objective));
                let Some(objective) = objective else { return };
                let is_theft = objective.loot > 0;
                let size = if is_theft { 1.5 } else { 0.9 };
                self.announce(at, 2.0 * size, if is_theft { CREEP } else { RAIDER });
                self.add(
                    Form::Toss { picture: objective.look.name(), size, towards: at },
                    at,
                    Color32::WHITE,
                    size,
                );
                if is_theft {
                    self.burst(at, 20, 2.2, GOLD);
                    self.alarm = self.alarm.max(0.6);
                }
            }
            Event::Opened { cell } => {
                self.announce(middle(cell), 4.0, DOOR);
                self.add(Form::Sink { picture: "door" }, middle(cell), Color32::WHITE, 0.9);
                self.puffs(middle(cell), 8, 1.4, DUST);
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
            Event::HeldOn { at } => self.add(Form::Ripple { radius: 0.8 }, spot(at), AMBER, 0.5),
            Event::LostPatience { at } => self.burst(spot(at), 10, 1.4, CREEP),
            Event::PowerUsed { does, at, range } => {
                let colour = if does == PowerKind::Jam { RAIDER } else { AMBER };
                self.add(Form::Ripple { radius: range.cells() }, spot(at), colour, 0.6);
                self.add(Form::Flash { radius: range.cells() }, spot(at), colour, 0.3);
            }
            Event::Thrown { from } => self.puffs(spot(from), 3, 0.5, DUST),
            Event::Crashed { at, splash } => {
                self.add(Form::Ripple { radius: splash.cells().max(0.7) }, spot(at), GOLD, 0.4);
                self.add(Form::Flash { radius: 1.6 * splash.cells() }, spot(at), GOLD, 0.25);
                self.puffs(spot(at), 6, 1.0, DUST);
            }
            Event::Knocked { at } => {
                self.add(Form::Flash { radius: 0.7 }, spot(at), TEXT, 0.15);
                self.burst(spot(at), 5, 0.7, TEXT);
            }
            Event::Cued { .. }
            | Event::GaveUp { .. }
            | Event::Sent { .. }
            | Event::GotThrough { .. }
            | Event::Paid { .. }
            | Event::FogCame
            | Event::DoorsShut => {}
        }
    }

    fn mark_death(&mut self, at: Vec2, kind: CreepKind, game: &Simulation) {
        let rules = &game.rules()[kind];
        let colour = CreepLook::colour_of(rules);
        if rules.is_boss() {
            self.announce(at, 5.0, GOLD);
            self.puffs(at, 14, 2.2, colour);
            self.scatter_coins(at, 14);
            let towards = at + self.any_way(1.5);
            self.add(Form::Toss { picture: "crown", size: 1.2, towards }, at, Color32::WHITE, 1.2);
        } else if self.particles.len() > CROWDED {
            return self.puffs(at, 1, 1.2, colour);
        }
        self.puffs(at, 4, 0.7 * rules.size, colour);
        self.add(Form::Pop { kind }, at, Color32::WHITE, 0.4 * rules.size.max(1.0));
        self.scatter_coins(at, 1);
    }

    /// A boss stamps in, and the ground shakes three times.
    pub(super) fn mark_entrance(&mut self, at: Vec2) {
        self.announce(at, 7.0, CREEP);
        self.puffs(at, 16, 2.6, DUST);
        for delay in [0.3, 0.6] {
            self.add_later(Form::Ripple { radius: 7.0 }, at, GOLD, 0.8, delay);
        }
    }

    /// After a victory, confetti bursts all over the board. After a defeat, the exits go up in smoke.
    pub(super) fn mark_the_end(&mut self, game: &Simulation) {
        let map = &game.level().map;
        let is_won = game.status().outcome == Outcome::Won;
        for &exit in map.exits().iter().take(16) {
            self.announce(middle(exit), 6.0, if is_won { GOLD } else { CREEP });
            if !is_won {
                self.puffs(middle(exit), 14, 2.6, Color32::DARK_GRAY);
                self.burst(middle(exit), 20, 3.0, AMBER);
            }
        }
        if !is_won {
            return;
        }
        let board = IVec2::new(map.size().width, map.size().height).as_vec2();
        for (index, colour) in
            [GOLD, ROUTE, CREEP, ALLOWED, RAIDER].repeat(2).into_iter().enumerate()
        {
            let (at, delay) = (board / 2.0 + self.any_way(0.4) * board, 0.1 * index as f32);
            self.add_later(Form::Flash { radius: 4.0 }, at, colour, 0.4, delay);
            for _ in 0..28 {
                let travel = self.any_way(3.6);
                self.add_later(Form::Confetti { travel }, at, colour, 1.5, delay);
            }
        }
    }

    /// Draws the eye to something that the player must not miss.
    fn announce(&mut self, at: Vec2, radius: f32, colour: Color32) {
        self.add(Form::Beacon { radius: 0.9 }, at, colour, 1.0);
        self.add(Form::Ripple { radius }, at, colour, 0.7);
        self.add(Form::Flash { radius }, at, fade(colour, 0.6), 0.4);
    }

    fn scatter_coins(&mut self, at: Vec2, count: u32) {
        for _ in 0..count {
            let towards = at + self.any_way(0.5 * (count as f32).sqrt());
            self.add(Form::Toss { picture: "coin", size: 0.34, towards }, at, GOLD, 0.6);
        }
    }
}
