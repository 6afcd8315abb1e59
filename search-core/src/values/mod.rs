//! A value for each state: counts of paths, folds, games and distances to a goal. Each is a method of [`Run`](crate::Run).

mod count;
mod fold;
mod game;
mod graph;
mod layers;
mod links;
mod postorder;
mod retrograde;
mod table;
mod to_goals;

pub use count::PathCount;
pub use fold::FoldError;
pub use game::GameValue;
pub use table::Values;
pub use to_goals::GoalDistances;
