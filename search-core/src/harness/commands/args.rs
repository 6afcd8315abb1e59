//! The commands and their options, with the puzzle's own among them.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, Subcommand, value_parser};

use super::{audit, check, explain, generate, solve, validate};
use crate::harness::Puzzle;
use crate::harness::batch::Plan;
use crate::harness::context::Limits;
use crate::harness::extras::{PuzzleOption, Setter};
use crate::harness::input::{Input, Manner, Source, expand};
use crate::harness::report::{Console, escaped};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Answer every case (the default command)
    Solve(solve::Args),
    /// Compare the answers with NAME.ans or NAME.out beside each NAME.in
    Check(check::Args),
    /// Hold input to the statement's exact format and promises
    Validate(validate::Args),
    /// Write random valid cases
    Generate(generate::Args),
    /// Show how one case is solved
    Explain(explain::Args),
    /// Check the puzzle's trait implementations on these cases
    Audit(audit::Args),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The options of every command that reads many cases.
#[derive(Debug, Args)]
pub struct Bulk {
    /// Files, directories (every *.in below them), or - for standard input, which is the default
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Show no progress bar and no warnings
    #[arg(short, long)]
    quiet: bool,
}

impl Bulk {
    pub fn plan(&self, manner: Manner, console: &Console) -> io::Result<Plan> {
        let inputs = expand(&self.paths);
        if inputs.iter().filter(|input| matches!(input.source, Source::Stdin)).count() > 1 {
            return Err(io::Error::other(
                "`-` is given twice, but standard input can be read only once",
            ));
        }
        if !self.quiet {
            announce_waiting(&inputs, console);
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Plan {
            inputs,
            threads: self.jobs.map_or_else(cores, usize::from),
            manner,
            is_quiet: self.quiet,
        })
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
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
}

impl From<CaseBudget> for Limits {
    fn from(CaseBudget { max_states, timeout }: CaseBudget) -> Self {
        Self { max_states, timeout }
    }
}

/// The command line of `P`, without the commands that it has no code for.
pub fn definition<P: Puzzle>() -> clap::Command {
    let extras = P::extras();
    let own = || extras.options.iter().map(own_argument);
    let mut root = solve::Args::augment_args(clap::Command::new(P::NAME)).args(own());
    for command in Command::augment_subcommands(clap::Command::default()).get_subcommands().cloned()
    {
        root = root.subcommands(match command.get_name() {
            "validate" if extras.validator.is_none() => None,
            "generate" if extras.generator.is_none() => None,
            "explain" if extras.painter.is_none() => {
                Some(explain::without_svg(command).args(own()))
            }
            "completions" => Some(command),
            _ => Some(command.args(own())),
        });
    }
    let examples = [
        ("solve", "cases.in", "Answer the cases of a file"),
        ("solve", "< cases.in", "The same, as on a judge"),
        ("solve", "inputs/ -o answers/", "Answer a tree of files, into NAME.out for each"),
        ("solve", "cases.in --format json", "One JSON record a case"),
        ("check", "check inputs/", "Compare with the known answers"),
        ("explain", "explain cases.in --case 2", "Show how the second case is solved"),
        ("validate", "validate cases.in", "List every breach of the statement"),
        ("generate", "generate --seed 7 --count 100", "Write 100 random cases"),
        ("audit", "audit cases.in", "Check the model on these cases"),
    ];
    let listing = |only: Option<&str>, root: &clap::Command| {
        let is_listed = |command: &str| {
            only.map_or(root.find_subcommand(command).is_some(), |only| only == command)
        };
        let listed = examples.iter().filter(|example| is_listed(example.0));
        let lines: String =
            listed.map(|(_, call, effect)| format!("  {} {call:30} {effect}\n", P::NAME)).collect();
        if lines.is_empty() { lines } else { format!("Examples:\n{lines}") }
    };
    let help = listing(None, &root)
        + "\nExit codes: 0 all answered; 1 some case was malformed, stopped or wrong; \
        2 a wrong call, or a file that could not be opened or written";
    root.about(P::ABOUT)
        .long_about(None)
        .version(clap::builder::Resettable::from(extras.version.map(clap::builder::Str::from)))
        .override_usage(format!("{0} [OPTIONS] [PATH]...\n       {0} <COMMAND> [OPTIONS]", P::NAME))
        .subcommand_negates_reqs(true)
        .after_help(help)
        .mut_subcommands(|command| {
            let examples = listing(Some(command.get_name()), &command);
            command.after_help(examples)
        })
}

fn own_argument<P>(option: &PuzzleOption<P>) -> Arg {
    let argument = Arg::new(own_id(option.name))
        .long(option.name)
        .help(option.help)
        .help_heading("Puzzle options");
    match option.setter {
        Setter::Flag(_) => argument.action(ArgAction::SetTrue),
        Setter::Value { name, is_required, .. } => argument.value_name(name).required(is_required),
    }
}

/// Unlike that of any built-in argument.
fn own_id(name: &str) -> String {
    format!("--{name}")
}

/// A name that two options of one command share. In a release build, clap would let one win.
fn clash(command: &clap::Command) -> Option<&str> {
    let mut taken = HashSet::from(["help"]);
    taken.extend(command.get_version().map(|_| "version"));
    let own = command.get_arguments().filter_map(Arg::get_long).find(|name| !taken.insert(name));
    own.or_else(|| command.get_subcommands().find_map(clash))
}

/// Reads the command line, and applies the puzzle's own options to it.
pub fn parse<P: Puzzle>(puzzle: &mut P, mut words: Vec<OsString>) -> Result<Command, clap::Error> {
    let mut definition = definition::<P>();
    if let Some(name) = clash(&definition) {
        let fault = format!("two options are called `--{name}`: this is a fault in the program\n");
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, fault));
    }
    // Options that come before the command belong to it too. Only clap can tell the command from
    // a value that is spelt like it.
    let ends_with_command = |words: &[OsString]| {
        let look = || definition.clone().ignore_errors(true).try_get_matches_from(words);
        words.last().is_some_and(|word| definition.find_subcommand(word).is_some())
            && look().is_ok_and(|matches| matches.subcommand().is_some())
    };
    if let Some(at) = (1..words.len()).find(|&at| ends_with_command(&words[..=at])) {
        words[1..=at].rotate_right(1);
    }
    let matches = definition.try_get_matches_from_mut(words)?;
    let (command, options) = match matches.subcommand() {
        Some((_, options)) => (Command::from_arg_matches(&matches)?, options),
        None => (Command::Solve(solve::Args::from_arg_matches(&matches)?), &matches),
    };
    if !matches!(command, Command::Completions { .. }) {
        apply(puzzle, options)
            .map_err(|cause| definition.error(ErrorKind::ValueValidation, cause))?;
    }
    Ok(command)
}

fn apply<P: Puzzle>(puzzle: &mut P, options: &ArgMatches) -> Result<(), String> {
    for PuzzleOption { name, setter, .. } in P::extras().options {
        let id = own_id(name);
        match setter {
            _ if options.value_source(&id) != Some(ValueSource::CommandLine) => {}
            Setter::Flag(set) => set(puzzle),
            Setter::Value { set, .. } => {
                let value = options.get_one::<String>(&id).map_or("", String::as_str);
                set(puzzle, value).map_err(|cause| {
                    escaped(&format!("invalid value '{value}' for '--{name}': {cause}"))
                })?;
            }
        }
    }
    Ok(())
}
