//! Dijkstra's algorithm from both ends.
//!
//! The side with the smaller tree goes next. A state that is in both trees gives a path. Any path that
//! has not been found yet costs at least the sum of the lowest g of the two open lists, so the search
//! ends when its best path costs no more than that sum.

use super::frontier::{Frontier, Relaxed};
use super::priority::Cheapest;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Direction, End, Moves, ObserverOf, PathCost, PathOf, Searcher, Solves,
    Symmetry, replay_joined,
};
use crate::model::{Arithmetic, Cost, Error, Goals, Predecessors, State, StepCost, Termination};
use crate::store::{Hashed, Index, NodeId, Store, ancestry};

/// Dijkstra's algorithm from both ends: finds a cheapest path, and on a road map expands about
/// half as many states as [`Dijkstra`](crate::Dijkstra). It needs [`StepCost`], [`Predecessors`]
/// and [`Goals`], and keeps every state that it meets.
///
/// T. A. J. Nicholson, "Finding the shortest route between two points in a network", 1966.
///
/// ```
/// use search_core::{BidirectionalDijkstra, from_fn};
///
/// // Walking costs 2 a step and a jump of five costs 7. Here the action is the price.
/// let road = from_fn(|&at: &i32| [(2, at + 1), (2, at - 1), (7, at + 5)])
///     .with_predecessors(|&at| [(2, at - 1), (2, at + 1), (7, at - 5)])
///     .with_goal_states([9])
///     .with_cost(|_, &price, _| price);
///
/// assert_eq!(BidirectionalDijkstra::new().run(&road, 0)?.found().unwrap().cost(), 15);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias = "dijkstra_bidirectional")]
pub type BidirectionalDijkstra<S, A, C = u32, T = Hashed> =
    Searcher<BidirectionalBestFirst<S, A, C, T>>;

#[derive(Clone, Debug)]
pub struct BidirectionalBestFirst<S, A, C: Cost, T> {
    forward: Side<S, A, C, T>,
    backward: Side<S, A, C, T>,
    /// Where the two halves of the cheapest known path meet.
    meeting: Option<Meeting<C>>,
    is_found: bool,
}

type Side<S, A, C, T> = Frontier<S, A, C, T, Cheapest<PathCost>>;

/// The nodes of one state in both trees, and the cost of the path through it.
#[derive(Clone, Copy, Debug)]
struct Meeting<C> {
    forward: NodeId,
    backward: NodeId,
    cost: C,
}

