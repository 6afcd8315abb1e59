//! All the kept states of a contraction, numbered, with the legs between them.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;

use foldhash::fast::RandomState;

use super::leg::{Leg, is_goal, join};
use super::model::Contraction;
use super::predicate::Keep;
use super::{corridors, regions};
use crate::algorithms::Dijkstra;
use crate::limits::{Budget, Meter};
use crate::model::{Cost, Error, Path, State, StepCost, Termination, from_fn};

/// The kept states of a [`Contraction`], numbered from 0, and the legs between them. A second model
/// can then keep a set of those states in a bit mask. `R` is what the predicate returns.
///
/// The methods that take a number panic if no state has that number, as a slice does.
///
/// ```
/// use search_core::grid::{Direction, Grid};
/// use search_core::{Dijkstra, contract, from_fn};
///
/// // Visit every star.
/// let grid = Grid::from_text("*..S.*\n.####.\n....*.")?;
/// let maze = grid.walk(Direction::ALL, |_, to| grid[to] != b'#').with_goal(|_| false);
/// let stars = contract(&maze, |&at| grid[at] == b'*').table(grid.find(b'S'))?;
///
/// let tour = from_fn(|&(at, seen): &(usize, u32)| {
///     stars.legs(at).map(move |(leg, to)| (leg, (to, seen | 1 << to)))
/// })
/// .with_cost(|_, leg, _| leg.cost())
/// .with_goal(|&(_, seen)| seen.count_ones() as usize == stars.states().len());
///
/// let path = Dijkstra::new().run(&tour, (0, 1))?.found().unwrap();
/// assert_eq!(stars.expand(0, path.actions())?.len(), 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct LegTable<S, A, C = u32, R = bool> {
    states: Vec<S>,
    numbers: HashMap<S, usize, RandomState>,
    /// For each state, whether it is a goal.
    goals: Vec<bool>,
    /// For each state, the legs that leave it.
    exits: Vec<Vec<Exit<S, A, C>>>,
    predicate: PhantomData<R>,
}

#[derive(Clone)]
struct Exit<S, A, C> {
    leg: Leg<S, A, C>,
    to: usize,
}

impl<S: State, A: Clone, C: Cost, M, K, R> Contraction<'_, M, K>
where
    M: Termination<State = S, Action = A> + StepCost<Cost = C>,
    K: Fn(&S) -> R,
    R: Keep,
{
    /// Finds and numbers every kept state that `starts` lead to, also beyond the goals. The starts get
    /// the first numbers, in their order.
    ///
    /// # Errors
    ///
    /// If a start is invalid, or a cost is negative, NaN or too large. With [`junctions`](crate::junctions),
    /// a move with such a cost becomes a leg of its own instead.
    pub fn table(
        &self,
        starts: impl IntoIterator<Item = S>,
    ) -> Result<LegTable<S, A, C, R>, Error> {
        self.table_within(starts, &Budget::new())
    }

    /// [`table`](Self::table), within a budget. The budget applies to the kept states and their legs,
    /// and separately to each search for the legs of one state.
    ///
    /// # Errors
    ///
    /// The errors of `table`, or [`Error::Stopped`] if the budget runs out.
    pub fn table_within(
        &self,
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
    ) -> Result<LegTable<S, A, C, R>, Error> {
        let (states, numbers, goals, exits, predicate) = Default::default();
        let mut table = LegTable { states, numbers, goals, exits, predicate };
        starts.into_iter().for_each(|start| _ = table.add(&start));
        if !table.states.iter().all(|start| self.model.is_valid(start)) {
            return Err(Error::InvalidStart);
        }
        let mut meter = Meter::new(budget, None, 0);
        self.link(&mut table, budget, &mut meter)?;
        if R::FOLLOWS_CORRIDORS {
            // A leg may have passed a state that proved to be a junction later, from another side.
            table.exits.clear();
            self.link(&mut table, budget, &mut meter)?;
        }
        table.goals = table.states.iter().map(|state| is_goal(self.model, state)).collect();
        Ok(table)
    }

    /// Finds the legs of each state of `table`, and adds the states that they lead to.
    fn link(
        &self,
        table: &mut LegTable<S, A, C, R>,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut moves = 0;
        while let Some(source) = table.states.get(table.exits.len()) {
            let bytes = || moves * (size_of::<(A, S)>() + self.model.heap_size(source));
            meter.check(table.exits.len() as u64, bytes)?;
            let is_kept = |state: &S| self.is_kept(state) || table.numbers.contains_key(state);
            let legs = if R::FOLLOWS_CORRIDORS {
                corridors::legs(self.model, source, is_kept)
            } else {
                regions::legs(self.model, source, is_kept, budget)?
            };
            moves += legs.iter().map(|leg| leg.path().states().len()).sum::<usize>();
            let exits = legs.into_iter().map(|leg| Exit { to: table.add(leg.path().end()), leg });
            let exits = exits.collect();
            table.exits.push(exits);
        }
        Ok(())
    }
}

impl<S: State, A: Clone, C: Cost, R> LegTable<S, A, C, R> {
    /// The kept states, in the order of their numbers.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The number of `state`, if it is in the table.
    pub fn number(&self, state: &S) -> Option<usize> {
        self.numbers.get(state).copied()
    }

    /// Whether the state with this number is a goal.
    #[inline]
    pub fn is_goal(&self, number: usize) -> bool {
        self.goals[number]
    }

    /// Each leg that leaves a state, with the number of the state at which it ends.
    #[inline]
    pub fn legs(&self, from: usize) -> impl Iterator<Item = (&Leg<S, A, C>, usize)> + Clone {
        self.exits[from].iter().map(|Exit { leg, to }| (leg, *to))
    }

    /// The cost of the cheapest path between every two states, by any number of legs. Read it as
    /// `costs[from][to]`, which is `None` if there is no path.
    ///
    /// # Errors
    ///
    /// If a cost is negative, NaN or too large.
    #[doc(alias("all_pairs", "distance_matrix"))]
    pub fn costs(&self) -> Result<Vec<Vec<Option<C>>>, Error> {
        let count = self.states.len();
        let network = from_fn(|&at: &usize| self.legs(at))
            .with_cost(|_, leg, _| leg.cost())
            .with_index(count, |&at| at);
        let mut dijkstra = Dijkstra::dense();
        let row = |from| {
            let distances = dijkstra.start(&network, [from]).distances()?;
            Ok((0..count).map(|to| distances.get(&to)).collect())
        };
        (0..count).map(row).collect()
    }

    /// The real moves of a path that takes `legs`, one after the other, from the state `start`.
    ///
    /// # Errors
    ///
    /// If their cost overflows.
    pub fn expand(&self, start: usize, legs: &[&Leg<S, A, C>]) -> Result<Path<S, A, C>, Error> {
        join(&self.states[start], legs.iter().copied())
    }

    /// The number of `state`, which gets the next number if it is new.
    fn add(&mut self, state: &S) -> usize {
        *self.numbers.entry(state.clone()).or_insert_with(|| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }
}

impl<S: fmt::Debug, A, C, R> fmt::Debug for LegTable<S, A, C, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LegTable").field("states", &self.states).finish_non_exhaustive()
    }
}
