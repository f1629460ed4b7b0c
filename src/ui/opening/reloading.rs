//! Carries the game in play over to a new version of its level, a little in each frame.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::level::Level;
use crate::session::{Activity, CarryOver};
use crate::source::counted;
use crate::ui::game::{LevelSource, NextGame, StartGame};
use crate::ui::navigation::Screen;
use crate::ui::notice::Notice;
use crate::view::{ActiveGame, FrameSet};

const WORK_IN_A_FRAME: Duration = Duration::from_millis(100);

/// Insert this to start. A later version replaces one that is still under way.
#[derive(Resource)]
pub(super) struct Reloading {
    level: Arc<Level>,
    source: LevelSource,
    /// `None` until the game in play has all of its orders.
    carry_over: Option<CarryOver>,
}

impl Reloading {
    pub fn new(level: Level, source: LevelSource) -> Self {
        Self { level: level.into(), source, carry_over: None }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, work.run_if(resource_exists::<Reloading>).before(FrameSet::Advance))
        .add_systems(OnExit(Screen::Playing), |mut commands: Commands| {
            commands.remove_resource::<Reloading>()
        });
}

fn work(
    mut commands: Commands,
    mut reloading: ResMut<Reloading>,
    mut active: ResMut<ActiveGame>,
    mut notice: ResMut<Notice>,
) {
    if active.session.activity() == Activity::CatchingUp {
        return;
    }
    let Reloading { level, source, carry_over } = &mut *reloading;
    // A match's orders were answers to the other side's, so they are not given again.
    if level.is_arena() || active.game().level().is_arena() {
        notice.tell("The file was saved, so the game starts again.");
        commands.remove_resource::<Reloading>();
        return commands.start_game(NextGame::new(level.clone(), source.clone()));
    }
    let mut carrying =
        carry_over.take().unwrap_or_else(|| CarryOver::new(&active.session, level.clone()));
    let began = Instant::now();
    while carrying.step() {
        if began.elapsed() > WORK_IN_A_FRAME {
            active.session.pause_if_alone();
            *carry_over = Some(carrying);
            return notice.tell("The file was saved. Giving your orders again…");
        }
    }
    let (session, missing) = carrying.finish();
    let wave = session.simulation().waves().begun() + 1;
    let maze = match (missing, session.simulation().towers().count()) {
        (0, 0) => String::new(),
        (0, _) => ", with your maze".to_owned(),
        _ => format!(
            ", with your maze but for {} that the board or the gold does not allow",
            counted(missing, "tower")
        ),
    };
    notice
        .tell_at_length(format!("The file was saved, so this is the start of wave {wave}{maze}."));
    commands.remove_resource::<Reloading>();
    commands.start_game(NextGame::ready(session, source.clone()));
}
