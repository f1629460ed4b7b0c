//! A built-in player takes a seat like anyone else.

use std::sync::Arc;
use std::time::Duration;

use longway::balance::{Bot, Player};
use longway::level::campaign::LEVELS;
use longway::session::{Session, TimeRequest};
use longway::sim::{Order, Outcome, Replay};

use crate::support::network::Network;

#[test]
fn a_built_in_guest_wins_the_hosts_game_through_a_cut() {
    let mut network = Network::with_players(Arc::new(LEVELS[0].load()), 2);
    Bot::take_seat(&mut network.players[1].session, Player::Mazer);
    network.players[0].session.request(TimeRequest::Speed(8.0));
    for second in 0..120 {
        if second == 5 {
            network.cut(1, true);
        }
        network.run(1.0);
    }
    let game = network.game();
    assert_eq!(game.simulation().status().outcome, Outcome::Won);
    assert!(game.orders().iter().all(|timed| timed.player == 1));
    assert!(game.orders().iter().any(|timed| timed.order == Order::SendWave));
    for player in &network.players {
        assert_eq!(player.session.simulation().hash(), game.simulation().hash());
        assert!(player.desyncs.is_empty());
    }
}

#[test]
fn a_built_in_player_also_plays_by_the_wall_clock() {
    let mut session = Session::new(Arc::new(LEVELS[0].load()), &Replay::default());
    Bot::take_seat(&mut session, Player::Mazer);
    session.request(TimeRequest::Pause);
    for _ in 0..2000 {
        session.advance(Duration::from_millis(100));
    }
    assert!(session.simulation().tower_count() > 0 && session.simulation().status().tick == 0);
    session.request(TimeRequest::Speed(8.0));
    for _ in 0..100_000 {
        session.advance(Duration::from_millis(100));
    }
    assert_eq!(session.simulation().status().outcome, Outcome::Won);
}
