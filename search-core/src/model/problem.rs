//! The two traits that a search for a path needs: the moves and the goal.

use std::ops::Deref;

use super::error::Error;
use super::in_place::{InPlace, NoMoves};
use super::look::Look;
use super::state::State;

/// The most states that [`Successors::prefetch_moves`] is given.
pub const PREFETCHED_NODES: usize = 64;

/// The moves of a model.
///
/// A search takes the model by reference. For one in a `Box` or an `Arc`, pass `&*model`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a model: it does not implement `Successors`",
    note = "implement `Successors`, or make a model from closures with `search_core::from_fn`"
)]
#[doc(alias("neighbors", "neighbours", "transition"))]
pub trait Successors {
    /// A position.
    type State: State;
    /// What leads from one state to the next. Use `()` if only the states matter.
    type Action: Clone;

    /// Whether the iterator of moves has a `find_map` that is faster than a loop over `next`. For the
    /// standard library's adapters it is slower, since the compiler does not inline a large body there.
    #[doc(hidden)]
    const UNROLLS: bool = false;

    /// The moves from `state`, each with the state that it leads to.
    ///
    /// They must be finite in number, and the same, in the same order, on every call. A search may
    /// call this more often than its counts say. To follow a search, use an [`Observer`](crate::Observer).
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::Action, Self::State)>;

    /// Whether `state` belongs to the model, as a position outside a grid does not. A search asks this
    /// about its starts, and refuses any other with [`Error::InvalidStart`](crate::Error::InvalidStart).
    #[allow(unused_variables)]
    #[inline]
    fn is_valid(&self, state: &Self::State) -> bool {
        true
    }

    /// The bytes that `state` owns on the heap, such as the contents of a `Vec`, for
    /// [`max_memory`](crate::Searcher::max_memory) to count. If actions own heap memory too, add that of one action.
    #[allow(unused_variables)]
    fn heap_size(&self, state: &Self::State) -> usize {
        0
    }

    /// A hint that a large best-first search will soon list the moves of `states`.
    ///
    /// If the moves lie scattered in memory, as the edges of a large graph do, you can read them here
    /// for all the states in turn. The processor then waits for many of them at once.
    #[allow(unused_variables)]
    fn prefetch_moves<'a>(&self, states: impl Iterator<Item = &'a Self::State>)
    where
        Self::State: 'a,
    {
    }

    /// Whether no path can come back to a state, as when each move fills a cell. If so, searches such as
    /// [`Backtracking`](crate::Backtracking) and [`IdaStar`](crate::IdaStar) skip their test for cycles.
    #[doc(alias("tree", "dag"))]
    fn is_acyclic(&self) -> bool {
        false
    }

    /// A function that maps all the mirror images of a state to one of them, its *canonical form*.
    /// A search then visits one state for each such class. The path that it returns still begins at
    /// the real start, and has real actions.
    ///
    /// A state and its form must both be goals or neither. Their moves must match one to one, with
    /// the same costs, and lead to states with the same forms. The actions may differ. An
    /// [audit](crate::audit::Check::Symmetry) checks all this.
    ///
    /// ```
    /// use search_core::{Bfs, Successors, Termination};
    ///
    /// /// Get three steps away from zero, on either side.
    /// struct Line;
    ///
    /// impl Successors for Line {
    ///     type State = i32;
    ///     type Action = char;
    ///
    ///     fn successors(&self, &x: &i32) -> impl IntoIterator<Item = (char, i32)> {
    ///         [('+', x + 1), ('-', x - 1)]
    ///     }
    ///
    ///     fn canonical_form(&self) -> Option<impl Fn(&i32) -> i32> {
    ///         Some(|x: &i32| x.abs())
    ///     }
    /// }
    ///
    /// impl Termination for Line {
    ///     fn is_terminal(&self, x: &i32) -> bool {
    ///         x.abs() == 3
    ///     }
    /// }
    ///
    /// assert_eq!(Bfs::new().run(&Line, -1)?.found().unwrap().states(), [-1, -2, -3]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// [`Backtracking`](crate::Backtracking), [`BranchAndBound`](crate::BranchAndBound),
    /// [`Iddfs`](crate::Iddfs), [`IdaStar`](crate::IdaStar) and [`Walk`](crate::Walk) ignore the form. So
    /// do [`Landmarks`](crate::Landmarks) and [`PatternDatabase`](crate::PatternDatabase). Each query
    /// says what it does.
    ///
    /// The other searches use the form, and their [`Stats`](crate::Stats) count classes. The observer,
    /// the heuristic and the dominance relation then get forms in place of real states. A dense index
    /// must number every real state as well as every form, since some queries ignore the form.
    #[doc(alias("symmetry", "canonicalize", "normal_form"))]
    #[inline]
    fn canonical_form(&self) -> Option<impl Fn(&Self::State) -> Self::State> {
        None::<fn(&Self::State) -> Self::State>
    }

    /// Whether a move stands for many real moves, and other real paths are left out, as in a
    /// [contraction](crate::contract). A search that counts moves, or a query about every path, then
    /// gives [`Error::SkippedStates`].
    fn skips_states(&self) -> bool {
        false
    }

    /// Whether the model implements [`Dominance`](crate::Dominance). No search reads this. It lets
    /// an [audit](crate::Searcher::audit) warn you if the searcher does not use the relation.
    fn has_dominance(&self) -> bool {
        false
    }

    /// Whether `action` is never needed straight after `previous`, as a second turn of the same face
    /// is not on Rubik's Cube. [`IdaStar`](crate::IdaStar) and [`Iddfs`](crate::Iddfs) then skip it.
    /// Other searches ignore this.
    ///
    /// Every state must still have a cheapest path with no redundant move on it, and no state twice. So if
    /// two moves can be made in either order, call only one of the orders redundant. An [audit](crate::Searcher::audit)
    /// of either search checks this.
    #[doc(alias("move_pruning", "commutative"))]
    #[allow(unused_variables)]
    #[inline]
    fn is_redundant(&self, action: &Self::Action, previous: &Self::Action) -> bool {
        false
    }

    /// How `state` looks in the pictures of a puzzle's command `explain`.
    #[allow(unused_variables)]
    fn look(&self, state: &Self::State) -> Option<Look> {
        None
    }

    /// The same moves, made in place, if the model implements [`InPlace`].
    ///
    /// Stable Rust cannot ask whether a type implements a trait, so the blanket implementation for
    /// `InPlace` answers through this method. There is no reason to call it or to override it.
    #[doc(hidden)]
    #[inline]
    fn as_in_place(
        &self,
    ) -> Option<impl Deref<Target: InPlace<State = Self::State, Action = Self::Action>>> {
        None::<Box<NoMoves<Self::State, Self::Action>>>
    }
}

