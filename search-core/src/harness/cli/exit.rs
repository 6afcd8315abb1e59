//! Exit codes.

use crate::harness::output::Tally;

/// If several codes apply, the program exits with the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// Some case or file was malformed, stopped, wrong or invalid.
    Flawed = 1,
    /// A wrong call, or a file that could not be opened or written.
    Broken = 2,
    KattisValid = 42,
    KattisInvalid = 43,
}

impl From<&Tally> for Exit {
    fn from(tally: &Tally) -> Self {
        match tally {
            Tally { fatal: 1.., .. } => Self::Broken,
            Tally { errors: 1.., .. } => Self::Flawed,
            _ => Self::Success,
        }
    }
}
