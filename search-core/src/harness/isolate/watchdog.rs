//! Enforces the hard limits on a worker's time and memory, from a thread of that worker.
//!
//! The case's searches have the same limits as their budget. A search that stops itself reports its
//! counts and its best solution so far, which are lost if the process must exit. The hard limits
//! therefore have a margin that lets the search stop first.
//!
//! The watchdog measures the memory in use. A limit set with `setrlimit` would also count address
//! space that is only reserved, such as the stacks of threads, and works well only on Linux.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::harness::output::{Attempt, Status};
use crate::harness::puzzle::Limits;
use crate::model::Reason;

/// A process can fill only a few megabytes in this time.
const BETWEEN_CHECKS: Duration = Duration::from_millis(2);
/// The margin of time is this plus a tenth of the limit, since a large search is slow to free.
const TIME_MARGIN: Duration = Duration::from_millis(200);
/// Covers what a case needs besides its search's tables.
const MEMORY_MARGIN: usize = 4 << 20;

#[derive(Debug)]
pub struct Watchdog {
    timeout: Option<Duration>,
    /// The size in bytes that the whole process may reach.
    most_memory: Option<usize>,
    /// `None` between cases.
    clock: Mutex<Option<Clock>>,
}

/// The time that a case has taken, without its set-up.
#[derive(Debug)]
struct Clock {
    spent: Duration,
    last_read: Instant,
    is_paused: bool,
}

impl Clock {
    fn read(&mut self) -> Duration {
        let now = Instant::now();
        if !self.is_paused {
            self.spent += now - self.last_read;
        }
        self.last_read = now;
        self.spent
    }
}

impl Watchdog {
    /// The memory that the process already uses does not count against the limit.
    pub fn new(limits: Limits) -> Self {
        let most_memory =
            limits.max_memory.map(|limit| limit.saturating_add(memory_used() + MEMORY_MARGIN));
        Self { timeout: limits.timeout, most_memory, clock: Mutex::default() }
    }

    pub fn begin_case(&self) {
        *self.clock() =
            Some(Clock { spent: Duration::ZERO, last_read: Instant::now(), is_paused: false });
    }

    pub fn pause_clock(&self, is_paused: bool) {
        if let Some(clock) = &mut *self.clock() {
            clock.read();
            clock.is_paused = is_paused;
        }
    }

    /// Returns the limit that the case passed without being stopped, if there is one.
    pub fn end_case(&self, attempt: &Attempt) -> Option<Reason> {
        *self.clock() = None;
        if attempt.status == Status::Stopped {
            return None;
        }
        self.passed_limit(|timeout| attempt.seconds > timeout.as_secs_f64())
    }

    /// Calls `exit`, which must end the process, as soon as a running case passes a hard limit.
    pub fn watch(&self, exit: impl Fn(Reason)) -> ! {
        while self.timeout.is_none() && self.most_memory.is_none() {
            thread::park();
        }
        loop {
            thread::sleep(BETWEEN_CHECKS);
            // The lock is held during `exit`, so the case cannot end and send a second reply.
            if let Some(clock) = &mut *self.clock()
                && let Some(reason) = self.passed_limit(|timeout| {
                    clock.read().saturating_sub(TIME_MARGIN + timeout / 10) > timeout
                })
            {
                exit(reason);
            }
        }
    }

    fn passed_limit(&self, is_late: impl FnOnce(Duration) -> bool) -> Option<Reason> {
        if self.most_memory.is_some_and(|most| memory_used() > most) {
            Some(Reason::Memory)
        } else {
            self.timeout.is_some_and(is_late).then_some(Reason::Time)
        }
    }

    fn clock(&self) -> MutexGuard<'_, Option<Clock>> {
        self.clock.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The most physical memory that this process has ever used, in bytes. Reading the peak catches
/// memory that was allocated and freed between two checks. `getrusage` also has a peak, but a
/// process inherits that figure from its parent.
///
/// Pages of files are left out. They are mostly the program's code, which is loaded when it first runs.
#[cfg(target_os = "linux")]
fn memory_used() -> usize {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    static PEAK_OF_FILES: AtomicUsize = AtomicUsize::new(0);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let [peak, files] = ["VmHWM:", "RssFile:"].map(|name| {
        let kib = status.lines().find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"));
        kib.and_then(|kib| kib.trim().parse::<usize>().ok()).map_or(0, |kib| kib << 10)
    });
    peak.saturating_sub(PEAK_OF_FILES.fetch_max(files, Relaxed).max(files))
}

/// The largest footprint that this process has ever had, in bytes. Unlike resident memory, the
/// footprint includes the pages that macOS has compressed.
#[cfg(target_os = "macos")]
fn memory_used() -> usize {
    use libproc::pid_rusage::{RUsageInfoV4, pidrusage};

    let usage = pidrusage::<RUsageInfoV4>(std::process::id().cast_signed());
    usage.map_or(0, |usage| usage.ri_lifetime_max_phys_footprint as usize)
}

/// The physical memory that this process uses now, in bytes.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn memory_used() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}
