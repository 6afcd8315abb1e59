//! What a table keeps for each state.

use crate::model::{Cost, Sum};

/// The number of a state in a table. It stays the same until the table is reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// Every number is below this, which leaves the top bit of a `u32` free for a flag.
    pub const LIMIT: usize = (1 << 31) - 1;
    /// The parent of a start state.
    pub const NONE: Self = Self(Self::LIMIT as u32);

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// `None` in place of [`NONE`](Self::NONE).
    #[inline]
    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

impl Default for NodeId {
    #[inline]
    fn default() -> Self {
        Self::NONE
    }
}

/// A [`NodeId`] and a flag, in four bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flagged(u32);

impl Flagged {
    #[inline]
    pub fn new(id: NodeId, flag: bool) -> Self {
        Self(id.0 << 1 | u32::from(flag))
    }

    #[inline]
    pub fn id(self) -> NodeId {
        NodeId(self.0 >> 1)
    }

    #[inline]
    pub fn flag(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A label that says which state the search came from. A census, which needs no paths, has `()`.
pub trait Label: Copy + Default {
    fn parent(self) -> NodeId;
}

impl Label for () {
    #[inline]
    fn parent(self) -> NodeId {
        NodeId::NONE
    }
}

/// The label is just the parent.
impl Label for NodeId {
    #[inline]
    fn parent(self) -> NodeId {
        self
    }
}

/// A label that may tell the cost of the search's path to its state.
pub trait Priced<C: Cost>: Label {
    #[inline]
    fn g(self) -> Option<Sum<C>> {
        None
    }
}

impl<C: Cost> Priced<C> for NodeId {}

impl<C: Cost> Priced<C> for Reach<C> {
    #[inline]
    fn g(self) -> Option<Sum<C>> {
        Some(self.g)
    }
}

/// The label of a search that measures distances: the cheapest known path to a state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach<C: Cost> {
    pub g: Sum<C>,
    /// The flag says whether the state is *closed*: its `g` is final, as far as the search knows.
    parent: Flagged,
}

impl<C: Cost> Reach<C> {
    #[inline]
    pub fn open(parent: NodeId, g: Sum<C>) -> Self {
        Self { g, parent: Flagged::new(parent, false) }
    }

    #[inline]
    pub fn closed(self) -> Self {
        Self { parent: Flagged::new(self.parent(), true), ..self }
    }

    #[inline]
    pub fn is_closed(self) -> bool {
        self.parent.flag()
    }
}

impl<C: Cost> Label for Reach<C> {
    #[inline]
    fn parent(self) -> NodeId {
        self.parent.id()
    }
}
