//! Previews, lines, ghosts and undo by strokes.

use std::time::Duration;

use longway::grid::Cell;
use longway::session::{RoutePreview, Session, Site, TimeRequest, line};
use longway::sim::{Event, Layer, Order, Refusal};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::sessions::{resume, session, site, with_layers};
use crate::support::{one_wave, seeded};

/// Returns the first refusal, if there is one.
fn build(session: &mut Session, sites: &[Site]) -> Result<(), Refusal> {
    session.build(sites);
    session.give_orders();
    session.mailbox.take_verdicts().into_iter().try_for_each(|verdict| verdict.result)
}

const WALKER: &str = r#"(creep: "walker", count: 1)"#;
const FRAME: Duration = Duration::from_millis(17);

#[test]
fn the_preview_is_exactly_the_route_that_results() {
    for seed in 0..40 {
        let rng = &mut seeded(seed);
        let mut session = session(&format!(
            "repair_budget: 1, {}",
            one_wave(WALKER).replace("gold: 100000", "gold: 300")
        ));
        let mut route_preview = RoutePreview::new(session.simulation());
        for _ in 0..8 {
            let first = site(
                ["wall", "gun"].choose(rng).unwrap(),
                rng.random_range(0..16),
                rng.random_range(0..9),
            );
            let sites = line(first, Cell::new(rng.random_range(0..16), rng.random_range(0..9)));
            route_preview.update(session.simulation(), &sites);
            let promised = route_preview.preview().unwrap_or(route_preview.routes()).clone();
            let is_vacant = |site: &Site| {
                site.area.cells().all(|cell| session.simulation().tower_at(cell).is_none())
            };
            let told =
                Vec::from_iter(route_preview.verdicts().iter().filter(|(site, _)| is_vacant(site)));
            let verdict = match told[..] {
                [] => Err(Refusal::Unbuildable),
                _ => told.iter().try_for_each(|(_, verdict)| *verdict),
            };
            assert_eq!(build(&mut session, &sites), verdict, "seed {seed}");

            let mut field = session.simulation().fields()[0].clone();
            field.settle();
            let graph = field.graph();
            let walked: Vec<Cell> = field
                .route(graph.state(Cell::new(0, 4), 0))
                .skip(1)
                .map(|state| graph.cell(state))
                .collect();
            assert_eq!(
                promised.steps.iter().map(|step| step.to).collect::<Vec<_>>(),
                walked,
                "seed {seed}"
            );
            session.advance(FRAME * 5);
        }
    }
}

#[test]
fn a_line_snaps_to_eight_directions() {
    let corners = |first, x, y| {
        line(first, Cell::new(x, y))
            .iter()
            .map(|site| site.area.corner.into())
            .collect::<Vec<(i32, i32)>>()
    };
    assert_eq!(corners(site("wall", 5, 5), 5, 5), [(5, 5)]);
    assert_eq!(corners(site("wall", 5, 5), 2, 6), [(5, 5), (4, 5), (3, 5), (2, 5)]);
    assert_eq!(corners(site("wall", 5, 5), 7, 3), [(5, 5), (6, 4), (7, 3)]);
    assert_eq!(corners(site("gun", 5, 0), 5, 5), [(5, 0), (5, 2), (5, 4)]);
}

#[test]
fn a_build_on_a_creep_waits_as_a_ghost_until_the_cells_clear() {
    let mut session = session(&one_wave(WALKER));
    session.order(Order::SendWave).unwrap();
    while !session.simulation().creeps().any(|(_, position, _)| position.now.cell().x == 4) {
        session.advance(FRAME);
    }
    assert_eq!(build(&mut session, &[site("wall", 4, 4)]), Ok(()));
    assert_eq!(
        (session.simulation().waiting_builds().count(), session.simulation().towers().count()),
        (1, 0)
    );
    for _ in 0..40 {
        session.advance(FRAME);
    }
    assert_eq!(
        (session.simulation().waiting_builds().count(), session.simulation().towers().count()),
        (0, 1)
    );
}

#[test]
fn building_works_while_paused_and_undo_takes_back_a_whole_stroke() {
    let mut session = session(&one_wave(WALKER));
    session.request(TimeRequest::Pause);
    build(&mut session, &[site("gun", 2, 0)]).unwrap();
    build(&mut session, &line(site("wall", 8, 0), Cell::new(8, 6))).unwrap();
    session.advance(FRAME * 10);
    assert_eq!((session.simulation().status().tick, session.simulation().towers().count()), (0, 8));
    let after_each =
        [(); 3].map(|()| (session.order(Order::Undo), session.simulation().towers().count()));
    assert_eq!(after_each, [(Ok(()), 1), (Ok(()), 0), (Err(Refusal::NothingToUndo), 0)]);
    assert_eq!(session.simulation().status().gold, 100_000);
}

#[test]
fn a_long_gap_between_frames_does_not_make_the_game_race() {
    let mut session = session(&one_wave(WALKER));
    session.advance(Duration::from_secs(600));
    assert!((1..=15).contains(&session.simulation().status().tick));
}

/// A walker stands at (4, 4), and a line of walls has been dragged across it.
fn line_across_a_creep(rest: &str) -> Session {
    let mut session = session(rest);
    build(&mut session, &[site("wall", 12, 0)]).unwrap();
    session.order(Order::SendWave).unwrap();
    while !session.simulation().creeps().any(|(_, position, _)| position.now.cell().x == 4) {
        session.advance(FRAME);
    }
    build(&mut session, &line(site("wall", 4, 2), Cell::new(4, 6))).unwrap();
    session
}

fn built_and_waiting(session: &Session) -> (usize, usize) {
    (session.simulation().towers().count(), session.simulation().waiting_builds().count())
}

#[test]
fn waiting_builds_and_strokes_outlast_a_save_in_each_of_its_layers() {
    let replay = line_across_a_creep(&one_wave(WALKER)).record(None);
    for layers in [&[Layer::Exact][..], &[Layer::Description], &[]] {
        for frames in [0, 60] {
            let mut session = resume(&with_layers(&replay, layers));
            assert_eq!(built_and_waiting(&session), (5, 1));
            session.request(TimeRequest::Resume);
            (0..frames).for_each(|_| session.advance(FRAME));
            assert_eq!(built_and_waiting(&session), if frames == 0 { (5, 1) } else { (6, 0) });
            session.order(Order::Undo).unwrap();
            assert_eq!(built_and_waiting(&session), (1, 0), "{layers:?} after {frames}");
        }
    }
}

#[test]
fn a_waiting_build_that_becomes_impossible_says_why_and_leaves_no_step_of_undo() {
    let mut session = line_across_a_creep(&one_wave(WALKER));
    session.order(Order::Undo).unwrap();
    build(&mut session, &[site("wall", 4, 4)]).unwrap();
    for (from, to) in [(0, 3), (5, 8)] {
        build(&mut session, &line(site("wall", 4, from), Cell::new(4, to))).unwrap();
    }
    (0..60).for_each(|_| session.advance(FRAME));
    assert!(
        session
            .playthrough
            .take_events()
            .contains(&Event::GaveUp { player: 0, reason: Refusal::BlocksRoute })
    );
    let counts = [(); 3].map(|()| session.order(Order::Undo).map(|()| built_and_waiting(&session)));
    assert_eq!(counts, [Ok((5, 0)), Ok((1, 0)), Ok((0, 0))]);
}
