//! How an algorithm or a store says which traits of a model it relies on.

use super::{DenseIndex, Goals, Heuristic, Predecessors, StepCost, Successors, Termination};

/// Hears which traits of `M` a search uses. Each call carries the proof that `M` has the trait, so
/// the listener can use it without asking for it.
pub trait Needs<M: Successors> {
    fn termination(&mut self)
    where
        M: Termination;

    fn costs(&mut self)
    where
        M: StepCost;

    /// Estimates, and the costs that they estimate.
    fn heuristic(&mut self, trust: Trust)
    where
        M: Heuristic;

    fn dense_index(&mut self)
    where
        M: DenseIndex;

    fn predecessors(&mut self)
    where
        M: Predecessors;

    fn goals(&mut self)
    where
        M: Goals;
}

/// What a search takes an estimate for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// Advice on where to look first.
    Hint,
    /// A cost that no path to a goal can beat.
    LowerBound,
}
