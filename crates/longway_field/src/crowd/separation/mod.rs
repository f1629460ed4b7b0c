//! Keeping agents apart.
//!
//! Bodies that overlap push each other away. That alone would not stop a large crowd from crushing those at its front,
//! so of two that are bound for the same place, the one with farther to go also gives way: it slows down, or steps aside.

mod buckets;

use std::hint::select_unpredictable;

use glam::Vec2;

use self::buckets::{Buckets, Contacts};

/// The share of an overlap that is undone at once. More would make a dense crowd shake.
const STIFFNESS: f32 = 0.6;
/// A body stops when those ahead of it overlap it by this share of the distance at which they touch.
const STOPPING_OVERLAP: f32 = 0.24;
/// By this overlap it steps aside as much as it ever does, which is at this share of its speed.
const SWERVING_OVERLAP: f32 = 0.05;
const MAX_SWERVE: f32 = 0.5;
/// A body steps round one of another group that is over this many times as wide.
const MIN_RATIO_TO_AVOID: f32 = 2.0;
/// The way out of that one is lengthened by this, so that it steps aside at the first touch, and turned by a degree,
/// which chooses a side where the two meet head on.
const AVOIDANCE: Vec2 = Vec2::new(50.0, 1.0);
/// Bodies are sorted into layers by radius, each up to twice the one before. The first takes all up to 1/8 of a cell.
const LAYERS: usize = 8;

/// An agent, as far as others have to make room for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// In cells.
    pub position: Vec2,
    /// In cells. A body with no radius takes no room and needs none.
    pub radius: f32,
    /// Bodies of one group queue behind each other. Those of different groups push past, or step round one that is much larger.
    pub group: u32,
    /// How far it has to go, in any unit.
    pub to_go: u32,
    /// Whether it is at its goal, or as near as the crowd there allows.
    pub has_arrived: bool,
}

/// What a body's neighbours do to its next step. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Nudge {
    /// The move that would take it most of the way out of the others.
    pub push: Vec2,
    /// How deep it is in those ahead of it in its queue, and the same with the way out of each.
    crowding: f32,
    give_way: Vec2,
    /// Whether one of those has arrived.
    pub is_behind_arrived: bool,
    /// The way out of the much larger bodies that it steps round, and the longest way past one of them.
    avoid: Vec2,
    avoided_width: f32,
}

impl Nudge {
    /// Stops a body from stepping round a larger one that may be standing on its waypoint, which it would only circle.
    #[inline]
    pub(super) fn stop_avoiding_near_waypoint(&mut self, distance: impl FnOnce() -> f32) {
        if self.avoided_width > 0.0 && distance() < self.avoided_width {
            self.avoid = Vec2::ZERO;
        }
    }

    /// What becomes of the unit vector that the body wants to walk along, once it gives way to those ahead of it.
    #[inline]
    pub fn adjust(&self, direction: Vec2) -> Vec2 {
        // What presses from one side is a reason to step aside, and none to slow down.
        let sideways: f32 = direction.perp_dot(self.give_way);
        let pace: f32 = (1.0 - (self.crowding - sideways.abs()) / STOPPING_OVERLAP).max(0.0);
        let avoiding: f32 = direction.perp_dot(self.avoid);
        let swerve: f32 = ((sideways + avoiding) / SWERVING_OVERLAP).clamp(-1.0, 1.0);
        (direction + direction.perp() * (MAX_SWERVE * swerve)) * pace
    }
}

/// Works out a [`Nudge`] for each of some bodies, in time proportional to their number. Keep it between frames, since
/// it holds the memory for that.
#[derive(Clone, Debug, Default)]
pub struct Separation {
    layers: [Buckets; LAYERS],
    contacts: Contacts,
    nudges: Vec<Nudge>,
}

impl Separation {
    /// A nudge for each of the `bodies`, in their order.
    pub fn nudges(&mut self, bodies: &[Body]) -> &[Nudge] {
        for layer in &mut self.layers {
            layer.clear();
        }
        for (place, body) in (0..).zip(bodies) {
            if body.radius > 0.0 && (body.radius + body.position.element_sum()).is_finite() {
                let doublings: u32 = u32::BITS - ((body.radius * 7.999) as u32).leading_zeros();
                self.layers[(doublings as usize).min(LAYERS - 1)].add(place, body);
            }
        }
        for layer in &mut self.layers {
            layer.sort(bodies);
        }
        for (index, layer) in self.layers.iter().enumerate() {
            layer.find_own_contacts(&mut self.contacts);
            for smaller in &self.layers[..index] {
                layer.find_contacts_with(smaller, &mut self.contacts);
            }
        }
        self.nudges.clear();
        self.nudges.resize(bodies.len(), Nudge::default());
        for &pair in self.contacts.take() {
            meet(pair, bodies, &mut self.nudges);
        }
        &self.nudges
    }
}

/// Adds to the nudges of two bodies that touch.
#[inline(always)]
fn meet([first, second]: [u32; 2], bodies: &[Body], nudges: &mut [Nudge]) {
    let (a, b): (&Body, &Body) = (&bodies[first as usize], &bodies[second as usize]);
    let (apart, reach): (Vec2, f32) = (a.position - b.position, a.radius + b.radius);
    let distance: f32 = apart.length();
    let away: Vec2 = if distance > 1e-5 { apart / distance } else { any_way(first, second) };
    // The lighter body gives more.
    let (a_mass, b_mass): (f32, f32) = (a.radius * a.radius, b.radius * b.radius);
    let push: Vec2 = away * (STIFFNESS * (reach - distance) / (a_mass + b_mass));
    nudges[first as usize].push += push * b_mass;
    nudges[second as usize].push -= push * a_mass;
    let depth: f32 = 1.0 - distance / reach;
    if a.group == b.group {
        let rank = |body: &Body, place: u32| u64::from(body.to_go) << 32 | u64::from(place);
        let (behind, ahead, sign): (u32, &Body, f32) = select_unpredictable(
            rank(a, first) > rank(b, second),
            (first, b, 1.0),
            (second, a, -1.0),
        );
        let nudge: &mut Nudge = &mut nudges[behind as usize];
        nudge.is_behind_arrived |= ahead.has_arrived;
        nudge.crowding += depth;
        nudge.give_way += away * (sign * depth);
    } else if a.radius.max(b.radius) > MIN_RATIO_TO_AVOID * a.radius.min(b.radius) {
        // The smaller steps aside but does not slow down, so that it is never held for good.
        let (smaller, away): (u32, Vec2) =
            if a.radius < b.radius { (first, away) } else { (second, -away) };
        let nudge: &mut Nudge = &mut nudges[smaller as usize];
        nudge.avoid += away.rotate(AVOIDANCE) * depth;
        nudge.avoided_width = nudge.avoided_width.max(2.0 * reach);
    }
}

/// A direction for two bodies that are at the same point, which differs from pair to pair.
#[cold]
fn any_way(a: u32, b: u32) -> Vec2 {
    let turn: u32 = a.wrapping_mul(0x9e37_79b9).wrapping_add(b.wrapping_mul(0x85eb_ca6b));
    Vec2::from_angle(turn as f32 / u32::MAX as f32 * std::f32::consts::TAU)
}
