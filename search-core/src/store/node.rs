//! A search node: a state, and the move that led to it.

use crate::model::{Cost, Path};

/// The number of a node, in order of insertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The parent of a start state.
    pub const NONE: Self = Self(u32::MAX);
    pub const LIMIT: usize = 1 << 31;

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Node<S, A, D = ()> {
    pub state: S,
    /// `None` for a start state.
    pub action: Option<A>,
    pub parent: NodeId,
    /// What the algorithm notes about the state.
    pub data: D,
}

impl<S, A, D> Node<S, A, D> {
    #[inline]
    pub fn root(state: S, data: D) -> Self {
        Self { state, action: None, parent: NodeId::NONE, data }
    }

    #[inline]
    pub fn child(parent: NodeId, action: A, state: S, data: D) -> Self {
        Self { state, action: Some(action), parent, data }
    }

    #[inline]
    pub fn with_data<E>(self, data: E) -> Node<S, A, E> {
        Node { state: self.state, action: self.action, parent: self.parent, data }
    }
}

/// The node `id`, its parent, and so on up to a start state.
pub fn ancestry<S, A, D>(
    nodes: &[Node<S, A, D>],
    id: NodeId,
) -> impl Iterator<Item = &Node<S, A, D>> + Clone {
    std::iter::successors(nodes.get(id.index()), |node| nodes.get(node.parent.index()))
}

/// The path that `ancestry` lists from its end back to its start, with room for `len` actions.
#[inline(always)]
pub fn trace_path<'a, S: Clone + 'a, A: Clone + 'a, D: 'a, C: Cost>(
    ancestry: impl Iterator<Item = &'a Node<S, A, D>>,
    len: usize,
    cost: C,
) -> Path<S, A, C> {
    let (mut states, mut actions) = (Vec::with_capacity(len + 1), Vec::with_capacity(len));
    for node in ancestry {
        states.push(node.state.clone());
        if let Some(action) = &node.action {
            actions.push(action.clone());
        }
    }
    states.reverse();
    actions.reverse();
    Path::from_parts(states, actions, cost)
}
