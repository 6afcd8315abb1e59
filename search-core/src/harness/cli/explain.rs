//! `explain`: shows how one case is solved.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::exit::Exit;
use super::options::{CaseBudget, announce_waiting, size, whole_number};
use crate::harness::batch::Batch;
use crate::harness::input::expand;
use crate::harness::output::{Console, Digest, Explanation, Report};
use crate::harness::parse::{counted, escaped, indented};
use crate::harness::puzzle::{Mode, Program, Solver};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, or - for standard input, which is the default
    #[arg(value_hint = clap::ValueHint::FilePath)]
    path: Option<PathBuf>,
    /// The number of the case, starting at 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole_number(1..=u64::MAX))]
    case: u64,
    /// What to show
    #[arg(long, value_enum, default_value = "text")]
    format: View,
    /// The most that an HTML page may take. It says what it left out
    #[arg(long, value_name = "SIZE", default_value = "10MB", value_parser = size)]
    max_page_size: usize,
    #[command(flatten)]
    budget: CaseBudget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum View {
    /// The case, each step, and the answer
    Text,
    /// A picture of the solution
    Svg,
    /// An offline page, to step through the solution, replay the search and play the puzzle
    Html,
    /// The explored state graph, for Graphviz
    Dot,
}

pub fn run(program: Program, args: Args, console: &Console) -> io::Result<Exit> {
    if let Some(folder) = args.path.as_ref().filter(|path| path.is_dir()) {
        return Err(io::Error::other(format!(
            "{} is a directory, but explain takes one file",
            folder.display()
        )));
    }
    let inputs = expand(args.path.as_slice(), program.description.framing);
    let input = &inputs[0];
    announce_waiting(&inputs, console);

    let mut solver = Solver::new(program, args.budget.into(), Mode::Solve);
    let (reader, mut cases) = (solver.open(input), 0);
    let file = Batch::of_file(&input.name, reader, |case, file| {
        cases = case.number;
        if case.number < args.case {
            return ControlFlow::Continue(());
        }
        let explanation = match args.format {
            View::Text => Explanation::text(&mut solver, case),
            View::Svg => Explanation::svg(&mut solver, case),
            View::Html => Explanation::html(&mut solver, case, args.max_page_size),
            View::Dot => Explanation::dot(&mut solver, case),
        };
        file.output = Some((case.line, explanation));
        ControlFlow::Break(())
    });

    let mut digest = Digest::new(console.renderer.clone(), false);
    let name = escaped(&input.name);
    let Some((line, Explanation { input: case, body, answer, report, .. })) = file.output else {
        // An error in the file may explain why the case is missing.
        let Report { messages, tally } = file.report;
        console.tell(&digest.add(&input.name, &messages));
        if tally.fatal == 0 {
            console.complain(&format!(
                "there is no case {}: {name} has {}",
                args.case,
                counted(cases, "case")
            ));
        }
        return Ok(if tally.errors > 0 { Exit::from(&tally) } else { Exit::Broken });
    };
    console.tell(&digest.add(&input.name, &report.messages));
    if body.is_empty() && report.tally.errors == 0 {
        let cause = match args.format {
            View::Svg if solver.puzzle().hooks.painter.is_some() => {
                Some("a stopped case has no picture")
            }
            View::Svg => {
                Some("there is no picture, since the states have no `look`: try --format html")
            }
            View::Html => Some("no page fits into --max-page-size"),
            View::Text | View::Dot => None,
        };
        cause.map_or(Ok(()), |cause| Err(io::Error::other(cause)))?;
    }
    if args.format != View::Text {
        console.print(&body)?;
    } else if report.tally.failed == 0 {
        let (number, case, steps) = (args.case, indented(&case), body.trim_end());
        let gap = if answer.contains('\n') { '\n' } else { ' ' };
        console.print(&format!(
            "Case {number}, at {name}:{line}\n\n{case}\n{steps}\n\nAnswer:{gap}{answer}\n"
        ))?;
    }
    Ok(Exit::from(&report.tally))
}
