//! The error for text that is no grid or no direction.

use std::fmt;

/// Why some text is not a [`Grid`](super::Grid) or a [`Direction`](super::Direction).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridError(pub(super) String);

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for GridError {}
