//! The type that holds an algorithm and its limits. Its methods `run` and `start` are in `run.rs`.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::algorithm::{Algorithm, End, Reserves, Solves};
use super::ledger::Ledger;
use super::loan::Loan;
use super::stats::Stats;
use super::trail::Trail;
use crate::audit::Report;
use crate::limits::{Budget, Cancel};
use crate::model::{Error, Reason, Successors};
use crate::store::{Dense, Hashed, Pareto};

/// An algorithm with its limits and its tables. Use it through an alias such as
/// [`Bfs`](crate::Bfs) or [`AStar`](crate::AStar).
///
/// A searcher keeps its tables between runs, even if the model is a different value each time. So
/// reuse one searcher for many small searches: after the first, it allocates only the paths that it
/// returns. The exceptions are [`Cabs`](crate::Cabs), [`BranchAndBound`](crate::BranchAndBound),
/// [`Walk`](crate::Walk) and the parallel searches, which allocate in every run.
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
    /// The algorithm, with its tables.
    pub(crate) engine: E,
    pub(crate) ledger: Ledger<E::Cost>,
    pub(crate) starts: Vec<E::State>,
    pub(super) phase: Phase,
    /// Buffers for a chain of parents and the path that is replayed from it.
    /// There are two, because the user may still hold the last stop when the next one is made.
    pub(super) trails: [Trail<E::State, E::Action, E::Cost>; 2],
    /// Set if the latest search was a lazy query, which has taken the tables.
    pub(super) loan: Option<Arc<Loan<E>>>,
}

/// How far the latest search has got.
#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    /// The algorithm has not been given the start states yet.
    Fresh,
    Paused,
    Ended(End),
    /// It met an error, or a limit that resuming does not lift.
    Failed(Error),
}

impl Phase {
    #[inline]
    pub fn after(end: Result<End, Error>) -> Self {
        match end {
            Ok(End::Improved) => Self::Paused,
            Err(Error::Stopped(Reason::States | Reason::Time | Reason::Cancelled)) => Self::Paused,
            Ok(end) => Self::Ended(end),
            Err(error) => Self::Failed(error),
        }
    }
}

impl<E: Algorithm<Store = Hashed>> Searcher<E> {
    /// A searcher with no limits, for any model.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<E: Algorithm<Store = Dense>> Searcher<E> {
    /// A searcher with no limits that uses an array in place of a hash table, for a model with a
    /// [`DenseIndex`](crate::DenseIndex). It is faster when neighbouring states have indices close
    /// together, as on a grid. In a large space whose indices are scattered, `new()` can be faster.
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
    /// [`Dfs`](crate::Dfs), the bidirectional searches and the queries cannot drop dominated states,
    /// so such a call does not compile:
    ///
    /// ```compile_fail,E0599
    /// let dfs = search_core::Dfs::<u8, (), _>::with_dominance();
    /// ```
    pub fn with_dominance() -> Self {
        Self::default()
    }
}

impl<E: Algorithm> Searcher<E> {
    /// Stops after expanding this many states. Each [`resume`](crate::Run::resume) may expand as many again.
    pub fn max_states(mut self, states: u64) -> Self {
        self.ledger.budget.max_states = Some(states);
        self
    }

    /// Leaves out paths of more than this many moves. If such a path might be the cheapest, an
    /// optimal search stops, and does not return a more expensive path.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.ledger.budget.max_depth = (moves < usize::MAX).then_some(moves);
        self
    }

    /// Leaves out paths that cost more than this. A search that uses no costs counts moves.
    pub fn max_cost(mut self, cost: E::Cost) -> Self {
        self.ledger.max_cost = Some(cost);
        self
    }

    /// Stops after this much time. Each [`resume`](crate::Run::resume) gets as much time
    /// again. To avoid reading the clock, a long search starts a thread that sleeps until the deadline.
    ///
    /// A search that stops among one state's moves must list them again when it is resumed. It then
    /// goes twice as far among them, even if that takes longer than this limit.
    pub fn timeout(mut self, duration: Duration) -> Self {
        self.ledger.budget.timeout = Some(duration);
        self
    }

    /// Stops before the search needs more than this many bytes. Tables grow by doubling, so it may
    /// stop when less than half of the bytes are in use. If states own heap memory, the model must
    /// say [how much](Successors::heap_size).
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.ledger.budget.max_memory = Some(bytes);
        self
    }

    /// Stops when `flag` is set.
    pub fn cancel_on(mut self, flag: &Cancel) -> Self {
        self.ledger.budget.cancel = Some(flag.clone());
        self
    }

    /// Sets new budgets of states and of time, which are unlimited unless `budget` names them. The
    /// other limits and the cancel flag stay as they are, unless `budget` names them.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.set_budget(budget);
        self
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
        self.ledger.budget.update(budget);
    }

    /// Makes room for this many states now, so that no search has to pause while its table grows.
    /// That matters if a search runs in short slices of time. The room stays from one search to the next.
    ///
    /// [`max_memory`](Self::max_memory) does not count room that is reserved but unused.
    ///
    /// [`Cabs`](crate::Cabs), the parallel searches and those that keep only one path have no such table:
    ///
    /// ```compile_fail,E0277
    /// search_core::Iddfs::<u8, ()>::new().reserve(100);
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TableTooLarge`] if there is not enough memory.
    #[doc(alias = "with_capacity")]
    pub fn reserve(&mut self, states: usize) -> Result<(), Error>
    where
        E: Reserves,
    {
        self.take_back_tables();
        self.engine.reserve(states)
    }

    /// Checks every promise of `model` that this searcher's algorithm and store rely on.
    ///
    /// [`Greedy`](crate::Greedy) and [`Beam`](crate::Beam) promise nothing about cost, so for them
    /// a heuristic need not be admissible. The searcher's limits, except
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
        E::checks(model).budget(self.ledger.budget.clone()).run(starts)
    }

    /// The work done by the latest search.
    pub fn stats(&self) -> Stats {
        self.loan.as_ref().map_or(self.ledger.stats, |loan| loan.stats())
    }

    /// Takes the tables back from a lazy query, if it has ended.
    #[cold]
    pub(super) fn take_back_tables(&mut self) {
        if let Some(engine) = self.loan.as_ref().and_then(|loan| loan.take_back()) {
            self.engine = engine;
        }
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
        let (ledger, starts, trails) = Default::default();
        Self { engine, ledger, starts, phase: Phase::Fresh, trails, loan: None }
    }
}

impl<E: Algorithm> fmt::Debug for Searcher<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("budget", &self.ledger.budget)
            .field("max_cost", &self.ledger.max_cost)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
