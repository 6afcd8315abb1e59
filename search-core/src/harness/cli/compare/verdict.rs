//! Goes through every case of the runs, and says whether they agree and what was left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use super::dispute::{Dispute, Finished, settle};
use crate::harness::cli::exit::Exit;
use crate::harness::output::Status;
use crate::harness::parse::counted;
use crate::harness::puzzle::Solver;
use crate::harness::results::{Omission, Omissions, Run};

const MOST_SHOWN: usize = 10;

/// It displays as the paragraphs that come before the table.
#[derive(Default)]
pub struct Verdict<'a> {
    runs: &'a [Run],
    compared: u64,
    disputed: usize,
    /// How many of the disputed cases may be due to a change of the input.
    doubtful: usize,
    /// The first few disputes, described.
    details: String,
    omissions: Omissions<'a>,
}

impl<'a> Verdict<'a> {
    pub fn new(runs: &'a [Run], solver: &mut Solver) -> Self {
        let mut verdict = Self { runs, ..Self::default() };
        for file in BTreeSet::from_iter(runs.iter().flat_map(Run::files)) {
            let cases = BTreeSet::from_iter(runs.iter().flat_map(|run| run.cases(file)));
            let disputes =
                cases.into_iter().filter_map(|case| Some((case, verdict.add_case(file, case)?)));
            let mut disputes = BTreeMap::from_iter(disputes);
            if solver.puzzle().hooks.checker.is_some() {
                settle(solver, file, &mut disputes);
            }
            disputes.values().for_each(|dispute| verdict.add_dispute(dispute));
        }
        verdict
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self { disputed: 1.., .. } => Exit::Flawed,
            Self { compared: 0, runs: [_, _, ..], .. } => Exit::Broken,
            _ => Exit::Success,
        }
    }

    /// Counts the case as compared or left out. Gives its results if they differ.
    fn add_case(&mut self, file: &'a str, case: u64) -> Option<Dispute<'a>> {
        let mut results = Vec::new();
        for run in self.runs {
            let omission = match run.row(file, case) {
                Some(row) if row.status != Status::Stopped => {
                    results.extend(row.with_rivals().map(|row| Finished { run, row }));
                    continue;
                }
                Some(_) => Omission::Stopped(&run.name),
                None if run.cases(file).next().is_some() => Omission::CaseMissing(&run.name),
                None => Omission::FileMissing(&run.name),
            };
            self.omissions.add(omission, file, case);
        }

        let (mut is_compared, mut has_failed) = (false, false);
        let (mut has_changed, mut differ) = (false, false);
        for (index, one) in results.iter().enumerate() {
            for other in &results[..index] {
                let is_across_runs = !one.is_of_same_run(other);
                if !one.row.may_have_same_input(other.row) {
                    has_changed = true;
                } else if one.row.is_answered() || other.row.is_answered() {
                    is_compared |= is_across_runs;
                    differ |= !one.row.has_same_answer(other.row);
                } else {
                    has_failed |= is_across_runs;
                }
            }
        }
        self.compared += u64::from(is_compared);
        if has_changed {
            self.omissions.add(Omission::InputChanged, file, case);
        }
        if has_failed && !is_compared {
            self.omissions.add(Omission::OnlyErrors, file, case);
        }
        differ.then(|| Dispute::new(file, case, results))
    }

    fn add_dispute(&mut self, dispute: &Dispute<'_>) {
        // A run that contradicts itself on a case may be the only one that finished the case.
        self.compared += u64::from(dispute.is_within_one_run());
        self.disputed += 1;
        self.doubtful += usize::from(dispute.sign_of_changed_input().is_some());
        if self.disputed <= MOST_SHOWN {
            self.details += &dispute.to_string();
        }
    }
}

impl Display for Verdict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { runs, compared, disputed, doubtful, ref details, ref omissions } = *self;
        let cases = format!("{} that could be compared", counted(compared, "case"));
        let headline = match disputed {
            0 if runs.len() == 1 => return Ok(()),
            0 if compared == 0 => "NOTHING could be compared.".into(),
            0 => format!("The runs agree on the {cases}."),
            _ if doubtful == disputed => format!(
                "The answers DIFFER on {disputed} of the {cases}, but the input may have changed."
            ),
            _ => format!("The runs DISAGREE on {disputed} of the {cases}."),
        };
        let lead = if disputed > MOST_SHOWN { " The first are:" } else { "" };
        write!(f, "{headline}{lead}\n{details}\n{omissions}")
    }
}
