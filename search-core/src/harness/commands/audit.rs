//! `audit`: checks the puzzle's model on real cases.

use std::fmt::Write;
use std::io;

use super::Exit;
use super::args::{Bulk, CaseBudget};
use crate::audit::Verdict;
use crate::harness::Puzzle;
use crate::harness::audits::{Audits, Summary};
use crate::harness::batch::{self, Batch, Sink, Solver, Tally, Task};
use crate::harness::input::{Input, Manner};
use crate::harness::report::{Console, counted, escaped};

#[derive(Debug, clap::Args)]
#[command(mut_arg("max_states", |states| states.help("Explore at most this many states of each case [default: 100000]")))]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    #[command(flatten)]
    budget: CaseBudget,
}

pub fn run<P: Puzzle>(puzzle: P, args: Args, console: &Console) -> io::Result<Exit> {
    let plan = args.bulk.plan(Manner::Lenient, console)?;
    let solver = || Solver::new(puzzle.clone(), Task::Audit).limited(args.budget.into());
    let (audits, tally) = batch::run(plan, solver, Audits::default(), console)?;

    let mut text = String::new();
    for found in audits.checks.values().flat_map(|summary| &summary.finding) {
        text.extend(found.text.lines().chain([""]).map(|line| escaped(line) + "\n"));
    }
    for (check, Summary { verdict, states, finding }) in &audits.checks {
        _ = match verdict {
            Verdict::Proved | Verdict::Sampled => {
                writeln!(text, "{verdict:<8} {check} ({})", counted(*states, "state"))
            }
            _ if finding.as_ref().is_some_and(|found| !found.is_error) => {
                writeln!(text, "warning  {check}")
            }
            Verdict::Skipped | Verdict::Failed => writeln!(text, "{verdict:<8} {check}"),
        };
    }
    let conclusion = if audits.checks.is_empty() {
        "nothing was checked, since no search ran through the context"
    } else if audits.has_errors() {
        "the model is faulty"
    } else {
        "no error found"
    };
    _ = writeln!(text, "{}: {conclusion}", counted(tally.cases() - tally.failed, "case"));
    console.print(&text)?;
    Ok(Exit::from(&tally).max(if audits.has_errors() { Exit::Flawed } else { Exit::Success }))
}

impl Sink for Audits {
    fn accept(&mut self, _: &Input, batch: &Batch) -> io::Result<()> {
        self.merge(&batch.audits, None);
        Ok(())
    }

    fn close(&mut self, _: &Input, _: &Tally) -> io::Result<()> {
        Ok(())
    }
}
