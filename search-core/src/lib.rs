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
//! For a one-off search, [`from_fn`] makes a model from closures. An [`audit`] tells whether a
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
//! | and [`Termination`] | [`Bfs`], [`Dfs`], [`Iddfs`], [`Walk`], [`Run::optimal_paths`], [`Run::shortest_paths`] |
//! | and [`StepCost`] or [`UnitCost`] | [`Dijkstra`] |
//! | and [`Heuristic`] | [`AStar`], [`WeightedAStar`], [`Greedy`], [`IdaStar`], [`Beam`] |
//! | [`Termination`], [`Predecessors`] and [`Goals`] | [`Bidirectional`] |
//! | [`DenseIndex`] | [`Searcher::dense`]: an array in place of a hash table |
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

pub mod audit;
mod error;
#[cfg(feature = "harness")]
pub mod harness;
mod model;
mod search;
mod store;

pub use error::{Error, Reason};
pub use model::*;
pub use search::*;
pub use store::{Dense, Hashed};
