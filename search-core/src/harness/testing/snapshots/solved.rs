//! One file of cases, solved and written as a snapshot.

use std::io;
use std::ops::ControlFlow;

use super::known::Known;
use crate::engine::Stats;
use crate::harness::batch::Batch;
use crate::harness::input::Input;
use crate::harness::output::{Digest, Explanation};
use crate::harness::parse::indented;
use crate::harness::puzzle::Solver;

#[derive(Default)]
pub struct Solved {
    /// The first difference between the answers and their `.ans` file.
    pub fault: Option<String>,
    pub snapshot: String,
    /// The snapshot as the first three releases wrote it.
    pub without_digests: String,
    pub picture: Option<String>,
}

impl Solved {
    pub fn new(solver: &mut Solver, input: &Input) -> io::Result<Self> {
        let parts = input.relative.iter().map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/");
        let is_pictured = !name.contains('/');

        let mut known = Known::beside(input, solver.puzzle());
        let reader = solver.open(input)?;
        let mut file =
            Batch::<Self>::of_file(&name, Ok(reader), |case, Batch { output: solved, .. }| {
                let (Explanation { input, body, answer, report, .. }, digests) =
                    Explanation::with_digests(solver, case);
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
                if !digests.is_empty() {
                    solved.snapshot += &format!("digests:\n{}", indented(&digests));
                }
                if let Some(known) = known.as_mut().filter(|_| solved.fault.is_none()) {
                    solved.fault = known.fault(solver, case, &answer);
                }
                if is_pictured && case.number == 1 {
                    let picture = Explanation::svg(solver, case).body;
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
        let mut block = format!("{gap}== {heading} ==\n");
        for (label, text) in sections.iter().filter(|(_, text)| !text.trim().is_empty()) {
            block += &format!("{label}:\n{}", indented(text.trim_end()));
        }
        self.snapshot += &block;
        self.without_digests += &block;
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
    use crate::{Bfs, Dijkstra, from_fn};

    /// Half of a number, and a third of it.
    fn divide(case: &str, cx: &mut Context) -> Result<Parts<u32, u32>, Failure> {
        let whole: u32 = number(case, "a number")?;
        let share = |parts| Ok(whole.is_multiple_of(parts).then_some(whole / parts));
        cx.parts(|_| share(2), |_| share(3))
    }

    fn solve(cases: &str, known_answers: &str) -> Solved {
        solve_with(puzzle("divide", Framing::lines(), divide), cases, known_answers)
    }

    fn solve_with(puzzle: impl Puzzle, cases: &str, known_answers: &str) -> Solved {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.in"), cases).unwrap();
        std::fs::write(folder.path().join("a.ans"), known_answers).unwrap();
        let mut solver = Solver::new(puzzle.into_program(), Limits::default(), Mode::Solve);
        let inputs = Vec::from_iter(expand(&[folder.path().into()], solver.puzzle().framing));
        Solved::new(&mut solver, &inputs[0]).unwrap()
    }

    /// A way from 0 to `goal`, whose moves add one of the `steps`. The last move has its own name.
    #[derive(Clone, Copy)]
    struct Stairs {
        steps: [u32; 2],
        goal: u32,
        cost: u32,
        last_move: &'static str,
        is_breadth_first: bool,
    }

    const STAIRS: Stairs =
        Stairs { steps: [1, 2], goal: 600, cost: 1, last_move: "up", is_breadth_first: false };

    fn snapshot_of(stairs: Stairs, input: &str) -> Solved {
        let Stairs { steps, goal, cost, last_move, is_breadth_first } = stairs;
        let solve = move |_: &str, cx: &mut Context| {
            let moves = |&at: &u32| {
                steps.map(|step| (if at + step == goal { last_move } else { "up" }, at + step))
            };
            let model = from_fn(moves).with_goal(|&at| at == goal).with_cost(|_, _, _| cost);
            let path = match is_breadth_first {
                true => cx.search(&mut Bfs::new(), &model, 0)?,
                false => cx.search(&mut Dijkstra::new(), &model, 0)?,
            };
            Ok(path.map(|path| path.len()))
        };
        solve_with(puzzle("stairs", Framing::file(), solve), input, "")
    }

    fn digest(stairs: Stairs, input: &str, name: &str) -> Option<String> {
        let snapshot = snapshot_of(stairs, input).snapshot;
        let (_, digests) = snapshot.split_once("\ndigests:\n")?;
        digests.lines().find(|line| line.trim().starts_with(name)).map(String::from)
    }

    #[test]
    fn what_a_snapshot_cuts_has_a_digest() {
        let (late, [long, edited]) =
            (Stairs { last_move: "leap", ..STAIRS }, ["a", "b"].map(|end| "a\n".repeat(99) + end));
        assert_eq!(
            snapshot_of(STAIRS, &long).without_digests,
            snapshot_of(late, &edited).without_digests
        );
        assert_ne!(digest(STAIRS, "a", "route"), digest(late, "a", "route"));
        assert_ne!(digest(STAIRS, &long, "input"), digest(STAIRS, &edited, "input"));
        let short = Stairs { goal: 9, ..STAIRS };
        assert_eq!([digest(short, "a", "route"), digest(short, "a", "input")], [None, None]);
    }

    #[test]
    fn the_digest_of_the_rules_ignores_the_search_and_the_order_of_moves() {
        let rules = |stairs| digest(stairs, "a", "rules").unwrap();
        for same in
            [Stairs { is_breadth_first: true, ..STAIRS }, Stairs { steps: [2, 1], ..STAIRS }]
        {
            assert_eq!(rules(same), rules(STAIRS));
        }
        for other in [
            Stairs { steps: [1, 3], ..STAIRS },
            Stairs { cost: 2, ..STAIRS },
            Stairs { goal: 300, ..STAIRS },
        ] {
            assert_ne!(rules(other), rules(STAIRS));
        }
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
