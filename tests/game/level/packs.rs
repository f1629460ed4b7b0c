//! Packs, and the list of My levels.

use std::path::Path;
use std::sync::Arc;

use longway::balance::{Player, Trial};
use longway::editor::link;
use longway::grid::Cell;
use longway::level::{Difficulty, EXAMPLE_PACK, Pack, campaign};
use longway::profile::{MyLevel, MyLevels, own_level_key};
use longway::session::TimeRequest;
use longway::sim::{Order, Outcome};
use longway::source::{FileKind, Source};
use longway::storage::Record;
use serde_json::json;

use crate::support::command::longway;
use crate::support::network::Network;
use crate::support::*;

fn level(name: &str) -> String {
    level_text("S..E .... ....", &one_wave(r#"(creep: "walker", count: 1)"#)).replace("Test", name)
}

#[test]
fn levels_go_into_a_pack_as_they_are_written_and_keep_their_stars() {
    let texts = [
        format!(
            "\u{feff}// mine\r\n#![enable(implicit_some)]\r\nLevel{} // the end",
            level("One").replace(", map", ",\r\n /* rows */ map")
        ),
        level("Two") + "\n\n/* more */\n",
        level("Th\\\"ree"),
    ];
    let files = [("1.ron", &*texts[0]), ("2.ron", &texts[1]), ("3.ron", &texts[2])];
    let ran = longway("pack 1.ron 2.ron 3.ron --output /dev/stdout --name A\"B", &files);
    let (pack, warnings) = Pack::read(&Source::new("a", &ran.out)).unwrap();
    assert!(
        warnings.is_none()
            && ran.out.contains("// mine")
            && pack.levels[0].source.text.contains("/* rows */")
    );
    assert_eq!((pack.name.as_str(), pack.level(2).unwrap().name.as_str()), ("A\"B", "Th\"ree"));
    for (packed, text) in pack.levels.iter().zip(&texts) {
        assert_eq!(
            own_level_key(&packed.source.text),
            own_level_key(text.trim_start_matches('\u{feff}'))
        );
    }

    let examples = Pack::parse(&Source::new("a", EXAMPLE_PACK)).unwrap();
    assert!(examples.levels[1].source.text.starts_with("// A heist"));

    let pasted = format!("<https://example.org/{}>.", link::pack(&ran.out).unwrap());
    let file = link::unpack(&format!("{}\n  {}", &pasted[..60], &pasted[60..])).unwrap().unwrap();
    assert_eq!((file.kind(), file.text().unwrap().text), (FileKind::Pack, ran.out));
    assert!(
        longway("pack 1.ron --output 2.ron", &files)
            .err
            .contains("would overwrite this file, which is not a pack")
    );
}

#[test]
fn check_places_mistakes_and_warnings_in_the_pack() {
    let pack = |second: String| {
        format!("Pack(format: 1, name: \"P\", levels: [\n{},\n{second},\n])", level("One"))
    };
    let check = |text: String| longway("check a.pack.ron --json", &[("a.pack.ron", &text)]);
    let place =
        |text: &str, words: &str| json!([3, text.lines().nth(2).unwrap().find(words).unwrap() + 1]);
    let faulty = pack(level("Two").replace("walker", "wakler"));
    let ran = check(faulty.clone());
    let error = &ran.json()[0]["errors"][0];
    assert_eq!(
        (ran.status, json!([error["line"], error["column"]])),
        (1, place(&faulty, "\"wakler"))
    );

    let poor = pack(level("Two").replace("gold: 100000", "gold: 3"));
    let ran = check(poor.clone());
    let (verdict, warning) = (&ran.json()[0], &ran.json()[0]["warnings"][0]);
    assert_eq!(
        (ran.status, &verdict["ok"], json!([warning["line"], warning["column"]])),
        (0, &json!(true), place(&poor, "3,"))
    );
    assert!(
        check("Pack(format: 1, name: \"P\", levels: [])".to_owned())
            .out
            .contains("from 1 to 100 levels, not 0")
    );
}

#[test]
fn no_level_that_ships_has_a_warning_and_the_examples_need_a_good_defence() {
    for entry in campaign::all() {
        let source = Source::new(entry.id, entry.text);
        assert_eq!(entry.load().warnings(&source.parse().unwrap(), &source), None);
    }
    let (pack, warnings) = Pack::read(&Source::new("examples", EXAMPLE_PACK)).unwrap();
    assert_eq!((pack.levels.len(), warnings), (3, None));
    for index in 0..3 {
        let level = Arc::new(pack.level(index).unwrap());
        let outcome = |player: Player| {
            Trial::new(level.clone(), player, Difficulty::Normal).finish().report().outcome
        };
        let best = if level.parties.is_empty() { Player::Mazer } else { Player::Hunter };
        assert_eq!(
            [Player::Liner, best].map(outcome),
            [Outcome::Lost, Outcome::Won],
            "{}",
            level.name
        );
    }
}

fn item(name: &str, path: Option<&str>) -> MyLevel {
    MyLevel::level(&level(name), name, "").at_path(path.map(Path::new))
}

fn names(levels: &MyLevels) -> String {
    Vec::from_iter(levels.items.iter().map(|item| item.name.as_str())).join(" ")
}

#[test]
fn a_copy_adds_nothing_and_another_level_at_the_same_path_replaces_nothing() {
    let mut levels = MyLevels::default();
    let text = Pack::write("pack", [level("packed").as_str()]).unwrap();
    levels.note_use(MyLevel::pack(&text, &Pack::parse(&Source::new("a", &text)).unwrap()), 1);
    let steps = [
        (item("file", Some("/a.ron")), "file pack"),
        (item("link", None), "link file pack"),
        (item("file2", Some("/a.ron")), "file2 link file pack"),
        (item("packed", None), "pack file2 link file"),
        (item("file2", None), "file2 pack link file"),
        (item("link", Some("/b.ron")), "link file2 pack file"),
    ];
    for (time, (item, expected)) in (2..).zip(steps) {
        levels.note_use(item, time);
        assert_eq!(names(&levels), expected);
    }
    assert_eq!(<MyLevels as Record>::read(&levels.to_bytes()).unwrap(), levels);
}

#[test]
fn two_windows_keep_each_others_additions_and_removals() {
    let mut base = MyLevels::default();
    let [_, removed, disputed] =
        ["kept", "removed", "disputed"].map(|name| base.note_use(item(name, None), 1));
    let (mut ours, mut theirs) = (base.clone(), base.clone());
    ours.note_use(item("ours", None), 4);
    ours.remove(disputed);
    theirs.note_use(item("disputed", None), 5);
    theirs.note_use(item("theirs", None), 6);
    theirs.remove(removed);
    ours.merge(&base, &theirs);
    assert_eq!(names(&ours), "theirs disputed ours kept");
}

#[test]
fn the_examples_stay_in_step_in_a_room_that_is_joined_late() {
    let pack = Pack::parse(&Source::new("a", EXAMPLE_PACK)).unwrap();
    for (index, tower) in ["gun", "gun", "sniper"].into_iter().enumerate() {
        let mut network = Network::with_players(pack.level(index).unwrap().into(), 2);
        let at = Cell::new(9, 8);
        network
            .give(1, Order::Place { tower: tower.to_owned(), at, facing: None, stroke: None })
            .unwrap();
        // The heist's first raider comes with its second wave.
        for _ in 0..if index == 1 { 2 } else { 1 } {
            network.give(0, Order::SendWave).unwrap();
        }
        network.players[0].session.request(TimeRequest::Resume);
        network.run(6.0);
        network.add_player();
        network.run(6.0);
        network.players[0].session.request(TimeRequest::Pause);
        network.run(1.0);
        let game = network.game().simulation();
        assert!(game.status().tick > 800 && game.towers().any(|tower| tower.damage_dealt > 0));
        for player in &network.players {
            assert!(player.desyncs.is_empty() && player.session.simulation().hash() == game.hash());
        }
    }
}
