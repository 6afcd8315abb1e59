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
//!
//! To build a [`Case`] without text, collect [`Passage`]s into a [`Labyrinth`] and fill in the four
//! fields. [`Labyrinth::graph`] gives the petgraph graph.
//!
//! # Edge cases
//!
//! | Edge case | Rule | Example | Answer |
//! | --- | --- | --- | --- |
//! | Order of exits | As listed, not alphabetical | `A:CB;B:D;C:E. A F 1` | `A C /E` |
//! | The trap is a k-th cavern | It gets no candle | `A:B;B:C. A D 3` | `/C` |
//! | A cavern with no exit | Write `B:`, `B` or nothing | `A:B;B;C:A. A C 5` | `/B` |
//! | Two entries for a cavern | Their exits are joined, and a repeated exit is ignored | `A:B;A:C. A D 5` | `/B` |
//! | A passage to the same cavern | An ordinary step, unless that cavern is getting a candle | `A:AB;B:C. A D 1` | `A B /C` |
//! | Theseus's start | Any cavern, even an unlisted one or the Minotaur's | `A:B;B:C. A A 2` | `B /C` |
//! | Large k | Up to 2⁶⁴−1; the time does not grow with it | `A:B;B:C;C:A. A C 4294967297` | `B /A` |
//! | k is 0, negative or too large | An error | `A:B. A C 0` | `error` |
//!
//! `solve` accepts spaces and tabs between any two tokens, commas between exits, a `;` before the
//! dot and no space after the dot. The final `#` may be missing, or may end the last case's line.
//! Text after it is ignored with a warning. A line may have up to 1 MiB.
//!
//! `validate` accepts the edge cases in the table, apart from a bad k and two entries for a cavern.
//! It requires:
//!
//! - at most 255 characters on a line;
//! - no space, comma or final `;` in the labyrinth;
//! - exactly one space before each of the three fields after the dot;
//! - no sign or leading zero in k;
//! - the final `#`, on a line of its own.
//!
//! Lower-case letters are read as upper case, except by `validate`.
//!
//! # Commands
//!
//! | Command | For this puzzle |
//! | --- | --- |
//! | `generate` | Writes cases of 2 to 26 caverns. k is usually small, but may take 64 bits. Theseus starts at one of the Minotaur's exits. No passage leads to its own cavern |
//! | `explain` | Lists each step with the exits that were closed, each candle and the trap. A loop is shown once, with its number of laps. After about 40 lines, each further candle gets only one line |
//! | `explain --format svg` | Numbers the route's passages in order of first use, and writes the route below the picture. `(A B C)×7` is seven laps |
//! | `--format json` | `answer` is `{"candles":["A","C"],"trap":"E"}` |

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
