//! A depth-first traversal of the paths from some starts, which can pause anywhere.
//!
//! It keeps the current path and the untried moves beside it, and hides whether the model lists
//! new states or makes its moves in place. A search says what to do at each [`Visit`].
//!
//! The state at hand and its first move stay off the stacks, in local variables, and all that
//! touches them is inlined. That lets the compiler hold them in registers, as in a recursion.

use std::ops::ControlFlow::{self, Break, Continue};

use super::untried::Move;
use super::visit::{Footprint, Stacks, Visit};
use crate::model::{Cost, Error, InPlace, Path, State, Successors};

/// `L` is the label that a search gives each state, such as its g and h.
#[derive(Clone, Debug)]
pub struct Traversal<S, A, L> {
    stacks: Stacks<S, A, L>,
    /// If moves are made in place, the state of the last ancestor during a pause.
    paused: Option<S>,
}

impl<S: State, A: Clone, L: Copy> Traversal<S, A, L> {
    /// Forgets everything. Until a path is [saved](Visit::save_path), `saved` stands for one.
    pub fn reset(&mut self, saved: Option<&S>) {
        self.stacks.ancestors.clear();
        self.stacks.untried.clear();
        self.stacks.saved.reset(saved);
        self.stacks.footprint = Footprint::default();
    }

    /// Sets out from `starts`, in their order. The traversal must be reset, or at its end.
    pub fn start<M>(&mut self, model: &M, starts: impl IntoIterator<Item = (S, L)>)
    where
        M: Successors<State = S, Action = A>,
    {
        let untried = &mut self.stacks.untried;
        starts.into_iter().for_each(|(start, label)| untried.push_start(model, start, label));
        untried.reverse_starts();
    }

    /// Visits states in preorder, going below those that `visit` [expands](Visit::expand), until
    /// there are none left or it breaks off. The next call carries on: after a break with the next
    /// state, and after an error with the same one. Neither may leave moves that it has queued.
    #[inline(always)]
    pub fn run<M: Successors<State = S, Action = A>, B>(
        &mut self,
        model: &M,
        mut visit: impl FnMut(&mut Visit<'_, M, L>) -> Result<ControlFlow<B>, Error>,
    ) -> Result<Option<B>, Error> {
        let Self { stacks, paused } = self;
        let is_in_place = model.as_in_place().is_some();
        let mut current = paused.take();

        let end = 'run: loop {
            // Back up to the next untried move, or to the next start.
            let (mut action, mut label, mut depth);
            if let Some((next, state)) = stacks.untried.pop(model) {
                let Stacks { ancestors, twin, .. } = stacks;
                ancestors
                    .truncate(model, next.depth, |action| undo(model, action, &mut current, twin));
                if !is_in_place {
                    current = state;
                }
                apply(model, &next.action, &mut current, &mut stacks.twin);
                (action, label, depth) = (Some(next.action), next.label, next.depth);
            } else if let Some((start, start_label)) = stacks.untried.pop_start(model) {
                stacks.ancestors.clear();
                (current, stacks.twin) = (Some(start), None);
                (action, label, depth) = (None, start_label, 0);
            } else {
                break Ok(None);
            }

            // Go down by first moves.
            let flow = loop {
                let Some(state) = &mut current else { break 'run Ok(None) };
                let mut first_state = None;
                let mut at = Visit::new(
                    model,
                    stacks,
                    action.as_ref(),
                    state,
                    label,
                    depth,
                    &mut first_state,
                );
                let flow = visit(&mut at);
                let (hash, first) = (at.hash, at.first);
                let (Ok(Continue(())), Some((next, next_label))) = (&flow, first) else {
                    break flow;
                };

                let hash = (!model.is_acyclic())
                    .then(|| hash.unwrap_or_else(|| stacks.ancestors.hash(state)));
                let state =
                    if is_in_place { None } else { std::mem::replace(&mut current, first_state) };
                stacks.ancestors.push(model, action, state, hash);
                apply(model, &next, &mut current, &mut stacks.twin);
                (action, label, depth) = (Some(next), next_label, depth + 1);
            };

            action.iter().for_each(|action| undo(model, action, &mut current, &mut stacks.twin));
            match flow {
                Ok(Continue(())) => {}
                Ok(Break(end)) => break Ok(Some(end)),
                Err(error) => {
                    let state = current.take_if(|_| !is_in_place || action.is_none());
                    match (action, state) {
                        (Some(action), state) => {
                            stacks.untried.push(model, Move { action, label, depth }, state)
                        }
                        (None, Some(start)) => stacks.untried.push_start(model, start, label),
                        (None, None) => {}
                    }
                    break Err(error);
                }
            }
        };
        *paused = current.filter(|_| is_in_place);
        end
    }

    /// The labels of the moves and the starts that are yet to be tried.
    pub fn labels(&self) -> impl Iterator<Item = L> {
        self.stacks.untried.labels()
    }

    /// What [`Visit::bytes`] has measured.
    #[cfg(feature = "parallel")]
    pub fn footprint(&self) -> Footprint {
        self.stacks.footprint
    }

    /// The path that was last saved. `cost` gets its number of moves.
    pub fn saved_path<C: Cost>(&self, cost: impl FnOnce(usize) -> C) -> Option<Path<S, A, C>> {
        self.stacks.saved.to_path(cost)
    }
}

/// Makes a move, if moves are made in place.
#[inline(always)]
fn apply<M: Successors>(
    model: &M,
    action: &M::Action,
    state: &mut Option<M::State>,
    twin: &mut Option<M::State>,
) {
    if let (Some(moves), Some(state)) = (model.as_in_place(), state) {
        moves.apply(state, action);
        if let Some(twin) = twin {
            moves.apply(twin, action);
        }
    }
}

/// Takes a move back, if moves are made in place.
#[inline(always)]
fn undo<M: Successors>(
    model: &M,
    action: &M::Action,
    state: &mut Option<M::State>,
    twin: &mut Option<M::State>,
) {
    if let (Some(moves), Some(state)) = (model.as_in_place(), state) {
        moves.undo(state, action);
        if let Some(twin) = twin {
            moves.undo(twin, action);
        }
    }
}

impl<S, A, L> Default for Traversal<S, A, L> {
    fn default() -> Self {
        Self { stacks: Stacks::default(), paused: None }
    }
}
