//! What a search remembers: its nodes, the index that finds a state's node, and the open list.

mod dense;
mod hashed;
mod hasher;
mod index;
pub(crate) mod memory;
mod node;
mod open_list;
mod pareto;
mod pareto_front;
mod relation;
mod tree;

pub use dense::Dense;
pub use hashed::Hashed;
pub(crate) use hasher::StateHasher;
pub(crate) use index::{Index, Numbering, Seen, Store};
pub(crate) use node::{Node, NodeId, ancestry, trace_path};
pub(crate) use open_list::OpenList;
pub use pareto::Pareto;
pub(crate) use pareto_front::ParetoFront;
pub(crate) use relation::Relation;
pub(crate) use tree::Tree;
