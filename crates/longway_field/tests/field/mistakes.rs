//! Calls with wrong arguments either do what can be expected, or panic and name the argument.

use std::panic::{AssertUnwindSafe, catch_unwind};

use longway_field::crowd::{Body, Steering};
use longway_field::field::{DEFAULT_BUDGET, FlowFields, Next, State};
use longway_field::grid::{Facing, Fixed, Point};
use longway_field::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{TestRng, seeded};

/// What a call panics with, if it does.
fn refusal<T>(call: impl FnOnce() -> T) -> Option<String> {
    let payload = catch_unwind(AssertUnwindSafe(call)).err()?;
    payload
        .downcast_ref::<String>()
        .cloned()
        .or(payload.downcast_ref::<&str>().map(|&text| text.into()))
}

fn floor(width: i32, height: i32) -> Graph {
    Graph::new(Size::new(width, height), 1, |_| Ground::FLOOR)
}

#[test]
fn a_cell_off_the_board_is_solid_and_answers_for_no_other() {
    let field = FlowField::from(floor(4, 4).with_exits([Cell::new(0, 0), Cell::new(7, 0)]));
    for cell in
        [(4, 0), (6, 0), (7, 0), (-1, 1), (-3, 2), (0, 9), (i32::MIN, i32::MAX)].map(Cell::from)
    {
        let state = field.graph().state(cell, 0);
        assert_eq!(
            (field.graph().ground(cell), field.distance(state), field.next(state)),
            (Ground::SOLID, None, Next::Wait)
        );
    }
}

#[test]
fn ground_from_another_graph_keeps_its_own_costs() {
    let (mut ours, mut theirs) = (floor(8, 1), floor(8, 1));
    ours.add_ground([140; 8]);
    let (tar, glue) = (theirs.add_ground([700; 8]), theirs.add_ground([7000; 8]));
    let mut field = FlowField::from(ours.with_exits([Cell::new(0, 0)]));
    field.edit(Cell::new(1, 0).into(), tar);
    theirs.set_ground(Cell::new(2, 0).into(), glue);
    let far = theirs.state(Cell::new(2, 0), 0);
    field.settle();
    assert_eq!(field.distance(far), Some(770));
    field.conform_to(&theirs.with_exits([Cell::new(0, 0)]));
    field.settle();
    assert_eq!(field.distance(far), Some(7070));
}

#[test]
fn slow_ground_is_refused_only_where_a_route_could_overflow() {
    let (swamp, mut graph) = (Ground::costing(100.0), floor(1000, 1000));
    graph.set_ground(Area::new(Cell::new(0, 0), 512), swamp);
    let field = FlowField::from(graph.clone().with_exits([Cell::new(0, 0)]));
    assert_eq!(field.distance(graph.state(Cell::new(200, 200), 0)), Some(200 * 9900));
    let reason = refusal(|| graph.set_ground(Area::new(Cell::new(0, 0), 1000), swamp)).unwrap();
    assert!(reason.starts_with("`ground` is too slow"), "{reason}");
}

#[test]
fn a_budget_of_nothing_stands_for_the_default_and_a_small_one_is_not_an_even_front() {
    let graph = floor(100, 100).with_exits([Cell::new(0, 0)]);
    let mut field = FlowField::new(graph.clone(), 0);
    field.edit(Cell::new(1, 1).into(), Ground::SOLID);
    field.repair();
    assert!(field.budget() == DEFAULT_BUDGET && !field.is_repairing());
    assert_eq!(FlowField::new(graph, 64).spread(), Spread::Quickest);
}

