//! Searches that go layer by layer.

mod beam;
mod bfs;
mod bidirectional;
mod sweep;

pub use beam::Beam;
pub use bfs::Bfs;
pub(crate) use bfs::BreadthFirst;
pub use bidirectional::Bidirectional;
pub(crate) use sweep::{BfsLabel, Sweep};
