//! `solve`: answers to standard output, or to a tree of files.

mod interrupt;
mod out_dir;
mod targets;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::out_dir::OutDir;
use super::exit::Exit;
use super::options::{Bulk, CaseBudget};
use crate::harness::batch::{self, Batch, Sink};
use crate::harness::input::{Case, Input, Strictness};
use crate::harness::output::{Console, Format, Tally, write_answer};
use crate::harness::parse::{counted, escaped};
use crate::harness::puzzle::{Mode, Puzzle, Solver};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    /// A line of text for each case, or a JSON record
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write NAME.out for each input into this directory, mirroring the tree
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    budget: CaseBudget,
    /// End with a summary on standard error
    #[arg(long)]
    stats: bool,
}

pub fn run<P: Puzzle>(puzzle: P, args: Args, console: &Console) -> io::Result<Exit> {
    let started = Instant::now();
    let plan = args.bulk.plan::<P>(Strictness::Lenient, console)?;
    let mut solver = Solver::new(puzzle, args.budget.into(), Mode::Solve);
    let work = move |case: &Case<'_>, batch: &mut Batch<String>| {
        write_answer(&mut solver, case, args.format, &mut batch.output, &mut batch.report);
    };

    let (exit, tally) = if let Some(root) = args.out_dir {
        let sink = OutDir::new(root, &plan, console)?;
        let (sink, tally) = batch::run(plan, work, sink, console)?;
        (if sink.has_failed { Exit::Broken } else { Exit::Success }, tally)
    } else {
        let has_headings = plan.inputs.len() > 1 && args.format == Format::Text;
        let sink = Printer { console: console.clone(), has_headings, is_mid_file: false };
        (Exit::Success, batch::run(plan, work, sink, console)?.1)
    };
    if args.stats {
        console.tell(&summary(&tally, started.elapsed()));
    }
    Ok(exit.max(Exit::from(&tally)))
}

struct Printer {
    console: Console,
    has_headings: bool,
    is_mid_file: bool,
}

impl Sink for Printer {
    type Output = String;

    fn accept(&mut self, input: &Input, batch: &Batch<String>) -> io::Result<()> {
        let is_unreadable = batch.output.is_empty() && batch.report.tally.fatal > 0;
        if !std::mem::replace(&mut self.is_mid_file, true) && self.has_headings && !is_unreadable {
            return self.console.print(&format!(
                "==> {} <==\n{}",
                escaped(&input.name),
                batch.output
            ));
        }
        self.console.print(&batch.output)
    }

    fn close(&mut self, _: &Input, _: &Tally) -> io::Result<()> {
        self.is_mid_file = false;
        Ok(())
    }
}

fn summary(tally: &Tally, time: Duration) -> String {
    let Tally { solved, unsolvable, stopped, failed, stats, .. } = *tally;
    format!(
        "{}: {solved} solved, {unsolvable} unsolvable, {stopped} stopped, {failed} error\n\
         states: {} expanded, {} generated, {} duplicates\n\
         time: {time:.3?}, {:.0} cases a second\n",
        counted(tally.cases(), "case"),
        stats.expanded,
        stats.generated,
        stats.duplicates,
        tally.cases() as f64 / time.as_secs_f64(),
    )
}
