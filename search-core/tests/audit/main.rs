//! The audit, on sound models and on models that are each broken in one way.

mod floats;
mod heuristic;
mod limits;
mod mirror;
mod overflow;
mod report;
mod road;
mod searchers;
mod states;

use std::fmt::Debug;

use search_core::audit::{Check, Finding, Report, Verdict};

/// The one finding of `report`, which must come from `check`.
#[track_caller]
fn only<S: Debug, A: Debug>(report: &Report<S, A>, check: Check) -> &Finding<S, A> {
    let failed = Vec::from_iter(report.findings().iter().map(Finding::check));
    assert_eq!(failed, [check], "{report}");
    assert_eq!(verdict(report, check), Verdict::Failed);
    &report.findings()[0]
}

#[track_caller]
fn assert_all<S: Debug, A: Debug>(report: &Report<S, A>, expected: Verdict) {
    assert!(report.findings().is_empty(), "{report}");
    assert!(report.coverage().iter().all(|coverage| coverage.verdict() == expected), "{report}");
}

#[track_caller]
fn verdict<S, A>(report: &Report<S, A>, check: Check) -> Verdict {
    report.coverage().iter().find(|coverage| coverage.check() == check).unwrap().verdict()
}

fn checks<S, A>(report: &Report<S, A>) -> Vec<Check> {
    report.coverage().iter().map(|coverage| coverage.check()).collect()
}

fn headline<S: Debug, A: Debug>(finding: &Finding<S, A>) -> String {
    finding.to_string().lines().next().unwrap().to_owned()
}
