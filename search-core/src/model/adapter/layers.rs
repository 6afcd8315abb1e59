//! Traits that need nothing but the moves. Each one is a *layer*: a struct that wraps the moves and
//! holds the trait's closures.
//!
//! Layers can come in any order, so each must pass on the traits of the layers inside it. To add a
//! layer, write its struct, its builder method and its own trait. Then name it in every `forward!`
//! at the end of this file, and add a `forward!` for the new trait.

use std::hash::Hash;
use std::ops::Deref;

use super::builder::{Adapter, FromFn};
use crate::model::capabilities::{DenseIndex, Predecessors};
use crate::model::dominance::Dominance;
use crate::model::in_place::InPlace;
use crate::model::key::Key;
use crate::model::look::{Look, Map};
use crate::model::packing::Packing;
use crate::model::problem::Successors;

impl<M: Successors, G, C, H, O> Adapter<M, G, C, H, O> {
    /// Adds [`DenseIndex`], so that a [`dense()`](crate::Searcher::dense) searcher can use an array in
    /// place of a hash table. `index` must give each state its own number, below `bound`.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let dial = from_fn(|&n: &usize| [('+', (n + 1) % 100), ('×', n * 2 % 100)])
    ///     .with_goal(|&n| n == 10)
    ///     .with_index(100, |&n| n);
    ///
    /// assert_eq!(Bfs::dense().run(&dial, 2)?.found().unwrap().actions(), ['×', '+', '×']);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_index<F>(self, bound: usize, index: F) -> Adapter<Indexed<M, F>, G, C, H, O>
    where
        F: Fn(&M::State) -> usize,
    {
        self.indexed(bound, index, None)
    }

    pub(crate) fn indexed<F>(
        self,
        bound: usize,
        index: F,
        map: Option<Map>,
    ) -> Adapter<Indexed<M, F>, G, C, H, O> {
        self.layer(|moves| Indexed { moves, bound, index, map })
    }

    /// Adds [`Packing`], for [`Bfs::compact`](crate::Bfs::compact). `pack` turns a state into a [`Key`],
    /// and `unpack` turns that key back into the state.
    pub fn with_packing<K, P, U>(self, pack: P, unpack: U) -> Adapter<Packed<M, (P, U)>, G, C, H, O>
    where
        K: Key,
        P: Fn(&M::State) -> K,
        U: Fn(K) -> M::State,
    {
        self.layer(|moves| Packed { moves, closures: (pack, unpack) })
    }

    /// Says how a state looks in the pictures of a puzzle's command `explain`. A model on a grid needs
    /// no such call.
    ///
    /// ```
    /// use search_core::{Look, from_fn};
    ///
    /// let frog = from_fn(|&pad: &usize| [((), (pad + 3) % 8)])
    ///     .with_look(|&pad| Look::table(8, (0..8).map(|each| if each == pad { 'F' } else { '.' })));
    /// ```
    pub fn with_look<F>(self, look: F) -> Adapter<Pictured<M, F>, G, C, H, O>
    where
        F: Fn(&M::State) -> Look,
    {
        self.layer(|moves| Pictured { moves, look })
    }

    /// Adds [`Predecessors`].
    pub fn with_predecessors<I, F>(self, predecessors: F) -> Adapter<Retraceable<M, F>, G, C, H, O>
    where
        I: IntoIterator<Item = (M::Action, M::State)>,
        F: Fn(&M::State) -> I,
    {
        self.layer(|moves| Retraceable { moves, predecessors })
    }

