//! Creeps: they face where they go, flash when hit, and look about while their cell awaits repair.

mod figure;
mod horde;
mod marks;
mod spread;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::level::CreepRules;
use crate::sim::{Creep, CreepId, Event, Locomotion, Position};
use crate::view::canvas::Canvas;
use crate::view::palette::{RAIDER, fade};
use crate::view::{
    ActiveGame, GameChanged, GameEvent, Overlays, PlayerLook, interpolate, scatter, spot,
};
use marks::Drawn;

pub(in crate::view) use figure::Figure;
pub use spread::{MAX_SPREAD, drawn_place};

/// How far above its shadow a flyer is drawn, in cells.
const ALTITUDE: f32 = 0.45;
/// With more creeps than this in view, `horde` draws most of them in less detail.
const MAX_IN_DETAIL: usize = 1500;
/// With more creeps than this in view, they have no health bars.
const MAX_WITH_BARS: usize = 120;

/// What is remembered of a creep from frame to frame.
pub(in crate::view) struct Motion {
    faces_west: bool,
    /// How far the creep has turned while tumbling, in radians.
    spin: f32,
    health: u32,
    flash: f32,
    /// From 0 to 1, as the creep comes out of its gate.
    grown: f32,
}

impl Motion {
    /// `elapsed` is in seconds of the game, and `real` in real seconds.
    fn update(
        &mut self,
        creep: &Creep,
        position: &Position,
        locomotion: &Locomotion,
        elapsed: f32,
        real: f32,
    ) {
        let heading = (spot(position.now) - spot(position.before)).normalize_or_zero();
        if heading.x.abs() > 0.3 {
            self.faces_west = heading.x < 0.0;
        }
        // A paused replay that skips ahead brings new creeps, and no time of the game for them to grow in.
        self.grown = (self.grown + 3.0 * elapsed.max(real)).min(1.0);
        self.spin = match locomotion {
            Locomotion::Tumbling(tumble) => {
                self.spin + elapsed * 110.0 * tumble.velocity.length().cells()
            }
            _ => 0.0,
        };
        let lost = self.health.saturating_sub(creep.health);
        self.health = creep.health;
        self.flash = (self.flash - 6.0 * real).max(0.0);
        if lost > 0 {
            // A scratch flashes less than a heavy blow.
            self.flash = self.flash.max((0.06 + lost as f32 / creep.full_health as f32).min(0.4));
        }
    }
}

/// Whether a creep is drawn in detail, over the others and just where it is, however large the crowd.
fn stands_out(rules: &CreepRules) -> bool {
    rules.raids.is_some() || rules.is_boss()
}

/// The time into a creep's walk. Each is out of step with the others.
fn walking_time(creep: &Creep, position: &Position, clock: Option<f32>) -> f32 {
    let Some(clock) = clock.filter(|_| position.now != position.before) else { return 0.0 };
    clock * (1.0 - f32::from(creep.slow) / 100.0) + scatter(creep.id.0).x
}

pub(in crate::view) fn draw(
    mut canvas: ResMut<Canvas>,
    (mut motions, mut spread): (Local<HashMap<CreepId, Motion>>, Local<f32>),
    mut changes: MessageReader<GameChanged>,
    mut events: MessageReader<GameEvent>,
    (active, overlays, time): (Res<ActiveGame>, Res<Overlays>, Res<Time>),
) {
    let (game, between) = (active.game(), active.session.between_ticks());
    let is_new = changes.read().last().is_some();
    if is_new {
        motions.clear();
        *spread = spread::spread_for(game.creep_count());
    }
    for event in events.read() {
        if let Event::Died { creep, .. } | Event::Escaped { creep, .. } = **event {
            motions.remove(&creep);
        }
    }
    let elapsed = active.scale_time(time.delta_secs());
    spread.smooth_nudge(&spread::spread_for(game.creep_count()), 1.0, elapsed);
    let clock = (!overlays.is_calm).then(|| active.clock());

    let view = canvas.visible.inflate(4.0);
    let in_view = || game.creeps().filter(|(_, position, _)| view.contains(spot(position.now)));
    let count = in_view().count();
    if count > MAX_IN_DETAIL {
        horde::draw(&mut canvas, &active, count, *spread, clock);
    }
    let kinds = game.rules();
    let in_detail =
        in_view().filter(|(creep, ..)| count <= MAX_IN_DETAIL || stands_out(&kinds[creep.kind]));

    let mut drawn: Vec<Drawn> = Vec::new();
    for (creep, position, locomotion) in in_detail.take(MAX_IN_DETAIL) {
        let rules = &kinds[creep.kind];
        let motion = motions.entry(creep.id).or_insert(Motion {
            faces_west: false,
            spin: 0.0,
            health: creep.health,
            flash: 0.0,
            grown: if is_new { 1.0 } else { 0.3 },
        });
        motion.update(creep, position, locomotion, elapsed, time.delta_secs());
        let aside = if stands_out(rules) || locomotion.is_flying() { 0.0 } else { *spread };
        let at = drawn_place(creep.id, interpolate(position, between), aside, game.board());
        let looks_back = locomotion.is_waiting() && clock.is_some_and(|clock| clock.fract() < 0.5);
        let seconds = walking_time(creep, position, clock);
        let mut figure =
            Figure::walking(rules, seconds, motion.faces_west != looks_back, canvas.pixel);
        if clock.is_some() {
            figure.stamp.size *= motion.grown;
            figure.stamp.angle += motion.spin;
            figure.stamp.flash = motion.flash;
        }
        let is_in_crowd = count > MAX_WITH_BARS && !stands_out(rules);
        figure.show_condition(creep, is_in_crowd);
        if rules.raids.is_some() {
            canvas.glow(at, 1.8, fade(RAIDER, 0.8));
        }
        figure.draw_shadow(&mut canvas, at);
        if !is_in_crowd && game.is_sent(creep.id) {
            let sender = PlayerLook::of(game.side().other() as u8);
            canvas.ring(at + Vec2::Y * 0.15, 0.36 * figure.stamp.size, 0.06, sender.colour);
        }
        if locomotion.is_flying() {
            figure.lift += ALTITUDE;
        } else if let Locomotion::Tumbling(tumble) = locomotion {
            let height = marks::draw_wake(&mut canvas, at, tumble, between);
            figure.lift += height;
            figure.stamp.size *= 1.0 + 0.15 * height;
        }
        drawn.push(Drawn { creep, locomotion, at, figure, is_in_crowd });
    }

    let layer =
        |one: &Drawn| (one.locomotion.is_airborne(), stands_out(&game.rules()[one.creep.kind]));
    drawn.sort_by(|a, b| layer(a).cmp(&layer(b)).then(a.at.y.total_cmp(&b.at.y)));
    for one in &drawn {
        one.figure.draw(&mut canvas, one.at);
    }
    for one in &drawn {
        marks::draw(&mut canvas, one, game, clock.unwrap_or(0.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Simulation;

    #[test]
    fn a_creep_grows_to_its_size_while_the_game_is_paused() {
        let mut game = Simulation::with_streams(1);
        game.tick();
        let (creep, position, locomotion) = game.creeps().next().unwrap();
        let mut motion =
            Motion { faces_west: false, spin: 0.0, health: creep.health, flash: 0.0, grown: 0.3 };
        motion.update(creep, position, locomotion, 0.0, 0.5);
        assert_eq!(motion.grown, 1.0);
    }
}
