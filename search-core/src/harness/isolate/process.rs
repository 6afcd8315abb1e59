//! One worker process, as the parent sees it.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::mem;
use std::process::{Child, ExitStatus};
use std::sync::Arc;

use serde::Serialize;

use super::protocol::{Reply, Request, Settings, WORKER_FLAG};
use super::relay::{Crash, Relay};
use crate::harness::executable;
use crate::harness::input::{Case, Header};
use crate::harness::output::{Attempt, Console};
use crate::harness::puzzle::FinishedPart;
use crate::model::Reason;

/// Dropping this value kills the process.
#[derive(Debug)]
pub struct Process {
    child: Child,
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    /// `None` once the worker has died.
    relay: Option<Relay>,
    /// The last header that the worker was sent.
    header: Option<Arc<Header>>,
    console: Console,
}

/// Why a worker gave no result for a case.
#[derive(Debug)]
pub enum Death {
    OverLimit(Reason),
    Crashed(ExitStatus, Option<Crash>),
    /// A user or the system ended the worker.
    Killed(ExitStatus),
    /// The worker could not be started, or its reply could not be read.
    Unusable(io::Error),
}

impl Process {
    pub fn spawn(console: &Console) -> io::Result<Self> {
        let ((stdin, requests), (replies, stdout)) = (io::pipe()?, io::pipe()?);
        let (relay, stderr) = Relay::start(console)?;
        let mut call = executable::same_call()?;
        let child = call.arg(WORKER_FLAG).stdin(stdin).stdout(stdout).stderr(stderr).spawn()?;
        let (replies, console) = (BufReader::new(replies), console.clone());
        Ok(Self { child, requests, replies, relay: Some(relay), header: None, console })
    }

    /// Sends the settings, and waits until the worker is ready.
    pub fn greet(&mut self, settings: &Settings) -> Result<(), Death> {
        self.send(settings);
        match self.receive() {
            Err(Death::Crashed(status, _)) => {
                Err(Death::Unusable(io::Error::other(format!("it ended with {status}"))))
            }
            result => result.map(drop),
        }
    }

    pub fn if_alive(mut self) -> Option<Self> {
        matches!(self.child.try_wait(), Ok(None)).then_some(self)
    }

    /// Solves `case`. Each part of its answer is added to `parts` as soon as it is finished.
    pub fn solve(
        &mut self,
        case: &Case<'_>,
        parts: &mut Vec<FinishedPart>,
    ) -> Result<Attempt, Death> {
        let known = mem::replace(&mut self.header, case.header.cloned());
        let is_new = |header: &&Arc<Header>| known.is_none_or(|known| !Arc::ptr_eq(&known, header));
        let new_header = case.header.filter(is_new);
        self.send(&Request {
            number: case.number,
            text: case.original().into(),
            new_header: new_header.map(|header| header.contents.as_case("").original().into()),
        });
        loop {
            match self.receive()? {
                Reply::Part(part) => parts.push(part),
                Reply::Finished(attempt) => return Ok(*attempt),
                Reply::OverLimit(reason) => return Err(Death::OverLimit(reason)),
                Reply::Ready => return Err(Death::Unusable(io::ErrorKind::InvalidData.into())),
            }
        }
    }

    fn send(&mut self, message: &impl Serialize) {
        let mut line = serde_json::to_vec(message).expect("a message has only plain fields");
        line.push(b'\n');
        // The write fails only if the worker has died, and `receive` then tells why.
        _ = self.requests.write_all(&line);
    }

    fn receive(&mut self) -> Result<Reply, Death> {
        loop {
            let mut line = Vec::new();
            self.replies.read_until(b'\n', &mut line).map_err(Death::Unusable)?;
            if !line.ends_with(b"\n") {
                return Err(self.cause_of_death());
            }
            match serde_json::from_slice(&line) {
                Ok(reply) => return Ok(reply),
                // The program's `main` has printed this, before the worker took over the pipe.
                Err(_) if line != b"\n" => self.console.tell(&String::from_utf8_lossy(&line)),
                Err(_) => {}
            }
        }
    }

    fn cause_of_death(&mut self) -> Death {
        match self.child.wait() {
            Ok(status) if was_killed(status) => Death::Killed(status),
            Ok(status) => Death::Crashed(status, self.relay.take().and_then(Relay::finish)),
            Err(error) => Death::Unusable(error),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        self.relay.take().map(Relay::finish);
    }
}

/// A fault in the program raises one of a few signals. Any other signal comes from outside, as when
/// a job scheduler sends `SIGXCPU` or `SIGUSR1`.
#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};

    let faults = [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP];
    std::os::unix::process::ExitStatusExt::signal(&status).is_some_and(|it| !faults.contains(&it))
}

/// On Windows, only Ctrl-C can be told from a crash.
#[cfg(not(unix))]
fn was_killed(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}
