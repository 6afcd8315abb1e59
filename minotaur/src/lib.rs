//! UVa 168, Theseus and the Minotaur.
//!
//! The Minotaur flees through a labyrinth, always by the first exit that is open. Theseus follows
//! one cavern behind, and leaves a candle in every k-th, which closes it. Where does the chase end?
//!
//! ```
//! use minotaur::Case;
//!
//! let case: Case = "A:BCD;B:AD;D:BG;F:H;G:DEH;E:FGH;H:EG;C:AD. A C 3".parse()?;
//! let answer = case.solve();
//!
//! assert_eq!(answer.to_string(), "D F G /E");
//! assert_eq!(answer.trap.letter(), 'E');
//! # Ok::<(), search_core::harness::ParseError>(())
//! ```

mod model;

mod explain;
mod generate;
mod parse;
mod puzzle;
mod validate;

pub use model::answer::Answer;
pub use model::case::Case;
pub use model::cavern::{Cavern, NotACavern};
pub use model::labyrinth::{Labyrinth, Passage};
pub use puzzle::Minotaur;
