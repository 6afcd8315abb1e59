//! The options that several commands share.

use std::fmt::Display;
use std::io;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::harness::batch::{Plan, Selection};
use crate::harness::input::{Framing, Input, Source, Strictness, expand};
use crate::harness::isolate::{Runner, Settings, Workers};
use crate::harness::output::Console;
use crate::harness::panics;
use crate::harness::puzzle::{Folder, Layout, Limits, Part};

/// A few extra threads let quick cases overtake slow ones. Many more would waste their time looking
/// for work in each other's queues.
const MOST_THREADS_PER_CORE: usize = 4;

/// The options of every command that reads many cases.
#[derive(Debug, Args)]
pub struct Bulk {
    /// Files, directories (every *.in below them), or - for standard input, which is the default
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Threads to use [default: RAYON_NUM_THREADS, or all cores]
    #[arg(short, long, value_name = "N", value_parser = whole_number(1..=1024_u16))]
    jobs: Option<u16>,
    /// Show no progress bar and no warnings
    #[arg(short, long)]
    quiet: bool,
}

impl Bulk {
    pub fn plan(
        &self,
        framing: Framing,
        strictness: Strictness,
        console: &Console,
    ) -> io::Result<Plan> {
        let inputs = expand(&self.paths, framing);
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
            framing,
            threads: self.threads(),
            strictness,
            is_quiet: self.quiet,
            selection: Selection::default(),
            resume: None,
        })
    }

    fn threads(&self) -> usize {
        let wanted = self.jobs.map_or_else(default_threads, usize::from);
        wanted.min(cores().max(2) * MOST_THREADS_PER_CORE)
    }
}

fn default_threads() -> usize {
    let rayons = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    rayons.filter(|&count| count > 0).unwrap_or_else(cores)
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Tells a user at a terminal that the program is waiting for them to type.
pub fn announce_waiting(inputs: &[Input], console: &Console) {
    if inputs.iter().any(Input::is_terminal) {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console.tell(&format!(
            "Waiting for input: type cases, and end with {end}. See --help for more.\n"
        ));
    }
}

/// The options that limit each case, and that choose its search and its part.
#[derive(Clone, Copy, Debug, Args)]
pub struct CaseBudget {
    /// Stop a case after it has expanded this many states
    #[arg(long, value_name = "N", value_parser = whole_number(0..=u64::MAX))]
    max_states: Option<u64>,
    /// Stop a case after this long, such as 500ms or 2s. Without --isolate, code that runs outside a search is not interrupted
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
    /// Stop a case that needs more memory than this, such as 512MiB or 4GB. Without --isolate, only a search's tables count, and not what states own on the heap unless the model has `heap_size`
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<usize>,
    /// Let a compact search move states to this folder when it reaches --max-memory, or 1GiB without that limit. Other searches do not use it
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    spill_dir: Option<Folder>,
    /// The search to use
    #[arg(long, value_name = "NAME")]
    algorithm: Option<usize>,
    /// Work out only this part of each answer
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2"]).map(part))]
    part: Option<Part>,
}

impl From<CaseBudget> for Limits {
    fn from(budget: CaseBudget) -> Self {
        let CaseBudget { max_states, timeout, max_memory, spill_dir, algorithm, part } = budget;
        Self { max_states, timeout, max_memory, spill_dir, algorithm: algorithm.unwrap_or(0), part }
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct Isolation {
    /// Solve in child processes: a crash fails only its case, and --timeout and --max-memory are hard limits
    #[arg(long)]
    isolate: bool,
}

impl Isolation {
    pub fn runner(self, limits: Limits, plan: &Plan, console: &Console) -> Runner {
        if !self.isolate {
            return Runner::Local;
        }
        // The workers share the threads that the program would use by default.
        let threads = (default_threads() / plan.threads).max(1);
        Runner::Isolated(Workers::new(Settings { limits, threads }, console).into())
    }
}

/// Makes `--algorithm` accept one of `names`, and parses the name into its index.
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

/// Hides and refuses `--part`, unless the answers have parts.
pub fn with_parts(command: clap::Command, layout: Layout) -> clap::Command {
    command.mut_args(|argument| match argument.get_id() == "part" && !layout.has_parts {
        true => argument
            .hide(true)
            .value_parser(|_: &str| Err::<Part, _>("this puzzle's answers have no parts")),
        false => argument,
    })
}

fn part(number: String) -> Part {
    if number == "1" { Part::First } else { Part::Second }
}

/// A parser for a whole number in `range`. Clap's own parser says only "invalid digit" about `1e6`.
pub fn whole_number<T: FromStr + PartialOrd + Display + Clone>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(format!("expected a number from {} to {}", range.start(), range.end()))
        }
        _ => Err("expected a whole number in plain digits (a million is 1000000)".into()),
    }
}

pub fn size(text: &str) -> Result<usize, &'static str> {
    let size: ByteSize = text.parse().map_err(|_| "expected a size, such as 512MiB or 4GB")?;
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}

fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    // `humantime` panics if adding the nanoseconds overflows its count of seconds.
    panics::catch(|| humantime::parse_duration(text))
        .unwrap_or(Err(humantime::DurationError::NumberOverflow))
}
