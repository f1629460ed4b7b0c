//! The solver and its plugin, against searches that share no code with them.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use longway_planner::*;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::oracle::{check, plain_search};
use crate::{TestRng, seeded};

fn some(rng: &mut TestRng, from: &[usize], count: usize) -> Vec<usize> {
    from.sample(rng, count).copied().collect()
}

/// Mixes every feature. `tangle` is the chance that an objective waits for another.
fn random_tour(rng: &mut TestRng, places: usize, objectives: usize, tangle: f64) -> TourProblem {
    let (all, mut names): (Vec<usize>, Vec<usize>) =
        ((0..places).collect(), (0..objectives).collect());
    names.shuffle(rng);
    let [locks, one_way, optional] =
        [0.4, 0.7, 0.5].map(|most| rng.random_range(0.0..most) * f64::from(rng.random_bool(0.7)));
    let dearest = *[1, 9, 9, MAX_COST].choose(rng).unwrap();
    let mut problem = TourProblem {
        places,
        objectives: vec![Objective::new(vec![], 0); objectives],
        ..Default::default()
    };
    for (rank, &name) in names.iter().enumerate() {
        let (spread, waits) = (
            *[1, 1, 1, 2, 3, 8].choose(rng).unwrap(),
            (0..2).filter(|_| rng.random_bool(tangle)).count(),
        );
        problem.objectives[name] = Objective {
            at: some(rng, &all, spread),
            after: some(rng, &names[rank.saturating_sub(4)..rank], waits),
            cost: rng.random_range(0..4),
            optional: rng.random_bool(optional),
        };
    }
    for index in 0..rng.random_range(places..=3 * places) {
        let keys = if rng.random_bool(locks) { rng.random_range(1..=2) } else { 0 };
        problem.links.push(Link {
            one_way: rng.random_bool(one_way),
            energy: rng.random_range(0..3),
            needs: some(rng, &names, keys),
            ..Link::new(index % places, rng.random_range(0..places), rng.random_range(0..=dearest))
        });
    }
    let [starts, ends] = [rng.random_range(1..=2), rng.random_range(0..=2)];
    TourProblem {
        starts: some(rng, &all, starts),
        ends: some(rng, &all, ends),
        energy: rng.random_bool(0.4).then(|| rng.random_range(0..3 * objectives as u32 + 1)),
        ..problem
    }
}

fn random_order(rng: &mut TestRng, count: usize) -> OrderProblem {
    let (tangle, dearest) =
        (rng.random_range(0.0..2.0) / count as f64, *[2, 30, MAX_COST].choose(rng).unwrap());
    let mut middle: Vec<usize> = (1..count - 1).collect();
    middle.shuffle(rng);
    let mut after = vec![Vec::new(); count];
    for (rank, &node) in middle.iter().enumerate() {
        after[node] = middle[..rank].iter().copied().filter(|_| rng.random_bool(tangle)).collect();
    }
    // Nodes of one kind are twins.
    let kinds = if count < 20 && rng.random_bool(0.5) { count / 2 } else { count };
    let by_kind: Vec<Vec<u32>> =
        (0..kinds).map(|_| (0..kinds).map(|_| rng.random_range(0..=dearest)).collect()).collect();
    OrderProblem {
        costs: (0..count)
            .map(|from| (0..count).map(|to| by_kind[from % kinds][to % kinds]).collect())
            .collect(),
        after,
    }
}

/// Held and Karp's table.
fn plain_order(problem: &OrderProblem) -> u64 {
    let count = problem.costs.len();
    let mut best = vec![vec![u64::MAX; count]; 1 << count];
    best[1][0] = 0;
    for (set, last) in (1..1 << count).flat_map(|set| (0..count - 1).map(move |last| (set, last))) {
        for next in (0..count).filter(|&next| {
            set >> next & 1 == 0
                && problem.after[next].iter().all(|earlier| set >> earlier & 1 == 1)
        }) {
            best[set | 1 << next][next] = best[set | 1 << next][next]
                .min(best[set][last].saturating_add(problem.costs[last][next].into()));
        }
    }
    best[(1 << count) - 1][count - 1]
}

fn solver(problem: &Problem) -> Solver {
    Solver::new(problem.clone(), Solver::DEFAULT_MEMORY).unwrap()
}

