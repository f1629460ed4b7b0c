//! From the game in the player's terms to a snapshot.

use super::board::BoardSnapshot;
use super::description::{self as saved, Description, Motion, WaveSource};
use super::validate::boards;
use crate::field::{Graph, SavedFields, State};
use crate::grid::{Area, Cell, Fixed, Point};
use crate::level::{CreepKind, Destination, Lane, Level, MAX_RAIDERS, Rules, TowerKind};
use crate::script::CompletedObjectives;
use crate::sim::creeps::creep_index::CreepParts;
use crate::sim::creeps::glide::Glide;
use crate::sim::creeps::record::{CreepRecord, Payout};
use crate::sim::creeps::walk::{LaneOffset, Walk};
use crate::sim::horde::cues::Cued;
use crate::sim::orders::history::{Author, Change, History, UndoRecord};
use crate::sim::orders::waiting::{WaitingBuild, WaitingBuilds};
use crate::sim::raid::TourOutline;
use crate::sim::state::setup::SimRng;
use crate::sim::state::waves::{Release, WaveIndex};
use crate::sim::towers::weapon_delays::{Jam, WeaponDelays};
use crate::sim::{
    Air, BuildSite, Contest, Creep, CreepId, GameStatus, Leak, Locomotion, Owner, Position, Raid,
    Shot, Side, Statistics, Stock, Tower, TowerId, Tumble, Waves,
};
use crate::source::quote;

/// Turns names and cells into this version's numbers.
struct Resolver<'a> {
    level: &'a Level,
    rules: &'a Rules,
}

impl BoardSnapshot {
    /// The result has yet to be validated.
    pub fn rebuild(game: &Description, level: &Level, side: Side) -> Result<Self, String> {
        let rules = &level.rules;
        let resolver = Resolver { level, rules };
        let mut done = CompletedObjectives::default();
        for name in &game.objectives_done {
            done.insert(resolver.objective(name)?);
        }
        let towers = each(&game.towers, |tower| resolver.tower(tower))?;
        let graphs = boards(&towers, done, level)?;
        Ok(Self {
            status: GameStatus {
                tick: game.tick,
                gold: game.gold,
                gold_fraction: game.gold_fraction,
                lives: game.lives,
                score: game.score,
                kills: game.kills,
                outcome: game.outcome,
                difficulty: game.difficulty,
            },
            statistics: resolver.statistics(game)?,
            waves: Waves {
                begun: game.waves_begun,
                skipped: level.skipped_waves as u32,
                due: game.next_wave_at,
                releases: each(&game.groups_under_way, |group| resolver.release(group))?,
                is_backed_up: false,
            },
            rng: SimRng::from_words(game.dice),
            history: History(each(&game.undo, |step| resolver.undo_step(step))?.into()),
            waiting: WaitingBuilds(each(&game.waiting_builds, |build| resolver.waiting(build))?),
            delays: WeaponDelays {
                reloaded_at: game.reloaded_at,
                jams: game.jams.iter().map(jam).collect(),
            },
            raid: resolver.raid(game, done, &graphs)?,
            cued: Cued(game.events_done.iter().copied().collect()),
            contest: game
                .contest
                .as_ref()
                .map(|saved| resolver.contest(saved, side))
                .transpose()?,
            fields: SavedFields::at_rest(&level.fields, &graphs, game.repair_budget),
            heat: game.damage_map.clone(),
            creeps_released: game.creeps_released,
            creeps: each(&game.creeps, |creep| resolver.creep(creep))?,
            towers_built: game.towers_built,
            towers,
            shots: each(&game.shots, |shot| resolver.shot(shot))?,
        })
    }
}

