//! The program of a worker process.
//!
//! One thread reads the parent's requests, and one solves them. The main thread is the watchdog.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::{process, thread};

use filedescriptor::{FileDescriptor, StdioDescriptor};
use serde::de::DeserializeOwned;

use super::protocol::{Reply, Request, Settings};
use super::watchdog::Watchdog;
use crate::files;
use crate::harness::batch::STACK_BYTES;
use crate::harness::input::{Case, Header};
use crate::harness::output::Attempt;
use crate::harness::puzzle::{FinishedPart, Limits, Listener, Mode, Program, Solver};
use crate::model::Reason;

/// A worker's connection to its parent.
#[derive(Debug)]
pub struct Parent {
    requests: Receiver<String>,
    replies: File,
    limits: Limits,
}

impl Parent {
    /// Takes over the pipes, and reads the settings. Call it before any of the puzzle's code.
    ///
    /// The process ends when the pipe of requests closes. The system closes that pipe however the
    /// parent dies, so no worker outlives its parent.
    pub fn connect() -> Self {
        let (pipe, replies) = take_pipes().unwrap_or_else(|error| fail(&*error));
        let (sender, requests) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(pipe)
                .lines()
                .map_while(Result::ok)
                .for_each(|line| _ = sender.send(line));
            exit(0)
        });
        let Settings { limits, threads } = next(&requests);
        // This fails only if the program's `main` has set up the pool in its own way.
        _ = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES)
            .build_global();
        Self { requests, replies, limits }
    }

    /// Solves the parent's cases until the process ends.
    pub fn serve(self, program: Program) -> ! {
        // `top` and `pgrep` would otherwise call the process `exe`, after the path that started it.
        #[cfg(target_os = "linux")]
        let _ = std::fs::write("/proc/self/comm", program.description.name);

        let Self { requests, replies, limits } = self;
        let worker = Arc::new(Worker { replies: replies.into(), watchdog: Watchdog::new(limits) });
        let (mut solver, shared) = (Solver::new(program, limits, Mode::Solve), worker.clone());
        solver.set_listener(worker.clone());
        let thread = thread::Builder::new().name("solver".into()).stack_size(STACK_BYTES);
        let solve = move || {
            let _exit_on_panic = ExitOnDrop;
            shared.solve_all(solver, &requests)
        };
        thread.spawn(solve).unwrap_or_else(|error| fail(&error));
        worker.watchdog.watch(|reason| worker.exit_over_limit(reason))
    }
}

/// Moves the pipes of requests and replies to handles that no other program inherits. Standard input
/// is then empty, and standard output goes where standard error goes.
fn take_pipes() -> Result<(File, File), Box<dyn std::error::Error>> {
    let (empty, _) = io::pipe()?;
    let requests = FileDescriptor::redirect_stdio(&empty, StdioDescriptor::Stdin)?;
    let replies = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)?;
    let mut replies = replies.as_file()?;
    // Ends any line that the program's `main` has begun.
    replies.write_all(b"\n")?;
    Ok((requests.as_file()?, replies))
}

/// What the solving thread and the watchdog's thread share.
#[derive(Debug)]
struct Worker {
    replies: Mutex<File>,
    watchdog: Watchdog,
}

impl Worker {
    fn solve_all(&self, mut solver: Solver, requests: &Receiver<String>) {
        let (framing, mut scratch, mut header) = (solver.puzzle().framing, String::new(), None);
        self.send(&Reply::Ready);
        loop {
            let request: Request<'_> = next(requests);
            if let Some(text) = request.new_header {
                let contents = Case::rebuild(&text, &framing.verbatim(), &mut scratch).to_owned();
                header = Some(Arc::new(Header { contents, prepared: None.into() }));
            }
            let mut case = Case::rebuild(&request.text, &framing, &mut scratch);
            (case.number, case.header) = (request.number, header.as_ref());

            self.watchdog.begin_case();
            let attempt = Attempt::new(&mut solver, &case);
            _ = io::stdout().flush();
            match self.watchdog.end_case(&attempt) {
                Some(reason) => self.exit_over_limit(reason),
                None => self.send(&Reply::Finished(attempt.into())),
            }
        }
    }

    fn exit_over_limit(&self, reason: Reason) -> ! {
        self.send(&Reply::OverLimit(reason));
        exit(0)
    }

    fn send(&self, reply: &Reply) {
        let line = serde_json::to_string(reply).expect("a reply has only strings for keys") + "\n";
        // The write fails only if the parent is gone, and this process is then about to end.
        _ = self.replies.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
    }
}

impl Listener for Worker {
    fn on_part(&self, part: &FinishedPart) {
        self.send(&Reply::Part(part.clone()));
    }

    fn on_set_up(&self, is_running: bool) {
        self.watchdog.pause_clock(is_running);
    }
}

fn next<T: DeserializeOwned>(requests: &Receiver<String>) -> T {
    serde_json::from_str(&requests.recv().unwrap_or_default()).unwrap_or_else(|error| fail(&error))
}

/// Ends the process if the solving thread dies, as it does when the puzzle's `Clone` or `Drop`
/// panics. The parent would otherwise wait for a reply forever.
struct ExitOnDrop;

impl Drop for ExitOnDrop {
    fn drop(&mut self) {
        const RUSTS_CODE_FOR_A_PANIC: i32 = 101;
        exit(RUSTS_CODE_FOR_A_PANIC)
    }
}

fn fail(error: &dyn std::error::Error) -> ! {
    eprintln!("error: this worker process cannot continue: {error}");
    exit(2)
}

fn exit(code: i32) -> ! {
    let _no_new_drafts = files::remove_drafts();
    process::exit(code)
}
