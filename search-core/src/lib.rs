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
//! For a one-off search, [`from_fn`] makes a model from closures, and [`grid`] has ready-made
//! models for grids. An [`audit`] tells whether a model keeps the promises of its traits.
//!
//! # Searches
//!
//! Every search is a [`Searcher`], so all take the same budgets. [`Searcher::run`] finds one path.
//! [`Searcher::start`] gives a [`Run`], which can be observed, resumed, or asked another question.
//!
//! A search asks only for the traits that it needs. All need [`Successors`], or [`InPlace`] to
//! apply and undo moves on one state.
//!
//! | Question | Searches | Further traits |
//! | --- | --- | --- |
//! | A path | [`Bfs`], [`Dfs`], [`Iddfs`], [`Backtracking`], [`Walk`] | [`Termination`] |
//! | | [`Greedy`], [`Beam`] | [`Termination`], [`Heuristic`] |
//! | | [`Bidirectional`] | [`Termination`], [`Predecessors`], [`Goals`] |
//! | The cheapest path | [`Dijkstra`] | [`Termination`], [`StepCost`] or [`UnitCost`] |
//! | | [`AStar`], [`IdaStar`]; [`WeightedAStar`] comes within a factor | Those of `Dijkstra`, and [`Heuristic`] |
//! | | [`BidirectionalDijkstra`] | Those of `Dijkstra`, [`Predecessors`] and [`Goals`] |
//! | The best score | [`Cabs`], [`BranchAndBound`] | [`Termination`], [`Objective`] or [`Heuristic`] |
//! | Several paths | [`Run::solutions`], [`Run::simple_paths`], [`Run::optimal_paths`], [`Run::shortest_paths`] | [`Termination`] |
//! | The number of paths | [`Run::count_paths`], [`Run::paths_of_length`], [`Run::count_solutions`] | [`Termination`] |
//! | The value of each state | [`Run::fold`], [`Run::solve_game`] | [`Termination`] |
//! | The distance to each state | [`Run::reachable`], [`Run::distances`], [`Run::census`] | None |
//!
//! | To | Use |
//! | --- | --- |
//! | Keep states in an array in place of a hash table | [`DenseIndex`] and [`Searcher::dense`] |
//! | Keep states in a few bytes each, or on disk | [`Packing`] and [`Bfs::compact`] |
//! | Drop a state that is worse than another | Both [`Dominance`] and [`Searcher::with_dominance`] |
//! | Visit only one of each set of mirror images | [`Successors::canonical_form`] |
//! | Skip corridors or open ground | [`contract`], or [`grid::JumpMap`] |
//! | Find the cheapest path within a number of moves | [`within_moves`] |
//! | Use a [`Cost`] that is not a plain number | [`Lexicographic`], [`Bottleneck`], [`Capacity`], [`Elapsed`], [`CustomCost`] |
//! | Build a heuristic | [`PatternDatabase`] with [`ranking`], or [`Landmarks`] |
//! | Store a search, and run it in slices | [`Searcher::into_run`] |
//! | Search a model that can fail | [`try_search`] |
//! | Add an algorithm | [`extend`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `parallel` | `ParBfs` and `ParIdaStar`, and threads for a compact search, on rayon |
//! | `petgraph` | `from_graph`, which makes a graph a model, and `GraphRecorder`, which does the reverse |
//! | `serde` | Serialization of paths, outcomes and statistics |
//! | `harness` | `harness`, which gives a puzzle a parallel command line |
//! | `snapshots` | `harness::snapshots`, which turns a folder of cases into tests |

mod algorithms;
pub mod audit;
mod contraction;
mod engine;
mod files;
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
pub use contraction::{Contraction, Junctions, Keep, Leg, LegTable, Longest, contract, junctions};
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
pub use values::{FoldError, GameValue, GoalDistances, PathCount, Values};

/// What it takes to add an algorithm.
///
/// Implement [`Solves`] for a type that holds the search's tables, and name its types in
/// [`Algorithm`]. A [`Searcher`] of that type then has budgets, resuming, counts, observers and
/// `audit`, and works in the harness.
///
/// The algorithm checks its budget, counts its work and reports to the observer through its
/// [`Control`](extend::Control). One expansion looks like this:
///
/// ```text
/// let Some(mut moves) = control.visit(model, Visit { state: &state, depth, g }, &tables)? else {
///     return Ok(End::Found);
/// };
/// while let Some(step) = moves.next(control, &tables)? {
///     if `step.state` is known {
///         control.duplicate(&state, &step.action, &step.state);
///     } else if control.allows(depth + 1, cost of `step.state`) {
///         keep `step.state` for later
///     }
/// }
/// ```
///
/// When the budget runs out, `visit` or `next` fails. Visit the same state again when the search is
/// resumed, and you get the moves that are left. Add up costs in a [`Sum`], which
/// follows the library's rule for floats.
///
/// The example `fringe` is a whole algorithm.
pub mod extend {
    pub use crate::engine::{Control, End, Move, Moves, Replay, Reserves, Visit};
    pub use crate::model::cost::Sum;
    pub use crate::store::Footprint;
}

// The unit tests include a file of the integration tests, which names the crate.
#[cfg(test)]
extern crate self as search_core;

#[cfg(all(test, feature = "parallel"))]
#[path = "../tests/engine/large.rs"]
mod large_searches;
