//! Searching up to symmetry.
//!
//! A search that uses the model's [canonical form](Successors::canonical_form) replaces each start
//! and each generated state by its form, before any table sees it. So the stores know nothing of
//! symmetry, and each form is worked out once.
//!
//! The search then finds a path of forms. That path cannot be followed as it is, since each action
//! belongs to a form and not to the state that the action before it led to. [`replay`] turns it into
//! a real path.

use crate::model::{Cost, Error, Path, Sense, Successors, Termination};

/// Whether a search uses the model's canonical form. It makes no difference if the model has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    Used,
    /// For a query whose result is read without the model, and so must hold real states.
    Ignored,
}

impl Symmetry {
    /// The state that the search keeps in place of `state`.
    #[inline(always)]
    pub fn reduce<M: Successors>(self, model: &M, state: M::State) -> M::State {
        match model.canonical_form() {
            Some(form) if self == Self::Used => form(&state),
            _ => state,
        }
    }
}

/// Turns a path of canonical forms into a real path from one of the `starts`. If the model has no
/// canonical form, the path is real already.
#[inline(always)]
pub fn replay<M: Termination, C: Cost>(
    model: &M,
    starts: &[M::State],
    mut path: Path<M::State, M::Action, C>,
    sense: Sense,
    step_cost: impl Fn(&M, &M::State, &M::Action, &M::State) -> C,
) -> Result<Path<M::State, M::Action, C>, Error> {
    if model.canonical_form().is_some() {
        follow(model, starts, &mut path, sense, step_cost)?;
    }
    Ok(path)
}

/// [`replay`] for a search from both ends. If the path `is_joined` from two halves, it needs replaying
/// even without a canonical form: the halves may meet in mirror images that `Eq` takes to be equal.
pub fn replay_joined<M: Termination, C: Cost>(
    model: &M,
    starts: &[M::State],
    mut path: Path<M::State, M::Action, C>,
    is_joined: bool,
    step_cost: impl Fn(&M, &M::State, &M::Action, &M::State) -> C,
) -> Result<Path<M::State, M::Action, C>, Error> {
    if is_joined && model.canonical_form().is_none() {
        // This fails only if a predecessor has no matching successor, which the audit reports.
        _ = follow(model, starts, &mut path, Sense::Minimize, &step_cost);
    }
    replay(model, starts, path, Sense::Minimize, step_cost)
}

/// Replaces each state of `path` by a real state of that form, and each action by the real one. If
/// several moves lead to the next form, this takes the one with the best cost, as the search did.
/// On a tie it takes the first.
fn follow<M: Termination, C: Cost>(
    model: &M,
    starts: &[M::State],
    path: &mut Path<M::State, M::Action, C>,
    sense: Sense,
    step_cost: impl Fn(&M, &M::State, &M::Action, &M::State) -> C,
) -> Result<(), Error> {
    let has_form = |state: &M::State, wanted: &M::State| match model.canonical_form() {
        Some(form) => {
            form(state) == *wanted && model.is_terminal(state) == model.is_terminal(wanted)
        }
        None => state == wanted,
    };
    let ((states, actions, total), mut g) = (path.parts_mut(), C::ZERO);
    let start = starts.iter().find(|start| has_form(start, &states[0]));
    states[0].clone_from(start.ok_or(Error::FalseSymmetry)?);
    for (at, action) in actions.iter_mut().enumerate() {
        let (from, form) = (&states[at], &states[at + 1]);
        let moves = model.successors(from).into_iter().filter(|(_, to)| has_form(to, form));
        let (cost, real_action, to) = moves
            .map(|(action, to)| (step_cost(model, from, &action, &to), action, to))
            .reduce(|best, next| if sense.is_better(next.0, best.0) { next } else { best })
            .ok_or(Error::FalseSymmetry)?;
        (*action, states[at + 1], g) = (real_action, to, g.signed_plus(cost)?);
    }
    *total = g;
    Ok(())
}
