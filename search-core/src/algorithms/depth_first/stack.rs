//! The path that a depth-first search is on, and the moves beside it that it has not tried yet.
//!
//! This is where the two kinds of model differ. One kind lists a new state for each move, and the
//! stack keeps those states. The other kind moves [in place](InPlace): the stack then keeps a single
//! working state, and applies and undoes actions on it. The compiler knows a model's kind, so each
//! `as_in_place` below costs nothing when the search runs.

use super::step::{Step, Target};
use crate::engine::{Control, Memory, Observer, Stats};
use crate::model::{Cost, Error, InPlace, State, Successors, Termination};
use crate::store::memory::{clear_with_room, owned_bytes, vec_bytes};

/// `L` is the label that the search gives each state, such as its g and h.
#[derive(Clone, Debug)]
pub struct Stack<S, A, L> {
    /// The actions from the start to the current state.
    actions: Vec<A>,
    /// The states of the path. If moves are made in place, this holds only the start at first, and
    /// [`state_at`](Self::state_at) fills in more on demand.
    states: Vec<S>,
    /// The untried moves at every depth. The next one to try is last.
    untried: Vec<Untried<A, L>>,
    /// The state after each untried move, unless moves are made in place.
    untried_states: Vec<S>,
    /// The current state, if moves are made in place.
    working: Option<S>,
    /// A second working state, for a [`Step`] that needs the states before and after a move at once.
    /// It is made when it is first needed, and then follows every move.
    scratch: Option<S>,
    /// The heap memory of `states` and `untried_states`.
    owned: usize,
}

#[derive(Clone, Debug)]
struct Untried<A, L> {
    action: A,
    label: L,
    /// The depth of the state that the move starts from.
    depth: u32,
}

/// What a visit to a state found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Visit {
    Goal,
    Expanded,
}

impl<S: State, A: Clone, L: Copy> Stack<S, A, L> {
    /// Forgets everything, and makes `start` the current state.
    pub fn start_at(&mut self, model: &impl Successors<State = S>, start: S) {
        clear_with_room(&mut self.actions);
        clear_with_room(&mut self.states);
        clear_with_room(&mut self.untried);
        self.untried_states.clear();
        self.working = model.as_in_place().map(|_| start.clone());
        self.scratch = None;
        self.owned = owned_bytes(model, &start);
        self.states.push(start);
    }

