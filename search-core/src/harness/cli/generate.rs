//! `generate`: writes random cases, with the count, separators and terminator that the puzzle
//! expects.

use std::io;

use super::exit::Exit;
use super::options::whole_number;
use crate::harness::output::Console;
use crate::harness::puzzle::{Program, Rng};

/// The text is printed whenever it reaches this many bytes.
const PRINTED_AT: usize = 64 << 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The same seed gives the same bytes on every machine and in every release
    #[arg(long, value_name = "S", default_value = "0", value_parser = whole_number(0..=u64::MAX))]
    seed: u64,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole_number(0..=u64::MAX))]
    count: u64,
}

pub fn run(
    Program { description, mut code }: Program,
    args: &Args,
    console: &Console,
) -> io::Result<Exit> {
    let generate = description.hooks.generator.as_ref().ok_or(io::ErrorKind::Unsupported)?;
    let framing = description.framing;
    if let Some(objection) = framing.objection_to(args.count) {
        return Err(io::Error::other(objection));
    }
    let mut rng = Rng::new(args.seed);
    let mut text = if framing.is_counted { format!("{}\n", args.count) } else { String::new() };
    for index in 0..args.count {
        text.extend((index > 0).then(|| framing.separator()));
        let case =
            generate(&mut *code, &mut rng).map_err(|cause| io::Error::other(cause.to_string()))?;
        text.extend([case.trim_end(), "\n"]);
        if text.len() >= PRINTED_AT {
            console.print(&text)?;
            text.clear();
        }
    }
    text.extend(framing.terminator.map(|terminator| format!("{terminator}\n")));
    console.print(&text).map(|()| Exit::Success)
}
