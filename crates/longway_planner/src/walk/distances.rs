//! Lower bounds on the way from each site to each required objective.

use rustc_hash::FxHashMap;

use super::network::{Arc, Network};
use super::paths::Paths;
use crate::set::Set;
use crate::task::WorkMeter;

/// Two of these add up within 32 bits.
pub(super) const UNREACHABLE: u32 = u32::MAX / 2;
/// Longer distances are stored as this, which is still a lower bound. Two of them are less than `UNREACHABLE`.
pub(super) const MAX_DISTANCE: u32 = UNREACHABLE / 2;
/// An objective with more places than this is treated as one wide place.
const MAX_PLACES_APART: usize = 6;
const MAX_TARGETS: usize = 1024;
/// Finding one detour looks at every pair of a site and a target.
const MAX_DETOUR_PAIRS: usize = 100_000;

/// A table for one measure: cost, or energy.
#[derive(Default)]
pub(super) struct Table {
    targets: usize,
    /// A row for each site, then one for each target, then one for the starts.
    cells: Vec<u32>,
}

impl Table {
    /// The distances from there to each target.
    pub fn row(&self, row: usize) -> &[u32] {
        &self.cells[row * self.targets..][..self.targets]
    }
}

/// The target that stands for all the ends, which is no distance away if the tour may end anywhere.
pub(super) const END: u32 = 0;

/// A site that adds at least `cost` to a walk, whichever two other places it is put between.
pub(super) struct Detour<const W: usize> {
    pub cost: u32,
    /// The required objectives that can be done nowhere else.
    pub only_here: Set<W>,
    pub objectives: Set<W>,
}

/// A *target* is a place of an objective, or the ends. Objectives that share one share a column.
pub(super) struct Distances<const W: usize> {
    /// For each objective, its targets.
    pub targets_of: Vec<std::ops::Range<usize>>,
    pub targets: Vec<u32>,
    /// For each site, if it is a detour from any route.
    pub detours: Vec<Option<Detour<W>>>,
    sites: usize,
    pub cost: Table,
    pub energy: Option<Table>,
}

impl<const W: usize> Distances<W> {
    pub const fn row_of_target(&self, target: u32) -> usize {
        self.sites + target as usize
    }

    pub const fn row_of_starts(&self) -> usize {
        self.sites + self.cost.targets
    }

    /// `None` if the tables would not fit in `memory`.
    pub async fn measure(
        network: &Network<'_, W>,
        memory: usize,
        meter: &WorkMeter,
    ) -> Option<Self> {
        let problem = network.problem;
        let few = |objective: &usize| network.places_of(*objective).len() <= MAX_PLACES_APART;
        let apart = network
            .required
            .iter()
            .filter(few)
            .map(|objective| network.places_of(objective).len())
            .sum::<usize>()
            <= MAX_TARGETS;
        let mut columns: Vec<(&[usize], Set<W>)> = vec![(&problem.ends, Set::EMPTY)];
        let mut known = FxHashMap::default();
        let (mut targets_of, mut targets) = (vec![0..0; network.costs.len()], Vec::new());
        for objective in network.required.iter() {
            // On the way to an objective, no link can be open that needs it or something after it.
            let missing: Set<W> = network
                .keys
                .iter()
                .filter(|&key| network.before[key].with(key).contains(objective))
                .collect();
            let places = network.places_of(objective);
            let first = targets.len();
            for group in places.chunks(if apart && few(&objective) { 1 } else { places.len() }) {
                targets.push(*known.entry((group, missing)).or_insert_with(|| {
                    columns.push((group, missing));
                    columns.len() as u32 - 1
                }));
            }
            targets_of[objective] = first..targets.len();
        }

        let rows = network.sites.len() + columns.len() + 1;
        if rows * columns.len() > memory / if problem.energy.is_some() { 8 } else { 4 } {
            return None;
        }
        let cost = tabulate(network, &columns, |arc| arc.cost, meter).await;
        let energy = if problem.energy.is_some() {
            Some(tabulate(network, &columns, |arc| arc.energy, meter).await)
        } else {
            None
        };
        let mut distances = Self {
            targets_of,
            targets,
            detours: network.sites.iter().map(|_| None).collect(),
            sites: network.sites.len(),
            cost,
            energy,
        };
        if network.sites.len() * columns.len() <= MAX_DETOUR_PAIRS {
            for site in 0..network.sites.len() {
                let (detour, work) = distances.detour(network, site);
                distances.detours[site] = detour;
                meter.spend(work).await;
            }
        }
        Some(distances)
    }

