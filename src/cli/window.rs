//! `longway`, `longway play` and `longway edit`

use std::path::Path;
use std::process::ExitCode;

use super::output::Output;

#[cfg(feature = "gui")]
pub(super) fn open(
    path: Option<&Path>,
    replay: Option<&Path>,
    edit: bool,
    output: Output,
) -> ExitCode {
    use crate::editor::Project;
    use crate::level::{Level, Rules};
    use crate::platform::{read_file, read_source};
    use crate::sim::Replay;
    use crate::source::{Diagnostics, FileKind};
    use crate::ui::{self, Launch};

    let launch = || -> Result<Launch, Diagnostics> {
        Ok(match (path, edit) {
            (None, false) => Launch::Title,
            (None, true) => Launch::Editor(Box::new(Project::blank(None))),
            (Some(path), true)
                if !path.exists() && FileKind::of(&path.to_string_lossy()) == FileKind::Level =>
            {
                Launch::Editor(Box::new(Project::blank(std::path::absolute(path).ok())))
            }
            (Some(path), true) => Launch::Editor(Box::new(Project::open(&read_file(path)?)?)),
            (Some(path), false) if FileKind::of(&path.to_string_lossy()) == FileKind::Replay => {
                Launch::Recording(Box::new(Replay::read_recorded(&read_source(path)?)?))
            }
            (Some(path), false) => {
                let (file, rules) = (read_file(path)?, Rules::standard());
                let level = Box::new(Level::read(&file.text()?, &rules)?);
                match replay {
                    Some(replay) => Launch::Orders(
                        level,
                        file,
                        Box::new(Replay::read(&read_source(replay)?, &rules)?),
                    ),
                    None => Launch::Level(level, file),
                }
            }
        })
    };
    match launch().map(ui::run) {
        Ok(exit) if exit.is_success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(diagnostics) => output.failure(&diagnostics),
    }
}

#[cfg(not(feature = "gui"))]
pub(super) fn open(_: Option<&Path>, _: Option<&Path>, _: bool, _: Output) -> ExitCode {
    eprintln!(
        "error: this build has no window, because it lacks the `gui` feature; see `longway --help`"
    );
    ExitCode::from(2)
}
