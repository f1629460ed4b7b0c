//! How long an order takes to reach the disk.

use std::time::{Duration, Instant};

use bevy::prelude::{App, Mut};
use longway::grid::Cell;
use longway::level::Level;
use longway::platform::Store;
use longway::session::Session;
use longway::sim::{Order, Replay};
use longway::source::Source;
use longway::storage::{self, SavedGames, Urgency};

use crate::{FRAME, Result, compare, quantile};

/// A wall is built ten times a second, and the game is recorded at every tenth, in mid-repair.
pub fn run() -> Result<()> {
    for side in [32, 2048] {
        let waits = order_waits(side)?;
        compare(
            &format!("an order on {side}x{side}, against a frame"),
            quantile(&waits[1..], 0.5),
            FRAME,
        );
        compare("  at worst", quantile(&waits[1..], 1.0), FRAME);
        compare("  the first, with the level", waits[0], FRAME);
    }
    println!();
    Ok(())
}

fn order_waits(side: usize) -> Result<Vec<Duration>> {
    let mut map = vec![".".repeat(side); side];
    map[0] = format!("S{}E", ".".repeat(side - 2));
    let waves = r#"[(groups: [(creep: "walker", count: 1)])]"#;
    let text = format!("(format: 1, name: \"Field\", gold: 1000, map: {map:?}, waves: {waves})");
    let level = Level::read(&Source::new("the field", text))?;
    let mut session = Session::new(level.into(), &Replay::default());
    let (folder, mut app) = (tempfile::tempdir()?, App::new());
    app.insert_resource(Store::in_folder(Some(folder.path().to_owned())))
        .add_plugins(storage::plugin);

    let mut waits = Vec::new();
    for number in 0..100 {
        session.order(Order::place("wall", Cell::new(2 + number % 25, number / 25)))?;
        let began = Instant::now();
        let urgency = if number % 10 == 9 { Urgency::Now } else { Urgency::Usual };
        games(&mut app).save(&mut session, None, urgency);
        while !games(&mut app).list()[0].is_saved {
            app.update();
            std::thread::sleep(Duration::from_micros(100));
        }
        waits.push(began.elapsed());
        while began.elapsed() < 6 * FRAME {
            std::thread::sleep(FRAME);
            app.update();
        }
    }
    Ok(waits)
}

fn games(app: &mut App) -> Mut<'_, SavedGames> {
    app.world_mut().resource_mut()
}
