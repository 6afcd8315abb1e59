//! Runs that take hours: sharing out, budgets, times, the log, and `compare`.

pub mod compare;
pub mod fixture;
pub mod measuring;
pub mod released;
pub mod resume;
pub mod selection;