/// Solves to the end, and checks every plan on the way.
fn solve_watched(problem: &Problem, optimum: Option<u64>, seed: u64) -> Plan {
    let (mut solver, mut last, mut budget) = (solver(problem), Plan::default(), 50);
    while !solver.is_finished() {
        solver.step(budget);
        budget += budget / 2;
        let plan = solver.plan();
        plan.tour.iter().for_each(|tour| check(problem, tour));
        let cost = |plan: &Plan| plan.tour.as_ref().map_or(u64::MAX, |tour| tour.cost);
        assert!(
            last.bound <= plan.bound
                && plan.bound <= optimum.unwrap_or(u64::MAX)
                && cost(&plan) <= cost(&last),
            "seed {seed}"
        );
        last = plan;
    }
    let status = if optimum.is_some() { Status::Optimal } else { Status::Infeasible };
    assert_eq!(
        (last.status(), last.tour.as_ref().map(|tour| tour.cost)),
        (status, optimum),
        "seed {seed}"
    );
    assert!(optimum.is_none_or(|optimum| last.bound == optimum));
    last
}

#[test]
fn small_tours_agree_with_the_plain_search() {
    let (mut solved, mut tired, mut tangled) = (0, 0, 0);
    for seed in 0..8000 {
        let rng = &mut seeded(seed);
        let (places, objectives) = (rng.random_range(1..10), rng.random_range(0..9));
        let problem = random_tour(rng, places, objectives, 0.3);
        let plan = solve_watched(&problem.clone().into(), plain_search(&problem).0, seed);
        if let Some(Ending::Impossible(obstacle)) = plan.ending {
            let with_more_energy = plain_search(&TourProblem { energy: None, ..problem }).0;
            assert_eq!(obstacle == Obstacle::Energy, with_more_energy.is_some(), "seed {seed}");
            tired += usize::from(obstacle == Obstacle::Energy);
            tangled += usize::from(obstacle == Obstacle::NoOrder);
        }
        solved += usize::from(plan.tour.is_some());
    }
    assert!(
        solved > 4000 && tired > 100 && tangled > 20,
        "the cases are one-sided: {solved}, {tired}, {tangled}"
    );
}

/// These are too large for one exact projection, so the bounds have work to do.
#[test]
fn middling_tours_agree_with_the_plain_search() {
    for seed in 0..100 {
        let rng = &mut seeded(seed);
        let (objectives, tangle) = *[(12, 0.05), (18, 0.5), (66, 1.0)].choose(rng).unwrap();
        let problem = random_tour(rng, 18, objectives, tangle);
        solve_watched(&problem.clone().into(), plain_search(&problem).0, seed);
    }
}

/// Long chains that wait for each other here and there, which is where projections do the most.
#[test]
fn tours_of_interwoven_quests_agree_with_the_plain_search() {
    for seed in 0..40 {
        let rng = &mut seeded(seed);
        let (quests, steps) = *[(2, 30), (3, 12), (4, 7), (5, 4)].choose(rng).unwrap();
        let mut problem = random_tour(rng, 14, quests * steps, 0.0);
        for (index, objective) in problem.objectives.iter_mut().enumerate().skip(quests) {
            objective.optional = false;
            objective.after = vec![index - quests];
            if rng.random_bool(0.2) {
                objective.after.push(rng.random_range(0..index));
            }
        }
        for link in &mut problem.links {
            link.needs.clear();
        }
        solve_watched(&problem.clone().into(), plain_search(&problem).0, seed);
    }
}

#[test]
fn orders_agree_with_held_and_karp() {
    for seed in 0..1500 {
        let rng = &mut seeded(seed);
        let count = rng.random_range(2..if seed % 10 == 0 { 15 } else { 10 });
        let problem = random_order(rng, count);
        solve_watched(&problem.clone().into(), Some(plain_order(&problem)), seed);
    }
}

/// Projections see too little of so many errands, so here the ordering solver must give the proof.
#[test]
fn a_tour_of_many_errands_agrees_with_the_same_problem_as_an_ordering() {
    const COUNT: usize = 70;
    let rng = &mut seeded(2);
    // No two links together are cheaper than one, so the walk has no shortcuts that the ordering lacks.
    let costs: Vec<Vec<u32>> =
        (0..COUNT).map(|_| (0..COUNT).map(|_| rng.random_range(1000..2000)).collect()).collect();
    let link =
        |from: usize, to: usize| Link { one_way: true, ..Link::new(from, to, costs[from][to]) };
    let tour = TourProblem {
        places: COUNT,
        starts: vec![0],
        ends: vec![COUNT - 1],
        energy: None,
        links: (0..COUNT).flat_map(|from| (0..COUNT).map(move |to| link(from, to))).collect(),
        objectives: (1..COUNT - 1).map(|place| Objective::new(vec![place], 1)).collect(),
    };
    let mut ordering = solver(&OrderProblem { costs, after: vec![Vec::new(); COUNT] }.into());
    ordering.step(u64::MAX);
    assert_eq!(ordering.plan().status(), Status::Optimal);
    solve_watched(&tour.into(), Some(ordering.plan().bound + COUNT as u64 - 2), 2);
}

