//! The sealing test: would a build cut a walker off from every exit?

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::terms::bits;
use super::{Graph, Ground, State};
use crate::grid::Area;

/// The cells that one side explores before the next has its turn. Turns lengthen as a search goes on.
const FIRST_TURN: usize = 16;
const LONG_TURN: usize = 128;

/// The states, outside a building site, that would lose their last route to an exit.
pub struct Cut {
    /// Each state's part number. Colours share one layer of this table where they cannot differ.
    part: Vec<u8>,
    is_stranded: Vec<bool>,
}

impl Cut {
    /// Whether the build would leave `state` with no route. `state` must have a route now.
    #[inline]
    pub fn strands(&self, state: State) -> bool {
        self.is_stranded[usize::from(self.part[state.index() % self.part.len()])]
    }
}

/// A search outwards from one side of a site.
#[derive(Default)]
struct Side {
    open: VecDeque<State>,
    exits: usize,
}

impl Graph {
    /// Whether making `area` solid would leave any of `states` with no route to an exit.
    ///
    /// Each of `states` must have a route now.
    pub fn would_strand(&self, area: Area, states: impl IntoIterator<Item = State>) -> bool {
        let cut = self.cut(area);
        states.into_iter().any(|state| {
            area.contains(self.cell(state)) || cut.as_ref().is_some_and(|cut| cut.strands(state))
        })
    }

    /// What making `area` solid would cut off, or `None` if that is sure to be nothing.
    pub fn cut(&self, area: Area) -> Option<Cut> {
        if self.has_local_bypass(area) {
            return None;
        }
        // The sides of a site are numbered in a byte.
        let holds_exit = || self.exit_cells().any(|exit| area.contains(exit));
        if self.pads().len() == 0 && area.side < 60 && !holds_exit() {
            return self.race_round(area);
        }
        // Jumps go one way, so being connected to an exit is not enough.
        let mut after = self.clone();
        after.set_ground(area, Ground::SOLID);
        let part = after.flood().into_iter().map(u8::from).collect();
        Some(Cut { part, is_stranded: vec![true, false] })
    }

    /// For each state, whether an exit can be reached from it.
    pub fn flood(&self) -> Vec<bool> {
        let mut reached = vec![false; self.state_count()];
        let mut open = Vec::from_iter(self.open_exits());
        for exit in open.iter() {
            reached[exit.index()] = true;
        }
        while let Some(state) = open.pop() {
            self.for_moves_into(state, |from, _, _| {
                if !std::mem::replace(&mut reached[from.index()], true) {
                    open.push(from);
                }
            });
        }
        reached
    }

    /// Whether `goal` is among the `limit` states that are fewest moves from `start`.
    pub fn leads_to(&self, start: State, goal: State, limit: usize) -> bool {
        let (mut seen, mut open) = (FxHashSet::from_iter([start]), VecDeque::from([start]));
        while let Some(state) = open.pop_front().filter(|_| seen.len() < limit) {
            if state == goal {
                return true;
            }
            open.extend(self.moves_from(state).map(|(_, to, _)| to).filter(|&to| seen.insert(to)));
        }
        false
    }

