//! The orders in which a best-first search can take states, and the algorithms that they make.

use super::best_first::BestFirst;
use super::guide::{Costs, Estimates};
use super::{Algorithm, Searcher};
use crate::model::{Arithmetic, Trust};
use crate::{Cost, Error, Hashed};

/// Dijkstra's algorithm: finds a cheapest path. It needs [`StepCost`](crate::StepCost), and keeps
/// every state that it meets.
///
/// ```
/// use search_core::{Dijkstra, from_fn};
///
/// let fares = [('a', 'b', 2.5), ('b', 'c', 1.0), ('a', 'c', 4.0)];
/// let trip = from_fn(|&at: &char| fares.iter().filter(move |leg| leg.0 == at).map(|leg| (leg.2, leg.1)))
///     .with_goal(|&at| at == 'c')
///     .with_cost(|_, &fare, _| fare);
///
/// let path = Dijkstra::new().run(&trip, 'a')?.found().unwrap();
/// assert_eq!((path.states(), path.cost()), (&['a', 'b', 'c'][..], 3.5));
/// # Ok::<(), search_core::Error>(())
/// ```
pub type Dijkstra<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, Cheapest<Costs>>>;

/// A*: finds a cheapest path if the [`Heuristic`](crate::Heuristic) never overestimates. It need
/// not be consistent. A* keeps every state that it meets.
///
/// ```
/// use search_core::{AStar, from_fn};
///
/// let city = from_fn(|&(x, y): &(i32, i32)| {
///     [('E', (x + 1, y)), ('W', (x - 1, y)), ('N', (x, y + 1)), ('S', (x, y - 1))]
/// })
/// .with_goal(|&corner| corner == (30, 40))
/// .with_heuristic(|&(x, y)| x.abs_diff(30) + y.abs_diff(40));
///
/// let mut astar = AStar::new();
/// assert_eq!(astar.run(&city, (0, 0))?.found().unwrap().cost(), 70);
/// assert_eq!(astar.stats().expanded, 70);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type AStar<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, Cheapest<Estimates>>>;

/// Weighted A*: trusts the [`Heuristic`](crate::Heuristic) more than [`AStar`] does, so it mostly
/// expands fewer states. If that never overestimates, and no depth limit is met, the path costs at
/// most `weight` times the cheapest.
///
/// ```
/// use search_core::{WeightedAStar, from_fn};
///
/// let stairs = from_fn(|&n: &u32| [((), n + 1), ((), n + 3)])
///     .with_goal(|&n| n >= 30)
///     .with_heuristic(|&n| 30u32.saturating_sub(n) / 3);
///
/// assert!(WeightedAStar::new().weight(1.5).run(&stairs, 0)?.found().unwrap().cost() <= 15);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type WeightedAStar<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, Weighted>>;

/// Greedy best-first search: always expands the state that the [`Heuristic`](crate::Heuristic)
/// likes best, each state once. It finds a path in a finite space, but promises nothing of its cost.
///
/// ```
/// use search_core::{Greedy, from_fn};
///
/// let change = from_fn(|&owed: &u32| [4, 3, 1].into_iter().filter_map(move |coin| Some((coin, owed.checked_sub(coin)?))))
///     .with_goal(|&owed| owed == 0)
///     .with_heuristic(|&owed| owed);
///
/// // Two threes would do.
/// assert_eq!(Greedy::new().run(&change, 6)?.found().unwrap().actions(), [4, 1, 1]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type Greedy<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, Nearest>>;

impl<S, A, C: Cost, T> WeightedAStar<S, A, C, T>
where
    BestFirst<S, A, C, T, Weighted>: Algorithm,
{
    /// Sets the factor on estimates, which is 2 by default. At 1 or less the path is a cheapest.
    ///
    /// States are ranked in `f64`, so integer costs above 2⁵³ are compared only to that precision.
    pub fn weight(mut self, weight: f64) -> Self {
        self.engine.order = Weighted(weight);
        self
    }
}

pub trait Order<C: Cost>: Clone + Default {
    type Guide;
    type Rank: Cost;

    /// Whether a state is expanded again when a cheaper way to it turns up.
    const REOPENS: bool = true;

    const TRUST: Trust = Trust::LowerBound;

    fn rank(&self, cost: C, estimate: C) -> Result<Self::Rank, Error>;

    /// What the lowest rank proves about the cost of a path.
    fn bound(_rank: Self::Rank) -> Option<C> {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Cheapest<G>(std::marker::PhantomData<G>);

#[derive(Clone, Debug)]
pub struct Weighted(f64);

#[derive(Clone, Debug, Default)]
pub struct Nearest;

impl<G> Default for Cheapest<G> {
    fn default() -> Self {
        Self(std::marker::PhantomData)
    }
}

impl Default for Weighted {
    fn default() -> Self {
        Self(2.0)
    }
}

impl<C: Cost, G: Clone> Order<C> for Cheapest<G> {
    type Guide = G;
    type Rank = C;

    #[inline]
    fn rank(&self, cost: C, estimate: C) -> Result<C, Error> {
        cost.plus(estimate)
    }

    #[inline]
    fn bound(rank: C) -> Option<C> {
        Some(rank)
    }
}

impl<C: Cost> Order<C> for Weighted {
    type Guide = Estimates;
    type Rank = f64;

    #[inline]
    fn rank(&self, cost: C, estimate: C) -> Result<f64, Error> {
        cost.to_f64().plus(self.0.checked()? * estimate.to_f64())
    }
}

impl<C: Cost> Order<C> for Nearest {
    type Guide = Estimates;
    type Rank = C;

    const REOPENS: bool = false;
    const TRUST: Trust = Trust::Hint;

    #[inline]
    fn rank(&self, _: C, estimate: C) -> Result<C, Error> {
        Ok(estimate)
    }
}
