//! `explain`: shows how one case is solved.

use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, value_parser};

use super::Exit;
use super::args::{CaseBudget, announce_waiting};
use crate::harness::Puzzle;
use crate::harness::batch::{Batch, Solver, Task};
use crate::harness::explanation::{Explanation, Format, indented};
use crate::harness::input::{Item, Manner, Reader, expand};
use crate::harness::report::{Console, Digest, Message, counted, escaped};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, or - for standard input, which is the default
    #[arg(value_hint = clap::ValueHint::FilePath)]
    path: Option<PathBuf>,
    /// Which case, from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u64).range(1..))]
    case: u64,
    /// What to show
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    budget: CaseBudget,
}

/// The command of a puzzle that has no drawing code.
pub fn without_svg(explain: clap::Command) -> clap::Command {
    let formats =
        [Format::Text, Format::Dot].into_iter().filter_map(|format| format.to_possible_value());
    let parser = PossibleValuesParser::new(formats).try_map(|name| Format::from_str(&name, false));
    explain.mut_arg("format", |format| format.value_parser(parser))
}

pub fn run<P: Puzzle>(puzzle: P, args: Args, console: &Console) -> io::Result<Exit> {
    if let Some(folder) = args.path.as_ref().filter(|path| path.is_dir()) {
        return Err(io::Error::other(format!(
            "{} is a directory, but explain takes one file",
            folder.display()
        )));
    }
    let inputs = expand(args.path.as_slice());
    let input = &inputs[0];
    announce_waiting(&inputs, console);
    let source = input.open().map_err(|error| {
        io::Error::other(format!("{} {}", input.name, Message::unreadable(&error).text))
    })?;
    let manner = if input.is_terminal() { Manner::Interactive } else { Manner::Lenient };

    let mut solver = Solver::new(puzzle, Task::Text).limited(args.budget.into());
    let mut digest = Digest::new(console.style);
    let (mut notices, mut cases) = (Batch::default(), 0);
    for chunk in Reader::new(source, P::FRAMING, manner) {
        for item in &chunk.items {
            match item {
                Item::Case(span) if span.number == args.case => {
                    let Explanation { input: case, body, batch } =
                        Explanation::new(&mut solver, &chunk.text, span, args.format);
                    console.tell(&digest.add(&input.name, &batch.messages));
                    if args.format != Format::Text {
                        console.print(&body)?;
                    } else if batch.tally.failed == 0 {
                        let heading = format!(
                            "Case {}, at {}:{}",
                            span.number,
                            escaped(&input.name),
                            span.line
                        );
                        console.print(&format!(
                            "{heading}\n\n{}\n{}\n\nAnswer: {}",
                            indented(&case),
                            body.trim_end(),
                            batch.output
                        ))?;
                    }
                    return Ok(Exit::from(&batch.tally));
                }
                Item::Case(_) => cases += 1,
                notice => solver.take(&input.name, &chunk.text, notice, &mut notices),
            }
        }
    }
    // What is wrong with the file may be why the case is not there.
    console.tell(&digest.add(&input.name, &notices.messages));
    console.complain(&format!(
        "there is no case {}: {} has {}",
        args.case,
        input.name,
        counted(cases, "case")
    ));
    Ok(if notices.tally.errors > 0 { Exit::from(&notices.tally) } else { Exit::Broken })
}
