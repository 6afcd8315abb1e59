//! Combines the audits of many searches into one summary for each check.

use std::collections::BTreeMap;
use std::fmt::Debug;

use crate::audit::{Audit, Check, Report, Severity, Verdict};
use crate::engine::Subject;
use crate::limits::Budget;
use crate::model::{Error, Successors};

#[derive(Clone, Debug, Default)]
pub struct Audits {
    pub checks: BTreeMap<Check, Summary>,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub verdict: Verdict,
    pub states: u64,
    /// The first error, or the first warning if there is no error.
    pub finding: Option<Found>,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub is_error: bool,
    pub text: String,
}

impl Audits {
    pub fn add<S: Debug, A: Debug>(&mut self, report: &Report<S, A>) {
        for coverage in report.coverage() {
            let finding =
                report.findings().iter().find(|finding| finding.check() == coverage.check());
            let finding = finding.map(|finding| Found {
                is_error: finding.severity() == Severity::Error,
                text: finding.to_string(),
            });
            self.insert(
                coverage.check(),
                Summary { verdict: coverage.verdict(), states: coverage.states(), finding },
            );
        }
    }

    /// Adds the results in `later`, and puts `heading` above each of their findings.
    pub fn merge(&mut self, later: &Self, heading: &str) {
        for (&check, summary) in &later.checks {
            let mut summary = summary.clone();
            summary.finding.iter_mut().for_each(|found| found.text.insert_str(0, heading));
            self.insert(check, summary);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.checks.values().flat_map(|summary| &summary.finding).any(|found| found.is_error)
    }

    fn insert(&mut self, check: Check, later: Summary) {
        let empty = Summary { verdict: Verdict::Proved, states: 0, finding: None };
        let sum = self.checks.entry(check).or_insert(empty);
        sum.verdict = sum.verdict.max(later.verdict);
        sum.states += later.states;
        let gravity = |finding: &Option<Found>| finding.as_ref().map(|found| found.is_error);
        if gravity(&later.finding) > gravity(&sum.finding) {
            sum.finding = later.finding;
        }
    }
}

/// Audits each search of a case.
#[derive(Debug, Default)]
pub struct Auditor {
    /// The budget of each audit.
    pub budget: Budget,
    pub audits: Audits,
}

impl Auditor {
    /// A faulty model might mislead a search, so the search does not run if the audit finds an error.
    pub fn inspect<M: Successors<State: Debug, Action: Debug>, C>(
        &mut self,
        checks: Audit<'_, M>,
        Subject { starts, ledger, .. }: Subject<'_, M::State, C>,
    ) -> Result<(), Error> {
        let max_depth = ledger.budget.max_depth;
        let report =
            checks.budget(Budget { max_depth, ..self.budget.clone() }).run(starts.iter().cloned());
        self.audits.add(&report);
        if report.has_errors() { Err(Error::FailedAudit) } else { Ok(()) }
    }
}
