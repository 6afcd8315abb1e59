//! The index from states to nodes, which is a hash table or an array.

use super::node::{Node, NodeId};
use super::relation::Relation;
use crate::model::{DenseIndex, Error, Successors};

/// Finds the node that holds a state, given the state's key.
///
/// A slot holds a node's number plus a base. Raising the base above every slot empties the index
/// in constant time.
pub trait Index: Clone + Default {
    /// Whether the keys of neighbouring states lie far apart, so that probes miss the cache.
    const SCATTERS: bool;

    /// Empties the index, which was given `nodes` nodes.
    fn clear(&mut self, nodes: usize);

    /// The slot for `key`. `holds_state` tells apart the nodes that may share it.
    fn find(&self, key: usize, holds_state: impl Fn(NodeId) -> bool) -> Slot;

    /// Points `slot`, fresh from `find`, at the newest node.
    fn assign(&mut self, slot: Slot, node: NodeId);

    /// The node in the first slot that `find` would try, or else node 0. This takes
    /// no branch, so the cache misses of many calls overlap.
    fn guess(&self, key: usize) -> NodeId;

    /// The memory in use with `nodes` nodes.
    fn bytes(&self, nodes: usize) -> usize;
}

/// An [`Index`] that can make keys for the states of `M`.
pub trait Store<M: Successors>: Index {
    type Seen: Seen<M>;
    /// What [`add_if_undominated`](Self::add_if_undominated) relies on.
    type Relation: Relation<M>;

    /// The model's index, if this store relies on one.
    const NUMBERING: Option<Numbering<M>> = None;

    /// Makes room for a search of `model`.
    fn prepare(&mut self, model: &M) -> Result<(), Error>;

    fn key(&self, model: &M, state: &M::State) -> Result<usize, Error>;

    /// Adds a node to the Pareto frontier, if this store keeps one. Gives `false` instead if one of
    /// `nodes` that is on it dominates the node, and has data that `is_no_worse`.
    #[inline(always)]
    fn add_if_undominated<A, D>(
        &mut self,
        _model: &M,
        _nodes: &[Node<M::State, A, D>],
        _node: (NodeId, &Node<M::State, A, D>),
        _is_no_worse: impl Fn(&D, &D) -> bool,
    ) -> Result<bool, Error> {
        Ok(true)
    }
}

/// A model's [`DenseIndex`] as plain functions, so that code for any store can audit it.
#[derive(Debug)]
pub struct Numbering<M: Successors> {
    pub bound: fn(&M) -> usize,
    pub index: fn(&M, &M::State) -> usize,
}

impl<M: DenseIndex> Numbering<M> {
    pub const OF_MODEL: Self = Self { bound: M::index_bound, index: M::index };
}

/// A set of states, for a search that needs no paths.
pub trait Seen<M: Successors>: Sized {
    fn new(model: &M) -> Result<Self, Error>;

    /// Adds `state`, and tells whether it is new.
    fn insert(&mut self, model: &M, state: &M::State) -> Result<bool, Error>;

    fn bytes(&self) -> usize;
}

/// A place in an [`Index`].
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub(super) key: usize,
    pub(super) position: usize,
    /// The node that holds the state, if it is known.
    pub node: Option<NodeId>,
}

/// The offset that tells this search's slots from those of earlier ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Base(u32);

impl Base {
    #[inline]
    pub fn encode(self, node: NodeId) -> u32 {
        self.0 + node.0 + 1
    }

    #[inline]
    pub fn decode(self, stored: u32) -> Option<NodeId> {
        (stored > self.0).then(|| NodeId(stored - self.0 - 1))
    }

    /// Node 0 if the slot is empty.
    #[inline]
    pub fn decode_or_first(self, stored: u32) -> NodeId {
        NodeId(stored.saturating_sub(self.0 + 1))
    }

    /// Outdates all `slots`, and wipes them when another search might not fit above the base.
    #[inline]
    pub fn raise<T: Clone + Default>(&mut self, nodes: usize, slots: &mut [T]) {
        self.0 += nodes as u32;
        if self.0 as usize >= NodeId::LIMIT {
            slots.fill(T::default());
            self.0 = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Dense, Hashed};

    const KEYS: usize = 5;

    /// Runs searches while the base passes its limit several times.
    fn forgets_each_search(mut index: impl Index) {
        for claimed in
            [KEYS, NodeId::LIMIT - 2 * KEYS, KEYS, NodeId::LIMIT - 1, NodeId::LIMIT, KEYS]
        {
            for key in 0..KEYS {
                let slot = index.find(key, |_| true);
                assert_eq!(slot.node, None);
                index.assign(slot, NodeId::new(key));
            }
            for key in 0..KEYS {
                assert_eq!(index.find(key, |_| true).node, Some(NodeId::new(key)));
            }
            index.clear(claimed);
        }
    }

    struct Keys;

    impl Successors for Keys {
        type State = usize;
        type Action = ();

        fn successors(&self, _: &usize) -> impl IntoIterator<Item = ((), usize)> {
            []
        }
    }

    impl DenseIndex for Keys {
        fn index_bound(&self) -> usize {
            KEYS
        }

        fn index(&self, &key: &usize) -> usize {
            key
        }
    }

    #[test]
    fn no_slot_comes_back_when_the_base_wraps_around() {
        let (mut hashed, mut dense) = (Hashed::default(), Dense::default());
        hashed.prepare(&Keys).unwrap();
        dense.prepare(&Keys).unwrap();
        forgets_each_search(hashed);
        forgets_each_search(dense);
    }

    #[test]
    fn the_last_node_fits_above_the_highest_base() {
        let (mut base, last) = (Base::default(), NodeId::new(NodeId::LIMIT - 1));
        base.raise(NodeId::LIMIT - 1, &mut [0u32]);
        assert_eq!(base.decode(base.encode(last)), Some(last));
    }
}
