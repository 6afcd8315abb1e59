//! The depth-first traversal of backtracking, IDA* and branch and bound.
//!
//! The work is done by a [`Recursion`], which tries each move as the model lists it, and keeps its
//! place on the call stack. When it must halt, each call leaves a [`Frame`] on the heap as it returns:
//! its state, and how many moves it has tried.
//!
//! [`Traversal::run`] then takes the last frame, has the model list that state's moves again, and
//! starts a new recursion for each untried move. So a halt costs only as much as the recursion that
//! it ends. The recursion also halts when it has used its share of the call stack, which is how the
//! search reaches any depth.

use std::mem::take;
use std::ops::Range;

use super::recursion::{Recursion, levels};
use super::trail::{Ancestors, Frame, SavedPath, Waiting};
use super::visitor::{Halt, Visitor};
use crate::engine::{Control, Observer, Stats};
use crate::model::{Error, Reason, State, Successors, Termination};
use crate::store::memory::{Footprint, owned_bytes, vec_bytes};

pub const ALL_DEPTHS: Range<usize> = 0..usize::MAX;

/// `L` is the [label](Visitor::Label) of each state.
#[derive(Clone, Debug)]
pub struct Traversal<S, A, L> {
    /// The starts that are still to come, the next one last.
    pub starts: Vec<(S, L)>,
    pub path: Vec<Frame<S, A, L>>,
    /// The heap memory of the path's states.
    owned: usize,
    waiting: Waiting<S, A>,
    pub saved: SavedPath<S, A, L>,
    pub(super) ancestors: Ancestors,
    /// The frames that the calls of a recursion have left, the deepest first.
    pub(super) unwound: Vec<Frame<S, A, L>>,
    /// The actions that those calls have copied, if moves are made in place.
    pub(super) actions: Vec<A>,
    /// Whether the deepest call halted while it copied its actions, and so has expanded its state.
    pub(super) is_listing: bool,
    /// A second state for moves in place, for a step that needs the states on both sides of a move.
    /// It is made when it is first needed, and then follows every move of the recursion.
    pub(super) scratch: Option<S>,
    /// Whether the deadline ended the last run. The next run must then make some progress.
    owes_progress: bool,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    /// The visitor's [`Halt::Goal`]. The next run enters the goal again, unless it is skipped.
    Goal,
    /// The visitor's [`Halt::Pause`], or a state that is too deep for the run to expand.
    Pause,
    End,
}

impl<S: State, A: Clone, L: Copy> Traversal<S, A, L> {
    /// Sets out from `starts`, in their order. The saved path stays.
    pub fn start(&mut self, starts: impl IntoIterator<Item = (S, L)>) {
        (self.owned, self.scratch, self.is_listing) = (0, None, false);
        self.path.clear();
        self.waiting.clear();
        self.unwound.clear();
        self.saved.back_up_to(0);
        self.starts.clear();
        self.starts.extend(starts);
        self.starts.reverse();
    }

    /// Whether there is nothing left to try.
    pub fn is_over(&self) -> bool {
        self.path.is_empty() && self.starts.is_empty()
    }

    /// Goes on until the visitor finds a goal, for as long as the states to expand are at these
    /// `depths`. `ParIdaStar` narrows them to take one subtree at a time.
    pub fn run<M: Termination<State = S, Action = A>, V: Visitor<M, Label = L>>(
        &mut self,
        model: &M,
        visitor: &mut V,
        control: &mut Control<'_, V::Cost, impl Observer<S, A, V::Cost>>,
        depths: Range<usize>,
    ) -> Result<Reached, Error> {
        while self.path.len() > depths.start || depths.start == 0 && self.next_start(model) {
            match self.advance(model, visitor, control, depths.end) {
                Err(Halt::Full) if self.path.len() > depths.end => return Ok(Reached::Pause),
                Err(Halt::Pause) => return Ok(Reached::Pause),
                Ok(()) | Err(Halt::Full) => {}
                Err(Halt::Record) => self.saved.copy(&self.path, self.owned),
                Err(Halt::Goal) => {
                    self.saved.copy(&self.path, self.owned);
                    return Ok(Reached::Goal);
                }
                Err(Halt::Error(error)) => {
                    self.owes_progress = *error == Reason::Time.into();
                    return Err(*error);
                }
            }
        }
        Ok(Reached::End)
    }

