//! The expert's next few builds for a game under way, and what they gain.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::SeedableRng;

use super::arsenal::Piece;
use super::brief::{Brief, Goal};
use super::design::Studio;
use super::layout::Layout;
use super::plan::{Plan, Progress};
use super::rehearsal::Rehearsal;
use super::search::Search;
use super::style::{Rng, Style};
use crate::balance::moves::Move;
use crate::balance::report::last_wave;
use crate::balance::work::Meter;
use crate::field::FlowFields;
use crate::grid::{Cell, Facing};
use crate::level::{Lane, Level, Wave};
use crate::session::{HintedTower, Site};
use crate::sim::{Fork, Simulation};

/// No round is begun after the first of these amounts of work. If that finds no hint, the search goes on to the second.
const WORK: [u64; 2] = [300_000, 900_000];
/// One design is for just the gold in hand, since that is all that the player is shown.
const OPENINGS: [f32; 2] = [1.0, 1.6];
const MAX_CLIMBING_WORK: u64 = 300_000;
/// A hint looks this many waves ahead, or fewer if they have more creeps than this between them.
const MAX_WAVES: usize = 4;
const MAX_CREEPS: u64 = 600;
/// With more creeps than this, each game takes so long that all the amounts of work are divided by `HASTE`.
const HUGE_CROWD: u64 = 3000;
const HASTE: u64 = 4;
const MAX_CELLS: usize = 128 * 128;
/// If less of the gold in hand can be spent than this, the next purchase is added, to save for.
const MIN_SHARE_SPENT: f32 = 0.85;
/// More purchases are also added to reach this many towers. One alone shows nothing of the maze to come.
const MIN_TOWERS: usize = 3;
/// If what the gold in hand buys gains nothing, this many larger sums are tried.
const MAX_EXTENSIONS: usize = 3;
/// Creeps are made this many times as tough, until some get through the board as it stands.
const TOUGHNESSES: [u32; 3] = [1, 2, 4];

pub struct Hint {
    /// In the order in which to build them.
    pub hinted_towers: Vec<HintedTower>,
    /// Whether the gain depends on shutting each gate as creeps come to it.
    pub works_gates: bool,
    /// The cells that creeps would cross with the builds.
    pub route: Vec<Cell>,
    /// Of the shortest route, as it is and with the builds.
    pub lengths: [f64; 2],
    /// `None` if no creep would get through in the next few waves, at any toughness that was tried.
    pub gain: Option<Gain>,
}

/// What happens in the real game if nothing more is built, as the board is and with a hint's builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain {
    /// The factor on creeps' health.
    pub toughness: u32,
    /// The first wave in which the two games differ, and the lives that it costs in each.
    pub wave: usize,
    pub lives: [u64; 2],
}

impl Hint {
    /// Whether a game has waves and gold to plan with, and is small enough to plan in a few seconds.
    pub fn is_possible(game: &Simulation) -> bool {
        let level: &Level = game.level();
        level.has_limits()
            && !level.is_puzzle()
            && !level.is_arena()
            && level.map.size().count() <= MAX_CELLS
    }

    /// `None` if the expert finds nothing that helps.
    pub async fn find(game: Fork) -> Option<Self> {
        let end: usize = horizon(&game);
        let waves = game.waves().begun().saturating_sub(1)..end;
        let crowd: u64 = waves.filter_map(|index| game.level().wave(index)).map(creeps_in).sum();
        let haste: u64 = if crowd > HUGE_CROWD { HASTE } else { 1 };
        let goal = Goal {
            challenge: None,
            end,
            may_sell: false,
            openings: OPENINGS,
            max_climbing_work: MAX_CLIMBING_WORK / haste,
        };
        let brief = Arc::new(Brief::new(game, goal).await);
        let mut search = Search::new(brief.clone());
        for work in WORK {
            while search.spent < work / haste {
                search.practise().await;
            }
            let whole: &Plan = search.champion_plan().expect("there has been a round");
            if let Some(hint) = Self::from_plan(whole, &brief).await {
                return Some(hint);
            }
        }
        None
    }

    /// The first stage of a plan that gains something.
    async fn from_plan(whole: &Plan, brief: &Brief) -> Option<Self> {
        let idle = Plan { works_gates: whole.works_gates, ..Plan::default() };
        let mut rehearser = Rehearser { brief, meter: Meter::default() };
        let baseline: Option<(u32, Losses)> = rehearser.first_losses(&idle).await;

        for pieces in stages(whole, brief) {
            let hinted_towers: Vec<HintedTower> = still_to_buy(&pieces, brief);
            if hinted_towers.is_empty() {
                continue;
            }
            let plan = Plan { moves: moves(&hinted_towers, &brief.start), ..idle.clone() };
            let mut gain: Option<Gain> = None;
            if let Some((toughness, before)) = &baseline {
                gain =
                    Gain::between(*toughness, before, &rehearser.losses(&plan, *toughness).await);
            }
            if gain.is_some() || baseline.is_none() {
                let [before, after]: [Layout; 2] = rehearser.layouts(&pieces).await;
                let route: Vec<Cell> =
                    brief.level.lanes.iter().flat_map(|lane| cells_of(*lane, &after)).collect();
                let lengths: [f64; 2] =
                    [before, after].map(|layout| shortest(&layout, &brief.level));
                return Some(Self {
                    hinted_towers,
                    works_gates: whole.works_gates,
                    route,
                    lengths,
                    gain,
                });
            }
        }
        None
    }
}

/// The lives lost to each wave, by its number.
type Losses = BTreeMap<usize, u64>;

