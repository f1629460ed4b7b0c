//! What the routes will be once the field's repair has finished, and how a build would change them.
//! The preview works on copies of the field, so it uses none of the game's repair budget.

use std::borrow::Cow;

use bevy::platform::collections::HashSet;

use super::tours::TourPreview;
use crate::field::{FlowFields, Graph, Next, State, in_cells};
use crate::grid::Cell;
use crate::level::{Destination, Lane, Level, set_repair_budget};
use crate::session::{Detour, Site};
use crate::sim::{Refusal, Simulation};

/// The states that a copy examines in a frame: a few milliseconds, and all that a small map ever needs.
const WORK_PER_FRAME: u32 = 150_000;

/// Every lane's route, in fully repaired fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Routes {
    /// The length of each lane's route, in cells.
    pub lengths: Vec<f64>,
    /// Every step once for each destination, however many routes share it. Raiders follow their tour,
    /// so a spawn that only they use has no steps.
    pub steps: Vec<RouteStep>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RouteStep {
    pub from: Cell,
    pub to: Cell,
    pub is_jump: bool,
    pub destination: Destination,
    /// Cells to go from the end of this step.
    pub beyond: f32,
}

impl Routes {
    fn of(fields: &FlowFields, lanes: &[Lane], raiders_gates: &HashSet<Cell>) -> Self {
        let graph = fields.board();
        let mut routes = Self::default();
        let mut seen = HashSet::new();
        for &lane in lanes {
            let (field, start, destination) =
                (lane.field(fields), lane.start(graph), lane.destination);
            let length = |state: State| field.distance(state).map_or(f64::INFINITY, in_cells);
            routes.lengths.push(length(start));
            if raiders_gates.contains(&lane.spawn) {
                continue;
            }
            let steps = field
                .route(start)
                .zip(field.route(start).skip(1))
                .take_while(|&(from, _)| seen.insert((destination.index(), from)));
            routes.steps.extend(steps.map(|(from, to)| RouteStep {
                from: graph.cell(from),
                to: graph.cell(to),
                is_jump: matches!(field.next(from), Next::Jump(_)),
                destination,
                beyond: length(to) as f32,
            }));
        }
        routes
    }

    pub fn shortest(&self) -> f64 {
        self.lengths.iter().copied().fold(f64::INFINITY, f64::min)
    }

    /// The (before, after) lengths of the route that changes most, or else of the shortest.
    pub fn change_to(&self, after: &Self) -> (f64, f64) {
        let pairs = self.lengths.iter().copied().zip(after.lengths.iter().copied());
        pairs
            .max_by(|a, b| {
                (a.1 - a.0).abs().total_cmp(&(b.1 - b.0).abs()).then(b.0.total_cmp(&a.0))
            })
            .unwrap_or_default()
    }
}

/// The preview is kept from frame to frame, so that it recomputes only what has changed.
pub struct RoutePreview {
    /// A copy of the game's field, which has the game's board as of `edits` edits.
    settled: FlowFields,
    edits: u64,
    routes: Routes,
    /// How often `routes` has been worked out again.
    version: u32,
    raiders_gates: HashSet<Cell>,
    /// Each previewed site, with the verdict that an order to build it would get.
    verdicts: Vec<(Site, Result<(), Refusal>)>,
    /// The sites that `preview` assumes, and the routes that they would make.
    assumed: Vec<Site>,
    trial: FlowFields,
    preview: Option<Routes>,
    tour_preview: TourPreview,
}

impl RoutePreview {
    pub fn new(game: &Simulation) -> Self {
        let mut settled = game.fields().clone();
        settled.settle();
        set_repair_budget(&mut settled, WORK_PER_FRAME);
        let raiders_gates = raiders_gates(game.level());
        let routes = Routes::of(&settled, &game.level().lanes, &raiders_gates);
        Self {
            trial: settled.clone(),
            edits: game.fields()[0].edits(),
            settled,
            routes,
            version: 0,
            raiders_gates,
            verdicts: Vec::new(),
            assumed: Vec::new(),
            preview: None,
            tour_preview: TourPreview::default(),
        }
    }