    /// Visits the last frame's state, or tries its next move, or backs up from it.
    fn advance<M: Termination<State = S, Action = A>, V: Visitor<M, Label = L>>(
        &mut self,
        model: &M,
        visitor: &mut V,
        control: &mut Control<'_, V::Cost, impl Observer<S, A, V::Cost>>,
        pause_depth: usize,
    ) -> Result<(), Halt> {
        let owes_progress = take(&mut self.owes_progress);
        let Some(last) = self.path.last_mut() else { return Ok(()) };
        let is_expanded = last.tried.is_some();
        let next = self.waiting.next_move(model, last, control, owes_progress)?;
        if is_expanded && next.is_none() {
            self.back_up();
            return Ok(());
        }
        // The recursion reads the path while it changes the rest of the traversal.
        let mut path = take(&mut self.path);
        let [below @ .., last] = &mut path[..] else { return Ok(()) };
        let full_depth = pause_depth.min(below.len() + levels(model, &last.state));
        self.actions.clear();
        let is_watched = control.is_observed() || control.ledger.meter.can_interrupt();
        let (traversal, counts) = (&mut *self, Stats::default());
        let calls: Recursion<_, _, _, true> =
            Recursion { model, visitor, control, traversal, below, full_depth, counts };
        let result =
            if is_watched { calls.run(last, next) } else { calls.unwatched().run(last, next) };
        self.path = path;
        if !is_expanded {
            // The visit is over, or it has left a newer frame for the same state.
            self.back_up();
        }
        while let Some(frame) = self.unwound.pop() {
            self.push(model, frame);
        }
        result.and_then(|()| if self.is_over() { Ok(()) } else { Ok(control.poll()?) })
    }

    fn next_start(&mut self, model: &impl Successors<State = S>) -> bool {
        let start = self.starts.pop();
        start.map(|(state, label)| self.push(model, Frame::new(state, None, label))).is_some()
    }

    fn push(&mut self, model: &impl Successors<State = S>, frame: Frame<S, A, L>) {
        let owned = owned_bytes(model, &frame.state);
        (self.owned, self.scratch) = (self.owned + owned, None);
        self.path.push(Frame { owned, ..frame });
    }

    /// Leaves the last state of the path. After a goal or a pause, that skips the state's moves.
    pub fn back_up(&mut self) {
        self.owned -= self.path.pop().map_or(0, |frame| frame.owned);
        self.scratch = None;
        self.saved.back_up_to(self.path.len());
    }

    /// Whether some state is on the path twice.
    pub fn has_cycle(&mut self) -> Result<bool, Error> {
        let mut has_cycle = false;
        for (depth, Frame { state, .. }) in self.path.iter().enumerate() {
            let is_same = |earlier: usize| (self.path[earlier].state == *state).then_some(());
            has_cycle |= self.ancestors.add(state, depth, is_same)?.is_some();
        }
        Ok(has_cycle)
    }

    /// The memory once a recursion has unwound from a path of `len` states, if the states of its calls
    /// own `in_calls` bytes.
    pub(super) fn bytes(&self, model: &impl Successors, len: usize, in_calls: usize) -> usize {
        let owned = self.owned.saturating_add(in_calls);
        let stacks = vec_bytes::<Frame<S, A, L>>(len) + self.actions.bytes() + self.waiting.bytes();
        let ancestors = if model.is_acyclic() { 0 } else { Ancestors::bytes(len) };
        (stacks + ancestors).saturating_add(owned).saturating_add(self.saved.bytes(len, owned))
    }
}

impl<S, A, L> Default for Traversal<S, A, L> {
    fn default() -> Self {
        Self {
            starts: Vec::new(),
            path: Vec::new(),
            owned: 0,
            waiting: Waiting::EMPTY,
            saved: SavedPath::EMPTY,
            ancestors: Ancestors::default(),
            unwound: Vec::new(),
            actions: Vec::new(),
            is_listing: false,
            scratch: None,
            owes_progress: false,
        }
    }
}