    /// Adds [`Dominance`] to the *model*. For two states with the same `key`, `dominates` tells
    /// whether the first is at least as good as the second.
    ///
    /// **This call alone drops no state.** The *searcher* must be made by its own
    /// [`with_dominance()`](crate::Searcher::with_dominance) too. A searcher made by `new()` ignores
    /// the relation, and its [audit](crate::Searcher::audit) warns you of that.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// // A state is a place and the toll paid so far. At the same place, a lower toll is better.
    /// let road = from_fn(|&(at, paid): &(u32, u32)| [((), (at + 1, paid)), ((), (at + 1, paid + 1))])
    ///     .with_goal(|&(at, _)| at == 10)
    ///     .with_dominance(|&(at, _)| at, |a, b| a.1 <= b.1); // 1. The model defines the relation.
    ///
    /// let mut bfs = Bfs::with_dominance(); // 2. The searcher uses it.
    /// assert!(bfs.run(&road, (0, 0))?.found().is_some());
    /// assert_eq!(bfs.stats().expanded, 10);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_dominance<K, F, D>(
        self,
        key: F,
        dominates: D,
    ) -> Adapter<Ordered<M, (F, D)>, G, C, H, O>
    where
        K: Hash + Eq,
        F: Fn(&M::State) -> K,
        D: Fn(&M::State, &M::State) -> bool,
    {
        self.layer(|moves| Ordered { moves, closures: (key, dominates) })
    }

    /// Sets [`Successors::canonical_form`]. `form` must map all the mirror images of a state to
    /// one of them.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// // The three dice are alike, so their order does not matter.
    /// let dice = from_fn(|&dice: &[u8; 3]| (0..3).map(move |die| {
    ///     let mut next = dice;
    ///     next[die] = next[die] % 6 + 1;
    ///     (die, next)
    /// }))
    /// .with_goal(|&dice| dice == [6; 3])
    /// .with_canonical(|&(mut dice)| {
    ///     dice.sort();
    ///     dice
    /// });
    ///
    /// assert_eq!(Bfs::new().start(&dice, [[1; 3]]).census()?.total(), 56);
    /// assert_eq!(Bfs::new().run(&dice, [6, 4, 6])?.found().unwrap().actions(), [1, 1]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias = "with_symmetry")]
    pub fn with_canonical<F>(self, form: F) -> Adapter<Symmetric<M, F>, G, C, H, O>
    where
        F: Fn(&M::State) -> M::State,
    {
        self.layer(|moves| Symmetric { moves, form })
    }

    /// Sets [`Successors::is_redundant`]. The closure gets an action and the action before it.
    ///
    /// ```
    /// use search_core::{Iddfs, from_fn};
    ///
    /// // Switches can be flipped in any order, so flip them only from left to right.
    /// let switches = from_fn(|&on: &u16| (0..12).map(move |switch| (switch, on ^ 1 << switch)))
    ///     .with_goal(|&on| on == 0xFFF)
    ///     .with_redundant_moves(|switch, previous| switch <= previous);
    ///
    /// assert_eq!(Iddfs::new().run(&switches, 0)?.found().unwrap().len(), 12);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_redundant_moves<F>(self, is_redundant: F) -> Adapter<Pruned<M, F>, G, C, H, O>
    where
        F: Fn(&M::Action, &M::Action) -> bool,
    {
        self.layer(|moves| Pruned { moves, is_redundant })
    }

    /// Sets [`Successors::heap_size`].
    pub fn with_heap_size(mut self, heap_size: fn(&M::State) -> usize) -> Self
    where
        M: FromClosures,
    {
        self.set_heap_size(heap_size);
        self
    }

    /// Replaces the moves by what `wrap` makes of them.
    pub(super) fn layer<N>(self, wrap: impl FnOnce(M) -> N) -> Adapter<N, G, C, H, O> {
        let Self { moves, goal, cost, heuristic, objective, promises } = self;
        Adapter { moves: wrap(moves), goal, cost, heuristic, objective, promises }
    }
}

/// The layer of `with_index`.
#[derive(Clone, Debug)]
pub struct Indexed<M, F> {
    moves: M,
    bound: usize,
    index: F,
    /// The grid of `on_grid`.
    map: Option<Map>,
}

impl<M: Successors, F: Fn(&M::State) -> usize> DenseIndex for Indexed<M, F> {
    fn index_bound(&self) -> usize {
        self.bound
    }

    #[inline]
    fn index(&self, state: &M::State) -> usize {
        (self.index)(state)
    }
}

/// The layer of `with_predecessors`.
#[derive(Clone, Debug)]
pub struct Retraceable<M, F> {
    moves: M,
    predecessors: F,
}

impl<M: Successors, I, F> Predecessors for Retraceable<M, F>
where
    I: IntoIterator<Item = (M::Action, M::State)>,
    F: Fn(&M::State) -> I,
{
    fn predecessors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        (self.predecessors)(state)
    }
}

/// The layer of `with_dominance`.
#[derive(Clone, Debug)]
pub struct Ordered<M, F> {
    moves: M,
    /// The key, and the relation.
    closures: F,
}

