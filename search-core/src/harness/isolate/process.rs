//! One worker process, as the parent sees it.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::{env, mem};

use serde::Serialize;

use super::protocol::{Reply, Request, Settings, WORKER_FLAG};
use crate::harness::batch::STACK_BYTES;
use crate::harness::input::{Case, Header};
use crate::harness::output::{Attempt, Console};
use crate::model::Reason;

/// What a puzzle prints is passed on in pieces of at most this size, even if it has no line end.
const MOST_PRINTED_BYTES: u64 = 64 << 10;

/// Dropping this value kills the process.
#[derive(Debug)]
pub struct Process {
    child: Child,
    input: PipeWriter,
    /// The worker's standard output and standard error.
    output: BufReader<PipeReader>,
    marker: String,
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

/// A cause of a crash that the exit status does not show.
#[derive(Clone, Copy, Debug)]
pub enum Crash {
    StackOverflow,
    OutOfMemory,
}

impl Crash {
    /// Recognises the line that Rust prints before it aborts.
    fn announced_by(line: &str) -> Option<Self> {
        if line.contains("has overflowed its stack") {
            Some(Self::StackOverflow)
        } else if line.contains("memory allocation of ") && line.contains(" bytes failed") {
            Some(Self::OutOfMemory)
        } else {
            None
        }
    }
}

impl Process {
    pub fn spawn(marker: &str, threads: usize, console: &Console) -> io::Result<Self> {
        let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
        let child = this_program()?
            .args(env::args_os().skip(1))
            .arg(WORKER_FLAG)
            // These two configure rayon's global pool, which starts only if a search needs it.
            .env("RAYON_NUM_THREADS", threads.to_string())
            .env("RUST_MIN_STACK", env::var("RUST_MIN_STACK").unwrap_or(STACK_BYTES.to_string()))
            .stdin(stdin)
            .stderr(stdout.try_clone()?)
            .stdout(stdout)
            .spawn()?;
        let (output, console) = (BufReader::new(output), console.clone());
        Ok(Self { child, input, output, marker: marker.into(), header: None, console })
    }

    /// Sends the settings, and waits until the worker is ready.
    pub fn greet(&mut self, settings: &Settings) -> Result<(), Death> {
        match self.exchange(settings) {
            Err(Death::Crashed(status, _)) => {
                Err(Death::Unusable(io::Error::other(format!("it ended with {status}"))))
            }
            result => result.map(drop),
        }
    }

    pub fn if_alive(mut self) -> Option<Self> {
        matches!(self.child.try_wait(), Ok(None)).then_some(self)
    }

    pub fn solve(&mut self, case: &Case<'_>) -> Result<Attempt, Death> {
        let known = mem::replace(&mut self.header, case.header.cloned());
        let is_new = |header: &&Arc<Header>| known.is_none_or(|known| !Arc::ptr_eq(&known, header));
        let new_header = case.header.filter(is_new);
        let request = Request {
            number: case.number,
            text: case.original().into(),
            new_header: new_header.map(|header| header.contents.as_case("").original().into()),
        };
        match self.exchange(&request)? {
            Reply::Finished(attempt) => Ok(*attempt),
            Reply::OverLimit(reason) => Err(Death::OverLimit(reason)),
            Reply::Ready => Err(Death::Unusable(io::ErrorKind::InvalidData.into())),
        }
    }

    fn exchange(&mut self, message: &impl Serialize) -> Result<Reply, Death> {
        let mut line = serde_json::to_vec(message).expect("a message has only plain fields");
        line.push(b'\n');
        // The write fails only if the worker has died, and its output then tells why.
        _ = self.input.write_all(&line);

        let mut crash = None;
        if let Some(reply) = self.read_reply(&mut crash).map_err(Death::Unusable)? {
            return Ok(reply);
        }
        let status = self.child.wait().map_err(Death::Unusable)?;
        Err(if was_killed(status) { Death::Killed(status) } else { Death::Crashed(status, crash) })
    }

    /// Reads up to the next reply, or returns `None` if the worker dies first. Any other text goes
    /// to standard error. If that text announces a crash, the cause is stored in `crash`.
    fn read_reply(&mut self, crash: &mut Option<Crash>) -> io::Result<Option<Reply>> {
        let (mut line, mut holds_blank_line) = (Vec::new(), false);
        loop {
            line.clear();
            if self.output.by_ref().take(MOST_PRINTED_BYTES).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            if line.starts_with(self.marker.as_bytes()) {
                if !line.ends_with(b"\n") {
                    self.output.read_until(b'\n', &mut line)?;
                }
                // A reply without its line end was cut off by the worker's death.
                let json = line[self.marker.len()..].strip_suffix(b"\n");
                return Ok(json.map(serde_json::from_slice).transpose()?);
            }
            // The worker writes a line end before each reply. So a blank line is held back until
            // the next line shows that the puzzle printed it.
            if mem::replace(&mut holds_blank_line, line == b"\n") {
                self.console.tell("\n");
            }
            if !holds_blank_line {
                let printed = String::from_utf8_lossy(&line);
                *crash = Crash::announced_by(&printed).or(*crash);
                self.console.tell(&printed);
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// On Linux this is the running build, even if its file has since been replaced by a new build.
#[cfg(target_os = "linux")]
fn this_program() -> io::Result<Command> {
    let mut command = Command::new("/proc/self/exe");
    std::os::unix::process::CommandExt::arg0(
        &mut command,
        env::args_os().next().unwrap_or_default(),
    );
    Ok(command)
}

#[cfg(not(target_os = "linux"))]
fn this_program() -> io::Result<Command> {
    env::current_exe().map(Command::new)
}

#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};

    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    matches!(signal, Some(SIGHUP | SIGINT | SIGKILL | SIGQUIT | SIGTERM))
}

/// On Windows, only Ctrl-C can be told from a crash.
#[cfg(not(unix))]
fn was_killed(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}
