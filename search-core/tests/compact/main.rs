//! `Bfs::compact()`, in memory and on disk, against a plain breadth-first search with a set.

mod audits;
mod disk;
mod graph;
mod limits;
mod results;
