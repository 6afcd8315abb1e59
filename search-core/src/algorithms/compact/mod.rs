//! Breadth-first search with no table, for spaces that no hash table could hold.
//!
//! A hash table finds a duplicate at once, but needs room for each whole state, and visits its memory at
//! random. This search *delays* the detection of duplicates. It keeps each layer as a sorted list of keys,
//! and goes from one layer to the next like this:
//!
//! 1. It expands the layer's states in order, and collects the keys of their children in a buffer.
//! 2. It sorts each full buffer, and compresses it into a list. Neighbours in a sorted list are alike, so
//!    a key takes only a few bytes.
//! 3. It merges those lists, and leaves out the keys of earlier layers. What is left is the next layer.
//!
//! Each step reads and writes its lists from front to back, so they may as well be in files.
//!
//! No state knows its parent. To make a path, the search keeps every layer. From the goal, it looks in
//! the layer before for a state with a move to the goal, then for a state with a move to that one, and so
//! on to a start.
//!
//! `explorer.rs` is the loop over the layers, and `trace.rs` finds the path. The lists are in `store/sorted/`.

mod explorer;
mod pieces;
mod search;
mod trace;

pub(crate) use explorer::Explorer;
pub(crate) use search::Compact;
pub use search::CompactBfs;
