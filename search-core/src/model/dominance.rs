//! States that make others needless.

use std::hash::Hash;
use std::ops::Deref;

use super::adapter::{Adapter, Reversible};
use super::capabilities::{DenseIndex, Predecessors};
use super::in_place::InPlace;
use super::problem::Successors;

/// Says when one state is at least as good as another: the same place, but earlier, or with more
/// fuel. A searcher made by [`with_dominance`](crate::Searcher::with_dominance) drops a state if it
/// has reached one that dominates it, at no worse a cost.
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
    /// The part of `state` that must be equal for two states to be compared. It may borrow.
    fn key(&self, state: &Self::State) -> impl Hash + Eq;

    /// Whether `state` is at least as good as `other`, which has the same key. Leave out the cost
    /// so far: the search compares that.
    ///
    /// If so, then for each path from `other` to a goal, `state` must have one with no worse a cost
    /// and no more moves. Every state dominates itself.
    fn dominates(&self, state: &Self::State, other: &Self::State) -> bool;
}

impl<M: Successors, G, C, H> Adapter<M, G, C, H> {
    /// Adds [`Dominance`]. Of two states with the same `key`, `dominates` tells whether the first
    /// is at least as good as the second.
    pub fn with_dominance<K, F, D>(self, key: F, dominates: D) -> Adapter<Ordered<M, F, D>, G, C, H>
    where
        K: Hash + Eq,
        F: Fn(&M::State) -> K,
        D: Fn(&M::State, &M::State) -> bool,
    {
        let Self { moves, goal, cost, heuristic } = self;
        Adapter { moves: Ordered { moves, key, dominates }, goal, cost, heuristic }
    }
}

#[derive(Clone, Debug)]
pub struct Ordered<M, F, D> {
    moves: M,
    key: F,
    dominates: D,
}

impl<M: Successors, K: Hash + Eq, F, D> Dominance for Ordered<M, F, D>
where
    F: Fn(&M::State) -> K,
    D: Fn(&M::State, &M::State) -> bool,
{
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        (self.key)(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        (self.dominates)(state, other)
    }
}

impl<M: Successors, F, D> Successors for Ordered<M, F, D> {
    type State = M::State;
    type Action = M::Action;

    fn successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.moves.successors(state)
    }

    fn heap_size(&self, state: &M::State) -> usize {
        self.moves.heap_size(state)
    }

    fn is_acyclic(&self) -> bool {
        self.moves.is_acyclic()
    }

    fn as_in_place(
        &self,
    ) -> Option<impl Deref<Target: InPlace<State = M::State, Action = M::Action>>> {
        self.moves.as_in_place()
    }
}

impl<M: Predecessors, F, D> Predecessors for Ordered<M, F, D> {
    fn predecessors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.moves.predecessors(state)
    }
}

impl<M: DenseIndex, F, D> DenseIndex for Ordered<M, F, D> {
    fn index_bound(&self) -> usize {
        self.moves.index_bound()
    }

    fn index(&self, state: &M::State) -> usize {
        self.moves.index(state)
    }
}

impl<M: Dominance, F> Dominance for Reversible<M, F> {
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        self.moves.key(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        self.moves.dominates(state, other)
    }
}

impl<M: Dominance, G, C, H> Dominance for Adapter<M, G, C, H> {
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        self.moves.key(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        self.moves.dominates(state, other)
    }
}
