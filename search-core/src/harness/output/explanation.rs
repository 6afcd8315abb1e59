//! How one case was solved, for `explain` and for snapshots.

use super::answer::write_text;
use super::report::Report;
use crate::harness::input::Case;
use crate::harness::parse::{Severity, clipped, counted};
use crate::harness::puzzle::Solver;

const MOST_INPUT_LINES: usize = 60;
const LONGEST_INPUT_LINE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum View {
    /// The case, each step with its reason, and the answer
    Text,
    /// A self-contained picture
    Svg,
    /// The explored state graph, for Graphviz
    Dot,
}

#[derive(Debug)]
pub struct Explanation {
    /// The case's tidy text, shortened if it is large.
    pub input: String,
    /// The steps, the picture or the graph. Empty if the case has none to show.
    pub body: String,
    /// The heading and the answer, with no final line end.
    pub answer: String,
    pub report: Report,
}

impl Explanation {
    /// Solves `case` with a solver that traces its searches.
    pub fn new(solver: &mut Solver, case: &Case<'_>, view: View) -> Self {
        let (mut answer, mut report) = (String::new(), Report::default());
        let result = write_text(solver, case, &mut answer, None);
        report.add_case(case, solver.notes(), Severity::Warning, &result);

        let (puzzle, trace) = (solver.puzzle().clone(), &solver.notes().trace);
        let (own, mut body) = match view {
            _ if report.tally.failed > 0 => (None, String::new()),
            View::Text => (puzzle.hooks.narrator.as_ref(), trace.text()),
            View::Svg => (puzzle.hooks.painter.as_ref(), String::new()),
            View::Dot => (None, trace.dot()),
        };
        if let Some(explain) = own.filter(|_| result.is_ok()) {
            match solver.run(case, |code, case, cx| explain(code, case, cx)) {
                Ok(own) => body = own,
                Err(failure) => report.add_diagnostic(case, Severity::Error, &failure.diagnostic()),
            }
        }
        Self { input: cut(case.text), body, answer, report }
    }
}

fn cut(case: &str) -> String {
    let mut lines = case.lines();
    let shown = lines.by_ref().take(MOST_INPUT_LINES);
    let text: String = shown.map(|line| clipped(line, LONGEST_INPUT_LINE) + "\n").collect();
    match lines.count() {
        0 => text,
        more => format!("{text}… and {}\n", counted(more as u64, "more line")),
    }
}
