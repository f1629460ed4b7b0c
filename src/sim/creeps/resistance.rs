//! How creeps grow resistant, so that no machines can hold one for ever.
//!
//! Each creep counts, in `hindered`, the time that machines have cost it: time off its feet, time lost
//! against conveyors, and the time to walk back whatever ground it lost. Machines weaken once half of
//! `Physics::patience` is spent, and no move may take a creep's count past that limit.

use crate::field::{Graph, Ground, STRAIGHT};
use crate::grid::{Cell, Direction, Fixed};
use crate::level::{Rules, Terrain};
use crate::sim::Creep;

/// The units of `hindered` in a tick.
const TICK: u32 = 100;
/// What it may cost a creep to get back into its lane, in the field's units.
const STUMBLE: u32 = 50;

impl Creep {
    /// The share of their strength that machines still have over this creep, per cent.
    pub fn susceptibility(&self, rules: &Rules) -> i32 {
        let patience = u64::from(rules.physics.patience.0 * TICK);
        (200 * patience.saturating_sub(self.hindered.into()) / patience).min(100) as i32
    }

    /// Whether the creep is weak enough to be put in a pit. If all were, pits would hold an endless game for ever.
    pub const fn can_fall(&self, rules: &Rules) -> bool {
        self.health <= rules.physics.grip
    }

    pub(in crate::sim) const fn ticks_hindered(&self) -> u32 {
        self.hindered / TICK
    }

    pub(in crate::sim) const fn lose_a_tick(&mut self) {
        self.hindered += TICK;
    }

    /// Whether the creep may be moved to where the field's distance is `distance`.
    pub(in crate::sim) fn can_be_set_back(&self, distance: Option<u32>, rules: &Rules) -> bool {
        u64::from(self.hindered) + self.setback(distance, rules)
            <= u64::from(rules.physics.patience.0 * TICK)
    }

    /// Counts the ground lost by a creep that is walking again, where the field's distance is `distance`.
    pub(in crate::sim) fn count_setback(&mut self, distance: Option<u32>, rules: &Rules) {
        self.hindered +=
            self.setback(distance, rules).min((rules.physics.patience.0 * TICK).into()) as u32;
        self.to_go = distance.unwrap_or(self.to_go);
    }

    /// How far the creep walks in this tick, on `cell` and towards `heading`.
    #[inline(always)]
    pub(in crate::sim) fn stride(
        &mut self,
        cell: Cell,
        heading: Direction,
        (graph, terrain): (&Graph, &Terrain),
        rules: &Rules,
    ) -> Fixed {
        if self.stun > 0 {
            self.lose_a_tick();
            return Fixed::ZERO;
        }
        let ground = graph.ground(cell);
        if ground == Ground::FLOOR {
            return self.speed(rules);
        }
        let [plain, mut cost] =
            [Ground::FLOOR, ground].map(|ground| i32::from(graph.cost(ground, heading)));
        if cost > plain && terrain.flow(ground).is_some() {
            cost = plain + (cost - plain) * self.susceptibility(rules) / 100;
            self.hindered += TICK - TICK * plain as u32 / cost as u32;
        }
        self.speed(rules).scaled(plain, cost)
    }

    /// The time to walk back from `distance` to `to_go`, which does not change while the creep tumbles.
    /// A cell that awaits repair has no distance, and costs only `STUMBLE`.
    fn setback(&self, distance: Option<u32>, rules: &Rules) -> u64 {
        let lost =
            distance.map_or(STUMBLE, |distance| (distance + STUMBLE).saturating_sub(self.to_go));
        let per_tick = u64::from(STRAIGHT) * rules[self.kind].speed.0.0 as u64;
        u64::from(lost) * u64::from(TICK) * Fixed::ONE.0 as u64 / per_tick
    }
}
