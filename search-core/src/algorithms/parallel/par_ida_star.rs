//! IDA* on several threads.
//!
//! Before a round, scouts search its subtrees at some depth, in parallel and in order, and report
//! those in which nothing happens. Then the serial search runs the round, and adds up a report in
//! place of each such subtree. It enters only the few that hold a goal, an error, a new closest
//! state or the end of the budget, so its result and its counts are exactly the serial ones.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::algorithms::depth_first::iterative_deepening::{IterativeDeepening, lower};
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Informed, ObserverOf, PathOf, Searcher, Solves, Stats,
};
use crate::limits::Allowance;
use crate::model::{Cost, Error, Heuristic, Reason, State, Termination};
use crate::store::Hashed;

/// [`IdaStar`](crate::IdaStar) on rayon's threads, with the same path and the same counts. With an
/// observer it keeps to one thread.
///
/// ```
/// use search_core::{ParIdaStar, from_fn};
///
/// let reach = from_fn(|&n: &u64| [("+1", n + 1), ("×2", n * 2), ("×3", n * 3)])
///     .with_goal(|&n| n == 54)
///     .with_heuristic(|&n| u32::from(n != 54));
///
/// assert_eq!(ParIdaStar::new().run(&reach, 1)?.found().unwrap().cost(), 4);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type ParIdaStar<S, A, C = u32> = Searcher<ParallelIdaStar<S, A, C>>;

type Serial<S, A, C> = IterativeDeepening<S, A, C, Informed>;

/// A search that has expanded fewer states is not worth sharing.
const SHARED_FROM: u64 = 20_000;
const SUBTREES_PER_THREAD: usize = 512;
/// The most states that the serial search may be left to expand above the subtrees.
const MOST_ABOVE: u64 = 1 << 16;
/// How many states a scout expands before it asks whether it is still needed.
const SLICE: u64 = 4096;

#[derive(Clone, Debug)]
pub struct ParallelIdaStar<S, A, C> {
    serial: Serial<S, A, C>,
    /// The length of the trail to each subtree.
    split: usize,
    /// One for each subtree still ahead in this round; `None` where the search must look itself.
    reports: VecDeque<Option<Report<C>>>,
}

#[derive(Clone, Copy, Debug)]
struct Report<C> {
    stats: Stats,
    next_bound: Option<C>,
    lowest_estimate: C,
    cut: Option<Reason>,
}

impl<S: State + Send + Sync, A: Clone + Send + Sync, C: Cost> ParallelIdaStar<S, A, C> {
    /// Chooses `split`, and lists the subtrees there.
    fn divide<M>(&mut self, model: &M, limits: &Control<'_, C, ()>) -> Vec<Serial<S, A, C>>
    where
        M: Termination<State = S, Action = A> + Heuristic<Cost = C>,
    {
        let mut subtrees = Vec::new();
        let mut split = 2;
        while subtrees.len() < SUBTREES_PER_THREAD * rayon::current_num_threads() {
            let (mut deeper, mut control) = (Vec::new(), limits.duplicate_fork());
            control.meter.tighten(Allowance { states: Some(MOST_ABOVE), ..Allowance::default() });
            let end = self.serial.clone().finish_round(model, &mut control, |search, control| {
                let is_subtree = search.trail.len() == split;
                if is_subtree {
                    deeper.push(search.subtree());
                    // Charging for the copy bounds the memory of the list.
                    control.stats.expanded += split as u64 / 8;
                }
                is_subtree
            });
            if end.is_err() || deeper.is_empty() {
                break;
            }
            (subtrees, self.split) = (deeper, split);
            split += 1 + split / 8;
        }
        subtrees
    }

    fn scout<M>(&mut self, model: &M, limits: &Control<'_, C, ()>)
    where
        M: Termination<State = S, Action = A> + Heuristic<Cost = C> + Sync,
    {
        // A shared queue hands subtrees out in order, so little is wasted beyond the goal.
        let queue = Mutex::new(self.divide(model, limits).into_iter().enumerate());
        let (last_needed, spent) = (AtomicUsize::new(usize::MAX), AtomicU64::new(0));
        let work = |_| {
            let mut reports = Vec::new();
            while let Some((index, search)) = queue.lock().ok().and_then(|mut queue| queue.next())
                && index < last_needed.load(Relaxed)
                && limits.meter.remaining(spent.load(Relaxed)) > 0
            {
                let report = survey(search, model, limits, || index < last_needed.load(Relaxed));
                match report {
                    Some(report) => _ = spent.fetch_add(report.stats.expanded, Relaxed),
                    None => _ = last_needed.fetch_min(index, Relaxed),
                }
                reports.push((index, report));
            }
            reports
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter();
        for (index, report) in threads.flat_map_iter(work).collect::<Vec<_>>() {
            self.reports.resize(self.reports.len().max(index + 1), None);
            self.reports[index] = report;
        }
    }
}

/// Searches a subtree to its end, unless something happens that ends the whole search.
fn survey<M: Termination + Heuristic>(
    mut search: Serial<M::State, M::Action, M::Cost>,
    model: &M,
    limits: &Control<'_, M::Cost, ()>,
    is_needed: impl Fn() -> bool,
) -> Option<Report<M::Cost>> {
    let mut control = limits.duplicate_fork();
    let whole = control.meter.clone();
    while is_needed() && whole.remaining(control.stats.expanded) > 0 {
        control.meter = whole.clone();
        control.meter.tighten(Allowance {
            states: Some(control.stats.expanded + SLICE),
            ..Allowance::default()
        });
        match search.finish_round(model, &mut control, |_, _| false) {
            Ok(End::Exhausted) => {
                let IterativeDeepening { next_bound, lowest_estimate, .. } = search;
                let Control { stats, cutoff: cut, .. } = control;
                return Some(Report { stats, next_bound, lowest_estimate, cut });
            }
            Err(Error::Stopped(Reason::States)) => {}
            Ok(End::Found | End::Improved) | Err(_) => break,
        }
    }
    None
}

impl<S: State, A: Clone, C: Cost> Default for ParallelIdaStar<S, A, C> {
    fn default() -> Self {
        Self { serial: Serial::default(), split: 0, reports: VecDeque::new() }
    }
}

impl<S: State, A: Clone, C: Cost> Algorithm for ParallelIdaStar<S, A, C> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = Hashed;
}

impl<M> Solves<M> for ParallelIdaStar<M::State, M::Action, M::Cost>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Heuristic + Sync,
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).heuristic()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.reports.clear();
        self.serial.begin(model, starts)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            let end = self.serial.finish_round(model, control, |search, control| {
                let report = (search.trail.len() == self.split).then(|| self.reports.pop_front());
                let Some(report) = report.flatten().flatten() else { return false };
                let is_uneventful = report.lowest_estimate >= search.lowest_estimate
                    && report.stats.expanded <= control.meter.remaining(control.stats.expanded);
                if is_uneventful {
                    control.stats += report.stats;
                    control.cutoff = control.cutoff.or(report.cut);
                    report.next_bound.inspect(|&total| lower(&mut search.next_bound, total));
                }
                is_uneventful
            })?;
            if end == End::Found || !self.serial.next_round(control)? {
                return Ok(end);
            }
            self.reports.clear();
            if control.stats.expanded >= SHARED_FROM && control.may_share() {
                self.scout(model, &control.fork());
            }
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        Solves::<M>::path(&self.serial)
    }
}
