//! The first line of a review: did an answer change?

use std::fmt;

use super::finding::{Detail, Finding, Kind};
use crate::wording::counted;

#[derive(Debug)]
pub struct Verdict {
    have_tests_failed: bool,
    stale: usize,
    changed: usize,
    known_answers: usize,
    accepted: usize,
    /// What kept answers from being compared.
    doubts: Vec<String>,
    pub is_any_difference: bool,
}

impl Verdict {
    pub fn of(findings: &[Finding]) -> Self {
        let count = |kind| {
            // Removing a picture or a help text loses no answer.
            let has_answers =
                |it: &Finding| kind != Kind::Removed || matches!(it.detail, Detail::Case(_));
            findings.iter().filter(|it| it.kind == kind && has_answers(it)).count()
        };
        let doubts = [
            (Kind::Unchecked, "file", " that no test checks"),
            (Kind::Unreadable, "unreadable snapshot", ""),
            (Kind::Hidden, "snapshot", " not seen by git"),
            (Kind::Removed, "case", " removed"),
            (Kind::Input, "input", " edited"),
        ];
        let doubts = doubts.into_iter().filter(|&(kind, ..)| count(kind) > 0);
        Self {
            have_tests_failed: count(Kind::Failed) > 0,
            stale: count(Kind::Stale),
            changed: count(Kind::Answer),
            known_answers: count(Kind::KnownAnswers),
            accepted: count(Kind::Accepted),
            doubts: doubts.map(|(kind, noun, fate)| counted(count(kind), noun) + fate).collect(),
            is_any_difference: !findings.is_empty(),
        }
    }

    /// Whether an answer changed or may have changed. An answer that the checker accepts is no change.
    pub fn is_alarming(&self) -> bool {
        self.have_tests_failed
            || self.stale + self.changed + self.known_answers > 0
            || !self.doubts.is_empty()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = Vec::new();
        if self.have_tests_failed {
            parts.push("THE SNAPSHOT TESTS FAILED, so the snapshots may be out of date".into());
        } else if self.stale > 0 {
            let snapshots = counted(self.stale, "snapshot").to_uppercase();
            parts.push(format!("{snapshots} OUT OF DATE: run `cargo xtask snapshots`"));
        }
        if self.changed > 0 {
            parts.push(format!("{} CHANGED", counted(self.changed, "answer").to_uppercase()));
        }
        if self.known_answers > 0 {
            parts.push(format!(
                "KNOWN ANSWERS CHANGED: {}",
                counted(self.known_answers, ".ans file")
            ));
        }
        if !self.doubts.is_empty() {
            let lead = if self.changed > 0 { "not compared" } else { "ANSWERS MAY HAVE CHANGED" };
            parts.push(format!("{lead}: {}", self.doubts.join(", ")));
        }
        if self.accepted > 0 {
            let others = if self.accepted == 1 { "another" } else { "others" };
            let answers = counted(self.accepted, "answer");
            parts.push(format!("{answers} changed to {others} that the checker accepts"));
        }
        match (parts.is_empty(), self.is_any_difference) {
            (false, _) => f.write_str(&parts.join("; ")),
            (true, true) => f.write_str("No answer changed"),
            (true, false) => f.write_str("No answer changed, nor any snapshot"),
        }
    }
}