#[test]
fn an_optional_objective_is_left_when_it_only_ties() {
    let links = vec![Link { needs: vec![0], ..Link::new(0, 1, 2) }, Link::new(0, 1, 3)];
    for (cost, done) in [(0, 1), (1, 0)] {
        let objectives = vec![Objective { optional: true, ..Objective::new(vec![0], cost) }];
        let problem = TourProblem {
            places: 2,
            starts: vec![0],
            ends: vec![1],
            energy: None,
            links: links.clone(),
            objectives,
        };
        assert_eq!(
            solve_watched(&problem.into(), Some(2 + u64::from(cost)), 0)
                .tour
                .unwrap()
                .order()
                .count(),
            done
        );
    }
}

/// A square of streets with errands all over it.
fn town(rng: &mut TestRng, side: usize, errands: usize) -> Problem {
    let streets = (0..side * side).flat_map(|place| [(place, place + 1), (place, place + side)]);
    let streets =
        streets.filter(|&(from, to)| to < side * side && (to - from == side || to % side != 0));
    let links = streets.map(|(from, to)| Link::new(from, to, rng.random_range(1..20))).collect();
    let objectives = (0..errands).map(|i| Objective {
        after: Vec::from_iter((i % 3 == 2).then(|| i - 1)),
        ..Objective::new(vec![rng.random_range(0..side * side)], 1)
    });
    TourProblem {
        places: side * side,
        starts: vec![0],
        ends: vec![0],
        energy: None,
        links,
        objectives: objectives.collect(),
    }
    .into()
}

#[test]
fn the_result_is_the_same_however_the_work_is_sliced() {
    for seed in 0..9 {
        let rng = &mut seeded(seed);
        let problem = match seed % 3 {
            0 => random_order(rng, 70).into(),
            1 => town(rng, 12, 40),
            _ => random_tour(rng, 18, 22, 0.3).into(),
        };
        let (mut whole, mut sliced, mut given) = (solver(&problem), solver(&problem), 0);
        while given < if seed == 1 { 150_000_000 } else { 3_000_000 } {
            let most = *[2, 100, 30_000].choose(rng).unwrap();
            let budget = rng.random_range(0..most);
            sliced.step(budget);
            given += budget;
            assert!(sliced.work() < given + 100_000, "seed {seed}: a step overspent");
        }
        whole.step(given);
        assert_eq!((whole.plan(), whole.work()), (sliced.plan(), sliced.work()), "seed {seed}");
        whole.plan().tour.inspect(|tour| check(&problem, tour));
    }
}

#[test]
fn the_largest_problems_get_an_early_tour() {
    for problem in
        [town(&mut seeded(0), 316, MAX_OBJECTIVES), random_order(&mut seeded(0), MAX_NODES).into()]
    {
        let mut solver = solver(&problem);
        solver.step(60_000_000);
        check(&problem, &solver.plan().tour.unwrap());
    }
}

#[test]
fn at_its_memory_cap_the_solver_returns_what_it_has() {
    for problem in [town(&mut seeded(0), 20, 60), random_order(&mut seeded(1), 90).into()] {
        let mut solver = Solver::new(problem.clone(), 500_000).unwrap();
        solver.step(u64::MAX);
        let Plan { tour: Some(tour), bound, ending: Some(Ending::OutOfMemory) } = solver.plan()
        else {
            panic!("{:?}", solver.plan())
        };
        check(&problem, &tour);
        assert!(0 < bound && bound <= tour.cost);
    }
}

#[test]
fn an_ordering_whose_tables_would_pass_the_memory_cap_still_gets_a_tour() {
    let problem: Problem = random_order(&mut seeded(1), 700).into();
    let mut solver = Solver::new(problem.clone(), 1_000_000).unwrap();
    solver.step(u64::MAX);
    assert_eq!(solver.plan().ending, Some(Ending::OutOfMemory));
    check(&problem, &solver.plan().tour.unwrap());
}

#[test]
fn a_malformed_problem_is_refused() {
    let error = |problem: TourProblem| Solver::new(problem.into(), 0).err();
    let waits = |after: usize| Objective { after: vec![after], ..Objective::new(vec![0], 1) };
    assert_eq!(
        error(TourProblem { places: 1, starts: vec![1], ..Default::default() }),
        Some(ProblemError::NoSuchPlace(1))
    );
    assert_eq!(
        error(TourProblem { places: 1, objectives: vec![waits(4)], ..Default::default() }),
        Some(ProblemError::NoSuchObjective(4))
    );
    assert_eq!(
        error(TourProblem {
            places: 1,
            objectives: vec![waits(1), waits(2), waits(1)],
            ..Default::default()
        }),
        Some(ProblemError::Cycle(vec![1, 2]))
    );
    assert_eq!(
        error(TourProblem { places: MAX_PLACES + 1, ..Default::default() }),
        Some(ProblemError::TooLarge)
    );
}

