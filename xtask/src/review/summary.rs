//! The findings, sorted and grouped as every report shows them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use super::counts::{self, Counts};
use super::finding::{Detail, Finding, Kind, sections};
use super::verdict::Verdict;
use crate::wording::counted;

#[derive(Debug)]
pub struct Review<'a> {
    pub verdict: Verdict,
    /// One line for each answer that changed.
    pub answers: Vec<String>,
    /// What was compared.
    pub scope: String,
    pub counts: Vec<Counts<'a>>,
    /// The most serious group comes first.
    pub groups: Vec<Group<'a>>,
}

/// The findings of one kind.
#[derive(Debug)]
pub struct Group<'a> {
    pub kind: Kind,
    pub size: usize,
    pub entries: Vec<Entry<'a>>,
}

/// A finding, and the other cases that changed in just the same way.
#[derive(Debug)]
pub struct Entry<'a> {
    pub finding: &'a Finding<'a>,
    pub twins: Vec<&'a Finding<'a>>,
}

impl<'a> Review<'a> {
    pub fn new(base: &str, pending: usize, findings: &'a [Finding<'a>]) -> Self {
        let mut scope = format!("Working tree against {base}");
        if pending > 0 {
            scope += &format!(", without {} (.snap.new)", counted(pending, "pending snapshot"));
        }
        let mut sorted = Vec::from_iter(findings);
        sorted.sort_by_cached_key(|it| {
            (it.kind, (it.kind == Kind::Route).then(|| Reverse(counts::growth(it))))
        });
        let groups = sorted.chunk_by(|a, b| a.kind == b.kind).map(Group::new).collect();
        let answers = findings.iter().filter_map(Finding::changed_answer).collect();
        Self {
            verdict: Verdict::of(findings),
            answers,
            scope,
            counts: counts::by_crate(findings),
            groups,
        }
    }
}

impl<'a> Group<'a> {
    fn new(findings: &[&'a Finding<'a>]) -> Self {
        let (mut entries, mut firsts) = (Vec::<Entry>::new(), HashMap::new());
        for &finding in findings {
            if let Detail::Case(pair) = &finding.detail {
                let first = *firsts.entry(sections(pair)).or_insert(entries.len());
                if let Some(first) = entries.get_mut(first) {
                    first.twins.push(finding);
                    continue;
                }
            }
            entries.push(Entry { finding, twins: Vec::new() });
        }
        Self { kind: findings[0].kind, size: findings.len(), entries }
    }
}

impl<'a> Entry<'a> {
    pub fn findings(&self) -> impl Iterator<Item = &'a Finding<'a>> {
        [self.finding].into_iter().chain(self.twins.iter().copied())
    }
}

impl fmt::Display for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.kind.title(), self.size)
    }
}
