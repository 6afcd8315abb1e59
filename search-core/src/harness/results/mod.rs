//! Results that outlive their run: the log to resume from, and runs side by side.

mod cactus;
mod key;
mod lines;
mod log;
mod run;
mod table;

pub use cactus::cactus;
pub use key::Keys;
pub use log::Log;
pub use run::{Row, Run};
pub use table::table;
