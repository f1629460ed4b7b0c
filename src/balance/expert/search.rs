//! The expert practises against tougher and tougher creeps. It keeps one champion plan, and the lowest health at which
//! that fails. Each round tries other plans at that health, and raises it if one holds.
//!
//! A plan for tough creeps may give up lives that it need not on the level as it is. So each champion is played there
//! too, and the best plan for that is improved on the side until it keeps every life.

use std::sync::Arc;

use rand::SeedableRng;

use super::brief::Brief;
use super::job::{Approach, Contender, Job};
use super::plan::Plan;
use super::style::Rng;
use crate::balance::work::{self, Meter};
use crate::sim::TimedOrder;

const DESIGN_ROUNDS: u64 = 2;
/// A round has two jobs for each so much work that has been done. So a long search keeps many cores busy, and a short
/// one still has many rounds.
const WORK_FOR_TWO_JOBS: u64 = 6_000_000;
const MAX_JOBS: u64 = 16;
/// A tweak takes about this many times less work than a revision.
const TWEAKS_IN_A_JOB: u64 = 4;

pub struct Search {
    brief: Arc<Brief>,
    rounds: u64,
    jobs: u64,
    /// The work that has gone into the champion. The level as it is gets a third as many rounds at most, on top.
    pub spent: u64,
    champion: Option<Arc<Contender>>,
    /// The plan that loses least on the level as it is, and the one with the best result there.
    safest: Option<Arc<Contender>>,
    best: Option<Arc<Contender>>,
}

impl Search {
    pub const fn new(brief: Arc<Brief>) -> Self {
        Self { brief, rounds: 0, jobs: 0, spent: 0, champion: None, safest: None, best: None }
    }

    /// The step of health.
    pub fn highest_win(&self) -> Option<i32> {
        let as_it_is = self.best.as_ref().and_then(|best| best.won);
        self.champion.as_ref()?.won.max(as_it_is)
    }

    pub fn best_orders(&self) -> &[TimedOrder] {
        self.best.as_ref().map_or(&[], |best| &best.game.orders)
    }

    pub fn champion_plan(&self) -> Option<&Plan> {
        self.champion.as_ref().map(|champion| &champion.plan)
    }

    /// Of the latest round.
    const fn approach(&self) -> Approach {
        match self.rounds {
            ..=DESIGN_ROUNDS => Approach::Design,
            round if round % 2 == 1 => Approach::Revise,
            _ => Approach::Tweak,
        }
    }

    pub async fn round(&mut self) {
        if self.practise().await {
            self.play_as_it_is(Approach::Repeat, self.champion.clone()).await;
        }
        if self.rounds.is_multiple_of(3) {
            let has_lives_to_save: bool =
                self.best.as_ref().is_some_and(|best| !best.game.is_flawless());
            if has_lives_to_save {
                self.play_as_it_is(self.approach(), self.safest.clone()).await;
            } else {
                self.play_as_it_is(Approach::Hurry, self.best.clone()).await;
            }
        }
    }

    /// A round without the games on the level as it is. Returns whether there is a new champion.
    pub async fn practise(&mut self) -> bool {
        self.rounds += 1;
        let jobs: Vec<Job> = self.jobs(self.approach(), self.champion.clone());
        let mut is_new: bool = false;
        for (contender, spent) in work::all(jobs.into_iter().map(Job::climb).collect()).await {
            self.spent += spent;
            if self.champion.as_ref().is_none_or(|champion| contender.beats(champion)) {
                self.champion = Some(Arc::new(contender));
                is_new = true;
            }
        }
        is_new
    }

    async fn play_as_it_is(&mut self, approach: Approach, from: Option<Arc<Contender>>) {
        let jobs: Vec<Job> = self.jobs(approach, from);
        for contender in work::all(jobs.into_iter().map(Job::play_as_it_is).collect()).await {
            let contender = Arc::new(contender);
            if self.safest.as_ref().is_none_or(|safest| contender.beats(safest)) {
                self.safest = Some(contender.clone());
            }
            // Of two equal results, the later comes from a sturdier plan.
            if self.best.as_ref().is_none_or(|best| contender.game.rank >= best.game.rank) {
                self.best = Some(contender);
            }
        }
    }

    fn jobs(&mut self, approach: Approach, from: Option<Arc<Contender>>) -> Vec<Job> {
        let width: u64 = (2 + 2 * (self.spent / WORK_FOR_TWO_JOBS)).min(MAX_JOBS);
        let count: u64 = match approach {
            Approach::Repeat | Approach::Hurry => 2,
            Approach::Design | Approach::Revise => width,
            Approach::Tweak => TWEAKS_IN_A_JOB * width,
        };
        self.jobs += count;
        let job = |number: u64| Job {
            brief: self.brief.clone(),
            approach,
            is_second: number % 2 == 1,
            from: from.clone(),
            spent_before: self.spent,
            rng: Rng::seed_from_u64(number),
            meter: Meter::default(),
        };
        (self.jobs - count..self.jobs).map(job).collect()
    }
}
