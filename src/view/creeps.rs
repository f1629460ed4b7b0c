//! Creeps: they face where they go, flash when hit, and look about while their cell awaits repair.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::canvas::{Canvas, Stamp};
use super::palette::{
    ALLOWED, AMBER, BACKDROP, CREEP, GOLD, ICE, PADS, TEXT, destination_colour, fade,
};
use super::{
    ActiveGame, GameChanged, GameEvent, Overlays, PAD_PICTURES, horde, interpolate, spot,
    turn_towards,
};
use crate::sim::{CreepId, Event, Locomotion, Owner, Tumble};

/// How far above its shadow a flyer is drawn.
const ALTITUDE: Vec2 = Vec2::new(0.0, -0.3);

/// Where a creep shows its active teleporter colour, relative to its middle.
const BADGE: Vec2 = Vec2::new(0.33, 0.33);

/// Where a raider carries its loot.
const LOOT: Vec2 = Vec2::new(-0.42, -0.3);
/// With more creeps than this in view, `horde` draws them in less detail.
const MOST_IN_DETAIL: usize = 1500;

pub(super) struct Look {
    angle: f32,
    health: u32,
    flash: f32,
    /// Seconds since the creep was first drawn.
    age: f32,
}

pub(super) fn draw(
    mut canvas: ResMut<Canvas>,
    mut looks: Local<HashMap<CreepId, Look>>,
    mut changes: MessageReader<GameChanged>,
    mut events: MessageReader<GameEvent>,
    (active, overlays, time): (Res<ActiveGame>, Res<Overlays>, Res<Time>),
) {
    if changes.read().last().is_some() {
        looks.clear();
    }
    for event in events.read() {
        if let Event::Died { creep, .. } | Event::Escaped { creep, .. } = **event {
            looks.remove(&creep);
        }
    }
    let game = active.game();
    let elapsed = active.scale_time(time.delta_secs());
    let has_pads = game.board().pads().len() > 0;
    let has_lanes = game.fields().len() > 1;
    let view = canvas.visible.inflate(4.0);
    let in_view = || game.creeps().filter(|(_, position, _)| view.contains(spot(position.now)));
    let count = in_view().count();
    if count > MOST_IN_DETAIL {
        return horde::draw(&mut canvas, &active, count);
    }
    // Sort by id, so that two overlapping creeps do not swap places when a third dies.
    let mut creeps: Vec<_> = in_view().collect();
    creeps.sort_unstable_by_key(|(creep, _, locomotion)| (locomotion.is_airborne(), creep.id));
    for (creep, position, locomotion) in creeps {
        let heading = spot(position.now) - spot(position.before);
        let look = looks.entry(creep.id).or_insert(Look {
            angle: heading.to_angle(),
            health: creep.health,
            flash: 0.0,
            age: 0.0,
        });
        look.age += elapsed;
        look.angle = match locomotion {
            // A tumbling creep spins in proportion to its speed.
            Locomotion::Tumbling(tumble) if !overlays.is_calm => {
                look.angle + elapsed * 110.0 * tumble.velocity.length().cells()
            }
            _ => turn_towards(look.angle, heading, elapsed * 12.0),
        };
        let lost = std::mem::replace(&mut look.health, creep.health).saturating_sub(creep.health);
        // A scratch flashes less than a heavy blow.
        let blow = if lost > 0 && !overlays.is_calm {
            (0.2 + 2.5 * lost as f32 / creep.full_health as f32).min(0.85)
        } else {
            0.0
        };
        look.flash = (look.flash - time.delta_secs() * 6.0).max(blow);

        let mut at = interpolate(position, active.session.between_ticks());
        let (rules, sway) =
            (&game.rules()[creep.kind], if overlays.is_calm { 0.0 } else { look.age });
        let size = (0.5 + look.age * 4.0).min(1.0) * (1.12 * rules.size).max(8.0 * canvas.pixel);
        let mut stamp = Stamp { angle: look.angle, flash: look.flash, ..Stamp::creep(rules, size) };
        if locomotion.is_flying() {
            canvas.stamp(at - ALTITUDE, Stamp { tint: Color32::from_black_alpha(130), ..stamp });
            at += ALTITUDE * (1.0 + 0.15 * (sway * 6.0).sin());
            stamp.size *= 1.15;
        }
        if let Locomotion::Tumbling(tumble) = locomotion {
            let height = draw_wake(&mut canvas, at, tumble, active.session.between_ticks());
            at.y -= height;
            stamp.size *= 1.0 + 0.22 * height;
        }
        if let Some(healing) = &rules.heals {
            let beat = if overlays.is_calm { 0.6 } else { sway.fract() };
            canvas.ring(
                at,
                healing.range.cells() * beat.sqrt(),
                0.04,
                fade(ALLOWED, 0.5 * (1.0 - beat)),
            );
        }
        if locomotion.is_waiting() {
            stamp.angle += 0.9 * (sway * 9.0).sin();
            canvas
                .stamp(at + vec2(0.3, -0.62), Stamp { tint: AMBER, ..Stamp::new("puzzled", 0.6) });
        }
        canvas.stamp(at, stamp);
        let top = at - Vec2::Y * 0.54 * rules.size.max(1.0);
        if rules.is_boss() {
            canvas.stamp(top - Vec2::Y * 0.28, Stamp::new("crown", 0.7));
        }
        if creep.stun > 0 {
            canvas.stamp(at, Stamp { angle: sway * 5.0, ..Stamp::new("stars", size * 1.1) });
        }
        let resistance = 1.0 - creep.susceptibility(game.rules()) as f32 / 100.0;
        if resistance > 0.0 {
            canvas.tile(at, size * 0.85, 0.06, fade(TEXT, 0.3 + 0.7 * resistance));
        }
        if creep.slow > 0 {
            canvas.disc(at, 0.4, fade(ICE, 0.3));
            canvas.ring(at, 0.4, 0.05, fade(ICE, 0.9));
        }
        if let Some(destination) = locomotion.destination().filter(|_| has_lanes) {
            let badge = at + BADGE * vec2(-1.0, 1.0);
            canvas.disc(badge, 0.15, BACKDROP);
            canvas.disc(badge, 0.1, destination_colour(destination));
        }
        if has_pads && let Some(colour) = locomotion.colour(game.board()).map(usize::from) {
            canvas.disc(at + BADGE, 0.17, BACKDROP);
            canvas.stamp(
                at + BADGE,
                Stamp { tint: PADS[colour], ..Stamp::new(PAD_PICTURES[colour], 0.4) },
            );
        }
        if let Some(plan) = game.raid().plan(Owner::Raider(creep.id))
            && let Some((objective, script)) = plan.working.zip(game.level().script.as_ref())
        {
            let whole = script.objectives[objective].work(game.rules()[creep.kind].speed.0);
            draw_bar(
                &mut canvas,
                at + Vec2::Y * 0.6,
                1.0 - plan.work_left.cells() / whole.cells(),
                GOLD,
            );
        }
        if game.raid().loot_of(creep.id) > 0 {
            let sack = at + LOOT * rules.size.max(1.0) + Vec2::Y * 0.05 * (sway * 8.0).sin();
            canvas.glow(sack, 1.1, fade(GOLD, 0.6));
            canvas.stamp(sack, Stamp::new("treasure", 0.8));
        }
        if creep.health < creep.full_health {
            let share = creep.health as f32 / creep.full_health as f32;
            draw_bar(&mut canvas, top, share, if share > 0.35 { ALLOWED } else { CREEP });
        }
    }
}

