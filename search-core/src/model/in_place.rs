//! Moves that change a state, instead of making a new one.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::look::Look;
use super::state::State;

/// The moves of a model, made and taken back in place. Implement it instead of
/// [`Successors`](crate::Successors), which the model then gets automatically. A search that makes
/// moves in place keeps a second working state if it needs the states on both sides of a move, as
/// it does for a step cost or a fresh estimate.
///
/// [`Backtracking`](crate::Backtracking), branch and bound, [`Iddfs`](crate::Iddfs) and
/// [`IdaStar`](crate::IdaStar) then copy a large state only now and then, as when they pause or find a
/// path. Every other search applies each action to a clone. Generic code that has both traits in
/// its bounds names the state as `<M as InPlace>::State`.
///
/// ```
/// use search_core::{Backtracking, Bfs, InPlace, Termination};
///
/// /// Spell a word of three letters with no letter twice in a row.
/// struct Spelling;
///
/// impl InPlace for Spelling {
///     type State = String;
///     type Action = char;
///
///     fn actions(&self, word: &String) -> impl IntoIterator<Item = char> {
///         ('a'..='c').filter(|&letter| !word.ends_with(letter))
///     }
///
///     fn apply(&self, word: &mut String, &letter: &char) {
///         word.push(letter);
///     }
///
///     fn undo(&self, word: &mut String, _: &char) {
///         word.pop();
///     }
/// }
///
/// impl Termination for Spelling {
///     fn is_terminal(&self, word: &String) -> bool {
///         word.len() == 3
///     }
/// }
///
/// assert_eq!(Backtracking::new().run(&Spelling, String::new())?.found().unwrap().end(), "aba");
/// assert_eq!(Bfs::new().run(&Spelling, "c".into())?.found().unwrap().end(), "cab");
/// # Ok::<(), search_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a model: it implements neither `Successors` nor `InPlace`",
    note = "implement `Successors`, or make a model from closures with `search_core::from_fn`"
)]
#[doc(alias("make_move", "unmake", "do_undo"))]
#[allow(unused_variables)]
pub trait InPlace {
    /// A position.
    type State: State;
    /// A move, with all that [`undo`](Self::undo) needs to know, such as the piece that it takes.
    type Action: Clone;

    /// The moves from `state`: finite in number, and the same, in the same order, on every call.
    fn actions(&self, state: &Self::State) -> impl IntoIterator<Item = Self::Action>;

    /// Makes one of the [`actions`](Self::actions) of `state`.
    fn apply(&self, state: &mut Self::State, action: &Self::Action);

    /// Takes back `action`, which was the last to be applied. `state` must be as it was before.
    fn undo(&self, state: &mut Self::State, action: &Self::Action);

    /// Whether `action`, straight after `previous`, leads back to the state before both. A search
    /// finds that out by itself, but only after it has made the move.
    #[doc(alias("inverse", "parent_pruning"))]
    fn reverses(&self, action: &Self::Action, previous: &Self::Action) -> bool {
        false
    }

    /// See [`Successors::is_redundant`](crate::Successors::is_redundant).
    #[inline]
    fn is_redundant(&self, action: &Self::Action, previous: &Self::Action) -> bool {
        false
    }

    /// See [`Successors::heap_size`](crate::Successors::heap_size).
    fn heap_size(&self, state: &Self::State) -> usize {
        0
    }

    /// See [`Successors::is_acyclic`](crate::Successors::is_acyclic).
    fn is_acyclic(&self) -> bool {
        false
    }

    /// See [`Successors::has_dominance`](crate::Successors::has_dominance).
    fn has_dominance(&self) -> bool {
        false
    }

    /// See [`Successors::look`](crate::Successors::look).
    fn look(&self, state: &Self::State) -> Option<Look> {
        None
    }

    /// See [`Successors::canonical_form`](crate::Successors::canonical_form).
    #[inline]
    fn canonical_form(&self) -> Option<impl Fn(&Self::State) -> Self::State> {
        None::<fn(&Self::State) -> Self::State>
    }
}

/// What `as_in_place` names as its type for a model that does not implement [`InPlace`]. There is
/// no value of this type.
pub struct NoMoves<S, A>(Infallible, PhantomData<(S, A)>);

impl<S: State, A: Clone> InPlace for NoMoves<S, A> {
    type State = S;
    type Action = A;

    fn actions(&self, _: &S) -> impl IntoIterator<Item = A> {
        None
    }

    fn apply(&self, _: &mut S, _: &A) {
        match self.0 {}
    }

    fn undo(&self, _: &mut S, _: &A) {
        match self.0 {}
    }
}
