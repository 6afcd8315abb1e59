//! UVa 10452, Marcus.
//!
//! Indy must cross a pavement from `@` to `#`, on stones that spell a word. He can step left, right
//! or forth, which is one row up.
//!
//! ```
//! use marcus::{Command, Pavement, Word};
//!
//! let pavement: Pavement = "2 4\nOVA#\nHEI@".parse()?;
//! let answer = pavement.cross(&Word::default())?.expect("there is a path");
//!
//! assert_eq!(answer.to_string(), "left left left forth right right right");
//! assert_eq!(answer.commands[3], Command::Forth);
//! assert_eq!(pavement.cross(&"JEHOVA".parse()?)?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Pavement::new`] takes an ndarray array of ASCII bytes, and [`Pavement::stones`] gives a view
//! of it.
//!
//! # Edge cases
//!
//! | Edge case | Rule |
//! | --- | --- |
//! | A letter that leads nowhere | He backs up and tries the next |
//! | Several paths | The first one found. At each stone he tries left, then forth, then right |
//! | No path | The answer is `no path`. A warning names the stone where he gets furthest, and the letter that he needs next |
//! | An unusual size, or `@` and `#` in unusual rows | Accepted |
//! | Several `#` | Each is a destination |
//! | No `@`, two `@`, no `#`, a row of the wrong length, an unknown character | The answer is `error`, and reading goes on at the next size line |
//! | An extra row after a case | The case is answered, and the extra row is reported as an error |
//! | The count is too low | Only that many cases are answered, with a warning |
//! | The count is too high | All cases are answered, and the count is an error |
//! | No count | All cases are answered, with a warning |
//! | `--word WORD` | Replaces `IEHOVA`. Letters may repeat, and he may step on a stone again. The time is bounded by stones × letters |
//!
//! `solve` also accepts spaces and tabs between stones, and lower-case letters.
//!
//! `validate` requires:
//!
//! - the right count of cases;
//! - 2 to 8 rows and columns, written with no sign or leading zero;
//! - no space in a row;
//! - exactly one `#`, in the first row, and exactly one `@`, in the last row;
//! - exactly one stone for each letter of the word;
//! - exactly one path that spells the word.
//!
//! # Commands
//!
//! | Command | For this puzzle |
//! | --- | --- |
//! | `generate` | Picks evenly among the sizes that have a path for the word. It fails for a word that has no valid case, such as `AAB` |
//! | `explain` | Marks the route, the dead ends and where Indy is stuck. It lists the first 60 steps tried, each with the commands that were not possible. For a large pavement, it shows 20 × 20 stones around the route or its end |
//! | `explain --format svg` | Draws the same stones, with an arrow for each step |
//! | `--format json` | `answer` is `{"commands":["left","forth"]}`, or `null` with the status `unsolvable` |

mod model;

mod explain;
mod generate;
mod parse;
mod puzzle;
mod validate;

pub use model::answer::{Answer, Command};
pub use model::pavement::{Pavement, PavementError};
pub use model::word::{Word, WordError};
pub use puzzle::Marcus;