    /// Catches up with `game`, and previews building `sites` in order.
    pub fn update(&mut self, game: &Simulation, sites: &[Site]) {
        let (board, lanes) = (&game.fields()[0], &game.level().lanes);
        let is_changed = std::mem::replace(&mut self.edits, board.edits()) != board.edits();
        if is_changed {
            self.settled.conform_to(board.graph());
            self.tour_preview = TourPreview::default();
        }
        if self.settled.is_repairing() && comes_to_rest(&mut self.settled) {
            self.routes = Routes::of(&self.settled, lanes, &self.raiders_gates);
            self.version += 1;
        }
        self.verdicts = judge(game, sites, &[]);
        self.tour_preview.update(game, &self.verdicts);
        if !self.tour_preview.blocked.is_empty() {
            self.verdicts = judge(game, sites, &self.tour_preview.blocked);
        }
        let assumed: Vec<Site> = self
            .verdicts
            .iter()
            .filter(|(_, verdict)| will_stand(*verdict))
            .map(|&(site, _)| site)
            .collect();
        if is_changed || assumed != self.assumed {
            self.trial.conform_to(board.graph());
            for site in assumed.iter() {
                self.trial.edit(site.area, site.ground_in(game));
            }
            self.assumed = assumed;
            self.preview = None;
        }
        if self.trial.is_repairing() && comes_to_rest(&mut self.trial) && !self.assumed.is_empty() {
            self.preview = Some(Routes::of(&self.trial, lanes, &self.raiders_gates));
        }
    }

    pub const fn routes(&self) -> &Routes {
        &self.routes
    }

    /// A counter that rises whenever the routes may have changed.
    pub const fn version(&self) -> u32 {
        self.version
    }

    pub fn verdicts(&self) -> &[(Site, Result<(), Refusal>)] {
        &self.verdicts
    }

    /// The routes that would result, if any of the sites can be built. On a large map it takes some frames.
    pub const fn preview(&self) -> Option<&Routes> {
        self.preview.as_ref()
    }

    /// How the sites would change the featured tour, if at all.
    pub const fn detour(&self) -> Option<&Detour> {
        self.tour_preview.detour.as_ref()
    }
}

/// Does a frame's work on a field, and returns whether that finished its repair.
fn comes_to_rest(field: &mut FlowFields) -> bool {
    field.repair();
    !field.is_repairing()
}

/// An occupied site is built as soon as it clears.
const fn will_stand(verdict: Result<(), Refusal>) -> bool {
    matches!(verdict, Ok(()) | Err(Refusal::Occupied))
}

fn judge(game: &Simulation, sites: &[Site], blocked: &[Site]) -> Vec<(Site, Result<(), Refusal>)> {
    let mut graphs = Vec::from_iter(game.fields().graphs().into_iter().map(Cow::Borrowed));
    let mut spent = 0;
    let mut verdicts = Vec::with_capacity(sites.len());
    for (i, &site) in sites.iter().enumerate() {
        let (price, ground) = (game.rules()[site.kind].cost, site.ground_in(game));
        let boards: Vec<&Graph> = graphs.iter().map(AsRef::as_ref).collect();
        let mut verdict = game.check_site(&boards, site.area, ground, spent + price);
        let seals = |(index, graph): (usize, &&Graph)| {
            graph.would_strand(site.area, game.level().starts(Destination::new(index)))
        };
        if verdict == Err(Refusal::Occupied) && boards.iter().enumerate().any(seals) {
            verdict = Err(Refusal::BlocksRoute);
        }
        if blocked.contains(&site) {
            verdict = Err(Refusal::BlocksRaider);
        }
        if will_stand(verdict) && i + 1 < sites.len() {
            spent += price;
            for graph in &mut graphs {
                graph.to_mut().set_ground(site.area, ground);
            }
        }
        verdicts.push((site, verdict));
    }
    verdicts
}

/// The spawns from which raiders set out on a tour, and nothing else walks.
fn raiders_gates(level: &Level) -> HashSet<Cell> {
    let cued = level.cues.iter().flat_map(|cue| &cue.wave);
    let groups = level.waves.iter().chain(cued).flat_map(|wave| &wave.groups);
    let (mut raiders, mut walkers) = (HashSet::new(), HashSet::new());
    for group in groups.filter(|group| !level.rules[group.creep].flies) {
        let is_on_tour = level.script.is_some() && level.rules[group.creep].raids.is_some();
        match (is_on_tour, group.from) {
            (true, from) => raiders.extend(from),
            (false, Some(from)) => _ = walkers.insert(from),
            (false, None) => return HashSet::new(),
        }
    }
    raiders.retain(|gate| !walkers.contains(gate));
    raiders
}
