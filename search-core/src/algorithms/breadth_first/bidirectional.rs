//! Bidirectional breadth-first search.
//!
//! The side with the smaller frontier expands a whole layer at a time. As long as the two trees have
//! no state in common, every path is longer than the sum of their depths. So the first move that joins
//! them gives a shortest path.

use super::queue::Queue;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, Direction, End, Evaluator, ObserverOf, PathOf, Searcher, Solves,
    Symmetry, replay_joined,
};
use crate::model::{Error, Goals, Predecessors, State, Successors, Termination};
use crate::store::{Batch, Hashed, Index, NodeId, Store, ancestry, trace_path};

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
    forward: Queue<S, A, T>,
    backward: Queue<S, A, T>,
    /// The side that is in the middle of a layer.
    turn: Option<Direction>,
    /// New nodes of one side, which are about to be looked up on the other.
    lookups: Batch<NodeId>,
    meeting: Option<Meeting>,
}

/// The nodes of one state, in both trees.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    forward: NodeId,
    backward: NodeId,
}

impl<M: Termination + Predecessors + Goals, T: Store<M>> Solves<M>
    for BidirectionalBfs<M::State, M::Action, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).predecessors().goals().store_without_dominance::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.turn, self.meeting) = (None, None);
        self.lookups.clear();
        self.forward.reset(model, starts.iter().cloned(), Direction::Forward, Symmetry::Used)?;
        self.backward.reset(model, model.goals(), Direction::Backward, Symmetry::Used)?;
        self.meet(model, 0, Direction::Forward)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while self.meeting.is_none() {
            let (ahead, behind) = (self.forward.len(), self.backward.len());
            if self.turn.is_none() {
                if ahead == 0 || behind == 0 {
                    return Ok(End::Exhausted);
                }
                let bound = self.forward.depth + self.backward.depth + 1;
                control.raise_bound(bound)?;
                control.check_path(bound as usize, bound)?;
            }
            let smaller = if ahead <= behind { Direction::Forward } else { Direction::Backward };
            let direction = *self.turn.get_or_insert(smaller);

            let (near, far) = direction.ends(&mut self.forward, &mut self.backward);
            let known = near.tree.len();
            if let Some(id) = near.front() {
                let state = near.tree[id].state.clone();
                let bytes = |more| near.bytes(more) + far.bytes(0);
                if direction == Direction::Forward {
                    let moves = control.successors(model, &state, near.depth, &bytes)?;
                    near.expand(model, moves, |_| false, control)?;
                } else {
                    let moves = control.predecessors(model, &state, near.depth, &bytes)?;
                    near.expand(model, moves, |_| false, control)?;
                }
            } else {
                near.flush(model, control)?;
                near.next_layer();
                self.turn = None;
            }
            self.meet(model, known, direction)?;
        }
        Ok(End::Found)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let Some(Meeting { forward, backward }) = self.meeting else {
            return Some(self.forward.path_to(self.forward.furthest()?));
        };
        let half = ancestry(self.forward.tree.nodes(), forward);
        let most_moves = (self.forward.depth + self.backward.depth + 1) as usize;
        let mut path = trace_path(half.clone(), most_moves, half.count() as u32 - 1);
        let onward = ancestry(self.backward.tree.nodes(), backward);
        for (node, next) in onward.clone().zip(onward.skip(1)) {
            path.push(node.action.clone()?, next.state.clone(), path.cost() + 1);
        }
        Some(path)
    }

    #[inline(always)]
    fn real_path(
        &self,
        model: &M,
        starts: &[M::State],
        path: PathOf<Self>,
    ) -> Result<PathOf<Self>, Error> {
        replay_joined(model, starts, path, self.meeting.is_some(), Depth::step_cost)
    }
}

impl<S: State, A: Clone, T: Index> BidirectionalBfs<S, A, T> {
    /// Looks up the newest nodes of the side that searches in `direction`, from number `first` on,
    /// in the other side's tree. The first state that is in both trees becomes the meeting point.
    fn meet<M>(&mut self, model: &M, first: usize, direction: Direction) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        let (near, far) = direction.ends(&self.forward.tree, &self.backward.tree);
        for here in (first..near.len()).map(NodeId::new) {
            self.lookups.push(far, far.key(model, &near[here].state)?, here);
        }
        self.meeting = self.lookups.drain(far).find_map(|(key, here)| {
            let there = far.slot_by_key(key, &near[here].state).node?;
            let (forward, backward) = direction.ends(here, there);
            Some(Meeting { forward, backward })
        });
        Ok(())
    }
}

impl<S, A, T: Default> Default for BidirectionalBfs<S, A, T> {
    fn default() -> Self {
        Self {
            forward: Queue::default(),
            backward: Queue::default(),
            turn: None,
            lookups: Batch::default(),
            meeting: None,
        }
    }
}

impl<S: State, A: Clone, T: Index> Algorithm for BidirectionalBfs<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    fn reserve_states(&mut self, states: usize) -> Result<(), Error> {
        self.forward.tree.reserve(states)?;
        self.backward.tree.reserve(states)
    }
}
