//! Bidirectional breadth-first search.
//!
//! The side with the smaller frontier expands a whole layer at a time. While the trees are apart,
//! every path is longer than their depths together, so the first move that joins them is optimal.

use super::algorithm::{End, ObserverOf, PathOf, Sealed};
use super::control::Control;
use super::{Algorithm, Path, Searcher, Solves};
use crate::model::Needs;
use crate::store::{Index, Node, NodeId, Store, Tree, lineage};
use crate::{Error, Goals, Hashed, Predecessors, State, Termination};

/// Breadth-first search from both ends: finds a path with the fewest moves, often after about the
/// square root of the work of [`Bfs`](super::Bfs). It needs [`Predecessors`] and [`Goals`], and
/// keeps every state that it meets.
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
pub type Bidirectional<S, A, T = Hashed> = Searcher<BothEnds<S, A, T>>;

#[derive(Clone, Debug)]
pub struct BothEnds<S, A, T> {
    forward: Side<S, A, T>,
    backward: Side<S, A, T>,
    turn: Direction,
    /// The fewest moves that a path can have.
    bound: u32,
    meeting: Option<Meeting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
}

/// The nodes of one state, in both trees.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    forward: NodeId,
    backward: NodeId,
}

#[derive(Clone, Debug)]
struct Side<S, A, T> {
    /// A node's data is its depth.
    tree: Tree<S, A, u32, T>,
    next: usize,
    layer_end: usize,
}

impl<S: State, A: Clone, T: Index> Side<S, A, T> {
    fn idle() -> Self {
        Self { tree: Tree::default(), next: 0, layer_end: 0 }
    }

    fn plant<M>(&mut self, model: &M, roots: impl IntoIterator<Item = S>) -> Result<(), Error>
    where
        M: Predecessors<State = S>,
        T: Store<M>,
    {
        (self.next, self.layer_end) = (0, 0);
        self.tree.reset(model)?;
        roots.into_iter().try_for_each(|root| self.tree.plant(model, root, 0).map(drop))
    }

    fn waiting(&self) -> usize {
        self.tree.len() - self.next
    }
}

impl<S: State, A: Clone, T: Index> BothEnds<S, A, T> {
    /// The side whose turn it is, and the other.
    fn sides(&mut self) -> (&mut Side<S, A, T>, &Side<S, A, T>) {
        match self.turn {
            Direction::Forward => (&mut self.forward, &self.backward),
            Direction::Backward => (&mut self.backward, &self.forward),
        }
    }

    /// Takes in the moves between `at`, the state of `parent`, and its neighbours.
    fn spread<M>(
        &mut self,
        model: &M,
        parent: NodeId,
        at: &S,
        moves: impl IntoIterator<Item = (A, S)>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<Meeting>, Error>
    where
        M: Predecessors<State = S>,
        T: Store<M>,
    {
        let is_forward = self.turn == Direction::Forward;
        let (side, other) = self.sides();
        let depth = side.tree[parent].data + 1;
        for (action, state) in moves {
            let (from, to) = if is_forward { (at, &state) } else { (&state, at) };
            control.generate(from, &action, to);
            let slot = side.tree.slot(model, &state)?;
            if slot.node.is_some() {
                control.duplicate(from, &action, to);
                continue;
            }
            let there = other.tree.slot(model, &state)?.node;
            let here = side.tree.insert(slot, Node::child(parent, action, state, depth))?;
            if let Some(there) = there {
                let (forward, backward) = if is_forward { (here, there) } else { (there, here) };
                return Ok(Some(Meeting { forward, backward }));
            }
        }
        Ok(None)
    }
}

impl<S, A, T> Sealed for BothEnds<S, A, T> {}

impl<S: State, A: Clone, T: Index> Algorithm for BothEnds<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    fn idle() -> Self {
        let (forward, backward) = (Side::idle(), Side::idle());
        Self { forward, backward, turn: Direction::Forward, bound: 0, meeting: None }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let Side { tree, next, .. } = &self.forward;
        let frontier = NodeId::new(tree.len().checked_sub(1)?.min(*next));
        let meeting = self.meeting.unwrap_or(Meeting { forward: frontier, backward: NodeId::NONE });
        let depth = tree[meeting.forward].data;
        let len = self.bound as usize;
        let mut path = Path::traced(lineage(tree.nodes(), meeting.forward), len, depth);
        let onward = lineage(self.backward.tree.nodes(), meeting.backward);
        for (node, next) in onward.clone().zip(onward.skip(1)) {
            path.push(node.action.clone()?, next.state.clone(), path.cost() + 1);
        }
        Some(path)
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.bound)
    }
}

impl<M: Termination + Predecessors + Goals, T: Store<M>> Solves<M>
    for BothEnds<M::State, M::Action, T>
{
    fn declare(needs: &mut impl Needs<M>) {
        needs.termination();
        needs.predecessors();
        needs.goals();
        T::declare(needs);
    }

    fn begin(
        &mut self,
        model: &M,
        starts: &[M::State],
        _: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        (self.bound, self.meeting) = (0, None);
        self.forward.plant(model, starts.iter().cloned())?;
        self.backward.plant(model, model.goals())?;
        for (index, start) in self.forward.tree.nodes().iter().enumerate() {
            if let Some(backward) = self.backward.tree.slot(model, &start.state)?.node {
                self.meeting = Some(Meeting { forward: NodeId::new(index), backward });
                break;
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while self.meeting.is_none() {
            let (side, _) = self.sides();
            if side.next == side.layer_end {
                let (ahead, behind) = (self.forward.waiting(), self.backward.waiting());
                if ahead == 0 || behind == 0 {
                    return Ok(End::Exhausted);
                }
                self.bound += 1;
                control.observer.on_bound(self.bound);
                control.breach(self.bound as usize, self.bound).map_or(Ok(()), Err)?;
                self.turn = if ahead <= behind { Direction::Forward } else { Direction::Backward };
                let (side, _) = self.sides();
                side.layer_end = side.tree.len();
            }
            control.admit(|| self.forward.tree.bytes() + self.backward.tree.bytes())?;

            let (side, _) = self.sides();
            let id = NodeId::new(side.next);
            let at = side.tree[id].state.clone();
            side.next += 1;
            control.expand(&at, side.tree[id].data);
            self.meeting = match self.turn {
                Direction::Forward => self.spread(model, id, &at, model.successors(&at), control),
                Direction::Backward => {
                    self.spread(model, id, &at, model.predecessors(&at), control)
                }
            }?;
        }
        Ok(End::Found)
    }
}
