//! Reading TSPLIB's sequential ordering files: a header of `KEY: value` lines, then a full matrix
//! in which `-1` at row i and column j puts node j before node i.

use super::NamedProblem;
use crate::planner::{MAX_COST, MAX_OBJECTIVES, OrderProblem, topological_order};
use crate::source::{Diagnostics, Source, describe_cycle, quote};

const MATRIX: &str = "EDGE_WEIGHT_SECTION";
/// The objectives, a first node and a last.
const MOST_NODES: usize = MAX_OBJECTIVES + 2;

impl NamedProblem {
    pub fn read_sop(source: &Source) -> Result<Self, Diagnostics> {
        let fail = |at: &str, message: String| source.fail(source.span_of(at), message);
        let text = source.text.trim_end();
        let end = &text[text.len()..];
        let (name, count, matrix) = read_header(source)?;

        // Take one token more than the matrix for the repeated dimension, and another to detect extra entries.
        let tokens: Vec<&str> = matrix
            .split_whitespace()
            .take_while(|&token| token != "EOF")
            .take(count * count + 2)
            .collect();
        // The first entry is the first node's cost to itself, which is never the dimension.
        let repeats = tokens.first().is_some_and(|token| token.parse() == Ok(count));
        let entries = &tokens[usize::from(repeats)..];
        let mut problem =
            OrderProblem { costs: vec![vec![0; count]; count], after: vec![Vec::new(); count] };
        for (index, &token) in entries.iter().enumerate() {
            let (row, column) = (index / count, index % count);
            match token.parse::<i64>() {
                _ if row == count => {
                    return Err(fail(
                        token,
                        format!(
                            "{} is one number too many for a matrix of {count} x {count}",
                            quote(token)
                        ),
                    ));
                }
                Ok(_) if row == column => {}
                Ok(-1) => problem.after[row].push(column),
                Ok(cost) if (0..=MAX_COST.into()).contains(&cost) => {
                    problem.costs[row][column] = cost as u32
                }
                _ => {
                    return Err(fail(
                        token,
                        format!(
                            "a cost must be -1 or a whole number from 0 to {MAX_COST}, not {}",
                            quote(token)
                        ),
                    ));
                }
            }
        }
        if entries.len() < count * count {
            return Err(fail(
                end,
                format!("the matrix ends after {} of its {count} x {count} numbers", entries.len()),
            ));
        }

        let nodes: Vec<String> = (1..=count).map(|node| format!("node {node}")).collect();
        let prerequisites = problem.prerequisites();
        if let Err(cycle) = topological_order(count, |node| &prerequisites[node]) {
            let mut arcs = cycle.iter().zip(cycle.iter().cycle().skip(1));
            let written = arcs.find(|&(&row, column)| problem.after[row].contains(column));
            let at = written.map_or(end, |(row, column)| entries[row * count + column]);
            return Err(fail(at, describe_cycle(cycle.iter().map(|&node| nodes[node].as_str()))));
        }
        Ok(Self {
            name: name.to_owned(),
            problem: problem.into(),
            places: Vec::new(),
            objectives: nodes,
        })
    }
}

/// Returns the name, the dimension and the text of the matrix.
fn read_header(source: &Source) -> Result<(&str, usize, &str), Diagnostics> {
    let fail = |at: &str, message: String| source.fail(source.span_of(at), message);
    let (mut name, mut count) = ("", None);
    for line in source.text.lines().map(str::trim) {
        if let Some(rest) = line.strip_prefix(MATRIX) {
            let count = count.ok_or_else(|| {
                fail(line, "DIMENSION must be given before the matrix".to_owned())
            })?;
            return Ok((
                name,
                count,
                source.text[source.span_of(rest).start..].trim_start_matches([' ', ':']),
            ));
        }
        let Some((key, value)) =
            line.split_once(':').map(|(key, value)| (key.trim(), value.trim()))
        else {
            continue;
        };
        let expected = match key {
            "TYPE" => "SOP",
            "EDGE_WEIGHT_TYPE" => "EXPLICIT",
            "EDGE_WEIGHT_FORMAT" => "FULL_MATRIX",
            "NAME" => {
                name = value;
                continue;
            }
            "DIMENSION" => {
                let valid = value.parse().ok().filter(|count| (2..=MOST_NODES).contains(count));
                count = Some(valid.ok_or_else(|| fail(value, format!("DIMENSION must be a whole number from 2 to the limit of {MOST_NODES}, not {}", quote(value))))?);
                continue;
            }
            _ => continue,
        };
        if !value.eq_ignore_ascii_case(expected) {
            return Err(fail(value, format!("{key} must be {expected}, not {}", quote(value))));
        }
    }
    Err(source.fail(
        0..0,
        format!("there is no {MATRIX}, so this is not a TSPLIB sequential ordering file"),
    ))
}
