//! From the command line to the exit code.

use std::io;
use std::process::ExitCode;

use super::args::{self, Command};
use super::exit::Exit;
use super::{audit, check, compare, completions, explain, generate, judge, solve, validate};
use crate::harness::output::Console;
use crate::harness::panics::silence_caught_panics;
use crate::harness::puzzle::Puzzle;

/// The whole program for `puzzle`: reads the command line, prints, and gives the exit code.
///
/// It expects to be the process's `main`: it sets a panic hook, and with `--out-dir` a handler for
/// Ctrl-C.
pub fn main<P: Puzzle>(mut puzzle: P) -> ExitCode {
    silence_caught_panics();
    let console = Console::new();
    let result = match args::parse(&mut puzzle, std::env::args_os().collect()) {
        Ok((command, options)) => dispatch(puzzle, command, &options, &console),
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

fn dispatch<P: Puzzle>(
    puzzle: P,
    command: Command,
    options: &[String],
    console: &Console,
) -> io::Result<Exit> {
    // These two only write, and maybe without end. The exit code of the others is a verdict.
    let is_producer = matches!(command, Command::Solve(_) | Command::Generate(_));
    let console = &if is_producer { console.clone() } else { console.outliving_reader() };
    match command {
        Command::Solve(args) => solve::run(puzzle, args, options, console),
        Command::Check(args) => check::run(puzzle, args, console),
        Command::Judge(args) => judge::run(puzzle, args, console),
        Command::Validate(args) => validate::run(puzzle, args, console),
        Command::Generate(args) => generate::run(&puzzle, &args, console),
        Command::Explain(args) => explain::run(puzzle, args, console),
        Command::Audit(args) => audit::run(puzzle, args, console),
        Command::Compare(args) => compare::run(puzzle, args, console),
        Command::Completions { shell } => {
            let script = completions::script(shell, args::definition::<P>(|_| true));
            console.print(&script).map(|()| Exit::Success)
        }
    }
}
