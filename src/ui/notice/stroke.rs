//! What came of a click or a drag, in words.

use crate::level::Level;
use crate::session::Verdict;
use crate::sim::{Order, Refusal, Simulation};
use crate::source::capitalised;
use crate::ui::wording::reason;

/// What became of one site of a drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BuildOutcome {
    Built,
    Waiting,
    Refused(Refusal),
}

impl BuildOutcome {
    pub fn of(verdict: &Verdict, game: &Simulation) -> Self {
        match (verdict.result, &verdict.order) {
            (Err(refusal), _) => Self::Refused(refusal),
            (Ok(()), &Order::Place { at, .. }) if game.tower_at(at).is_none() => Self::Waiting,
            (Ok(()), _) => Self::Built,
        }
    }
}

/// The words for a drag that was partly carried out, or `None` if all of it was, or none.
pub(super) fn partial_stroke(outcomes: &[BuildOutcome], level: &Level) -> Option<String> {
    let count =
        |wanted: BuildOutcome| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    let (built, waiting) = (count(BuildOutcome::Built), count(BuildOutcome::Waiting));
    if built + waiting == 0 || built + waiting == outcomes.len() {
        return None;
    }
    let mut words = format!("Built {built}");
    if waiting > 0 {
        words += &format!(", and {waiting} to follow once the creeps pass");
    }
    words += ".";
    for (index, &outcome) in outcomes.iter().enumerate() {
        let BuildOutcome::Refused(refusal) = outcome else { continue };
        if outcomes[..index].contains(&outcome) {
            continue;
        }
        let is_the_end = index + count(outcome) == outcomes.len();
        let which = match (count(outcome), is_the_end) {
            (1, true) => "the last".to_owned(),
            (many, true) => format!("the last {many}"),
            (many, false) => format!("{many} more"),
        };
        let why = reason(refusal, level);
        let sentence = match refusal {
            Refusal::BlocksRoute | Refusal::BlocksRaider => format!("{which} {why}"),
            Refusal::NoGold => format!("{why} for {which}"),
            Refusal::Unbuildable => format!("no clear floor for {which}"),
            _ => format!("not {which}: {why}"),
        };
        words += &format!(" {}.", capitalised(&sentence));
    }
    Some(words)
}
