//! The game that plays itself behind the menus.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;

use crate::level::Level;
use crate::session::Session;
use crate::sim::Replay;
use crate::source::Source;
use crate::ui::navigation::Screen;
use crate::view::{ActiveGame, FrameSet};

pub fn plugin(app: &mut App) {
    let has_ended = |active: Res<ActiveGame>| active.session.is_over();
    app.insert_resource(ActiveGame::new(demonstration()))
        .add_systems(OnExit(Screen::Playing), start.after(super::starting::leave))
        .add_systems(OnExit(Screen::Editor), start)
        .add_systems(
            Update,
            start
                .run_if(not(in_state(Screen::Playing)))
                .run_if(has_ended)
                .before(FrameSet::Advance),
        );
}

fn start(mut active: ResMut<ActiveGame>) {
    active.replace(demonstration());
}

fn demonstration() -> Session {
    static DEMO: LazyLock<(Arc<Level>, Replay)> = LazyLock::new(|| {
        let level = Source::new("title.ron", include_str!("../../../assets/title.ron"));
        let level = Level::read(&level).expect("the tests check it");
        let replay =
            Source::new("title.replay.ron", include_str!("../../../assets/title.replay.ron"));
        let replay = Replay::read(&replay, &level.rules).expect("the tests check it");
        (Arc::new(level), replay)
    });
    let (level, replay) = &*DEMO;
    Session::new(level.clone(), replay)
}
