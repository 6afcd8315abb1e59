//! Bidirectional breadth-first search.
//!
//! The side with the smaller frontier expands a whole layer at a time. While the trees are apart,
//! every path is longer than their depths together, so the first move that joins them is optimal.

use super::queue::{Backward, Direction, Forward, Queue};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, Observer, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Error, Goals, Predecessors, State, Successors, Termination};
use crate::store::{Hashed, Index, NodeId, Store, ancestry, trace_path};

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

/// How many new states are looked up together on the other side, once that outgrows the cache.
const BATCH: usize = 64;

#[derive(Clone, Debug)]
pub struct BidirectionalBfs<S, A, T> {
    forward: Queue<S, A, T>,
    backward: Queue<S, A, T>,
    /// The side that is in the middle of a layer.
    turn: Option<Side>,
    unchecked: usize,
    meeting: Option<Meeting>,
}

#[derive(Clone, Copy, Debug)]
enum Side {
    Forward,
    Backward,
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
        (self.turn, self.unchecked) = (None, 0);
        self.forward.reset(model, starts.iter().cloned())?;
        self.backward.reset(model, model.goals())?;
        self.meeting = find_meeting(model, &self.forward, &self.backward, self.forward.len())?
            .map(|[forward, backward]| Meeting { forward, backward });
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        let Self { forward, backward, turn, unchecked, meeting } = self;
        while meeting.is_none() {
            if turn.is_none() {
                if forward.len() == 0 || backward.len() == 0 {
                    return Ok(End::Exhausted);
                }
                let bound = forward.depth + backward.depth + 1;
                control.raise_bound(bound)?;
                control.exceeded_limit(bound as usize, bound).map_or(Ok(()), Err)?;
            }
            let smaller =
                if forward.len() <= backward.len() { Side::Forward } else { Side::Backward };
            *meeting = match turn.get_or_insert(smaller) {
                Side::Forward => {
                    expand_layer::<Forward, _, _>(model, (forward, backward), unchecked, control)?
                        .map(|[forward, backward]| Meeting { forward, backward })
                }
                Side::Backward => {
                    expand_layer::<Backward, _, _>(model, (backward, forward), unchecked, control)?
                        .map(|[backward, forward]| Meeting { forward, backward })
                }
            };
            *turn = None;
        }
        Ok(End::Found)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let Some(Meeting { forward, backward }) = self.meeting else {
            return Some(self.forward.path_to(self.forward.furthest()?));
        };
        // The sides meet within a layer, one move beyond their depths, unless a start is a goal.
        let half = ancestry(self.forward.tree.nodes(), forward);
        let len = (self.forward.depth + self.backward.depth + 1) as usize;
        let mut path = trace_path(half.clone(), len, half.count() as u32 - 1);
        let onward = ancestry(self.backward.tree.nodes(), backward);
        for (node, next) in onward.clone().zip(onward.skip(1)) {
            path.push(node.action.clone()?, next.state.clone(), path.cost() + 1);
        }
        Some(path)
    }
}

/// Expands the rest of a layer of `near`. If it meets `far`, gives the nodes in both, in that order.
/// `unchecked` counts the newest nodes of `near`, which are still to be looked up in `far`.
fn expand_layer<D: Direction<M>, M: Successors, T: Store<M>>(
    model: &M,
    (near, far): (&mut Queue<M::State, M::Action, T>, &Queue<M::State, M::Action, T>),
    unchecked: &mut usize,
    control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Result<Option<[NodeId; 2]>, Error> {
    while !near.is_layer_done() {
        control.check_budget(|| near.bytes() + far.bytes())?;
        let known = near.tree.len();
        near.expand::<D, M>(model, |_| false, control)?;
        *unchecked += near.tree.len() - known;
        if *unchecked >= BATCH || !far.tree.misses_cache() || near.is_layer_done() {
            let meeting = find_meeting(model, near, far, std::mem::take(unchecked))?;
            if meeting.is_some() {
                return Ok(meeting);
            }
        }
    }
    near.next_layer();
    Ok(None)
}

/// The first of the `count` newest nodes of `near` that is in `far` too, and its node there.
fn find_meeting<M: Successors, T: Store<M>>(
    model: &M,
    near: &Queue<M::State, M::Action, T>,
    far: &Queue<M::State, M::Action, T>,
    count: usize,
) -> Result<Option<[NodeId; 2]>, Error> {
    let first = near.tree.len() - count;
    let states = near.tree.nodes()[first..].iter().map(|node| &node.state);
    if far.tree.misses_cache() {
        let keys = states.clone().flat_map(|state| far.tree.key(model, state));
        keys.for_each(|key| far.tree.prefetch_slot(key));
    }
    for (here, state) in (first..).zip(states) {
        if let Some(there) = far.tree.slot(model, state)?.node {
            return Ok(Some([NodeId::new(here), there]));
        }
    }
    Ok(None)
}

impl<S, A, T: Default> Default for BidirectionalBfs<S, A, T> {
    fn default() -> Self {
        let (forward, backward) = Default::default();
        Self { forward, backward, turn: None, unchecked: 0, meeting: None }
    }
}

impl<S: State, A: Clone, T: Index> Algorithm for BidirectionalBfs<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;
}
