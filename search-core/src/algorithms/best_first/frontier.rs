//! The tables of a best-first search, and the three things that it does with them: look at the open
//! node with the lowest f, close that node, and relax a move.
//!
//! The open list cannot lower the f of an entry. So when a cheaper path to an open state turns up,
//! the state's node is updated and pushed a second time. By the time that the older entry is
//! popped, its node is closed, so the entry is skipped.

use super::priority::Priority;
use crate::engine::{Control, Direction, Evaluator, Observer, Symmetry};
use crate::model::{Cost, Error, PREFETCHED_NODES, Path, State, Successors};
use crate::store::{Entry, Index, Node, NodeId, OpenList, Store, Tree, ancestry, trace_path};

#[derive(Clone, Debug)]
pub struct Frontier<S, A, C: Cost, T, P: Priority<C>> {
    pub priority: P,
    /// The open and the closed nodes.
    pub tree: Tree<S, A, Reach<C>, T>,
    open: OpenList<P::F>,
    direction: Direction,
    pub symmetry: Symmetry,
    /// The end of the path that the user gets if the search ends now. With a heuristic, this is the
    /// node with the lowest h, among those within the limits on depth and cost.
    pub closest: NodeId,
    closest_h: C,
    /// How many of the next entries of the open list have been prefetched.
    prefetched: usize,
}

/// How a node was reached, and whether it is closed.
#[derive(Clone, Copy, Debug)]
pub struct Reach<C> {
    pub g: C,
    /// Twice the depth, plus one if the node is closed. Smaller nodes make the search faster.
    depth_and_closed: u32,
}

impl<C> Reach<C> {
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth_and_closed as usize / 2
    }

    #[inline]
    pub fn is_closed(&self) -> bool {
        self.depth_and_closed & 1 == 1
    }

    #[inline]
    fn close(&mut self) {
        self.depth_and_closed |= 1;
    }

    /// The open node that `action` leads to from `parent`. `self` is the parent's `Reach`.
    #[inline(always)]
    pub fn child<S, A>(&self, parent: NodeId, action: A, state: S, g: C) -> Node<S, A, Self> {
        let depth_and_closed = 2 * (self.depth() as u32 + 1);
        Node::child(parent, action, state, Self { g, depth_and_closed })
    }
}

/// What became of a move.
#[derive(Clone, Copy, Debug)]
pub enum Relaxed {
    /// The move was dropped, because this node already reaches its state at no higher cost.
    Duplicate(NodeId),
    /// The move's state is open in `node`. `previous` is the state's earlier node, if it had one.
    Opened { node: NodeId, previous: Option<NodeId> },
}

