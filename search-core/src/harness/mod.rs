//! Gives any puzzle a parallel command line: pass a [`puzzle()`] or your own [`Puzzle`] to [`main`].
//!
//! The program solves files, directories and standard input on all cores, as text, JSON or CSV. It
//! accepts untidy files, and reports a bad case with its line and column. It also has commands that
//! check the answers, explain a case and audit the model.
//!
//! ```
//! use search_core::harness::{self, Context, Failure, Framing, Puzzle, fields, number};
//! use search_core::{Bfs, from_fn};
//!
//! #[derive(Clone)]
//! struct Doubling;
//!
//! impl Puzzle for Doubling {
//!     const NAME: &str = "doubling";
//!     const ABOUT: &str = "The fewest steps, each +1 or ×2, from one number to another";
//!     const FRAMING: Framing = Framing::lines();
//!     type Answer = usize;
//!
//!     fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<usize>, Failure> {
//!         let [from, to] = fields(case, ["a start", "a target"])?;
//!         let (from, to): (u32, u32) = (number(from, "the start")?, number(to, "the target")?);
//!         let model = from_fn(|&n: &u32| {
//!             [("+1", n.checked_add(1)), ("×2", n.checked_mul(2))]
//!                 .into_iter()
//!                 .filter_map(|(step, next)| Some((step, next.filter(|&next| next <= to)?)))
//!         });
//!         let path = cx.search(&mut Bfs::new(), &model.with_goal(|&n| n == to), from)?;
//!         Ok(path.map(|path| path.len()))
//!     }
//! }
//!
//! // A program is `fn main() -> ExitCode { harness::main(Doubling) }`.
//! let transcript = harness::solve(Doubling, "3 14\n9 2\n1 x\n".as_bytes());
//! assert_eq!(transcript.answers, "3\nunsolvable\nerror\n");
//! assert!(transcript.messages.contains("<input>:3:3"));
//! ```

mod analysis;
mod batch;
mod cli;
mod executable;
mod explain;
mod input;
mod interrupt;
mod isolate;
mod judge;
mod output;
mod panics;
mod parse;
mod puzzle;
mod results;
mod testing;

pub use cli::main;
pub use explain::svg;
pub use input::Framing;
pub use parse::{
    Alphabet, Diagnostic, Direction, Grid, ParseError, Scanner, characters, fields, integer_list,
    integers, number, scan, sections, value,
};
pub use puzzle::{
    Context, Extras, Failure, FnPuzzle, Layout, Parts, Puzzle, Rng, Spaced, puzzle, replay,
};
/// Lets an answer derive `Serialize` without a dependency on serde. Put
/// `#[serde(crate = "search_core::harness::serde")]` on the answer's type.
pub use serde;
#[cfg(feature = "snapshots")]
pub use testing::snapshots;
pub use testing::{Transcript, solve};
