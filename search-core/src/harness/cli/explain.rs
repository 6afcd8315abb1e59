//! `explain`: shows how one case is solved.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::exit::Exit;
use super::options::{CaseBudget, announce_waiting, whole_number};
use crate::harness::batch::Batch;
use crate::harness::input::expand;
use crate::harness::output::{Console, Digest, Explanation, Report, View};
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
    #[command(flatten)]
    budget: CaseBudget,
}

/// Removes `--format svg`, for a puzzle that has no painter.
pub fn without_svg(explain: clap::Command) -> clap::Command {
    let formats =
        [View::Text, View::Dot].into_iter().filter_map(|format| format.to_possible_value());
    let parser = PossibleValuesParser::new(formats).try_map(|name| View::from_str(&name, false));
    explain.mut_arg("format", |format| format.value_parser(parser))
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

    let mut solver = Solver::new(program, args.budget.into(), Mode::Trace);
    let (reader, mut cases) = (solver.open(input), 0);
    let file = Batch::of_file(&input.name, reader, |case, file| {
        cases = case.number;
        if case.number < args.case {
            return ControlFlow::Continue(());
        }
        file.output = Some((case.line, Explanation::new(&mut solver, case, args.format)));
        ControlFlow::Break(())
    });

    let mut digest = Digest::new(console.renderer.clone(), false);
    let name = escaped(&input.name);
    let Some((line, Explanation { input: case, body, answer, report })) = file.output else {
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
