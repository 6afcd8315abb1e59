//! Grids: cells, directions, and models that move on them.
//!
//! A [`Grid`] holds the cells, and knows what lies next to each. [`Grid::walk`] makes a model whose
//! state is a [`Position`]. If a state holds more, such as a heading, write the moves yourself and
//! call [`on_grid`](crate::Adapter::on_grid). Both kinds of model number their states, so a
//! [`dense()`](crate::Searcher::dense) searcher can keep them in an array.
//!
//! ```
//! use search_core::Bfs;
//! use search_core::grid::{Direction, Grid};
//!
//! let maze = Grid::from_text("S#E\n...")?;
//! let model = maze.walk(Direction::ALL, |_, to| maze[to] != b'#').with_goal(|&at| maze[at] == b'E');
//!
//! let path = Bfs::dense().run(&model, maze.find(b'S').unwrap())?.found().unwrap();
//! assert_eq!(path.states(), [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod direction;
mod error;
mod jumps;
mod legend;
mod models;
mod shape;
mod text;
mod unrolled;

pub use cells::Grid;
#[cfg(feature = "harness")]
pub(crate) use cells::Source;
pub use direction::{Compass, Direction};
pub use error::GridError;
pub use jumps::{JumpMap, JumpPoint, Jumps};
pub use shape::Position;
#[cfg(feature = "harness")]
pub(crate) use text::is_symbol;
