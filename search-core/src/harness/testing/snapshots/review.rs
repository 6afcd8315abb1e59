//! Tells `cargo xtask review` which changed answers the puzzle's checker accepts.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::{env, fs};

use serde::Deserialize;

use super::solved::without_heading;
use crate::harness::batch::Batch;
use crate::harness::input::{Case, Input};
use crate::harness::judge::accepts;
use crate::harness::output::Explanation;
use crate::harness::puzzle::Solver;

/// The folder in which the review has put `questions.json`, and expects `accepted.json`.
pub struct Review(PathBuf);

/// Is the `new` answer to a case as good as the `old` one?
#[derive(Deserialize)]
struct Question {
    /// The snapshot's path below `tests/snapshots/cases/`.
    snapshot: PathBuf,
    case: u64,
    old: String,
    new: String,
}

impl Review {
    pub fn requested() -> Option<Self> {
        env::var_os("SEARCH_CORE_REVIEW").map(|folder| Self(folder.into()))
    }

    /// Writes the indices of the questions whose answer is yes. Each input comes with the name of
    /// its snapshot.
    pub fn reply<'a>(
        self,
        solver: &mut Solver,
        inputs: impl Iterator<Item = (&'a Input, PathBuf)>,
    ) {
        let questions = fs::read(self.0.join("questions.json")).expect("the review's questions");
        let questions: Vec<Question> = serde_json::from_slice(&questions).expect("a list of them");
        let mut indices = HashMap::<_, HashMap<_, _>>::new();
        for (index, Question { snapshot, case, .. }) in questions.iter().enumerate() {
            indices.entry(snapshot.with_extension("")).or_default().insert(*case, index);
        }

        let mut accepted = Vec::<&usize>::new();
        for (input, name) in inputs {
            if let Some(indices) = indices.get(&name)
                && let Ok(reader) = solver.open(input)
            {
                Batch::<()>::of_file(&input.name, Ok(reader), |case, _| {
                    let index = indices.get(&case.number);
                    accepted.extend(index.filter(|&&index| questions[index].holds(solver, case)));
                    ControlFlow::Continue(())
                });
            }
        }
        let accepted = serde_json::Value::from_iter(accepted.into_iter().copied()).to_string();
        fs::write(self.0.join("accepted.json"), accepted).expect("room for the reply");
    }
}

impl Question {
    fn holds(&self, solver: &mut Solver, case: &Case<'_>) -> bool {
        let Explanation { answer, report, .. } = Explanation::dot(solver, case);
        let mut old = String::new();
        solver.puzzle().layout.write_heading(case.number, &mut old);
        old += &self.old;
        // If the snapshot is out of date, this number may now belong to a different case.
        report.tally.failed == 0
            && without_heading(solver, case.number, &answer).trim_end() == self.new
            && accepts(solver, case, &answer, &old).is_ok()
    }
}
