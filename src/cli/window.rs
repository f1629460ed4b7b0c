//! The commands that open a window: `longway`, and its `play`, `edit` and `restore`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::output::Output;

#[cfg_attr(not(feature = "gui"), expect(dead_code))]
pub(super) enum Opening {
    Title,
    Play { level: PathBuf, replay: Option<PathBuf> },
    Edit(Option<PathBuf>),
    Restore(PathBuf),
}

#[cfg(feature = "gui")]
pub(super) fn open(opening: Opening, output: Output) -> ExitCode {
    #[cfg(target_os = "linux")]
    crate::platform::prefer_xwayland();
    match launch(opening).map(crate::ui::run) {
        Ok(exit) if exit.is_success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(diagnostics) => output.failure(&diagnostics),
    }
}

#[cfg(feature = "gui")]
fn launch(opening: Opening) -> Result<crate::ui::Launch, crate::source::Diagnostics> {
    use crate::editor::{Project, link};
    use crate::level::{Level, Pack};
    use crate::platform::{read_file, read_source};
    use crate::room::Invite;
    use crate::sim::Replay;
    use crate::source::{Diagnostics, FileKind};
    use crate::storage::Backup;
    use crate::ui::{Launch, OpenToPlay};

    Ok(match opening {
        Opening::Title => Launch::Title,
        Opening::Edit(None) => Launch::Editor(Box::new(Project::blank(None))),
        Opening::Edit(Some(path))
            if !path.exists() && FileKind::by_name(&path.to_string_lossy()) == FileKind::Level =>
        {
            Launch::Editor(Box::new(Project::blank(std::path::absolute(path).ok())))
        }
        Opening::Edit(Some(path)) => {
            let file = read_file(&path)?;
            let project = Project::open(&file)?;
            if project.has_picture() {
                Launch::Import(file)
            } else {
                Launch::Editor(Box::new(project))
            }
        }
        Opening::Restore(path) => {
            let file = read_file(&path)?;
            Backup::open(&file)?;
            Launch::Restore(file)
        }
        Opening::Play { level, .. }
            if link::is_meant(&level.to_string_lossy()) && !level.exists() =>
        {
            let text = level.to_string_lossy().into_owned();
            link::unpack(&text).transpose()?;
            Launch::Play(OpenToPlay::Link(text))
        }
        Opening::Play { level, .. }
            if Invite::is_meant(&level.to_string_lossy()) && !level.exists() =>
        {
            let link = level.to_string_lossy();
            Launch::Join(
                Invite::parse(&link).map_err(|reason| Diagnostics::about_file(&link, reason))?,
            )
        }
        Opening::Play { level, replay } => {
            let file = read_file(&level)?;
            if file.kind() == FileKind::Replay {
                let (replay, damage) = Replay::open_recorded(&file)?;
                return Ok(Launch::Recording(Box::new(replay), damage));
            }
            if file.kind() == FileKind::Pack {
                if replay.is_some() {
                    return Err(Diagnostics::about_file(
                        &file.name,
                        "this is a pack of levels, and --replay goes with one level",
                    ));
                }
                Pack::read(&file.text()?)?;
                return Ok(Launch::Play(OpenToPlay::File(file)));
            }
            let level = Box::new(Level::read(&file.text()?)?);
            match replay {
                Some(path) => {
                    let replay = Replay::read(&read_source(&path)?, &level.rules)?;
                    Launch::Orders(level, file, Box::new(replay))
                }
                None => Launch::Level(level, file),
            }
        }
    })
}

#[cfg(not(feature = "gui"))]
pub(super) fn open(_: Opening, _: Output) -> ExitCode {
    super::output::bad_command_line(
        "this build has no window, because it lacks the `gui` feature; see `longway --help`",
    )
}
