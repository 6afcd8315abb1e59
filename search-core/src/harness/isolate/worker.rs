//! The program of a worker process.
//!
//! One thread reads the parent's requests, and one solves them. The main thread is the watchdog.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{process, thread};

use serde::de::DeserializeOwned;

use super::protocol::{Reply, Request, Settings};
use super::watchdog::Watchdog;
use crate::harness::batch::STACK_BYTES;
use crate::harness::input::{Case, Header};
use crate::harness::output::Attempt;
use crate::harness::puzzle::{Mode, Puzzle, Solver};
use crate::model::Reason;

/// The lines that the parent sends.
#[derive(Debug)]
pub struct Requests(Receiver<String>);

impl Requests {
    /// Starts a thread that reads standard input, and that ends the process when the input closes.
    /// The system closes that pipe however the parent dies, so no worker outlives its parent.
    pub fn listen() -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).for_each(|line| _ = sender.send(line));
            process::exit(0)
        });
        Self(receiver)
    }

    /// Solves the parent's cases until the process ends.
    pub fn serve<P: Puzzle>(self, puzzle: P) -> ! {
        // `top` and `pgrep` would otherwise call the process `exe`, after the path that started it.
        #[cfg(target_os = "linux")]
        let _ = std::fs::write("/proc/self/comm", puzzle.program_name());

        let Settings { marker, limits } = self.next();
        let replies = Replies::new(marker).unwrap_or_else(|error| fail(&error));
        let (watchdog, solver) = (Watchdog::new(limits), Solver::new(puzzle, limits, Mode::Solve));
        thread::scope(|scope| {
            let solve = || {
                let _exit_on_panic = ExitOnDrop;
                self.solve_all(solver, &watchdog, &replies)
            };
            let thread = thread::Builder::new().name("solver".into()).stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, solve).unwrap_or_else(|error| fail(&error));
            watchdog.watch(|reason| replies.exit_over_limit(reason))
        })
    }

    fn solve_all<P: Puzzle>(self, mut solver: Solver<P>, watchdog: &Watchdog, replies: &Replies) {
        let (framing, mut scratch, mut header) = (solver.framing(), String::new(), None);
        replies.send(&Reply::Ready);
        loop {
            let request: Request<'_> = self.next();
            if let Some(text) = request.new_header {
                let contents = Case::rebuild(&text, &framing.verbatim(), &mut scratch).to_owned();
                header = Some(Arc::new(Header { contents, prepared: None.into() }));
            }
            let mut case = Case::rebuild(&request.text, &framing, &mut scratch);
            (case.number, case.header) = (request.number, header.as_ref());

            watchdog.begin_case();
            let attempt = Attempt::new(&mut solver, &case);
            match watchdog.end_case(&attempt) {
                Some(reason) => replies.exit_over_limit(reason),
                None => replies.send(&Reply::Finished(attempt.into())),
            }
        }
    }

    fn next<T: DeserializeOwned>(&self) -> T {
        let line = self.0.recv().unwrap_or_default();
        serde_json::from_str(&line).unwrap_or_else(|error| fail(&error.into()))
    }
}

/// Writes to the parent.
struct Replies {
    /// A second handle of standard output, which needs no lock.
    pipe: File,
    marker: String,
}

impl Replies {
    fn new(marker: String) -> io::Result<Self> {
        #[cfg(unix)]
        let pipe = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let pipe = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        Ok(Self { pipe: pipe.into(), marker })
    }

    /// Holds the locks of both streams, so that no thread of the puzzle prints into a long reply.
    fn send(&self, reply: &Reply) {
        let (mut stdout, _stderr) = (io::stdout().lock(), io::stderr().lock());
        _ = stdout.flush();
        self.write(reply);
    }

    /// Takes no lock, because a stuck puzzle may hold it. A pipe does not split a write this short.
    fn exit_over_limit(&self, reason: Reason) -> ! {
        self.write(&Reply::OverLimit(reason));
        process::exit(0)
    }

    fn write(&self, reply: &Reply) {
        let json = serde_json::to_string(reply).expect("a reply has only strings for keys");
        // The write fails only if the parent is gone, and `listen` then ends this process.
        _ = (&self.pipe).write_all(format!("\n{}{json}\n", self.marker).as_bytes());
    }
}

/// Ends the process if the solving thread dies, as it does when the puzzle's `Clone` or `Drop`
/// panics. The parent would otherwise wait for a reply forever.
struct ExitOnDrop;

impl Drop for ExitOnDrop {
    fn drop(&mut self) {
        const RUSTS_CODE_FOR_A_PANIC: i32 = 101;
        process::exit(RUSTS_CODE_FOR_A_PANIC)
    }
}

fn fail(error: &io::Error) -> ! {
    eprintln!("error: this worker process cannot continue: {error}");
    process::exit(2)
}
