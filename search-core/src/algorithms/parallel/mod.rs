//! Searches on rayon's threads, which give the paths and counts of their serial forms.

mod par_bfs;
mod par_ida_star;
mod passes;
mod shards;
mod subtrees;

pub use par_bfs::ParBfs;
pub use par_ida_star::ParIdaStar;
