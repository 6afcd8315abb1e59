//! Breadth-first search.

use super::queue::{Forward, Queue};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Error, State, Successors, Termination};
use crate::store::{Hashed, Index, NodeId, Store};

/// Breadth-first search: finds a path with the fewest moves, and of those the first in the order
/// of [`Successors`]. It keeps every state that it meets.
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
    /// Whether goals are noticed as they are generated, which saves a layer. Dead ends cannot be.
    tests_early: bool,
    goal: Option<NodeId>,
}

impl<M: Termination, T: Store<M>> Solves<M> for BreadthFirst<M::State, M::Action, T> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).store::<T>()
    }

    #[inline]
    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.reset(model, starts)?;
        self.tests_early = !model.dead_ends_are_terminal();
        self.queue.holds_goals = !self.tests_early;
        if self.tests_early {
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
        let tests_early = !model.dead_ends_are_terminal();
        control.lower_bound = Some(self.bound());
        while self.goal.is_none() {
            let Some(id) = self.select(control) else { return Ok(End::Exhausted) };
            // No node that was selected before is deeper.
            if !self.queue.tree.add_if_undominated(model, id, |(), ()| true)? {
                control.drop_node(self.queue.tree.nodes(), &self.queue.tree[id]);
                self.queue.skip();
                control.meter.poll()?;
                continue;
            }
            if !tests_early && model.is_terminal(&self.queue.tree[id].state) {
                self.goal = Some(id);
                break;
            }
            let generated = control.stats.generated;
            self.goal =
                self.expand(model, |state| tests_early && model.is_terminal(state), control)?;
            if !tests_early && control.stats.generated == generated {
                self.goal = Some(id);
            }
        }
        Ok(End::Found)
    }

    #[inline]
    fn path(&self) -> Option<PathOf<Self>> {
        Some(self.queue.path_to(self.goal.or(self.queue.furthest())?))
    }
}

impl<S: State, A: Clone, T: Index> BreadthFirst<S, A, T> {
    #[inline]
    pub(crate) fn reset<M>(&mut self, model: &M, starts: &[S]) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        (self.tests_early, self.goal) = (false, None);
        self.queue.reset(model, starts.iter().cloned())
    }

    /// The next node to expand, if any is left.
    #[inline]
    pub(crate) fn select(
        &mut self,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Option<NodeId> {
        if self.queue.is_layer_done() {
            if self.queue.len() == 0 {
                control.lower_bound = Some(self.bound());
                return None;
            }
            self.queue.next_layer();
            control.raise_bound(self.bound()).ok()?;
        }
        Some(self.queue.front())
    }

    /// Expands the selected node if the budget allows, up to the first goal.
    #[inline(always)]
    pub(crate) fn expand<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        is_goal: impl Fn(&S) -> bool,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<NodeId>, Error>
    where
        T: Store<M>,
    {
        control.check_budget(|| self.queue.bytes())?;
        self.queue.expand::<Forward, M>(model, is_goal, control)
    }

    /// The fewest moves that a path can have.
    fn bound(&self) -> u32 {
        self.queue.depth + u32::from(self.tests_early || self.queue.len() == 0)
    }
}

impl<S, A, T: Default> Default for BreadthFirst<S, A, T> {
    fn default() -> Self {
        Self { queue: Queue::default(), tests_early: true, goal: None }
    }
}

impl<S: State, A: Clone, T: Index> Algorithm for BreadthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;
}
