//! Defines and parses the command line, including the puzzle's own options.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches, Subcommand};

use super::mistakes::{refuse_misspelt_command, with_tip};
use super::options::{with_algorithms, with_parts};
use super::{audit, check, compare, explain, generate, judge, solve, validate};
use crate::harness::parse::escaped;
use crate::harness::puzzle::{Puzzle, PuzzleOption, Setter};

/// The commands of the first release. These words always name a command. The name of a newer
/// command is read as a path if such a file exists, so that calls that solved the file keep
/// working.
const FIRST_COMMANDS: [&str; 7] =
    ["solve", "check", "validate", "generate", "explain", "audit", "completions"];

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Answer every case (the default command)
    Solve(solve::Args),
    /// Compare the answers with NAME.ans or NAME.out beside each NAME.in
    Check(check::Args),
    /// Judge another program's output, read from standard input: exit with 42 if right, 43 if wrong
    Judge(judge::Args),
    /// Check that input has the statement's exact format and keeps its promises
    Validate(validate::Args),
    /// Write random valid cases
    Generate(generate::Args),
    /// Show how one case is solved
    Explain(explain::Args),
    /// Check the puzzle's trait implementations on these cases
    Audit(audit::Args),
    /// Compare the answers, times and states of several runs
    Compare(compare::Args),
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Defines the command line of `P`. It has each command that `is_wanted`, unless the command needs
/// an extra that the puzzle lacks.
pub fn definition<P: Puzzle>(puzzle: &P, is_wanted: impl Fn(&str) -> bool) -> clap::Command {
    let (program, extras) = (puzzle.program_name(), P::extras());
    let with_own = |command| {
        let command = with_parts(with_algorithms(command, P::ALGORITHMS), P::LAYOUT);
        with_own_options(command, &extras.options)
    };
    let mut root = with_own(solve::Args::augment_args(clap::Command::new(program)));
    for command in Command::augment_subcommands(clap::Command::default()).get_subcommands().cloned()
    {
        root = root.subcommands(match command.get_name() {
            name if !is_wanted(name) => None,
            "validate" if extras.validator.is_none() => None,
            "generate" if extras.generator.is_none() => None,
            "explain" if extras.painter.is_none() => Some(with_own(explain::without_svg(command))),
            // `compare` runs no puzzle code except the checker. Without a checker, the puzzle's
            // required options may be left out.
            "compare" if extras.checker.is_none() => Some(with_own(command).mut_args(|argument| {
                let is_positional = argument.is_positional();
                argument.required(is_positional)
            })),
            "completions" => Some(command),
            _ => Some(with_own(command)),
        });
    }
    let examples = [
        ("solve", "cases.in", "Answer the cases of a file"),
        ("solve", "< cases.in", "Answer the cases on standard input"),
        ("solve", "inputs/ -o answers/", "Answer a tree of files, into NAME.out for each"),
        ("solve", "cases.in --format json", "One JSON record a case"),
        ("solve", "cases.in --resume run.log", "Continue where an earlier run ended"),
        ("solve", "cases.in --isolate", "Keep going if a case crashes"),
        ("compare", "compare a.log b.log", "Compare two runs"),
        ("check", "check inputs/", "Compare with the known answers"),
        ("explain", "explain cases.in --case 2", "Show how the second case is solved"),
        ("validate", "validate cases.in", "List every violation of the statement"),
        ("generate", "generate --seed 7 --count 100", "Write 100 random cases"),
        ("audit", "audit cases.in", "Check the model on these cases"),
    ];
    let listing = |only: Option<&str>, root: &clap::Command| {
        let is_listed = |command: &str| {
            only.map_or(root.find_subcommand(command).is_some(), |only| only == command)
        };
        let listed = examples.iter().filter(|example| is_listed(example.0));
        let lines: String =
            listed.map(|(_, call, effect)| format!("  {program} {call:30} {effect}\n")).collect();
        if lines.is_empty() { lines } else { format!("Examples:\n{lines}") }
    };
    let help = listing(None, &root)
        + "\nExit codes: 0 all answered; 1 some case was malformed, stopped or wrong; \
        2 a wrong call, or a file that could not be opened or written";
    root.about(P::ABOUT)
        .long_about(None)
        .version(clap::builder::Resettable::from(extras.version.map(clap::builder::Str::from)))
        .override_usage(format!(
            "{program} [OPTIONS] [PATH]...\n       {program} <COMMAND> [OPTIONS]"
        ))
        .subcommand_negates_reqs(true)
        .after_help(help)
        .mut_subcommands(|command| {
            let examples = listing(Some(command.get_name()), &command);
            command.after_help(examples)
        })
}

/// Adds the puzzle's options. A built-in option of the same name becomes `--builtin-NAME`, and
/// keeps its short form.
fn with_own_options<P>(command: clap::Command, options: &[PuzzleOption<P>]) -> clap::Command {
    let is_taken = |name: &str| options.iter().any(|option| option.name == name);
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).help("Print help");
    command
        .disable_help_flag(is_taken("help"))
        .disable_version_flag(is_taken("version"))
        .args(is_taken("help").then_some(help))
        .mut_args(|argument| match argument.get_long().filter(|name| is_taken(name)) {
            Some(name) => argument.clone().long(format!("builtin-{name}")),
            None => argument,
        })
        .args(options.iter().map(own_argument))
}

