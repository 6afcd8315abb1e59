//! What can be shown of a case's searches: their trace, their audits, and pictures.

pub mod audits;
pub mod svg;
pub mod trace;
