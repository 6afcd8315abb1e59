//! Ways to inspect a case's searches: a trace, audits and pictures.

mod audits;
pub mod svg;
mod trace;
mod tracer;

pub use audits::{Auditor, Audits, Summary};
pub use trace::{Trace, label};
pub use tracer::{Purpose, Tracer};