impl<M: Successors, K: Hash + Eq, F, D> Dominance for Ordered<M, (F, D)>
where
    F: Fn(&M::State) -> K,
    D: Fn(&M::State, &M::State) -> bool,
{
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        (self.closures.0)(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        (self.closures.1)(state, other)
    }
}

/// The layer of `with_packing`.
#[derive(Clone, Debug)]
pub struct Packed<M, F> {
    moves: M,
    /// To a key, and back.
    closures: F,
}

impl<M: Successors, K: Key, P, U> Packing for Packed<M, (P, U)>
where
    P: Fn(&M::State) -> K,
    U: Fn(K) -> M::State,
{
    type Key = K;

    #[inline]
    fn pack(&self, state: &M::State) -> K {
        (self.closures.0)(state)
    }

    #[inline]
    fn unpack(&self, key: K) -> M::State {
        (self.closures.1)(key)
    }
}

/// The layer of `with_canonical`.
#[derive(Clone, Debug)]
pub struct Symmetric<M, F> {
    moves: M,
    form: F,
}

/// The layer of `with_redundant_moves`.
#[derive(Clone, Debug)]
pub struct Pruned<M, F> {
    moves: M,
    is_redundant: F,
}

/// The layer of `with_look`.
#[derive(Clone, Debug)]
pub struct Pictured<M, F> {
    moves: M,
    look: F,
}

/// Moves that `from_fn` or `from_moves` made, under any number of layers.
pub trait FromClosures: Successors {
    fn set_heap_size(&mut self, heap_size: fn(&Self::State) -> usize);
}

impl<S, F> FromClosures for FromFn<S, F>
where
    Self: Successors<State = S>,
{
    fn set_heap_size(&mut self, heap_size: fn(&S) -> usize) {
        self.heap_size = Some(heap_size);
    }
}

/// The items of `Successors` that a wrapper takes from its field `moves`, of type `M`. Some methods
/// can be set by a layer. The arguments list which of those to forward: all except the one that
/// this layer sets.
macro_rules! forward_successors {
    (@has_dominance) => {
        fn has_dominance(&self) -> bool {
            self.moves.has_dominance()
        }
    };
    (@look) => {
        fn look(&self, state: &M::State) -> Option<Look> {
            self.moves.look(state)
        }
    };
    (@canonical_form) => {
        #[inline]
        fn canonical_form(&self) -> Option<impl Fn(&M::State) -> M::State> {
            self.moves.canonical_form()
        }
    };
    (@is_redundant) => {
        #[inline]
        fn is_redundant(&self, action: &M::Action, previous: &M::Action) -> bool {
            self.moves.is_redundant(action, previous)
        }
    };
    ($($method:ident),*) => {
        $(forward_successors!(@$method);)*

        type State = M::State;
        type Action = M::Action;

        const UNROLLS: bool = M::UNROLLS;

        #[inline(always)]
        fn successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
            self.moves.successors(state)
        }

        #[inline]
        fn is_valid(&self, state: &M::State) -> bool {
            self.moves.is_valid(state)
        }

        fn heap_size(&self, state: &M::State) -> usize {
            self.moves.heap_size(state)
        }

        fn as_in_place(
            &self,
        ) -> Option<impl Deref<Target: InPlace<State = M::State, Action = M::Action>>> {
            self.moves.as_in_place()
        }

        fn prefetch_moves<'a>(&self, states: impl Iterator<Item = &'a M::State>)
        where
            M::State: 'a,
        {
            self.moves.prefetch_moves(states);
        }
    };
}

impl<M: Successors, G, C, H, O> Successors for Adapter<M, G, C, H, O> {
    forward_successors!(has_dominance, is_redundant, canonical_form, look);

    fn is_acyclic(&self) -> bool {
        self.promises.is_acyclic
    }
}

impl<M: Successors, F> Successors for Ordered<M, F> {
    forward_successors!(is_redundant, canonical_form, look);

    fn has_dominance(&self) -> bool {
        true
    }
}

impl<M: Successors, F: Fn(&M::State) -> M::State> Successors for Symmetric<M, F> {
    forward_successors!(has_dominance, is_redundant, look);

