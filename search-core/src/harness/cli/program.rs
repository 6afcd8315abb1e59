//! From the command line to the exit code.

use std::io;
use std::process::ExitCode;

use super::definition::{Command, definition};
use super::exit::Exit;
use super::{
    analyze, args, audit, check, compare, completions, explain, generate, judge, solve, validate,
};
use crate::harness::interrupt;
use crate::harness::isolate::{Parent, WORKER_FLAG};
use crate::harness::output::Console;
use crate::harness::panics::silence_caught_panics;
use crate::harness::puzzle::{Program, Puzzle};

/// Runs the whole program for `puzzle`: reads the command line, prints, and returns the exit code.
///
/// Call it from the process's `main`. It sets a panic hook. Once it writes an output or a table file,
/// it also sets a handler for Ctrl-C.
///
/// With `--isolate`, the program starts copies of itself as workers, with the same arguments and one
/// more at the end. Each worker therefore repeats whatever your `main` does before this call, and
/// applies the puzzle's own options again. That code must not read standard input or a pipe. In a
/// worker, this function does not return.
pub fn main<P: Puzzle>(puzzle: P) -> ExitCode {
    run(puzzle.into_program())
}

fn run(mut program: Program) -> ExitCode {
    silence_caught_panics();
    let mut words = Vec::from_iter(std::env::args_os());
    let parent = words.pop_if(|word| word == WORKER_FLAG).map(|_| Parent::connect());
    let console = Console::new();
    interrupt::protect_drafts(&console.bar);
    // The shells of Windows leave `*.in` to the program. A worker opens no inputs, and it no longer
    // has the quotes that kept an argument from being expanded.
    if parent.is_none() {
        words = wild::args_os().collect();
    }
    let result = match args::parse(&mut program, words, &console) {
        Ok((command, options)) => match parent {
            // A worker parses the command line only to apply the puzzle's own options.
            Some(parent) => parent.serve(program),
            None => dispatch(program, command, &options, &console),
        },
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

fn dispatch(
    program: Program,
    command: Command,
    options: &[String],
    console: &Console,
) -> io::Result<Exit> {
    // `solve`, `analyze` and `generate` stop when the reader closes the pipe, since they might never end. The
    // other commands continue, because their exit code is a verdict.
    let is_producer =
        matches!(command, Command::Solve(_) | Command::Analyze(_) | Command::Generate(_));
    let console = &if is_producer { console.clone() } else { console.outliving_reader() };
    match command {
        Command::Solve(args) => solve::run(program, args, options, console),
        Command::Check(args) => check::run(program, args, console),
        Command::Judge(args) => judge::run(program, args, console),
        Command::Validate(args) => validate::run(program, args, console),
        Command::Generate(args) => generate::run(program, &args, console),
        Command::Explain(args) => explain::run(program, args, console),
        Command::Analyze(args) => analyze::run(program, args, console),
        Command::Audit(args) => audit::run(program, args, console),
        Command::Compare(args) => compare::run(program, args, console),
        Command::Completions { shell } => {
            let script = completions::script(shell, definition(&program.description));
            console.print(&script).map(|()| Exit::Success)
        }
    }
}
