//! Ends the process tidily on Ctrl-C, SIGTERM or SIGHUP.

use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use indicatif::ProgressBar;

const INTERRUPTED: i32 = 130;
const MOST_WAIT_FOR_BAR: Duration = Duration::from_millis(100);

pub fn exit(bar: ProgressBar) -> ! {
    // The bar is locked for as long as a write to standard error blocks.
    let (cleared, clearing) = mpsc::channel();
    _ = thread::Builder::new().spawn(move || {
        bar.finish_and_clear();
        cleared.send(())
    });
    _ = clearing.recv_timeout(MOST_WAIT_FOR_BAR);
    std::process::exit(INTERRUPTED)
}

/// A signal that the process was started to ignore, by `nohup` or by `&` in a script, stays so.
#[cfg(unix)]
pub fn set_handler(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Only Linux tells safe code. Elsewhere `nohup` has to be assumed.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let is_heeded = |signal: &i32| ignored.unwrap_or(1 << (SIGHUP - 1)) >> (signal - 1) & 1 == 0;

    let heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_heeded);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler())).map(drop)
}

#[cfg(not(unix))]
pub fn set_handler(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::try_set_handler(handler).map_err(io::Error::other)
}