    #[inline]
    fn canonical_form(&self) -> Option<impl Fn(&M::State) -> M::State> {
        Some(&self.form)
    }
}

impl<M: Successors, F: Fn(&M::Action, &M::Action) -> bool> Successors for Pruned<M, F> {
    forward_successors!(has_dominance, canonical_form, look);

    #[inline]
    fn is_redundant(&self, action: &M::Action, previous: &M::Action) -> bool {
        (self.is_redundant)(action, previous)
    }
}

impl<M: Successors, F: Fn(&M::State) -> usize> Successors for Indexed<M, F> {
    forward_successors!(has_dominance, is_redundant, canonical_form);

    fn look(&self, state: &M::State) -> Option<Look> {
        self.moves.look(state).or_else(|| self.map?.look_of_index((self.index)(state), self.bound))
    }
}

impl<M: Successors, F: Fn(&M::State) -> Look> Successors for Pictured<M, F> {
    forward_successors!(has_dominance, is_redundant, canonical_form);

    fn look(&self, state: &M::State) -> Option<Look> {
        Some((self.look)(state))
    }
}

/// Implements a trait, with the same items, for each of the listed layers whose moves have that
/// trait. `and others` adds the layers that have no trait of their own, and `and Adapter` adds those and
/// the adapter.
macro_rules! forward {
    ($trait:ident for [$($layer:ident),+] $items:tt) => {
        $(impl<M: $trait, F> $trait for $layer<M, F> $items)+
    };
    ($trait:ident for Indexed, $layers:tt and $rest:ident $items:tt) => {
        forward!($trait for $layers and $rest $items);
        impl<M: $trait, F: Fn(&M::State) -> usize> $trait for Indexed<M, F> $items
    };
    ($trait:ident for $layers:tt and others $items:tt) => {
        forward!($trait for $layers $items);
        impl<M: $trait, F: Fn(&M::State) -> M::State> $trait for Symmetric<M, F> $items
        impl<M: $trait, F: Fn(&M::Action, &M::Action) -> bool> $trait for Pruned<M, F> $items
        impl<M: $trait, F: Fn(&M::State) -> Look> $trait for Pictured<M, F> $items
    };
    ($trait:ident for $layers:tt and Adapter $items:tt) => {
        forward!($trait for $layers and others $items);
        impl<M: $trait, G, C, H, O> $trait for Adapter<M, G, C, H, O> $items
    };
}

forward!(Successors for [Retraceable, Packed] {
    forward_successors!(has_dominance, is_redundant, canonical_form, look);
});

forward!(DenseIndex for [Retraceable, Ordered, Packed] and Adapter {
    fn index_bound(&self) -> usize {
        self.moves.index_bound()
    }

    #[inline]
    fn index(&self, state: &M::State) -> usize {
        self.moves.index(state)
    }
});

forward!(Predecessors for Indexed, [Ordered, Packed] and Adapter {
    #[inline(always)]
    fn predecessors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.moves.predecessors(state)
    }
});

forward!(Dominance for Indexed, [Retraceable, Packed] and Adapter {
    fn key(&self, state: &M::State) -> impl Hash + Eq {
        self.moves.key(state)
    }

    fn dominates(&self, state: &M::State, other: &M::State) -> bool {
        self.moves.dominates(state, other)
    }
});

forward!(FromClosures for Indexed, [Retraceable, Ordered, Packed] and Adapter {
    fn set_heap_size(&mut self, heap_size: fn(&M::State) -> usize) {
        self.moves.set_heap_size(heap_size);
    }
});

forward!(Packing for Indexed, [Retraceable, Ordered] and others {
    type Key = M::Key;

    #[inline]
    fn pack(&self, state: &M::State) -> M::Key {
        self.moves.pack(state)
    }

    #[inline]
    fn unpack(&self, key: M::Key) -> M::State {
        self.moves.unpack(key)
    }
});

impl<M: Packing, G, C, H, O> Packing for Adapter<M, G, C, H, O> {
    type Key = M::Key;

    #[inline]
    fn pack(&self, state: &M::State) -> M::Key {
        self.moves.pack(state)
    }

    #[inline]
    fn unpack(&self, key: M::Key) -> M::State {
        self.moves.unpack(key)
    }

    fn is_reversible(&self) -> bool {
        self.promises.is_reversible
    }
}
