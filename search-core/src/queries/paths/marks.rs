//! The nodes that a depth-first walk for loopless paths must avoid.
//!
//! These are the nodes on its own path, and the nodes from which it has found no way to a goal.
//! Without the second kind, it would try every order of the moves in a dead end that costs nothing.
//!
//! D. B. Johnson, "Finding all the elementary circuits of a directed graph", 1975.

use crate::model::{Cost, Sum};
use crate::store::NodeId;

#[derive(Clone, Debug)]
pub struct Marks<C: Cost> {
    marks: Vec<Mark<C>>,
    blocked: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark<C: Cost> {
    is_on_path: bool,
    /// A path that arrives at this cost or more gets no further.
    blocked_from: Option<Sum<C>>,
}

impl<C: Cost> Marks<C> {
    pub fn new(nodes: usize) -> Self {
        Self { marks: vec![Mark::default(); nodes], blocked: Vec::new() }
    }

    pub fn allow(&self, node: NodeId, g: Sum<C>) -> bool {
        let Mark { is_on_path, blocked_from } = self.marks[node.index()];
        !is_on_path && blocked_from.is_none_or(|blocked| g < blocked)
    }

    pub fn enter(&mut self, node: NodeId) {
        self.marks[node.index()].is_on_path = true;
    }

    /// Backs out of `node`. If it led to a goal, then blocked nodes may now reach a goal through
    /// it.
    pub fn leave(&mut self, node: NodeId, g: Sum<C>, led_to_goal: bool) {
        let mark = &mut self.marks[node.index()];
        mark.is_on_path = false;
        if led_to_goal {
            self.blocked.drain(..).for_each(|node| self.marks[node.index()].blocked_from = None);
        } else if mark.blocked_from.replace(g).is_none() {
            self.blocked.push(node);
        }
    }
}
