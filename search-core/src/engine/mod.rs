//! What every search shares. Nothing here does I/O.

mod algorithm;
mod control;
mod evaluator;
mod expansion;
mod fallible;
mod ledger;
mod loan;
mod observer;
mod outcome;
mod owned_run;
mod query;
#[cfg(feature = "petgraph")]
mod recorder;
mod replay;
mod run;
mod searcher;
mod stats;
#[cfg(feature = "serde")]
mod stored;
mod trail;

pub use algorithm::{Algorithm, End, Reserves, Solves};
pub(crate) use algorithm::{ObserverOf, PathOf};
pub use control::Control;
pub(crate) use evaluator::{Depth, Evaluator, Informed, PathCost};
pub(crate) use expansion::Symmetry;
pub use expansion::{Move, Moves, Visit};
pub(crate) use fallible::speculate;
pub use fallible::{ErrorTrap, try_search};
pub(crate) use ledger::Ledger;
#[cfg(feature = "parallel")]
pub(crate) use ledger::path_bytes;
pub use observer::Observer;
#[cfg(feature = "harness")]
pub(crate) use observer::Subject;
pub use outcome::{Outcome, Stop};
pub use owned_run::OwnedRun;
pub(crate) use query::Detached;
#[cfg(feature = "petgraph")]
pub use recorder::GraphRecorder;
pub use replay::Replay;
pub(crate) use run::Parts;
pub use run::Run;
pub use searcher::Searcher;
pub use stats::Stats;
pub(crate) use trail::Trail;
