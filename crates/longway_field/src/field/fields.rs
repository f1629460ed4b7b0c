//! Several fields over one board, which share a repair budget.

use std::borrow::BorrowMut;
use std::ops::Deref;

#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;

use super::{FlowField, Graph, Ground, Spread};
use crate::grid::{Area, Cell};

/// A [`FlowField`] for each destination. Their graphs differ only in their exits.
///
/// Each field keeps the five rules, and the budget of the second holds for all of them together.
/// With one field, this behaves exactly as that field does by itself.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug, Component)
)]
pub struct FlowFields {
    pub(super) fields: Vec<FlowField>,
    /// The field that is first to draw on the budget. It moves on, so that a tiny budget starves none.
    pub(super) turn: usize,
    pub(super) busiest_tick: u32,
}

impl FlowFields {
    /// Complete fields that will together examine at most `budget` states in each tick of repair.
    ///
    /// # Panics
    /// If there is no graph, or they differ in size, colours or pads.
    #[track_caller]
    pub fn new(graphs: impl IntoIterator<Item = Graph>, budget: u32) -> Self {
        let fields = Vec::from_iter(graphs.into_iter().map(|graph| FlowField::new(graph, budget)));
        let first: &Graph = fields.first().expect("`graphs` is empty").graph();
        let is_alike = |field: &FlowField| field.graph().has_layout_of(first);
        assert!(fields.iter().all(is_alike), "`graphs` differ in size, colours or pads");
        Self { fields, turn: 0, busiest_tick: 0 }
    }

    /// The first field's graph, for what they all agree on: the ground, the pads and the states' numbers.
    #[inline]
    pub fn board(&self) -> &Graph {
        self.fields[0].graph()
    }

    /// Each field's graph.
    pub fn graphs(&self) -> Vec<&Graph> {
        self.iter().map(FlowField::graph).collect()
    }

    /// Changes the ground in every field.
    #[track_caller]
    pub fn edit(&mut self, area: Area, ground: Ground) {
        for field in &mut self.fields {
            field.edit(area, ground);
        }
    }

    /// Makes the edits that would give every field the ground of `graph`. Each keeps its own goals.
    #[track_caller]
    pub fn conform_to(&mut self, graph: &Graph) {
        for field in &mut self.fields {
            field.take_ground_of(graph);
        }
    }

    /// Changes the [goals](FlowField::set_goals) of one field.
    ///
    /// # Panics
    /// If there is no field at `index`.
    #[track_caller]
    pub fn set_goals(&mut self, index: usize, goals: impl IntoIterator<Item = Cell>) {
        assert!(index < self.len(), "`index` is {index}, and there are {} fields", self.len());
        self.fields[index].set_goals(goals);
    }

    /// Does one tick of repair, and returns how many states it examined. The fields that need repair get
    /// equal shares of the budget, and what one does not need goes to the others.
    pub fn repair(&mut self) -> u32 {
        let budget: u32 = self.budget();
        let spent: u32 = repair_by_turns(&mut self.fields, &mut self.turn, budget);
        self.busiest_tick = self.busiest_tick.max(spent);
        spent
    }

    /// Finishes every repair now, whatever the budget.
    pub fn settle(&mut self) {
        for field in &mut self.fields {
            field.settle();
        }
    }

    /// Whether an edit has left work for later ticks in any field.
    #[inline]
    pub fn is_repairing(&self) -> bool {
        self.iter().any(FlowField::is_repairing)
    }

    /// The most work that one tick of repair may do in all the fields together, in states visited.
    pub fn budget(&self) -> u32 {
        self.fields[0].budget()
    }

    /// Changes the [`budget`](Self::budget) from the next tick on.
    pub fn set_budget(&mut self, budget: u32) {
        for field in &mut self.fields {
            field.set_budget(budget);
        }
    }

    /// Changes the [`Spread`] of every field.
    pub fn set_spread(&mut self, spread: Spread) {
        for field in &mut self.fields {
            field.set_spread(spread);
        }
    }

    /// The most states that one tick of repair has examined.
    pub const fn busiest_tick(&self) -> u32 {
        self.busiest_tick
    }
}

/// Shares one tick's budget among `fields`, beginning with the one whose `turn` it is, and returns what was spent.
pub(crate) fn repair_by_turns<F: BorrowMut<FlowField>>(
    fields: &mut [F],
    turn: &mut usize,
    budget: u32,
) -> u32 {
    let (count, mut left): (usize, u32) = (fields.len(), budget);
    // In each round, either the budget runs out or some field is finished.
    while left > 0
        && let waiting @ 1.. = fields.iter().filter(|&field| field.borrow().is_repairing()).count()
    {
        let (share, first): (u32, usize) = (left.div_ceil(waiting as u32), *turn % count);
        for index in (first..count).chain(0..first) {
            let field: &mut FlowField = fields[index].borrow_mut();
            if left > 0 && field.is_repairing() {
                left -= field.repair_up_to(share.min(left));
                *turn = (index + 1) % count;
            }
        }
    }
    budget - left
}

impl Deref for FlowFields {
    type Target = [FlowField];

    #[inline]
    fn deref(&self) -> &[FlowField] {
        &self.fields
    }
}
