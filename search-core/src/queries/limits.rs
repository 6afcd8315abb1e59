//! The limits of a query, for the work that follows its search.

use std::time::Instant;

use crate::engine::Control;
use crate::limits::{Allowance, Budget, Meter};

/// A searcher's budget and its run's allowance in one value, which can outlive both.
#[derive(Clone, Debug)]
pub struct Limits {
    budget: Budget,
    allowance: Allowance,
}

impl Limits {
    /// The limits of a query that begins now.
    pub fn of<C, O>(Control { budget, allowance, .. }: &Control<'_, C, O>) -> Self {
        let own_deadline = budget.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let deadline = own_deadline.into_iter().chain(allowance.deadline).min();
        let memory = budget.max_memory.into_iter().chain(allowance.memory).min();
        Self {
            budget: Budget { timeout: None, ..Budget::clone(budget) },
            allowance: Allowance { deadline, memory, ..*allowance },
        }
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter::new(&self.budget, &self.allowance)
    }

    /// Leaves the search that `meter` holds this many `bytes` less than the limit.
    #[inline]
    pub fn reserve(&self, meter: &mut Meter<'_>, bytes: impl FnOnce() -> usize) {
        if let Some(limit) = self.allowance.memory {
            meter.limit_memory(limit.saturating_sub(bytes()));
        }
    }
}
