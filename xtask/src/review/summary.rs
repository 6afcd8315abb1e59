//! The findings in order of weight, and the verdict that they add up to.

use std::collections::HashMap;
use std::fmt;

use super::finding::{Detail, Finding, Weight};
use crate::wording::counted;

#[derive(Debug)]
pub struct Review {
    /// The revision that the working tree is compared with.
    pub base: String,
    findings: Vec<Finding>,
}

/// The findings of one weight.
#[derive(Debug)]
pub struct Group<'a> {
    pub weight: Weight,
    pub findings: &'a [Finding],
}

/// A finding, and the other cases that changed in just the same way.
#[derive(Debug)]
pub struct Distinct<'a> {
    pub finding: &'a Finding,
    twins: Vec<String>,
}

/// Whether any answer changed.
#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    AnswersChanged(usize),
    Unreadable(usize),
    SameAnswers,
    SameSnapshots,
}

impl Review {
    pub fn new(base: String, mut findings: Vec<Finding>) -> Self {
        findings.sort_by_key(|finding| finding.weight);
        Self { base, findings }
    }

    /// The groups that have findings, heaviest first.
    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.findings
            .chunk_by(|a, b| a.weight == b.weight)
            .map(|findings| Group { weight: findings[0].weight, findings })
    }

    pub fn verdict(&self) -> Verdict {
        let Some(heaviest) = self.groups().next() else { return Verdict::SameSnapshots };
        match heaviest.weight {
            Weight::Answer => Verdict::AnswersChanged(heaviest.findings.len()),
            Weight::Unreadable => Verdict::Unreadable(heaviest.findings.len()),
            _ => Verdict::SameAnswers,
        }
    }
}

impl<'a> Group<'a> {
    /// The findings, with a diff that several cases share given once.
    pub fn distinct(&self) -> Vec<Distinct<'a>> {
        let (mut distinct, mut firsts) = (Vec::<Distinct>::new(), HashMap::new());
        for finding in self.findings {
            if let Detail::Case { title, sections } = &finding.detail {
                let first = *firsts.entry(sections).or_insert(distinct.len());
                if let Some(first) = distinct.get_mut(first) {
                    first.twins.push(format!("{}: {title}", finding.path));
                    continue;
                }
            }
            distinct.push(Distinct { finding, twins: Vec::new() });
        }
        distinct
    }
}

impl Distinct<'_> {
    /// A line for each twin.
    pub fn twins(&self) -> impl Iterator<Item = String> {
        self.twins.iter().map(|twin| format!("the same in {twin}"))
    }
}

impl fmt::Display for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.weight.title(), self.findings.len())
    }
}

impl Verdict {
    pub fn is_alarming(self) -> bool {
        matches!(self, Self::AnswersChanged(_) | Self::Unreadable(_))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::AnswersChanged(count) => {
                write!(f, "{} CHANGED", counted(count, "answer").to_uppercase())
            }
            Self::Unreadable(count) => {
                write!(f, "ANSWERS MAY HAVE CHANGED: {}", counted(count, "unreadable snapshot"))
            }
            Self::SameAnswers => f.write_str("No answer changed"),
            Self::SameSnapshots => f.write_str("No answer changed, nor any snapshot"),
        }
    }
}
