//! Keeping agents apart.
//!
//! Bodies that overlap push each other away. That alone would not stop a large crowd from crushing those at its front,
//! so of two that are bound for the same place, the one with farther to go also gives way: it slows down, or steps aside.

use std::ops::Range;

use glam::Vec2;

use crate::grid::Cell;

/// A body is compared with at most this many in each row of buckets, so that a pile costs no more than a crowd.
const MAX_NEIGHBOURS: usize = 16;
/// The share of an overlap that is undone at once. More would make a dense crowd shake.
const STIFFNESS: f32 = 0.6;
/// A body stops when those ahead of it overlap it by this share of the distance at which they touch.
const STOPPING_OVERLAP: f32 = 0.24;
/// By this overlap it steps aside as much as it ever does, which is at this share of its speed.
const SWERVING_OVERLAP: f32 = 0.05;
const MAX_SWERVE: f32 = 0.5;
/// Bodies are sorted into layers by radius, each up to twice the one before. The first takes all up to 1/8 of a cell.
const LAYERS: usize = 8;

/// An agent, as far as others have to make room for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// In cells.
    pub position: Vec2,
    /// In cells. A body with no radius takes no room and needs none.
    pub radius: f32,
    /// Bodies of one group queue behind each other. Those of different groups push past.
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
}

impl Nudge {
    /// What becomes of the unit vector that the body wants to walk along, once it gives way to those ahead of it.
    #[inline]
    pub fn adjust(&self, direction: Vec2) -> Vec2 {
        // What presses from one side is a reason to step aside, and none to slow down.
        let sideways: f32 = direction.perp_dot(self.give_way);
        let pace: f32 = (1.0 - (self.crowding - sideways.abs()) / STOPPING_OVERLAP).max(0.0);
        let swerve: f32 = (sideways / SWERVING_OVERLAP).clamp(-1.0, 1.0);
        (direction + direction.perp() * (MAX_SWERVE * swerve)) * pace
    }
}

/// Works out a [`Nudge`] for each of some bodies, in time proportional to their number. Keep it between frames, since
/// it holds the memory for that.
#[derive(Clone, Debug, Default)]
pub struct Separation {
    layers: [Layer; LAYERS],
    nudges: Vec<Nudge>,
}

/// Bodies of about one radius, sorted into square buckets that are as wide as the largest.
///
/// The buckets are numbered row by row, modulo the length of a table. So the table's size follows the number of
/// bodies and not the board, and three buckets side by side are still one run of `members`.
#[derive(Clone, Debug, Default)]
struct Layer {
    /// Each body's place in the caller's list, and its bucket.
    listed: Vec<(u32, u32)>,
    radius: f32,
    buckets_per_row: usize,
    /// For each bucket, where its members begin. One more entry ends the last.
    starts: Vec<u32>,
    members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    body: Body,
    place: u32,
    nudge: Nudge,
}

impl Separation {
    /// A nudge for each of the `bodies`, in their order.
    pub fn nudges(&mut self, bodies: &[Body]) -> &[Nudge] {
        for layer in &mut self.layers {
            layer.listed.clear();
            layer.radius = 0.0;
        }
        for (place, body) in (0..).zip(bodies) {
            if body.radius > 0.0 && (body.radius + body.position.element_sum()).is_finite() {
                let doublings: u32 = u32::BITS - ((body.radius * 7.999) as u32).leading_zeros();
                let layer: &mut Layer = &mut self.layers[(doublings as usize).min(LAYERS - 1)];
                layer.listed.push((place, 0));
                layer.radius = layer.radius.max(body.radius);
            }
        }
        for layer in &mut self.layers {
            layer.sort(bodies);
        }
        self.nudges.clear();
        self.nudges.resize(bodies.len(), Nudge::default());
        let mut layers: &mut [Layer] = &mut self.layers;
        while let Some((layer, larger)) = layers.split_first_mut() {
            layer.separate_members();
            for other in larger.iter_mut().filter(|other| !other.members.is_empty()) {
                other.separate_from(&mut layer.members);
            }
            for member in &layer.members {
                self.nudges[member.place as usize] = member.nudge;
            }
            layers = larger;
        }
        &self.nudges
    }
}

