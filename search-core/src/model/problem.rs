//! The three traits that are all that a newcomer needs.

use std::hash::Hash;

/// A position in a search space. Every `Clone + Eq + Hash` type is one.
///
/// Equal states must have the same future, since a search visits only one of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a state: it must be `Clone + Eq + Hash`",
    note = "if it was inferred from a closure, name the state's type there: `|word: &String|`"
)]
pub trait State: Clone + Eq + Hash {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Eq + Hash> State for T {}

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

    /// The moves from `state`, each with the state that it leads to.
    ///
    /// They must be finite in number, and the same, in the same order, on every call. A search may
    /// ask more often than it counts, so watch it with an [`Observer`](crate::Observer).
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::Action, Self::State)>;

    /// The bytes that `state` owns on the heap, such as the contents of a `Vec`, for
    /// [`max_memory`](crate::Searcher::max_memory) to count. Add those of an action, if it has any.
    #[allow(unused_variables)]
    fn heap_size(&self, state: &Self::State) -> usize {
        0
    }
}

/// Where a search ends well: at a goal, at a dead end, or at either.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say where a search ends: it does not implement `Termination`",
    note = "implement `Termination`, or call `.with_goal(..)` on a model made from closures"
)]
#[doc(alias = "goal_test")]
pub trait Termination: Successors {
    /// Whether `state` is a goal. A path ends at the first one that it meets.
    fn is_terminal(&self, state: &Self::State) -> bool;

    /// Whether a state with no successors is a goal too. The search notices such a state when it
    /// expands it, so the model need not generate its moves a second time.
    fn dead_ends_are_terminal(&self) -> bool {
        false
    }
}
