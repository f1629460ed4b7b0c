//! Keeping the day's maze in the player's progress as it changes, and sharing it.

use bevy::prelude::*;

use super::calendar::Calendar;
use super::making::MakeDaily;
use super::mode::Daily;
use super::par_maze::ParMaze;
use crate::daily::{Day, Maze};
use crate::grid::Cell;
use crate::platform::now;
use crate::profile::Progress;
use crate::sound::Sound;
use crate::source::counted;
use crate::storage::Persisted;
use crate::ui::action::Action;
use crate::ui::links::LinkCopier;
use crate::ui::modes::puzzle::Score;
use crate::ui::navigation::Navigate;
use crate::ui::notice::Notice;
use crate::ui::sounds::PlaySound;
use crate::view::ActiveGame;

/// Trigger this event to carry it out.
#[derive(Event, Clone, Copy)]
pub enum DailyAction {
    CopyResult,
    CopyLink,
    RestoreBest,
    BringBack,
    ShowDays,
    ShowPar,
    StartToday,
}

fn walls(active: &ActiveGame) -> Vec<Cell> {
    active.game().towers().map(|tower| tower.area.corner).collect()
}

pub(super) fn keep(
    mut progress: ResMut<Persisted<Progress>>,
    mut sounds: MessageWriter<PlaySound>,
    mut kept: Local<Vec<Cell>>,
    (active, daily): (Res<ActiveGame>, Res<Daily>),
) {
    let day: Day = daily.day();
    if daily.is_changed() {
        *kept = progress.daily.latest(day).to_vec();
    }
    // Only a change that is made here is stored, so two windows do not keep overwriting each other.
    let (walls, par) = (walls(&active), daily.par().map(|par| par.route));
    let score = Score::of(&active, par);
    // A maze that was made before par was known gets its medal now.
    if let Some(best) = progress.daily.best(day)
        && let Some(medal) =
            (Score { route: best.route, ..score }).medal().filter(|&medal| Some(medal) > best.medal)
    {
        sounds.write(PlaySound(Sound::Victory));
        progress.edit().daily.award(day, medal);
    }
    if walls == *kept || !active.session.is_playing() {
        return;
    }
    // One undo can take back a whole drag, and so leave nothing of the maze.
    let is_wiped = walls.is_empty() && kept.len() > 1;
    let is_changed_elsewhere = progress.daily.latest(day) != *kept;
    if daily.is_changed() || is_wiped || is_changed_elsewhere {
        progress.edit().daily.set_aside(day);
    }
    kept.clone_from(&walls);
    let mut fields = active.game().fields().clone();
    fields.settle();
    let route = active.game().level().lanes[0].length(&fields).unwrap_or_default();
    let medal = Score { route, ..score }.medal();
    if medal > progress.daily.best(day).and_then(|best| best.medal) {
        sounds.write(PlaySound(Sound::Victory));
    }
    progress.edit().daily.note(day, Maze { route, medal, walls }, now());
}

pub(super) fn carry_out(
    action: On<DailyAction>,
    mut commands: Commands,
    mut copier: LinkCopier,
    (active, current): (Res<ActiveGame>, Res<Daily>),
    progress: Res<Persisted<Progress>>,
) {
    let best = progress.daily.best(current.day());
    match *action {
        DailyAction::CopyResult | DailyAction::CopyLink | DailyAction::ShowPar
            if current.par().is_none() =>
        {
            commands.queue(|world: &mut World| {
                world
                    .resource_mut::<Notice>()
                    .tell("Par is still being searched for. Try again in a moment.");
            });
        }
        DailyAction::ShowPar => {
            if let Some(maze) = ParMaze::of(&current) {
                commands.open_dialog(maze);
            }
        }
        DailyAction::CopyResult => {
            let streak = progress.daily.streak(Day::at(now()));
            copier.copy_text(result(&current, best, streak, active.game().level().open_route));
        }
        DailyAction::CopyLink => _ = commands.write_message(Action::CopyLink),
        DailyAction::RestoreBest => {
            if let Some(best) = best.filter(|best| best.walls != walls(&active)) {
                current.start_with_walls(&mut commands, &best.walls);
            }
        }
        DailyAction::BringBack => {
            current.start_with_walls(&mut commands, progress.daily.replaced(current.day()));
        }
        DailyAction::StartToday => commands.open_dialog(MakeDaily::new(Day::at(now()))),
        DailyAction::ShowDays => commands.open_dialog(Calendar::default()),
    }
}

/// It gives nothing of the maze away.
fn result(current: &Daily, best: Option<&Maze>, streak: usize, open: f64) -> String {
    let medal = best
        .and_then(|best| best.medal)
        .map_or(String::new(), |medal| format!(", {}", medal.name()));
    let streak =
        if streak > 1 { format!(" {} in a row.", counted(streak, "day")) } else { String::new() };
    let route = best.map_or(open, |best| best.route);
    format!(
        "Longway daily maze, {}: {route:.1} against a par of {:.1}{medal}.{streak}",
        current.day(),
        current.par().map_or(open, |par| par.route)
    )
}
