//! What every search shares. Nothing here does I/O.

mod algorithm;
mod control;
mod evaluator;
mod fallible;
mod observer;
mod outcome;
#[cfg(feature = "petgraph")]
mod recorder;
mod run;
mod searcher;
mod stats;
#[cfg(feature = "serde")]
mod stored;

pub use algorithm::{Algorithm, End, Solves};
pub(crate) use algorithm::{Counts, ObserverOf, PathOf};
pub use control::Control;
pub use evaluator::add_costs;
pub(crate) use evaluator::{Depth, Evaluator, Informed, PathCost};
pub use fallible::{ErrorTrap, try_search};
pub use observer::Observer;
pub use outcome::{Outcome, Stop};
#[cfg(feature = "petgraph")]
pub use recorder::GraphRecorder;
pub use run::Run;
pub(crate) use run::stop_reason;
pub use searcher::Searcher;
pub use stats::Stats;
