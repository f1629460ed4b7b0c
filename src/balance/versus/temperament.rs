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

pub fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

impl Temperament {
    pub fn of(opponent: Opponent) -> Self {
        let n = opponent.name();
        let k = |name: &str, d: u64| knob(&format!("{n}_{name}"), d as f64) as u64;
        let regular = Self {
            reaction: 30,
            between_orders: 15,
            builder: Player::Hunter,
            opening: 40,
            has_whims: false,
            fence_work: 25_000,
            tower_share: [50, 50],
            alarm: 15,
            sending: Sending::ByHabit { strike_chance: [0, 70] },
        };
        let mut t = match opponent {
            Opponent::Regular => regular,
            Opponent::Novice => Self {
                reaction: 90,
                between_orders: 30,
                builder: Player::Mazer,
                opening: 15,
                has_whims: true,
                fence_work: 5_000,
                tower_share: [70, 60],
                alarm: 0,
                sending: Sending::AtRandom,
            },
            Opponent::Expert => Self {
                reaction: 18,
                between_orders: 10,
                fence_work: 60_000,
                tower_share: [40, 50],
                sending: Sending::ByRehearsal,
                ..regular
            },
            Opponent::Rusher => Self {
                tower_share: [25, 25],
                alarm: 0,
                sending: Sending::ByHabit { strike_chance: [100, 100] },
                ..regular
            },
            Opponent::Banker => Self {
                tower_share: [15, 40],
                alarm: 0,
                sending: Sending::ByHabit { strike_chance: [0, 0] },
                ..regular
            },
            Opponent::Turtle => Self { tower_share: [85, 85], ..regular },
        };
        t.tower_share = [k("t0", t.tower_share[0]), k("t1", t.tower_share[1])];
        t.alarm = k("alarm", t.alarm);
        t.opening = k("opening", t.opening);
        t.fence_work = k("fence", t.fence_work as u64) as usize;
        t.builder = Player::ALL[k("builder", t.builder as u64) as usize];
        if let Sending::ByHabit { strike_chance: c } = &mut t.sending {
            *c = [k("s0", c[0]), k("s1", c[1])];
        }
        t
    }
}
