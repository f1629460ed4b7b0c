//! Reading sequential ordering files: a full matrix in which `-1` at row i and column j puts node j
//! before node i. TSPLIB's files have a header of `KEY: value` lines first, and SOPLIB's have none.

use super::NamedProblem;
use crate::planner::{MAX_COST, MAX_NODES, OrderProblem, topological_order};
use crate::source::{Diagnostics, Source, counted, describe_cycle, quote};

const MATRIX: &str = "EDGE_WEIGHT_SECTION";

/// A file, with its matrix found but not yet read.
struct Layout<'a> {
    name: &'a str,
    /// How many nodes there are.
    count: usize,
    /// The text from the matrix's first entry on.
    matrix: &'a str,
}

impl NamedProblem {
    pub fn read_sop(source: &Source) -> Result<Self, Diagnostics> {
        let fail = |at: &str, message: String| source.fail(source.span_of(at), message);
        let text = source.text.trim_end();
        let end = &text[text.len()..];
        let starts_with_number =
            text.trim_start().starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let Layout { name, count, matrix } = if starts_with_number && !text.contains(MATRIX) {
            measure_bare_matrix(source)?
        } else {
            read_header(source)?
        };

        let mut problem =
            OrderProblem { costs: vec![vec![0; count]; count], after: vec![Vec::new(); count] };
        let mut read = 0;
        for token in entries(matrix) {
            let (row, column) = (read / count, read % count);
            read += 1;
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
        if read < count * count {
            return Err(fail(
                end,
                format!("the matrix ends after {read} of its {count} x {count} numbers"),
            ));
        }

        let nodes: Vec<String> = (1..=count).map(|node| format!("node {node}")).collect();
        let prerequisites = problem.prerequisites();
        if let Err(cycle) = topological_order(count, |node| &prerequisites[node]) {
            let mut arcs = cycle.iter().zip(cycle.iter().cycle().skip(1));
            let written = arcs.find(|&(&row, column)| problem.after[row].contains(column));
            let at = written.and_then(|(row, column)| entries(matrix).nth(row * count + column));
            let at = at.unwrap_or(end);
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

fn entries(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';'));
    words.filter(|word| !word.is_empty()).take_while(|&word| word != "EOF")
}

fn read_dimension(source: &Source, what: &str, text: &str) -> Result<usize, Diagnostics> {
    text.parse().ok().filter(|count| (2..=MAX_NODES).contains(count)).ok_or_else(|| {
        let message = format!(
            "{what} must be a whole number from 2 to the limit of {MAX_NODES}, not {}",
            quote(text)
        );
        source.fail(source.span_of(text), message)
    })
}

/// With no header, the dimension stands alone on the first line, or else each line is one row.
fn measure_bare_matrix(source: &Source) -> Result<Layout<'_>, Diagnostics> {
    let fail = |at: &str, message: String| source.fail(source.span_of(at), message);
    let text = source.text.trim_start();
    let mut rows = text.split(['\n', '\r']).filter(|line| entries(line).next().is_some());
    let first = rows.next().unwrap_or(text);
    let start = entries(first).next().unwrap_or(first);
    let count = entries(first).take(MAX_NODES + 1).count();
    if count == 1 {
        let count = read_dimension(source, "a dimension on the first line", start)?;
        return Ok(Layout { name: "", count, matrix: &source.text[source.span_of(start).end..] });
    } else if count > MAX_NODES {
        return Err(fail(start, format!("this row has more than the limit of {MAX_NODES} nodes")));
    }
    for row in rows.take(count - 1) {
        let length = entries(row).count();
        if length != count {
            let numbers = counted(length, "number");
            return Err(fail(row, format!("this row has {numbers}, but the first has {count}")));
        }
    }
    Ok(Layout { name: "", count, matrix: text })
}

fn read_header(source: &Source) -> Result<Layout<'_>, Diagnostics> {
    let fail = |at: &str, message: String| source.fail(source.span_of(at), message);
    let (mut name, mut count) = ("", None);
    for line in source.text.lines().map(str::trim) {
        if let Some(rest) = line.strip_prefix(MATRIX) {
            let count = count.ok_or_else(|| {
                fail(line, "DIMENSION must be given before the matrix".to_owned())
            })?;
            let mut matrix =
                source.text[source.span_of(rest).start..].trim_start_matches([' ', ':']);
            // The first entry is the first node's cost to itself, which is never the dimension.
            if let Some(repeated) = entries(matrix).next().filter(|word| word.parse() == Ok(count))
            {
                matrix = &source.text[source.span_of(repeated).end..];
            }
            return Ok(Layout { name, count, matrix });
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
                count = Some(read_dimension(source, key, value)?);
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
        format!("expected a matrix of numbers, or a TSPLIB header that ends in {MATRIX}"),
    ))
}
