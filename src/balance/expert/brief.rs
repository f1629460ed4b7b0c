//! All that stays the same through a search.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::platform::collections::HashSet;

use super::arsenal::Arsenal;
use super::builder::Builder;
use super::forecast::{Forecast, Tread};
use super::plan::Plan;
use super::style::Style;
use crate::balance::gates::Gates;
use crate::balance::work::Meter;
use crate::grid::{Area, Cell};
use crate::level::{Challenge, Level};
use crate::sim::{CreepId, Fork, Outcome};
use crate::units::TICKS_PER_SECOND;

/// To see what working the gates does, every so many walkers is followed, until there are enough.
const FOLLOWED_EVERY: u64 = 3;
const MAX_FOLLOWED: usize = 6;
const MAX_FOLLOWED_TICKS: u32 = 240 * TICKS_PER_SECOND;

/// What the expert is asked for.
#[derive(Clone, Copy)]
pub struct Goal {
    pub challenge: Option<Challenge>,
    /// The number of the last wave to be played.
    pub end: usize,
    /// Whether a plan may sell anything but a gate's wall.
    pub may_sell: bool,
    /// Two plans' first designs, in times the gold at the start. The smaller begins better, and the larger leaves more room.
    pub openings: [f32; 2],
    /// A job that has done this much work plays no more games, as on a level with a huge crowd.
    pub max_climbing_work: u64,
}

pub struct Brief {
    /// The game that the expert takes on from.
    pub start: Fork,
    pub level: Arc<Level>,
    pub goal: Goal,
    pub arsenal: Arsenal,
    pub forecast: Forecast,
    pub gates: Option<Gates>,
    /// The forecast while the gates are worked, and the cells that walkers cross then.
    gated: Option<(Forecast, HashSet<Cell>)>,
}

impl Brief {
    pub async fn new(start: Fork, goal: Goal) -> Self {
        let Goal { challenge, end, .. } = goal;
        let level: Arc<Level> = start.level().clone();
        let mut brief = Self {
            goal,
            arsenal: Arsenal::new(&level),
            forecast: Forecast::new(&start, end, &[]),
            gates: Gates::find(&level).filter(|_| challenge != Some(Challenge::NoSelling)),
            gated: None,
            start,
            level,
        };
        if brief.gates.is_some() {
            let walks: Vec<Vec<Tread>> = brief.follow_walkers().await;
            let walked: HashSet<Cell> = walks.iter().flatten().map(|tread| tread.cell).collect();
            brief.gated = Some((Forecast::new(&brief.start, end, &walks), walked));
        }
        brief
    }

    /// Its threats and gold are those of the plain forecast. Only the ways differ.
    pub fn forecast_for(&self, style: &Style) -> &Forecast {
        self.gated.as_ref().filter(|_| style.works_gates).map_or(&self.forecast, |(gated, _)| gated)
    }

    /// Whether a tower would be in the way while the gates are worked.
    pub fn hinders_gates(&self, area: Area) -> bool {
        self.gates.as_ref().zip(self.gated.as_ref()).is_some_and(|(gates, (_, walked))| {
            gates.are_blocked_by(area) || area.cells().any(|cell| walked.contains(&cell))
        })
    }

    pub fn may_sell(&self) -> bool {
        self.goal.may_sell && self.goal.challenge != Some(Challenge::NoSelling)
    }

    /// Where some walkers spend their time, if the gates are worked and nothing else is done.
    async fn follow_walkers(&self) -> Vec<Vec<Tread>> {
        let (mut game, mut builder, mut meter) =
            (self.start.fork(), Builder::default(), Meter::default());
        let plan = Plan { works_gates: true, ..Plan::default() };
        let mut walks: BTreeMap<CreepId, Vec<Tread>> = BTreeMap::new();
        for _ in 0..MAX_FOLLOWED_TICKS {
            builder.act(&mut game, &plan, self);
            game.tick();
            let walkers =
                game.creeps().filter(|(.., locomotion)| locomotion.destination().is_some());
            let mut followed =
                Vec::from_iter(walkers.filter(|(creep, ..)| creep.id.0 % FOLLOWED_EVERY == 1));
            followed.sort_by_key(|(creep, ..)| creep.id);
            if walks.len() == MAX_FOLLOWED
                && followed.first().is_none_or(|(creep, ..)| !walks.contains_key(&creep.id))
            {
                break;
            }
            for (creep, position, _) in followed {
                if walks.len() < MAX_FOLLOWED {
                    walks.entry(creep.id).or_default();
                }
                let Some(treads) = walks.get_mut(&creep.id) else { break };
                let (cell, time) = (position.now.cell(), game.rules()[creep.kind].speed.0.cells());
                match treads.last_mut().filter(|last| last.cell == cell) {
                    Some(last) => last.time += time,
                    None => treads.push(Tread { cell, time }),
                }
            }
            if game.status().outcome == Outcome::Lost {
                game.revive();
            }
            meter.count_tick(&game, 0);
            meter.breathe().await;
        }
        walks.into_values().collect()
    }
}
