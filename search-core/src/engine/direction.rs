//! Searching forwards or backwards.

/// Whether a search follows moves from their sources or from their targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The source and the target of a move that takes the search from `near` to `far`.
    #[inline(always)]
    pub fn ends<T>(self, near: T, far: T) -> (T, T) {
        match self {
            Self::Forward => (near, far),
            Self::Backward => (far, near),
        }
    }
}
