//! What an audit gives back.

use std::fmt::{self, Debug};

use super::check::{Check, Severity};
use super::clock::Clock;
use super::finding::Finding;
use super::survey::Inspection;
use crate::model::Reason;

/// What an audit found, and how far it looked. Its `Display` writes both out for a person to read.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<S, A> {
    findings: Vec<Finding<S, A>>,
    coverage: Vec<Coverage>,
    stop_reason: Option<Reason>,
}

impl<S, A> Report<S, A> {
    /// The nearest fault of each check that failed, in the order of [`Check`].
    pub fn findings(&self) -> &[Finding<S, A>] {
        &self.findings
    }

    /// Whether any finding is a [`Severity::Error`].
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity() == Severity::Error)
    }

    /// How each check went, in the order of [`Check`].
    pub fn coverage(&self) -> &[Coverage] {
        &self.coverage
    }

    /// The limit that kept states from being explored or checked, if one did.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason
    }

    pub(super) fn new(stop_reason: Option<Reason>) -> Self {
        Self { findings: Vec::new(), coverage: Vec::new(), stop_reason }
    }

    /// Runs `inspect`, unless `check` depends on a check that has failed.
    pub(super) fn record(
        &mut self,
        check: Check,
        clock: &Clock,
        inspect: impl FnOnce() -> Inspection<S, A>,
    ) {
        clock.begin_stage();
        let mut errors = self.findings.iter().filter(|found| found.severity() == Severity::Error);
        if errors.any(|error| check.depends_on(error.check())) {
            return self.coverage.push(Coverage { check, verdict: Verdict::Skipped, states: 0 });
        }
        let Inspection { evidence, mut states, mut is_exhaustive } = inspect();
        if check == Check::RedundantMoves && states == 0 {
            // The model has no such moves, or none that the audit had time to find.
            return;
        }
        if let Some(reason) = clock.stop_reason() {
            (states, is_exhaustive) = (states.min(clock.progress.get()), false);
            self.stop_reason.get_or_insert(reason);
        }
        let verdict = match evidence {
            Some(_) => Verdict::Failed,
            None if is_exhaustive => Verdict::Proved,
            None => Verdict::Sampled,
        };
        self.coverage.push(Coverage { check, verdict, states: states as u64 });
        self.findings.extend(evidence.map(|evidence| Finding { check, evidence }));
    }
}

impl<S: Debug, A: Debug> fmt::Display for Report<S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{finding}\n")?;
        }
        for coverage in &self.coverage {
            writeln!(f, "{coverage}")?;
        }
        match self.stop_reason {
            None => write!(f, "Every reachable state was explored."),
            Some(reason) => write!(f, "Not every state was explored: {reason}."),
        }
    }
}

/// How one check went, and on how many states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    check: Check,
    verdict: Verdict,
    states: u64,
}

impl Coverage {
    /// The check.
    pub fn check(&self) -> Check {
        self.check
    }

    /// What it established.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How many of the explored states the check applies to. For [`Check::ZeroAtGoal`] these are the
    /// goals, and for [`Check::Admissibility`] the states with a known path to one.
    pub fn states(&self) -> u64 {
        self.states
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<8} {}", self.verdict, self.check)?;
        match (self.verdict, self.states) {
            (Verdict::Failed | Verdict::Skipped, _) => Ok(()),
            (_, 1) => write!(f, " (1 state)"),
            (_, states) => write!(f, " ({states} states)"),
        }
    }
}

/// What a check established. The order is from best to worst, so the `max` of several
/// verdicts summarises them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It holds on every state that a search from these starts can reach.
    Proved,
    /// It holds as far as the audit looked.
    Sampled,
    /// It did not run, since it depends on a check that failed.
    Skipped,
    /// It does not hold, and a [`Finding`] shows why.
    Failed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Proved => "proved",
            Self::Sampled => "sampled",
            Self::Skipped => "skipped",
            Self::Failed => "failed",
        })
    }
}
