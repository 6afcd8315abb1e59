//! Lets the reader ask the puzzle whether some text is a case.

use std::fmt;
use std::sync::Arc;

use super::case::Case;

/// A part of a file that the puzzle reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Header,
    Case,
}

/// Tells whether the puzzle can read some text as a header or a case. It is asked only about text
/// at the top of a file that starts like a title.
#[derive(Clone)]
pub struct Probe(Arc<Question>);

type Question = dyn Fn(Part, &Case<'_>) -> bool + Send + Sync;

impl Probe {
    pub fn new(can_read: impl Fn(Part, &Case<'_>) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(can_read))
    }

    pub(super) fn can_read(&self, part: Part, text: &Case<'_>) -> bool {
        (self.0)(part, text)
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Probe")
    }
}
