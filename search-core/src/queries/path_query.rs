//! A question about the paths of certain lengths.

use crate::engine::{Algorithm, Detached};
use crate::model::Scope;

/// The paths that [`Run::paths_of_length`](crate::Run::paths_of_length) or
/// [`Run::simple_paths`](crate::Run::simple_paths) asks about.
#[derive(Debug)]
#[must_use = "a query does nothing until its paths are counted or listed"]
pub struct PathQuery<'m, E: Algorithm, M, O = ()> {
    pub(crate) run: Detached<'m, E, M, O>,
    pub(crate) scope: Scope,
}

impl<E: Algorithm, M, O> PathQuery<'_, E, M, O> {
    /// Lets a path pass a goal on its way to a goal. Otherwise it ends at the first goal that it meets.
    pub fn through_goals(mut self) -> Self {
        self.scope.passes_goals = true;
        self
    }
}
