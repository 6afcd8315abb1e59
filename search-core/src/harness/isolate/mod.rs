//! `--isolate`: solves each case in a worker process, so that no case can end or block the run.
//!
//! The parent still reads the input, keeps the log and writes the output. When one of its threads
//! has a case to solve, the thread takes an idle worker from [`Workers`], sends it the case, and
//! waits for the reply. A worker is a second copy of this program, and solves many cases in turn.
//!
//! `pool`, `process` and `relay` run in the parent. `worker` and `watchdog` run in a worker.
//! `protocol` has the messages between the two. A command solves its cases through a [`Runner`], with
//! or without `--isolate`.

mod pool;
mod process;
mod protocol;
mod relay;
mod runner;
mod watchdog;
mod worker;

pub use pool::Workers;
pub use protocol::{Settings, WORKER_FLAG};
pub use runner::Runner;
pub use worker::Parent;
