//! Reading `.tour.ron` files. `docs/tours.md` describes each field.

use serde::Deserialize;

use super::NamedProblem;
use crate::planner::{Link, MAX_COST, MAX_OBJECTIVES, MAX_PLACES, Objective, TourProblem};
use crate::source::{Checker, Diagnostics, Key, Names, Schema, Source, path, quote};

#[derive(Deserialize)]
#[serde(rename = "Tour", deny_unknown_fields)]
struct TourFile {
    format: f64,
    #[serde(default)]
    name: String,
    start: Vec<String>,
    end: Option<Vec<String>>,
    energy: Option<f64>,
    links: Vec<LinkFile>,
    objectives: Vec<ObjectiveFile>,
}

#[derive(Deserialize)]
#[serde(rename = "Link", deny_unknown_fields)]
struct LinkFile {
    from: String,
    to: String,
    cost: Option<f64>,
    #[serde(default)]
    one_way: bool,
    #[serde(default)]
    energy: f64,
    #[serde(default)]
    needs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
struct ObjectiveFile {
    name: String,
    at: Vec<String>,
    #[serde(default)]
    after: Vec<String>,
    cost: Option<f64>,
    #[serde(default)]
    optional: bool,
}

impl Schema for TourFile {
    const FORMAT: u32 = 1;

    fn format(&self) -> f64 {
        self.format
    }
}

impl NamedProblem {
    /// Reads a tour file. With `all`, the optional objectives are required too.
    pub fn read_tour(source: &Source, all: bool) -> Result<Self, Diagnostics> {
        let (file, mut check) = source.parse_for_checking::<TourFile>()?;
        let (mut places, names) = declare(&file, &mut check);
        if places.list.len() > MAX_PLACES || file.objectives.len() > MAX_OBJECTIVES {
            return Err(check.finish(()).expect_err("the limit was reported"));
        }
        let cost = |check: &mut Checker, path: &[Key], cost: Option<f64>| {
            cost.map_or(1, |cost| check.whole(path, cost, 0..=MAX_COST))
        };

        let mut problem = TourProblem {
            places: places.list.len(),
            starts: places.resolve(path!["start"], &file.start, &mut check),
            ends: places.resolve(path!["end"], file.end.as_deref().unwrap_or_default(), &mut check),
            energy: file.energy.map(|energy| check.whole(path!["energy"], energy, 0..=MAX_COST)),
            ..TourProblem::default()
        };
        if file.start.is_empty() {
            check.error(path!["start"], || "a tour needs a place to start");
        }
        for (i, link) in file.links.iter().enumerate() {
            problem.links.push(Link {
                from: places.add(&link.from),
                to: places.add(&link.to),
                cost: cost(&mut check, path!["links", i, "cost"], link.cost),
                one_way: link.one_way,
                energy: check.whole(path!["links", i, "energy"], link.energy, 0..=MAX_COST),
                needs: names.resolve(path!["links", i, "needs"], &link.needs, &mut check),
            });
        }
        for (i, objective) in file.objectives.iter().enumerate() {
            if objective.at.is_empty() {
                check.error(path!["objectives", i, "at"], || {
                    format!("the objective {} needs a place", quote(&objective.name))
                });
            }
            problem.objectives.push(Objective {
                at: places.resolve(path!["objectives", i, "at"], &objective.at, &mut check),
                after: names.resolve(path!["objectives", i, "after"], &objective.after, &mut check),
                cost: cost(&mut check, path!["objectives", i, "cost"], objective.cost),
                optional: objective.optional && !all,
            });
        }
        names.forbid_cycles(path!["objectives"], |i| &problem.objectives[i].after, &mut check);
        let own = |names: Names| names.list.into_iter().map(str::to_owned).collect();
        check.finish(Self {
            name: file.name.clone(),
            problem: problem.into(),
            places: own(places),
            objectives: own(names),
        })
    }
}

/// Collects the names of the places and of the objectives.
fn declare<'a>(file: &'a TourFile, check: &mut Checker) -> (Names<'a>, Names<'a>) {
    let (mut places, mut objectives) = (Names::new("place"), Names::new("objective"));
    for (i, link) in file.links.iter().enumerate() {
        if places.add(&link.from).max(places.add(&link.to)) >= MAX_PLACES {
            check.error(path!["links", i], || {
                format!("this link names more places than the limit of {MAX_PLACES}")
            });
            break;
        }
    }
    if file.objectives.len() > MAX_OBJECTIVES {
        check.error(path!["objectives", MAX_OBJECTIVES], || {
            format!(
                "there are {} objectives, and the limit is {MAX_OBJECTIVES}",
                file.objectives.len()
            )
        });
    }
    for (i, ObjectiveFile { name, .. }) in file.objectives.iter().enumerate().take(MAX_OBJECTIVES) {
        objectives.declare(path!["objectives", i, "name"], name, check);
    }
    (places, objectives)
}
