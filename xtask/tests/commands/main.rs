//! The real `xtask` binary, run on a throwaway project.

mod git;
mod new_puzzle;
mod project;
mod review;
mod snapshots;
