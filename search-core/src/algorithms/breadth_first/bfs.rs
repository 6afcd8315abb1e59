//! Breadth-first search.
//!
//! A goal is noticed when it is generated, which saves expanding a whole layer. That is not possible
//! if dead ends are goals, since only expanding a state shows that it is a dead end.

use super::sweep::Sweep;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, ObserverOf, PathOf, Replay, Reserves, Searcher, Solves, Visit,
};
use crate::model::{Direction, Error, Sense, State, Termination, require_every_state};
use crate::store::{Hashed, Index, NodeId, Store};

/// Breadth-first search: finds a path with the fewest moves, and if there are several, the first
/// in the order of [`Successors`](crate::Successors). It remembers every state that it meets.
///
/// E. F. Moore, "The shortest path through a maze", 1959.
///
/// ```
/// use search_core::{Bfs, from_fn};
///
/// let knight = from_fn(|&(x, y): &(i32, i32)| {
///     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
///         .map(|(dx, dy)| ((dx, dy), (x + dx, y + dy)))
/// })
/// .with_goal(|&square| square == (2, 2));
///
/// assert_eq!(Bfs::new().run(&knight, (0, 0))?.found().unwrap().len(), 4);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("breadth_first", "flood_fill"))]
pub type Bfs<S, A, T = Hashed> = Searcher<BreadthFirst<S, A, T>>;

/// `S` and `A` are the state and the action, and `T` is the store. The table numbers the states in the order in
/// which they arrive. It keeps the number of each state's parent, which is that state's *label*.
#[derive(Clone, Debug)]
pub struct BreadthFirst<S, A, T> {
    pub(crate) sweep: Sweep<S, A, NodeId, T>,
    goal: Option<NodeId>,
}

impl<M: Termination, T: Store<M>> Solves<M> for BreadthFirst<M::State, M::Action, T> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).store::<T>()
    }

    #[inline]
    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        require_every_state(model)?;
        self.sweep.reset(model, starts.iter().cloned(), Direction::Forward)?;
        let mut roots = (0..self.sweep.queue.len()).map(|place| self.sweep.queue.get(model, place));
        let goal =
            roots.find(|(_, root)| !model.dead_ends_are_terminal() && model.is_terminal(root));
        self.goal = goal.map(|(id, _)| id);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        let end = self.search(model, control);
        // The counts of a stopped search should not depend on what is still deferred.
        self.sweep.flush(model, control)?;
        end
    }

    #[inline]
    fn path(&self, replay: &mut Replay<'_, M, u32>) -> Result<Option<PathOf<Self>>, Error> {
        let end = self.goal.unwrap_or_else(|| self.sweep.furthest(replay.model));
        // The table stores no actions. So this follows the parents, and asks the model for the moves again.
        // `Depth` gives each move a cost of 1.
        replay.path_to::<Depth>(&self.sweep.queue.table, end)
    }
}

impl<S: State, A: Clone, T: Index> BreadthFirst<S, A, T> {
    #[inline(always)]
    fn search<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error>
    where
        T: Store<M>,
    {
        let (sweep, tests_early) = (&mut self.sweep, !model.dead_ends_are_terminal());
        while self.goal.is_none() {
            if sweep.queue.is_layer_done() && !sweep.next_layer(model, control)? {
                // `Run` checks afterwards whether a limit has left out any states.
                control.tighten_bound(sweep.depth, Sense::Minimize);
                return Ok(End::Exhausted);
            }
            // If goals are tested as they are generated, none lies in this layer or before it. This
            // call stops the search if a limit on depth or cost has left out a state.
            control.raise_bound(sweep.depth + u32::from(tests_early))?;
            // This loop takes one layer. `sweep.expand` removes each state from the queue.
            while let Some((id, state)) = sweep.queue.front(model) {
                let state = state.clone();
                // Only a searcher made by `with_dominance` drops a state here. It need not compare
                // costs, since no earlier state is deeper than this one.
                if sweep.queue.table.is_dominated(model, &state, |_| true) {
                    sweep.queue.pop();
                    control.poll()?;
                    continue;
                }
                sweep.queue.table.add_rival(model, id, |_| true)?;

                // `successors` and `visit` check the limits on states, time and memory, and then give the
                // moves. `expand` checks depth and cost for each child.
                let visit = Visit::at_depth(&state, sweep.depth);
                let goal = if tests_early {
                    let moves = control.successors(model, visit, &*sweep)?;
                    sweep.expand(model, id, moves, |state| model.is_terminal(state), (), control)?
                } else if let Some(moves) = control.visit(model, visit, &*sweep)? {
                    sweep.expand(model, id, moves, |_| false, (), control)?
                } else {
                    // `visit` gives no moves for a goal.
                    Some(id)
                };
                if goal.is_some() {
                    self.goal = goal;
                    break;
                }
            }
        }
        Ok(End::Found)
    }
}

impl<S, A, T: Default> Default for BreadthFirst<S, A, T> {
    #[inline]
    fn default() -> Self {
        Self { sweep: Sweep::default(), goal: None }
    }
}

impl<S: State, A: Clone, T: Index> Algorithm for BreadthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    const USES_FORMS: bool = true;
}

impl<S: State, A: Clone, T: Index> Reserves for BreadthFirst<S, A, T> {
    fn reserve(&mut self, states: usize) -> Result<(), Error> {
        self.sweep.queue.table.reserve(states)
    }
}
