//! The contraction as a model, which finds its moves when they are first needed.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::fast::RandomState;

use super::leg::{Leg, LegOf, is_goal, join};
use super::predicate::Keep;
use super::{corridors, regions};
use crate::limits::Budget;
use crate::model::{Cost, DenseIndex, Error, Heuristic, Path, StepCost, Successors, Termination};

/// A larger region is not contracted, since a search cannot check its budget while a model lists moves.
const LARGEST_REGION: u64 = 1 << 18;

/// Makes a smaller model, whose states are the starts, the goals and the states that `keeps` accepts.
/// A move is a [`Leg`]: the cheapest way from one kept state to another through states that are not kept.
/// This preserves the cost of the cheapest path to each kept state.
///
/// To turn each corridor of a maze into one move, give [`junctions`](crate::junctions) as `keeps`. To
/// number the kept states and write a second model on them, call [`table`](Contraction::table).
///
/// ```
/// use search_core::grid::{Direction, Grid};
/// use search_core::{Dijkstra, contract, junctions};
///
/// let grid = Grid::from_text("S....\n.###.\n.....\n###.E")?;
/// let maze = grid.walk(Direction::ALL, |_, to| grid[to] != b'#').with_goal(|&at| grid[at] == b'E');
///
/// let corridors = contract(&maze, junctions);
/// let path = Dijkstra::new().run(&corridors, [0, 0])?.found().unwrap();
/// assert_eq!((path.len(), path.cost()), (2, 7));
/// assert_eq!(corridors.expand(&path)?.len(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A search that counts moves, such as [`Bfs`](crate::Bfs), and a query that counts or lists paths give
/// [`Error::SkippedStates`]. A limit on depth or on moves counts legs.
///
/// The contraction keeps the model's [`Heuristic`] and [`DenseIndex`]. It remembers each leg that it
/// finds, for later searches too. Like the rest of a model, that memory is outside a search's budget.
///
/// A search may meet other states than the kept ones, without harm to its result. That happens around
/// a cost that is invalid or overflows, in a corridor of over 2¹⁶ moves, and where over 2¹⁸ states lie
/// between kept states. So errors and timeouts work as they do on `model`, even if it is endless.
#[doc(alias("compress", "simplify", "corridors", "points_of_interest"))]
pub fn contract<M, K, R>(model: &M, keeps: K) -> Contraction<'_, M, K>
where
    M: Termination + StepCost,
    K: Fn(&M::State) -> R,
    R: Keep,
{
    Contraction { model, keeps, known: Mutex::default() }
}

/// The model that [`contract`] makes.
#[must_use]
pub struct Contraction<'a, M: StepCost, K> {
    pub(super) model: &'a M,
    keeps: K,
    known: Mutex<HashMap<M::State, Known<LegOf<M>>, RandomState>>,
}

/// What is remembered of a state. It never changes, so the state's moves are the same on every call.
#[derive(Clone)]
enum Known<L> {
    Legs(Arc<[L]>),
    /// The state is in a region that could not be contracted, so its legs are the model's own moves.
    Uncontracted,
}

impl<M: Termination + StepCost, K: Fn(&M::State) -> R, R: Keep> Contraction<'_, M, K> {
    /// The real moves of a path that was found on this model.
    ///
    /// # Errors
    ///
    /// If their cost overflows, which is possible only if the search did not use costs.
    pub fn expand(
        &self,
        path: &Path<M::State, LegOf<M>, impl Cost>,
    ) -> Result<Path<M::State, M::Action, M::Cost>, Error> {
        join(path.start(), path.actions())
    }

    pub(super) fn is_kept(&self, state: &M::State) -> bool {
        (self.keeps)(state).is_yes() || is_goal(self.model, state)
    }

    fn legs(&self, source: &M::State) -> Arc<[LegOf<M>]> {
        let known = self.known().get(source).cloned();
        let known = known.unwrap_or_else(|| {
            // Another thread may find the legs meanwhile. The first answer stands.
            let found = self.find_legs(source);
            self.known().entry(source.clone()).or_insert(found).clone()
        });
        match known {
            Known::Legs(legs) => legs,
            Known::Uncontracted => self.single_moves(source),
        }
    }

    fn find_legs(&self, source: &M::State) -> Known<LegOf<M>> {
        let is_kept = |state: &M::State| self.is_kept(state);
        if R::FOLLOWS_CORRIDORS {
            return Known::Legs(corridors::legs(self.model, source, is_kept).into());
        }
        regions::legs(self.model, source, is_kept, &Budget::new().max_states(LARGEST_REGION))
            .map_or(Known::Uncontracted, |legs| Known::Legs(legs.into()))
    }

    /// The model's own moves. The states that they reach are in the same region, which is not tried again.
    fn single_moves(&self, source: &M::State) -> Arc<[LegOf<M>]> {
        let legs = self.model.successors(source).into_iter().map(|(action, to)| {
            if !self.is_kept(&to) {
                self.known().entry(to.clone()).or_insert(Known::Uncontracted);
            }
            let cost = self.model.step_cost(source, &action, &to);
            Leg::new(Path::new(source.clone(), [(action, to)], cost))
        });
        legs.collect()
    }

    fn known(&self) -> MutexGuard<'_, HashMap<M::State, Known<LegOf<M>>, RandomState>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<M: Termination + StepCost, K: Fn(&M::State) -> R, R: Keep> Successors
    for Contraction<'_, M, K>
{
    type State = M::State;
    type Action = LegOf<M>;

    fn successors(&self, state: &M::State) -> impl IntoIterator<Item = (LegOf<M>, M::State)> {
        let legs = self.legs(state);
        (0..legs.len()).map(move |index| (legs[index].clone(), legs[index].path().end().clone()))
    }

    fn is_valid(&self, state: &M::State) -> bool {
        self.model.is_valid(state)
    }

    fn heap_size(&self, state: &M::State) -> usize {
        self.model.heap_size(state)
    }

    fn is_acyclic(&self) -> bool {
        self.model.is_acyclic()
    }

    fn skips_states(&self) -> bool {
        true
    }
}

impl<M: Termination + StepCost, K: Fn(&M::State) -> R, R: Keep> Termination
    for Contraction<'_, M, K>
{
    fn is_terminal(&self, state: &M::State) -> bool {
        is_goal(self.model, state)
    }
}

impl<M: Termination + StepCost, K: Fn(&M::State) -> R, R: Keep> StepCost for Contraction<'_, M, K> {
    type Cost = M::Cost;

    fn step_cost(&self, _: &M::State, leg: &LegOf<M>, _: &M::State) -> M::Cost {
        leg.cost()
    }
}

impl<M: Termination + Heuristic, K: Fn(&M::State) -> R, R: Keep> Heuristic
    for Contraction<'_, M, K>
{
    fn estimate(&self, state: &M::State) -> M::Cost {
        self.model.estimate(state)
    }

    fn lower_bounds(&self, state: &M::State) -> impl IntoIterator<Item = M::Cost> {
        self.model.lower_bounds(state)
    }
}

impl<M, K: Fn(&M::State) -> R, R: Keep> DenseIndex for Contraction<'_, M, K>
where
    M: Termination + StepCost + DenseIndex,
{
    fn index_bound(&self) -> usize {
        self.model.index_bound()
    }

    fn index(&self, state: &M::State) -> usize {
        self.model.index(state)
    }
}

impl<M: StepCost, K> fmt::Debug for Contraction<'_, M, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contraction").finish_non_exhaustive()
    }
}
