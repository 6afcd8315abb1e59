//! The best-first searches, which differ only in their priority. Their loop is in `search.rs`.
//! `Searcher::new()` makes an empty searcher, and `run` is in `engine/run.rs`.

use super::priority::{Cheapest, LowestH, Weighted};
use super::search::BestFirst;
use crate::engine::{Algorithm, Informed, PathCost, Searcher};
use crate::model::Cost;
use crate::store::Hashed;

/// Dijkstra's algorithm: finds a cheapest path. It needs [`StepCost`](crate::StepCost), and keeps
/// every state that it meets.
///
/// E. W. Dijkstra, "A note on two problems in connexion with graphs", 1959.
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
#[doc(alias("uniform_cost", "ucs"))]
pub type Dijkstra<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, Cheapest<PathCost>>>;

/// A*: finds a cheapest path if the [`Heuristic`](crate::Heuristic) is admissible. It need not
/// be consistent. A* keeps every state that it meets.
///
/// P. E. Hart, N. J. Nilsson and B. Raphael, "A formal basis for the heuristic determination of
/// minimum cost paths", 1968.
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
#[doc(alias("A*", "a_star"))]
pub type AStar<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, Cheapest<Informed>>>;

/// Weighted A*: trusts the [`Heuristic`](crate::Heuristic) more than [`AStar`] does, so it usually
/// expands fewer states. If the heuristic is admissible and no depth limit is met, the path costs at
/// most `weight` times as much as the cheapest path.
///
/// I. Pohl, "Heuristic search viewed as path finding in a graph", 1970.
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
#[doc(alias("WA*", "bounded_suboptimal"))]
pub type WeightedAStar<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, Weighted>>;

/// Greedy best-first search: always expands the state with the lowest
/// [estimate](crate::Heuristic), and no state twice. In a finite space it finds a path if there is
/// one, but that path may be expensive.
///
/// J. E. Doran and D. Michie, "Experiments with the Graph Traverser program", 1966.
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
#[doc(alias("gbfs", "greedy_best_first"))]
pub type Greedy<S, A, C = u32, T = Hashed> = Searcher<BestFirst<S, A, C, T, LowestH>>;

impl<S, A, C: Cost, T> WeightedAStar<S, A, C, T>
where
    BestFirst<S, A, C, T, Weighted>: Algorithm,
{
    /// Sets the weight by which estimates are multiplied. It is 2 by default. At 1 or less the
    /// search is optimal.
    ///
    /// States are ranked in `f64`, so integer costs above 2⁵³ are compared only to that precision.
    pub fn weight(mut self, weight: f64) -> Self {
        self.engine.frontier.priority = Weighted(weight);
        self
    }
}