#[test]
fn a_stored_field_comes_back_whole_and_a_damaged_one_is_refused_or_sound() {
    let (mut refused, mut accepted) = (0, 0);
    for seed in 0..40 {
        let rng = &mut seeded(seed);
        let model = crate::board_model::Model::random(rng);
        let sound = postcard::to_allocvec(&model.field(7).0.with_spread(Spread::Even)).unwrap();
        let field: FlowField = postcard::from_bytes(&sound).unwrap();
        assert_eq!((field.budget(), field.spread()), (7, Spread::Even));
        crate::rules::assert_exact(&field, &model, seed);
        for _ in 0..100 {
            let mut bytes = sound.clone();
            bytes[rng.random_range(0..sound.len())] ^= 1 << rng.random_range(0..8);
            *if postcard::from_bytes::<FlowField>(&bytes).is_ok() {
                &mut accepted
            } else {
                &mut refused
            } += 1;
        }
    }
    assert!(refused > 500 && accepted > 500, "{refused} and {accepted}");
}

/// Arguments that are as often wrong as right.
struct Careless(TestRng);

impl Careless {
    fn pick<T: Copy, const N: usize>(&mut self, values: [T; N]) -> T {
        *values.choose(&mut self.0).unwrap()
    }

    fn whole(&mut self) -> i32 {
        let small = self.0.random_range(0..12);
        self.pick([small, small, small, small, small, small, -1, 40, i32::MIN, i32::MAX])
    }

    fn real(&mut self) -> f32 {
        let small = self.0.random_range(0.0..12.0);
        self.pick([small, small, small, small / 12.0, 0.0, -0.5, 1e30, f32::NEG_INFINITY, f32::NAN])
    }

    fn cell(&mut self) -> Cell {
        Cell::new(self.whole(), self.whole())
    }

    fn area(&mut self) -> Area {
        Area::new(self.cell(), self.whole())
    }

    fn position(&mut self) -> Vec2 {
        Vec2::new(self.real(), self.real())
    }

    fn graph(&mut self) -> Graph {
        Graph::new(Size::new(self.whole(), self.whole()), self.pick([1, 1, 1, 2, 0]), |_| {
            Ground::FLOOR
        })
    }

    /// A state of `graph`, or of a larger one.
    fn state(&mut self, graph: &Graph, larger: &Graph) -> State {
        self.pick([graph, graph, larger]).state(self.cell(), self.pick([0, 0, 0, 1]))
    }

    fn ground(&mut self) -> Ground {
        match self.0.random_range(0..5) {
            0 | 1 => Ground::SOLID,
            2 => Ground::FLOOR,
            3 => Ground::costing(self.real()),
            _ => {
                floor(1, 1).add_ground(std::array::from_fn(|_| self.pick([1, 70, 99, 500, 65_535])))
            }
        }
    }
}

