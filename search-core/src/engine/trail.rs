//! The chain of states that is being replayed.
//!
//! A search that runs in slices shows its most promising path at every stop. Replaying a long path each
//! time would take quadratic time. So the trail shares that path with the [`Stop`](crate::Stop). Once the
//! user has dropped the stop, the next replay changes only the end of the path.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;

use crate::model::{Cost, Path, Successors, Sum};
use crate::store::{NodeId, Tree};

#[derive(Clone, Debug)]
pub struct Trail<S, A, C: Cost> {
    /// Each state of the chain from the start on, with the cost of the path so far.
    pub(super) links: Vec<(NodeId, Sum<C>)>,
    /// The path that was made from the chain for a stop.
    pub(super) path: Option<Arc<Path<S, A, C>>>,
    /// The tree's revision when that path was made.
    revision: usize,
}

impl<S, A, C: Cost> Trail<S, A, C> {
    /// Makes the chain that leads to `end`. Gives the part of the last path that is still right, if any is.
    #[inline(always)]
    pub(super) fn set_chain<M: Successors>(
        &mut self,
        tree: &impl Tree<M, C>,
        end: NodeId,
    ) -> Option<Path<S, A, C>> {
        let is_same_tree =
            std::mem::replace(&mut self.revision, tree.revision()) == tree.revision();
        if let Some(path) = self.path.take().filter(|_| is_same_tree)
            && let Some(path) = self.reuse(path, tree.ancestry(end))
        {
            return Some(path);
        }
        if self.links.capacity() == 0 {
            // Growing step by step would count in a tiny search.
            self.links = Vec::with_capacity(32);
        }
        self.links.clear();
        tree.ancestry(end).for_each(|id| self.links.push((id, Sum::ZERO)));
        self.links.reverse();
        None
    }

    /// Keeps `path` for the next replay, if it was made from this chain.
    pub(super) fn share(&mut self, path: Option<&Arc<Path<S, A, C>>>) {
        self.path = path.filter(|path| path.states().len() == self.links.len()).cloned();
    }

    #[cold]
    fn reuse(
        &mut self,
        path: Arc<Path<S, A, C>>,
        ancestry: impl Iterator<Item = NodeId> + Clone,
    ) -> Option<Path<S, A, C>> {
        let mut path = Arc::into_inner(path)?;
        let (kept, added) = self.junction(ancestry.clone())?;
        path.truncate(kept - 1, self.links[kept - 1].1.value());
        self.links.truncate(kept);
        self.links.extend(ancestry.take(added).map(|id| (id, Sum::ZERO)));
        self.links[kept..].reverse();
        Some(path)
    }

    /// Walks up the old chain and the new one in step, until one comes to a move that the other has
    /// made. Gives the number of old states up to that move, and of new states after it.
    fn junction(&self, ancestry: impl Iterator<Item = NodeId> + Clone) -> Option<(usize, usize)> {
        let mut old = self.links.windows(2).map(|pair| (pair[1].0, pair[0].0));
        let mut new = ancestry.clone().zip(ancestry.skip(1));
        let mut seen = HashMap::with_hasher(FixedState::default());
        for steps in 0.. {
            let (old, new) = (old.next_back(), new.next());
            old.or(new)?;
            if let Some(added) = old.and_then(|edge| seen.insert(edge, steps)) {
                return Some((self.links.len() - steps, added));
            }
            if let Some(dropped) = new.and_then(|edge| seen.insert(edge, steps)) {
                return Some((self.links.len() - dropped, steps));
            }
        }
        None
    }
}

impl<S, A, C: Cost> Default for Trail<S, A, C> {
    #[inline]
    fn default() -> Self {
        Self { links: Vec::new(), path: None, revision: 0 }
    }
}
