//! What a search remembers: its nodes, the closed list that finds them, and the open list.

mod dense;
mod frontier;
mod hashed;
mod hasher;
mod index;
pub(crate) mod memory;
mod node;
mod open_list;
mod pareto;
mod relation;
mod tree;

pub use dense::Dense;
pub(crate) use frontier::Frontier;
pub use hashed::Hashed;
pub(crate) use hasher::StateHasher;
pub(crate) use index::{Index, Numbering, Seen, Store};
pub(crate) use node::{Node, NodeId, ancestry, trace_path};
pub(crate) use open_list::OpenList;
pub use pareto::Pareto;
pub(crate) use relation::Relation;
pub(crate) use tree::Tree;
