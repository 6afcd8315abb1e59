//! `validate`: holds input to the statement.

use std::io;

use super::Exit;
use super::args::Bulk;
use crate::harness::Puzzle;
use crate::harness::batch::{self, Batch, Sink, Solver, Tally, Task};
use crate::harness::input::{Input, Manner};
use crate::harness::report::{Console, counted, escaped};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    /// Exit with 42 for valid and 43 for invalid, as a Kattis input validator does
    #[arg(long)]
    kattis: bool,
}

pub fn run<P: Puzzle>(puzzle: P, args: Args, console: &Console) -> io::Result<Exit> {
    let validate = P::extras().validator.ok_or(io::ErrorKind::Unsupported)?;
    let solver = || Solver::new(puzzle.clone(), Task::Validate(validate));
    let plan = args.bulk.plan(Manner::Strict, console)?;
    let (_, tally) = batch::run(plan, solver, Verdicts(console.clone()), console)?;
    Ok(match Exit::from(&tally) {
        Exit::Success if args.kattis => Exit::KattisValid,
        Exit::Flawed if args.kattis => Exit::KattisInvalid,
        exit => exit,
    })
}

struct Verdicts(Console);

impl Sink for Verdicts {
    fn accept(&mut self, _: &Input, _: &Batch) -> io::Result<()> {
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
