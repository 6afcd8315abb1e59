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
