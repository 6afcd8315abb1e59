//! Cleans up before the process ends on Ctrl-C, SIGTERM or SIGHUP.

use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use indicatif::ProgressBar;

const INTERRUPTED: i32 = 130;
const MOST_WAIT_FOR_BAR: Duration = Duration::from_millis(100);

/// The signal that asked the process to end.
#[derive(Clone, Copy, Debug)]
pub struct Signal(#[cfg(unix)] i32);

impl Signal {
    /// Clears the progress bar, and ends the process.
    pub fn exit(self, bar: ProgressBar) -> ! {
        // A blocked write to standard error holds the bar's lock, so do not wait for it for ever.
        let (cleared, clearing) = mpsc::channel();
        _ = thread::Builder::new().spawn(move || {
            bar.finish_and_clear();
            cleared.send(())
        });
        _ = clearing.recv_timeout(MOST_WAIT_FOR_BAR);
        // After Ctrl-C, a shell leaves its loop or script only if the program died of the signal.
        #[cfg(unix)]
        if self.0 == signal_hook::consts::SIGINT {
            _ = signal_hook::low_level::emulate_default_handler(self.0);
        }
        std::process::exit(INTERRUPTED)
    }
}

/// Calls `handler` on another thread when a signal arrives. A signal that was ignored when the
/// process started, as under `nohup` or after `&` in a script, stays ignored.
#[cfg(unix)]
pub fn set_handler(handler: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Only Linux lets safe code find out which signals are ignored. Elsewhere, assume `nohup`.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let is_handled = |signal: &i32| ignored.unwrap_or(1 << (SIGHUP - 1)) >> (signal - 1) & 1 == 0;

    let handled = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_handled);
    let mut signals = signal_hook::iterator::Signals::new(handled)?;
    thread::Builder::new().spawn(move || signals.forever().map(Signal).for_each(handler)).map(drop)
}

#[cfg(not(unix))]
pub fn set_handler(handler: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    ctrlc::try_set_handler(move || handler(Signal())).map_err(io::Error::other)
}
