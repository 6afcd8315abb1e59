//! The queue of a breadth-first search. The tree keeps its nodes in the order in which they were
//! found, so the queue is only a position in the tree.
//!
//! In a large search, children wait in a [`Batch`] before they are looked up. The delay changes no
//! result, because the children keep their order and are needed only in the next layer.

use crate::engine::{Control, Direction, Moves, Observer, Symmetry};
use crate::model::{Error, Path, State, Successors};
use crate::store::{Batch, Index, Node, NodeId, Slot, Store, Tree, ancestry, trace_path};

#[derive(Clone, Debug)]
pub struct Queue<S, A, T> {
    pub tree: Tree<S, A, (), T>,
    deferred: Batch<Node<S, A>>,
    direction: Direction,
    symmetry: Symmetry,
    /// The next node to expand.
    front: usize,
    /// The depth of the current layer.
    pub depth: u32,
    /// The first node beyond the current layer.
    layer_end: usize,
}

impl<S: State, A: Clone, T: Index> Queue<S, A, T> {
    /// Whether each child is compared with its grandparent, so that a move straight back needs no
    /// look-up. With a dense store, or with states that own memory, the comparisons cost more than
    /// they save.
    const LOOKS_BACK: bool = T::SCATTERS && !std::mem::needs_drop::<S>();

    /// Forgets the last search, and makes `roots` the first layer.
    #[inline]
    pub fn reset<M: Successors<State = S>>(
        &mut self,
        model: &M,
        roots: impl IntoIterator<Item = S>,
        direction: Direction,
        symmetry: Symmetry,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.deferred.clear();
        self.direction = direction;
        self.symmetry = symmetry;
        self.front = 0;
        self.depth = 0;
        self.tree.reset(model)?;
        for root in roots {
            self.tree.insert_root(model, symmetry.reduce(model, root), ())?;
        }
        self.layer_end = self.tree.len();
        Ok(())
    }

    /// The number of nodes that wait to be expanded.
    #[inline]
    pub fn len(&self) -> usize {
        self.tree.len() - self.front
    }

    /// The next node of the current layer.
    #[inline]
    pub fn front(&self) -> Option<NodeId> {
        (self.front < self.layer_end).then(|| NodeId::new(self.front))
    }

    /// Skips the node at the front, without expanding it.
    #[inline]
    pub fn skip(&mut self) {
        self.front += 1;
    }

    /// Moves on to the next layer. Call [`flush`](Self::flush) first.
    #[inline]
    pub fn next_layer(&mut self) {
        self.layer_end = self.tree.len();
        self.depth += 1;
    }

    /// Takes the node at the front, and queues the new states among its `moves`. If one of them
    /// `is_goal`, this ends there and gives the goal's node.
    #[inline(always)]
    pub fn expand<M: Successors<State = S>>(
        &mut self,
        model: &M,
        mut moves: Moves<'_, S, impl Iterator<Item = (A, S)>>,
        is_goal: impl Fn(&S) -> bool,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<Option<NodeId>, Error>
    where
        T: Store<M>,
    {
        let (parent, defers) = (NodeId::new(self.front), self.tree.misses_cache());
        let grandparent = self.tree[parent].parent.index();
        self.front += 1;
        while let Some((action, state)) = moves.next_form(model, self.symmetry, control) {
            let child = Node::child(parent, action, state, ());
            let nodes = self.tree.nodes();
            if Self::LOOKS_BACK && nodes.get(grandparent).is_some_and(|it| it.state == child.state)
            {
                control.drop_node(nodes, &child, self.direction);
                continue;
            }
            let key = self.tree.key(model, &child.state)?;
            if defers {
                if !is_goal(&child.state) {
                    self.deferred.push(&self.tree, key, child);
                    if self.deferred.is_full() {
                        self.flush(model, control)?;
                    }
                    continue;
                }
                self.flush(model, control)?;
            }
            let (tree, depth) = (&mut self.tree, self.depth + 1);
            if let Some(slot) = admit(tree, key, &child, depth, self.direction, control) {
                let is_goal = is_goal(&child.state);
                let id = tree.insert(model, slot, child)?;
                if is_goal {
                    return Ok(Some(id));
                }
            }
        }
        Ok(None)
    }

    /// Queues the new states among the deferred children.
    #[inline(always)]
    pub fn flush(
        &mut self,
        model: &impl Successors<State = S>,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<(), Error> {
        if T::SCATTERS && !self.deferred.is_empty() { self.drain(model, control) } else { Ok(()) }
    }

    #[inline(never)]
    fn drain(
        &mut self,
        model: &impl Successors<State = S>,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<(), Error> {
        for (key, child) in self.deferred.drain(&self.tree) {
            let (tree, depth) = (&mut self.tree, self.depth + 1);
            if let Some(slot) = admit(tree, key, &child, depth, self.direction, control) {
                tree.insert(model, slot, child)?;
            }
        }
        Ok(())
    }

    /// The path to `end`, which is in this layer or the next.
    #[inline]
    pub fn path_to(&self, end: NodeId) -> Path<S, A> {
        let depth = self.depth + u32::from(end.index() >= self.layer_end);
        trace_path(ancestry(self.tree.nodes(), end), depth as usize, depth)
    }

    /// The node at the front, or the last node if the queue is empty.
    pub fn furthest(&self) -> Option<NodeId> {
        Some(NodeId::new(self.front.min(self.tree.len().checked_sub(1)?)))
    }

    /// The memory with `more` further nodes.
    pub fn bytes(&self, more: usize) -> usize {
        self.tree.bytes(more + self.deferred.len(), self.depth as usize)
    }
}

/// The slot for `child` in `tree`, unless its state is known or its `depth` is over a limit.
#[inline(always)]
fn admit<S: State, A>(
    tree: &Tree<S, A, (), impl Index>,
    key: usize,
    child: &Node<S, A>,
    depth: u32,
    direction: Direction,
    control: &mut Control<'_, u32, impl Observer<S, A>>,
) -> Option<Slot> {
    let slot = tree.slot_by_key(key, &child.state);
    if slot.node.is_some() {
        control.drop_node(tree.nodes(), child, direction);
        return None;
    }
    control.allows(depth as usize, depth).then_some(slot)
}

impl<S, A, T: Default> Default for Queue<S, A, T> {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            deferred: Batch::default(),
            direction: Direction::Forward,
            symmetry: Symmetry::Used,
            front: 0,
            depth: 0,
            layer_end: 0,
        }
    }
}
