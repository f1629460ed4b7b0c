//! Iterated local search. Its one move swaps two neighbouring stretches of the tour, which reverses
//! nothing, and so is allowed whenever the second stretch has no prerequisite in the first.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::assignment::Assignment;
use super::instance::{FORBIDDEN, Instance};
use crate::task::{Findings, WorkMeter};

/// How many of each node's cheapest arcs are tried.
const NEIGHBOURS: usize = 24;
/// The longest stretch that a kick moves.
const KICK_REACH: usize = 30;

/// The most that a round may tolerate at its start, in per cent of a typical rise in cost.
const START_TEMPERATURE: i64 = 200;

/// Cuts after three positions, in increasing order.
type Swap = [usize; 3];

struct Path<'a, const W: usize> {
    instance: &'a Instance<W>,
    /// Each node's cheapest arcs by reduced cost, which tells good arcs from bad better than cost does.
    neighbours: Vec<Vec<(i64, usize)>>,
    root: &'a Assignment,
    order: Vec<usize>,
    position: Vec<usize>,
    cost: i64,
    /// Nodes near a change, from which an improvement may now start.
    stirred: Vec<usize>,
    /// The swaps since the last accepted tour.
    journal: Vec<Swap>,
    work: usize,
}

/// Never ends.
pub(super) async fn improve<const W: usize>(
    instance: &Instance<W>,
    root: &Assignment,
    findings: &Findings,
    meter: &WorkMeter,
) {
    let count = instance.count;
    let mut neighbours = Vec::new();
    for from in 0..count {
        let usable = (0..count).filter(|&to| instance.cost(from, to) < FORBIDDEN);
        let mut arcs: Vec<(i64, usize)> =
            usable.map(|to| (root.reduced_cost(instance, from, to), to)).collect();
        arcs.sort_unstable();
        arcs.truncate(NEIGHBOURS);
        neighbours.push(arcs);
        meter.spend(10 * count).await;
    }
    let mut path = Path {
        instance,
        neighbours,
        root,
        order: Vec::new(),
        position: vec![0; count],
        cost: 0,
        stirred: Vec::new(),
        journal: Vec::new(),
        work: 0,
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);

    // Each round starts from the best tour known and cools from a random heat. Rounds lengthen.
    for round in 1.. {
        let best = findings.plan().tour.as_ref().map(|tour| tour.order().collect());
        path.adopt(best.expect("the search starts with a tour"));
        path.descend(meter).await;
        findings.offer(instance.tour(&path.order));
        let mut record = path.cost;
        let kicks = (10 * count * round) as i64;
        let mut rises = Rises::default();
        let heat = rng.random_range(1..=START_TEMPERATURE);
        for kicks_left in (0..kicks).rev() {
            let before = path.cost;
            path.journal.clear();
            path.kick(&mut rng);
            path.descend(meter).await;
            if path.cost < record {
                record = path.cost;
                findings.offer(instance.tour(&path.order));
            }
            let tolerance =
                rises.note(path.cost - before) * heat / 100 * (1000 * kicks_left / kicks) / 1000;
            if 256 * (path.cost - before) > rng.random_range(0..=tolerance) {
                path.undo();
            }
        }
    }
}

/// Follows the median of the rises in cost, in 256ths, which sets the scale of what is tolerated.
#[derive(Default)]
struct Rises(i64);

impl Rises {
    fn note(&mut self, rise: i64) -> i64 {
        if rise > 0 {
            self.0 = if self.0 == 0 {
                256 * rise
            } else {
                self.0 + (256 * rise - self.0).signum() * (self.0 / 64 + 1)
            };
        }
        self.0
    }
}

