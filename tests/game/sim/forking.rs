//! A fork plays on as its game would, whatever its world was used for before.

use longway::level::campaign::LEVELS;
use longway::sim::{Order, Outcome, Simulation};
use rand::RngExt;

use crate::support::orders::{melee, random_order};
use crate::support::{seeded, solution};

#[test]
fn a_fork_plays_like_a_reloaded_game_and_leaves_its_original_alone() {
    for seed in 0..6 {
        let (mut game, rng) = (melee(), &mut seeded(seed));
        game.send();
        for round in 0..40 {
            let before = game.hash();
            let mut fork = game.fork();
            let mut reloaded = Simulation::resume(game.level().clone(), game.snapshot());
            assert_eq!(fork.hash(), before);
            for _ in 0..rng.random_range(0..60) {
                let order = random_order(rng);
                assert_eq!(fork.order(0, &order), reloaded.order(0, &order));
                fork.tick();
                reloaded.tick();
            }
            assert_eq!(fork.fork().snapshot(), reloaded.snapshot(), "seed {seed}, round {round}");
            assert_eq!(game.hash(), before);
            for _ in 0..rng.random_range(0..30) {
                game.give(random_order(rng)).ok();
                game.tick();
            }
        }
        assert!(game.status().kills > 0);
    }
}

/// Raiders are replanned after each build, so a fork that is taken then has a survey and a job to carry on.
#[test]
fn forks_of_the_campaign_end_as_its_games_do() {
    let mut forks_while_planning = 0;
    for &entry in LEVELS.iter().filter(|entry| !entry.load().parties.is_empty()).take(2) {
        let replay = solution(entry);
        let mut straight = Simulation::new(entry.load().into(), replay.seed);
        let mut forked = straight.fork();
        let mut orders = replay.orders.iter().peekable();
        while straight.status().outcome == Outcome::Running {
            while let Some(timed) = orders.next_if(|timed| timed.tick <= straight.status().tick) {
                let order: &Order = &timed.order;
                assert_eq!(straight.order(0, order), forked.order(0, order));
            }
            let is_planning =
                forked.raid().plans().any(|(_, plan)| plan.proof() == longway::sim::Proof::Pending);
            if is_planning || straight.status().tick.is_multiple_of(97) {
                forks_while_planning += u32::from(is_planning);
                forked = forked.fork();
            }
            straight.tick();
            forked.tick();
        }
        assert_eq!((forked.status().outcome, forked.hash()), (Outcome::Won, straight.hash()));
    }
    assert!(forks_while_planning > 10, "{forks_while_planning}");
}