/// Draws a skid mark or, for a creep in the air, a shadow, a trail and a ring where it will land.
/// Returns how far up the screen to draw the creep.
fn draw_wake(canvas: &mut Canvas, at: Vec2, tumble: &Tumble, between: f32) -> f32 {
    let velocity = spot(tumble.velocity);
    let Some(air) = &tumble.air else {
        canvas.line(at - velocity * 7.0, at, 0.3, fade(TEXT, 2.0 * velocity.length()));
        return 0.0;
    };
    let height = |ticks_ago: f32| air.height_before(ticks_ago + 1.0 - between).max(0.0);
    canvas.disc(at, 0.36 - 0.04 * height(0.0), Color32::from_black_alpha(170));
    canvas.ring(
        spot(air.landing),
        0.3 + air.left as f32 / 90.0,
        0.06,
        fade(GOLD, 1.1 - air.left as f32 / 80.0),
    );
    for ago in (1..12).map(|puff| puff as f32 * 2.5).take_while(|&ago| height(ago) > 0.0) {
        let faint = 1.0 - ago / 30.0;
        canvas.disc(at - velocity * ago - Vec2::Y * height(ago), 0.13 * faint, fade(GOLD, faint));
    }
    height(0.0)
}

fn draw_bar(canvas: &mut Canvas, middle: Vec2, share: f32, colour: Color32) {
    let (left, span) = (middle - Vec2::X * 0.3, Vec2::X * 0.6);
    canvas.line(left, left + span, 0.15, BACKDROP);
    canvas.line(left, left + span * share, 0.09, colour);
}
