//! A case with different answers, and the puzzle's checker, which may accept them all.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::path::Path;

use crate::harness::batch::Batch;
use crate::harness::input::{Case, Strictness, expand};
use crate::harness::judge::{Refusal, accepts};
use crate::harness::output::Status;
use crate::harness::parse::{clipped, escaped};
use crate::harness::puzzle::Solver;
use crate::harness::results::{Keys, Row, Run};

const LONGEST_TEXT: usize = 200;

/// A run's result for a case that was not stopped.
#[derive(Clone, Copy)]
pub struct Finished<'a> {
    pub run: &'a Run,
    pub row: &'a Row,
}

impl Finished<'_> {
    pub fn is_of_same_run(&self, other: &Self) -> bool {
        std::ptr::eq(self.run, other.run)
    }
}

pub struct Dispute<'a> {
    file: &'a str,
    case: u64,
    /// Two or more.
    results: Vec<Finished<'a>>,
    /// Why the checker refused an answer, or why it was not asked.
    remark: Option<String>,
}

impl<'a> Dispute<'a> {
    pub fn new(file: &'a str, case: u64, results: Vec<Finished<'a>>) -> Self {
        Self { file, case, results, remark: None }
    }

    pub fn is_within_one_run(&self) -> bool {
        self.results.iter().all(|result| result.is_of_same_run(&self.results[0]))
    }

    /// A reason to suspect that the runs read different inputs. This is needed only for results
    /// that do not record their input.
    pub fn sign_of_changed_input(&self) -> Option<String> {
        self.results.windows(2).find_map(|pair| {
            let [one, other] = [pair[0], pair[1]];
            if one.row.input.is_some() && other.row.input.is_some() {
                return None;
            }
            let contrast = |what: &str, number: &dyn Fn(Finished<'_>) -> Option<u64>| {
                let (first, second) = (number(one)?, number(other)?);
                let (one, other) = (&one.run.name, &other.run.name);
                (first != second)
                    .then(|| format!("{what} {first} in {one} and {second} in {other}"))
            };
            contrast("this case is on line", &|result| result.row.line).or_else(|| {
                contrast("the last case is", &|result| result.run.cases(self.file).next_back())
            })
        })
    }

    fn has_only_solutions(&self) -> bool {
        self.results.iter().all(|result| result.row.status == Status::Solved)
    }

    /// Checks each answer against the first, and the first against each. Gives the first refusal.
    fn refusal(&self, solver: &mut Solver, case: &Case<'_>) -> Option<String> {
        let (first, others) = (self.results[0], &self.results[1..]);
        let mut pairs = others.iter().flat_map(|&other| [(other, first), (first, other)]);
        pairs.find_map(|(given, expected)| {
            let refusal = accepts(solver, case, &given.row.text, &expected.row.text).err()?;
            let (given, expected) = (&given.run.name, &expected.run.name);
            Some(match refusal {
                Refusal::Differs => "the checker cannot judge these answers".into(),
                Refusal::Wrong(why) => {
                    format!("the checker refuses {given}, if {expected} is right: {why}")
                }
                Refusal::BadExpectation(why) => format!("the checker refuses {expected}: {why}"),
            })
        })
    }
}

impl Display for Dispute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  case {} of {}", self.case, escaped(self.file))?;
        for Finished { run, row } in &self.results {
            let shown = if row.status == Status::Error { "error" } else { &row.text };
            writeln!(f, "    {}: {}", run.name, clipped(shown, LONGEST_TEXT))?;
        }
        let mut notes = self.remark.clone().into_iter().chain(self.sign_of_changed_input());
        notes.try_for_each(|note| writeln!(f, "    {}", escaped(&note)))
    }
}

/// Removes each dispute whose solutions the checker finds equally right. The checker needs the
/// cases, so this reads `file` again.
pub fn settle(solver: &mut Solver, file: &str, disputes: &mut BTreeMap<u64, Dispute<'_>>) {
    let not_asked = |why: &str| Some(format!("the checker was not asked, since {why}"));
    let mut last = None;
    for dispute in disputes.values_mut().filter(|dispute| dispute.has_only_solutions()) {
        dispute.remark = not_asked("the case cannot be read from here");
        last = Some(dispute.case);
    }
    let Some(last) = last.filter(|_| Path::new(file).is_file()) else { return };
    let reader = expand(&[file.into()], solver.puzzle().framing)[0].open(
        solver.puzzle().framing,
        Strictness::Lenient,
        solver.probe(),
    );
    let mut keys = Keys::of_input_alone();
    Batch::<()>::of_file(file, reader, |case, _| {
        let dispute = disputes.get_mut(&case.number);
        if let Some(dispute) = dispute.filter(|dispute| dispute.has_only_solutions()) {
            let input = keys.of(case);
            let mut recorded = dispute.results.iter().filter_map(|result| result.row.input);
            dispute.remark = match recorded.all(|recorded| recorded == input) {
                true => dispute.refusal(solver, case),
                false => not_asked("the input has changed"),
            };
            if dispute.remark.is_none() {
                disputes.remove(&case.number);
            }
        }
        if case.number < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}
