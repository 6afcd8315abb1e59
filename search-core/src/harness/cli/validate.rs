//! `validate`: checks that input follows the statement exactly.

use std::io;

use super::exit::Exit;
use super::options::Bulk;
use crate::harness::batch::{self, Batch, Sink};
use crate::harness::input::{Case, Input, Strictness};
use crate::harness::output::{Console, Tally};
use crate::harness::parse::{Severity, counted, escaped};
use crate::harness::puzzle::{Limits, Mode, Program, Solvability, Solver};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    /// Exit with 42 for valid and 43 for invalid, as a Kattis input validator does, and ignore
    /// unknown arguments. With any of those, read standard input
    #[arg(long)]
    kattis: bool,
}

pub fn run(program: Program, args: Args, console: &Console) -> io::Result<Exit> {
    let validate = program.description.hooks.validator.clone().ok_or(io::ErrorKind::Unsupported)?;
    let plan = args.bulk.plan(program.description.framing, Strictness::Strict, console)?;
    let solver = Solver::new(program, Limits::default(), Mode::Solve);
    let work = move |solver: &mut Solver, case: &Case<'_>, batch: &mut Batch<()>| {
        let result = solver
            .run(case, |code, case, cx| validate(code, case, cx))
            .map(|()| Solvability::Solved);
        batch.report.add_case(case, solver.notes(), Severity::Error, &result);
    };
    let (_, tally) = batch::run(plan, solver, work, Verdicts(console.clone()), console)?;
    Ok(match Exit::from(&tally) {
        Exit::Success if args.kattis => Exit::KattisValid,
        Exit::Flawed if args.kattis => Exit::KattisInvalid,
        exit => exit,
    })
}

/// Prints one line for each file.
struct Verdicts(Console);

impl Sink for Verdicts {
    type Output = ();

    fn accept(&mut self, _: &Input, _: &Batch<()>) -> io::Result<()> {
        Ok(())
    }

    fn close(&mut self, input: &Input, tally: &Tally) -> io::Result<()> {
        let name = escaped(&input.name);
        match Exit::from(tally) {
            Exit::Success => {
                self.0.print(&format!("valid    {name}: {}\n", counted(tally.cases(), "case")))
            }
            Exit::Flawed => {
                self.0.print(&format!("INVALID  {name}: {}\n", counted(tally.errors, "error")))
            }
            _ => Ok(()),
        }
    }
}