impl Resolver<'_> {
    fn tower_kind(&self, name: &str) -> Result<TowerKind, String> {
        self.rules.tower_named(name).ok_or_else(|| self.rules.unknown_tower(name))
    }

    fn creep_kind(&self, name: &str) -> Result<CreepKind, String> {
        self.rules.creep_named(name).ok_or_else(|| self.rules.unknown_creep(name))
    }

    fn objective(&self, name: &str) -> Result<usize, String> {
        let position = self.level.objectives().iter().position(|objective| objective.name == name);
        position.ok_or_else(|| format!("unknown objective {}", quote(name)))
    }

    fn send(&self, name: &str) -> Result<usize, String> {
        let position = self.level.versus.as_ref().and_then(|versus| versus.send_named(name));
        position.ok_or_else(|| format!("unknown send {}", quote(name)))
    }

    fn release(&self, group: &saved::GroupUnderWay) -> Result<Release, String> {
        let &saved::GroupUnderWay { ref wave, group, began, sent, bonus } = group;
        let wave: WaveIndex = match wave {
            WaveSource::Wave(index) => WaveIndex::Listed(*index),
            WaveSource::Event(index) => WaveIndex::Cue(*index),
            WaveSource::Send(name) => WaveIndex::Sent(self.send(name)?),
        };
        Ok(Release { wave, group, began, sent, bonus })
    }

    fn contest(&self, saved: &saved::Contest, side: Side) -> Result<Contest, String> {
        let mut stocks = Vec::from_iter(self.level.sends().iter().map(Stock::opening));
        for (name, &stock) in &saved.stocks {
            stocks[self.send(name)?] = stock;
        }
        Ok(Contest {
            side,
            income: saved.income,
            stocks,
            incoming: each(&saved.incoming, |(at, name)| Ok((*at, self.send(name)?)))?.into(),
            fog_until: saved.fog_until,
            doors_shut_at: saved.doors_shut_at,
            has_conceded: saved.conceded,
            samples: saved.samples.clone(),
        })
    }

    fn stops(&self, names: Option<&[String]>) -> Result<Option<Vec<usize>>, String> {
        names.map(|names| each(names, |name| self.objective(name))).transpose()
    }

    fn state(&self, (cell, colour): saved::Spot) -> Result<State, String> {
        let state = self.level.fields.board().states_at(cell).nth(colour.into());
        state.ok_or_else(|| format!("a creep is bound for {cell}, which is not on the map"))
    }

    fn destination(&self, exit: Option<Cell>) -> Result<Destination, String> {
        let is_meant = |exits: &Vec<Cell>| match exit {
            Some(exit) => {
                exits.len() < self.level.map.exits().len() && exits.first() == Some(&exit)
            }
            None => exits.len() == self.level.map.exits().len(),
        };
        let index = self.level.destinations.iter().position(is_meant);
        index
            .map(Destination::new)
            .ok_or_else(|| "a creep is bound where no group of the level is".to_owned())
    }

    fn statistics(&self, game: &Description) -> Result<Statistics, String> {
        let leaks = each(&game.leaks, |leak| {
            Ok((
                (leak.wave, self.creep_kind(&leak.kind)?),
                Leak { count: leak.count, loot: leak.loot },
            ))
        })?;
        Ok(Statistics {
            sales: game.sales,
            most_weapons: game.most_weapons,
            leaks: leaks.into_iter().collect(),
            players: game.players.clone(),
        })
    }

    fn tower(&self, tower: &saved::Tower) -> Result<Tower, String> {
        let kind = self.tower_kind(&tower.kind)?;
        Ok(Tower {
            id: TowerId(tower.id),
            kind,
            area: Area::new(tower.at, self.rules[kind].size),
            builder: tower.builder,
            level: tower.upgrades,
            invested: tower.invested,
            targeting: tower.targeting,
            target: tower.target.map(CreepId),
            facing: tower.facing,
            spot: tower.throws_at,
            boost: tower.boost,
            shots: tower.shots,
            damage_dealt: tower.damage_dealt,
            kills: tower.kills,
            cooldown: tower.cooldown,
            jammed: tower.jammed,
        })
    }

    fn creep(&self, creep: &saved::Creep) -> Result<CreepParts, String> {
        let locomotion = match &creep.motion {
            Motion::Walking(walk) => Locomotion::Walking(self.walk(walk)?),
            Motion::Flying { goal } => Locomotion::Flying { goal: point(*goal) },
            Motion::Raiding(raiding) => {
                Locomotion::Raiding { to: self.state(raiding.to)?, is_out: raiding.is_out }
            }
            Motion::Tumbling(tumble) => Locomotion::Tumbling(Box::new(Tumble {
                walk: self.walk(&tumble.walk)?,
                velocity: point(tumble.velocity),
                air: tumble.throw.as_ref().map(air),
                credit: tumble.moved_by.map(TowerId),
            })),
        };
        let position = Position { now: point(creep.at), before: point(creep.before) };
        let record = CreepRecord {
            payout: Payout {
                wave: creep.wave,
                bounty: creep.bounty.unwrap_or(1000),
                bonus: creep.bonus,
                is_sent: creep.sent,
            },
            age: creep.age,
            walked: creep.walked,
            farthest: creep.farthest,
        };
        let creep = Creep {
            id: CreepId(creep.id),
            kind: self.creep_kind(&creep.kind)?,
            health: creep.health,
            full_health: creep.full_health,
            slow: creep.slow,
            slowed_until: creep.slowed_until,
            stun: creep.stun,
            hindered: creep.hindered,
            to_go: creep.to_go,
        };
        Ok((creep, position, locomotion, Glide::default(), record))
    }

    fn walk(&self, walk: &saved::Walk) -> Result<Walk, String> {
        Ok(Walk {
            state: self.state(walk.to)?,
            goal: point(walk.goal),
            heading: walk.heading,
            lane: LaneOffset(walk.lane.0, walk.lane.1),
            waiting: false,
            origin: self.state((walk.spawn, 0))?,
            destination: self.destination(walk.exit)?,
        })
    }

    fn raid(
        &self,
        game: &Description,
        done: CompletedObjectives,
        graphs: &[Graph],
    ) -> Result<Raid, String> {
        let mut tours = Vec::new();
        for creep in &game.creeps {
            let Motion::Raiding(raiding) = &creep.motion else { continue };
            let outline = TourOutline {
                kind: self.creep_kind(&creep.kind)?,
                destination: self.destination(raiding.exit)?,
                loot: raiding.loot,
                start: self.state(raiding.to)?,
                energy: raiding.jumps_left,
                working: raiding
                    .working_at
                    .as_deref()
                    .map(|name| self.objective(name))
                    .transpose()?,
                work_left: Fixed(raiding.work_left),
                to_come: 0,
                stops: self.stops(raiding.stops.as_deref())?,
            };
            tours.push((Owner::Raider(CreepId(creep.id)), outline));
        }
        if game.raiders_to_come.len() as u64 > MAX_RAIDERS {
            return Err("too many parties of raiders are to come".to_owned());
        }
        for party in &game.raiders_to_come {
            let kind = self.creep_kind(&party.kind)?;
            let lane = Lane { spawn: party.from, destination: self.destination(party.exit)? };
            let mut known = self.level.parties.iter();
            let index = known.position(|known| (known.kind, known.lane) == (kind, lane));
            let index =
                index.ok_or_else(|| format!("no {} sets out from {}", party.kind, party.from))?;
            let outline = TourOutline {
                kind,
                destination: lane.destination,
                loot: 0,
                start: self.state((party.from, 0))?,
                energy: self.level.script.as_ref().and_then(|script| script.energy),
                working: None,
                work_left: Fixed::ZERO,
                to_come: party.count,
                stops: self.stops(party.stops.as_deref())?,
            };
            tours.push((Owner::Party(index), outline));
        }
        let mut raid = Raid::with_done(done);
        for (owner, outline) in tours {
            raid.rebuild_plan(owner, outline, graphs, self.level)
                .map_err(|cause| format!("a raider: {cause}"))?;
        }
        Ok(raid)
    }

    fn shot(&self, shot: &saved::Shot) -> Result<(Shot, Position), String> {
        let position = Position::new(point(shot.at));
        let shot = Shot {
            tower: TowerId(shot.tower),
            number: shot.number,
            kind: self.tower_kind(&shot.kind)?,
            level: shot.upgrades,
            boost: shot.boost,
            target: CreepId(shot.target),
            aim: point(shot.aim),
            age: shot.age,
        };
        Ok((shot, position))
    }

    fn waiting(&self, build: &saved::WaitingBuild) -> Result<WaitingBuild, String> {
        let kind = self.tower_kind(&build.kind)?;
        let area = Area::new(build.at, self.rules[kind].size);
        Ok(WaitingBuild {
            site: BuildSite { kind, area, facing: build.facing },
            author: Author { player: build.player, stroke: build.stroke },
        })
    }

    fn undo_step(&self, step: &saved::UndoStep) -> Result<UndoRecord, String> {
        let change = match &step.change {
            saved::Change::Built(tower) => Change::Built(self.tower(tower)?),
            saved::Change::Upgraded(tower) => Change::Upgraded(self.tower(tower)?),
            saved::Change::Sold { tower, refund } => {
                Change::Sold { tower: self.tower(tower)?, refund: *refund }
            }
            saved::Change::Waiting => Change::Waiting,
            saved::Change::Adjusted(tower) => Change::Adjusted(self.tower(tower)?),
        };
        let author = Author { player: step.player, stroke: step.stroke };
        Ok(UndoRecord { tick: step.tick, author, change, effect: step.effect })
    }
}

fn each<T, U>(items: &[T], resolve: impl Fn(&T) -> Result<U, String>) -> Result<Vec<U>, String> {
    items.iter().map(resolve).collect()
}

const fn jam(jam: &saved::Jam) -> Jam {
    Jam { centre: point(jam.at), range: Fixed(jam.range), until: jam.until }
}

const fn air(throw: &saved::Throw) -> Air {
    Air {
        landing: point(throw.landing),
        height: Fixed(throw.height),
        rise: Fixed(throw.rise),
        left: throw.ticks_left,
        damage: throw.damage,
        splash: Fixed(throw.splash),
    }
}

const fn point((x, y): saved::Vector) -> Point {
    Point::new(Fixed(x), Fixed(y))
}
