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
///
/// The manual describes the commands. The rest of this comment covers their edge cases. For untidy
/// input and its limits, see [`Framing`](crate::harness::Framing).
///
/// # Paths and options
///
/// In a directory, the letter case of an extension does not matter. Symbolic links are followed,
/// and hidden files and folders are skipped. To solve a file that is named like a command, write it
/// as a path: `./check`. On Windows the program itself expands wildcards, unless they are in double
/// quotes.
///
/// A puzzle's own options go before or after the command. `--jobs` may be from 1 to 1,024, but the
/// program starts at most four threads for each core, or eight on a single core.
///
/// `--shard` deals the first file's cases starting with shard 1, the second file's starting with
/// shard 2, and so on. With `--cases`, only the listed cases are dealt. Cases keep their numbers.
///
/// # Output
///
/// Answers are printed in order, so they can pile up behind a slow case. The program stops reading
/// input while 16 MiB of answers are waiting. A run with a log does not stop, so it holds all those
/// answers in memory.
///
/// In JSON, bytes that are not UTF-8 become U+FFFD, and control characters and invisible characters
/// are written as `\uXXXX`. An answer that JSON cannot hold, such as NaN, is an `error`. The field
/// `best` has `text`, `answer`, `score`, `bound` and `gap`.
///
/// In CSV, a field that starts with `=`, `+`, `-` or `@` gets an apostrophe in front, unless it is
/// a negative number. So does such text after a semicolon, a tab or a line end, because some
/// spreadsheets start a new cell there. So does a field that starts with an apostrophe or a tab.
/// Other control characters are written as escapes, such as `\u{1b}`.
///
/// A message about a whole file has no JSON record or CSV row. Columns count characters, not bytes.
/// Only the first 20 messages of a file are shown, and any error that ends the file. `NO_COLOR`
/// turns colour off.
///
/// # Faults
///
/// | Fault | What is lost |
/// | --- | --- |
/// | A bad case, a case over budget, or a panic in the puzzle | That case |
/// | A malformed case of a scanned framing | The rest of its file |
/// | An unreadable file, a link that loops, a directory with no `*.in`, or a `NAME.out` that cannot be written | That file |
/// | A closed pipe | `solve`, `analyze` and `generate` end quietly. The other commands continue, and exit with their verdict |
/// | A full disk, when writing standard output or the log | The run, with exit code 2 |
/// | A stack overflow (threads have 8 MiB), no memory left, or a panic under `panic = "abort"` | The process. With `--isolate`, only that case |
///
/// `explain`, `judge`, `compare` and `generate` run the puzzle on the main thread, which has only
/// 1 MiB of stack on Windows.
///
/// The exit code is also 1 if an answer file is missing or an audit checked nothing. It is 130 if
/// SIGTERM or SIGHUP ends a run with `--out-dir`. After Ctrl-C the program dies of SIGINT.
///
/// # `--out-dir`
///
/// The answers to standard input go to `stdin.out`. `-o -` means standard output.
///
/// Before it writes anything, the program refuses a call in which two inputs would have the same
/// output, or an output would replace an input. If two outputs differ only in letter case, the call
/// is refused on a file system that ignores case, and gets a warning on others.
///
/// | If `NAME.out` exists, and | Then the old file |
/// | --- | --- |
/// | The input cannot be read to the end | Stays, and the new answers are dropped |
/// | It lies beside its input, so it may hold a judge's answers | Is kept as a backup |
/// | The new file may lack answers: a case was stopped or failed, the input has fewer cases than its count, or the run has `--cases`, `--shard` or `--part` | Is kept as a backup |
/// | None of these applies | Is replaced |
///
/// A backup gets the first free name of `NAME.out.orig`, `NAME.out.orig.2` and so on. No backup is
/// made of a file that equals the new output or an older backup.
///
/// Each output is written under a hidden name, synced to disk, and renamed when it is complete.
/// Ctrl-C, SIGTERM and SIGHUP remove the hidden file. SIGKILL can leave one `.tmp*` file behind,
/// which is safe to delete. On Linux, a signal that was ignored when the program started, as under
/// `nohup`, stays ignored. On other Unix systems, the program handles only Ctrl-C and SIGTERM, so
/// SIGHUP can also leave the hidden file behind.
///
/// # `--isolate`
///
/// There is at most one worker for each of `--jobs`. A worker solves many cases in turn, so it
/// builds the puzzle's tables only once. What a case prints to standard output goes to standard
/// error. Workers exit when the main process ends, even if it is killed.
///
/// A search that stops itself can report its counts and its best solution so far. To give it that
/// chance, the hard limits have a margin:
///
/// | Limit | The worker is ended at | Not counted |
/// | --- | --- | --- |
/// | `--timeout` | The limit, plus 10%, plus 200 ms | Time in `Puzzle::prepare` and `Context::set_up` |
/// | `--max-memory` | The limit, plus 4 MiB, checked every 2 ms | Memory that the worker had before its first case |
///
/// Earlier cases may have left memory in a worker. So a case that passes the memory limit there
/// gets a second try in a new worker.
///
/// A crash is logged like any other error. But if the worker ran out of memory or was ended by a
/// signal from outside, a resumed run solves its case again.
///
/// Isolation has these limits:
///
/// - The puzzle's framing and its checker still run in the main process.
/// - If the puzzle starts other programs, they are not limited or ended.
/// - On macOS and Windows, do not rebuild the program during a run, because new workers would start
///   from the new file.
/// - On Windows, memory that is allocated and freed between two checks goes unnoticed. A worker
///   that is ended from the Task Manager is logged as a crash. Wildcards in the puzzle's own
///   options are not expanded for workers.
///
/// # `--resume`
///
/// A resumed run gives the answers, the messages about cases and the exit code of an uninterrupted
/// run, in any format. A case from the log keeps its logged time. A case that needs almost exactly
/// its timeout may end differently on each run. To stop the same cases everywhere, use
/// `--max-states`.
///
/// Stopped cases are retried last, once the whole input is read and every other case has started.
/// Those that were stopped least often go first. So a job that is killed every few hours still
/// reaches every case. If a case is stopped again, but an earlier attempt got further, that attempt
/// is printed. So a finished first part, or the best answer of an anytime search, is not lost.
///
/// An entry matches a case if all of these are unchanged:
///
/// - the case's text and its number in the file;
/// - the file's header, if the puzzle has headers;
/// - the puzzle, its own options, the algorithm and `--part`;
/// - the program's executable;
/// - each file that one of the puzzle's options names, or that lies directly in a folder that it
///   names.
///
/// The file's name, its line endings, the budgets and `--jobs` may change. Entries that match no
/// case stay in the log. You can join logs with `cat`, in any order.
///
/// `--trust-log` ignores changes to the executable and to the options' files. It also uses the logs
/// of earlier releases.
///
/// A run warns if the log has none of its cases, or has different answers for one case. To solve
/// some cases again, remove their lines, for example with `grep -v '"status":"error"'`.
///
/// A kill can cut the last entry short, and a power cut can replace recent entries with NUL bytes.
/// A run skips such damage anywhere in the log. The log is synced to disk when the run ends, so a
/// power cut before that may lose recent entries.
///
/// A run exits with 2, and leaves the file unchanged, if a line is not a log entry, is of a later
/// version, or is too long for the available memory. It also exits with 2 as soon as it cannot
/// write the log.
///
/// # `check` and `judge`
///
/// `check` ignores line ends, trailing spaces and final blank lines. If an answer still differs and
/// the puzzle has a checker, the checker decides. `--exact` compares bytes instead.
///
/// `judge` never solves a case. It exits with 2 if known answers are missing or left over, or if
/// the puzzle's [parser](crate::harness::Extras::parser) refuses a case. Given a folder as its
/// third argument, it writes the verdict to `judgemessage.txt` there.
///
/// Kattis may pass further arguments to `judge` and to `validate --kattis`. The puzzle's own
/// options among them take effect. The others are ignored with a warning, and `validate` then reads
/// standard input.
///
/// # `compare`
///
/// Keep one log for each algorithm. The exit code is 1 if some answers differ, and 2 if nothing
/// could be compared. All the runs are held in memory.
///
/// Two results agree if they have the same status and, if they are solutions, the same text. If the
/// puzzle has a checker, two different solutions also agree when the checker accepts each against
/// the other. For that, the input must still be at its recorded path. Two errors are not compared,
/// since neither is an answer.
///
/// If one log has several results for a case, they must agree too, even if their options differ. If
/// the case was edited between its entries, only the entries for its last text count.
///
/// After the verdict, `compare` lists what it left out: cases that a run stopped or lacks, cases
/// that have only errors, and cases whose input changed between the runs. Only a log can show such
/// a change for certain. With JSON records or older logs, the answers count as different, and
/// `compare` points out any sign that the input changed.
///
/// In the output, a case is *answered* if it is solved or proved unsolvable. For each case that all
/// runs answered, `compare` divides a run's time by the first run's time. The column `time` is the
/// geometric mean of these ratios, and `states` is computed likewise. A case that expanded no
/// states counts as one state, so that its ratio is defined.
///
/// `--plot FILE.svg` draws how many cases each run would answer with a given timeout. JSON records
/// have times only if they were made with `--times`.
///
/// # `explain`
///
/// On the page, a second algorithm runs for up to 200,000 states. To mark the moves for playing,
/// `explain` explores up to 300,000 states around the solution, for up to five seconds. A page that
/// would be too large keeps the start of the search, and the states nearest to the solution.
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
