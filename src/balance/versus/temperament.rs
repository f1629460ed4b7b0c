//! What sets the built-in players of matches apart.

use crate::balance::Player;
use crate::sim::Opponent;

#[derive(Clone, Copy)]
pub(super) struct Temperament {
    /// The ticks from a decision to its first order, and between two orders.
    pub reaction: u64,
    pub between_orders: u64,
    /// The casual player whose way of building it has.
    pub builder: Player,
    /// The share of its first gold that goes into a maze before any weapon, per cent.
    pub opening: u64,
    /// Whether it likes some purchases far more than they deserve.
    pub has_whims: bool,
    pub fence_work: usize,
    /// The share of all its gold that it keeps in towers, per cent: at the start, and when creeps harden.
    pub tower_share: [u64; 2],
    /// What it adds to that share after losing a life.
    pub alarm: u64,
    pub sending: Sending,
}

#[derive(Clone, Copy)]
pub(super) enum Sending {
    /// Whatever it can afford.
    AtRandom,
    /// For income, or else it saves up for a strike. The chance of that is given in per cent, at the start and when
    /// creeps harden.
    ByHabit { strike_chance: [u64; 2] },
    /// For income, unless a strike does better on a copy of the rival's board.
    ByRehearsal,
}

impl Temperament {
    pub fn of(opponent: Opponent) -> Self {
        let regular = Self {
            reaction: 30,
            between_orders: 15,
            builder: Player::Hunter,
            opening: 25,
            has_whims: false,
            fence_work: 5_000,
            tower_share: [56, 54],
            alarm: 15,
            sending: Sending::ByHabit { strike_chance: [0, 70] },
        };
        match opponent {
            Opponent::Regular => regular,
            Opponent::Novice => Self {
                reaction: 90,
                between_orders: 30,
                builder: Player::Liner,
                opening: 0,
                has_whims: true,
                fence_work: 0,
                tower_share: [70, 60],
                alarm: 0,
                sending: Sending::AtRandom,
            },
            Opponent::Expert => Self {
                reaction: 18,
                between_orders: 10,
                opening: 40,
                fence_work: 60_000,
                tower_share: [36, 50],
                sending: Sending::ByRehearsal,
                ..regular
            },
            Opponent::Rusher => Self {
                tower_share: [5, 5],
                alarm: 0,
                sending: Sending::ByHabit { strike_chance: [100, 100] },
                ..regular
            },
            Opponent::Banker => Self {
                tower_share: [12, 55],
                alarm: 0,
                sending: Sending::ByHabit { strike_chance: [0, 50] },
                ..regular
            },
            Opponent::Turtle => Self {
                tower_share: [65, 85],
                sending: Sending::ByHabit { strike_chance: [20, 0] },
                ..regular
            },
        }
    }
}
