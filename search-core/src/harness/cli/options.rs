//! The options that several commands share.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::harness::batch::{Plan, Selection};
use crate::harness::input::{Input, Source, Strictness, expand};
use crate::harness::output::Console;
use crate::harness::panics;
use crate::harness::puzzle::{Limits, Puzzle};

/// A few let quick cases pass slow ones. More only search each other's queues for work.
const MOST_THREADS_PER_CORE: usize = 4;

/// The options of every command that reads many cases.
#[derive(Debug, Args)]
pub struct Bulk {
    /// Files, directories (every *.in below them), or - for standard input, which is the default
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Threads to use [default: RAYON_NUM_THREADS, or all cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Show no progress bar and no warnings
    #[arg(short, long)]
    quiet: bool,
}

impl Bulk {
    pub fn plan<P: Puzzle>(&self, strictness: Strictness, console: &Console) -> io::Result<Plan> {
        let inputs = expand(&self.paths, P::FRAMING);
        if inputs.iter().filter(|input| matches!(input.source, Source::Stdin)).count() > 1 {
            return Err(io::Error::other(
                "`-` is given twice, but standard input can be read only once",
            ));
        }
        if !self.quiet {
            announce_waiting(&inputs, console);
        }
        Ok(Plan {
            inputs,
            framing: P::FRAMING,
            threads: self.threads(),
            strictness,
            is_quiet: self.quiet,
            selection: Selection::default(),
            resume: None,
        })
    }

    fn threads(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let rayons = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok().filter(|&n| n > 0);
        let wanted = self.jobs.map(usize::from).or_else(rayons).unwrap_or(cores);
        wanted.min(cores.max(2) * MOST_THREADS_PER_CORE)
    }
}

pub fn announce_waiting(inputs: &[Input], console: &Console) {
    if inputs.iter().any(Input::is_terminal) {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        console.tell(&format!(
            "Waiting for input: type cases, and end with {end}. See --help for more.\n"
        ));
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct CaseBudget {
    /// Stop a case after it has expanded this many states
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// Stop a case after this long, such as 500ms or 2s
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
    /// Stop a case whose search takes more memory than this, such as 512MiB or 4GB
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<usize>,
    /// The search to use
    #[arg(long, value_name = "NAME")]
    algorithm: Option<usize>,
}

impl From<CaseBudget> for Limits {
    fn from(CaseBudget { max_states, timeout, max_memory, algorithm }: CaseBudget) -> Self {
        Self { max_states, timeout, max_memory, algorithm: algorithm.unwrap_or(0) }
    }
}

/// Makes `--algorithm` take one of `names`, and give its index.
pub fn with_algorithms(command: clap::Command, names: &'static [&'static str]) -> clap::Command {
    let index = |name: String| names.iter().position(|&known| known == name).unwrap_or(0);
    command.mut_args(|argument| match names.first() {
        _ if argument.get_id() != "algorithm" => argument,
        Some(first) => {
            argument.default_value(first).value_parser(PossibleValuesParser::new(names).map(index))
        }
        None => argument
            .hide(true)
            .value_parser(|_: &str| Err::<usize, _>("this puzzle offers no choice")),
    })
}

fn size(text: &str) -> Result<usize, &'static str> {
    let size: ByteSize = text.parse().map_err(|_| "expected a size, such as 512MiB or 4GB")?;
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}

fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    // The library panics if the nanoseconds carry into the last second that it can count.
    panics::catch(|| humantime::parse_duration(text))
        .unwrap_or(Err(humantime::DurationError::NumberOverflow))
}
