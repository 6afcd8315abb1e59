//! Checks that a model keeps the promises of its traits.
//!
//! A search trusts its model: a heuristic that overestimates or an index that collides gives a
//! wrong answer, not an error. An audit explores the model breadth first, within a budget, and
//! reports each broken promise with the shortest path that shows it.
//!
//! [`Searcher::audit`](crate::Searcher::audit) runs the checks that the searcher relies on.
//! [`Audit`] lets you choose them.
//!
//! ```
//! use search_core::audit::Check;
//! use search_core::{AStar, from_fn};
//!
//! // The estimate forgets that one move can climb two stairs.
//! let stairs = from_fn(|&n: &u32| [("step", n + 1), ("leap", n + 2)])
//!     .with_goal(|&n| n >= 4)
//!     .with_heuristic(|&n| 4u32.saturating_sub(n));
//!
//! let report = AStar::new().audit(&stairs, [0]);
//! assert_eq!(report.findings()[0].check(), Check::Admissibility);
//! println!("{report}");
//! ```
//!
//! # Budgets
//!
//! The audit never asks for the moves of a goal. `max_depth` ends the exploration, and `max_memory`
//! ends it early enough to leave memory for the checks. A `timeout` is shared among the exploration
//! and the checks, and a check that runs out of time is [sampled](Verdict::Sampled). A cancel flag
//! ends the exploration and every check.
//!
//! For a fault that the audit finds only by exploring backwards, the path leads from the faulty
//! state to a goal.
//!
//! # Limits
//!
//! - The audit can find an overestimate only if it explored a goal. Until then, a warning about
//!   consistency may be the only sign of an overestimate.
//! - The audit cannot see that a model implements `Dominance` by hand. Override
//!   `Successors::has_dominance` to be warned when a searcher ignores the relation.
//! - The audit does not notice an `Eq` that ignores a field on which the moves depend.
//! - The audit goes on after the first goal, so it may reach states that your searches never did.
//!   It does not catch a panic in the model, such as an overflow in one of those states.

mod builder;
mod cheapest;
mod check;
mod checks;
mod clock;
mod fault;
mod finding;
mod graph;
mod lookups;
mod report;
mod rounding;
mod scoring;
mod space;
mod survey;
#[cfg_attr(
    not(feature = "harness"),
    expect(dead_code, reason = "only the harness reads the terms")
)]
mod terms;
mod tolerance;

pub use builder::Audit;
pub use check::{Check, Severity};
pub use finding::Finding;
pub(crate) use lookups::note_index_out_of_range;
pub use report::{Coverage, Report, Verdict};
#[cfg(feature = "harness")]
pub(crate) use terms::Terms;