    /// Also returns the work done.
    fn detour(&self, network: &Network<'_, W>, site: usize) -> (Option<Detour<W>>, usize) {
        let objectives = network.sites[site].objectives & network.required;
        let only_here: Set<W> = objectives
            .iter()
            .filter(|&objective| network.places_of(objective).len() == 1)
            .collect();
        let mut stops: Vec<u32> =
            only_here.iter().map(|objective| self.targets_of(objective)[0]).collect();
        stops.sort_unstable();
        stops.dedup();
        let mut onward = self.cost.row(site).to_vec();
        for &stop in stops.iter() {
            onward[stop as usize] = UNREACHABLE;
        }
        let (mut cost, mut work) = (if stops.is_empty() { 0 } else { i64::from(MAX_DISTANCE) }, 20);
        for from in (0..self.sites).filter(|&from| from != site).map(|from| self.cost.row(from)) {
            if cost <= 0 {
                break;
            }
            if let Some(there) = stops
                .iter()
                .map(|&stop| from[stop as usize])
                .filter(|&there| there != UNREACHABLE)
                .min()
            {
                let pairs = onward.iter().zip(from).filter(|&(&onward, _)| onward != UNREACHABLE);
                cost = pairs
                    .map(|(&onward, &direct)| {
                        i64::from(there) + i64::from(onward) - i64::from(direct)
                    })
                    .fold(cost, i64::min);
                work += onward.len();
            }
        }
        ((cost > 0).then_some(Detour { cost: cost as u32, only_here, objectives }), work)
    }

    /// The least cost between two objectives.
    pub fn gap(&self, from: usize, to: usize) -> Option<u32> {
        let rows =
            self.targets_of(from).iter().map(|&target| self.cost.row(self.row_of_target(target)));
        rows.flat_map(|row| self.targets_of(to).iter().map(|&target| row[target as usize])).min()
    }

    pub fn targets_of(&self, objective: usize) -> &[u32] {
        &self.targets[self.targets_of[objective].clone()]
    }
}

async fn tabulate<const W: usize>(
    network: &Network<'_, W>,
    columns: &[(&[usize], Set<W>)],
    measure: impl Fn(&Arc) -> u32,
    meter: &WorkMeter,
) -> Table {
    let problem = network.problem;
    let targets = columns.len();
    let mut cells = vec![0; (network.sites.len() + targets + 1) * targets];
    let mut paths = Paths::new(problem.places, usize::MAX);
    let mut distance = vec![UNREACHABLE; problem.places];
    for (column, &(places, missing)) in
        columns.iter().enumerate().filter(|(_, (places, _))| !places.is_empty())
    {
        let price = |arc: &Arc| {
            (!network.locks[arc.lock as usize].meets(missing)).then(|| (measure(arc), 0))
        };
        distance.fill(UNREACHABLE);
        paths.start(places.iter().map(|&place| place as u32));
        while let Some(index) = paths.next(&network.into, 0, price, meter).await {
            distance[paths.labels[index].place as usize] =
                paths.labels[index].cost.min(MAX_DISTANCE.into()) as u32;
        }
        let from_sites = network.sites.iter().map(|site| distance[site.place as usize]);
        let groups = columns.iter().map(|&(places, _)| places).chain([&problem.starts[..]]);
        let from_groups = groups
            .map(|places| places.iter().map(|&place| distance[place]).min().unwrap_or(UNREACHABLE));
        for (row, distance) in from_sites.chain(from_groups).enumerate() {
            cells[row * targets + column] = distance;
        }
        meter.spend(network.sites.len() + targets + problem.places / 8).await;
    }
    Table { targets, cells }
}
