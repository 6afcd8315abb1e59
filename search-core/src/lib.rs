//! State-space search: write a model once, run every search on it.
//!
//! A model says what follows a state ([`Successors`]) and when to stop ([`Termination`]). Any
//! `Clone + Eq + Hash` type is a [`State`].
//!
//! ```
//! use search_core::{Bfs, Outcome, Successors, Termination};
//!
//! /// Reach a number by adding one or doubling.
//! struct Reach(u32);
//!
//! impl Successors for Reach {
//!     type State = u32;
//!     type Action = &'static str;
//!
//!     fn successors(&self, &n: &u32) -> impl IntoIterator<Item = (&'static str, u32)> {
//!         [("+1", n + 1), ("×2", n * 2)]
//!     }
//! }
//!
//! impl Termination for Reach {
//!     fn is_terminal(&self, &n: &u32) -> bool {
//!         n == self.0
//!     }
//! }
//!
//! match Bfs::new().max_states(1_000).run(&Reach(14), 3)? {
//!     Outcome::Found(path) => assert_eq!(path.actions(), ["×2", "+1", "×2"]),
//!     Outcome::Exhausted => panic!("impossible"),
//!     Outcome::Stopped(stop) => panic!("gave up: {stop}"),
//! }
//! # Ok::<(), search_core::Error>(())
//! ```
//!
//! For a one-off search, [`from_fn`] makes a model from closures, and a [`grid`] gives one in a
//! line. An [`audit`] tells whether a
//! model keeps the promises of its traits.
//!
//! # Searches
//!
//! Each is a [`Searcher`], so all have the same budgets, and the same [`Run`] for several starts,
//! observers and resuming. A search asks only for the traits that it needs:
//!
//! | The model has | Searches |
//! | --- | --- |
//! | [`Successors`] | [`Run::reachable`], [`Run::distances`], [`Run::census`] |
//! | and [`Termination`] | [`Bfs`], [`Dfs`], [`Iddfs`], [`Backtracking`], [`Walk`], [`Run::solutions`], [`Run::optimal_paths`], [`Run::shortest_paths`] |
//! | and [`StepCost`] or [`UnitCost`] | [`Dijkstra`] |
//! | and [`Heuristic`] | [`AStar`], [`WeightedAStar`], [`Greedy`], [`IdaStar`], [`Beam`] |
//! | or [`Objective`], which a heuristic gives too | [`Cabs`], [`BranchAndBound`]: the best score, and good ones early |
//! | [`Termination`], [`Predecessors`] and [`Goals`] | [`Bidirectional`] |
//! | and [`StepCost`] | [`BidirectionalDijkstra`] |
//! | [`DenseIndex`] | [`Searcher::dense`]: an array in place of a hash table |
//! | [`Dominance`] | [`Searcher::with_dominance`]: the worse of two states is dropped; see also [`within_moves`] |
//! | [`InPlace`], which gives [`Successors`] | Depth-first searches that apply and undo moves |
//!
//! With [`Termination`], a model also has a value for each state: [`Run::count_paths`] and
//! [`Run::paths_of_length`] count, [`Run::fold`] is a dynamic programme, and [`Run::solve_game`] tells who wins.
//!
//! [`PatternDatabase`] and [`Landmarks`] build a heuristic by searching, and [`ranking`] numbers the
//! states for a table. [`try_search`] serves a model that can fail.
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `parallel` | `ParBfs` and `ParIdaStar`, on rayon |
//! | `petgraph` | `from_graph`, which makes a graph a model, and `GraphRecorder`, which does the reverse |
//! | `serde` | Serialization of paths, outcomes and statistics |
//! | `harness` | `harness`, which gives a puzzle a parallel command line |
//! | `snapshots` | `harness::snapshots`, which turns a folder of cases into tests |

mod algorithms;
pub mod audit;
mod engine;
pub mod grid;
#[cfg(feature = "harness")]
pub mod harness;
mod heuristics;
mod limits;
mod model;
mod queries;
pub mod ranking;
mod store;
mod values;

pub use algorithms::*;
#[cfg(feature = "petgraph")]
pub use engine::GraphRecorder;
pub use engine::{
    Algorithm, ErrorTrap, Observer, Outcome, OwnedRun, Run, Searcher, Solves, Stats, Stop,
    try_search,
};
pub use heuristics::{Landmarks, PatternDatabase};
pub use limits::{Budget, Cancel};
pub use model::*;
pub use queries::*;
pub use store::{Dense, Hashed, Pareto};
pub use values::{FoldError, GameValue, PathCount, Values};

/// What it takes to add an algorithm.
///
/// Implement [`Solves`] for a type that holds the search's tables, and name its types in
/// [`Algorithm`]. A [`Searcher`] of that type then has budgets, resuming, counts, observers and
/// `audit`, and works in the harness.
///
/// The algorithm gets all that through its [`Control`](extend::Control). One expansion looks like this:
///
/// ```text
/// let Some(mut moves) = control.visit(model, &state, g, &memory)? else {
///     return Ok(End::Found);
/// };
/// while let Some((action, next)) = moves.next(control) {
///     if `next` is known {
///         control.duplicate(&state, &action, &next);
///     } else if control.allows(depth + 1, cost of `next`) {
///         keep `next` for later
///     }
/// }
/// ```
///
/// When the budget runs out, `visit` fails before it has counted anything. Take a state off your queue
/// only after `visit` has succeeded, and the search can then be resumed.
///
/// The example `fringe` is a whole algorithm.
pub mod extend {
    pub use crate::engine::{Control, End, Moves, add_costs};
}

// The unit tests include a file of the integration tests, which names the crate.
#[cfg(test)]
extern crate self as search_core;

#[cfg(all(test, feature = "parallel"))]
#[path = "../tests/engine/large.rs"]
mod large_searches;
