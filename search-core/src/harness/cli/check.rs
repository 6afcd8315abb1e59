//! `check`: compares answers with known ones, as they come.

use std::fmt::Write;
use std::io;

use super::exit::Exit;
use super::options::{Bulk, CaseBudget};
use crate::harness::batch::{self, Batch, Output, Sink};
use crate::harness::input::{Case, Input, Strictness};
use crate::harness::judge::AnswerFile;
use crate::harness::output::{Console, Format, Tally, write_answer};
use crate::harness::parse::{clipped, counted, escaped, prefix};
use crate::harness::puzzle::{Mode, Puzzle, Solver};

const MOST_WRONG_SHOWN: u64 = 3;
const MOST_INPUT_LINES: usize = 12;
const EXCERPT_BYTES: usize = 600;
const LONGEST_LINE: usize = 300;

#[derive(Debug, clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(true).help("Files, or directories (every *.in below them)")))]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    /// Compare bytes: line ends and trailing spaces count too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    budget: CaseBudget,
}

pub fn run<P: Puzzle>(puzzle: P, args: Args, console: &Console) -> io::Result<Exit> {
    let plan = args.bulk.plan::<P>(Strictness::Lenient, console)?;
    let files = plan.inputs.len() as u64;
    let mut solver = Solver::new(puzzle, args.budget.into(), Mode::Solve);
    let work = move |case: &Case<'_>, batch: &mut Batch<Vec<Answered>>| {
        let mut actual = String::new();
        write_answer(&mut solver, case, Format::Text, &mut actual, &mut batch.report);
        let input = prefix(case.text, EXCERPT_BYTES).into();
        batch.output.push(Answered { line: case.line, input, actual });
    };
    let judge = Judge {
        console: console.clone(),
        is_exact: args.exact,
        file: None,
        failed: 0,
        exit: Exit::Success,
    };
    let (Judge { failed, exit, .. }, tally) = batch::run(plan, work, judge, console)?;

    let (all, cases) = (counted(files, "file"), counted(tally.cases(), "case"));
    console.print(&format!("\n{all}, {cases}: {} passed, {failed} failed\n", files - failed))?;
    Ok(exit.max(Exit::from(&tally)))
}

struct Answered {
    line: u64,
    input: String,
    actual: String,
}

impl Output for Vec<Answered> {
    fn bytes(&self) -> usize {
        self.iter().map(|case| case.input.len() + case.actual.len() + 128).sum()
    }
}

struct Judge {
    console: Console,
    is_exact: bool,
    file: Option<io::Result<Comparison>>,
    failed: u64,
    exit: Exit,
}

struct Comparison {
    answers: AnswerFile,
    cases: u64,
    wrong: u64,
    details: String,
}

impl Comparison {
    fn compare(&mut self, batch: &Batch<Vec<Answered>>) -> io::Result<()> {
        for Answered { line, input, actual } in &batch.output {
            self.cases += 1;
            let expected = self.answers.next_line()?;
            if expected.as_ref().is_some_and(|expected| self.answers.matches(expected, actual)) {
                continue;
            }
            self.wrong += 1;
            if self.wrong <= MOST_WRONG_SHOWN {
                let show = |line: &str| clipped(self.answers.comparable(line), LONGEST_LINE);
                let mut lines: Vec<_> =
                    input.lines().take(MOST_INPUT_LINES + 1).map(show).collect();
                lines.iter_mut().skip(MOST_INPUT_LINES).for_each(|line| *line = "…".into());
                _ = write!(
                    self.details,
                    "  case {}, line {}\n    input:    {}\n    expected: {}\n    actual:   {}\n",
                    self.cases,
                    line,
                    lines.join("\n              "),
                    expected.as_deref().map_or("(the answer file has ended)".into(), show),
                    show(actual),
                );
            }
        }
        Ok(())
    }

    /// What is wrong with the file, if anything.
    fn fault(mut self, tally: &Tally) -> io::Result<Option<String>> {
        let surplus = self.answers.count_rest()?;
        let faults = [
            (self.wrong > 0)
                .then(|| format!("{} of {} wrong", self.wrong, counted(self.cases, "case"))),
            (surplus > 0)
                .then(|| format!("the answer file has {} too many", counted(surplus, "line"))),
            (tally.errors > 0).then(|| counted(tally.errors, "error")),
        ];
        let faults: Vec<_> = faults.into_iter().flatten().collect();
        Ok((!faults.is_empty()).then(|| format!("{}\n{}", faults.join(", "), self.details)))
    }
}

impl Sink for Judge {
    type Output = Vec<Answered>;

    fn accept(&mut self, input: &Input, batch: &Batch<Vec<Answered>>) -> io::Result<()> {
        let file = self.file.take().unwrap_or_else(|| {
            let answers = AnswerFile::beside(input, self.is_exact)?;
            Ok(Comparison { answers, cases: 0, wrong: 0, details: String::new() })
        });
        self.file = Some(file.and_then(|mut file| file.compare(batch).map(|()| file)));
        Ok(())
    }

    fn close(&mut self, input: &Input, tally: &Tally) -> io::Result<()> {
        let verdict = self.file.take().map_or(Ok(None), |file| file?.fault(tally));
        let (exit, fault) = match verdict {
            _ if tally.fatal > 0 => (Exit::Broken, "it cannot be read\n".into()),
            Ok(None) => {
                let cases = counted(tally.cases(), "case");
                return self.console.print(&format!("ok    {}: {cases}\n", escaped(&input.name)));
            }
            Ok(Some(fault)) => (Exit::Flawed, fault),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                (Exit::Flawed, format!("{error}\n"))
            }
            Err(error) => (Exit::Broken, format!("its answer file cannot be read: {error}\n")),
        };
        self.failed += 1;
        self.exit = self.exit.max(exit);
        self.console.print(&format!("FAIL  {}: {fault}", escaped(&input.name)))
    }
}
