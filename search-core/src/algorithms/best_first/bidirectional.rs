//! Dijkstra's algorithm from both ends.
//!
//! The side that has opened fewer states goes next. A state that both sides have gives a path. Any path that
//! has not been found yet costs at least the sum of the lowest g of the two open lists, so the search
//! ends when its best path costs no more than that sum.

use std::marker::PhantomData;

use super::frontier::{Closed, Frontier};
use super::priority::Cheapest;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Moves, ObserverOf, PathCost, PathOf, Replay, Reserves, Searcher,
    Solves, Symmetry,
};
use crate::model::{
    Cost, Direction, Error, Goals, Predecessors, State, StepCost, Sum, Termination,
};
use crate::store::{Entry, Exact, Hashed, NodeId, Store, Tree};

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
    forward: Side<S, C, T>,
    backward: Side<S, C, T>,
    /// How many more states the forward side has opened than the backward side.
    lead: i64,
    /// The state that is being expanded, if a limit has interrupted that.
    unfinished: Option<(Direction, Closed<S, C>)>,
    /// Where the two halves of the cheapest known path meet.
    meeting: Option<Meeting<C>>,
    is_found: bool,
    action: PhantomData<fn() -> A>,
}

type Side<S, C, T> = Frontier<S, C, T, Cheapest<PathCost>>;

/// The numbers of one state on both sides, and the cost of the path through it.
#[derive(Clone, Copy, Debug)]
struct Meeting<C: Cost> {
    forward: NodeId,
    backward: NodeId,
    cost: Sum<C>,
}

impl<M: Termination + StepCost + Predecessors + Goals, T: Store<M> + Exact> Solves<M>
    for BidirectionalBestFirst<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).costs().predecessors().goals().store_without_dominance::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.lead, self.unfinished, self.meeting, self.is_found) = (0, None, None, false);
        let goals = model.goals().into_iter().map(|goal| Symmetry::Used.reduce(model, goal));
        self.forward.reset::<M, PathCost>(model, starts.iter().cloned(), Direction::Forward)?;
        self.backward.reset::<M, PathCost>(model, goals, Direction::Backward)?;
        self.meeting = starts.iter().find_map(|start| {
            let backward = self.backward.table.id_of(model, start)?;
            let forward = self.forward.table.id_of(model, start)?;
            Some(Meeting { forward, backward, cost: Sum::ZERO })
        });
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while let Some((direction, node)) = self.select(control)? {
            let tables = (&self.forward, &self.backward);
            let expanded = match direction {
                Direction::Forward => (control.successors(model, node.visit(), &tables))
                    .map(|moves| self.expand(model, &node, moves, direction, control)),
                Direction::Backward => (control.predecessors(model, node.visit(), &tables))
                    .map(|moves| self.expand(model, &node, moves, direction, control)),
            };
            if let Err(error) = expanded.unwrap_or_else(|limit| Err(limit.into())) {
                self.unfinished = Some((direction, node));
                return Err(error);
            }
        }
        let Some(Meeting { forward, backward, cost }) = self.meeting else {
            return Ok(End::Exhausted);
        };
        let moves =
            |side: &Side<_, _, T>, id| Tree::<M, M::Cost>::ancestry(&side.table, id).count() - 1;
        control.raise_bound(cost.value())?;
        let depth = moves(&self.forward, forward) + moves(&self.backward, backward);
        control.check_path(depth, cost.value())?;
        self.is_found = true;
        Ok(End::Found)
    }

    fn path(&self, replay: &mut Replay<'_, M, M::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        let (ahead, behind) = (&self.forward.table, &self.backward.table);
        match self.meeting.filter(|_| self.is_found) {
            Some(best) => {
                replay.join::<PathCost, _>((ahead, best.forward), (behind, best.backward))
            }
            None => replay.path_to::<PathCost>(ahead, self.forward.path_end),
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Exact> BidirectionalBestFirst<S, A, C, T> {
    /// Closes the next state of one side, unless no further path can be cheaper than the best.
    fn select(
        &mut self,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Option<(Direction, Closed<S, C>)>, Error> {
        if self.unfinished.is_some() {
            return Ok(self.unfinished.take());
        }
        let (Some(ahead), Some(behind)) =
            (next_open(&mut self.forward), next_open(&mut self.backward))
        else {
            return Ok(None);
        };
        let bound = ahead.f.plus_or_beyond(behind.f)?;
        if self.meeting.is_some_and(|best| bound.is_none_or(|bound| best.cost <= bound)) {
            return Ok(None);
        }
        let bound = bound.map(Sum::value).or(control.bound()).unwrap_or_default();
        control.raise_bound(bound)?;
        control.check_path(ahead.depth.max(behind.depth) as usize, bound)?;
        self.forward.path_end = self.forward.get(ahead.ticket).0;
        Ok(Some(if self.lead <= 0 {
            (Direction::Forward, self.forward.close(ahead))
        } else {
            (Direction::Backward, self.backward.close(behind))
        }))
    }

    /// Relaxes the `moves` of the side that searches in `direction`, and looks for their states on the
    /// other side.
    #[inline(always)]
    fn expand<M: StepCost<State = S, Action = A, Cost = C>>(
        &mut self,
        model: &M,
        node: &Closed<S, C>,
        mut moves: Moves<'_, M, impl Iterator<Item = (A, S)>>,
        direction: Direction,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let (near, far) = direction.ends(&mut self.forward, &mut self.backward);
        while let Some(step) = moves.next(control, (&*near, &*far))? {
            let cost = moves.cost::<PathCost>(&step);
            let child = node.child(step.action, step.state, node.g.plus_cost(cost)?);
            let (key, g) = (near.table.key(model, &child.state)?, child.g);
            let other = far.table.id_of(model, &child.state);
            let relaxed =
                near.relax::<M, PathCost>(model, Some(&node.state), (key, child), control)?;
            if !relaxed.is_cheapest {
                continue;
            }
            self.lead += direction.ends(1, -1).0;
            // A path whose cost overflows is skipped. If every path overflows, one side reports that.
            if let Some(other) = other
                && let Some(cost) = g.plus_or_beyond(far.table[other].g)?
                && self.meeting.is_none_or(|best| cost < best.cost)
            {
                let (forward, backward) = direction.ends(relaxed.id, other);
                self.meeting = Some(Meeting { forward, backward, cost });
            }
        }
        Ok(())
    }
}

/// The lowest entry whose state is not closed.
fn next_open<S: State, C: Cost, T: Exact>(side: &mut Side<S, C, T>) -> Option<Entry<C>> {
    loop {
        let entry = side.peek()?;
        if !side.reach(entry).is_closed() {
            return Some(entry);
        }
        side.discard(entry);
    }
}

impl<S, A, C: Cost, T: Default> Default for BidirectionalBestFirst<S, A, C, T> {
    fn default() -> Self {
        let (forward, backward, action) = Default::default();
        Self {
            forward,
            backward,
            lead: 0,
            unfinished: None,
            meeting: None,
            is_found: false,
            action,
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Exact> Algorithm for BidirectionalBestFirst<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    const USES_FORMS: bool = true;
}

impl<S: State, A: Clone, C: Cost, T: Exact> Reserves for BidirectionalBestFirst<S, A, C, T> {
    fn reserve(&mut self, states: usize) -> Result<(), Error> {
        self.forward.table.reserve(states)?;
        self.backward.table.reserve(states)
    }
}
