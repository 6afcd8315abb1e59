//! Forwards and backwards through a model.

/// Whether a search follows moves from their sources or from their targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    Forward,
    Backward,
}

impl Direction {
    /// Swaps the pair if the direction is backward. This turns the near and far ends of a move into
    /// its source and target, and the other way round.
    #[inline(always)]
    pub fn ends<T>(self, near: T, far: T) -> (T, T) {
        match self {
            Self::Forward => (near, far),
            Self::Backward => (far, near),
        }
    }
}
