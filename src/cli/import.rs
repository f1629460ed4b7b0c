//! `longway import`

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::output::Output;
use crate::import::{Picture, Rgb, Role, Swatch, Tracing, moving_ai, name_from};
use crate::level::Level;
use crate::level::schema::LevelFile;
use crate::platform::{is_stream, read_file, write_file};
use crate::source::{Diagnostics, FileKind, Source, UserFile, counted, format_file, printable};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A PNG or JPEG picture of a tiled map, or a Moving AI .map file
    file: PathBuf,
    /// Where to write the level [default: FILE, ending in .ron]
    #[arg(long, short, value_name = "LEVEL")]
    output: Option<PathBuf>,
    /// Replace the level if it exists
    #[arg(long)]
    force: bool,
    /// The side of a cell in the picture [default: inferred]
    #[arg(long, value_name = "PIXELS", value_parser = side)]
    cell: Option<f32>,
    /// What a colour stands for, such as ff0000=exit; may be repeated
    #[arg(long, alias = "color", value_name = "RRGGBB=ROLE", value_parser = assignment)]
    colour: Vec<(Rgb, Role)>,
}

fn side(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|side| (1.0..=8192.0).contains(side))
        .ok_or("expected a number of pixels from 1 to 8192")
}

fn assignment(text: &str) -> Result<(Rgb, Role), String> {
    let (colour, role) =
        text.split_once('=').ok_or("expected a colour and a role, such as ff0000=exit")?;
    Ok((colour.parse()?, role.parse()?))
}

pub(super) fn run(arguments: &Arguments, output: Output) -> ExitCode {
    import(arguments, output).unwrap_or_else(|diagnostics| output.failure(&diagnostics))
}

fn import(arguments: &Arguments, output: Output) -> Result<ExitCode, Diagnostics> {
    let file = read_file(&arguments.file)?;
    let (level, tracing) = convert(&file, arguments)?;
    let path = arguments.output.clone().unwrap_or_else(|| arguments.file.with_extension("ron"));
    let written = Source::new(path.to_string_lossy(), format_file(&level));
    let refuse = |message: String| Diagnostics::about_file(&written.name, message);
    if path.exists()
        && !is_stream(&path)
        && (!arguments.force || path.canonicalize().ok() == arguments.file.canonicalize().ok())
    {
        let advice = if arguments.force {
            "it is the file to import"
        } else {
            "name another with --output, or replace it with --force"
        };
        return Err(refuse(format!("this file exists; {advice}")));
    }
    write_file(&path, written.text.as_bytes())
        .map_err(|error| refuse(format!("cannot write the file: {error}")))?;

    let problems = Level::read(&written).err().map_or(Vec::new(), |problems| problems.errors);
    let (width, height) = (level.map[0].len(), level.map.len());
    let swatches = tracing.as_ref().map_or(&[][..], |tracing| &tracing.swatches);
    let entry = |swatch: &Swatch| json!({"colour": swatch.colour.to_string(), "cells": swatch.cells, "role": swatch.role.to_string()});
    let report = json!({
        "file": file.name, "ok": true, "errors": [], "output": written.name, "width": width, "height": height,
        "cell": tracing.as_ref().map(|tracing| (f64::from(tracing.side) * 100.0).round() / 100.0),
        "palette": Vec::from_iter(swatches.iter().map(entry)),
        "problems": problems,
    });
    Ok(output.result(&report, || {
        let name = printable(&written.name);
        let cells = tracing.as_ref().map(|tracing| format!(" of {:.1} pixels", tracing.side));
        let mut lines =
            vec![format!("Wrote {name}: {width} x {height} cells{}.", cells.unwrap_or_default())];
        lines.extend(swatches.iter().map(|Swatch { colour, cells, role }| {
            format!("  {colour}  {:<11} {}", role.to_string(), counted(*cells, "cell"))
        }));
        lines.extend(tracing.as_ref().map(|_| {
            "To change these, add --force with --cell or --colour RRGGBB=ROLE.".to_owned()
        }));
        lines.extend(
            problems.iter().map(|problem| {
                format!("Still to do, at line {}: {}", problem.line, problem.message)
            }),
        );
        lines.push("Open it with `longway edit`.".to_owned());
        lines.join("\n")
    }))
}

fn convert(
    file: &UserFile,
    arguments: &Arguments,
) -> Result<(LevelFile, Option<Tracing>), Diagnostics> {
    let mut level = LevelFile::new(&name_from(&file.name), Vec::new());
    if file.kind() == FileKind::Map {
        level.map = moving_ai::read(&file.text()?)?;
        return Ok((level, None));
    }
    let mut tracing = Tracing::new(&Picture::decode(file)?, arguments.cell)?;
    arguments.colour.iter().try_for_each(|&(colour, role)| tracing.assign(colour, role))?;
    tracing.draw_on(&mut level)?;
    Ok((level, Some(tracing)))
}
