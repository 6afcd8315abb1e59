//! Estimates from the triangle inequality.
//!
//! A *potential* gives each state a number that no move raises by more than it costs. So the
//! goal's potential minus a state's potential is a lower bound on the cost between them. Each landmark
//! gives two potentials: the distance from it, and a constant minus the distance to it.

use std::collections::HashMap;
use std::fmt;
use std::ops::Sub;

use foldhash::fast::RandomState;

use super::network::{Link, Network};
use crate::algorithms::Dijkstra;
use crate::algorithms::best_first::{BestFirst, Cheapest};
use crate::audit::Audit;
use crate::engine::{Control, Move, Observer, Parts, PathCost, Run, Symmetry, Visit};
use crate::limits::Meter;
use crate::model::{Arithmetic, Cost, Error, State, StepCost};
use crate::store::memory::owned_bytes;
use crate::store::{Exact, Footprint};

/// The distances between a few far-apart states and all others, which give estimates for any start
/// and goal. They are worth computing for a graph or map that is searched many times.
///
/// Setting up lists the moves of every reachable state once, and runs [`Dijkstra`] twice for each
/// landmark. The table has two costs for each landmark and state. The estimates stay admissible
/// and consistent if moves later become more expensive or are removed.
///
/// A. V. Goldberg and C. Harrelson, "Computing the shortest path: A* search meets graph theory",
/// 2005.
///
/// ```
/// use search_core::{AStar, Landmarks, from_fn};
///
/// let ring = from_fn(|&at: &u32| [('+', (at + 1) % 100), ('-', (at + 99) % 100)]);
/// let landmarks = Landmarks::new(&ring, [0], 4)?;
///
/// let mut astar = AStar::new();
/// for (start, goal) in [(10, 30), (95, 15)] {
///     let trip = ring.clone().with_goal_states([goal]).with_heuristic(landmarks.towards(&goal));
///     assert_eq!(astar.run(&trip, start)?.found().unwrap().cost(), 20);
///     assert_eq!(astar.stats().expanded, 20);
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("ALT", "differential_heuristic"))]
pub struct Landmarks<S, C = u32> {
    rows: Rows<S>,
    /// A row of `width` potentials for each state.
    potentials: Vec<C>,
    width: usize,
}

/// The number of each state's row in the table.
type Rows<S> = HashMap<S, usize, RandomState>;

impl<S: State, C: Cost + Sub<Output = C>> Landmarks<S, C> {
    /// Chooses `count` landmarks in each connected component that `starts` lead to. Each landmark is
    /// as far as possible from the earlier ones. Sixteen is a good count for a road map. To set a
    /// budget, use [`Run::landmarks`].
    ///
    /// # Errors
    ///
    /// If the model gives a cost that is negative, NaN or too large, or the table is too large.
    pub fn new<M: StepCost<State = S, Cost = C>>(
        model: &M,
        starts: impl IntoIterator<Item = S>,
        count: usize,
    ) -> Result<Self, Error> {
        Dijkstra::new().start(model, starts).landmarks(count)
    }

    /// A lower bound on the cost from `state` to `goal`, which is zero if either is unknown. With
    /// several goals, take the least.
    pub fn estimate(&self, state: &S, goal: &S) -> C {
        self.towards(goal)(state)
    }

    /// [`estimate`](Self::estimate) for one goal, to give to
    /// [`with_heuristic`](crate::Adapter::with_heuristic).
    pub fn towards<'a>(&'a self, goal: &S) -> impl Fn(&S) -> C + Copy + use<'a, S, C> {
        let goal = self.row(goal);
        move |state| {
            let rises = goal.iter().zip(self.row(state)).map(|(&there, &here)| excess(there, here));
            rises.fold(C::ZERO, larger)
        }
    }

    #[inline]
    fn row(&self, state: &S) -> &[C] {
        self.rows.get(state).map_or(&[], |&row| &self.potentials[row * self.width..][..self.width])
    }
}

