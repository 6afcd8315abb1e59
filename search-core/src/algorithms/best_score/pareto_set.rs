//! The closed list of a search that keeps no tree.

use std::marker::PhantomData;

use crate::model::{Error, State, Successors};
use crate::store::memory::{bytes_of, owned_bytes};
use crate::store::{ParetoFront, Relation, StateHasher};

/// The expanded states that no other dominates, each with a label `L` that says how it was reached.
/// It stays empty, and costs nothing, unless `T` compares states by dominance.
#[derive(Clone, Debug)]
pub struct ParetoSet<S, L, T> {
    /// `None` once a state is dominated.
    entries: Vec<Option<(S, L)>>,
    frontier: ParetoFront,
    /// The heap memory of the states.
    owned: usize,
    hasher: StateHasher,
    relation: PhantomData<T>,
}

impl<S: State, L, T> ParetoSet<S, L, T> {
    /// Whether a state of the set dominates `state`, and has a label that `is_no_worse`.
    #[inline]
    pub fn dominates<M: Successors<State = S>>(
        &self,
        model: &M,
        state: &S,
        label: &L,
        is_no_worse: impl Fn(&L, &L) -> bool,
    ) -> bool
    where
        T: Relation<M>,
    {
        T::IS_DOMINANCE
            && self.frontier.any(T::dominance_hash(&self.hasher, model, state), |id| {
                self.entries[id.index()].as_ref().is_some_and(|(known, its_label)| {
                    is_no_worse(its_label, label) && T::dominates(model, known, state)
                })
            })
    }

    /// Adds `state`, in place of those that it dominates with a label that `is_no_worse`.
    #[inline]
    pub fn insert<M: Successors<State = S>>(
        &mut self,
        model: &M,
        state: &S,
        label: L,
        is_no_worse: impl Fn(&L, &L) -> bool,
    ) -> Result<(), Error>
    where
        T: Relation<M>,
    {
        if T::IS_DOMINANCE {
            self.frontier.push(T::dominance_hash(&self.hasher, model, state), |id| {
                let replaced = self.entries[id.index()].take_if(|(known, its_label)| {
                    is_no_worse(&label, its_label) && T::dominates(model, state, known)
                });
                replaced.map(|(known, _)| self.owned -= owned_bytes(model, &known)).is_some()
            })?;
            let state = state.clone();
            self.owned += owned_bytes(model, &state);
            self.entries.push(Some((state, label)));
        }
        Ok(())
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.entries.is_empty() {
            self.entries.clear();
            self.frontier.clear();
            self.owned = 0;
        }
    }

    pub fn bytes(&self) -> usize {
        match self.entries.len() {
            0 => 0,
            len => bytes_of(&self.entries) + ParetoFront::bytes(len) + self.owned,
        }
    }
}

impl<S, L, T> Default for ParetoSet<S, L, T> {
    fn default() -> Self {
        let (entries, frontier, hasher) = Default::default();
        Self { entries, frontier, owned: 0, hasher, relation: PhantomData }
    }
}