impl Layer {
    /// A counting sort by bucket.
    fn sort(&mut self, bodies: &[Body]) {
        self.members.resize(self.listed.len(), Member::default());
        let buckets: usize = (2 * self.listed.len()).next_power_of_two().max(32);
        self.buckets_per_row = buckets.isqrt() | 1;
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for index in 0..self.listed.len() {
            let bucket: usize = self.bucket_at(bodies[self.listed[index].0 as usize].position);
            self.listed[index].1 = bucket as u32;
            self.starts[bucket] += 1;
        }
        let mut total: u32 = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &(place, bucket) in self.listed.iter().rev() {
            let start: &mut u32 = &mut self.starts[bucket as usize];
            *start -= 1;
            self.members[*start as usize] =
                Member { body: bodies[place as usize], place, ..Member::default() };
        }
    }

    #[inline]
    fn bucket_at(&self, position: Vec2) -> usize {
        let Cell { x, y } = Cell::containing(position * (0.5 / self.radius));
        self.wrapped((y as usize).wrapping_mul(self.buckets_per_row).wrapping_add(x as usize))
    }

    #[inline]
    const fn wrapped(&self, bucket: usize) -> usize {
        bucket & (self.starts.len() - 2)
    }

    /// The members of `count` buckets from `first` on. The second run is for those that wrap round the table.
    #[inline]
    fn runs(&self, first: usize, count: usize) -> [Range<usize>; 2] {
        let (first, buckets): (usize, usize) = (self.wrapped(first), self.starts.len() - 1);
        let start = |bucket: usize| self.starts[bucket] as usize;
        [
            start(first)..start(buckets.min(first + count)),
            0..start((first + count).saturating_sub(buckets)),
        ]
    }

    /// Each pair is met once, from the one that is in the earlier bucket.
    fn separate_members(&mut self) {
        for index in 0..self.members.len() {
            let mut own: Member = self.members[index];
            let bucket: usize = self.bucket_at(own.body.position);
            let [beside, beside_wrapped] = self.runs(bucket, 2);
            let [below, below_wrapped] = self.runs(bucket + self.buckets_per_row - 1, 3);
            for run in [index + 1..beside.end, below, beside_wrapped, below_wrapped] {
                own.meet(&mut self.members[run]);
            }
            self.members[index].nudge = own.nudge;
        }
    }

    fn separate_from(&mut self, smaller: &mut [Member]) {
        for own in smaller {
            let above: usize =
                self.bucket_at(own.body.position).wrapping_sub(self.buckets_per_row + 1);
            for row in 0..3 {
                for run in self.runs(above.wrapping_add(row * self.buckets_per_row), 3) {
                    own.meet(&mut self.members[run]);
                }
            }
        }
    }
}

impl Member {
    #[inline(always)]
    fn meet(&mut self, others: &mut [Self]) {
        for other in others.iter_mut().take(MAX_NEIGHBOURS) {
            let (a, b): (&Body, &Body) = (&self.body, &other.body);
            let (apart, reach): (Vec2, f32) = (a.position - b.position, a.radius + b.radius);
            if apart.length_squared() >= reach * reach {
                continue;
            }
            let distance: f32 = apart.length();
            let away: Vec2 =
                if distance > 1e-5 { apart / distance } else { any_way(self.place, other.place) };
            // The lighter body gives more.
            let (own_mass, other_mass): (f32, f32) = (a.radius * a.radius, b.radius * b.radius);
            let push: Vec2 = away * (STIFFNESS * (reach - distance) / (own_mass + other_mass));
            self.nudge.push += push * other_mass;
            other.nudge.push -= push * own_mass;
            if a.group == b.group {
                let is_behind: bool = (a.to_go, self.place) > (b.to_go, other.place);
                let (behind, away, ahead) = match is_behind {
                    true => (&mut self.nudge, away, b),
                    false => (&mut other.nudge, -away, a),
                };
                behind.is_behind_arrived |= ahead.has_arrived;
                let depth: f32 = 1.0 - distance / reach;
                behind.crowding += depth;
                behind.give_way += away * depth;
            }
        }
    }
}

/// A direction for two bodies that are at the same point, which differs from pair to pair.
#[cold]
fn any_way(a: u32, b: u32) -> Vec2 {
    let turn: u32 = a.wrapping_mul(0x9e37_79b9).wrapping_add(b.wrapping_mul(0x85eb_ca6b));
    Vec2::from_angle(turn as f32 / u32::MAX as f32 * std::f32::consts::TAU)
}
