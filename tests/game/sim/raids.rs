//! Raiders on small random boards, against a brute-force search over (cell, colour, done, energy).

use longway::grid::{Cell, Point};
use longway::level::Level;
use longway::script::{Act, Route, go_greedily};
use longway::sim::{Event, Order, Outcome, Owner, Proof, RaidPlan, Refusal, Simulation};
use longway::source::Source;
use rand::RngExt;

use crate::support::boards::{Board, Node};
use crate::support::by_cell::ByCell;
use crate::support::{Game, TestRng, seeded, test_rules};

const CROWD: &str = r#"(creep: "raider", count: 2, every: 2), (creep: "hoarder", count: 1, delay: 3), (creep: "walker", count: 6)"#;

fn open(board: &Board, groups: &str) -> Result<Game, String> {
    let level = Level::read_with(&Source::new("test.ron", board.text(groups)), &test_rules());
    Ok(Game(Simulation::new(level.map_err(|errors| errors.to_string())?.into(), 0)))
}

fn playable(
    seeds: u64,
    groups: impl Fn(u64) -> String,
) -> impl Iterator<Item = (u64, Board, Game)> {
    (0..seeds).filter_map(move |seed| {
        let board = Board::random(&mut seeded(seed));
        open(&board, &groups(seed)).ok().map(|game| (seed, board, game))
    })
}

fn lone(seed: u64) -> String {
    format!("(creep: {:?}, count: 1)", ["raider", "hoarder"][seed as usize % 2])
}

/// Where a plan starts, and whether its raider wants everything.
fn outset(game: &Game, board: &Board, plan: &RaidPlan) -> (Node, bool) {
    let (graph, quest) = (game.board(), plan.quest(0, game.raid().done(), game.level()));
    let start = plan.route.start;
    (
        board.node(
            graph.cell(start),
            graph.colour(start),
            |i| quest.done.contains(i),
            quest.energy,
        ),
        quest.all,
    )
}

/// The plan is legal move by move and ends well, and if it claims to be shortest it is.
fn audit(game: &Game, board: &Board, plan: &RaidPlan, seed: u64) {
    let (start, all) = outset(game, board, plan);
    walk(game, board, &plan.route, (start, all), seed);
    if plan.proof() == Proof::Shortest {
        assert_eq!(Some(plan.route.cost()), board.shortest(start, all), "seed {seed}");
    }
}

fn walk(game: &Game, board: &Board, route: &Route, (mut node, all): (Node, bool), seed: u64) {
    let graph = game.board();
    for step in &route.moves {
        let done = if let Act::Do(i) = step.act { node.2 | 1 << i } else { node.2 };
        let wanted = (graph.cell(step.to), graph.colour(step.to), done, u64::from(step.cost));
        let found =
            board.moves(node).into_iter().find(|&(to, cost)| (to.0, to.1, to.2, cost) == wanted);
        node =
            found.unwrap_or_else(|| panic!("seed {seed}: no move from {node:?} to {wanted:?}")).0;
    }
    assert!(board.is_finish(node, all), "seed {seed}");
}

#[test]
fn going_greedily_gives_a_legal_tour_on_most_boards_that_have_one() {
    let (mut found, mut boards) = (0, 0);
    for (seed, board, game) in playable(400, lone) {
        let (_, plan) = game.raid().plans().next().unwrap();
        let quest = plan.quest(0, game.raid().done(), game.level());
        boards += 1;
        if let Some(route) =
            go_greedily(game.board(), game.level().script.as_ref().unwrap(), &quest)
        {
            walk(&game, &board, &route, outset(&game, &board, plan), seed);
            found += 1;
        }
    }
    assert!(10 * found > 8 * boards, "{found} of {boards}");
}

