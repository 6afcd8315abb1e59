//! A question about the paths of certain lengths.

use crate::model::Scope;

/// The paths that [`Run::paths_of_length`](crate::Run::paths_of_length) or
/// [`Run::simple_paths`](crate::Run::simple_paths) asks about. `R` is the run.
#[derive(Debug)]
#[must_use = "a query does nothing until its paths are counted or listed"]
pub struct PathQuery<R> {
    pub(crate) run: R,
    pub(crate) scope: Scope,
}

impl<R> PathQuery<R> {
    /// Lets a path pass a goal on its way to a goal. Otherwise it ends at the first goal that it meets.
    pub fn through_goals(mut self) -> Self {
        self.scope.passes_goals = true;
        self
    }
}
