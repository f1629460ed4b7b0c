//! The shortest ways from one state to the nearest of some others, for planning tours.

use super::rays::{RayGraph, Rays};
use super::terms::UNREACHED;
use super::{Arrow, Graph, Ground, State};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    /// A stop or another kind of ground is near, so a ray's short cuts do not hold.
    Rough,
    Stop,
}

/// A search that ends at *stops*, and does not pass through them.
///
/// Its work and its paths depend only on the graph's present ground, and not on the edits that led to that.
#[derive(Clone)]
pub struct Scan {
    kinds: Vec<Kind>,
    origin: State,
    rays: Rays,
}

struct Forwards<'a> {
    graph: &'a Graph,
    kinds: &'a [Kind],
    origin: State,
}

impl Forwards<'_> {
    fn goes_on_from(&self, state: State) -> bool {
        state == self.origin || self.kinds[state.index()] != Kind::Stop
    }
}

impl RayGraph for Forwards<'_> {
    #[inline]
    fn plain_steps(&self, state: State) -> Option<u8> {
        (self.kinds[state.index()] == Kind::Plain).then(|| self.graph.steps()[state.index()])
    }

    #[inline]
    fn next(&self, state: State, way: u8) -> State {
        self.graph.ahead(state, way)
    }

    fn for_moves(&self, state: State, mut visit: impl FnMut(State, u32)) {
        if self.goes_on_from(state) {
            for (_, to, cost) in self.graph.moves_from(state) {
                visit(to, cost);
            }
        }
    }
}

impl Scan {
    /// `stops` must include the exits and the pads. The graph must not change while the scan is in use.
    pub fn new(graph: &Graph, stops: &[State]) -> Self {
        let mut kinds = vec![Kind::Plain; graph.state_count()];
        let is_odd = |ground: &Ground| ground.0 > Ground::FLOOR.0;
        let odd = (0..).zip(graph.grounds()).filter(|(_, ground)| is_odd(ground));
        for state in odd.map(|(index, _)| State(index)).chain(stops.iter().copied()) {
            kinds[state.index()] = Kind::Rough;
            for way in 0..8 {
                kinds[graph.ahead(state, way).index()] = Kind::Rough;
            }
        }
        for stop in stops {
            kinds[stop.index()] = Kind::Stop;
        }
        Self { kinds, origin: State(0), rays: Rays::default() }
    }

    /// Begins a search from `origin`, and forgets the one before.
    pub fn restart(&mut self, origin: State) {
        self.origin = origin;
        self.rays.restart(self.kinds.len(), &[origin]);
    }

    /// Takes up to `most` steps, each of which looks at a few states, and returns how many.
    pub fn step(&mut self, graph: &Graph, most: u64) -> u64 {
        self.rays.spread(&Forwards { graph, kinds: &self.kinds, origin: self.origin }, most)
    }

    /// Whether the search has reached all that it can.
    pub const fn is_finished(&self) -> bool {
        self.rays.is_finished()
    }

    /// The length of the shortest way found from the origin to `state`.
    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        Some(self.rays.distances[state.index()]).filter(|&distance| distance != UNREACHED)
    }

    /// The way to a state that the finished scan has reached. Of equally short ways, each state is entered
    /// from the one that is nearest to the origin, and then from the lowest.
    pub fn path(&self, graph: &Graph, mut state: State) -> Vec<Arrow> {
        let forwards = Forwards { graph, kinds: &self.kinds, origin: self.origin };
        let (distances, mut arrows) = (&self.rays.distances, Vec::new());
        while state != self.origin {
            let mut best = (UNREACHED, state, Arrow::JUMP);
            graph.for_moves_into(state, |from, arrow, cost| {
                let before = distances[from.index()];
                if before.checked_add(cost) == Some(distances[state.index()])
                    && forwards.goes_on_from(from)
                {
                    best = best.min((before, from, arrow));
                }
            });
            let (before, from, arrow) = best;
            assert!(before != UNREACHED, "the scan came this way");
            arrows.push(arrow);
            state = from;
        }
        arrows.reverse();
        arrows
    }
}