impl<M, T, O> Run<'_, '_, BestFirst<M::State, M::Action, M::Cost, T, Cheapest<PathCost>>, M, O>
where
    M: StepCost<Cost: Sub<Output = M::Cost>>,
    T: Exact,
    O: Observer<M::State, M::Action, M::Cost>,
{
    /// [`Landmarks::new`], within the searcher's budget of states, time and memory. The counts and
    /// the observer see each state once, at a cost of zero.
    ///
    /// # Errors
    ///
    /// The errors of `Landmarks::new`, or [`Error::Stopped`] if the budget runs out.
    pub fn landmarks(mut self, count: usize) -> Result<Landmarks<M::State, M::Cost>, Error> {
        M::Cost::require_number()?;
        self.restart_measuring::<PathCost>(Symmetry::Ignored, |model| {
            Audit::without_termination(model).costs()
        })?;
        self.work(|Parts { model, starts, mut control, .. }| {
            let (rows, links) = Self::explore(model, starts, count, &mut control)?;
            let width = count.min(rows.len()) * 2;
            let potentials = potentials(rows.len(), links, width, &mut control.ledger.meter)?;
            Ok(Landmarks { rows, potentials, width })
        })
    }

    /// Numbers the reachable states, and lists the moves between them.
    fn explore(
        model: &M,
        starts: &[M::State],
        count: usize,
        control: &mut Control<'_, M::Cost, O>,
    ) -> Result<(Rows<M::State>, Vec<Link<M::Cost>>), Error> {
        let (mut rows, mut states, mut links) = (HashMap::default(), Vec::new(), Vec::new());
        let mut number = |state: &M::State, states: &mut Vec<_>| match rows.get(state) {
            Some(&row) => row,
            None => {
                rows.insert(state.clone(), states.len());
                states.push(state.clone());
                states.len() - 1
            }
        };
        starts.iter().for_each(|start| _ = number(start, &mut states));
        let (mut from, mut owned) = (0, 0);
        while let Some(state) = states.get(from).cloned() {
            owned += 2 * owned_bytes(model, &state);
            let bytes = |states: &Vec<_>, links: &Vec<_>| {
                let row = count.min(states.len()) * 2 * size_of::<M::Cost>();
                let each = 4 * size_of::<(M::State, usize)>() + owned / (from + 1) + row + SWEEP;
                states.bytes() + 2 * links.bytes() + each * states.len()
            };
            let visit = Visit { state: &state, depth: 0, g: M::Cost::ZERO };
            let mut moves = control.successors(model, visit, &bytes(&states, &links))?;
            while let Some(Move { action, state: next, .. }) =
                moves.next(control, bytes(&states, &links))?
            {
                let cost = model.step_cost(&state, &action, &next).checked()?;
                let known = states.len();
                let to = number(&next, &mut states);
                if to < known {
                    control.duplicate(&state, &action, &next);
                }
                links.push(Link { from, to, cost });
            }
            from += 1;
        }
        Ok((rows, links))
    }
}

/// The bytes for each state that are needed to choose a landmark and measure its distances.
const SWEEP: usize = 192;

/// Builds the table. Each round picks, in every connected component, the state that is farthest from
/// the landmarks so far. No path joins two components, so their landmarks can share the same columns.
fn potentials<C: Cost + Sub<Output = C>>(
    states: usize,
    links: Vec<Link<C>>,
    width: usize,
    meter: &mut Meter,
) -> Result<Vec<C>, Error> {
    let mut table = Vec::new();
    let len = states.checked_mul(width).filter(|&len| table.try_reserve_exact(len).is_ok());
    table.resize(len.ok_or(Error::TableTooLarge)?, C::ZERO);
    let mut forward = Network::new(states, links);
    let mut backward = forward.reversed();
    let parts = forward.parts(&backward);

    // Until there is a landmark, the states that were met last count as the farthest.
    let mut remoteness = vec![u64::MAX; states];
    for column in (0..width).step_by(2) {
        let farthest =
            |part: &Vec<usize>| part.iter().copied().max_by_key(|&at| (remoteness[at], at));
        let landmarks = Vec::from_iter(parts.iter().filter_map(farthest));
        let from = forward.distances(&landmarks, meter)?;
        let to = backward.distances(&landmarks, meter)?;
        let longest = to.iter().copied().fold(C::ZERO, larger);
        for (state, row) in table.chunks_exact_mut(width).enumerate() {
            (row[column], row[column + 1]) = (from[state], longest - to[state]);
            remoteness[state] = remoteness[state].min(larger(from[state], to[state]).signed_key());
        }
    }
    Ok(table)
}

#[inline]
fn larger<C: Cost>(a: C, b: C) -> C {
    if a < b { b } else { a }
}

#[inline]
fn excess<C: Cost + Sub<Output = C>>(a: C, b: C) -> C {
    larger(a, b) - b
}

impl<S, C> fmt::Debug for Landmarks<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks")
            .field("count", &(self.width / 2))
            .field("states", &self.rows.len())
            .finish()
    }
}
