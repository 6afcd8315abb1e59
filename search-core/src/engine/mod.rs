//! What every search shares. Nothing here does I/O.

mod algorithm;
mod control;
mod direction;
mod evaluator;
mod expansion;
mod fallible;
#[cfg(feature = "harness")]
mod host;
mod ledger;
mod observer;
mod outcome;
mod owned_run;
#[cfg(feature = "petgraph")]
mod recorder;
mod run;
mod searcher;
mod stats;
#[cfg(feature = "serde")]
mod stored;
mod symmetry;

pub use algorithm::{Algorithm, End, Solves};
pub(crate) use algorithm::{ObserverOf, PathOf};
pub use control::Control;
pub(crate) use direction::Direction;
pub use evaluator::add_costs;
pub(crate) use evaluator::{Costs, Depth, Evaluator, Informed, PathCost};
pub use expansion::Moves;
#[cfg(feature = "parallel")]
pub(crate) use fallible::speculate;
pub use fallible::{ErrorTrap, try_search};
#[cfg(feature = "harness")]
pub(crate) use host::{Auditor, Host};
#[cfg(feature = "parallel")]
pub(crate) use ledger::Ledger;
pub use observer::Observer;
pub use outcome::{Outcome, Stop};
pub use owned_run::OwnedRun;
#[cfg(feature = "petgraph")]
pub use recorder::GraphRecorder;
pub use run::Run;
pub(crate) use run::{Parts, stop_reason};
pub use searcher::Searcher;
pub use stats::Stats;
pub(crate) use symmetry::{Symmetry, replay, replay_joined};
