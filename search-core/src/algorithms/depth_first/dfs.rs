//! Depth-first search.
//!
//! A state counts as visited when it is taken off the stack, not when it is put on. That gives the
//! order of a recursive search, without its limit on depth.

use super::dive::Dive;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, Counts, End, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Error, State, Successors, Termination};
use crate::store::memory::clear_with_room;
use crate::store::{Hashed, Index, Node, NodeId, Store, Tree, ancestry, trace_path};

/// Depth-first search: follows moves in the order of [`Successors`](crate::Successors), backs up
/// at dead ends, and gives the first path that it finds, however long. It keeps every state that
/// it meets.
///
/// With a depth or cost limit it finds a path whenever there is one within the limit. Once the
/// limit is met, that takes visiting a state again for each shorter way to it.
///
/// R. E. Tarjan, "Depth-first search and linear graph algorithms", 1972.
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
#[doc(alias("depth_first", "depth_limited"))]
pub type Dfs<S, A, T = Hashed> = Searcher<DepthFirst<S, A, T>>;

/// A node's data is its depth.
#[derive(Clone, Debug)]
pub struct DepthFirst<S, A, T> {
    visited: Tree<S, A, u32, T>,
    stack: Vec<Node<S, A, u32>>,
    /// The node visited last.
    current: NodeId,
    /// Whether the budget stopped the search just before it expanded `current`.
    is_paused: bool,
    dive: Dive<S, A>,
}

impl<M: Termination, T: Store<M>> Solves<M> for DepthFirst<M::State, M::Action, T> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).store_without_dominance::<T>()
    }

    #[inline(always)]
    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.current, self.is_paused) = (NodeId::NONE, false);
        clear_with_room(&mut self.stack);
        self.stack.extend(starts.iter().rev().map(|start| Node::root(start.clone(), 0)));
        self.visited.reset(model)
    }

    #[inline]
    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while std::mem::take(&mut self.is_paused) || self.visit_next(model, control)? {
            let Node { state: from, data: depth, .. } = &self.visited[self.current];
            if model.is_terminal(from) {
                return Ok(End::Found);
            }
            if let Err(stop) = control.check_budget(|| self.bytes()) {
                self.is_paused = true;
                return Err(stop);
            }
            control.expand(from, *depth);
            let first = self.stack.len();
            for (action, state) in model.successors(from) {
                control.generate(from, &action, &state);
                self.stack.push(Node::child(self.current, action, state, depth + 1));
            }
            match &mut self.stack[first..] {
                [] if model.dead_ends_are_terminal() => return Ok(End::Found),
                children => children.reverse(),
            }
        }
        Ok(End::Exhausted)
    }

    #[inline(always)]
    fn path(&self) -> Option<PathOf<Self>> {
        let depth = self.visited.nodes().get(self.current.index())?.data;
        Some(trace_path(ancestry(self.visited.nodes(), self.current), depth as usize, depth))
    }

    #[inline(always)]
    fn shortcut(
        &mut self,
        model: &M,
        start: &M::State,
        counts: Counts<'_>,
    ) -> Option<PathOf<Self>> {
        // A dense store is so cheap that a dive saves nothing.
        if T::SCATTERS { self.dive.run(model, start, counts) } else { None }
    }
}

impl<S: State, A: Clone, T: Index> DepthFirst<S, A, T> {
    /// Makes the next node of the stack that is worth a visit the current one, if there is one.
    #[inline(always)]
    fn visit_next<M: Successors<State = S>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        T: Store<M>,
    {
        while let Some(node) = self.stack.pop() {
            let slot = self.visited.slot(model, &node.state)?;
            match slot.node {
                None if control.allows(node.data as usize, node.data) => {
                    self.current = self.visited.insert(model, slot, node)?;
                    return Ok(true);
                }
                None => {}
                // A shorter way helps only if a limit has cut something off. The known node is no
                // ancestor, since it is deeper, so nothing depends on it any more.
                Some(known) if control.cutoff.is_some() && node.data < self.visited[known].data => {
                    (self.visited[known], self.current) = (node, known);
                    return Ok(true);
                }
                Some(_) => control.drop_node(self.visited.nodes(), &node),
            }
            control.meter.poll()?;
        }
        Ok(false)
    }

    fn bytes(&self) -> usize {
        let depth = self.visited[self.current].data as usize;
        self.visited.bytes(depth) + self.visited.bytes_beside(&self.stack)
    }
}

impl<S, A, T: Default> Default for DepthFirst<S, A, T> {
    fn default() -> Self {
        let (visited, stack, dive) = Default::default();
        Self { visited, stack, current: NodeId::NONE, is_paused: false, dive }
    }
}

impl<S: State, A: Clone, T: Index> Algorithm for DepthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;
}
