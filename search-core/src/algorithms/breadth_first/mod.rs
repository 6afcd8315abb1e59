//! Searches that go layer by layer.

mod beam;
mod bfs;
mod bidirectional;
mod queue;

pub use beam::Beam;
pub use bfs::Bfs;
pub(crate) use bfs::BreadthFirst;
pub use bidirectional::Bidirectional;
