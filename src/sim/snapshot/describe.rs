//! From a snapshot to the game in the player's terms.

use super::board::BoardSnapshot;
use super::description::{self as saved, Description, Motion, WaveSource};
use crate::field::{Graph, State};
use crate::grid::{Cell, Point};
use crate::level::{Destination, Level, Rules};
use crate::script::Objective;
use crate::sim::creeps::creep_index::CreepParts;
use crate::sim::creeps::walk::Walk;
use crate::sim::orders::history::{Change, UndoRecord};
use crate::sim::orders::waiting::WaitingBuild;
use crate::sim::raid::TourOutline;
use crate::sim::state::waves::{Release, WaveIndex};
use crate::sim::towers::weapon_delays::Jam;
use crate::sim::{Air, Contest, Leak, Locomotion, Owner, Position, Raid, Shot, Tower};

struct Describer<'a> {
    level: &'a Level,
    graph: &'a Graph,
    rules: &'a Rules,
    objectives: &'a [Objective],
    raid: &'a Raid,
}

impl BoardSnapshot {
    fn describer<'a>(&'a self, level: &'a Level) -> Describer<'a> {
        let (rules, objectives) = (&*level.rules, level.objectives());
        Describer { level, graph: level.fields.board(), rules, objectives, raid: &self.raid }
    }

    pub(in crate::sim) fn describe_creep(&self, parts: &CreepParts, level: &Level) -> saved::Creep {
        self.describer(level).creep(parts)
    }

    pub fn describe(&self, level: &Level) -> Description {
        let describer = self.describer(level);
        let Describer { rules, objectives, .. } = describer;
        let parties = self.raid.plans().filter(|(owner, _)| matches!(owner, Owner::Party(_)));
        let done = (0..objectives.len()).filter(|&index| self.raid.done().contains(index));
        Description {
            tick: self.status.tick,
            gold: self.status.gold,
            gold_fraction: self.status.gold_fraction,
            lives: self.status.lives,
            score: self.status.score,
            kills: self.status.kills,
            outcome: self.status.outcome,
            difficulty: self.status.difficulty,
            dice: self.rng.words(),
            repair_budget: self.fields.budget(),
            waves_begun: self.waves.begun,
            next_wave_at: self.waves.due,
            groups_under_way: self
                .waves
                .releases
                .iter()
                .map(|release| group(release, level))
                .collect(),
            objectives_done: describer.names(done),
            events_done: self.cued.0.iter().copied().collect(),
            raiders_to_come: parties.map(|(_, plan)| describer.party(plan.outline())).collect(),
            towers_built: self.towers_built,
            creeps_released: self.creeps_released,
            towers: self.towers.iter().map(|tower| describer.tower(tower)).collect(),
            creeps: self.creeps.iter().map(|parts| describer.creep(parts)).collect(),
            shots: self
                .shots
                .iter()
                .map(|(shot, position)| describer.shot(shot, position))
                .collect(),
            waiting_builds: self.waiting.iter().map(|build| describer.waiting(build)).collect(),
            undo: self.history.0.iter().map(|entry| describer.undo_step(entry)).collect(),
            damage_map: self.heat.clone(),
            players: self.statistics.players.clone(),
            reloaded_at: self.delays.reloaded_at,
            jams: self.delays.jams.iter().map(jam).collect(),
            sales: self.statistics.sales,
            most_weapons: self.statistics.most_weapons,
            leaks: self
                .statistics
                .leaks
                .iter()
                .map(|(&(wave, kind), &Leak { count, loot })| saved::Leak {
                    wave,
                    kind: rules[kind].name.clone(),
                    count,
                    loot,
                })
                .collect(),
            contest: self.contest.as_ref().map(|contest| describer.contest(contest)),
            second_board: None,
        }
    }
}

