//! `longway` and `longway play`

use std::path::Path;
use std::process::ExitCode;

use super::output::Output;

#[cfg(feature = "gui")]
pub(super) fn run(file: Option<&Path>, output: Output) -> ExitCode {
    use crate::level::{Level, Rules};
    use crate::platform::read_source;
    use crate::ui::{self, Launch};

    let launch = match file.map(|file| Level::read(&read_source(file)?, &Rules::standard())) {
        None => Launch::Title,
        Some(Ok(level)) => Launch::Level(Box::new(level)),
        Some(Err(diagnostics)) => return output.failure(&diagnostics),
    };
    if ui::run(launch).is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[cfg(not(feature = "gui"))]
pub(super) fn run(_: Option<&Path>, _: Output) -> ExitCode {
    eprintln!(
        "error: this build has no window, because it lacks the `gui` feature; see `longway --help`"
    );
    ExitCode::from(2)
}
