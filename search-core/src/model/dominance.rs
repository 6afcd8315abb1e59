//! States that make other states unnecessary to search.

use std::hash::Hash;

use super::problem::Successors;

/// Says when one state is at least as good as another: the same place, but earlier, or with more
/// fuel. A search can then drop a state if it has reached a dominating state at the same or a better
/// cost.
///
/// **Implementing this trait alone drops no state.** The searcher must also be made by
/// [`with_dominance()`](crate::Searcher::with_dominance) instead of `new()`. If you override
/// [`Successors::has_dominance`], an audit warns you when you forget that.
///
/// ```
/// use std::hash::Hash;
/// use search_core::{Bfs, Dominance, Successors, Termination};
///
/// /// A drive of 50 km, in legs of 1 km on 1 litre or 2 km on 3.
/// struct Drive;
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Car { km: u32, fuel: u32 }
///
/// impl Successors for Drive {
///     type State = Car;
///     type Action = u32;
///
///     fn successors(&self, car: &Car) -> impl IntoIterator<Item = (u32, Car)> {
///         [(1, 1), (2, 3)].into_iter().filter_map(|(km, litres)| {
///             Some((km, Car { km: car.km + km, fuel: car.fuel.checked_sub(litres)? }))
///         })
///     }
///
///     fn has_dominance(&self) -> bool {
///         true
///     }
/// }
///
/// impl Termination for Drive {
///     fn is_terminal(&self, car: &Car) -> bool {
///         car.km >= 50
///     }
/// }
///
/// impl Dominance for Drive {
///     fn key(&self, car: &Car) -> impl Hash + Eq {
///         car.km
///     }
///
///     fn dominates(&self, car: &Car, other: &Car) -> bool {
///         car.fuel >= other.fuel
///     }
/// }
///
/// // Each leg of 2 km takes one litre more, and there are 10 to spare.
/// let path = Bfs::with_dominance().run(&Drive, Car { km: 0, fuel: 60 })?.found();
/// assert_eq!(path.unwrap().len(), 40);
/// # Ok::<(), search_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "this searcher drops dominated states, and `{Self}` does not implement `Dominance`",
    note = "implement `Dominance`, call `.with_dominance(..)` on a model made from closures, or make the searcher with `new()`"
)]
#[doc(alias("pareto", "label_setting", "resource_constrained"))]
pub trait Dominance: Successors {
    /// The part of `state` that must be equal for two states to be compared. It may borrow from
    /// `state`.
    fn key(&self, state: &Self::State) -> impl Hash + Eq;

    /// Whether `state` is at least as good as `other`, which has the same key. Ignore the cost
    /// so far, since the search compares that itself.
    ///
    /// Return `true` only if every path from `other` to a goal can be matched by a path from `state`
    /// that is at least as good and has no more moves. Every state must dominate itself.
    fn dominates(&self, state: &Self::State, other: &Self::State) -> bool;
}