#[test]
fn no_sequence_of_calls_panics_without_naming_an_argument() {
    let larger = Graph::new(Size::new(45, 45), 2, |_| Ground::FLOOR);
    let mut refusals = 0;
    for seed in 0..crate::cases(150) {
        let any = &mut Careless(seeded(seed));
        let mut graph = floor(any.pick([0, 1, 3, 12, 12]), any.pick([0, 1, 12, 12]));
        let (mut field, mut navigator) =
            (FlowField::from(graph.clone()), Navigator::new(graph.clone()));
        let (mut walker, mut steering, mut separation) =
            (Walker::default(), Steering::default(), Separation::default());
        for _ in 0..150 {
            let call = any.0.random_range(0..26);
            let reason = refusal(|| match call {
                0 => graph = any.graph(),
                1 => graph = graph.clone().with_exits([any.cell(), any.cell()]),
                2 => graph.add_pad(
                    any.state(&graph, &larger),
                    any.state(&graph, &larger),
                    any.pick([0, 70, 65_535]),
                ),
                3 => graph.sharpen(any.state(&graph, &larger)),
                4 => graph.set_ground(any.area(), any.ground()),
                5 => {
                    field = FlowField::new(graph.clone(), any.pick([0, 1, 30]))
                        .with_spread(any.pick([Spread::Even, Spread::Quickest]))
                }
                6 | 7 => field.edit(any.area(), any.ground()),
                8 => field.conform_to(&graph),
                9 => field.set_goals([any.cell(), any.cell()]),
                10 => field.move_goal(any.cell(), any.cell()),
                11 => _ = field.repair(),
                12 => field.settle(),
                13 => {
                    let state = any.state(&graph, &larger);
                    _ = (
                        field.awaits_repair(state),
                        field.route(state).count(),
                        field.is_dead_end(state),
                    );
                    _ = field.arrow(state).map(|arrow| graph.follow(state, arrow));
                    _ = (
                        graph.moves_from(state).count(),
                        graph.can_walk_off(state),
                        graph.cell(state),
                        graph.colour(state),
                    );
                    _ = (
                        graph.leads_to(state, any.state(&graph, &larger), 50),
                        field.changed_since(0).count(),
                    );
                }
                14 => _ = graph.would_strand(any.area(), [any.state(&graph, &larger)]),
                15 => {
                    _ = (
                        graph.path(any.cell(), any.cell()),
                        graph.nearest_reachable(any.cell(), any.cell()),
                    )
                }
                16 => {
                    _ = (
                        field.nearest_with_route(any.cell()),
                        field.status_at(any.position()),
                        field.direction_at(any.position()),
                    )
                }
                17 => _ = steering.direction(&field, any.position(), any.real()),
                18 => walker = Walker::new(any.position(), any.real()),
                19 => {
                    let other =
                        Body { position: any.position(), radius: any.real(), ..Body::default() };
                    let nudge = separation.nudges(&[walker.body(&field, 0), other, other])[0];
                    walker.step(&field, any.real(), nudge);
                }
                20 => navigator = Navigator::new(graph.clone()),
                21 => navigator.edit(any.area(), any.ground()),
                22 => {
                    navigator.set_goals(0, [any.cell()]);
                    navigator.set_goals_for_size(0, any.pick([0, 2, 255]), [any.cell()]);
                }
                23 => {
                    _ = (
                        navigator.field(0, any.pick([0, 1, 2, 5, 255])).edits(),
                        navigator.repair(),
                    )
                }
                24 => {
                    let mut fields = FlowFields::new(vec![graph.clone(); any.pick([0, 1, 2])], 0);
                    fields.set_goals(any.pick([0, 1]), [any.cell()]);
                    fields.conform_to(field.graph());
                    fields.repair();
                }
                _ => {
                    let stops =
                        [Stop::at(any.cell()), Stop::at(any.cell()).after(any.pick([0, 0, 1, 2]))];
                    if let Ok(mut planner) =
                        TourPlanner::new(&graph, any.cell(), &stops, Some(any.cell()))
                    {
                        planner.step(any.pick([0, 9, u64::MAX]));
                        planner.itinerary();
                    }
                }
            });
            if let Some(reason) = reason {
                assert!(reason.starts_with('`'), "seed {seed}, call {call}: {reason}");
                refusals += 1;
            }
        }
    }
    assert!(refusals > 1000, "{refusals}");
}

#[test]
fn no_arithmetic_on_points_panics_without_naming_an_argument() {
    let any = &mut Careless(seeded(0));
    for call in (0..9).cycle().take(9000) {
        let [mut a, b] = [(); 2].map(|()| Point::new(Fixed(any.whole()), Fixed(any.whole())));
        let length = Fixed(any.whole());
        let reason = refusal(|| match call {
            0 => _ = (a + b, a - b, -length),
            1 => _ = (a * any.whole(), a.scaled(any.whole(), any.whole())),
            2 => _ = (a.distance(b), a.is_within(length, b)),
            3 => _ = (a.with_length(length), a.along(b)),
            4 => _ = Point::centre(any.area()).cell(),
            5 => _ = a.nearest_in(any.cell()),
            6 => _ = a.advance(any.pick([a, b]), length),
            7 => _ = any.pick(Facing::ALL).times(length),
            _ => _ = any.pick(Facing::ALL).part_of(a),
        });
        assert!(
            reason.as_ref().is_none_or(|reason| reason.starts_with('`')),
            "call {call}: {reason:?}"
        );
    }
}
