//! What a search remembers: a table of labels, and the states that wait to be expanded.

mod batch;
mod chains;
mod dense;
mod hashed;
mod hasher;
mod index;
mod label;
pub(crate) mod memory;
mod open_list;
mod pareto;
mod queue;
mod ranking;
mod relation;
mod slab;
pub(crate) mod sorted;
mod sparse;
mod stack;
mod table;

pub(crate) use batch::Batch;
pub(crate) use chains::Chains;
pub use dense::Dense;
pub use hashed::Hashed;
pub(crate) use hasher::StateHasher;
pub(crate) use index::{Exact, Index, Numbering, Slot, Store};
pub(crate) use label::{Flagged, Label, NodeId, Reach};
pub use memory::Footprint;
pub(crate) use open_list::{Entry, OpenList};
pub use pareto::Pareto;
pub(crate) use queue::Queue;
pub(crate) use ranking::Ranking;
pub(crate) use relation::Relation;
pub(crate) use slab::{Slab, Ticket};
pub(crate) use stack::Stack;
pub(crate) use table::{Listing, Table, Tree};
