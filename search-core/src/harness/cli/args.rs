//! Parses the command line, and applies the puzzle's own options.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, FromArgMatches};

use super::definition::{Command, definition, own_id};
use super::mistakes::{refuse_misspelt_command, with_tip};
use super::{kattis, solve};
use crate::harness::output::Console;
use crate::harness::parse::escaped;
use crate::harness::puzzle::{Program, PuzzleOption, Setter};

/// Parses the command line, and applies the puzzle's own options to `program`. Also returns those
/// options, each as `NAME` or `NAME=VALUE`, in the order in which the puzzle defines them.
pub fn parse(
    program: &mut Program,
    mut words: Vec<OsString>,
    console: &Console,
) -> Result<(Command, Vec<String>), clap::Error> {
    let mut definition = definition(&program.description);
    // Clap detects two options of one name only in a debug build.
    let names = Vec::from_iter(program.description.hooks.options.iter().map(|option| option.name));
    if let Some((_, name)) = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name))
    {
        let fault = format!("two options are called `--{name}`: this is a fault in the program\n");
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, fault));
    }
    refuse_misspelt_command(&definition, &words)?;
    put_command_first(&definition, &mut words);
    kattis::remove_unknown_arguments(&definition, &mut words, console);
    let matches =
        definition.try_get_matches_from_mut(words).map_err(|error| with_tip(error, &definition))?;
    let (command, options) = match matches.subcommand() {
        Some((_, options)) => (Command::from_arg_matches(&matches)?, options),
        None => (Command::Solve(solve::Args::from_arg_matches(&matches)?), &matches),
    };
    let applied = match command {
        Command::Completions { .. } => Vec::new(),
        _ => apply(program, options)
            .map_err(|cause| definition.error(ErrorKind::ValueValidation, cause))?,
    };
    Ok((command, applied))
}

/// Makes the options that come before the command into options of that command.
fn put_command_first(definition: &clap::Command, words: &mut [OsString]) {
    // An option's value may be spelt like a command, so clap must decide which word is the command.
    let ends_with_command = |words: &[OsString]| {
        let look = || definition.clone().ignore_errors(true).try_get_matches_from(words);
        words.last().is_some_and(|word| definition.find_subcommand(word).is_some())
            && look().is_ok_and(|matches| matches.subcommand().is_some())
    };
    if let Some(at) = (1..words.len()).find(|&at| ends_with_command(&words[..=at])) {
        words[1..=at].rotate_right(1);
    }
}

fn apply(program: &mut Program, options: &ArgMatches) -> Result<Vec<String>, String> {
    let mut applied = Vec::new();
    for PuzzleOption { name, setter, .. } in &program.description.hooks.options {
        let id = own_id(name);
        match setter {
            _ if options.value_source(&id) != Some(ValueSource::CommandLine) => {}
            Setter::Flag(set) => {
                set(&mut *program.code);
                applied.push(name.to_string());
            }
            Setter::Value { set, .. } => {
                let value = options.get_one::<String>(&id).map_or("", String::as_str);
                set(&mut *program.code, value).map_err(|cause| {
                    escaped(&format!("invalid value '{value}' for '--{name}': {cause}"))
                })?;
                applied.push(format!("{name}={value}"));
            }
        }
    }
    Ok(applied)
}
