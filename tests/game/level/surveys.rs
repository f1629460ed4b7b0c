//! The ways that a survey finds between objectives, and how it follows the board.

use std::sync::Arc;

use longway::field::{Graph, Ground, State};
use longway::grid::{Area, Cell, Fixed, Size};
use longway::script::{CompletedObjectives, Look, Objective, Quest, Script, Search, Survey};
use pathfinding::prelude::dijkstra_all;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{TestRng, seeded};

struct Scene {
    graph: Graph,
    script: Arc<Script>,
    quest: Quest,
    /// The exits, the objectives and the start.
    reserved: Vec<Cell>,
}

/// Rays need room, and must give way to mud, belts and the objectives themselves.
fn scene(rng: &mut TestRng) -> Scene {
    let size = Size::new(rng.random_range(8..45), rng.random_range(8..30));
    let reserved = Vec::from_iter(Vec::from_iter(size.cells()).sample(rng, 10).copied());
    let mut graph = Graph::new(size, 1, |_| Ground::FLOOR).with_exits(reserved[..2].to_vec());
    let odd = [[210, 210, 210, 210, 297, 297, 297, 297], [20, 80, 340, 80, 50, 300, 300, 50]]
        .map(|costs| graph.add_ground(costs));
    let (rock, rough) = (rng.random_range(0.0..0.2), rng.random_range(0.0..0.03));
    for cell in size.cells().filter(|cell| !reserved.contains(cell)) {
        if rng.random_bool(rock) {
            graph.set_ground(cell.into(), Ground::SOLID);
        } else if rng.random_bool(rough) {
            graph.set_ground(cell.into(), *odd.choose(rng).unwrap());
        }
    }
    let objective = |&cell: &Cell| Objective {
        name: cell.to_string(),
        look: Look::default(),
        at: vec![cell],
        after: Vec::new(),
        ticks: 0,
        optional: false,
        loot: 0,
    };
    let script =
        Script { objectives: reserved[3..].iter().map(objective).collect(), ..Script::default() };
    let quest = Quest {
        starts: vec![graph.state(reserved[2], 0)],
        done: CompletedObjectives::default(),
        energy: None,
        all: false,
        speed: Fixed::ONE,
    };
    Scene { graph, script: script.into(), quest, reserved }
}

impl Scene {
    fn survey(&self) -> Survey {
        Survey::new(&self.graph, &self.script, self.quest.done, &self.quest.starts)
    }

    fn finished_survey(&self) -> Survey {
        let mut survey = self.survey();
        survey.step(u64::MAX);
        survey
    }
}

#[test]
fn each_link_is_the_shortest_way_that_passes_no_other_objective() {
    for seed in 0..150 {
        let scene = scene(&mut seeded(seed));
        let (graph, survey) = (&scene.graph, scene.finished_survey());
        let (links, states) = (survey.problem(&scene.quest).links, Vec::from_iter(survey.states()));
        let start = scene.quest.starts[0];
        for (from, &origin) in states.iter().enumerate().skip(1) {
            let is_stop =
                |state: State| state != origin && state != start && states.contains(&state);
            let reached = dijkstra_all(&origin, |&state| {
                let moves = graph.moves_from(state).filter(move |_| !is_stop(state));
                moves.map(|(_, to, cost)| (to, cost))
            });
            for (to, &end) in states.iter().enumerate().filter(|&(_, &end)| end != start) {
                let ends = if to == 0 { graph.exits().to_vec() } else { vec![end] };
                let expected = ends.iter().filter_map(|end| Some(reached.get(end)?.1)).min();
                let link = links.iter().find(|link| (link.from, link.to) == (from, to));
                assert_eq!(link.map(|link| link.cost), expected, "seed {seed}: {from} to {to}");
            }
        }
    }
}

/// A saved game relies on this: it stores only a survey's progress.
#[test]
fn a_survey_that_has_followed_builds_is_the_same_as_a_fresh_one_and_does_less_work() {
    let (mut spent, mut spent_afresh) = (0, 0);
    for seed in 0..40 {
        let rng = &mut seeded(seed);
        let mut scene = scene(rng);
        let (mut survey, cells) =
            (scene.finished_survey(), Vec::from_iter(scene.graph.size().cells()));
        for _ in 0..12 {
            let area = Area::new(*cells.choose(rng).unwrap(), rng.random_range(1..3));
            if scene.reserved.iter().any(|&cell| area.contains(cell)) {
                continue;
            }
            scene.graph.set_ground(area, Ground::SOLID);
            survey.block(area);
            survey.set_starts(&scene.quest.starts);
            let head_start = rng.random_range(0..3000);
            spent += head_start - survey.step(head_start);
            if rng.random_bool(0.3) {
                continue;
            }
            let mut resumed = Survey::resume(&scene.graph, &scene.script, &survey.progress());
            let left = survey.step(u64::MAX);
            assert_eq!(resumed.step(u64::MAX), left, "seed {seed}");
            spent += u64::MAX - left;
            spent_afresh += u64::MAX - scene.survey().step(u64::MAX);

            let fresh = scene.finished_survey();
            assert_eq!(survey.problem(&scene.quest), fresh.problem(&scene.quest), "seed {seed}");
            let mut search = Search::new(&scene.graph, &scene.script, scene.quest.clone());
            search.step(u64::MAX);
            let mut solver = longway::script::solver(survey.problem(&scene.quest));
            solver.step(u64::MAX);
            let route = solver.plan().tour.map(|tour| survey.route(&scene.quest, &tour));
            assert_eq!(route, search.route(), "seed {seed}");
        }
    }
    assert!(3 * spent < 2 * spent_afresh, "{spent} against {spent_afresh}");
}
