//! The results that `compare` could not compare, and why.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::harness::parse::{counted, escaped};

/// Why a result was not compared. A field is the name of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission<'a> {
    /// The runs have different texts under one case number.
    InputChanged,
    /// Two errors are not the same answer, since neither is an answer.
    OnlyErrors,
    FileMissing(&'a str),
    CaseMissing(&'a str),
    Stopped(&'a str),
}

/// Counts the cases that each omission applies to. It displays as a paragraph, or as nothing.
#[derive(Debug, Default)]
pub struct Omissions<'a>(BTreeMap<Omission<'a>, Cases<'a>>);

#[derive(Debug)]
struct Cases<'a> {
    count: u64,
    first_file: &'a str,
    first_case: u64,
}

impl<'a> Omissions<'a> {
    pub fn add(&mut self, omission: Omission<'a>, file: &'a str, case: u64) {
        let first = Cases { count: 0, first_file: file, first_case: case };
        self.0.entry(omission).or_insert(first).count += 1;
    }
}

impl Display for Omissions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        writeln!(f, "Not compared:")?;
        for (omission, Cases { count, first_file, first_case }) in &self.0 {
            let why = match omission {
                Omission::InputChanged => "whose input changed between the runs".into(),
                Omission::OnlyErrors => "with only errors to compare".into(),
                Omission::FileMissing(run) => format!("of files that {run} does not name"),
                Omission::CaseMissing(run) => format!("missing from {run}"),
                Omission::Stopped(run) => format!("stopped in {run}"),
            };
            let (cases, file) = (counted(*count, "case"), escaped(first_file));
            writeln!(f, "  {cases} {why} (first: case {first_case} of {file})")?;
        }
        if self.0.keys().any(|omission| matches!(omission, Omission::FileMissing(_))) {
            writeln!(f, "A file is known by its path, so give every run the same paths.")?;
        }
        writeln!(f)
    }
}
