//! Bidirectional breadth-first search.
//!
//! The side with the smaller frontier expands a whole layer at a time. As long as the two trees have
//! no state in common, every path is longer than the sum of their depths. So the first move that joins
//! them gives a shortest path.

use super::sweep::Sweep;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, ObserverOf, PathOf, Replay, Reserves, Searcher, Solves,
    Symmetry, Visit,
};
use crate::model::{Direction, Error, Goals, Predecessors, State, Successors, Termination};
use crate::store::{Batch, Exact, Hashed, NodeId, Store};

/// Breadth-first search from both ends: finds a path with the fewest moves, often after about the
/// square root of the work of [`Bfs`](crate::Bfs). It needs [`Predecessors`] and [`Goals`], and
/// keeps every state that it meets.
///
/// I. Pohl, "Bi-directional search", 1971.
///
/// ```
/// use search_core::{Bidirectional, from_fn};
///
/// let reach = from_fn(|&n: &i64| [("+1", n + 1), ("×2", n * 2)])
///     .with_predecessors(|&n| [Some(("+1", n - 1)), (n % 2 == 0).then_some(("×2", n / 2))].into_iter().flatten())
///     .with_goal_states([(1 << 30) + 1]);
///
/// assert_eq!(Bidirectional::new().run(&reach, 1)?.found().unwrap().len(), 31);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("meet_in_the_middle", "bfs_bidirectional"))]
pub type Bidirectional<S, A, T = Hashed> = Searcher<BidirectionalBfs<S, A, T>>;

#[derive(Clone, Debug)]
pub struct BidirectionalBfs<S, A, T> {
    forward: Sweep<S, A, NodeId, T>,
    backward: Sweep<S, A, NodeId, T>,
    /// The side that is in the middle of a layer.
    turn: Option<Direction>,
    /// How many states of that side's queue have been looked for on the other side.
    checked: usize,
    /// Places in that queue, whose states are about to be looked up.
    lookups: Batch<usize>,
    /// The numbers of one state on the forward side and on the backward side.
    meeting: Option<(NodeId, NodeId)>,
}

impl<M: Termination + Predecessors + Goals, T: Store<M> + Exact> Solves<M>
    for BidirectionalBfs<M::State, M::Action, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).predecessors().goals().store_without_dominance::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.turn, self.checked, self.meeting) = (None, 0, None);
        self.lookups.clear();
        let goals = model.goals().into_iter().map(|goal| Symmetry::Used.reduce(model, goal));
        self.forward.reset(model, starts.iter().cloned(), Direction::Forward)?;
        self.backward.reset(model, goals, Direction::Backward)?;
        self.meet(model, Direction::Forward)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while self.meeting.is_none() {
            let (ahead, behind) = (self.forward.queue.len(), self.backward.queue.len());
            if self.turn.is_none() {
                if ahead == 0 || behind == 0 {
                    return Ok(End::Exhausted);
                }
                let bound = self.forward.depth + self.backward.depth + 1;
                control.raise_bound(bound)?;
                control.check_path(bound as usize, bound)?;
                self.checked = ahead.min(behind);
            }
            let smaller = if ahead <= behind { Direction::Forward } else { Direction::Backward };
            let direction = *self.turn.get_or_insert(smaller);

            let (near, far) = direction.ends(&mut self.forward, &mut self.backward);
            if let Some((id, state)) = near.queue.front(model) {
                let state = state.clone();
                let (visit, tables) = (Visit::at_depth(&state, near.depth), (&*near, &*far));
                if direction == Direction::Forward {
                    let moves = control.successors(model, visit, &tables)?;
                    near.expand(model, id, moves, |_| false, &*far, control)?;
                } else {
                    let moves = control.predecessors(model, visit, &tables)?;
                    near.expand(model, id, moves, |_| false, &*far, control)?;
                }
                self.checked -= 1;
            } else {
                near.next_layer(model, control)?;
                self.turn = None;
            }
            self.meet(model, direction)?;
        }
        Ok(End::Found)
    }

    fn path(&self, replay: &mut Replay<'_, M, u32>) -> Result<Option<PathOf<Self>>, Error> {
        let (forward, backward) = (&self.forward.queue.table, &self.backward.queue.table);
        match self.meeting {
            Some((here, there)) => replay.join::<Depth, _>((forward, here), (backward, there)),
            None => replay.path_to::<Depth>(forward, self.forward.furthest(replay.model)),
        }
    }
}

impl<S: State, A: Clone, T: Exact> BidirectionalBfs<S, A, T> {
    /// Looks up the newest states of the side that searches in `direction` on the other side. The first
    /// state that both sides have becomes the meeting point.
    fn meet<M>(&mut self, model: &M, direction: Direction) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        let (near, far) = direction.ends(&self.forward.queue, &self.backward.queue);
        for place in std::mem::replace(&mut self.checked, near.len())..near.len() {
            self.lookups.push(&far.table, far.table.key(model, near.get(model, place).1)?, place);
        }
        self.meeting = self.lookups.drain(&far.table).find_map(|(key, place)| {
            let (here, state) = near.get(model, place);
            Some(direction.ends(here, far.table.find(key, state).ok()?))
        });
        Ok(())
    }
}

impl<S, A, T: Default> Default for BidirectionalBfs<S, A, T> {
    fn default() -> Self {
        let (forward, backward, lookups) = Default::default();
        Self { forward, backward, turn: None, checked: 0, lookups, meeting: None }
    }
}

impl<S: State, A: Clone, T: Exact> Algorithm for BidirectionalBfs<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    const USES_FORMS: bool = true;
}

impl<S: State, A: Clone, T: Exact> Reserves for BidirectionalBfs<S, A, T> {
    fn reserve(&mut self, states: usize) -> Result<(), Error> {
        self.forward.queue.table.reserve(states)?;
        self.backward.queue.table.reserve(states)
    }
}
