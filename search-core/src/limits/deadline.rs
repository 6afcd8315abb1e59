//! A deadline that can be checked before every expansion.
//!
//! Reading the clock takes as long as a cheap expansion. Reading it only every thousandth time would
//! be late whenever expansions turn slow. So a long search starts a thread that sleeps until the
//! deadline and then sets a flag, and from then on the search reads only that flag.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use super::Instant;

/// Starting a thread takes much less time than this many readings of the clock.
const READINGS_BEFORE_TIMER: u32 = 1 << 14;

/// A sleeping thread may wake late. That would spoil a short slice of time, such as a game gives a
/// search in each frame, so a deadline this near is always read from the clock.
const TOO_NEAR_FOR_TIMER: Duration = Duration::from_millis(20);

#[derive(Clone, Debug)]
pub struct Deadline {
    at: Instant,
    readings: u32,
    timer: Option<Timer>,
}

#[derive(Clone, Debug)]
struct Timer {
    has_expired: Arc<AtomicBool>,
    /// Dropping the last clone of this sender wakes the thread, which then ends. Its type is
    /// hidden so that a user's crate does not compile the code that drops a channel.
    _keep_alive: Arc<dyn Debug + Send + Sync + RefUnwindSafe>,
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

    /// Starts the thread, which later clones of this deadline share. If no thread can be started, the
    /// deadline goes on reading the clock.
    pub fn start_timer(&mut self) {
        let left = self.at.saturating_duration_since(Instant::now());
        if self.timer.is_some() || left < TOO_NEAR_FOR_TIMER {
            return;
        }
        let (keep_alive, dropped) = mpsc::channel::<()>();
        let has_expired = Arc::new(AtomicBool::new(false));
        let (at, flag) = (self.at, has_expired.clone());
        let sleeper = thread::Builder::new().name("search deadline".into()).spawn(move || {
            _ = dropped.recv_timeout(at.saturating_duration_since(Instant::now()));
            flag.store(true, Relaxed);
        });
        self.timer = sleeper.ok().map(|_| Timer { has_expired, _keep_alive: Arc::new(keep_alive) });
    }
}
