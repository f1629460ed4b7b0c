//! A scripted level as `longway plan` sees it: one raider, free to set out from any spawn.

use std::sync::Arc;

use crate::field::State;
use crate::level::{Level, Party, RaidGoal};
use crate::planner::{Plan, Step, Tour};
use crate::script::{Act, Colour, Quest, Route, Script, Survey, go_greedily};
use crate::source::{Diagnostics, Source, counted, printable};
use crate::tour::NamedProblem;
use crate::units::Speed;

pub(super) struct LoneRaid {
    pub level: Level,
    pub script: Arc<Script>,
    quest: Quest,
    survey: Survey,
    /// The best tour that is known before the planner begins.
    known: Option<Route>,
}

impl LoneRaid {
    /// Reads a scripted level. With `all`, the raider is a hoarder.
    pub fn read(source: &Source, all: bool) -> Result<Self, Diagnostics> {
        let level = Level::read(source)?;
        let rules = level.rules.clone();
        let script = level.script.clone().ok_or_else(|| {
            Diagnostics::about_file(
                &source.name,
                "this level has no script, so there is no tour to plan",
            )
        })?;
        let destination = level.raiders_destination();
        let (graph, spawns) =
            (level.fields[destination.index()].graph(), level.starts(destination).collect());
        let raider = rules.raider(if all { RaidGoal::All } else { RaidGoal::Required });
        let no_raider =
            || Diagnostics::about_file(&source.name, "this level's rules have no such raider");
        let quest = raider.ok_or_else(no_raider)?.quest(&script, spawns);
        let survey = Survey::new(graph, &script, quest.done, &quest.starts);
        let is_alike = |party: &&Party| {
            party.lane.destination == destination
                && rules[party.kind].quest(&script, quest.starts.clone()) == quest
        };
        let checked = level.parties.iter().filter(is_alike).map(|party| party.route.clone());
        let known = checked.min_by_key(Route::cost).or_else(|| go_greedily(graph, &script, &quest));
        Ok(Self { level, script, quest, survey, known })
    }

    /// Measures the board for about `budget`, and returns whether that is finished.
    pub fn survey(&mut self, budget: u64) -> bool {
        self.survey.step(budget);
        self.is_surveyed()
    }

    /// Until this is true, the problem lacks some of its links.
    pub const fn is_surveyed(&self) -> bool {
        self.survey.is_finished()
    }

    /// The route of the planner's tour. If the known one is better, `plan` gets that instead, for printing: its steps
    /// give places and objectives, but no links, since it may use paths that the survey has yet to find.
    pub fn best_route(&self, plan: &mut Plan) -> Option<Route> {
        let is_better =
            |known: &&Route| plan.tour.as_ref().is_none_or(|tour| known.cost() < tour.cost);
        let Some(known) = self.known.as_ref().filter(is_better) else {
            return plan.tour.as_ref().map(|tour| self.survey.route(&self.quest, tour));
        };
        let mut steps = Vec::from_iter(self.survey.place(known.start).map(Step::Start));
        steps.extend(known.moves.iter().filter_map(|step| match step.act {
            Act::Do(objective) => Some(Step::Do(objective)),
            Act::Step | Act::Jump => Some(Step::Go { link: 0, to: self.survey.place(step.to)? }),
        }));
        plan.tour = Some(Tour { cost: known.cost(), steps });
        Some(known.clone())
    }

    pub fn named_problem(&self) -> NamedProblem {
        let graph = self.level.fields.board();
        let name = |state: State| match self.script.colours() {
            1 => graph.cell(state).to_string(),
            _ => format!(
                "{} {}",
                graph.cell(state),
                Colour::ALL[usize::from(graph.colour(state))].name()
            ),
        };
        NamedProblem {
            name: self.level.name.clone(),
            problem: self.survey.problem(&self.quest).into(),
            places: ["an exit".to_owned()]
                .into_iter()
                .chain(self.survey.states().skip(1).map(name))
                .collect(),
            objectives: self
                .script
                .objectives
                .iter()
                .map(|objective| objective.name.clone())
                .collect(),
        }
    }

    /// The same plan with a place for every cell on the way. The problem has no links, and is only for printing.
    pub fn cell_by_cell(&self, route: &Route, plan: &Plan) -> (NamedProblem, Plan) {
        let name = |state: State| self.level.fields.board().cell(state).to_string();
        let (mut places, mut steps) = (vec![name(route.start)], vec![Step::Start(0)]);
        for step in &route.moves {
            steps.push(match step.act {
                Act::Do(objective) => Step::Do(objective),
                Act::Step | Act::Jump => Step::Go { link: 0, to: places.len() },
            });
            places.push(name(step.to));
        }
        (
            NamedProblem { places, ..self.named_problem() },
            Plan { tour: Some(Tour { cost: route.cost(), steps }), ..plan.clone() },
        )
    }

    /// The stops and jumps, with their times.
    pub fn describe(&self, route: &Route, verdict: &str) -> String {
        let graph = self.level.fields.board();
        let row = |cost: u64, number: &str, words: &str| {
            format!("{:>7.1} s {number:>4} {words}", Speed(self.quest.speed).seconds_for(cost))
        };
        let mut lines = vec![
            printable(&self.level.name) + "\n",
            row(0, "", &format!("Start at {}", graph.cell(route.start))),
        ];
        let mut done = self.quest.done;
        let mut count = 0;
        for (from, step, cost) in route.walk() {
            let (here, there) = (graph.cell(from), graph.cell(step.to));
            match step.act {
                Act::Step => {}
                Act::Jump => {
                    let colour = Colour::ALL[usize::from(graph.colour(from))].name();
                    lines.push(row(
                        cost,
                        "",
                        &format!("Take the {colour} pad at {here} to {there}"),
                    ));
                }
                Act::Do(objective) => {
                    count += 1;
                    done.insert(objective);
                    let opened =
                        self.script.doors.iter().filter(|door| {
                            door.needs.contains(&objective) && done.covers(&door.needs)
                        });
                    let opens: String =
                        opened.map(|door| format!(", opening {}", printable(&door.name))).collect();
                    let name = printable(&self.script.objectives[objective].name);
                    lines.push(row(
                        cost,
                        &format!("{count}."),
                        &format!("{name} at {here}{opens}"),
                    ));
                }
            }
        }
        lines.push(row(route.cost(), "", &format!("Leave at {}\n", graph.cell(route.end()))));
        lines.extend(
            self.quest.energy.map(|energy| {
                format!("{} of the {energy} allowed.", counted(route.jumps(), "jump"))
            }),
        );
        lines.push(verdict.to_owned());
        lines.join("\n")
    }
}
