//! The three forms of a review.

pub mod html;
pub mod markdown;
mod side_by_side;
pub mod terminal;