impl<S: State, A: Clone, C: Cost, T: Index, P: Priority<C>> Frontier<S, A, C, T, P> {
    /// Forgets the last search, and opens the `roots`.
    #[inline]
    pub fn reset<M: Successors<State = S>, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        roots: impl IntoIterator<Item = S>,
        direction: Direction,
        symmetry: Symmetry,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.tree.reset(model)?;
        self.open.clear();
        self.direction = direction;
        self.closest = NodeId::NONE;
        self.prefetched = 0;
        self.symmetry = symmetry;
        for root in roots {
            let reach = Reach { g: C::ZERO, depth_and_closed: 0 };
            if let Some(id) = self.tree.insert_root(model, symmetry.reduce(model, root), reach)? {
                let h = G::h(model, &self.tree[id].state)?;
                self.open.push(self.priority.f(C::ZERO, h)?, id);
                if self.closest == NodeId::NONE || h < self.closest_h {
                    (self.closest, self.closest_h) = (id, h);
                }
            }
        }
        Ok(())
    }

    /// The entry with the lowest f. It stays on the open list until it is [closed](Self::close) or
    /// [discarded](Self::discard), so a search can pause here. If very many entries tie, the one
    /// with the highest g comes first.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Entry<P::F>> {
        self.open.peek(|id| self.tree[id].data.g.bucket() as u32)
    }

    /// [`peek`](Self::peek) at the first node that is not closed.
    #[inline]
    pub fn next_open(&mut self) -> Option<NodeId> {
        loop {
            let id = self.peek()?.node;
            if !self.tree[id].data.is_closed() {
                return Some(id);
            }
            self.discard();
        }
    }

    /// Whether the next entry is sure to have at most this `f`.
    #[inline(always)]
    pub fn has_within(&self, f: P::F) -> bool {
        self.open.has_within(f)
    }

    /// Whether the node of the lowest `entry` is still open, and within the limits on depth and
    /// cost. For an open node, this also records its f as the search's lower bound, if the priority
    /// allows that.
    #[inline(always)]
    pub fn admits(
        &self,
        entry: Entry<P::F>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<bool, Error> {
        let reach = self.tree[entry.node].data;
        if reach.is_closed() {
            return Ok(false);
        }
        if let Some(bound) = P::lower_bound(entry.f) {
            control.raise_bound(bound)?;
        }
        Ok(control.allows(reach.depth(), control.bound().unwrap_or(reach.g)))
    }

    /// Closes the node that [`peek`](Self::peek) has just given, and tells how it was reached.
    #[inline(always)]
    pub fn close(&mut self, id: NodeId) -> Reach<C> {
        self.discard();
        let reach = &mut self.tree[id].data;
        reach.close();
        *reach
    }

    /// Drops the entry that [`peek`](Self::peek) has just given.
    #[inline(always)]
    pub fn discard(&mut self) {
        self.open.remove_peeked();
        self.prefetched = self.prefetched.saturating_sub(1);
    }

    /// Opens the state of `child`, unless a known path to that state is at least as cheap. `key` is
    /// the state's key in the tree.
    #[inline(always)]
    pub fn relax<M: Successors<State = S>, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        key: usize,
        child: Node<S, A, Reach<C>>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<Relaxed, Error> {
        let (slot, reach) = (self.tree.slot_by_key(key, &child.state), child.data);
        if let Some(known) = slot.node
            && !Self::improves(reach, self.tree[known].data)
        {
            control.drop_node(self.tree.nodes(), &child, self.direction);
            return Ok(Relaxed::Duplicate(known));
        }
        let is_within_limits = || control.check_path(reach.depth(), reach.g).is_ok();
        if slot.node == Some(self.closest) && !is_within_limits() {
            // The new path is over a limit, so it must not overwrite the path of `closest`. Closing
            // that node makes the code below give the state a new node.
            self.tree[self.closest].data.close();
        }

        // A closed node may have children, whose g is the cost of the path through it. So it stays as
        // it is, and the state gets a new node.
        let h = G::h(model, &child.state)?;
        let node = match slot.node.filter(|&known| !self.tree[known].data.is_closed()) {
            Some(open) => {
                self.tree[open] = child;
                open
            }
            None => self.tree.insert(model, slot, child)?,
        };
        self.open.push(self.priority.f(reach.g, h)?, node);
        if G::INFORMED
            && h <= self.closest_h
            && (h < self.closest_h || reach.g < self.tree[self.closest].data.g)
            && is_within_limits()
        {
            (self.closest, self.closest_h) = (node, h);
        }
        Ok(Relaxed::Opened { node, previous: slot.node })
    }

    /// Whether the `new` path should replace the `known` one. Reopening a closed state repeats
    /// work, so the new path must then be cheaper by more than a rounding error.
    #[inline(always)]
    fn improves(new: Reach<C>, known: Reach<C>) -> bool {
        new.g < known.g && (!known.is_closed() || P::BOUNDS_COST && new.g.is_clearly_below(known.g))
    }

    /// In a large tree, starts to fetch the nodes that will be expanded next.
    #[inline(always)]
    pub fn prefetch_upcoming(&mut self, model: &impl Successors<State = S>) {
        if self.prefetched == 0 && self.tree.is_large() {
            self.prefetch(model);
        }
    }

    #[inline(never)]
    fn prefetch(&mut self, model: &impl Successors<State = S>) {
        let nodes = self.open.upcoming().take(PREFETCHED_NODES);
        self.prefetched = nodes.len();
        nodes.clone().for_each(|id| self.tree.prefetch_node(id));
        let open = nodes.map(|id| &self.tree[id]).filter(|node| !node.data.is_closed());
        model.prefetch_moves(open.map(|node| &node.state));
    }

    pub fn path_to(&self, end: NodeId) -> Option<Path<S, A, C>> {
        let reach = self.tree.nodes().get(end.index())?.data;
        Some(trace_path(ancestry(self.tree.nodes(), end), reach.depth(), reach.g))
    }

    /// The memory with `more` further nodes, and with a copy of the path to `end`.
    pub fn bytes(&self, more: usize, end: NodeId) -> usize {
        let depth = self.tree.nodes().get(end.index()).map_or(0, |end| end.data.depth());
        self.tree.bytes(more, depth) + self.open.bytes(more)
    }
}

impl<S, A, C: Cost, T: Default, P: Priority<C>> Default for Frontier<S, A, C, T, P> {
    fn default() -> Self {
        Self {
            priority: P::default(),
            tree: Tree::default(),
            open: OpenList::default(),
            direction: Direction::Forward,
            symmetry: Symmetry::Used,
            closest: NodeId::NONE,
            closest_h: C::ZERO,
            prefetched: 0,
        }
    }
}
