//! The table of values that a fold or a solved game leaves behind.

use std::fmt;

use crate::model::{Cost, Path, State, Successors, Sum, Termination};
use crate::store::{Hashed, Index, Listing, NodeId, Store};

/// What is known of a state's value.
#[derive(Clone, Debug, Default)]
pub enum Mark<V> {
    /// The value is being worked out.
    #[default]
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

/// A move between two states of a table of [`Values`].
#[derive(Debug)]
pub struct Step<'a, M: Successors, V, C> {
    pub from: &'a M::State,
    pub action: &'a M::Action,
    pub to: &'a M::State,
    pub cost: C,
    /// The numbers and the values of the two states.
    pub ids: [NodeId; 2],
    pub values: [&'a V; 2],
}

/// Tells which moves give a state its value.
pub trait Worth<M: Successors, V> {
    type Cost: Cost;

    fn cost(&self, model: &M, from: &M::State, action: &M::Action, to: &M::State) -> Self::Cost;

    /// Whether the move is worth the value of the state that it leaves.
    fn is_best(&self, step: &Step<'_, M, V, Self::Cost>) -> bool;

    /// Whether a best move brings the end nearer.
    fn makes_progress(&self, _: &Step<'_, M, V, Self::Cost>) -> bool {
        true
    }

    /// Whether a state with this value can have a best path.
    fn has_path(&self, _: &V) -> bool {
        true
    }
}

/// The `worth` of a fold.
impl<M: Successors, V: PartialEq, W: Fn(&M::State, &M::Action, &M::State, &V) -> V> Worth<M, V>
    for W
{
    type Cost = u32;

    fn cost(&self, _: &M, _: &M::State, _: &M::Action, _: &M::State) -> u32 {
        1
    }

    fn is_best(&self, step: &Step<'_, M, V, u32>) -> bool {
        self(step.from, step.action, step.to, step.values[1]) == *step.values[0]
    }
}

/// The value of every state that [`fold`](crate::Run::fold), [`solve_game`](crate::Run::solve_game) or
/// [`distances_to_goals`](crate::Run::distances_to_goals) met.
///
/// The table stores no moves, so its methods take the model that it was made from. `W` tells
/// which moves are the best.
///
/// If the model has a [canonical form](Successors::canonical_form), the table holds only forms, and
/// [`iter`](Self::iter) lists those. The other methods take any real state, and give real moves.
#[derive(Clone)]
pub struct Values<S, V, W, T = Hashed> {
    pub(super) table: Listing<S, Mark<V>, T>,
    pub(super) worth: W,
}

impl<S: State, V, W, T: Index> Values<S, V, W, T> {
    /// The value of the first start state. It is `None` only if the run had no start.
    pub fn at_start(&self) -> Option<&V> {
        self.table.entries().first()?.1.value()
    }

    /// The value of `state`, if it was met.
    pub fn get<M: Successors<State = S>>(&self, model: &M, state: &S) -> Option<&V>
    where
        T: Store<M>,
    {
        self.find(model, state).map(|(_, value)| value)
    }

    /// Each state with its value, in the order in which they were first met.
    pub fn iter(&self) -> impl Iterator<Item = (&S, &V)> + Clone {
        self.table.entries().iter().filter_map(|(state, mark)| Some((state, mark.value()?)))
    }

    /// Each move from `state` that is worth exactly the value of `state`, with the state that it leads to.
    ///
    /// There is none at an end state, or at a state that was not met. There may be none if the fold
    /// adds up the moves and does not choose between them.
    pub fn best_moves<M>(&self, model: &M, state: &S) -> impl Iterator<Item = (M::Action, S)>
    where
        M: Termination<State = S>,
        T: Store<M>,
        W: Worth<M, V>,
    {
        self.moves_where(model, state, W::is_best)
    }

    /// The first of the [`best_moves`](Self::best_moves), in the model's order. If moves can cost
    /// nothing, it is one that brings the end nearer, so that following such moves makes no circle.
    pub fn best_move<M>(&self, model: &M, state: &S) -> Option<(M::Action, S)>
    where
        M: Termination<State = S>,
        T: Store<M>,
        W: Worth<M, V>,
    {
        self.moves_where(model, state, |it, step| it.is_best(step) && it.makes_progress(step))
            .next()
    }

    /// Follows the [best move](Self::best_move) from `start` to an end state. The path's cost is its
    /// length, unless the table was made by [`Dijkstra`](crate::Dijkstra).
    ///
    /// It is `None` if the best moves reach no end state, as in a game that is drawn by repetition. In a
    /// table of distances, it is `None` if no goal can be reached.
    pub fn best_path<M>(&self, model: &M, start: S) -> Option<Path<S, M::Action, W::Cost>>
    where
        M: Termination<State = S>,
        T: Store<M>,
        W: Worth<M, V>,
    {
        self.get(model, &start).filter(|value| self.worth.has_path(value))?;
        let (mut path, mut g) = (Path::with_capacity(start, 0), Sum::ZERO);
        // A path with more moves than the table has states is going round a cycle.
        while path.len() < self.table.len()
            && let Some((action, next)) = self.best_move(model, path.end())
        {
            g = g.plus(self.worth.cost(model, path.end(), &action, &next)).ok()?;
            path.push(action, next, g.value());
        }
        let last = path.end();
        let is_end = model.is_terminal(last) || model.successors(last).into_iter().next().is_none();
        is_end.then_some(path)
    }

    fn find<M: Successors<State = S>>(&self, model: &M, state: &S) -> Option<(NodeId, &V)>
    where
        T: Store<M>,
    {
        let form = model.canonical_form().map(|form| form(state));
        let id = self.table.id_of(model, form.as_ref().unwrap_or(state))?;
        Some((id, self.table[id].value()?))
    }

    fn moves_where<M>(
        &self,
        model: &M,
        from: &S,
        is_wanted: impl Fn(&W, &Step<'_, M, V, W::Cost>) -> bool,
    ) -> impl Iterator<Item = (M::Action, S)>
    where
        M: Termination<State = S>,
        T: Store<M>,
        W: Worth<M, V>,
    {
        let here = self.find(model, from).filter(|_| !model.is_terminal(from));
        here.map(|_| model.successors(from)).into_iter().flatten().filter(move |(action, to)| {
            here.zip(self.find(model, to)).is_some_and(|(here, there)| {
                let (ids, values) = ([here.0, there.0], [here.1, there.1]);
                let cost = self.worth.cost(model, from, action, to);
                is_wanted(&self.worth, &Step { from, action, to, cost, ids, values })
            })
        })
    }
}

impl<S: State + fmt::Debug, V: fmt::Debug, W, T: Index> fmt::Debug for Values<S, V, W, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
