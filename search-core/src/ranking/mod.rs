//! Numbers for permutations, combinations and digits, to use as the index of a state.
//!
//! Each type here numbers its lists from 0 to `count() - 1`, with no gaps. `rank` gives the number
//! of a list, which is what [`DenseIndex`](crate::DenseIndex) asks for. `unrank` gives the list of a
//! number, which is what [`PatternDatabase::scan`](crate::PatternDatabase::scan) asks for.
//!
//! ```
//! use search_core::ranking::Permutations;
//!
//! // Where three tiles are, on a board of 16 cells.
//! let placements = Permutations::partial(16, 3)?;
//! assert_eq!(placements.count(), 16 * 15 * 14);
//!
//! let index = placements.rank([5, 0, 9]);
//! assert!(placements.unrank(index).eq([5, 0, 9]));
//! # Ok::<(), search_core::Error>(())
//! ```
//!
//! The order of the lists is the same in every release, so saved tables stay valid.
//!
//! Ranking often takes longer than making a move. If so, make the rank itself the state, and
//! compute once what each move does to each rank. The example `rubik` does that.
//!
//! For speed, `rank` and `unrank` do not check their arguments. A list that is not of the right
//! kind, or a rank that is too large, gives a meaningless result. It does not cause a panic.

mod combinations;
mod mixed_radix;
mod permutations;

pub use combinations::Combinations;
pub use mixed_radix::MixedRadix;
pub use permutations::Permutations;