impl Describer<'_> {
    fn spot(&self, state: State) -> saved::Spot {
        (self.graph.cell(state), self.graph.colour(state))
    }

    fn exit(&self, destination: Destination) -> Option<Cell> {
        let exits = &self.level.destinations[destination.index()];
        (exits.len() < self.level.map.exits().len()).then(|| exits[0])
    }

    fn names(&self, objectives: impl IntoIterator<Item = usize>) -> Vec<String> {
        objectives.into_iter().map(|index| self.objectives[index].name.clone()).collect()
    }

    fn contest(&self, contest: &Contest) -> saved::Contest {
        let name = |send: usize| self.level.sends()[send].name.clone();
        saved::Contest {
            income: contest.income,
            stocks: (0..contest.stocks.len())
                .map(name)
                .zip(contest.stocks.iter().copied())
                .collect(),
            incoming: contest.incoming.iter().map(|&(at, send)| (at, name(send))).collect(),
            fog_until: contest.fog_until,
            doors_shut_at: contest.doors_shut_at,
            conceded: contest.has_conceded,
            samples: contest.samples.clone(),
        }
    }

    fn party(&self, tour: TourOutline) -> saved::RaidersToCome {
        saved::RaidersToCome {
            kind: self.rules[tour.kind].name.clone(),
            from: self.graph.cell(tour.start),
            exit: self.exit(tour.destination),
            count: tour.to_come,
            stops: tour.stops.map(|stops| self.names(stops)),
        }
    }

    fn tower(&self, tower: &Tower) -> saved::Tower {
        saved::Tower {
            id: tower.id.0,
            kind: self.rules[tower.kind].name.clone(),
            at: tower.area.corner,
            builder: tower.builder,
            upgrades: tower.level,
            invested: tower.invested,
            targeting: tower.targeting,
            target: tower.target.map(|id| id.0),
            facing: tower.facing,
            throws_at: tower.spot,
            boost: tower.boost,
            shots: tower.shots,
            damage_dealt: tower.damage_dealt,
            kills: tower.kills,
            cooldown: tower.cooldown,
            jammed: tower.jammed,
        }
    }

    fn creep(&self, (creep, position, locomotion, glide, record): &CreepParts) -> saved::Creep {
        let motion = match locomotion {
            Locomotion::Walking(walk) => Motion::Walking(self.walk(walk)),
            Locomotion::Flying { goal } => Motion::Flying { goal: vector(*goal) },
            Locomotion::Raiding { to, is_out } => {
                let plan = self.raid.plan(Owner::Raider(creep.id));
                let tour = plan.expect("every raider has a plan").outline();
                Motion::Raiding(saved::Raiding {
                    to: self.spot(*to),
                    is_out: *is_out,
                    exit: self.exit(tour.destination),
                    loot: tour.loot,
                    jumps_left: tour.energy,
                    working_at: self.names(tour.working).pop(),
                    work_left: tour.work_left.0,
                    stops: tour.stops.map(|stops| self.names(stops)),
                })
            }
            Locomotion::Tumbling(tumble) => Motion::Tumbling(Box::new(saved::Tumble {
                walk: self.walk(&tumble.walk),
                velocity: vector(tumble.velocity),
                moved_by: tumble.credit.map(|id| id.0),
                throw: tumble.air.as_ref().map(throw),
            })),
        };
        saved::Creep {
            id: creep.id.0,
            kind: self.rules[creep.kind].name.clone(),
            health: creep.health,
            full_health: creep.full_health,
            at: vector(position.now),
            before: vector(position.before),
            to_go: glide.to_go(creep),
            slow: creep.slow,
            slowed_until: creep.slowed_until,
            stun: creep.stun,
            hindered: creep.hindered,
            bounty: Some(record.payout.bounty).filter(|&factor| factor != 1000),
            wave: record.payout.wave,
            bonus: record.payout.bonus,
            sent: record.payout.is_sent,
            age: record.age,
            walked: record.walked,
            farthest: record.farthest,
            motion,
        }
    }

    fn walk(&self, walk: &Walk) -> saved::Walk {
        saved::Walk {
            to: self.spot(walk.state),
            goal: vector(walk.goal),
            heading: walk.heading,
            lane: (walk.lane.0, walk.lane.1),
            spawn: self.graph.cell(walk.origin),
            exit: self.exit(walk.destination),
        }
    }

    fn shot(&self, shot: &Shot, position: &Position) -> saved::Shot {
        saved::Shot {
            tower: shot.tower.0,
            number: shot.number,
            kind: self.rules[shot.kind].name.clone(),
            upgrades: shot.level,
            boost: shot.boost,
            target: shot.target.0,
            at: vector(position.now),
            aim: vector(shot.aim),
            age: shot.age,
        }
    }

    fn waiting(&self, WaitingBuild { site, author }: &WaitingBuild) -> saved::WaitingBuild {
        saved::WaitingBuild {
            kind: self.rules[site.kind].name.clone(),
            at: site.area.corner,
            facing: site.facing,
            player: author.player,
            stroke: author.stroke,
        }
    }

    fn undo_step(
        &self,
        UndoRecord { tick, author, change, effect }: &UndoRecord,
    ) -> saved::UndoStep {
        let change = match change {
            Change::Built(tower) => saved::Change::Built(self.tower(tower)),
            Change::Upgraded(tower) => saved::Change::Upgraded(self.tower(tower)),
            Change::Sold { tower, refund } => {
                saved::Change::Sold { tower: self.tower(tower), refund: *refund }
            }
            Change::Waiting => saved::Change::Waiting,
            Change::Adjusted(tower) => saved::Change::Adjusted(self.tower(tower)),
        };
        saved::UndoStep {
            tick: *tick,
            player: author.player,
            stroke: author.stroke,
            change,
            effect: *effect,
        }
    }
}

fn group(release: &Release, level: &Level) -> saved::GroupUnderWay {
    let wave = match release.wave {
        WaveIndex::Listed(index) => WaveSource::Wave(index),
        WaveIndex::Cue(index) => WaveSource::Event(index),
        WaveIndex::Sent(index) => WaveSource::Send(level.sends()[index].name.clone()),
    };
    saved::GroupUnderWay {
        wave,
        group: release.group,
        began: release.began,
        sent: release.sent,
        bonus: release.bonus,
    }
}

const fn jam(jam: &Jam) -> saved::Jam {
    saved::Jam { at: vector(jam.centre), range: jam.range.0, until: jam.until }
}

const fn throw(air: &Air) -> saved::Throw {
    saved::Throw {
        landing: vector(air.landing),
        height: air.height.0,
        rise: air.rise.0,
        ticks_left: air.left,
        damage: air.damage,
        splash: air.splash.0,
    }
}

const fn vector(point: Point) -> saved::Vector {
    (point.x.0, point.y.0)
}
