//! The first line of a review: did an answer change?

use std::fmt;

use super::finding::{Detail, Finding, Kind};
use crate::wording::counted;

#[derive(Debug)]
pub struct Verdict {
    changed: usize,
    accepted: usize,
    /// What kept answers from being compared.
    doubts: Vec<String>,
    pub is_any_difference: bool,
}

impl Verdict {
    pub fn of(findings: &[Finding]) -> Self {
        let count = |kind| {
            // A picture or a help text that went away takes no answer with it.
            let has_answers =
                |it: &Finding| kind != Kind::Removed || matches!(it.detail, Detail::Case(_));
            findings.iter().filter(|it| it.kind == kind && has_answers(it)).count()
        };
        let doubts = [
            (Kind::Unreadable, "unreadable snapshot", ""),
            (Kind::Hidden, "snapshot", " not seen by git"),
            (Kind::Removed, "case", " removed"),
            (Kind::Input, "input", " edited"),
        ];
        let doubts = doubts.into_iter().filter(|&(kind, ..)| count(kind) > 0);
        Self {
            changed: count(Kind::Answer),
            accepted: count(Kind::Accepted),
            doubts: doubts.map(|(kind, noun, fate)| counted(count(kind), noun) + fate).collect(),
            is_any_difference: !findings.is_empty(),
        }
    }

    /// Whether an answer changed, other than to one as good, or could not be compared.
    pub fn is_alarming(&self) -> bool {
        self.changed > 0 || !self.doubts.is_empty()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = Vec::new();
        if self.changed > 0 {
            parts.push(format!("{} CHANGED", counted(self.changed, "answer").to_uppercase()));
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
