//! Backtracking, iterative deepening and moves in place, held to plain recursions.

mod audit;
mod backtracking;
mod floats;
mod graph;
mod iterative_deepening;
mod limits;
mod parallel;
mod pruning;
mod unit_costs;
mod wide_and_deep;
