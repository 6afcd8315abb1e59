//! The states that branch and bound has expanded, if it prunes by dominance.

use std::marker::PhantomData;

use crate::algorithms::depth_first::Arrival;
use crate::model::{Cost, Error, Objective, SignedSum, State};
use crate::store::memory::owned_bytes;
use crate::store::{Chains, Relation, StateHasher};

/// The expanded states that no other expanded state dominates. It stays empty, and costs nothing,
/// unless `T` compares states by dominance.
#[derive(Clone, Debug)]
pub struct ClosedList<S, C: Cost, T> {
    /// A state that becomes dominated is dropped, and leaves `None`.
    states: Chains<Option<(S, Arrival<SignedSum<C>>)>>,
    /// The heap memory of the states.
    owned: usize,
    hasher: StateHasher,
    relation: PhantomData<T>,
}

impl<S: State, C: Cost, T> ClosedList<S, C, T> {
    /// Whether a closed state dominates `state`, and was reached in a way that is no worse.
    #[inline]
    pub fn has_better<M: Objective<State = S>>(
        &self,
        model: &M,
        state: &S,
        by: Arrival<SignedSum<C>>,
    ) -> bool
    where
        T: Relation<M>,
    {
        let dominates = |entry: &Option<_>| {
            let Some((known, arrival)) = entry else { return false };
            Self::dominates(model, (known, *arrival), (state, by))
        };
        T::IS_DOMINANCE
            && self.states.find(T::dominance_hash(&self.hasher, model, state), dominates).is_some()
    }

    /// Adds `state`, in place of the states that it dominates.
    #[inline]
    pub fn insert<M>(
        &mut self,
        model: &M,
        state: &S,
        by: Arrival<SignedSum<C>>,
    ) -> Result<(), Error>
    where
        M: Objective<State = S>,
        T: Relation<M>,
    {
        if !T::IS_DOMINANCE {
            return Ok(());
        }
        let hash = T::dominance_hash(&self.hasher, model, state);
        self.states.remove(hash, |entry| {
            let is_dominated =
                |old: &mut (S, _)| Self::dominates(model, (state, by), (&old.0, old.1));
            let dropped = entry.take_if(is_dominated);
            dropped.map(|(known, _)| self.owned -= owned_bytes(model, &known)).is_some()
        });
        let state = state.clone();
        self.owned += owned_bytes(model, &state);
        self.states.push(hash, Some((state, by)))
    }

    #[inline]
    fn dominates<M>(
        model: &M,
        (a, to_a): (&S, Arrival<SignedSum<C>>),
        (b, to_b): (&S, Arrival<SignedSum<C>>),
    ) -> bool
    where
        M: Objective<State = S>,
        T: Relation<M>,
    {
        to_a.depth <= to_b.depth
            && !model.score_sense().is_clearly_ahead(to_b.g, to_a.g)
            && T::dominates(model, a, b)
    }

    pub fn clear(&mut self) {
        self.states.clear();
        self.owned = 0;
    }

    pub fn bytes(&self) -> usize {
        Chains::<Option<(S, Arrival<SignedSum<C>>)>>::bytes(self.states.len()) + self.owned
    }
}

impl<S, C: Cost, T> Default for ClosedList<S, C, T> {
    fn default() -> Self {
        Self {
            states: Chains::default(),
            owned: 0,
            hasher: StateHasher::default(),
            relation: PhantomData,
        }
    }
}
