//! `audit`: checks the puzzle's model on real cases.

use std::fmt::Write;
use std::io;

use super::exit::Exit;
use super::options::{Bulk, CaseBudget};
use crate::audit::Verdict;
use crate::harness::batch::{self, Batch, Output, Sink};
use crate::harness::explain::{Audits, Summary};
use crate::harness::input::{Case, Input, Strictness};
use crate::harness::output::{Console, Tally};
use crate::harness::parse::{counted, escaped};
use crate::harness::puzzle::{Failure, Mode, Program, Solver};
use crate::model::Error;

#[derive(Debug, clap::Args)]
#[command(mut_arg("max_states", |states| states.help("Explore at most this many states of each case [default: 100000]")))]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    #[command(flatten)]
    budget: CaseBudget,
}

pub fn run(program: Program, args: Args, console: &Console) -> io::Result<Exit> {
    let plan = args.bulk.plan(program.description.framing, Strictness::Lenient, console)?;
    let solver = Solver::new(program, args.budget.into(), Mode::Audit);
    let work = |solver: &mut Solver, case: &Case<'_>, batch: &mut Batch<Audits>| {
        // Only the audits of the searches matter here, so a stopped case is not a failure.
        match solver.run(case, |code, case, cx| code.answer(case, cx, &mut String::new(), None)) {
            Ok(_) | Err(Failure::Search(Error::Stopped(_) | Error::FailedAudit)) => {
                batch.report.tally.solved += 1
            }
            Err(failure) => batch.report.add_failure(case, &failure),
        }
        let heading = format!("In case {}, at {}:{}\n", case.number, case.file, case.line);
        batch.output.merge(&solver.notes().auditor.audits, &heading);
    };
    let (audits, tally) = batch::run(plan, solver, work, Audits::default(), console)?;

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
    let saw_nothing = audits.checks.values().all(|summary| summary.states == 0);
    let conclusion = if audits.checks.is_empty() {
        "nothing was checked, since no search ran through the context"
    } else if audits.has_errors() {
        "the model is faulty"
    } else if saw_nothing {
        "nothing was checked, since the budget allowed no state"
    } else {
        "no error found"
    };
    _ = writeln!(text, "{}: {conclusion}", counted(tally.solved, "case"));
    console.print(&text)?;
    let has_failed = audits.has_errors() || saw_nothing;
    Ok(Exit::from(&tally).max(if has_failed { Exit::Flawed } else { Exit::Success }))
}

impl Output for Audits {}

impl Sink for Audits {
    type Output = Self;

    fn accept(&mut self, _: &Input, batch: &Batch<Self>) -> io::Result<()> {
        self.merge(&batch.output, "");
        Ok(())
    }

    fn close(&mut self, _: &Input, _: &Tally) -> io::Result<()> {
        Ok(())
    }
}
