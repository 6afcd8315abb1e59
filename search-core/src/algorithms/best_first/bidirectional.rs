//! Dijkstra's algorithm from both ends.
//!
//! The side with the smaller tree goes next. A state that is in both trees gives a path, and none
//! that is yet to be found costs less than the lowest g of the two open lists together.

use crate::algorithms::breadth_first::{Backward, Direction, Forward};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, Observer, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{
    Arithmetic, Cost, Error, Goals, Path, Predecessors, State, StepCost, Successors, Termination,
};
use crate::store::{Hashed, Index, Node, NodeId, OpenList, Store, Tree, ancestry, trace_path};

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
pub struct BidirectionalBestFirst<S, A, C, T> {
    forward: Side<S, A, C, T>,
    backward: Side<S, A, C, T>,
    /// The cheapest so far.
    meeting: Option<Meeting<C>>,
    is_found: bool,
}

#[derive(Clone, Debug)]
struct Side<S, A, C, T> {
    tree: Tree<S, A, Label<C>, T>,
    open: OpenList<C>,
    /// The node with the lowest g, already taken from `open`.
    next: Option<NodeId>,
    /// The latest that was within the limits.
    latest: NodeId,
}

#[derive(Clone, Copy, Debug)]
struct Label<C> {
    g: C,
    depth: u32,
}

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
        self.forward.reset(model, starts.iter().cloned())?;
        self.backward.reset(model, model.goals())?;
        for (index, start) in self.forward.tree.nodes().iter().enumerate() {
            if let Some(backward) = self.backward.tree.slot(model, &start.state)?.node {
                let forward = NodeId::new(index);
                self.meeting = Some(Meeting { forward, backward, cost: M::Cost::ZERO });
                break;
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        let Self { forward, backward, meeting, .. } = self;
        while let (Some(ahead), Some(behind)) = (forward.next, backward.next) {
            let (near, far) = (forward.tree[ahead].data, backward.tree[behind].data);
            let bound = near.g.plus(far.g).ok();
            if meeting.is_some_and(|best| bound.is_none_or(|bound| best.cost <= bound)) {
                break;
            }
            let bound = bound.or(control.lower_bound).unwrap_or_default();
            prove(bound, near.depth.max(far.depth), control)?;
            forward.latest = ahead;
            let bytes = || forward.bytes(near.depth + far.depth) + backward.bytes(0);
            control.check_budget(bytes)?;
            if forward.tree.len() <= backward.tree.len() {
                forward.expand::<Forward, M>(model, ahead, backward, meeting, control)?;
            } else {
                backward.expand::<Backward, M>(model, behind, forward, meeting, control)?;
            }
        }
        let Some(best) = meeting else { return Ok(End::Exhausted) };

        // Float sums depend on their order, and a path's cost is the sum from its start.
        let middle = forward.tree[best.forward].data;
        best.cost =
            backward.moves_from(best.backward).try_fold(middle.g, |g, (from, action, to)| {
                g.plus(model.step_cost(from, action, to))
            })?;
        prove(best.cost, middle.depth + backward.tree[best.backward].data.depth, control)?;
        self.is_found = true;
        Ok(End::Found)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let Some(best) = self.meeting.filter(|_| self.is_found) else {
            return self.forward.path_to(self.forward.latest);
        };
        let mut path = self.forward.path_to(best.forward)?;
        for (_, action, to) in self.backward.moves_from(best.backward) {
            path.push(action.clone(), to.clone(), best.cost);
        }
        Some(path)
    }
}

/// Records that no path costs less than `bound`, and stops if that or `depth` is over its limit.
#[inline]
fn prove<S, A, C: Cost>(
    bound: C,
    depth: u32,
    control: &mut Control<'_, C, impl Observer<S, A, C>>,
) -> Result<(), Error> {
    if control.lower_bound.is_none_or(|proved| proved < bound) {
        control.raise_bound(bound)?;
    }
    Ok(control.exceeded_limit(depth as usize, bound).map_or(Ok(()), Err)?)
}

impl<S: State, A: Clone, C: Cost, T: Index> Side<S, A, C, T> {
    fn reset<M>(&mut self, model: &M, roots: impl IntoIterator<Item = S>) -> Result<(), Error>
    where
        M: Successors<State = S>,
        T: Store<M>,
    {
        self.tree.reset(model)?;
        self.open.clear();
        for root in roots {
            if let Some(id) = self.tree.insert_root(model, root, Label { g: C::ZERO, depth: 0 })? {
                self.open.push(C::ZERO, id);
            }
        }
        self.latest = NodeId::new(0);
        self.select();
        Ok(())
    }

    /// Skips the entries of nodes that have since been reached more cheaply.
    #[inline]
    fn select(&mut self) {
        let mut entries = std::iter::from_fn(|| self.open.pop(|_| 0));
        self.next =
            entries.find(|entry| entry.f == self.tree[entry.node].data.g).map(|entry| entry.node);
    }

    #[inline]
    fn expand<D: Direction<M>, M: StepCost<State = S, Action = A, Cost = C>>(
        &mut self,
        model: &M,
        parent: NodeId,
        other: &Self,
        meeting: &mut Option<Meeting<C>>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let (near, above) = (self.tree[parent].state.clone(), self.tree[parent].data);
        control.expand(&near, above.g);
        for (action, far) in D::moves(model, &near) {
            let (from, to) = D::ends(&near, &far);
            control.generate(from, &action, to);
            let g = above.g.plus(model.step_cost(from, &action, to).checked()?)?;
            let slot = self.tree.slot(model, &far)?;
            if slot.node.is_some_and(|known| self.tree[known].data.g <= g) {
                control.duplicate(from, &action, to);
                continue;
            }
            let twin = other.tree.slot(model, &far)?.node;
            let node = Node::child(parent, action, far, Label { g, depth: above.depth + 1 });
            let child = match slot.node {
                Some(known) => {
                    self.tree[known] = node;
                    known
                }
                None => self.tree.insert(model, slot, node)?,
            };
            self.open.push(g, child);
            // If every path overflows, one side will come to that by itself.
            if let Some(twin) = twin
                && let Ok(cost) = g.plus(other.tree[twin].data.g)
                && meeting.is_none_or(|best| cost < best.cost)
            {
                let (forward, backward) = D::ends(child, twin);
                *meeting = Some(Meeting { forward, backward, cost });
            }
        }
        self.select();
        Ok(())
    }

    fn path_to(&self, end: NodeId) -> Option<Path<S, A, C>> {
        let Label { g, depth } = self.tree.nodes().get(end.index())?.data;
        Some(trace_path(ancestry(self.tree.nodes(), end), depth as usize, g))
    }

    /// In the backward tree, the moves from `node` to a goal.
    fn moves_from(&self, node: NodeId) -> impl Iterator<Item = (&S, &A, &S)> {
        ancestry(self.tree.nodes(), node).filter_map(|node| {
            Some((&node.state, node.action.as_ref()?, &self.tree[node.parent].state))
        })
    }

    fn bytes(&self, depth: u32) -> usize {
        self.tree.bytes(depth as usize) + self.open.bytes()
    }
}

impl<S, A, C: Cost, T: Default> Default for BidirectionalBestFirst<S, A, C, T> {
    fn default() -> Self {
        let side = || {
            let (tree, open) = Default::default();
            Side { tree, open, next: None, latest: NodeId::NONE }
        };
        Self { forward: side(), backward: side(), meeting: None, is_found: false }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Algorithm for BidirectionalBestFirst<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}
