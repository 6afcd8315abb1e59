//! One file of cases, solved and written as a snapshot.

use std::io;
use std::ops::ControlFlow;

use super::known::Known;
use crate::engine::Stats;
use crate::harness::batch::Batch;
use crate::harness::input::{Input, Strictness};
use crate::harness::output::{Digest, Explanation, View};
use crate::harness::parse::indented;
use crate::harness::puzzle::{Puzzle, Solver};

#[derive(Default)]
pub struct Solved {
    /// The first difference between the answers and their `.ans` file.
    pub fault: Option<String>,
    pub snapshot: String,
    pub picture: Option<String>,
}

impl Solved {
    pub fn new<P: Puzzle>(solver: &mut Solver<P>, input: &Input) -> io::Result<Self> {
        let parts = input.relative.iter().map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/");
        let is_pictured = P::extras().painter.is_some() && !name.contains('/');

        let mut known = Known::beside::<P>(input, solver.framing());
        let reader = input.open(solver.framing(), Strictness::Lenient)?;
        let mut file =
            Batch::<Self>::of_file(&name, Ok(reader), |case, Batch { output: solved, .. }| {
                let Explanation { input, body, answer, report } =
                    Explanation::new(solver, case, View::Text);
                let Stats { expanded, generated, duplicates } = report.tally.stats;
                let counts =
                    format!("expanded {expanded}\ngenerated {generated}\nduplicates {duplicates}");
                let sections = [
                    ("input", &*input),
                    ("answer", without_heading::<P>(case.number, &answer)),
                    ("explanation", &body),
                    ("counts", if report.tally.failed == 0 { &counts } else { "" }),
                    ("messages", &Digest::plain(&name, &report)),
                ];
                solved.add(&format!("case {}", case.number), &sections);
                if let Some(known) = known.as_mut().filter(|_| solved.fault.is_none()) {
                    solved.fault = known.fault(solver, case, &answer);
                }
                if is_pictured && case.number == 1 {
                    let picture = Explanation::new(solver, case, View::Svg).body;
                    solved.picture = Some(picture).filter(|picture| !picture.is_empty());
                }
                ControlFlow::Continue(())
            });
        if !file.report.messages.is_empty() {
            file.output.add("file", &[("messages", &Digest::plain(&name, &file.report))]);
        }
        file.output.fault = file.output.fault.take().or_else(|| known?.surplus());
        Ok(file.output)
    }

    fn add(&mut self, heading: &str, sections: &[(&str, &str)]) {
        let gap = if self.snapshot.is_empty() { "" } else { "\n" };
        self.snapshot += &format!("{gap}== {heading} ==\n");
        for (label, text) in sections.iter().filter(|(_, text)| !text.trim().is_empty()) {
            self.snapshot += &format!("{label}:\n{}", indented(text.trim_end()));
        }
    }
}

/// Removes an answer's heading. The heading contains the case's number, so with it a case that only
/// moved would seem to have a different answer.
pub fn without_heading<P: Puzzle>(number: u64, text: &str) -> &str {
    let mut heading = String::new();
    P::LAYOUT.write_heading(number, &mut heading);
    text.strip_prefix(&heading).or_else(|| text.strip_prefix(heading.trim_end())).unwrap_or(text)
}
