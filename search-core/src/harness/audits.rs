//! The audits of many searches, summed up.

use std::collections::BTreeMap;
use std::fmt::Debug;

use crate::audit::{Check, Report, Severity, Verdict};

#[derive(Debug, Default)]
pub(super) struct Audits {
    pub checks: BTreeMap<Check, Summary>,
}

#[derive(Debug)]
pub(super) struct Summary {
    pub verdict: Verdict,
    pub states: u64,
    /// The first of the gravest findings.
    pub finding: Option<Found>,
}

#[derive(Debug)]
pub(super) struct Found {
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

    /// Adds `later`, with a line for its `place`, if any, above each finding.
    pub fn merge(&mut self, later: &Self, place: Option<&dyn Fn() -> String>) {
        for (&check, Summary { verdict, states, finding }) in &later.checks {
            let finding = finding.as_ref().map(|Found { is_error, text }| Found {
                is_error: *is_error,
                text: place.map_or(text.clone(), |place| format!("{}\n{text}", place())),
            });
            self.insert(check, Summary { verdict: *verdict, states: *states, finding });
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
