//! The one front that every algorithm has.

use std::fmt;
use std::time::Duration;

use super::algorithm::{Algorithm, Counts, PathOf, Solves};
use super::control::Control;
use super::outcome::Outcome;
use super::run::Run;
use super::stats::Stats;
use crate::audit::Report;
use crate::limits::{Budget, Cancel};
use crate::model::{Error, Successors};
use crate::store::{Dense, Hashed, Pareto};

/// An algorithm with its limits and its tables. Use it through an alias such as
/// [`Bfs`](crate::Bfs) or [`AStar`](crate::AStar).
///
/// A searcher keeps its memory between runs, also over different model values, so that many small
/// searches, other than with `ParBfs` or [`Walk`](crate::Walk), allocate nothing but their paths.
///
/// ```
/// use search_core::{Bfs, from_fn};
///
/// let mut bfs = Bfs::new().max_states(10_000);
/// for (target, moves) in [(8, 3), (10, 4)] {
///     let model = from_fn(|&n: &u32| [((), n + 1), ((), n * 2)]).with_goal(|&n| n == target);
///     assert_eq!(bfs.run(&model, 1)?.found().unwrap().len(), moves);
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Searcher<E: Algorithm> {
    pub(crate) engine: E,
    pub(crate) budget: Budget,
    pub(crate) max_cost: Option<E::Cost>,
    pub(crate) stats: Stats,
    starts: Vec<E::State>,
}

impl<E: Algorithm<Store = Hashed>> Searcher<E> {
    /// A searcher with no limits, for any model.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<E: Algorithm<Store = Dense>> Searcher<E> {
    /// A faster searcher with no limits, for a model with a [`DenseIndex`](crate::DenseIndex).
    pub fn dense() -> Self {
        Self::default()
    }
}

impl<E: Algorithm<Store = Pareto>> Searcher<E> {
    /// A searcher with no limits that drops dominated states. Call it instead of `new()`.
    ///
    /// **Dominance takes two steps.** The *model* defines the relation, by implementing
    /// [`Dominance`](crate::Dominance) or by [`Adapter::with_dominance`](crate::Adapter::with_dominance).
    /// This constructor makes the *searcher* use it. A searcher made by `new()` ignores the relation.
    ///
    /// It has **no effect** on [`Dfs`](crate::Dfs), on the bidirectional searches, or on queries such
    /// as [`Run::distances`]. An [audit](Self::audit) warns you of that.
    pub fn with_dominance() -> Self {
        Self::default()
    }
}

impl<E: Algorithm> Searcher<E> {
    /// Stops after expanding this many states. Each [`Run::resume`] gets as many again.
    pub fn max_states(self, states: u64) -> Self {
        Self { budget: self.budget.max_states(states), ..self }
    }

    /// Leaves out paths of more than this many moves. An optimal search stops rather than
    /// return a path that one of them might beat.
    pub fn max_depth(self, moves: usize) -> Self {
        Self { budget: self.budget.max_depth(moves), ..self }
    }

    /// Leaves out paths that cost more than this. A search that uses no costs counts moves.
    pub fn max_cost(self, cost: E::Cost) -> Self {
        Self { max_cost: Some(cost), ..self }
    }

    /// Stops after this long, within one expansion. Each [`Run::resume`] gets as long again. A long
    /// search starts a thread that sleeps until the deadline, to spare itself reading the clock.
    pub fn timeout(self, duration: Duration) -> Self {
        Self { budget: self.budget.timeout(duration), ..self }
    }

