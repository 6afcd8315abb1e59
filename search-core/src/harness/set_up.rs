//! Records that a puzzle is in `Context::set_up`, so that the hard time limit of `--isolate` can
//! leave that time out.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many set-ups are running. A worker process solves one case at a time, so one count serves
/// all its threads.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// A set-up counts as running until this value is dropped.
#[derive(Debug)]
pub struct SetUp(());

impl SetUp {
    pub fn begin() -> Self {
        RUNNING.fetch_add(1, Relaxed);
        Self(())
    }

    pub fn is_running() -> bool {
        RUNNING.load(Relaxed) > 0
    }
}

impl Drop for SetUp {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, Relaxed);
    }
}
