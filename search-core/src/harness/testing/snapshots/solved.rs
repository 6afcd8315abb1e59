//! One file of cases, solved and written as a snapshot.

use std::io;
use std::ops::ControlFlow;

use super::known::Known;
use crate::engine::Stats;
use crate::harness::batch::Batch;
use crate::harness::input::Input;
use crate::harness::output::{Digest, Explanation, View};
use crate::harness::parse::indented;
use crate::harness::puzzle::Solver;

#[derive(Default)]
pub struct Solved {
    /// The first difference between the answers and their `.ans` file.
    pub fault: Option<String>,
    pub snapshot: String,
    pub picture: Option<String>,
}

impl Solved {
    pub fn new(solver: &mut Solver, input: &Input) -> io::Result<Self> {
        let parts = input.relative.iter().map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/");
        let is_pictured = solver.puzzle().hooks.painter.is_some() && !name.contains('/');

        let mut known = Known::beside(input, solver.puzzle());
        let reader = solver.open(input)?;
        let mut file =
            Batch::<Self>::of_file(&name, Ok(reader), |case, Batch { output: solved, .. }| {
                let Explanation { input, body, answer, report } =
                    Explanation::new(solver, case, View::Text);
                let Stats { expanded, generated, duplicates } = report.tally.stats;
                let counts =
                    format!("expanded {expanded}\ngenerated {generated}\nduplicates {duplicates}");
                let sections = [
                    ("input", &*input),
                    ("answer", without_heading(solver, case.number, &answer)),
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
pub fn without_heading<'a>(solver: &Solver, number: u64, text: &'a str) -> &'a str {
    let mut heading = String::new();
    solver.puzzle().layout.write_heading(number, &mut heading);
    text.strip_prefix(&heading).or_else(|| text.strip_prefix(heading.trim_end())).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::input::expand;
    use crate::harness::puzzle::{Limits, Mode};
    use crate::harness::{Context, Failure, Framing, Parts, Puzzle, number, puzzle};

    /// Half of a number, and a third of it.
    fn divide(case: &str, cx: &mut Context) -> Result<Parts<u32, u32>, Failure> {
        let whole: u32 = number(case, "a number")?;
        let share = |parts| Ok(whole.is_multiple_of(parts).then_some(whole / parts));
        cx.parts(|_| share(2), |_| share(3))
    }

    fn solve(cases: &str, known_answers: &str) -> Solved {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.in"), cases).unwrap();
        std::fs::write(folder.path().join("a.ans"), known_answers).unwrap();
        let puzzle = puzzle("divide", Framing::lines(), divide);
        let mut solver = Solver::new(puzzle.into_program(), Limits::default(), Mode::Trace);
        let inputs = Vec::from_iter(expand(&[folder.path().into()], solver.puzzle().framing));
        Solved::new(&mut solver, &inputs[0]).unwrap()
    }

    #[test]
    fn the_snapshot_of_a_function_has_both_parts_of_each_answer() {
        let solved = solve("6\n9\n", "3\n2\nunsolvable\n3\n");
        assert_eq!(solved.fault, None);
        let (first, second) = solved.snapshot.split_once("== case 2 ==\n").unwrap();
        assert!(first.starts_with("== case 1 ==\ninput:\n  6\nanswer:\n  3\n  2\n"), "{first}");
        assert!(second.starts_with("input:\n  9\nanswer:\n  unsolvable\n  3\n"), "{second}");
    }

    #[test]
    fn a_wrong_second_part_is_a_fault() {
        let fault = solve("6\n12\n", "3\n2\n6\n5\n").fault.unwrap();
        assert!(fault.contains("case 2"), "{fault}");
    }
}
