//! `longway pack`

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::output::Output;
use super::target::{Content, Target};
use crate::import::name_from;
use crate::level::{Level, Pack};
use crate::platform::{is_stdout, read_file};
use crate::source::{Diagnostics, FileKind, counted, printable, quote};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The levels, in playing order. A pack stands for all of its levels
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Where to write the pack, such as mine.pack.ron
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The pack's title [default: from FILE]
    #[arg(long)]
    name: Option<String>,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    let output = Output { stdout_is_taken: is_stdout(&arguments.output), ..output };
    pack(arguments, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics))
}

fn pack(arguments: &Arguments, output: Output) -> Result<ExitCode, Diagnostics> {
    let target = Target::new(&arguments.output, Content::Pack)?;
    let mut texts = Vec::new();
    for path in &arguments.levels {
        let file = read_file(path)?;
        match file.kind() {
            FileKind::Level => texts.push(Level::read(&file.text()?)?.text.to_string()),
            FileKind::Pack => {
                let (pack, _warnings) = Pack::read(&file.text()?)?;
                texts.extend(pack.levels.into_iter().map(|level| level.source.text));
            }
            kind => {
                return Err(Diagnostics::about_file(
                    &file.name,
                    format!("this is {}, not a level", kind.noun()),
                ));
            }
        }
    }
    let path = arguments.output.to_string_lossy();
    let name = arguments.name.clone().unwrap_or_else(|| name_from(&path.replace(".pack.", ".")));
    let text = Pack::write(&name, texts.iter().map(String::as_str))
        .map_err(|cause| Diagnostics::about_file(&path, cause))?;
    target.write(text.as_bytes())?;
    let report =
        json!({"file": path, "ok": true, "errors": [], "name": name, "levels": texts.len()});
    Ok(output.result(&report, || {
        format!("Wrote {}: {}, {}.", printable(&path), quote(&name), counted(texts.len(), "level"))
    }))
}
