//! A puzzle with its type erased.
//!
//! This is the boundary between a puzzle's crate and the harness. No command is generic over the
//! puzzle, so the commands are compiled once, with the library, and not after each edit to a puzzle.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::context::Context;
use super::extras::Hooks;
use super::failure::Failure;
use super::json::Json;
use super::layout::Layout;
use crate::harness::input::Framing;

/// All that the harness knows of a puzzle.
pub struct Program {
    pub(crate) description: Arc<Description>,
    pub(crate) code: Box<dyn Code>,
}

/// The facts about a puzzle that never change. The fields mean what the items of `Puzzle` mean.
#[derive(Clone, Debug)]
pub struct Description {
    pub name: &'static str,
    pub about: &'static str,
    pub framing: Framing,
    pub layout: Layout,
    pub unsolvable: &'static str,
    pub algorithms: &'static [&'static str],
    pub hooks: Hooks,
}

/// The object-safe form of `Puzzle`. As an `Any`, it is the value that the [`Hooks`] expect.
pub trait Code: Any + Send {
    fn duplicate(&self) -> Box<dyn Code>;

    fn read_header(&mut self, header: &str) -> Result<(), Failure>;

    /// Solves `case`. If it has a solution, this appends the answer to `text`, and stores it in
    /// `json` too if that is given.
    fn answer(
        &mut self,
        case: &str,
        cx: &mut Context,
        text: &mut String,
        json: Option<&mut Json>,
    ) -> Result<Solvability, Failure>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvability {
    Solved,
    Unsolvable,
}

impl Clone for Box<dyn Code> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

impl Clone for Program {
    fn clone(&self) -> Self {
        Self { description: self.description.clone(), code: self.code.clone() }
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.description.fmt(f)
    }
}
