//! The real `xtask` binary, run on a throwaway project.

mod project;
mod review;
mod snapshots;
