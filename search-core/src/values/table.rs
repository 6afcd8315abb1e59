//! The table of values that a fold or a solved game leaves behind.

use std::fmt;

use crate::model::{Path, State, Successors, Termination};
use crate::store::{Hashed, Index, Store, Tree};

/// The states that have been met, and what is known of their values. It keeps no moves.
pub type Table<S, V, T> = Tree<S, (), Mark<V>, T>;

#[derive(Clone, Debug)]
pub enum Mark<V> {
    /// The value is being worked out.
    Open,
    /// The value is being worked out, and a cycle has led back to this state.
    OnCycle,
    Done(V),
}

impl<V> Mark<V> {
    #[inline]
    pub fn value(&self) -> Option<&V> {
        match self {
            Self::Done(value) => Some(value),
            Self::Open | Self::OnCycle => None,
        }
    }
}

/// The value of every state that [`fold`](crate::Run::fold) or
/// [`solve_game`](crate::Run::solve_game) met.
///
/// The table stores no moves, so its methods take the model that it was made from. `W` is the
/// function that tells what a move is worth.
///
/// If the model has a [canonical form](Successors::canonical_form), the table holds only forms, and
/// [`iter`](Self::iter) lists those. The other methods take any real state, and give real moves.
#[derive(Clone)]
pub struct Values<S, V, W, T = Hashed> {
    pub(super) table: Table<S, V, T>,
    pub(super) worth: W,
}

impl<S: State, V, W, T: Index> Values<S, V, W, T> {
    /// The value of the first start state. It is `None` only if the run had no start.
    pub fn at_start(&self) -> Option<&V> {
        self.table.nodes().first()?.data.value()
    }

    /// The value of `state`, if it was met.
    pub fn get<M: Successors<State = S>>(&self, model: &M, state: &S) -> Option<&V>
    where
        T: Store<M>,
    {
        let form = model.canonical_form().map(|form| form(state));
        self.table[self.table.slot(model, form.as_ref().unwrap_or(state)).ok()?.node?].data.value()
    }

    /// Each state with its value, in the order in which they were first met.
    pub fn iter(&self) -> impl Iterator<Item = (&S, &V)> + Clone {
        self.table.nodes().iter().filter_map(|node| Some((&node.state, node.data.value()?)))
    }

    /// The first move, in the model's order, that is worth exactly the value of `state`. It comes
    /// with the state that it leads to.
    ///
    /// There is none at an end state, or at a state that was not met. There may be none if the fold
    /// adds up the moves and does not choose between them.
    pub fn best_move<M>(&self, model: &M, state: &S) -> Option<(M::Action, S)>
    where
        M: Termination<State = S>,
        T: Store<M>,
        V: PartialEq,
        W: Fn(&S, &M::Action, &S, &V) -> V,
    {
        let value = self.get(model, state).filter(|_| !model.is_terminal(state))?;
        model.successors(state).into_iter().find(|(action, next)| {
            self.get(model, next)
                .is_some_and(|rest| (self.worth)(state, action, next, rest) == *value)
        })
    }

    /// Follows the [best moves](Self::best_move) from `start` to an end state. Of all the best paths,
    /// this is the lexicographically first in the order of the model's moves. Its cost is its length.
    ///
    /// It is `None` if the best moves reach no end state, as in a game that is drawn by repetition.
    pub fn best_path<M>(&self, model: &M, start: S) -> Option<Path<S, M::Action>>
    where
        M: Termination<State = S>,
        T: Store<M>,
        V: PartialEq,
        W: Fn(&S, &M::Action, &S, &V) -> V,
    {
        self.get(model, &start)?;
        let mut path = Path::new(start, [], 0);
        // A path with more moves than the table has states is going round a cycle.
        while path.len() < self.table.len()
            && let Some((action, next)) = self.best_move(model, path.end())
        {
            path.push(action, next, path.cost() + 1);
        }
        let last = path.end();
        let is_end = model.is_terminal(last) || model.successors(last).into_iter().next().is_none();
        is_end.then_some(path)
    }
}

impl<S: State + fmt::Debug, V: fmt::Debug, W, T: Index> fmt::Debug for Values<S, V, W, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
