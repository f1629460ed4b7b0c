//! Compares the field's route lengths with those of the Moving AI pathfinding benchmarks.
//!
//!     cargo run --release --no-default-features --features tools --bin scenarios -- FOLDER [ROWS_PER_MAP]
//!
//! The folder holds `NAME.map` and `NAME.map.scen` files. Rows are taken evenly from each.

use std::error::Error;
use std::fs;

use longway::field::{FlowField, Graph, Ground, in_cells};
use longway::grid::{Cell, Size};
use longway::import::moving_ai;
use longway::platform::read_source;

/// A diagonal costs 99/70, which is 5.1e-5 more than the square root of two.
const TOLERANCE: f64 = 1e-4;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("name the folder of maps")?;
    let wanted: usize = arguments.next().map_or(Ok(100), |count| count.parse())?;
    let mut files: Vec<_> = fs::read_dir(folder)?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<_, _>>()?;
    files.retain(|path| path.extension().is_some_and(|ending| ending == "scen"));
    files.sort();
    for path in &files {
        let rows = moving_ai::read(&read_source(&path.with_extension(""))?)?;
        let scenario = fs::read_to_string(path)?;
        let ground = |cell: Cell| {
            if rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.' {
                Ground::FLOOR
            } else {
                Ground::SOLID
            }
        };
        let graph = Graph::new(Size::new(rows[0].len() as i32, rows.len() as i32), 1, ground);

        let cases: Vec<&str> = scenario.lines().skip(1).filter(|line| !line.is_empty()).collect();
        let (mut compared, mut worst) = (0, 0.0_f64);
        for case in cases.iter().rev().step_by(cases.len().div_ceil(wanted)) {
            let numbers: Vec<f64> =
                case.split_whitespace().skip(4).map(str::parse).collect::<Result<_, _>>()?;
            let [start, goal] =
                [0, 2].map(|first| Cell::new(numbers[first] as i32, numbers[first + 1] as i32));
            let field = FlowField::new(graph.clone().with_exits([goal]), 1);
            let length = field.distance(graph.state(start, 0)).map_or(f64::INFINITY, in_cells);
            worst = worst.max((length - numbers[4]).abs() / numbers[4].max(1.0));
            compared += 1;
        }
        println!("{}: {compared} routes, the worst off by {worst:.1e}", path.display());
        if worst > TOLERANCE {
            return Err("the lengths disagree".into());
        }
    }
    if files.is_empty() { Err("the folder has no .scen files".into()) } else { Ok(()) }
}
