//! An answer that is a list.

use std::fmt::{self, Display};

use serde::Serialize;

/// A ready-made [`Answer`](crate::harness::Puzzle::Answer): a list that is printed with spaces
/// between its items, and is an array in JSON.
///
/// ```
/// use search_core::harness::Spaced;
///
/// assert_eq!(Spaced(vec!["cold", "cord", "card"]).to_string(), "cold cord card");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Spaced<T>(pub Vec<T>);

impl<T: Display> Display for Spaced<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gaps = std::iter::once("").chain(std::iter::repeat(" "));
        gaps.zip(&self.0).try_for_each(|(gap, item)| write!(f, "{gap}{item}"))
    }
}
