//! `solve`: answers to standard output, or to a tree of files.

mod backup;
mod out_dir;
mod printer;
mod summary;
mod targets;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use self::out_dir::OutDir;
use self::printer::{Answers, Printer, SoFar};
use self::summary::summary;
use super::exit::Exit;
use super::options::{Bulk, CaseBudget, Isolation};
use crate::harness::batch::{self, Batch, CaseList, Plan, Selection, Shard};
use crate::harness::input::{Case, Strictness};
use crate::harness::isolate::Runner;
use crate::harness::output::{Attempt, Console, Format, write_attempt};
use crate::harness::puzzle::{Gap, Limits, Mode, Program, Solver};
use crate::harness::results::{Keys, Log, Resume};

const LONG_RUNS: &str = "Long runs";

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    bulk: Bulk,
    /// Print each case as plain text, a JSON record, or a row of CSV
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Write NAME.out for each input into this directory, keeping subdirectories
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    budget: CaseBudget,
    #[command(flatten)]
    isolation: Isolation,
    /// End with a summary on standard error
    #[arg(long)]
    stats: bool,
    /// Take only these cases of each file, such as 2,5-7,90-
    #[arg(long, value_name = "LIST", help_heading = LONG_RUNS)]
    cases: Option<CaseList>,
    /// Split the cases into N equal parts, and take only part I
    #[arg(long, value_name = "I/N", help_heading = LONG_RUNS)]
    shard: Option<Shard>,
    /// Append each case to this log when it ends, and take finished cases from it
    #[arg(long, value_name = "LOG", value_hint = clap::ValueHint::FilePath, help_heading = LONG_RUNS)]
    resume: Option<PathBuf>,
    /// Also take the results that another build wrote, or that predate a change to an option's file
    #[arg(long, requires = "resume", help_heading = LONG_RUNS)]
    trust_log: bool,
    /// Give each case's seconds in JSON and CSV, and the slowest cases in --stats
    #[arg(long, help_heading = LONG_RUNS)]
    times: bool,
}

/// `options` lists the puzzle's own options that the command line gave.
pub fn run(
    program: Program,
    args: Args,
    options: &[String],
    console: &Console,
) -> io::Result<Exit> {
    let started = Instant::now();
    let puzzle = program.description.clone();
    let Args { format, times, .. } = args;
    let may_take_nothing = args.cases.is_none() || args.shard.is_some();
    let mut plan = Plan {
        selection: Selection { cases: args.cases, shard: args.shard },
        ..args.bulk.plan(puzzle.framing, Strictness::Lenient, console)?
    };
    if times && format == Format::Text && !args.stats && !plan.is_quiet {
        console.warn("--times shows only with --stats, --format json or --format csv");
    }
    let limits = Limits::from(args.budget);
    let is_partial = plan.selection.is_partial() || limits.part.is_some();
    let out_dir = args
        .out_dir
        // By convention, `-o -` means standard output.
        .filter(|root| root.as_os_str() != "-")
        .map(|root| OutDir::new(root, &plan, is_partial, args.resume.as_deref(), console))
        .transpose()?;
    // The dashes tell `--part` from a puzzle's own option of that name.
    let part = limits.part.map(|part| format!("--part={}", part as u8));
    let options = [options, part.as_slice()].concat();
    let algorithm = puzzle.algorithms.get(limits.algorithm).copied();
    let keys = Keys::new(puzzle.name, algorithm, &options);
    let resume = args.resume.map(|path| Log::open(&path, &options, args.trust_log)).transpose()?;
    let resume = resume.map(|log| Resume::new(log, keys, console));
    plan.resume = resume.clone();
    let mut log = resume.clone();
    let runner = args.isolation.runner(limits, &plan, console);
    // `work` takes the runner, so keep a clone with which to close the workers.
    let original = runner.clone();

    // A plain run writes each answer directly, and saves the cost of building an `Attempt`.
    let is_plain = log.is_none() && !times && !plan.selection.is_partial();
    let work = move |solver: &mut Solver,
                     case: &Case<'_>,
                     Batch { output, report }: &mut Batch<Answers>| {
        if is_plain {
            return runner.solve_and_write(solver, case, format, &mut output.text, report);
        }
        match attempt(&runner, solver, case, log.as_mut()) {
            Ok(attempt) => {
                if times {
                    output.slowest.add(attempt.seconds, case.file, case.number);
                }
                write_attempt(
                    attempt,
                    case,
                    &solver.puzzle().layout,
                    format,
                    times,
                    &mut output.text,
                    report,
                );
            }
            Err(error) => output.log_error = Some(error),
        }
    };
    let printer = Printer {
        console: console.clone(),
        out_dir,
        format,
        has_several_inputs: plan.inputs.len() > 1,
        has_leading_gaps: !is_plain && format == Format::Text && puzzle.layout.gap == Gap::Between,
        so_far: SoFar::default(),
    };
    let result =
        batch::run(plan, Solver::new(program, limits, Mode::Solve), work, printer, console);
    original.close();
    // A run that ends early, on a closed pipe for example, has also used the log and added to it.
    if let Some(resume) = &resume {
        resume.warn();
        resume.sync()?;
    }
    let (Printer { out_dir, so_far, .. }, tally) = result?;

    if tally.cases() + tally.errors == 0 && !may_take_nothing {
        console.warn("no input has any of the cases that --cases lists");
    }
    if args.stats {
        let from_log = resume.as_ref().map(Resume::taken);
        console.tell(&summary(&tally, from_log, started.elapsed(), &so_far.slowest));
    }
    Ok(if out_dir.is_some_and(|out_dir| out_dir.has_failed) {
        Exit::Broken
    } else {
        Exit::from(&tally)
    })
}

/// Not inlined, so that the loop of a plain run stays small.
#[inline(never)]
fn attempt(
    runner: &Runner,
    solver: &mut Solver,
    case: &Case<'_>,
    log: Option<&mut Resume>,
) -> io::Result<Attempt> {
    match log {
        Some(log) => log.attempt(case, || runner.attempt(solver, case)),
        None => Ok(runner.attempt(solver, case)),
    }
}
