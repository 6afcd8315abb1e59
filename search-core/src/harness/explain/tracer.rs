//! The observer that fills a [`Trace`].

use std::fmt::Debug;
use std::hash::Hash;

use super::trace::Trace;
use crate::engine::Observer;
use crate::model::{Cost, Path};

/// What a puzzle has started a run for, which decides how the run is explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The context sees the result, and describes it afterwards.
    Search,
    /// The puzzle holds the run, so only its work can be described.
    Query,
    /// Every move that is generated is also made.
    Walk,
}

/// Records a run for the command `explain`.
///
/// Other commands run the same compiled search, with no tracer. The methods are cold so that they
/// stay out of its loops.
pub struct Tracer<'a> {
    trace: &'a mut Trace,
    purpose: Purpose,
}

impl<'a> Tracer<'a> {
    #[cold]
    pub fn new(trace: &'a mut Trace, purpose: Purpose) -> Self {
        if purpose == Purpose::Query {
            trace.begin_query();
        }
        Self { trace, purpose }
    }
}

impl<S: Hash + Debug, A: Debug, C: Cost> Observer<S, A, C> for Tracer<'_> {
    #[cold]
    fn on_expand(&mut self, state: &S, _: C) {
        self.trace.expand(state);
        if self.purpose == Purpose::Query {
            self.trace.add_to_query(1);
        }
    }

    #[cold]
    fn on_generate(&mut self, from: &S, action: &A, to: &S) {
        match self.purpose {
            Purpose::Walk => self.trace.walk(from, action, to),
            Purpose::Search | Purpose::Query => self.trace.generate(from, action, to),
        }
    }

    #[cold]
    fn on_solution(&mut self, solution: &Path<S, A, C>) {
        self.trace.improve(&solution.cost());
    }

    #[cold]
    fn on_cycle(&mut self, length: u64, laps: u64) {
        self.trace.skip_laps(length, laps);
    }
}
