//! Jump point search, as a model.
//!
//! On open ground very many paths are equally short, because they take the same steps in another
//! order. It is enough to search the paths that take each diagonal step as early as possible. Such a
//! path goes diagonally and then straight, and has no other reason to turn until it has just passed
//! the corner of a wall. That place is a *jump point*:
//!
//! ```text
//! . . # ↑ ↗ .     A path that comes from the left can go on in three ways at J.
//! → → → J → .     For any other cell, a path that avoids J is at least as short.
//! ```
//!
//! So a move of the model is a diagonal run and then a straight run, either of which may be empty.
//! It ends at a jump point or at the goal. `lanes` finds the end of a straight run, `map` holds the
//! lanes, `model` lists the moves, and `path` fills in the cells between jump points.

mod lanes;
mod map;
mod model;
mod path;
mod point;

pub use map::JumpMap;
pub use model::Jumps;
pub use point::JumpPoint;
