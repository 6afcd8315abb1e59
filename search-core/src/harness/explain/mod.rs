//! Shows how a case was solved: as text, as pictures and as a page, and in the summary of its audits.
//!
//! A `Tracer` watches each search and fills the case's `Trace`. It is generic over the model, and so
//! is `subject`. The rest sees states only through `dyn`, so it is not compiled again for each puzzle.

mod audits;
mod board;
mod digest;
mod drawing;
mod film;
mod graph;
pub mod page;
mod play;
mod sketch;
mod subject;
pub mod svg;
mod trace;
mod tracer;
mod window;

pub use audits::{Auditor, Audits, Summary};
pub use digest::Fingerprint;
pub use drawing::{map_as_text, solution_as_svg};
pub use film::Purpose;
pub use graph::label;
pub use sketch::{Sketch, Step, draw_path};
pub use trace::{Detail, Trace, Views};
pub use tracer::Tracer;
