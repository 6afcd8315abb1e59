//! The command line: one module a command.

mod answer_file;
mod args;
mod audit;
mod check;
mod explain;
mod generate;
mod out_dir;
mod solve;
mod validate;

use std::io;
use std::process::ExitCode;

use self::args::Command;
use super::Puzzle;
use super::batch::Tally;
use super::panics::silence_caught_panics;
use super::report::Console;

/// The whole program for `puzzle`: reads the command line, prints, and gives the exit code.
///
/// It expects to be the process's `main`: it sets a panic hook, and with `--out-dir` a handler for
/// Ctrl-C.
pub fn main<P: Puzzle>(mut puzzle: P) -> ExitCode {
    silence_caught_panics();
    let console = Console::new();
    let result = match args::parse(&mut puzzle, std::env::args_os().collect()) {
        Ok(command) => dispatch(puzzle, command, &console),
        Err(usage) if usage.use_stderr() => {
            _ = usage.print();
            Ok(Exit::Broken)
        }
        Err(help) => help.print().map(|()| Exit::Success),
    };
    let exit = match result {
        Ok(exit) => exit,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Success,
        Err(error) => {
            let is_ours = error.raw_os_error().is_none();
            console.complain(&if is_ours {
                error.to_string()
            } else {
                format!("cannot write the output: {error}")
            });
            Exit::Broken
        }
    };
    ExitCode::from(exit as u8)
}

fn dispatch<P: Puzzle>(puzzle: P, command: Command, console: &Console) -> io::Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(puzzle, args, console),
        Command::Check(args) => check::run(puzzle, args, console),
        Command::Validate(args) => validate::run(puzzle, args, console),
        Command::Generate(args) => generate::run(&puzzle, &args, console),
        Command::Explain(args) => explain::run(puzzle, args, console),
        Command::Audit(args) => audit::run(puzzle, args, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::definition::<P>(), P::NAME, &mut script);
            console.print(&String::from_utf8_lossy(&script)).map(|()| Exit::Success)
        }
    }
}

/// Of two, the greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    /// Some case or file was malformed, stopped, wrong or invalid.
    Flawed = 1,
    /// A wrong call, or a file that could not be opened or written.
    Broken = 2,
    KattisValid = 42,
    KattisInvalid = 43,
}

impl From<&Tally> for Exit {
    fn from(tally: &Tally) -> Self {
        match tally {
            Tally { fatal: 1.., .. } => Self::Broken,
            Tally { errors: 1.., .. } => Self::Flawed,
            _ => Self::Success,
        }
    }
}
