//! What a search remembers: its nodes, the closed list that finds them, and the open list.

mod dense;
mod hashed;
mod index;
pub(crate) mod memory;
mod node;
mod open_list;
mod ring;
mod tree;

pub use dense::Dense;
pub use hashed::Hashed;
pub(crate) use index::{Index, Numbering, Seen, Store};
pub(crate) use node::{Node, NodeId, ancestry, trace_path};
pub(crate) use open_list::OpenList;
pub(crate) use tree::Tree;
