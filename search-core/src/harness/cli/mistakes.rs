//! Better messages than clap's for common mistakes on the command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};

/// Clap takes a misspelt command for the first path of `solve`. This refuses the call if no file has
/// that name and a command has nearly that name.
pub fn refuse_misspelt_command(root: &Command, words: &[OsString]) -> Result<(), clap::Error> {
    // The options of the intended command may be unknown to `solve`, so errors are ignored here.
    let first_path = || {
        let matches = root.clone().ignore_errors(true).try_get_matches_from(words).ok()?;
        matches.get_one::<PathBuf>("paths")?.to_str().map(str::to_owned)
    };
    let mut suspects = words.iter().skip(1).filter_map(|word| {
        let word = word.to_str()?;
        Some((word, similar_command(root, word)?))
    });
    match suspects.find(|&(word, _)| first_path().as_deref() == Some(word)) {
        Some((word, command)) if !Path::new(word).exists() => {
            let message = format!(
                "there is no command or file called '{word}'\n\n  tip: a similar command exists: '{command}'"
            );
            Err(root.clone().error(ErrorKind::InvalidSubcommand, message))
        }
        _ => Ok(()),
    }
}

/// The command that `word` could be a typing mistake for.
fn similar_command<'a>(root: &'a Command, word: &str) -> Option<&'a str> {
    const MOST_EDITS: usize = 2;
    // A word with a digit, a dot or a slash is meant as a path.
    if root.find_subcommand(word).is_some() || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let edits = |name: &&str| strsim::osa_distance(&word.to_lowercase(), name);
    let nearest = root.get_subcommands().map(Command::get_name).min_by_key(edits);
    nearest.filter(|name| edits(name) <= MOST_EDITS)
}

/// If `error` is about an option of some other command, replaces clap's advice by the commands that
/// have the option. Clap would suggest `-- --format`, which passes the option as a path.
pub fn with_tip(mut error: clap::Error, root: &Command) -> clap::Error {
    let (ErrorKind::UnknownArgument, Some(ContextValue::String(option))) =
        (error.kind(), error.get(ContextKind::InvalidArg))
    else {
        return error;
    };
    let has_option = |command: &&Command| {
        command.get_arguments().any(|argument| {
            argument.get_long().is_some_and(|long| *option == format!("--{long}"))
                || argument.get_short().is_some_and(|short| *option == format!("-{short}"))
        })
    };
    let owners = Vec::from_iter(root.get_subcommands().filter(has_option).map(Command::get_name));
    if !owners.is_empty() {
        let tip = format!("'{option}' is an option of other commands: {}", owners.join(", "));
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    } else if option.starts_with("--") {
        error.remove(ContextKind::Suggested);
    }
    error
}
