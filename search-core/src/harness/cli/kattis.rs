//! The further arguments that Kattis passes to `judge` and to `validate --kattis`.
//!
//! A problem package may list any arguments for its validators, such as `case_sensitive` or
//! `--max_n 100`. Those that a command does not know are ignored, with a warning.

use std::ffi::{OsStr, OsString};
use std::path::{Path, is_separator};

use clap::{Arg, Command};

use crate::harness::output::Console;
use crate::harness::parse::clipped;

/// `judge` takes the input, the known answers and the feedback directory.
const JUDGE_PATHS: usize = 3;

/// If `words` is a call that Kattis could make, removes its unknown arguments.
pub fn remove_unknown_arguments(root: &Command, words: &mut Vec<OsString>, console: &Console) {
    let [_, name, arguments @ ..] = &words[..] else { return };
    let is_judge = name == "judge";
    let is_validator = name == "validate" && arguments.iter().any(|word| word == "--kattis");
    let Some(command) = root.find_subcommand(name).filter(|_| is_judge || is_validator) else {
        return;
    };
    let (options, mut paths) = separate_options(command, arguments);
    // An unknown argument shows that Kattis has made the call, and Kattis sends the file to validate
    // on standard input. So `sample.in` in `--reference sample.in` is not a path to read.
    let known = match is_judge {
        true => paths.len().min(JUDGE_PATHS),
        false if paths.iter().all(|word| looks_like_path(word)) => paths.len(),
        false => 0,
    };
    let ignored = paths.split_off(known);
    if !ignored.is_empty() {
        let ignored = clipped(&ignored.join(" ".as_ref()).to_string_lossy(), 400);
        console.tell(&format!("warning: these arguments are ignored: {ignored}\n"));
        words.splice(2.., [options, paths].concat());
    }
}

/// Separates the options of `command`, with their values, from all the other `words`.
///
/// clap's trailing argument takes every word from the first that is not an option. More options may
/// follow that word, so the rest is parsed again.
fn separate_options(command: &Command, mut words: &[OsString]) -> (Vec<OsString>, Vec<OsString>) {
    let rest = Arg::new("rest").num_args(1..).trailing_var_arg(true).allow_hyphen_values(true);
    let mut parser = Command::new("")
        .no_binary_name(true)
        .ignore_errors(true)
        .disable_help_flag(command.is_disable_help_flag_set())
        .args(command.get_arguments().filter(|argument| !argument.is_positional()))
        .arg(rest.value_parser(clap::value_parser!(OsString)));
    let (mut options, mut others) = (Vec::new(), Vec::new());
    while !words.is_empty() {
        let matches = parser.try_get_matches_from_mut(words).ok();
        let trailing = matches.and_then(|matches| Some(matches.get_raw("rest")?.len()));
        let (known, trailing) = words.split_at(words.len() - trailing.unwrap_or(0));
        let next =
            (1..trailing.len()).find(|&at| trailing[at].as_encoded_bytes().starts_with(b"-"));
        let (unknown, rest) = trailing.split_at(next.unwrap_or(trailing.len()));
        options.extend_from_slice(known);
        others.extend_from_slice(unknown);
        words = rest;
    }
    (options, others)
}

/// Whether `word` is meant as a path. A misspelt file name must stay an error.
fn looks_like_path(word: &OsStr) -> bool {
    let (path, text) = (Path::new(word), word.to_string_lossy());
    let extension = path.extension().and_then(OsStr::to_str);
    let has_extension = extension.is_some_and(|it| it.starts_with(char::is_alphabetic));
    let is_setting = text.starts_with('-') || text.contains('=');
    text == "-" || path.exists() || !is_setting && (has_extension || text.contains(is_separator))
}
