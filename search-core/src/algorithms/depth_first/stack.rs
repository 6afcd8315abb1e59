//! The path that a depth-first search is on, and the untried moves from each state on that path.
//!
//! An expansion pushes its moves on one stack, in the model's order. A [`Frame`] for each depth says
//! which of them the path takes:
//!
//! ```text
//! moves    a  b  c | d  e | f  g  h
//! frames      ^    | ^    |       ^      the path is b, d, h; c and e are untried
//! ```
//!
//! This file is the only place where the two kinds of model differ. One kind lists a new state for each
//! move, and the stack keeps those states. The other kind moves [in place](InPlace): the stack then
//! keeps one working state, and applies and undoes actions on it. The compiler knows a model's kind, so
//! `as_in_place` costs nothing when the search runs.

use super::step::{Step, Target};
use crate::engine::{Control, Observer, Stats};
use crate::model::{Cost, Error, InPlace, State, Successors, Termination};
use crate::store::Chains;
use crate::store::memory::{clear_with_room, owned_bytes, vec_bytes};

/// `L` is the label that the search gives each state, such as its g and h.
#[derive(Clone, Debug)]
pub struct Stack<S, A, L> {
    moves: Vec<(A, L)>,
    /// The frames above the current state's, from the start on.
    frames: Vec<Frame>,
    top: Frame,
    /// The start, and then the state after each of the `moves`. If moves are made in place, this is
    /// instead the first states of the path, which [`state_at`](Self::state_at) fills in on demand.
    states: Vec<S>,
    /// The current state, if moves are made in place.
    working: Option<S>,
    /// A second working state, for a [`Step`] that needs the states before and after a move at once.
    /// It is made when it is first needed, and then follows every move.
    scratch: Option<S>,
    /// The heap memory of `states`.
    owned: usize,
}

/// The moves from one state of the path. `moves[next - 1]` is the one that the path takes, and
/// `moves[next..end]` are untried. The start has a frame with no moves.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    next: usize,
    end: usize,
}

/// What a visit to a state found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Visit {
    Goal,
    Expanded,
}

impl<S: State, A: Clone, L: Copy> Stack<S, A, L> {
    pub fn clear(&mut self) {
        clear_with_room(&mut self.moves);
        clear_with_room(&mut self.frames);
        self.top = Frame::default();
    }

    /// Makes `start` the current state. The stack must be [clear](Self::clear).
    pub fn start_at(&mut self, model: &impl Successors<State = S>, start: S) {
        clear_with_room(&mut self.states);
        self.working = model.as_in_place().map(|_| start.clone());
        self.scratch = None;
        self.owned = owned_bytes(model, &start);
        self.states.push(start);
    }

    /// The number of moves to the current state.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The current state.
    #[inline(always)]
    pub fn state(&self, model: &impl Successors<State = S>) -> &S {
        match (model.as_in_place(), &self.working) {
            (Some(_), Some(working)) => working,
            _ => &self.states[self.top.next],
        }
    }

    /// Makes the next untried move, after backing up as far as needed. Gives `None` if there is none.
    #[inline(always)]
    pub fn try_next(&mut self, model: &impl Successors<State = S, Action = A>) -> Option<()> {
        let mut top = self.top;
        if self.moves.len() > top.end {
            self.frames.push(top);
            top = Frame { next: top.end, end: self.moves.len() };
        } else {
            loop {
                self.change(model, top.next.checked_sub(1)?, Change::Undo);
                if top.next < top.end {
                    break;
                }
                top = self.frames.pop()?;
            }
            self.moves.truncate(top.end);
            let kept = if model.as_in_place().is_some() { self.depth() } else { top.end + 1 };
            if self.owned > 0 {
                let dropped = self.states.iter().skip(kept);
                self.owned -= dropped.map(|state| owned_bytes(model, state)).sum::<usize>();
            }
            self.states.truncate(kept);
        }
        self.top = Frame { next: top.next + 1, ..top };
        self.change(model, top.next, Change::Apply);
        Some(())
    }

    /// Applies or undoes a move on the working states, if moves are made in place.
    #[inline(always)]
    fn change(
        &mut self,
        model: &impl Successors<State = S, Action = A>,
        at: usize,
        change: Change,
    ) {
        let Some(moves) = model.as_in_place() else { return };
        let action = &self.moves[at].0;
        let make = |state: &mut S| match change {
            Change::Apply => moves.apply(state, action),
            Change::Undo => moves.undo(state, action),
        };
        self.working.as_mut().map(make);
        self.scratch.as_mut().map(make);
    }

