//! The shortest ways from one state to the nearest of some others, for paths and tours.

use super::{Moves, Queue, SIDE, rays};
use crate::field::graph::FLOOR;
use crate::field::terms::UNREACHED;
use crate::field::{Arrow, Graph, State};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    /// A stop, a pad, an exit or another kind of ground is near, so a ray's short cuts do not hold.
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
    distances: Vec<u32>,
    queue: Queue,
}

struct Forwards<'a> {
    graph: &'a Graph,
    kinds: &'a [Kind],
    origin: State,
}

impl Forwards<'_> {
    #[inline]
    fn goes_on_from(&self, state: State) -> bool {
        (state == self.origin) | (self.kinds[state.index()] != Kind::Stop)
    }
}

impl Moves for Forwards<'_> {
    const IS_FORWARDS: bool = true;
    const PAYS_PER_STATE: bool = false;

    fn graph(&self) -> &Graph {
        self.graph
    }

    #[inline]
    fn plain_steps(&self, state: State) -> Option<u8> {
        (self.kinds[state.index()] == Kind::Plain).then(|| self.graph.steps()[state.index()])
    }

    #[inline]
    fn next(&self, state: State, way: u8) -> State {
        self.graph.ahead(state, way)
    }

    #[inline]
    fn steps_from_row(&self, first: State) -> [u8; SIDE] {
        let steps: &[u8; SIDE] = first.row(self.graph.steps());
        let kinds: &[Kind; SIDE] = first.row(self.kinds);
        let mut row: [u8; SIDE] =
            std::array::from_fn(|x| if kinds[x] == Kind::Stop { 0 } else { steps[x] });
        if let x @ 0..SIDE = self.origin.index().wrapping_sub(first.index()) {
            row[x] = steps[x];
        }
        row
    }

    fn for_moves(&self, state: State, mut visit: impl FnMut(State, u8, u32)) {
        if self.goes_on_from(state) {
            for (arrow, to, cost) in self.graph.moves_from(state) {
                visit(to, arrow.0 % 8, cost);
            }
        }
    }
}

impl Scan {
    /// A scan that is at the same point after so many steps, however they were divided. The graph must not
    /// change while it is in use.
    pub fn new(graph: &Graph, stops: &[State]) -> Self {
        Self::with_queue(graph, stops, Queue::rays(graph))
    }

    /// A scan without that promise, which is quicker on most boards.
    pub fn quickest(graph: &Graph, stops: &[State]) -> Self {
        Self::with_queue(graph, stops, Queue::quickest(graph))
    }

    fn with_queue(graph: &Graph, stops: &[State], queue: Queue) -> Self {
        let mut kinds: Vec<Kind> = vec![Kind::Plain; graph.state_count()];
        let stops = stops.iter().copied().filter(|&stop| graph.is_on_board(stop));
        if matches!(queue, Queue::Rays(_)) {
            let kind_at: &[u8] =
                if graph.kinds().weighted_cells() > 0 { graph.kind_at() } else { &[] };
            let weighted =
                (0..).zip(kind_at).filter(|&(_, &kind)| kind > FLOOR).map(|(i, _)| State(i));
            let special = graph.pads().chain(graph.exits().iter().copied()).chain(stops.clone());
            for state in weighted.chain(special) {
                kinds[state.index()] = Kind::Rough;
                for way in 0..8 {
                    kinds[graph.ahead(state, way).index()] = Kind::Rough;
                }
            }
        }
        for stop in stops {
            kinds[stop.index()] = Kind::Stop;
        }
        Self { kinds, origin: State::NOWHERE, distances: Vec::new(), queue }
    }

    /// Begins a search from `origin`, and forgets the one before.
    pub fn restart(&mut self, graph: &Graph, origin: State) {
        self.check(graph);
        self.origin = origin;
        self.distances.clear();
        self.distances.resize(self.kinds.len(), UNREACHED);
        self.queue.clear();
        if graph.is_on_board(origin) {
            self.distances[origin.index()] = 0;
            self.queue.seed(graph, origin, 0);
        }
    }

    /// Takes up to `most` steps, each of which looks at a few states, and returns how many.
    pub fn step(&mut self, graph: &Graph, most: u64) -> u64 {
        self.check(graph);
        let forwards = Forwards { graph, kinds: &self.kinds, origin: self.origin };
        let distances: &mut [u32] = &mut self.distances;
        match &mut self.queue {
            Queue::Rays(frontier) => rays::spread(frontier, &forwards, distances, most, |_, _| {}),
            Queue::Sweeps(sweeps) => sweeps.spread(&forwards, distances, most, |_| {}),
        }
    }

    /// Whether the search has reached all that it can.
    pub fn is_finished(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether no more work could shorten the way to `state`.
    pub fn has_settled(&self, state: State) -> bool {
        self.distance(state).is_some_and(|distance| distance < self.queue.nearest())
            || self.is_finished()
    }

    /// The length of the shortest way found from the origin to `state`.
    #[inline]
    pub fn distance(&self, state: State) -> Option<u32> {
        self.distances.get(state.index()).copied().filter(|&distance| distance != UNREACHED)
    }

    /// The way to a state that the scan has reached and [settled](Self::has_settled). Of equally short ways,
    /// each state is entered from the one that is nearest to the origin, and then from the lowest.
    pub fn path(&self, graph: &Graph, mut state: State) -> Vec<Arrow> {
        self.check(graph);
        assert!(self.distance(state).is_some(), "`state` has not been reached");
        let forwards = Forwards { graph, kinds: &self.kinds, origin: self.origin };
        let (distances, mut arrows) = (&self.distances, Vec::new());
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
            assert!(before != UNREACHED, "`state` is not settled, or `graph` has changed");
            arrows.push(arrow);
            state = from;
        }
        arrows.reverse();
        arrows
    }

    fn check(&self, graph: &Graph) {
        assert!(graph.state_count() == self.kinds.len(), "`graph` is not the scan's");
    }
}