#[test]
fn the_plugin_publishes_improving_tours_and_a_request_can_be_replaced_or_cancelled() {
    let mut app = App::new();
    app.add_plugins(RoutePlannerPlugin::default());
    let tick = |app: &mut App, entity: Entity| {
        app.update();
        let told = app
            .world_mut()
            .resource_mut::<Messages<RoutePlanned>>()
            .drain()
            .any(|planned| planned.0 == entity);
        (told, app.world().get::<RoutePlan>(entity).unwrap().0.clone())
    };
    let hard: Problem = random_order(&mut seeded(1), 90).into();
    let request = || RouteRequest::new(hard.clone()).unwrap().with_budget(20_000);
    let entity = app.world_mut().spawn(request()).id();
    let costs: Vec<u64> = (0..100)
        .map(|_| tick(&mut app, entity))
        .filter(|(told, _)| *told)
        .map(|(_, plan)| plan.tour.unwrap().cost)
        .collect();
    assert!(costs.len() > 2 && costs.is_sorted_by(|earlier, later| earlier > later), "{costs:?}");

    let mut alone = solver(&hard);
    alone.step(100 * 20_000);
    app.world_mut().entity_mut(entity).remove::<RouteRequest>();
    assert_eq!(tick(&mut app, entity), (false, alone.plan()));

    app.world_mut().entity_mut(entity).insert(request());
    tick(&mut app, entity);
    let easy = OrderProblem { costs: vec![vec![0, 7], vec![0, 0]], after: vec![vec![], vec![]] };
    app.world_mut().entity_mut(entity).insert(RouteRequest::new(easy).unwrap());
    let (told, plan) = tick(&mut app, entity);
    assert_eq!((told, plan.status(), plan.bound), (true, Status::Optimal, 7));
    assert!(!tick(&mut app, entity).0);
}

/// Energy in large units takes the path that first tries the problem with no cap.
#[test]
fn large_caps_on_energy_give_the_same_answers_as_small_ones() {
    let mut bound_by_cap = 0;
    for seed in 0..400 {
        let rng = &mut seeded(seed);
        let mut problem = random_tour(rng, 9, 5, 0.3);
        problem.energy = Some(rng.random_range(1..12));
        let expected = plain_search(&problem).0;
        bound_by_cap +=
            u32::from(expected != plain_search(&TourProblem { energy: None, ..problem.clone() }).0);
        problem.energy = problem.energy.map(|cap| cap * 2000);
        problem.links.iter_mut().for_each(|link| link.energy *= 2000);
        let problem = Problem::from(problem);
        let mut solver = Solver::new(problem.clone(), Solver::DEFAULT_MEMORY).unwrap();
        solver.step(u64::MAX);
        let plan = solver.plan();
        plan.tour.iter().for_each(|tour| check(&problem, tour));
        assert_eq!(plan.tour.map(|tour| tour.cost), expected, "seed {seed}");
        assert_eq!(plan.ending == Some(Ending::Proved), expected.is_some(), "seed {seed}");
    }
    assert!((40..360).contains(&bound_by_cap), "{bound_by_cap}");
}

/// Each link's cost and energy add up to the same, so nearly every path is worth keeping.
#[test]
fn a_cap_that_never_binds_costs_little_and_one_that_does_keeps_to_the_memory() {
    let (side, rng) = (60, &mut seeded(0));
    let mut links = Vec::new();
    for place in 0..side * side {
        for next in [place + 1, place + side]
            .into_iter()
            .filter(|&next| next < side * side && (next != place + 1 || next % side > 0))
        {
            let cost = rng.random_range(1..1000);
            links.push(Link { energy: 1000 - cost, ..Link::new(place, next, cost) });
        }
    }
    let objectives = vec![Objective::new(vec![side * side - 1], 0)];
    let grid = TourProblem {
        places: side * side,
        starts: vec![0],
        links,
        objectives,
        ..Default::default()
    };
    let solve = |energy: u32| {
        let mut solver =
            Solver::new(TourProblem { energy: Some(energy), ..grid.clone() }.into(), 1_000_000)
                .unwrap();
        // Settling a path takes 16 units or more, so this allows only a few times what a megabyte holds.
        solver.step(5_000_000);
        solver.plan()
    };
    let loose = solve(1_000_000);
    assert_eq!(
        (loose.ending, loose.tour.map(|tour| tour.cost)),
        (Some(Ending::Proved), plain_search(&grid).0)
    );
    let tight = solve(50_000);
    assert_eq!(tight.ending, Some(Ending::OutOfMemory));
    check(&TourProblem { energy: Some(50_000), ..grid }.into(), &tight.tour.unwrap());
}
