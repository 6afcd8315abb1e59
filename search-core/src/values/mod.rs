//! A value for each state: counts of paths, folds and games. Each is a method of [`Run`](crate::Run).

mod count;
mod fold;
mod game;
mod layers;
mod postorder;
mod table;

pub use count::PathCount;
pub use fold::FoldError;
pub use game::GameValue;
pub use table::Values;
