//! A route through a state space.

use super::cost::Cost;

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
    /// A path from `start`. Each of `moves` is an action and the state that it leads to, and `cost`
    /// is the cost of the whole path.
    pub fn new(start: S, moves: impl IntoIterator<Item = (A, S)>, cost: C) -> Self {
        let mut path = Self { states: vec![start], actions: Vec::new(), cost };
        moves.into_iter().for_each(|(action, state)| path.push(action, state, cost));
        path
    }

    /// Every state, from the start to the end.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The actions. Action `i` leads from state `i` to state `i + 1`.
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

    pub(crate) fn from_parts(states: Vec<S>, actions: Vec<A>, cost: C) -> Self {
        debug_assert_eq!(states.len(), actions.len() + 1);
        Self { states, actions, cost }
    }

    /// A path with no moves, and room for `moves` of them.
    #[inline(always)]
    pub(crate) fn with_capacity(start: S, moves: usize) -> Self {
        let mut states = Vec::with_capacity(moves + 1);
        states.push(start);
        Self { states, actions: Vec::with_capacity(moves), cost: C::default() }
    }

    /// Keeps the first `moves` moves, which cost `cost`.
    pub(crate) fn truncate(&mut self, moves: usize, cost: C) {
        self.states.truncate(moves + 1);
        self.actions.truncate(moves);
        self.cost = cost;
    }

    /// Adds a move, and sets the cost of the whole path to `cost`.
    #[inline(always)]
    pub(crate) fn push(&mut self, action: A, state: S, cost: C) {
        self.actions.push(action);
        self.states.push(state);
        self.cost = cost;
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
