//! Passes what a worker prints on to the parent's standard error.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, JoinHandle};

use crate::harness::output::Console;

/// Text is passed on in pieces of at most this size, even if it has no line end.
const MOST_BYTES: u64 = 64 << 10;
/// A byte that UTF-8 never has.
const END: u8 = 0xFF;

/// A thread that reads the pipe to which a worker prints.
///
/// A program that the puzzle has started may keep that pipe open after the worker has died. So the
/// thread does not wait for the pipe to close, but for an [`END`] that the parent writes itself.
#[derive(Debug)]
pub struct Relay {
    pipe: PipeWriter,
    is_ending: Arc<AtomicBool>,
    thread: JoinHandle<Option<Crash>>,
}

/// A cause of a crash that the exit status does not show.
#[derive(Clone, Copy, Debug)]
pub enum Crash {
    StackOverflow,
    OutOfMemory,
}

impl Relay {
    /// Also returns the pipe for the worker to print to.
    pub fn start(console: &Console) -> io::Result<(Self, PipeWriter)> {
        let ((source, pipe), is_ending) = (io::pipe()?, Arc::<AtomicBool>::default());
        let (console, flag, for_worker) = (console.clone(), is_ending.clone(), pipe.try_clone()?);
        let thread = thread::Builder::new().spawn(move || pass_on(source, &flag, &console))?;
        Ok((Self { pipe, is_ending, thread }, for_worker))
    }

    /// Waits until all that the dead worker printed is passed on. Gives the crash that it announced.
    pub fn finish(mut self) -> Option<Crash> {
        self.is_ending.store(true, SeqCst);
        _ = self.pipe.write_all(&[END, b'\n']);
        self.thread.join().ok()?
    }
}

fn pass_on(source: PipeReader, is_ending: &AtomicBool, console: &Console) -> Option<Crash> {
    let (mut source, mut crash) = (BufReader::new(source), None);
    loop {
        let mut line = Vec::new();
        let length = source.by_ref().take(MOST_BYTES).read_until(b'\n', &mut line).unwrap_or(0);
        let end = line.iter().rposition(|&byte| byte == END).filter(|_| is_ending.load(SeqCst));
        let text = String::from_utf8_lossy(&line[..end.unwrap_or(length)]);
        crash = Crash::announced_by(&text).or(crash);
        console.tell(&text);
        if end.is_some() || length == 0 {
            return crash;
        }
    }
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