    /// Searches from every side of `area` by turns. Sides that meet become one, and the largest need
    /// not be finished, so the cost is that of the way round or of the smaller part.
    /// A diagonal needs both cells beside it, so straight steps reach all that can be reached.
    fn race_round(&self, area: Area) -> Option<Cut> {
        const UNSEEN: u8 = 0;
        const SITE: u8 = 1;
        let mut part = vec![UNSEEN; self.layer() as usize];
        for cell in area.cells_within(self.size()) {
            part[self.state(cell, 0).index()] = SITE;
        }
        let mut sides = vec![Side::default(), Side::default()];
        let beside = area.ring().zip(0..).filter(|(_, i)| i % (area.side + 1) != 0);
        for (cell, _) in beside.filter(|&(cell, _)| self.is_open(cell)) {
            part[self.state(cell, 0).index()] = sides.len() as u8;
            sides.push(Side { open: [self.state(cell, 0)].into(), exits: 0 });
        }
        let mut joined: Vec<usize> = (0..sides.len()).collect();
        let all_exits = self.open_exits().count() * part.len() / self.state_count();

        let mut turn = FIRST_TURN;
        // Whether the unexplored states are stranded.
        let rest_is_stranded = loop {
            let (mut running, mut undecided, mut exits_enclosed) = (0, 0, 0);
            for side in &sides {
                if side.open.is_empty() {
                    exits_enclosed += side.exits;
                } else {
                    running += 1;
                    undecided += usize::from(side.exits == 0);
                }
            }
            if exits_enclosed == all_exits {
                break true;
            }
            if undecided == 0 || running == 1 && exits_enclosed == 0 {
                break false;
            }
            turn += 1;
            for own in 0..sides.len() {
                let mut side = std::mem::take(&mut sides[own]);
                for _ in 0..turn {
                    // Going deep follows a corridor, which is quicker than hopping between many.
                    let next =
                        if turn < LONG_TURN { side.open.pop_front() } else { side.open.pop_back() };
                    let Some(state) = next else { break };
                    let mut ways = self.straight_steps(state);
                    if ways == 0 && !self.can_walk_off(state) {
                        side.exits += 1;
                        ways = (0..4).fold(0, |set, way| {
                            set | u8::from(!self.is_solid(self.ahead(state, way))) << way
                        });
                    }
                    // The step back is masked out with no branch, since its direction is hard to predict.
                    let is_new = |way: u8| part[self.ahead(state, way).index()] != own as u8;
                    ways &= (0..4).fold(0, |set, way| set | u8::from(is_new(way)) << way);
                    for next in bits(ways).map(|way| self.ahead(state, way)) {
                        let seen = part[next.index()];
                        if seen == UNSEEN {
                            part[next.index()] = own as u8;
                            side.open.push_back(next);
                        } else if seen > SITE && joined[usize::from(seen)] != own {
                            let other = joined[usize::from(seen)];
                            for to in joined.iter_mut().filter(|to| **to == other) {
                                *to = own;
                            }
                            side.open.append(&mut sides[other].open);
                            side.exits += std::mem::take(&mut sides[other].exits);
                        }
                    }
                }
                sides[own] = side;
            }
        };
        let is_stranded = |(i, &to): (usize, &usize)| match &sides[to] {
            side if i > SITE.into() && side.open.is_empty() => side.exits == 0,
            _ => rest_is_stranded,
        };
        let is_stranded: Vec<bool> = joined.iter().enumerate().map(is_stranded).collect();
        is_stranded.contains(&true).then_some(Cut { part, is_stranded })
    }

    /// Whether any route through `area` can go round it on the cells that touch it.
    /// This decides most builds without looking at the rest of the map.
    pub(super) fn has_local_bypass(&self, area: Area) -> bool {
        let is_plain =
            |state: State| self.can_walk_off(state) && self.pads_into(state).next().is_none();
        let cells = area.grown().cells_within(self.size());
        let is_huge: bool = area.side > self.size().width.max(self.size().height);
        if area.side <= 0 {
            return true;
        }
        if is_huge || !cells.flat_map(|cell| self.states_at(cell)).all(is_plain) {
            return false;
        }
        let ring: Vec<bool> = area.ring().map(|cell| self.is_open(cell)).collect();
        let open = |i: usize| ring[i % ring.len()];
        // An open corner between two solid cells is no way in, because diagonals cannot squeeze by.
        let is_lone_corner = |i: usize| i.is_multiple_of(ring.len() / 4) && !open(i + 1);
        let openings = (1..=ring.len()).filter(|&i| open(i) && !open(i - 1) && !is_lone_corner(i));
        openings.count() <= 1
    }
}