/// Refuses a model that [skips states](Successors::skips_states).
#[inline]
pub fn require_every_state(model: &impl Successors) -> Result<(), Error> {
    if model.skips_states() { Err(Error::SkippedStates) } else { Ok(()) }
}

#[diagnostic::do_not_recommend]
impl<M: InPlace> Successors for M {
    type State = M::State;
    type Action = M::Action;

    #[inline]
    fn successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.actions(state).into_iter().map(|action| {
            let mut next = state.clone();
            self.apply(&mut next, &action);
            (action, next)
        })
    }

    #[inline]
    fn heap_size(&self, state: &M::State) -> usize {
        InPlace::heap_size(self, state)
    }

    #[inline]
    fn is_acyclic(&self) -> bool {
        InPlace::is_acyclic(self)
    }

    fn has_dominance(&self) -> bool {
        InPlace::has_dominance(self)
    }

    fn look(&self, state: &M::State) -> Option<Look> {
        InPlace::look(self, state)
    }

    #[inline]
    fn canonical_form(&self) -> Option<impl Fn(&M::State) -> M::State> {
        InPlace::canonical_form(self)
    }

    #[inline]
    fn is_redundant(&self, action: &M::Action, previous: &M::Action) -> bool {
        InPlace::is_redundant(self, action, previous)
    }

    #[inline]
    fn as_in_place(
        &self,
    ) -> Option<impl Deref<Target: InPlace<State = M::State, Action = M::Action>>> {
        Some(self)
    }
}

/// Says which states are goals.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say where a search ends: it does not implement `Termination`",
    note = "implement `Termination`, or call `.with_goal(..)` on a model made from closures"
)]
#[doc(alias = "goal_test")]
pub trait Termination: Successors {
    /// Whether `state` is a goal. A path ends at the first goal that it meets.
    fn is_terminal(&self, state: &Self::State) -> bool;

    /// Whether a state with no successors is a goal too. The search notices such a state when it
    /// expands it, so the model need not generate its moves a second time.
    fn dead_ends_are_terminal(&self) -> bool {
        false
    }
}
