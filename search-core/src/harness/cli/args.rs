//! Parses the command line, and applies the puzzle's own options.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, FromArgMatches};

use super::definition::{Command, definition, own_id};
use super::mistakes::{refuse_misspelt_command, with_tip};
use super::solve;
use crate::harness::input::expand;
use crate::harness::parse::escaped;
use crate::harness::puzzle::{Puzzle, PuzzleOption, Setter};

/// The commands of the first release. These words always name a command. The name of a newer
/// command is read as a path if such a file exists, so that calls that solved the file keep
/// working.
const FIRST_COMMANDS: [&str; 7] =
    ["solve", "check", "validate", "generate", "explain", "audit", "completions"];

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
    // Many projects have a folder called `judge`. To be an input, it must hold an input file.
    if expand(&[path.into()], puzzle.input_framing()).iter().all(|input| input.path().is_none()) {
        return false;
    }
    // A valid call of the command still wins, unless all its paths look like inputs too.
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
