//! Playing a plan on a fork of the real game.

use std::sync::Arc;

use super::brief::Brief;
use super::builder::Builder;
use super::plan::Plan;
use crate::balance::report::has_ended;
use crate::balance::work::Meter;
use crate::level::{CreepKind, Level};
use crate::sim::{Event, Fork, Outcome, Simulation, TimedOrder};

/// A game with more creeps and cells than this is not kept to go on from.
const MAX_KEPT_SIZE: usize = 20_000;
const MAX_MOMENTS: usize = 32;

/// Greater is better, in the same order as [`TrialReport::rank`](crate::balance::TrialReport::rank).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    has_survived: bool,
    keeps_challenge: bool,
    wave: usize,
    lives: u32,
    score: u64,
}

/// Creeps of one kind and wave that got out.
pub struct Leak {
    pub wave: usize,
    pub kind: CreepKind,
    pub lives: u64,
}

/// A game under way, from which any plan that is the same so far can go on.
struct Moment {
    game: Fork,
    builder: Builder,
    loss: f32,
    /// How the game stood when it was lost, if it has been. It goes on, to show how much more gets through.
    defeat: Option<Rank>,
}

pub struct Rehearsal {
    pub level: Arc<Level>,
    /// From the start of each wave.
    moments: Vec<Arc<Moment>>,
    pub orders: Vec<TimedOrder>,
    pub rank: Rank,
    /// The lives lost, even after the last. A creep that gets out nearly dead counts for half.
    pub loss: f32,
    pub leaks: Vec<Leak>,
    /// The kills by then, if the game was given up.
    given_up: Option<u64>,
}

/// A rehearsal of another plan on the same level, to save playing again what the two have in common.
pub struct Earlier<'a> {
    pub plan: &'a Plan,
    pub rehearsal: &'a Rehearsal,
}

impl Rehearsal {
    /// `level` is the brief's with some health. A game that is lost is given up once its loss passes `max_loss`.
    pub async fn play(
        plan: &Plan,
        level: Arc<Level>,
        earlier: Option<Earlier<'_>>,
        max_loss: f32,
        brief: &Brief,
        meter: &mut Meter,
    ) -> Self {
        let mut moments: Vec<Arc<Moment>> =
            earlier.map_or(Vec::new(), |earlier| earlier.shared_with(plan));
        let mut now: Moment =
            moments.last().map_or_else(|| Moment::first(brief), |moment| moment.copy());
        now.game.swap_level(level.clone());
        let is_given_up = |now: &Moment| now.defeat.is_some() && now.loss > max_loss;
        while !is_over(&now.game, brief) && !is_given_up(&now) {
            let wave: usize = now.game.waves().begun();
            now.tick(plan, brief, meter);
            meter.breathe().await;
            if now.game.waves().begun() != wave
                && now.game.creep_count() + level.map.size().count() <= MAX_KEPT_SIZE
                && moments.len() < MAX_MOMENTS
            {
                moments.push(Arc::new(now.copy()));
            }
        }
        Self {
            moments,
            rank: now.defeat.unwrap_or_else(|| Rank::of(&now.game, brief)),
            loss: now.loss,
            leaks: leaks_since(&brief.start, &now.game),
            given_up: is_given_up(&now).then_some(now.game.status().kills),
            orders: now.builder.orders,
            level,
        }
    }

    pub const fn is_success(&self) -> bool {
        self.rank.has_survived && self.rank.keeps_challenge
    }

    pub fn is_flawless(&self) -> bool {
        self.is_success() && self.rank.lives >= self.level.lives
    }

    /// Whether this went better than another at the same health.
    pub fn beats(&self, other: &Self) -> bool {
        match (self.given_up, other.given_up) {
            (None, None) => {
                (!self.rank.keeps_challenge, self.loss) < (!other.rank.keeps_challenge, other.loss)
            }
            (Some(kills), Some(other_kills)) => kills > other_kills,
            (given_up, _) => given_up.is_none(),
        }
    }
}

impl Moment {
    fn first(brief: &Brief) -> Self {
        Self { game: brief.start.fork(), builder: Builder::default(), loss: 0.0, defeat: None }
    }

    fn copy(&self) -> Self {
        Self { game: self.game.fork(), builder: self.builder.clone(), ..*self }
    }

    fn tick(&mut self, plan: &Plan, brief: &Brief, meter: &mut Meter) {
        let Self { game, builder, loss, defeat } = self;
        let (lives, orders): (u32, usize) = (game.status().lives, builder.orders.len());
        builder.act(game, plan, brief);
        if game.waves().begun() >= brief.goal.end {
            game.hold_next_wave();
        }
        game.tick();
        meter.count_tick(game, builder.orders.len() - orders);
        for event in game.events() {
            builder.notice(event, game, brief);
            if let Event::Escaped { lives, health, .. } = *event {
                *loss += lives as f32 * f32::from(health) / 200.0;
            }
        }
        *loss += lives.saturating_sub(game.status().lives) as f32 / 2.0;
        if game.status().outcome == Outcome::Lost {
            defeat.get_or_insert_with(|| Rank::of(game, brief));
            game.revive();
        }
    }
}

impl Rank {
    fn of(game: &Simulation, brief: &Brief) -> Self {
        Self {
            has_survived: game.status().outcome != Outcome::Lost,
            keeps_challenge: brief
                .goal
                .challenge
                .is_none_or(|challenge| game.statistics().keep_to(challenge)),
            wave: game.waves().begun(),
            lives: game.status().lives,
            score: game.status().score,
        }
    }
}

impl Earlier<'_> {
    fn shared_with(&self, plan: &Plan) -> Vec<Arc<Moment>> {
        let same_moves: usize =
            plan.moves.iter().zip(&self.plan.moves).take_while(|(a, b)| a == b).count();
        let same_waves = (plan.hurried ^ self.plan.hurried).trailing_zeros() as usize;
        let is_shared = |moment: &&Arc<Moment>| {
            plan.works_gates == self.plan.works_gates
                && moment.builder.taken < same_moves
                && moment.game.waves().begun() <= same_waves
        };
        self.rehearsal.moments.iter().take_while(is_shared).cloned().collect()
    }
}

/// A sandbox's game never ends by itself, and nor does one whose later waves are held back.
fn is_over(game: &Simulation, brief: &Brief) -> bool {
    let waves = game.waves();
    has_ended(game)
        || waves.begun() >= brief.goal.end
            && game.creep_count() == 0
            && waves.is_waiting_for_player()
}

fn leaks_since(start: &Simulation, now: &Simulation) -> Vec<Leak> {
    let lives = |game: &Simulation, key: (u32, CreepKind)| {
        game.statistics().leaks.get(&key).map_or(0, |leak| {
            u64::from(leak.count) * u64::from(game.rules()[key.1].lives) + u64::from(leak.loot)
        })
    };
    let leak = |&key: &(u32, CreepKind)| Leak {
        wave: key.0 as usize,
        kind: key.1,
        lives: lives(now, key) - lives(start, key),
    };
    now.statistics().leaks.keys().map(leak).filter(|leak| leak.lives > 0).collect()
}
