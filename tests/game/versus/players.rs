//! The built-in players of matches, and `longway duel`. `./dev curve` measures how well they play.

use std::collections::BTreeMap;

use longway::balance::{BuiltInPlayers, counter_to};
use longway::level::campaign::ARENAS;
use longway::session::{Playthrough, Session, Unpaced};
use longway::sim::{Layer, Opponent, Order, Side};

use crate::support::command::longway;
use crate::support::level_text;
use crate::support::matches::{arena, arena_text, contest};
use crate::support::sessions::{read, resume, with_layers};

fn against(opponent: Opponent, game: Playthrough) -> Session {
    let mut session = Session::driven_by(game, Unpaced);
    session.playthrough.seat_rival(opponent);
    session.others = Some(Box::new(BuiltInPlayers::default()));
    session
}

fn run(session: &mut Session, ticks: u64) {
    for _ in 0..ticks {
        session.step();
    }
}

#[test]
fn each_beats_someone_who_does_nothing_with_no_quicker_hand_than_a_person() {
    for (index, opponent) in Opponent::ALL.into_iter().enumerate() {
        let level = ARENAS[index % ARENAS.len()].load().into();
        let mut session =
            against(opponent, Playthrough::new_match(level, 1, Some(0), []).without_states());
        while session.step() {}
        assert_eq!(session.simulation().winner(), Some(Side::Second), "{opponent:?}");
        assert!(session.orders().iter().all(|timed| timed.player == 1));
        assert!(session.orders().windows(2).all(|pair| pair[1].tick >= pair[0].tick + 10));
        assert!(!session.has_begun(), "only the built-in player has done anything");
    }
}

#[test]
fn a_saved_match_opens_from_either_layer_and_its_rival_plays_on() {
    let level = arena("gold: 100, lives: 500", "");
    let mut session = against(Opponent::Expert, Playthrough::new_match(level, 1, Some(0), []));
    run(&mut session, 900);
    session.order(Order::send("runner")).unwrap();
    session.playthrough.view(Side::Second);
    run(&mut session, 900);
    let (replay, sent) = (
        read(&session.record(None).to_string()),
        contest(session.simulation(), Side::Second).sent(),
    );
    for layers in [&[Layer::Exact][..], &[Layer::Description], &[]] {
        let resumed = resume(&with_layers(&replay, layers));
        assert_eq!(resumed.simulation().digest(), session.simulation().digest(), "{layers:?}");
        assert_eq!(
            (resumed.simulation().side(), &resumed.people.built_in),
            (Side::First, &BTreeMap::from([(1, Opponent::Expert)]))
        );
        let mut resumed = against(Opponent::Novice, resumed.playthrough);
        run(&mut resumed, 6000);
        assert!(contest(resumed.simulation(), Side::Second).sent() > sent);
        assert_eq!(resumed.people.built_in.len(), 1);
    }
}

#[test]
fn the_counter_to_a_send_follows_from_the_figures() {
    let level = ARENAS[0].load();
    let counter = |name: &str| {
        let send = level.sends().iter().find(|send| send.name == name).unwrap();
        counter_to(send, &level).map(|(kind, _)| level.rules[kind].name.as_str())
    };
    assert_eq!(["flyer", "swarm", "fog"].map(counter), [Some("flak"), Some("laser"), None]);
}

#[test]
fn a_duel_is_the_same_for_a_seed_and_its_file_plays_again_to_the_same_hash() {
    let text = arena_text("gold: 100, lives: 8", "harden_at: 30,");
    let level = ("a.ron", text.as_str());
    let duel = |options: &str| longway(&format!("duel a.ron --json --players {options}"), &[level]);
    let saved = duel("expert,rusher --seed 5 --save /dev/stdout");
    let report: serde_json::Value = serde_json::from_str(&saved.err).unwrap();
    assert_eq!(duel("Expert,RUSHER --seed 5").json(), std::slice::from_ref(&report));
    assert_ne!(duel("expert,rusher --seed 6").json()[0]["sent"], report["sent"]);
    let loser = 1 - report["winner"].as_u64().unwrap() as usize;
    assert_eq!(report["lives"][loser], 0);
    assert!(report["sent"][0].as_u64() > Some(0) && report["sent"][1].as_u64() > Some(0));

    let orders = saved.out.split("], recording").next().unwrap().to_owned() + "])";
    let files = [level, ("m.replay.ron", &saved.out), ("o.replay.ron", &orders)];
    for arguments in ["m.replay.ron", "a.ron --replay m.replay.ron", "a.ron --replay o.replay.ron"]
    {
        let again = longway(&format!("sim --json {arguments}"), &files).json().remove(0);
        assert_eq!((&again["hash"], &again["match"]), (&report["hash"], &report), "{arguments}");
        assert_eq!(again["refused"], serde_json::json!([]));
    }
    assert_eq!(longway("check m.replay.ron a.ron", &files).status, 0);

    let spent = &duel("rusher,novice --without raider,fog").json()[0]["spent"][0];
    assert_eq!((&spent["raider"], &spent["fog"]), (&0.into(), &0.into()));
}

#[test]
fn on_a_cramped_arena_the_expert_leaves_room_for_weapons_and_beats_the_regular() {
    let rows = "_.................._ ".repeat(3);
    let text = level_text(
        &format!("{rows} S..................E {rows}"),
        r#"gold: 150,
        versus: (income: 20, harden_at: 300, sends: [
            (creep: "runner", count: 4, price: 20, income: 2),
            (creep: "flyer", count: 3, health: 2, price: 45, income: 3, unlock: 90),
            (creep: "fog", price: 60, unlock: 120, stock: 1, restock: 45),
        ]),
        waves: [(rest: 25, groups: [(creep: "walker", count: 5)])]"#,
    );
    let wins = (0..9).filter(|seed| {
        let command = format!("duel a.ron --json --players expert,regular --seed {seed}");
        longway(&command, &[("a.ron", &text)]).json()[0]["winner"] == 0
    });
    assert!(wins.count() >= 5);
}

#[test]
fn a_duel_says_what_is_wrong_with_its_arguments() {
    let text = arena_text("gold: 100", "");
    let files = [("a.ron", text.as_str()), ("b.ron", longway::level::campaign::LEVELS[0].text)];
    for (arguments, status, words) in [
        ("duel a.ron --players regular", 2, "takes two names"),
        ("duel a.ron --players regular,expret", 2, "did you mean \"expert\""),
        ("duel a.ron --players novice,novice --without fgo", 2, "unknown send"),
        ("duel b.ron --players novice,novice", 1, "not an arena"),
        ("duel a.ron --players novice,novice --save b.ron", 1, "would overwrite"),
        ("balance a.ron", 1, "`longway duel`"),
    ] {
        let ran = longway(arguments, &files);
        assert!(ran.status == status && ran.err.contains(words), "{arguments}: {}", ran.err);
    }
}
