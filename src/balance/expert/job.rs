//! The making of one plan, and the trying of it in real games.

use std::sync::Arc;

use rand::RngExt;

use super::brief::Brief;
use super::design::Studio;
use super::plan::Plan;
use super::planning::Revision;
use super::rehearsal::{Earlier, Rehearsal};
use super::style::{Rng, Style};
use crate::balance::margin::{MAX_STEP, has_margin, health_at};
use crate::balance::work::Meter;
use crate::level::Level;

/// The work for a plan's designs at first. It grows by this share of all the work that has been done.
const DESIGN_WORK: u64 = 150_000;
const DESIGN_WORK_GROWTH: u64 = 64;
/// A revision gets this many times less.
const REVISIONS_IN_A_DESIGN: u64 = 3;

/// About twice the health.
const FIRST_STEP: i32 = 16;
const MAX_LEAP: f32 = 10.0;

/// A game that is lost is given up once its loss is this many times the lives.
const MAX_LOSS: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Approach {
    Design,
    Revise,
    Tweak,
    /// The plan as it is or, in every second job, with all its waves sent early.
    Repeat,
    /// With some more of them sent early.
    Hurry,
}

pub struct Contender {
    pub style: Style,
    pub plan: Plan,
    /// The highest step of health at which the plan is known to win.
    pub won: Option<i32>,
    /// The step of its last game, and that game. In practice, it is the one that the plan fails.
    pub step: i32,
    pub game: Rehearsal,
}

impl Contender {
    pub fn beats(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|contender| (contender.won, contender.step));
        own > others || own == others && self.game.beats(&other.game)
    }
}

pub struct Job {
    pub brief: Arc<Brief>,
    pub approach: Approach,
    /// Whether the job's number is odd.
    pub is_second: bool,
    /// The plan to start from, and to beat.
    pub from: Option<Arc<Contender>>,
    /// All the work of the search so far.
    pub spent_before: u64,
    pub rng: Rng,
    pub meter: Meter,
}

impl Job {
    pub async fn play_as_it_is(mut self) -> Contender {
        let (style, plan) = self.make().await;
        let game: Rehearsal = self.rehearse(&plan, 0).await;
        Contender { style, plan, won: game.is_success().then_some(0), step: 0, game }
    }

    /// Finds the step at which a new plan fails, unless that is lower than the old plan's. Returns its work too.
    pub async fn climb(mut self) -> (Contender, u64) {
        let (style, plan) = self.make().await;
        let can_be_won: bool = has_margin(&self.brief.level);
        let lives = self.brief.start.status().lives as f32;
        let first: i32 = if can_be_won { FIRST_STEP } else { 0 };
        let mut step: i32 = self.from.as_ref().map_or(first, |from| from.step);
        let (mut won, mut failed): (Option<i32>, Option<(i32, Rehearsal)>) = (None, None);
        let (step, game): (i32, Rehearsal) = loop {
            let game: Rehearsal = self.rehearse(&plan, step).await;
            // Every life to spare is a sign of much more to spare.
            let room: f32 =
                if game.is_success() { 1.0 - game.loss / lives } else { game.loss / lives / 2.0 };
            let leap: i32 = 1 + (MAX_LEAP * (room * room).min(4.0)) as i32;
            let is_success: bool = game.is_success();
            won = if is_success { Some(step) } else { won };
            let latest: (i32, Rehearsal) =
                failed.take().filter(|_| is_success).unwrap_or((step, game));
            let has_failed: bool = !latest.1.is_success();
            let next: i32 = match won {
                Some(won) if has_failed => won + (latest.0 - won + 1) / 2,
                Some(won) => (won + leap).min(MAX_STEP),
                None if self.from.is_none() => (step - leap).max(-MAX_STEP),
                None => step,
            };
            if next == latest.0
                || !can_be_won
                || self.meter.spent > self.brief.goal.max_climbing_work
            {
                break latest;
            }
            failed = has_failed.then_some(latest);
            step = next;
        };
        // A plan that fails less badly than the old one takes over what that has won.
        let won: Option<i32> = won.or(self.from.and_then(|from| from.won));
        (Contender { style, plan, won, step, game }, self.meter.spent)
    }

    async fn make(&mut self) -> (Style, Plan) {
        let style: Style = self.style();
        // A level's maker may know of a place that is too small for the annealing to find.
        let takes_suggestions: bool = self.from.is_some() && !self.is_second;
        let Self { brief, from, rng, meter, .. } = self;
        let mut studio = Studio { brief, style: &style, rng, meter };
        let work: u64 = DESIGN_WORK + self.spent_before / DESIGN_WORK_GROWTH;
        let plan: Plan = match (self.approach, from) {
            (Approach::Design, _) | (_, None) => {
                let gold: f32 = brief.forecast.opening_gold;
                let to: f32 = gold * brief.goal.openings[usize::from(self.is_second)];
                let opening: Plan =
                    if takes_suggestions { Plan::suggested(brief) } else { Plan::default() };
                studio.revise(&opening, Revision { from: gold, to, is_afresh: true }, work).await
            }
            (Approach::Revise, Some(from)) => {
                let revision: Revision = studio.revision_after(&from.game);
                studio.revise(&from.plan, revision, work / REVISIONS_IN_A_DESIGN).await
            }
            (Approach::Tweak, Some(from)) => studio.tweak(&from.plan).await,
            (Approach::Repeat, Some(from)) => Plan {
                hurried: if self.is_second { u64::MAX } else { from.plan.hurried },
                ..from.plan.clone()
            },
            (Approach::Hurry, Some(from)) => {
                let some: u64 = rng.random::<u64>() & rng.random::<u64>();
                Plan { hurried: from.plan.hurried | some, ..from.plan.clone() }
            }
        };
        (style, plan)
    }

    fn style(&mut self) -> Style {
        let Some(from) = &self.from else {
            let works_gates: bool = self.brief.gates.is_some() && self.is_second;
            return Style {
                works_gates,
                ..Style::plain(&self.brief, health_at(FIRST_STEP) as f32)
            };
        };
        let mut style: Style = from.style.clone();
        style.health = health_at(from.step) as f32;
        if matches!(self.approach, Approach::Design | Approach::Revise) {
            style.learn(&from.game, &self.brief, &mut self.rng);
            if self.rng.random() {
                style.vary(&self.brief, &mut self.rng);
            }
        }
        if self.approach == Approach::Design {
            style.works_gates =
                self.brief.gates.is_some() && (style.works_gates || !self.is_second);
        }
        style
    }

    async fn rehearse(&mut self, plan: &Plan, step: i32) -> Rehearsal {
        let rival: Option<&Contender> = self.from.as_deref().filter(|from| from.step == step);
        let level: Arc<Level> = match rival {
            Some(rival) => rival.game.level.clone(),
            None => Arc::new(self.brief.level.with_health(health_at(step))),
        };
        let earlier = rival.map(|rival| Earlier { plan: &rival.plan, rehearsal: &rival.game });
        let limit: f32 = MAX_LOSS * self.brief.start.status().lives as f32;
        let max_loss: f32 = rival.map_or(limit, |rival| rival.game.loss.min(limit));
        Rehearsal::play(plan, level, earlier, max_loss, &self.brief, &mut self.meter).await
    }
}