    /// Stops before the search needs more than this many bytes. Tables grow by doubling, so it may
    /// stop with half of them in use. If states own heap memory, the model must say
    /// [how much](Successors::heap_size).
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { budget: self.budget.max_memory(bytes), ..self }
    }

    /// Stops when `flag` is set.
    pub fn cancel_on(self, flag: &Cancel) -> Self {
        Self { budget: self.budget.cancel_on(flag), ..self }
    }

    /// Replaces every limit but [`max_cost`](Self::max_cost).
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// [`budget`](Self::budget), for a searcher that is kept in a field.
    ///
    /// ```
    /// use search_core::{Bfs, Budget, from_fn};
    ///
    /// let count = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 50);
    /// let mut bfs = Bfs::new().max_states(10);
    /// assert!(bfs.run(&count, 0)?.found().is_none());
    ///
    /// bfs.set_budget(Budget::new().max_states(100));
    /// assert!(bfs.run(&count, 0)?.found().is_some());
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Searches `model` for a path from `start` to a goal.
    ///
    /// # Errors
    ///
    /// If the model gives a cost or an index that cannot be right. See [`Error`].
    #[inline]
    pub fn run<M: Successors>(
        &mut self,
        model: &M,
        start: M::State,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error>
    where
        E: Solves<M>,
    {
        match self.shortcut(model, &start) {
            Some(path) => Ok(Outcome::Found(path)),
            None => self.start(model, [start]).resume(),
        }
    }

    /// Tries [`Solves::shortcut`], unless there is a limit to keep to.
    #[inline(always)]
    pub(crate) fn shortcut<M: Successors>(
        &mut self,
        model: &M,
        start: &M::State,
    ) -> Option<PathOf<E>>
    where
        E: Solves<M>,
    {
        let has_limits = self.budget.needs_meter() || self.budget.max_depth.is_some();
        if has_limits || self.max_cost.is_some() {
            return None;
        }
        self.engine.shortcut(model, start, Counts(&mut self.stats))
    }

    /// Sets up a search from one or more states, to observe, step, resume or explore with.
    #[inline(always)]
    pub fn start<'a, M>(
        &'a mut self,
        model: &'a M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> Run<'a, E, M>
    where
        M: Successors<State = E::State, Action = E::Action>,
    {
        self.stats = Stats::default();
        self.starts.clear();
        self.starts.extend(starts);
        let control = Control::new(&self.budget, self.max_cost);
        Run::new(&mut self.engine, model, &self.starts, control, &mut self.stats)
    }

    /// Checks every promise of `model` that this searcher's algorithm and store rely on.
    ///
    /// [`Greedy`](crate::Greedy) and [`Beam`](crate::Beam) promise nothing about cost, so for them
    /// a heuristic need not be admissible. The searcher's limits, but for
    /// [`max_cost`](Self::max_cost), are the audit's [budget](crate::audit::Audit::budget).
    ///
    /// ```
    /// use search_core::{AStar, Greedy, from_fn};
    ///
    /// let countdown = from_fn(|&n: &u32| [((), n - 1)])
    ///     .with_goal(|&n| n == 0)
    ///     .with_heuristic(|&n| 10 * n);
    ///
    /// assert!(AStar::new().audit(&countdown, [5]).has_errors());
    /// assert!(!Greedy::new().audit(&countdown, [5]).has_errors());
    /// ```
    pub fn audit<M: Successors>(
        &self,
        model: &M,
        starts: impl IntoIterator<Item = M::State>,
    ) -> Report<M::State, M::Action>
    where
        E: Solves<M>,
    {
        E::checks(model).budget(self.budget.clone()).run(starts)
    }

    /// The work done by the latest search.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<E: Algorithm> Default for Searcher<E> {
    fn default() -> Self {
        Self::from(E::default())
    }
}

/// A searcher with no limits, for an algorithm of your own that has settings.
impl<E: Algorithm> From<E> for Searcher<E> {
    fn from(engine: E) -> Self {
        Self {
            engine,
            budget: Budget::default(),
            max_cost: None,
            stats: Stats::default(),
            starts: Vec::new(),
        }
    }
}

impl<E: Algorithm> fmt::Debug for Searcher<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("budget", &self.budget)
            .field("max_cost", &self.max_cost)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