fn own_argument<P>(option: &PuzzleOption<P>) -> Arg {
    let argument = Arg::new(own_id(option.name))
        .long(option.name)
        .help(option.help)
        .help_heading("Puzzle options");
    match option.setter {
        Setter::Flag(_) => argument.action(ArgAction::SetTrue),
        Setter::Value { name, is_required, .. } => {
            argument.value_name(name).required(is_required).allow_negative_numbers(true)
        }
    }
}

/// The id of a puzzle's option in clap. The dashes keep it distinct from the id of every built-in
/// argument.
fn own_id(name: &str) -> String {
    format!("--{name}")
}

/// Parses the command line, and applies the puzzle's own options to `puzzle`. Also returns those
/// options, each as `NAME` or `NAME=VALUE`, in the order in which the puzzle defines them.
pub fn parse<P: Puzzle>(
    puzzle: &mut P,
    words: Vec<OsString>,
) -> Result<(Command, Vec<String>), clap::Error> {
    let mut definition = definition(puzzle, |name| !is_input(puzzle, name, &words));
    // Clap detects two options of one name only in a debug build.
    let names = Vec::from_iter(P::extras().options.iter().map(|option| option.name));
    if let Some((_, name)) = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name))
    {
        let fault = format!("two options are called `--{name}`: this is a fault in the program\n");
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, fault));
    }
    refuse_misspelt_command(&definition, &words)?;
    let matches =
        match_words(&mut definition, words).map_err(|error| with_tip(error, &definition))?;
    let (command, options) = match matches.subcommand() {
        Some((_, options)) => (Command::from_arg_matches(&matches)?, options),
        None => (Command::Solve(solve::Args::from_arg_matches(&matches)?), &matches),
    };
    let applied = match command {
        Command::Completions { .. } => Vec::new(),
        _ => apply(puzzle, options)
            .map_err(|cause| definition.error(ErrorKind::ValueValidation, cause))?,
    };
    Ok((command, applied))
}

/// Whether `name`, the name of a command, stands for an input file or folder among these `words`.
fn is_input(puzzle: &impl Puzzle, name: &str, words: &[OsString]) -> bool {
    let path = Path::new(name);
    if FIRST_COMMANDS.contains(&name) || !words.iter().any(|word| word == name) || !path.exists() {
        return false;
    }
    if !path.is_dir() {
        return true;
    }
    // Many projects have a folder called `judge`. It is an input only if the words are not a valid
    // call of the command, or if all the other paths look like inputs too.
    let mut definition = definition(puzzle, |_| true);
    let matches = match match_words(&mut definition, words.to_vec()) {
        Ok(matches) => matches,
        Err(error) => return error.kind() != ErrorKind::DisplayHelp,
    };
    let (Some(command), Some(given)) =
        (definition.find_subcommand(name), matches.subcommand_matches(name))
    else {
        return true;
    };
    let paths = command.get_positionals().filter_map(|it| given.get_raw(it.get_id().as_str()));
    paths
        .flatten()
        .map(Path::new)
        .all(|path| path.is_dir() || path.extension() == Some("in".as_ref()))
}

/// Parses `words`, treating the options that come before the command as options of that command.
fn match_words(
    definition: &mut clap::Command,
    mut words: Vec<OsString>,
) -> Result<ArgMatches, clap::Error> {
    // An option's value may be spelt like a command, so clap must decide which word is the command.
    let ends_with_command = |words: &[OsString]| {
        let look = || definition.clone().ignore_errors(true).try_get_matches_from(words);
        words.last().is_some_and(|word| definition.find_subcommand(word).is_some())
            && look().is_ok_and(|matches| matches.subcommand().is_some())
    };
    if let Some(at) = (1..words.len()).find(|&at| ends_with_command(&words[..=at])) {
        words[1..=at].rotate_right(1);
    }
    super::kattis::mark_unknown_arguments(definition, &mut words);
    definition.try_get_matches_from_mut(words)
}

fn apply<P: Puzzle>(puzzle: &mut P, options: &ArgMatches) -> Result<Vec<String>, String> {
    let mut applied = Vec::new();
    for PuzzleOption { name, setter, .. } in P::extras().options {
        let id = own_id(name);
        match setter {
            _ if options.value_source(&id) != Some(ValueSource::CommandLine) => {}
            Setter::Flag(set) => {
                set(puzzle);
                applied.push(name.into());
            }
            Setter::Value { set, .. } => {
                let value = options.get_one::<String>(&id).map_or("", String::as_str);
                set(puzzle, value).map_err(|cause| {
                    escaped(&format!("invalid value '{value}' for '--{name}': {cause}"))
                })?;
                applied.push(format!("{name}={value}"));
            }
        }
    }
    Ok(applied)
}
