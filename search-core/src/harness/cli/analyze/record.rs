//! The analysis of one case, as a JSON record or a row of CSV.

use serde::Serialize;

use crate::harness::analysis::{Figure, Findings};
use crate::harness::input::Case;
use crate::harness::output::{Cause, Fault, Status, push_csv, push_json, spreadsheet_text};
use crate::harness::parse::escaped;
use crate::harness::puzzle::{Failure, Solvability};
use crate::model::Reason;

pub const CSV_HEADER: &str =
    "file,case,line,status,states,goals,optimum,solutions,unwinnable,first_trap,hardest,reason\n";

pub enum Outcome {
    Analyzed(Box<Findings>),
    /// The case failed or was stopped before its search, or that search cannot be analysed.
    Failed(Failure),
}

impl Outcome {
    pub fn result(&self) -> Result<Solvability, Failure> {
        match self {
            Self::Analyzed(findings) => match **findings {
                Findings { stop: Some(reason), .. } => Err(reason.into()),
                Findings { optimum: Some(_), .. } => Ok(Solvability::Solved),
                Findings { optimum: None, .. } => Ok(Solvability::Unsolvable),
            },
            Self::Failed(failure) => Err(failure.clone()),
        }
    }

    pub fn findings(&self) -> Option<&Findings> {
        match self {
            Self::Analyzed(findings) => Some(findings),
            Self::Failed(_) => None,
        }
    }

    /// The status, with the limit that stopped the case or with its error.
    fn ending(&self, case: &Case<'_>) -> (Status, Option<Reason>, Option<Fault>) {
        match self.result() {
            Ok(Solvability::Solved) => (Status::Solved, None, None),
            Ok(Solvability::Unsolvable) => (Status::Unsolvable, None, None),
            Err(failure) if failure.stop().is_some() => (Status::Stopped, failure.stop(), None),
            Err(failure) => (Status::Error, None, Some(Fault::new(case, &failure.diagnostic()))),
        }
    }
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    case: u64,
    line: u64,
    status: Status,
    #[serde(flatten)]
    findings: Option<&'a Findings>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault>,
}

pub fn write_json(case: &Case<'_>, outcome: &Outcome, output: &mut String) {
    let ((status, reason, error), &Case { file, number, line, .. }) = (outcome.ending(case), case);
    let (findings, partial) = (outcome.findings(), reason.is_some());
    let record = Record { file, case: number, line, status, findings, partial, reason, error };
    push_json(&serde_json::to_string(&record).expect("a record has only strings for keys"), output);
    output.push('\n');
}

pub fn write_csv(case: &Case<'_>, outcome: &Outcome, output: &mut String) {
    let (status, reason, error) = outcome.ending(case);
    let cost = |cost: &Option<Figure>| cost.as_ref().map(|cost| spreadsheet_text(&cost.0));
    let figures = outcome.findings().map_or_else(Default::default, |it| {
        let counts = (Some(it.states), Some(it.goals));
        (counts, cost(&it.optimum), it.solutions, it.unwinnable, it.first_trap, cost(&it.hardest))
    });
    let about = (spreadsheet_text(&escaped(case.file)), case.number, case.line, status);
    push_csv((about, figures, error.map(Cause::from).or(reason.map(Cause::Stopped))), output);
}
