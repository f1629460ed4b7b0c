//! `longway check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::output::{Output, Verdict, describe_routes};
use crate::level::{Level, Rules};
use crate::platform::read_file;
use crate::sim::Replay;
use crate::source::{Diagnostics, FileKind, counted, printable, quote};
use crate::storage::Backup;
use crate::tour::NamedProblem;

pub(super) fn run(files: &[PathBuf], output: Output) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for file in files {
        let own = check(file, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics));
        if own != ExitCode::SUCCESS {
            status = own;
        }
    }
    status
}

fn check(path: &Path, output: Output) -> Result<ExitCode, Diagnostics> {
    let file = read_file(path)?;
    if matches!(file.kind(), FileKind::Map | FileKind::Picture) {
        return Err(Diagnostics::about_file(
            &file.name,
            "this is not a level yet; `longway import` makes one of it",
        ));
    }
    let source = file.text()?;
    let rules = Rules::standard();
    let (routes, summary) = match file.kind() {
        FileKind::Backup => {
            let backup = Backup::read(&source)?;
            if let Some(damage) = backup.damage().first() {
                return Err(Diagnostics::about_file(&file.name, damage));
            }
            (Vec::new(), format!("a backup with {}", counted(backup.game_count(), "saved game")))
        }
        FileKind::Replay => {
            let Replay { orders, recording, .. } = Replay::read_thoroughly(&source, &rules)?;
            let recorded = recording.map_or(String::new(), |recording| {
                let (name, checkpoints) =
                    (quote(&recording.level.name), recording.checkpoints.len());
                format!(", recorded on {name} with {}", counted(checkpoints, "checkpoint"))
            });
            (Vec::new(), format!("a replay of {}{recorded}", counted(orders.len(), "order")))
        }
        FileKind::Tour => {
            let NamedProblem { places, objectives, .. } = NamedProblem::read_tour(&source, false)?;
            (
                Vec::new(),
                format!(
                    "a tour of {} and {}",
                    counted(places.len(), "place"),
                    counted(objectives.len(), "objective")
                ),
            )
        }
        FileKind::Sop => (
            Vec::new(),
            format!(
                "an ordering of {}",
                counted(NamedProblem::read_sop(&source)?.objectives.len(), "node")
            ),
        ),
        FileKind::Level | FileKind::Map | FileKind::Picture => {
            let Level { name, map, field, waves, script, .. } = Level::read(&source)?;
            let (size, routes) = (map.size(), map.route_lengths(&field));
            let script = script.map_or(String::new(), |script| {
                counted(script.objectives.len(), "objective") + ", "
            });
            let summary = format!(
                "{}, {} x {}, {}, {script}{}",
                quote(&name),
                size.width,
                size.height,
                counted(waves.len(), "wave"),
                describe_routes(&routes)
            );
            (routes, summary)
        }
    };
    let verdict = Verdict { file: &source.name, ok: true, routes: &routes, errors: &[] };
    Ok(output.result(&verdict, || format!("{}: ok ({summary})", printable(&source.name))))
}
