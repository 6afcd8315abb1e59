//! A deadline that can be checked before every expansion.
//!
//! Reading the clock takes as long as a cheap expansion, and reading it less often would miss the
//! moment when expansions turn slow. So a long search leaves the clock to a sleeping thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

/// After this many readings of the clock, a thread is cheap in comparison.
const READINGS_BEFORE_TIMER: u32 = 1 << 14;

#[derive(Clone, Debug)]
pub struct Deadline {
    pub at: Instant,
    readings: u32,
    timer: Option<Timer>,
}

#[derive(Clone, Debug)]
struct Timer {
    has_expired: Arc<AtomicBool>,
    /// The thread ends when the last clone of this is dropped.
    _keep_alive: mpsc::Sender<()>,
}

impl Deadline {
    pub fn new(at: Instant) -> Self {
        Self { at, readings: 0, timer: None }
    }

    #[inline]
    pub fn has_passed(&mut self) -> bool {
        match &self.timer {
            Some(timer) => timer.has_expired.load(Relaxed),
            None => self.read_clock(),
        }
    }

    fn read_clock(&mut self) -> bool {
        self.readings = self.readings.wrapping_add(1);
        if self.readings == READINGS_BEFORE_TIMER {
            self.start_timer();
        }
        Instant::now() >= self.at
    }

    /// Clones made from now on share the timer. Where no thread can start, the clock still serves.
    pub fn start_timer(&mut self) {
        if self.timer.is_some() {
            return;
        }
        let (keep_alive, dropped) = mpsc::channel();
        let has_expired = Arc::new(AtomicBool::new(Instant::now() >= self.at));
        let (at, flag) = (self.at, has_expired.clone());
        let sleeper = thread::Builder::new().name("search deadline".into()).spawn(move || {
            _ = dropped.recv_timeout(at.saturating_duration_since(Instant::now()));
            flag.store(true, Relaxed);
        });
        self.timer = sleeper.ok().map(|_| Timer { has_expired, _keep_alive: keep_alive });
    }
}
