//! Removes unfinished files before the process ends on Ctrl-C, SIGTERM or SIGHUP.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock, mpsc};
use std::time::Duration;
use std::{io, thread};

use indicatif::ProgressBar;

use crate::files;

const INTERRUPTED: i32 = 130;
const MOST_WAIT_FOR_BAR: Duration = Duration::from_millis(100);

static HAS_FIXED_EXIT_CODE: AtomicBool = AtomicBool::new(false);

/// The signal that asked the process to end.
#[derive(Clone, Copy, Debug)]
struct Signal(#[cfg(unix)] i32);

/// Arranges for a handler to be set when the first draft of a file is created. Until then there is
/// nothing to clean up, and signals keep their usual effect.
pub fn protect_drafts(bar: &ProgressBar) {
    static BAR: OnceLock<ProgressBar> = OnceLock::new();
    static HANDLER: Once = Once::new();
    _ = BAR.set(bar.clone());
    // If the handler cannot be set, an interrupted run merely leaves its drafts behind.
    _ = files::BEFORE_DRAFT.set(|| HANDLER.call_once(|| _ = set_handler(|it| it.exit(BAR.wait()))));
}

/// From now on, SIGTERM and SIGHUP end the process with the code 130, as `--out-dir` promises.
pub fn fix_exit_code() {
    HAS_FIXED_EXIT_CODE.store(true, Relaxed);
    files::BEFORE_DRAFT.get().inspect(|set_handler| set_handler());
}

impl Signal {
    fn exit(self, bar: &'static ProgressBar) -> ! {
        let _no_new_drafts = files::remove_drafts();
        // A blocked write to standard error holds the bar's lock, so do not wait for it for ever.
        let (cleared, clearing) = mpsc::channel();
        _ = thread::Builder::new().spawn(move || {
            bar.finish_and_clear();
            cleared.send(())
        });
        _ = clearing.recv_timeout(MOST_WAIT_FOR_BAR);
        // Die of the signal, as without a handler. That is how a shell knows to leave its loop, and
        // how the parent of a worker tells an interrupt from a crash.
        #[cfg(unix)]
        if self.0 == signal_hook::consts::SIGINT || !HAS_FIXED_EXIT_CODE.load(Relaxed) {
            _ = signal_hook::low_level::emulate_default_handler(self.0);
        }
        std::process::exit(INTERRUPTED)
    }
}

/// Calls `handler` on another thread when a signal arrives. A signal that was ignored when the
/// process started, as under `nohup` or after `&` in a script, stays ignored.
#[cfg(unix)]
fn set_handler(handler: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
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
fn set_handler(handler: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    ctrlc::try_set_handler(move || handler(Signal())).map_err(io::Error::other)
}
