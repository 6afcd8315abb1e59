//! A move of a contraction.

use std::fmt;
use std::sync::Arc;

use crate::model::{Cost, Error, Path, StepCost, Successors, Sum, Termination};

/// A move of a [`Contraction`](crate::Contraction): the real moves from one kept state to the next.
/// Its clones share those moves.
#[derive(Clone, PartialEq)]
pub struct Leg<S, A, C = u32> {
    /// A copy of the path's cost, which a search can read without following a pointer.
    cost: C,
    path: Arc<Path<S, A, C>>,
}

pub type LegOf<M> = Leg<<M as Successors>::State, <M as Successors>::Action, <M as StepCost>::Cost>;

impl<S, A, C: Cost> Leg<S, A, C> {
    pub(super) fn new(path: Path<S, A, C>) -> Self {
        Self { cost: path.cost(), path: Arc::new(path) }
    }

    /// The sum of the real moves' costs.
    #[inline]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The real moves.
    pub fn path(&self) -> &Path<S, A, C> {
        &self.path
    }
}

/// Short, since a trace or an audit prints every action.
impl<S, A, C: Cost> fmt::Debug for Leg<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Leg").field("moves", &self.path.len()).field("cost", &self.cost).finish()
    }
}

/// The real path along `legs`.
pub fn join<'a, S: Clone + 'a, A: Clone + 'a, C: Cost>(
    start: &S,
    legs: impl IntoIterator<Item = &'a Leg<S, A, C>>,
) -> Result<Path<S, A, C>, Error> {
    let (mut moves, mut cost) = (Vec::new(), Sum::ZERO);
    for Leg { path, .. } in legs {
        moves.extend(path.actions().iter().cloned().zip(path.states()[1..].iter().cloned()));
        cost = cost.plus(path.cost())?;
    }
    Ok(Path::new(start.clone(), moves, cost.value()))
}

/// Whether `state` is a goal of either kind. A kept state may have moves but no legs, so a contraction
/// cannot leave it to the search to notice dead ends.
pub fn is_goal<M: Termination>(model: &M, state: &M::State) -> bool {
    model.is_terminal(state)
        || model.dead_ends_are_terminal() && model.successors(state).into_iter().next().is_none()
}
