//! Asks a puzzle's checker whether a changed answer is as good as the old one.
//!
//! The checker is part of the puzzle's code, so the review runs the puzzle's snapshot test to call
//! it. `assert_cases` reads the questions from a folder, and writes back the indices of the answers
//! that the checker accepts.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;

use anstream::eprintln;
use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::case::{Heading, Section};
use super::finding::{Finding, Kind};
use crate::snapshot_file;
use crate::workspace::{PuzzleCrate, Workspace};

/// Moves the changed answers that a checker accepts to their own kind.
pub fn consult(workspace: &Workspace, findings: &mut [Finding]) -> Result<()> {
    for puzzle in workspace.all_puzzles() {
        let mut has_checker = BTreeMap::new();
        let (mut asked, mut questions) = (Vec::new(), Vec::new());
        for finding in findings.iter_mut().filter(|finding| finding.kind == Kind::Answer) {
            let path = workspace.root.join(finding.path);
            if let Ok(snapshot) = path.strip_prefix(puzzle.snapshot_dir().join("cases"))
                && *has_checker
                    .entry(finding.path)
                    .or_insert_with(|| snapshot_file::has_checker(&path))
                && let Some([before, after]) = finding.versions()
                && let Heading::Case(case) = after.heading
            {
                let [old, new] = [before, after].map(|side| side.section(Section::Answer));
                questions
                    .push(json!({ "snapshot": snapshot, "case": case, "old": old, "new": new }));
                asked.push(finding);
            }
        }
        if !questions.is_empty() {
            for number in ask(workspace, puzzle, questions)? {
                asked.get_mut(number).context("the checker replied to no question")?.kind =
                    Kind::Accepted;
            }
        }
    }
    Ok(())
}

fn ask(workspace: &Workspace, puzzle: &PuzzleCrate, questions: Vec<Value>) -> Result<Vec<usize>> {
    let folder = tempfile::tempdir().context("cannot create a scratch directory")?;
    fs::write(folder.path().join("questions.json"), Value::from(questions).to_string())?;
    let mut tests = workspace.snapshot_tests(&[puzzle]);
    tests.env("SEARCH_CORE_REVIEW", folder.path()).env("INSTA_UPDATE", "no");
    tests.stdout(Stdio::null()).status().context("cannot run cargo")?;
    match fs::read(folder.path().join("accepted.json")) {
        Ok(accepted) => Ok(serde_json::from_slice(&accepted)?),
        Err(_) => {
            eprintln!("warning: the tests of `{}` did not run its checker", puzzle.name);
            Ok(Vec::new())
        }
    }
}
