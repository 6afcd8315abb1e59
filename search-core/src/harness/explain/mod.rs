//! What can be shown of a case's searches: their trace, their audits, and pictures.

mod audits;
pub mod svg;
mod trace;

pub use audits::{Audits, Summary};
pub use trace::Trace;