    /// The number of moves to the current state.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.actions.len()
    }

    pub fn actions(&self) -> &[A] {
        &self.actions
    }

    /// The current state.
    #[inline(always)]
    pub fn state(&self, model: &impl Successors<State = S>) -> &S {
        current(model, &self.working, &self.states)
    }

    /// Backs up to the latest untried move and makes it. Gives the label of the new current state.
    #[inline(always)]
    pub fn try_next(&mut self, model: &impl Successors<State = S, Action = A>) -> Option<L> {
        let Untried { action, label, depth } = self.untried.pop()?;
        let depth = depth as usize;
        while self.states.len() > depth + 1
            && let Some(state) = self.states.pop()
        {
            self.owned -= owned_bytes(model, &state);
        }
        if let (Some(moves), Some(working)) = (model.as_in_place(), &mut self.working) {
            let undone = &self.actions[depth..];
            let go = |state: &mut S| {
                undone.iter().rev().for_each(|action| moves.undo(state, action));
                moves.apply(state, &action);
            };
            go(working);
            self.scratch.iter_mut().for_each(go);
        } else {
            self.states.extend(self.untried_states.pop());
        }
        self.actions.truncate(depth);
        self.actions.push(action);
        Some(label)
    }

    /// Expands the current state, unless it is a goal. Each move to which `evaluate` gives a label
    /// becomes an untried move. `g` is for the observer, and `beside` is the search's other memory.
    #[inline(always)]
    pub fn visit<M: Termination<State = S, Action = A>, C: Cost>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
        g: C,
        beside: Memory<'_>,
        mut evaluate: impl FnMut(&mut Step<'_, M>) -> Result<Option<L>, Error>,
    ) -> Result<Visit, Error> {
        let from = current(model, &self.working, &self.states);
        let (depth, older) = (self.depth() as u32, self.untried.len());
        let bytes = |more| self.bytes(model) + beside(more);

        if let Some(moves) = model.as_in_place() {
            let list = || moves.actions(from);
            let Some(actions) = control.list_unless_goal(model, from, g, &bytes, list)? else {
                return Ok(Visit::Goal);
            };
            let previous = self.actions.last();
            for action in actions {
                let is_back = previous.is_some_and(|previous| moves.reverses(&action, previous));
                let target = Target::InPlace { scratch: &mut self.scratch, is_made: false };
                let mut step = Step { model, from, action: &action, is_back, target };
                let label = evaluate(&mut step)?;
                if let Some(scratch) = step.made() {
                    moves.undo(scratch, &action);
                }
                let is_duplicate = is_back && label.is_none();
                control.record(Stats {
                    generated: 1,
                    duplicates: is_duplicate.into(),
                    expanded: 0,
                });
                control.tell(|observer| report(&*moves, from, &action, is_duplicate, observer));
                if let Some(label) = label {
                    self.untried.push(Untried { action, label, depth });
                }
            }
        } else {
            let Some(mut moves) = control.visit(model, from, g, &bytes)? else {
                return Ok(Visit::Goal);
            };
            // A start has no previous state, but a move to itself goes back just as well.
            let previous = &self.states[self.states.len().saturating_sub(2)];
            while let Some((action, to)) = moves.next(control) {
                let is_back = !model.is_acyclic() && to == *previous;
                let target = Target::Listed(&to);
                let mut step = Step { model, from, action: &action, is_back, target };
                if let Some(label) = evaluate(&mut step)? {
                    self.owned += owned_bytes(model, &to);
                    self.untried.push(Untried { action, label, depth });
                    self.untried_states.push(to);
                } else if is_back {
                    control.duplicate(from, &action, &to);
                }
            }
            reverse_above(&mut self.untried_states, older);
        }
        // The first move must be tried first, so it must lie on top.
        reverse_above(&mut self.untried, older);
        Ok(Visit::Expanded)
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
        if let Some(moves) = model.as_in_place() {
            for before in self.states.len() - 1..depth {
                let mut state = self.states[before].clone();
                moves.apply(&mut state, &self.actions[before]);
                self.owned += owned_bytes(model, &state);
                self.states.push(state);
            }
        }
        (&self.states[depth], self.state(model))
    }

    /// The labels of the untried moves.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = L> {
        self.untried.iter().map(|untried| untried.label)
    }

    /// The memory after one more expansion. It includes every state of the path three times: here,
    /// in the saved path, and in the path that the user gets.
    #[cold]
    fn bytes(&self, model: &impl Successors<State = S>) -> usize {
        let len = self.depth() + 1;
        let untried = self.untried.len() + self.untried.len() / len;
        let untried_states = if self.untried_states.is_empty() { 0 } else { untried };
        let mean_owned = self.owned / (self.states.len() + self.untried_states.len());
        let owned = mean_owned.max(owned_bytes(model, self.state(model)));
        (2 * vec_bytes::<(S, A)>(len) + len * size_of::<(S, A)>())
            .saturating_add(vec_bytes::<Untried<A, L>>(untried) + vec_bytes::<S>(untried_states))
            .saturating_add(owned.saturating_mul(3 * len + untried_states))
    }
}

/// [`Stack::state`], from just the fields that it needs.
#[inline(always)]
fn current<'a, S>(model: &impl Successors, working: &'a Option<S>, states: &'a [S]) -> &'a S {
    match (model.as_in_place(), working) {
        (Some(_), Some(working)) => working,
        _ => &states[states.len() - 1],
    }
}

/// An observer is shown the state after a move, so the move is made on a copy for it.
#[cold]
#[inline(never)]
fn report<M: InPlace + ?Sized, C>(
    moves: &M,
    from: &M::State,
    action: &M::Action,
    is_duplicate: bool,
    observer: &mut impl Observer<M::State, M::Action, C>,
) {
    let mut to = from.clone();
    moves.apply(&mut to, action);
    observer.on_generate(from, action, &to);
    if is_duplicate {
        observer.on_duplicate(from, action, &to);
    }
}

/// Reverses all but the first `len` items. There are mostly too few for `reverse` to be worth its set-up.
#[inline(always)]
fn reverse_above<T>(items: &mut [T], len: usize) {
    let mut rest = &mut items[len..];
    while let [first, middle @ .., last] = rest {
        std::mem::swap(first, last);
        rest = middle;
    }
}

impl<S, A, L> Default for Stack<S, A, L> {
    fn default() -> Self {
        Self {
            actions: Vec::new(),
            states: Vec::new(),
            untried: Vec::new(),
            untried_states: Vec::new(),
            working: None,
            scratch: None,
            owned: 0,
        }
    }
}
