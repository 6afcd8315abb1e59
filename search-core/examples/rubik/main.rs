//! Rubik's Cube, solved optimally by IDA* with three pattern databases.
//!
//! A case is a scramble, such as `R U2 F'`. The answer is the fewest turns that solve it, and those
//! turns: `3 F U2 R'`. A half turn counts as one. With `--tables DIR` the tables are built only once.
//!
//! A move is one of the faces `U D L R F B`, turned a quarter clockwise. `'` after the letter turns
//! it anticlockwise, and `2` turns it by half. Spaces are optional, and `//` starts a comment. You
//! can also write amounts (`R3`, `U2'`), repeats (`(R U)6`), commutators (`[R, U]`) and conjugates
//! (`[F: R]`). Slices, wide moves and rotations are errors.
//!
//! The tables take 83 MiB. A stale or damaged table is built again.
//!
//! Each further move makes a search about 13 times as long. A random cube needs about 18 moves,
//! which takes hours.
//!
//! R. E. Korf, "Finding optimal solutions to Rubik's Cube using pattern databases", 1997.
//!
//! ```sh
//! echo "R U2 F'" | cargo run --release --features harness --example rubik -- --tables target/rubik
//! ```

mod cube;
mod notation;
mod pieces;
mod tables;
#[cfg(test)]
mod tests;
mod turn;

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use search_core::harness::serde::Serialize;
use search_core::harness::{self, Context, Diagnostic, Extras, Failure, Framing, Puzzle};
use search_core::{Error, IdaStar};

use crate::cube::Cube;
use crate::notation::parse;
use crate::tables::Tables;

/// Korf's tables: all the corners, and two groups of six edges.
#[cfg(not(test))]
type Model = Cube<{ pieces::Corners::COUNT }, 2>;
/// The tests use tables that are built at once: the corners' orientations, and four groups of edges.
#[cfg(test)]
type Model = Cube<{ 3usize.pow(7) }, 4>;

#[derive(Clone, Default)]
struct Rubik {
    folder: Option<PathBuf>,
    /// Each thread has a clone of the puzzle, and they all share the tables.
    cube: Arc<OnceLock<Result<Model, Error>>>,
}

#[derive(Serialize)]
#[serde(crate = "search_core::harness::serde")]
struct Solution {
    length: usize,
    moves: Vec<String>,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.length)?;
        self.moves.iter().try_for_each(|turn| write!(f, " {turn}"))
    }
}

impl Puzzle for Rubik {
    const NAME: &str = "rubik";
    const ABOUT: &str = "The fewest turns that solve a scrambled Rubik's Cube";
    const FRAMING: Framing =
        Framing::lines().comments("//").skip_lines(|line| line.starts_with('#'));

    type Answer = Solution;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Solution>, Failure> {
        let scramble = parse(case)?;
        let cube = self.cube(cx)?;
        let path = cx.search(&mut IdaStar::new(), cube, cube.scrambled(&scramble))?;
        Ok(path.map(|path| Solution {
            length: path.len(),
            moves: path.actions().iter().map(|turn| format!("{turn:?}")).collect(),
        }))
    }

    fn extras() -> Extras<Self> {
        let help = "Keep the pattern databases in this folder, so that they are built only once";
        Extras::<Self>::new().option("tables", "DIR", help, |rubik, folder| {
            rubik.folder = Some(folder.into());
            Ok(())
        })
    }
}

impl Rubik {
    /// The model. The first case that needs it loads or builds its tables.
    fn cube(&self, cx: &mut Context) -> Result<&Model, Error> {
        let mut tables = Tables { folder: self.folder.clone(), ..Tables::default() };
        let cube = cx.set_up(|| self.cube.get_or_init(|| Cube::new(&mut tables)));
        tables.warnings.into_iter().for_each(|warning| cx.warn(Diagnostic::at("", warning)));
        cube.as_ref().map_err(|&error| error)
    }
}

fn main() -> ExitCode {
    harness::main(Rubik::default())
}