impl<const W: usize> Path<'_, W> {
    fn adopt(&mut self, order: Vec<usize>) {
        for (position, &node) in order.iter().enumerate() {
            self.position[node] = position;
        }
        self.cost = self.instance.tour(&order).cost as i64;
        self.stirred.clone_from(&order);
        self.order = order;
    }

    async fn descend(&mut self, meter: &WorkMeter) {
        loop {
            meter.spend(std::mem::take(&mut self.work) + 4).await;
            let Some(node) = self.stirred.pop() else { return };
            if let Some(swap) = self.find_improvement(self.position[node]) {
                self.make(swap);
            }
        }
    }

    /// Looks for a swap that cuts after position `a`. It adds arcs only while they cost less than the
    /// arcs removed so far; every improving swap passes that test from one of its three cuts.
    fn find_improvement(&mut self, a: usize) -> Option<Swap> {
        let reduced = |from: usize, to: usize| {
            self.root.reduced_cost(self.instance, self.order[from], self.order[to])
        };
        if a == self.instance.last() {
            return None;
        }
        let (removed, mut work, mut found) = (reduced(a, a + 1), 0, None);
        'search: for &(added, after_b) in
            self.neighbours[self.order[a]].iter().take_while(|&&(added, _)| added < removed)
        {
            let b = self.position[after_b] - 1;
            let gain = removed - added + reduced(b, b + 1);
            work += 6;
            for &(added, after_c) in
                self.neighbours[self.order[b]].iter().take_while(|&&(added, _)| added < gain)
            {
                let c = self.position[after_c] - 1;
                work += 2;
                let swap = match (a < b, b < c, c < a) {
                    (true, true, _) => [a, b, c],
                    (_, true, true) => [b, c, a],
                    (true, _, true) => [c, a, b],
                    _ => continue,
                };
                if gain - added + reduced(c, c + 1) > reduced(c, a + 1)
                    && self.allows(swap, &mut work)
                {
                    found = Some(swap);
                    break 'search;
                }
            }
        }
        self.work += work;
        found
    }

    fn allows(&self, [first, middle, last]: Swap, work: &mut usize) -> bool {
        let Instance { just_before, just_after, .. } = self.instance;
        let mut is_clear = |others: &[usize], stretch: (usize, usize)| {
            *work += 2 + others.len();
            others
                .iter()
                .all(|&other| self.position[other] <= stretch.0 || self.position[other] > stretch.1)
        };
        if middle - first < last - middle {
            self.order[first + 1..=middle]
                .iter()
                .rev()
                .all(|&node| is_clear(&just_after[node], (middle, last)))
        } else {
            self.order[middle + 1..=last]
                .iter()
                .all(|&node| is_clear(&just_before[node], (first, middle)))
        }
    }

    /// A few random swaps close together, so that no single swap undoes them.
    fn kick(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let count = self.instance.count;
        let mut roll = |below: usize| rng.random_range(0..below as u32) as usize;
        let centre = roll(count);
        let wanted = 2 + roll(2);
        for _ in 0..if count < 4 { 0 } else { 20 } {
            let reach = 1 + roll(KICK_REACH);
            let middle = (centre + roll(2 * reach + 1)).saturating_sub(reach).clamp(1, count - 3);
            let (mut first, mut last) = (
                middle - 1 - roll(reach.min(middle)),
                middle + 1 + roll(reach.min(count - 2 - middle)),
            );
            // Shorten a stretch until the swap is allowed.
            let mut work = 20;
            if roll(2) == 0 {
                let blockers = self.order[first + 1..=middle]
                    .iter()
                    .flat_map(|&node| &self.instance.just_after[node]);
                for &node in blockers {
                    work += 1;
                    if self.position[node] > middle {
                        last = last.min(self.position[node] - 1);
                    }
                }
            } else {
                let blockers = self.order[middle + 1..=last]
                    .iter()
                    .flat_map(|&node| &self.instance.just_before[node]);
                for &node in blockers {
                    work += 1;
                    if self.position[node] <= middle {
                        first = first.max(self.position[node]);
                    }
                }
            }
            self.work += work;
            if first < middle && middle < last {
                self.make([first, middle, last]);
            }
            if self.journal.len() == wanted {
                break;
            }
        }
    }

    fn make(&mut self, swap: Swap) {
        for cut in swap {
            if !self.stirred.contains(&self.order[cut]) {
                self.stirred.push(self.order[cut]);
            }
        }
        self.journal.push(swap);
        self.rotate(swap);
    }

    fn undo(&mut self) {
        while let Some([first, middle, last]) = self.journal.pop() {
            self.rotate([first, first + last - middle, last]);
        }
    }

    fn rotate(&mut self, [first, middle, last]: Swap) {
        let arc = |from: usize, to: usize| self.instance.cost(self.order[from], self.order[to + 1]);
        self.cost += arc(first, middle) + arc(middle, last) + arc(last, first)
            - arc(first, first)
            - arc(middle, middle)
            - arc(last, last);
        self.order[first + 1..=last].rotate_left(middle - first);
        for position in first + 1..=last {
            self.position[self.order[position]] = position;
        }
        self.work += 20 + (last - first) / 2;
    }
}