/// With so many, they step round a wall and leave the rest of their routes to the planner.
#[test]
fn a_horde_of_raiders_gets_round_every_build() {
    let mut builds = 0;
    for (seed, mut board, mut game) in
        playable(60, |_| r#"(creep: "raider", count: 20, every: 0.02)"#.to_owned())
    {
        let rng = &mut seeded(seed);
        game.send();
        game.run(30);
        for _ in 0..6 {
            if let ByCell::Build { at, .. } = meddle(&board, rng)
                && game.build("wall", at.x, at.y).is_ok()
            {
                board.rock.push(at);
                builds += 1;
            }
            game.raid().plans().for_each(|(_, plan)| audit(&game, &board, plan, seed));
        }
        game.run(100);
        game.raid().plans().for_each(|(_, plan)| audit(&game, &board, plan, seed));
    }
    assert!(builds > 30, "{builds}");
}

#[test]
fn the_planned_cost_is_that_of_a_brute_force_search() {
    let (mut solved, mut refused) = (0, 0);
    for seed in 0..1500 {
        let board = Board::random(&mut seeded(seed));
        let expected = board.shortest(board.start(), seed % 2 == 1);
        match open(&board, &lone(seed)) {
            Ok(game) => {
                let (_, plan) = game.raid().plans().next().unwrap();
                assert_eq!(
                    (Some(plan.route.cost()), plan.proof()),
                    (expected, Proof::Shortest),
                    "seed {seed}"
                );
                audit(&game, &board, plan, seed);
                solved += 1;
            }
            Err(errors) if errors.contains("has no route to an exit") => {}
            Err(errors) => {
                assert_eq!(expected, None, "seed {seed}: {errors}");
                assert!(
                    errors.contains("the objective")
                        || errors.contains("reach an exit with an energy"),
                    "seed {seed}: {errors}"
                );
                refused += 1;
            }
        }
    }
    assert!(solved > 600 && refused > 100, "the cases are one-sided: {solved} and {refused}");
}

#[test]
fn a_lone_raider_walks_exactly_the_planned_tour_and_on_time() {
    for (seed, _, mut game) in playable(400, lone) {
        let route = game.raid().plans().next().unwrap().1.route.clone();
        let graph = game.board().clone();
        let mut planned: Vec<Cell> = route
            .walk()
            .flat_map(|(from, step, _)| [from, step.to])
            .map(|state| graph.cell(state))
            .collect();
        planned.dedup();

        // It is seen at a cell when it is within a stride of the middle. A pad moves it on at once.
        let (mut seen, mut deeds) = (vec![graph.cell(route.start)], Vec::new());
        game.send();
        while game.status().outcome == Outcome::Running {
            game.tick();
            for event in game.events() {
                match *event {
                    Event::Jumped { from, .. } => seen.push(from),
                    Event::Escaped { at, .. } => seen.push(at.cell()),
                    Event::Did { objective, .. } => deeds.push(objective),
                    _ => {}
                }
            }
            for (creep, position, _) in game.creeps() {
                let cell = position.now.cell();
                seen.extend(
                    position
                        .now
                        .is_within(game.rules()[creep.kind].speed.0, Point::centre(cell))
                        .then_some(cell),
                );
            }
        }
        seen.dedup();
        assert_eq!(seen, planned, "seed {seed}");
        assert_eq!(deeds, Vec::from_iter(route.stops().map(|stop| stop.objective)), "seed {seed}");
        let due = route.cost() as f64 / 140.0 * 60.0;
        assert!(
            (game.status().tick as f64 - due).abs() < 2.0 + due / 500.0,
            "seed {seed}: {} for {due}",
            game.status().tick
        );
    }
}

fn meddle(board: &Board, rng: &mut TestRng) -> ByCell {
    let at =
        Cell::new(rng.random_range(0..board.size.width), rng.random_range(0..board.size.height));
    if rng.random_bool(0.65) {
        ByCell::Build { tower: "wall".to_owned(), at }
    } else {
        ByCell::Sell { at }
    }
}

#[test]
fn through_any_building_every_raider_has_a_tour_and_no_build_is_refused_without_cause() {
    let (mut blocked, mut reproved) = (0, 0);
    for (seed, mut board, mut game) in playable(260, |_| CROWD.to_owned()) {
        let rng = &mut seeded(seed);
        game.send();
        while game.status().tick < 900 && game.status().outcome == Outcome::Running {
            let order = meddle(&board, rng);
            match (game.give(order.clone().order()), order) {
                (Ok(()), ByCell::Build { at, .. }) => board.rock.push(at),
                (Ok(()), ByCell::Sell { at }) => board.rock.retain(|&cell| cell != at),
                (Err(Refusal::BlocksRaider), ByCell::Build { at, .. }) => {
                    board.rock.push(at);
                    let mut outsets =
                        game.raid().plans().map(|(_, plan)| outset(&game, &board, plan));
                    assert!(
                        outsets.any(|(from, all)| board.shortest(from, all).is_none()),
                        "seed {seed}"
                    );
                    board.rock.pop();
                    blocked += 1;
                }
                _ => {}
            }
            game.run(rng.random_range(0..50));
            for (owner, plan) in game.raid().plans() {
                audit(&game, &board, plan, seed);
                reproved +=
                    u32::from(matches!(owner, Owner::Raider(_)) && plan.proof() == Proof::Shortest);
            }
            assert!(
                game.creeps().all(|(_, position, _)| game.board().is_open(position.now.cell())),
                "seed {seed}"
            );
        }
        // Walls do no harm, so every creep gets out, and every objective is done on the way.
        game.finish();
        assert_eq!(game.status().lives, 1000 - 2 * 3 - 4 - 6, "seed {seed}");
        assert!((0..board.errands.len()).all(|i| game.raid().done().contains(i)), "seed {seed}");
    }
    assert!(blocked > 50 && reproved > 1000, "too few cases: {blocked} and {reproved}");
}

#[test]
fn saving_in_the_middle_of_planning_changes_nothing_that_follows() {
    let entry = longway::level::campaign::BuiltInLevel::named("the-salt-pans").unwrap();
    let text = entry.text.replacen("groups: [", r#"groups: [(creep: "hoarder", count: 2), "#, 1);
    let level = crate::support::read_level(&text, &longway::level::Rules::standard());
    let mut straight = Game(Simulation::new(level.clone(), 0));
    let mut reloaded = Game(Simulation::resume(level.clone(), straight.snapshot()));
    let (rng, size) = (&mut seeded(5), level.map.size());
    let mut mid_plan = 0;
    for tick in 0..900 {
        let at = Cell::new(rng.random_range(0..size.width), rng.random_range(0..size.height));
        let order = match tick % 150 {
            0..8 => Some(ByCell::Build { tower: "wall".to_owned(), at }.order()),
            8 => Some(Order::Undo),
            _ => (tick == 9).then_some(Order::SendWave),
        };
        if let Some(order) = order {
            assert_eq!(straight.give(order.clone()), reloaded.give(order));
        }
        if rng.random_bool(0.08) {
            reloaded.reload();
            mid_plan +=
                u32::from(straight.raid().plans().any(|(_, plan)| plan.proof() == Proof::Pending));
        }
        straight.tick();
        reloaded.tick();
        assert_eq!(straight.raid(), reloaded.raid(), "tick {tick}");
    }
    assert_eq!(straight.hash(), reloaded.hash());
    assert!(mid_plan > 10, "{mid_plan}");
}