    /// Expands the current state, unless it is a goal. Each move to which `evaluate` gives a label
    /// becomes an untried move. `g` is for the observer, and `beside` is the search's other memory.
    #[inline(always)]
    pub fn visit<M: Termination<State = S, Action = A>, C: Cost>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
        g: C,
        beside: impl Fn() -> usize,
        mut evaluate: impl FnMut(&mut Step<'_, M>) -> Result<Option<L>, Error>,
    ) -> Result<Visit, Error> {
        let from = self.state(model);
        if model.is_terminal(from) {
            return Ok(Visit::Goal);
        }
        control.check_budget(|| self.bytes(model, &beside))?;
        control.expand(from, g);
        if model.dead_ends_are_terminal() && model.successors(from).into_iter().next().is_none() {
            return Ok(Visit::Goal);
        }
        if let (Some(moves), Some(from)) = (model.as_in_place(), &self.working) {
            let actions = moves.actions(from);
            let last = self.top.next.checked_sub(1).map(|last| self.moves[last].0.clone());
            let mut work = Stats::default();
            for action in actions {
                let previous = last.as_ref();
                let is_back = previous.is_some_and(|last| moves.reverses(&action, last));
                let target = Target::InPlace { scratch: &mut self.scratch, is_made: false };
                let mut step = Step { model, from, action: &action, previous, is_back, target };
                let label = evaluate(&mut step)?;
                if let Some(scratch) = step.made() {
                    moves.undo(scratch, &action);
                }
                let is_duplicate = is_back && label.is_none();
                work += Stats { expanded: 0, generated: 1, duplicates: is_duplicate.into() };
                control
                    .tell(|observer| report(&*moves, from, action.clone(), is_duplicate, observer));
                if let Some(label) = label {
                    self.moves.push((action, label));
                }
            }
            control.record(work);
        } else {
            let from = &self.states[self.top.next].clone();
            // A start has no parent, so it stands in for one: a move from a start to itself is a
            // cycle too.
            let (parent, last) =
                (self.frames.last().map_or(0, |frame| frame.next), self.top.next.wrapping_sub(1));
            for (action, to) in model.successors(from) {
                control.generate(from, &action, &to);
                let is_back = !model.is_acyclic() && to == self.states[parent];
                let previous = self.moves.get(last).map(|(action, _)| action);
                let target = Target::Listed(&to);
                let mut step = Step { model, from, action: &action, previous, is_back, target };
                if let Some(label) = evaluate(&mut step)? {
                    self.owned += owned_bytes(model, &to);
                    self.moves.push((action, label));
                    self.states.push(to);
                } else if is_back {
                    control.duplicate(from, &action, &to);
                }
            }
        }
        Ok(Visit::Expanded)
    }

    /// The frame of the state at `depth` on the path.
    #[inline(always)]
    fn frame(&self, depth: usize) -> Frame {
        *self.frames.get(depth).unwrap_or(&self.top)
    }

    /// The action that leads to the state at `depth` on the path, which must not be the start.
    pub fn action_to(&self, depth: usize) -> &A {
        &self.moves[self.frame(depth).next - 1].0
    }

    /// The current state's label, unless that state is the start.
    #[inline(always)]
    pub fn label(&self) -> Option<&L> {
        self.top.next.checked_sub(1).map(|last| &self.moves[last].1)
    }

    /// The label of the state at `depth` on the path, unless that state is the start.
    pub fn label_at(&self, depth: usize) -> Option<&L> {
        self.moves.get(self.frame(depth).next.wrapping_sub(1)).map(|(_, label)| label)
    }

    /// The state at `depth` on the path, and the current state.
    ///
    /// If moves are made in place, the states up to `depth` are worked out now. They are kept until
    /// the search backs up past them, so no state on the path is worked out twice.
    #[inline]
    pub fn state_at(
        &mut self,
        model: &impl Successors<State = S, Action = A>,
        depth: usize,
    ) -> (&S, &S) {
        let Some(moves) = model.as_in_place() else {
            return (&self.states[self.frame(depth).next], self.state(model));
        };
        for missing in self.states.len()..=depth {
            let mut state = self.states[missing - 1].clone();
            moves.apply(&mut state, self.action_to(missing));
            self.owned += owned_bytes(model, &state);
            self.states.push(state);
        }
        (&self.states[depth], self.state(model))
    }

    /// The labels of the untried moves.
    pub fn labels(&self) -> impl Iterator<Item = L> {
        let frames = self.frames.iter().chain([&self.top]);
        frames.flat_map(|frame| &self.moves[frame.next..frame.end]).map(|&(_, label)| label)
    }

    /// The memory after one more expansion of the mean size. It includes the traversal's table of
    /// ancestors and two copies of the path: the saved one, and the one that the user gets.
    #[cold]
    #[inline(never)]
    fn bytes(&self, model: &impl Successors<State = S>, beside: impl Fn() -> usize) -> usize {
        let len = self.depth() + 1;
        let moves = self.moves.len() + self.moves.len() / len;
        let states = if self.working.is_some() { len } else { moves + 1 };
        let owned = (self.owned / self.states.len()).max(owned_bytes(model, self.state(model)));
        (vec_bytes::<(A, L)>(moves) + vec_bytes::<Frame>(len) + vec_bytes::<S>(states))
            .saturating_add(
                beside() + if model.is_acyclic() { 0 } else { Chains::<u32>::bytes(len) },
            )
            .saturating_add(vec_bytes::<(S, A)>(len) + len * size_of::<(S, A)>())
            .saturating_add(owned.saturating_mul(states + 2 * len))
    }
}

#[derive(Clone, Copy)]
enum Change {
    Apply,
    Undo,
}

/// An observer is shown the state after a move, so the move is made on a copy for it.
#[cold]
#[inline(never)]
fn report<M: InPlace + ?Sized, C>(
    moves: &M,
    from: &M::State,
    action: M::Action,
    is_duplicate: bool,
    observer: &mut impl Observer<M::State, M::Action, C>,
) {
    let mut to = from.clone();
    moves.apply(&mut to, &action);
    observer.on_generate(from, &action, &to);
    if is_duplicate {
        observer.on_duplicate(from, &action, &to);
    }
}

impl<S, A, L> Default for Stack<S, A, L> {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            frames: Vec::new(),
            top: Frame::default(),
            states: Vec::new(),
            working: None,
            scratch: None,
            owned: 0,
        }
    }
}
