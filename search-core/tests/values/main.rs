//! Counts, folds and games, against brute force and known figures.

mod counts;
mod folds;
mod games;
mod graph;
mod limits;
mod to_goals;
