//! What a search remembers: its nodes, the index that finds a state's node, and the open list.

mod batch;
mod chains;
mod dense;
mod hashed;
mod hasher;
mod index;
pub(crate) mod memory;
mod node;
mod open_list;
mod pareto;
mod ranking;
mod relation;
mod tree;

pub(crate) use batch::Batch;
pub(crate) use chains::Chains;
pub use dense::Dense;
pub use hashed::Hashed;
pub(crate) use hasher::StateHasher;
pub(crate) use index::{Index, Numbering, Seen, Slot, Store};
pub(crate) use node::{Node, NodeId, ancestry, trace_path};
pub(crate) use open_list::{Entry, OpenList};
pub use pareto::Pareto;
pub(crate) use ranking::Ranking;
pub(crate) use relation::Relation;
pub(crate) use tree::Tree;
