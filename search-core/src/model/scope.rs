//! Which paths to a goal a query is about.

use std::ops::{Bound, RangeBounds};

#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The fewest moves that a path may have.
    pub shortest: usize,
    /// The most moves that a path may have. Unlike a depth limit, this never causes a stop: a
    /// longer path is simply not part of the question.
    pub longest: usize,
    /// Whether a path may go on from a goal.
    pub passes_goals: bool,
}

impl Scope {
    /// The paths of any length that end at the first goal that they meet.
    pub const USUAL: Self = Self { shortest: 0, longest: usize::MAX, passes_goals: false };

    pub fn of_length(moves: impl RangeBounds<usize>) -> Self {
        let shortest = match moves.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let (shortest, longest) = match moves.end_bound() {
            Bound::Included(&last) => (shortest, last),
            Bound::Excluded(0) => (1, 0),
            Bound::Excluded(&after) => (shortest, after - 1),
            Bound::Unbounded => (shortest, usize::MAX),
        };
        Self { shortest, longest, ..Self::USUAL }
    }
}
