//! The observer that fills a [`Trace`].

use std::fmt::Debug;
use std::hash::Hash;

use super::trace::Trace;
use crate::engine::Observer;
use crate::model::{Cost, Path};

/// Records a run for the command `explain`.
pub struct Tracer<'a> {
    pub trace: &'a mut Trace,
    /// Whether the puzzle holds the run, so that the context never sees its result.
    pub is_query: bool,
}

impl<S: Hash + Debug, A: Debug, C: Cost> Observer<S, A, C> for Tracer<'_> {
    fn on_expand(&mut self, state: &S, _: C) {
        self.trace.expand(state);
        if self.is_query {
            self.trace.add_to_query(1);
        }
    }

    fn on_generate(&mut self, from: &S, action: &A, to: &S) {
        self.trace.generate(from, action, to);
    }

    fn on_solution(&mut self, solution: &Path<S, A, C>) {
        self.trace.improve(solution.cost());
    }
}
