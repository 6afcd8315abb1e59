//! Runs a puzzle's code on one case at a time.

use std::sync::{Arc, PoisonError};

use super::context::Context;
use super::definition::Puzzle;
use super::failure::Failure;
use super::layout::Part;
use super::notes::{Limits, Mode, Notes, PartNotes};
use crate::harness::input::{Case, Framing, Header};
use crate::harness::panics;
use crate::model::Reason;

/// One thread's clone of the puzzle. Commands call the puzzle's code on a case only through this.
#[derive(Debug)]
pub struct Solver<P> {
    puzzle: P,
    /// The header that `puzzle` has read.
    header: Option<Arc<Header>>,
    /// The puzzle before it has seen any header or case.
    pristine: P,
    context: Context,
    part: Option<Part>,
}

impl<P: Puzzle> Solver<P> {
    pub fn new(puzzle: P, limits: Limits, mode: Mode) -> Self {
        let algorithm = P::ALGORITHMS.get(limits.algorithm).unwrap_or(&"");
        let context = Context::new(limits, mode, algorithm);
        Self { pristine: puzzle.clone(), puzzle, header: None, context, part: limits.part }
    }

    /// Runs `code` on the text of `case` with a fresh budget, and turns a panic into a failure.
    #[inline(always)]
    pub fn run<T>(
        &mut self,
        case: &Case<'_>,
        code: impl FnOnce(&mut P, &str, &mut Context) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.context.begin_case(case.number);
        if P::LAYOUT.has_parts {
            self.context.notes.parts =
                PartNotes { only: self.part, unsolvable: P::UNSOLVABLE, ..PartNotes::default() };
        }
        if let Some(header) = case.header
            && self.header.as_ref().is_none_or(|own| !Arc::ptr_eq(own, header))
        {
            self.puzzle = self.context.off_the_clock(|| prepared(&self.pristine, header))?;
            self.header = Some(header.clone());
        }
        let result =
            panics::catch(|| case.read(|text| code(&mut self.puzzle, text, &mut self.context)));
        let has_panicked = result.is_err();
        let failure = match (result, self.context.stop()) {
            (Ok(Ok(value)), None) => return Ok(value),
            (_, Some(reason)) => reason.into(),
            (Ok(Err(failure)), None) => failure,
            (Err(panic), None) => panic.into(),
        };
        // Start from a fresh clone in two situations. A panic may have left the puzzle in any state.
        // A searcher that ran out of memory still holds that memory.
        if has_panicked || failure.stop() == Some(Reason::Memory) {
            (self.puzzle, self.header) = (self.pristine.clone(), None);
        }
        Err(failure)
    }

    /// In [`Mode::Parse`], whether the latest [`run`](Self::run) reached a search or a set-up.
    pub(super) fn is_past_parsing(&self) -> bool {
        self.context.is_past_parsing()
    }

    pub fn framing(&self) -> Framing {
        self.pristine.input_framing()
    }

    /// The counts, warnings and other notes of the latest [`run`](Self::run).
    pub fn notes(&self) -> &Notes {
        &self.context.notes
    }
}

impl<P: Puzzle> Clone for Solver<P> {
    fn clone(&self) -> Self {
        let pristine = self.pristine.clone();
        let context = self.context.fresh();
        Self { puzzle: pristine.clone(), header: None, pristine, context, part: self.part }
    }
}

/// A clone of the puzzle that has read `header`. The first thread to need it reads the header, while
/// the others wait.
#[cold]
fn prepared<P: Puzzle>(pristine: &P, header: &Header) -> Result<P, Failure> {
    let prepare = || {
        let mut puzzle = pristine.clone();
        panics::catch(|| puzzle.prepare(&header.contents.text))??;
        Ok::<P, Failure>(puzzle)
    };
    let mut slot = header.prepared.lock().unwrap_or_else(PoisonError::into_inner);
    let shared = slot.get_or_insert_with(|| Box::new(prepare())).downcast_ref().cloned();
    shared.unwrap_or_else(prepare)
}
