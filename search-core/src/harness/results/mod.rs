//! Results that are kept after their run: the log to resume from, and the runs that `compare` reads.

mod cactus;
mod key;
mod lines;
mod log;
mod omissions;
mod provenance;
mod resume;
mod run;
mod table;

pub use cactus::cactus;
pub use key::Keys;
pub use log::Log;
pub use omissions::{Omission, Omissions};
pub use resume::{Resume, Retry};
pub use run::{Row, Run};
pub use table::table;