impl<M: Termination + StepCost + Predecessors + Goals, T: Store<M>> Solves<M>
    for BidirectionalBestFirst<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).costs().predecessors().goals().store_without_dominance::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.meeting, self.is_found) = (None, false);
        let (starts, goals) = (starts.iter().cloned(), model.goals());
        self.forward.reset::<M, PathCost>(model, starts, Direction::Forward, Symmetry::Used)?;
        self.backward.reset::<M, PathCost>(model, goals, Direction::Backward, Symmetry::Used)?;
        let mut starts = (0..self.forward.tree.len()).map(NodeId::new);
        starts.try_for_each(|start| self.meet(model, start, Direction::Forward))
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while let (Some(ahead), Some(behind)) =
            (self.forward.next_open(), self.backward.next_open())
        {
            let (near, far) = (self.forward.tree[ahead].data, self.backward.tree[behind].data);
            let bound = near.g.plus_or_beyond(far.g)?;
            if self.meeting.is_some_and(|best| bound.is_none_or(|bound| best.cost <= bound)) {
                break;
            }
            let bound = bound.or(control.bound()).unwrap_or_default();
            control.raise_bound(bound)?;
            control.check_path(near.depth().max(far.depth()), bound)?;
            self.forward.closest = ahead;

            let bytes = |more| self.forward.bytes(more, ahead) + self.backward.bytes(more, behind);
            if self.forward.tree.len() <= self.backward.tree.len() {
                let state = self.forward.tree[ahead].state.clone();
                let moves = control.successors(model, &state, near.g, &bytes)?;
                self.expand(model, ahead, moves, Direction::Forward, control)?;
            } else {
                let state = self.backward.tree[behind].state.clone();
                let moves = control.predecessors(model, &state, far.g, &bytes)?;
                self.expand(model, behind, moves, Direction::Backward, control)?;
            }
        }
        let Some(best) = &mut self.meeting else { return Ok(End::Exhausted) };

        // Float sums depend on their order, and a path's cost is the sum from its start. So add up
        // the second half again, forwards. With a canonical form, replaying the path does that
        // later.
        let middle = self.forward.tree[best.forward].data;
        if model.canonical_form().is_none() {
            let mut onward = moves_to_goal(&self.backward, best.backward);
            best.cost = onward.try_fold(middle.g, |g, (from, action, to)| {
                g.plus(model.step_cost(from, action, to))
            })?;
        }
        control.raise_bound(best.cost)?;
        let depth = middle.depth() + self.backward.tree[best.backward].data.depth();
        control.check_path(depth, best.cost)?;
        self.is_found = true;
        Ok(End::Found)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let Some(best) = self.meeting.filter(|_| self.is_found) else {
            return self.forward.path_to(self.forward.closest);
        };
        let mut path = self.forward.path_to(best.forward)?;
        for (_, action, to) in moves_to_goal(&self.backward, best.backward) {
            path.push(action.clone(), to.clone(), best.cost);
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
        replay_joined(model, starts, path, self.is_found, M::step_cost)
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> BidirectionalBestFirst<S, A, C, T> {
    /// Relaxes the moves of `parent`, which is the next node of the side that searches in `direction`.
    #[inline(always)]
    fn expand<M: StepCost<State = S, Action = A, Cost = C>>(
        &mut self,
        model: &M,
        parent: NodeId,
        mut moves: Moves<'_, S, impl Iterator<Item = (A, S)>>,
        direction: Direction,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let reach = self.side(direction).close(parent);
        while let Some((action, state, cost)) =
            moves.next_form_and_cost(model, Symmetry::Used, control, M::step_cost)
        {
            let g = reach.g.plus(cost.checked()?)?;
            let (side, child) = (self.side(direction), reach.child(parent, action, state, g));
            let key = side.tree.key(model, &child.state)?;
            if let Relaxed::Opened { node, .. } =
                side.relax::<M, PathCost>(model, key, child, control)?
            {
                self.meet(model, node, direction)?;
            }
        }
        Ok(())
    }

    /// Looks for the state of `node`, which one side has just reached, in the other side's tree.
    #[inline(always)]
    fn meet<M>(&mut self, model: &M, node: NodeId, direction: Direction) -> Result<(), Error>
    where
        M: StepCost<State = S>,
        T: Store<M>,
    {
        let (near, far) = direction.ends(&self.forward.tree, &self.backward.tree);
        // A path whose cost overflows is skipped. If every path overflows, one side will report
        // that.
        if let Some(other) = far.slot(model, &near[node].state)?.node
            && let Some(cost) = near[node].data.g.plus_or_beyond(far[other].data.g)?
            && self.meeting.is_none_or(|best| cost < best.cost)
        {
            let (forward, backward) = direction.ends(node, other);
            self.meeting = Some(Meeting { forward, backward, cost });
        }
        Ok(())
    }

    #[inline(always)]
    fn side(&mut self, direction: Direction) -> &mut Side<S, A, C, T> {
        direction.ends(&mut self.forward, &mut self.backward).0
    }
}

/// The moves from `node` of the backward tree to a goal.
fn moves_to_goal<S: State, A, C: Cost, T: Index>(
    backward: &Side<S, A, C, T>,
    node: NodeId,
) -> impl Iterator<Item = (&S, &A, &S)> {
    ancestry(backward.tree.nodes(), node).filter_map(|node| {
        Some((&node.state, node.action.as_ref()?, &backward.tree[node.parent].state))
    })
}

impl<S, A, C: Cost, T: Default> Default for BidirectionalBestFirst<S, A, C, T> {
    fn default() -> Self {
        Self { forward: Side::default(), backward: Side::default(), meeting: None, is_found: false }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Algorithm for BidirectionalBestFirst<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    fn reserve_states(&mut self, states: usize) -> Result<(), Error> {
        self.forward.tree.reserve(states)?;
        self.backward.tree.reserve(states)
    }
}
