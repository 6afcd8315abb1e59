//! `check`: compares each answer with the known one.

use std::fmt::Write;
use std::io;

use super::exit::Exit;
use super::options::{Bulk, CaseBudget, Isolation};
use crate::harness::batch::{self, Batch, Output, Sink};
use crate::harness::input::{Case, Input, OwnedCase, Strictness};
use crate::harness::judge::{AnswerFile, Mismatch, Precision, excerpt};
use crate::harness::output::{Console, Format, Tally};
use crate::harness::parse::{counted, escaped};
use crate::harness::puzzle::{Limits, Mode, Part, Program, Solver};

const MOST_WRONG_SHOWN: u64 = 3;

#[derive(Debug, clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(true).help("Files, or directories (every *.in below them)")))]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    /// Compare bytes: line ends and trailing spaces count, and the puzzle's checker is not used
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    budget: CaseBudget,
    #[command(flatten)]
    isolation: Isolation,
}

pub fn run(program: Program, args: Args, console: &Console) -> io::Result<Exit> {
    let plan = args.bulk.plan(program.description.framing, Strictness::Lenient, console)?;
    let files = plan.inputs.len() as u64;
    let limits = Limits::from(args.budget);
    let runner = args.isolation.runner(limits, &plan, console);
    let solver = Solver::new(program, limits, Mode::Solve);
    let judge = Judge {
        solver: solver.clone(),
        console: console.clone(),
        precision: if args.exact { Precision::Bytes } else { Precision::Text },
        part: limits.part,
        file: None,
        failed: 0,
        exit: Exit::Success,
    };
    // `work` takes the runner, so keep a clone with which to close the workers.
    let original = runner.clone();
    let work = move |solver: &mut Solver, case: &Case<'_>, batch: &mut Batch<Vec<Answered>>| {
        let (mut output, errors) = (String::new(), batch.report.tally.errors);
        runner.solve_and_write(solver, case, Format::Text, &mut output, &mut batch.report);
        let is_placeholder = batch.report.tally.errors > errors;
        batch.output.push(Answered { case: case.to_owned(), output, is_placeholder });
    };
    let (Judge { failed, exit, .. }, tally) = batch::run(plan, solver, work, judge, console)?;
    original.close();

    let (all, cases) = (counted(files, "file"), counted(tally.cases(), "case"));
    let passed = counted(files - failed, "file");
    console.print(&format!("\n{cases} in {all}: {passed} passed, {failed} failed\n"))?;
    Ok(exit.max(Exit::from(&tally)))
}

/// A case and the text that `solve` would print for it.
struct Answered {
    case: OwnedCase,
    output: String,
    /// Whether the text is `error` or `stopped`, which the checker must not accept.
    is_placeholder: bool,
}

impl Output for Vec<Answered> {
    fn bytes(&self) -> usize {
        self.iter().map(|each| 2 * each.case.text.len() + each.output.len() + 256).sum()
    }
}

/// Compares the answers in input order, and prints a verdict for each file.
struct Judge {
    /// Runs the puzzle's checker.
    solver: Solver,
    console: Console,
    precision: Precision,
    part: Option<Part>,
    /// The comparison of the current file, or the error from reading its known answers.
    file: Option<io::Result<Comparison>>,
    /// How many files have failed.
    failed: u64,
    exit: Exit,
}

struct Comparison {
    answers: AnswerFile,
    wrong: u64,
    details: String,
}

impl Comparison {
    fn add(
        &mut self,
        solver: Option<&mut Solver>,
        case: &Case<'_>,
        output: &str,
    ) -> io::Result<()> {
        let Some(mismatch) = Mismatch::find(solver, case, output, &mut self.answers)? else {
            return Ok(());
        };
        self.wrong += 1;
        if self.wrong <= MOST_WRONG_SHOWN {
            let (Case { number, line, .. }, input) = (case, excerpt("input", case.text, 0));
            _ = write!(self.details, "  case {number}, line {line}\n{input}{mismatch}");
        }
        Ok(())
    }

    /// Describes what is wrong with the file, or returns `None` if it passes.
    fn fault(mut self, tally: &Tally) -> io::Result<Option<String>> {
        let surplus = self.answers.count_surplus()?;
        let faults = [
            (self.wrong > 0)
                .then(|| format!("{} of {} wrong", self.wrong, counted(tally.cases(), "case"))),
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
            let answers =
                AnswerFile::beside(input, self.solver.puzzle(), self.precision)?.only(self.part);
            Ok(Comparison { answers, wrong: 0, details: String::new() })
        });
        self.file = Some(file.and_then(|mut file| {
            for Answered { case, output, is_placeholder } in &batch.output {
                let has_leeway = self.precision == Precision::Text && !is_placeholder;
                file.add(
                    has_leeway.then_some(&mut self.solver),
                    &case.as_case(&input.name),
                    output,
                )?;
            }
            Ok(file)
        }));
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
