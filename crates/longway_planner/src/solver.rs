//! The planner's front door.

use std::sync::{Arc, Mutex, PoisonError};

use super::task::{Findings, Task};
use super::{Ending, Plan, Problem, ProblemError, order, walk};

/// Solves one problem, a little at a time.
///
/// The plan after a given total budget is the same however that total was divided, on any machine.
/// So a solver can be saved as its problem and that total.
pub struct Solver {
    findings: Arc<Findings>,
    /// The lock is never contended. It lets a solver be shared between threads, as a component must.
    task: Mutex<Task<'static, Ending>>,
}

impl Solver {
    /// In bytes.
    pub const DEFAULT_MEMORY: usize = 1_000_000_000;

    /// `memory` caps the bytes that the search takes, beyond a few copies of the problem itself.
    pub fn new(problem: Problem, memory: usize) -> Result<Self, ProblemError> {
        let sorted = problem.validate()?;
        let findings = Arc::<Findings>::default();
        let task = match problem {
            Problem::Tour(problem) => walk::task(problem, sorted, memory, findings.clone()),
            Problem::Order(problem) => order::task(problem, sorted, memory, findings.clone()),
        };
        Ok(Self { findings, task: Mutex::new(task) })
    }

    /// Does about `budget` units of work, each of a few nanoseconds. It stops only between two small
    /// operations, and whatever the last one overspends is taken off the next budget.
    pub fn step(&mut self, budget: u64) {
        if let Some(ending) =
            self.task.get_mut().unwrap_or_else(PoisonError::into_inner).run(budget)
        {
            self.findings.end(ending);
        }
    }

    /// The units of work done so far.
    pub fn work(&self) -> u64 {
        self.task.lock().unwrap_or_else(PoisonError::into_inner).spent()
    }

    /// Whether the plan has an [`Ending`](super::Ending), so that more work would change nothing.
    pub fn is_finished(&self) -> bool {
        self.findings.plan().ending.is_some()
    }

    /// The best tour so far, and a bound on the best there is.
    pub fn plan(&self) -> Plan {
        self.findings.plan().clone()
    }
}