impl Gain {
    /// `None` unless that wave costs fewer lives afterwards.
    fn between(toughness: u32, before: &Losses, after: &Losses) -> Option<Self> {
        let lives_in =
            |wave: &usize| [before, after].map(|losses| losses.get(wave).copied().unwrap_or(0));
        let wave: usize = *before
            .keys()
            .chain(after.keys())
            .filter(|wave| before.get(wave) != after.get(wave))
            .min()?;
        let lives: [u64; 2] = lives_in(&wave);
        (lives[1] < lives[0]).then_some(Self { toughness, wave, lives })
    }
}

struct Rehearser<'a> {
    brief: &'a Brief,
    meter: Meter,
}

impl Rehearser<'_> {
    async fn losses(&mut self, plan: &Plan, toughness: u32) -> Losses {
        let level = Arc::new(self.brief.level.with_health(toughness.into()));
        let played =
            Rehearsal::play(plan, level, None, f32::INFINITY, self.brief, &mut self.meter).await;
        let mut losses = Losses::new();
        for leak in played.leaks {
            // Stragglers count with the wave that is under way.
            *losses.entry(leak.wave.max(self.brief.start.waves().begun())).or_default() +=
                leak.lives;
        }
        losses
    }

    /// At the least toughness at which there are any. With a huge crowd, there is no time to try them all.
    async fn first_losses(&mut self, plan: &Plan) -> Option<(u32, Losses)> {
        for toughness in TOUGHNESSES {
            let losses: Losses = self.losses(plan, toughness).await;
            if !losses.is_empty() {
                return Some((toughness, losses));
            }
            if self.meter.spent > self.brief.goal.max_climbing_work {
                break;
            }
        }
        None
    }

    /// The board as it is, and with these pieces.
    async fn layouts(&mut self, pieces: &[Piece]) -> [Layout; 2] {
        let (style, rng) = (Style::plain(self.brief, 1.0), &mut Rng::seed_from_u64(0));
        let mut studio = Studio { brief: self.brief, style: &style, rng, meter: &mut self.meter };
        [studio.board(), studio.furnish(studio.board(), pieces).await]
    }
}

fn cells_of(lane: Lane, layout: &Layout) -> impl Iterator<Item = Cell> {
    let fields: &FlowFields = &layout.routes.fields;
    lane.route(fields).map(|state| fields.board().cell(state))
}

fn shortest(layout: &Layout, level: &Level) -> f64 {
    level.route_lengths(&layout.routes.fields).into_iter().flatten().fold(f64::INFINITY, f64::min)
}

/// The number of the last wave that a hint is for.
fn horizon(game: &Simulation) -> usize {
    let (level, next): (&Level, usize) = (game.level(), game.waves().begun());
    let mut creeps: u64 = game.creep_count() as u64;
    let mut end: usize = next;
    while let Some(wave) =
        level.wave(end).filter(|_| end < (next + MAX_WAVES).min(last_wave(level)))
    {
        creeps += creeps_in(wave);
        if creeps > MAX_CREEPS && (end > next || game.waves().is_releasing()) {
            break;
        }
        end += 1;
    }
    end
}

fn creeps_in(wave: &Wave) -> u64 {
    wave.groups.iter().map(|group| u64::from(group.count)).sum()
}

/// Boards that each have more of the plan. The first is what the gold in hand buys, unless that is too little to show.
fn stages(plan: &Plan, brief: &Brief) -> Vec<Vec<Piece>> {
    let (mut gold, mut reached): (f32, usize) = (brief.forecast.opening_gold, 0);
    let mut stages: Vec<Vec<Piece>> = Vec::new();
    while stages.len() <= MAX_EXTENSIONS && reached < plan.moves.len() {
        let Progress { moves, pieces } = plan.progress(gold, brief);
        if moves > reached {
            stages.push(pieces);
            reached = moves;
        }
        gold += (gold / 10.0).max(10.0);
    }
    if let [first, _, ..] = &stages[..] {
        let price: u64 =
            still_to_buy(first, brief).iter().map(|hinted| hinted.price(&brief.start)).sum();
        if (price as f32) < MIN_SHARE_SPENT * brief.start.status().gold as f32 {
            stages.remove(0);
        }
    }
    while stages.len() > 1 && still_to_buy(&stages[0], brief).len() < MIN_TOWERS {
        stages.remove(0);
    }
    stages
}

/// The pieces that are not there yet, or not at their level. Those that the gold in hand pays for come first.
fn still_to_buy(pieces: &[Piece], brief: &Brief) -> Vec<HintedTower> {
    let hinted = |piece: &Piece| {
        let tower = &brief.level.rules[piece.kind];
        let facing: Option<Facing> = tower.faces().then_some(piece.facing);
        let spot: Option<Cell> = piece.pit.filter(|_| tower.can_be_aimed()).map(|(pit, _)| pit);
        HintedTower {
            site: Site { kind: piece.kind, area: piece.area, facing },
            level: piece.level,
            spot,
        }
    };
    let game: &Simulation = &brief.start;
    let mut gold: u64 = game.status().gold;
    let (mut paid_for, mut saved_for): (Vec<HintedTower>, Vec<HintedTower>) = Default::default();
    for whole in pieces.iter().map(hinted).filter(|whole| whole.price(game) > 0) {
        let part: Option<HintedTower> = whole.within(gold, game);
        gold -= part.map_or(0, |part| part.price(game));
        if part == Some(whole) {
            paid_for.push(whole);
        } else {
            saved_for.push(whole);
        }
    }
    [paid_for, saved_for].concat()
}

fn moves(hinted_towers: &[HintedTower], game: &Simulation) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    for hinted in hinted_towers {
        if hinted.tower(game).is_none() {
            moves.push(Move::Build(hinted.site));
        }
        let at = hinted.site.area.corner;
        moves.extend(hinted.changes(game).into_iter().map(|change| Move::Change(at, change)));
    }
    moves
}
