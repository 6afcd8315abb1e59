//! Breadth-first search.
//!
//! A goal is noticed when it is generated, which saves expanding a whole layer. That is not possible
//! if dead ends are goals, since only expanding a state shows that it is a dead end.

use super::queue::Queue;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, Direction, End, Evaluator, ObserverOf, PathOf, Searcher, Solves,
    Symmetry, replay,
};
use crate::model::{Error, Sense, State, Successors, Termination};
use crate::store::{Hashed, Index, NodeId, Store};

/// Breadth-first search: finds a path with the fewest moves, and if there are several, the first
/// in the order of [`Successors`]. It keeps every state that it meets.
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

#[derive(Clone, Debug)]
pub struct BreadthFirst<S, A, T> {
    pub(crate) queue: Queue<S, A, T>,
    goal: Option<NodeId>,
}

impl<M: Termination, T: Store<M>> Solves<M> for BreadthFirst<M::State, M::Action, T> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).store::<T>()
    }

    #[inline]
    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.reset(model, starts, Symmetry::Used)?;
        if !model.dead_ends_are_terminal() {
            let mut roots = self.queue.tree.nodes().iter();
            self.goal = roots.position(|root| model.is_terminal(&root.state)).map(NodeId::new);
        }
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        let end = self.search(model, control);
        // The counts of a stopped search should not depend on what is still deferred.
        self.queue.flush(model, control)?;
        end
    }

    #[inline]
    fn path(&self) -> Option<PathOf<Self>> {
        Some(self.queue.path_to(self.goal.or(self.queue.furthest())?))
    }

    #[inline(always)]
    fn real_path(
        &self,
        model: &M,
        starts: &[M::State],
        path: PathOf<Self>,
    ) -> Result<PathOf<Self>, Error> {
        replay(model, starts, path, Sense::Minimize, Depth::step_cost)
    }
}

impl<S: State, A: Clone, T: Index> BreadthFirst<S, A, T> {
    #[inline]
    pub(crate) fn reset<M>(
        &mut self,
        model: &M,
        starts: &[S],
        symmetry: Symmetry,
    ) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        self.goal = None;
        self.queue.reset(model, starts.iter().cloned(), Direction::Forward, symmetry)
    }

    #[inline(always)]
    fn search<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error>
    where
        T: Store<M>,
    {
        let tests_early = !model.dead_ends_are_terminal();
        while self.goal.is_none() {
            let Some(id) = self.select(model, tests_early, control)? else {
                return Ok(End::Exhausted);
            };
            let queue = &mut self.queue;
            // Dominance need not compare costs here, since no earlier node is deeper than this one.
            if !queue.tree.add_if_undominated(model, id, |(), ()| true)? {
                control.drop_node(queue.tree.nodes(), &queue.tree[id], Direction::Forward);
                queue.skip();
                control.poll()?;
                continue;
            }
            let (state, bytes) = (queue.tree[id].state.clone(), |more| queue.bytes(more));
            self.goal = if tests_early {
                let moves = control.successors(model, &state, queue.depth, &bytes)?;
                queue.expand(model, moves, |state| model.is_terminal(state), control)?
            } else if let Some(moves) = control.visit(model, &state, queue.depth, &bytes)? {
                queue.expand(model, moves, |_| false, control)?
            } else {
                Some(id)
            };
        }
        Ok(End::Found)
    }

    /// The next node to expand, if any is left. `tests_early` says that no queued node is a goal.
    #[inline(always)]
    pub(crate) fn select(
        &mut self,
        model: &impl Successors<State = S>,
        tests_early: bool,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<NodeId>, Error> {
        let queue = &mut self.queue;
        if queue.front().is_none() {
            queue.flush(model, control)?;
            if queue.len() == 0 {
                control.tighten_bound(queue.depth + 1, Sense::Minimize);
                return Ok(None);
            }
            queue.next_layer();
        }
        control.raise_bound(queue.depth + u32::from(tests_early))?;
        Ok(queue.front())
    }
}

impl<S, A, T: Default> Default for BreadthFirst<S, A, T> {
    fn default() -> Self {
        Self { queue: Queue::default(), goal: None }
    }
}

impl<S: State, A: Clone, T: Index> Algorithm for BreadthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    fn reserve_states(&mut self, states: usize) -> Result<(), Error> {
        self.queue.tree.reserve(states)
    }
}
