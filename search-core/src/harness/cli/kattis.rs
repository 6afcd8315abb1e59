//! The further arguments that Kattis passes to `judge` and to `validate --kattis`.
//!
//! A problem package may list any arguments for its validators, such as `case_sensitive` or
//! `--max_n 100`. Those that a command does not know are ignored, with a warning.

use std::ffi::{OsStr, OsString};
use std::path::{Path, is_separator};

use clap::Arg;

use crate::harness::output::Console;
use crate::harness::parse::clipped;

/// The hidden option that carries each unknown argument through clap.
const CARRIER: &str = "ignored-argument";
/// `judge` takes the input, the known answers and the feedback directory.
const JUDGE_PATHS: usize = 3;

#[derive(Debug, clap::Args)]
pub struct Ignored {
    #[arg(long = CARRIER, hide = true)]
    ignored: Vec<OsString>,
}

impl Ignored {
    pub fn warn(&self, console: &Console) {
        if !self.ignored.is_empty() {
            let words = clipped(&self.ignored.join(" ".as_ref()).to_string_lossy(), 400);
            console.tell(&format!("warning: these arguments are ignored: {words}\n"));
        }
    }
}

/// If `words` is a call that Kattis could make, marks its unknown arguments as ignored.
///
/// clap's own catch-all for trailing arguments would also swallow any of the puzzle's options that
/// came after an unknown word.
pub fn mark_unknown_arguments(root: &clap::Command, words: &mut [OsString]) {
    let [_, name, words @ ..] = words else { return };
    let is_judge = name == "judge";
    let is_validator = name == "validate" && words.iter().any(|word| word == "--kattis");
    let Some(command) = root.find_subcommand(name).filter(|_| is_judge || is_validator) else {
        return;
    };
    let mut command = command.clone();
    command.build();

    // After `--`, every word is a path.
    let mut words = words.iter_mut().take_while(|word| *word != "--");
    let mut paths = 0;
    while let Some(word) = words.next() {
        let is_path = if is_judge { paths < JUDGE_PATHS } else { looks_like_path(word) };
        match values_after(&command, &word.to_string_lossy()) {
            Some(count) => words.by_ref().take(count).for_each(drop),
            None if is_path => paths += 1,
            None => *word = [format!("--{CARRIER}=").as_ref(), &**word].join(OsStr::new("")),
        }
    }
}

/// If `word` names options of `command`, how many of the following words are their values.
fn values_after(command: &clap::Command, word: &str) -> Option<usize> {
    let takes_value = |is_named: &dyn Fn(&Arg) -> bool| {
        command.get_arguments().find(|&it| is_named(it)).map(|it| it.get_action().takes_values())
    };
    if let Some(long) = word.strip_prefix("--") {
        let name = long.split('=').next();
        let takes_value = takes_value(&|option| option.get_long() == name)?;
        return Some(usize::from(takes_value && !long.contains('=')));
    }
    // Short options may be joined, and the value may be joined to them, as in `-qj2`.
    let mut letters = word.strip_prefix('-').filter(|letters| !letters.is_empty())?.chars();
    while let Some(letter) = letters.next() {
        if takes_value(&|option| option.get_short() == Some(letter))? {
            return Some(usize::from(letters.as_str().is_empty()));
        }
    }
    Some(0)
}

/// Whether `word` is meant as a path. A misspelt file name must stay an error.
fn looks_like_path(word: &OsStr) -> bool {
    let (path, text) = (Path::new(word), word.to_string_lossy());
    let extension = path.extension().and_then(OsStr::to_str);
    let has_extension = extension.is_some_and(|it| it.starts_with(char::is_alphabetic));
    let is_setting = text.starts_with('-') || text.contains('=');
    text == "-" || path.exists() || !is_setting && (has_extension || text.contains(is_separator))
}
