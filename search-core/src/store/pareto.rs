//! The store that drops dominated states, and the relation that each store compares states by.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::hashed::Hashed;
use crate::model::{Dominance, Successors};

/// The store of [`Searcher::with_dominance`](crate::Searcher::with_dominance): for each key of a
/// [`Dominance`], it keeps the states that no other dominates.
#[derive(Clone, Debug, Default)]
pub struct Pareto;

/// When one state of `M` makes another needless. By default, when they are equal.
pub trait Relation<M: Successors>: Clone + Default {
    /// Whether states that differ may dominate one another.
    const IS_DOMINANCE: bool = false;

    /// The same number for any two states of which one dominates the other.
    #[inline]
    fn key_hash(hasher: &RandomState, _model: &M, state: &M::State) -> u64 {
        hasher.hash_one(state)
    }

    #[inline]
    fn dominates(_model: &M, state: &M::State, other: &M::State) -> bool {
        state == other
    }
}

impl<M: Successors> Relation<M> for Hashed {}

impl<M: Dominance> Relation<M> for Pareto {
    const IS_DOMINANCE: bool = true;

    #[inline]
    fn key_hash(hasher: &RandomState, model: &M, state: &M::State) -> u64 {
        hasher.hash_one(model.key(state))
    }

    #[inline]
    fn dominates(model: &M, state: &M::State, other: &M::State) -> bool {
        model.key(state) == model.key(other) && model.dominates(state, other)
    }
}
