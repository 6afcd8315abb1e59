//! A route through a state space.

use crate::Cost;
use crate::store::Node;

/// States, the actions between them, and what they cost. There is always at least one state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked<S, A, C>"))]
pub struct Path<S, A, C = u32> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
}

impl<S, A, C: Cost> Path<S, A, C> {
    /// Every state, from the start to the end.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The actions. Number `i` leads from state `i` to state `i + 1`.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The sum of the step costs, or the number of actions if the search does not use costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The first state.
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// The last state.
    pub fn end(&self) -> &S {
        &self.states[self.len()]
    }

    /// The number of actions.
    pub fn len(&self) -> usize {
        self.actions.len()
    }

    /// Whether the path has no actions, and so ends where it starts.
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// The states, without a copy.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The actions, without a copy.
    pub fn into_actions(self) -> Vec<A> {
        self.actions
    }

    pub(crate) fn new(states: Vec<S>, actions: Vec<A>, cost: C) -> Self {
        debug_assert_eq!(states.len(), actions.len() + 1);
        Self { states, actions, cost }
    }

    /// Adds a move, which brings the whole cost to `cost`.
    pub(crate) fn push(&mut self, action: A, state: S, cost: C) {
        self.actions.push(action);
        self.states.push(state);
        self.cost = cost;
    }
}

impl<S: Clone, A: Clone, C: Cost> Path<S, A, C> {
    /// The path that `lineage` lists from its end back to its start, with room for `len` actions.
    #[inline]
    pub(crate) fn traced<'a, D: 'a>(
        lineage: impl Iterator<Item = &'a Node<S, A, D>>,
        len: usize,
        cost: C,
    ) -> Self
    where
        S: 'a,
        A: 'a,
    {
        let mut states = Vec::with_capacity(len + 1);
        let mut actions = Vec::with_capacity(len);
        for node in lineage {
            states.push(node.state.clone());
            if let Some(action) = &node.action {
                actions.push(action.clone());
            }
        }
        states.reverse();
        actions.reverse();
        Self::new(states, actions, cost)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked<S, A, C> {
    states: Vec<S>,
    actions: Vec<A>,
    cost: C,
}

#[cfg(feature = "serde")]
impl<S, A, C> TryFrom<Unchecked<S, A, C>> for Path<S, A, C> {
    type Error = &'static str;

    fn try_from(
        Unchecked { states, actions, cost }: Unchecked<S, A, C>,
    ) -> Result<Self, &'static str> {
        if states.len() != actions.len() + 1 {
            return Err("a path has one more state than it has actions");
        }
        Ok(Self { states, actions, cost })
    }
}
