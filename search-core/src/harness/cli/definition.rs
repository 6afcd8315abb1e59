//! Defines the command line: the commands, their help, and the puzzle's own options.

use clap::{Arg, ArgAction, Args, Subcommand};

use super::options::{with_algorithms, with_parts};
use super::{analyze, audit, check, compare, explain, generate, judge, solve, validate};
use crate::harness::puzzle::{Description, PuzzleOption, Setter};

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
    /// Measure how hard each case is, count its solutions, and find its traps
    Analyze(analyze::Args),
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

/// Defines the command line of `puzzle`. A command is left out if it needs an extra that the puzzle
/// lacks.
pub fn definition(puzzle: &Description) -> clap::Command {
    let (program, extras) = (puzzle.name, &puzzle.hooks);
    let with_own = |command| {
        let command = with_parts(with_algorithms(command, puzzle.algorithms), puzzle.layout);
        with_own_options(command, &extras.options)
    };
    let mut root = with_own(solve::Args::augment_args(clap::Command::new(program)));
    for command in Command::augment_subcommands(clap::Command::default()).get_subcommands().cloned()
    {
        root = root.subcommands(match command.get_name() {
            "validate" if extras.validator.is_none() => None,
            "generate" if extras.generator.is_none() => None,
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
        ("analyze", "analyze cases.in --cases 2", "Show the whole space of the second case"),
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
    root.about(puzzle.about)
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
fn with_own_options(command: clap::Command, options: &[PuzzleOption]) -> clap::Command {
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

fn own_argument(option: &PuzzleOption) -> Arg {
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
pub fn own_id(name: &str) -> String {
    format!("--{name}")
}
