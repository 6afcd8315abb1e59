//! Depth-first search.
//!
//! A state counts as visited when it is taken off the stack, not when it is put on. That gives the
//! order of a recursive search, without its limit on depth.

use super::algorithm::{End, ObserverOf, PathOf, Sealed};
use super::control::Control;
use super::{Algorithm, Path, Searcher, Solves};
use crate::model::Needs;
use crate::store::{Index, Node, NodeId, Store, Tree, lineage};
use crate::{Error, Hashed, State, Termination};

/// Depth-first search: follows moves in the order of [`Successors`](crate::Successors), backs up
/// at dead ends, and gives the first path that it finds, however long. It keeps every state that
/// it meets.
///
/// With a depth or cost limit it finds a path whenever there is one within the limit.
///
/// ```
/// use search_core::{Dfs, from_fn};
///
/// let coins = from_fn(|&owed: &u8| [5, 3].into_iter().filter_map(move |coin| Some((coin, owed.checked_sub(coin)?))))
///     .with_goal(|&owed| owed == 0);
///
/// assert_eq!(Dfs::new().run(&coins, 11)?.found().unwrap().actions(), [5, 3, 3]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type Dfs<S, A, T = Hashed> = Searcher<DepthFirst<S, A, T>>;

type Depth = u32;

#[derive(Clone, Debug)]
pub struct DepthFirst<S, A, T> {
    tree: Tree<S, A, Depth, T>,
    pending: Vec<Node<S, A, Depth>>,
    /// Whether the newest node still awaits its expansion.
    paused: bool,
}

impl<S: State, A: Clone, T: Index> DepthFirst<S, A, T> {
    fn newest(&self) -> Option<NodeId> {
        self.tree.len().checked_sub(1).map(NodeId::new)
    }

    /// Moves the next pending state that is worth a visit into the tree.
    #[inline]
    fn descend<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<NodeId>, Error>
    where
        T: Store<M>,
    {
        while let Some(node) = self.pending.pop() {
            let slot = self.tree.slot(model, &node.state)?;
            // Under a limit, a shorter way to a known state leaves room to get further.
            let is_shorter = |known| control.limits_paths() && node.data < self.tree[known].data;
            if slot.node.is_none_or(is_shorter) {
                if control.allows(node.data as usize, node.data) {
                    return self.tree.insert(slot, node).map(Some);
                }
            } else if let Some(action) = &node.action {
                control.duplicate(&self.tree[node.parent].state, action, &node.state);
            }
        }
        Ok(None)
    }
}

impl<S, A, T> Sealed for DepthFirst<S, A, T> {}

impl<S: State, A: Clone, T: Index> Algorithm for DepthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    fn idle() -> Self {
        Self { tree: Tree::default(), pending: Vec::new(), paused: false }
    }

    #[inline]
    fn path(&self) -> Option<PathOf<Self>> {
        let end = self.newest()?;
        let depth = self.tree[end].data;
        Some(Path::traced(lineage(self.tree.nodes(), end), depth as usize, depth))
    }
}

impl<M: Termination, T: Store<M>> Solves<M> for DepthFirst<M::State, M::Action, T> {
    fn declare(needs: &mut impl Needs<M>) {
        needs.termination();
        T::declare(needs);
    }

    #[inline]
    fn begin(
        &mut self,
        model: &M,
        starts: &[M::State],
        _: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        self.paused = false;
        self.pending.clear();
        self.pending.extend(starts.iter().rev().map(|start| Node::root(start.clone(), 0)));
        self.tree.reset(model)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            let next = if self.paused { self.newest() } else { self.descend(model, control)? };
            let Some(id) = next else { return control.exhausted() };
            let Node { state: from, data: depth, .. } = &self.tree[id];
            if model.is_terminal(from) {
                return Ok(End::Found);
            }
            let admitted = control.admit(|| self.tree.bytes() + size_of_val(&self.pending[..]));
            self.paused = admitted.is_err();
            admitted?;

            control.expand(from, *depth);
            let first = self.pending.len();
            for (action, state) in model.successors(from) {
                control.generate(from, &action, &state);
                self.pending.push(Node::child(id, action, state, depth + 1));
            }
            if self.pending.len() == first && model.dead_ends_are_terminal() {
                return Ok(End::Found);
            }
            self.pending[first..].reverse();
        }
    }
}
