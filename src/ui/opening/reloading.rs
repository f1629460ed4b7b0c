//! Carries the game in play over to a new version of its level, a little in each frame.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::level::Level;
use crate::session::{CarryOver, Session, TimeRequest};
use crate::source::counted;
use crate::ui::game::{NextGame, Origin, StartGame};
use crate::ui::navigation::Screen;
use crate::ui::notice::Notice;
use crate::view::{ActiveGame, FrameSet};

const WORK_IN_A_FRAME: Duration = Duration::from_millis(100);

/// Insert this to start. A later version replaces one that is still under way.
#[derive(Resource)]
pub(super) struct Reloading(Option<(CarryOver, Origin)>);

impl Reloading {
    pub fn new(old: &Session, level: Level, origin: Origin) -> Self {
        Self(Some((CarryOver::new(old, level.into()), origin)))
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
    let Some((carry_over, _)) = &mut reloading.0 else { return };
    let began = Instant::now();
    while carry_over.step() {
        if began.elapsed() > WORK_IN_A_FRAME {
            if !active.session.is_shared() {
                active.session.request(TimeRequest::Pause);
            }
            return notice.tell("The file was saved. Giving your orders again…");
        }
    }
    let Some((carry_over, origin)) = reloading.0.take() else { return };
    let (session, missing) = carry_over.finish();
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
    commands.start_game(NextGame::CarriedOver(Box::new(session), origin));
}
