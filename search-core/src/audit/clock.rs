//! The time of an audit, shared out among its stages: each exploration, and each check.

use std::cell::Cell;

use crate::limits::{Budget, Cancel, Instant};
use crate::model::Reason;

pub struct Clock {
    cancel: Option<Cancel>,
    deadline: Option<Instant>,
    stages_left: Cell<u32>,
    stage_deadline: Cell<Option<Instant>>,
    stop_reason: Cell<Option<Reason>>,
    /// How many states the latest pass over a space has visited.
    pub progress: Cell<usize>,
}

impl Clock {
    pub fn new(budget: &Budget, stages: usize) -> Self {
        Self {
            cancel: budget.cancel.clone(),
            deadline: budget.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            stages_left: Cell::new(stages as u32),
            stage_deadline: Cell::default(),
            stop_reason: Cell::default(),
            progress: Cell::default(),
        }
    }

    /// Stages differ in length, so each may take about twice an even share of the time left.
    pub fn begin_stage(&self) {
        let stages = self.stages_left.replace(self.stages_left.get().saturating_sub(1)).max(1);
        self.stage_deadline.set(self.deadline.map(|deadline| {
            let now = Instant::now();
            let left = deadline.saturating_duration_since(now);
            now + left / (stages + 1) * 2
        }));
        self.stop_reason.set(None);
    }

    /// Whether this stage may go on. After one `false`, it stays `false` until the next stage.
    pub fn has_time(&self) -> bool {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            self.stop_reason.set(Some(Reason::Cancelled));
        } else if self.stage_deadline.get().is_some_and(|deadline| Instant::now() >= deadline) {
            self.stop(Reason::Time);
        }
        self.stop_reason.get().is_none()
    }

    /// Ends this stage.
    pub fn stop(&self, reason: Reason) {
        self.stop_reason.set(self.stop_reason.get().or(Some(reason)));
    }

    /// The limit that ended this stage early, if one did.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason.get()
    }
}
