//! IDA* on several threads, by tree splitting.
//!
//! Before a round, workers search its subtrees at some depth, in parallel and in order, and report
//! on each. Then the serial search runs the round, and adds up a report in place of each subtree.
//! It enters only the few that hold a goal, an error, a new closest state or the end of the budget,
//! so its result and its counts are exactly the serial ones.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::algorithms::depth_first::iterative_deepening::IterativeDeepening;
use crate::algorithms::depth_first::round::Progress;
use crate::algorithms::depth_first::visit::Footprint;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Informed, ObserverOf, PathOf, Searcher, Solves, Stats,
};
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
#[doc(alias("parallel_idastar", "tree_splitting"))]
pub type ParIdaStar<S, A, C = u32> = Searcher<ParallelIdaStar<S, A, C>>;

type Serial<S, A, C> = IterativeDeepening<S, A, C, Informed>;

/// A round is shared only if the last one took this many expansions.
const SHARED_FROM: u64 = 8192;
/// Choosing the subtrees may take one in this many of them.
const SPLITTING_SHARE: u64 = 16;
const FEWEST_SUBTREES: usize = 4;
const SUBTREES_PER_THREAD: usize = 512;

#[derive(Clone, Debug)]
pub struct ParallelIdaStar<S, A, C> {
    serial: Serial<S, A, C>,
    /// The count of expansions when this round began.
    round_began_at: u64,
    /// The depth of each subtree's root.
    split_depth: usize,
    /// One for each subtree still ahead in this round; `None` where the search must look itself.
    reports: VecDeque<Option<Report<C>>>,
}

/// What a worker knew at the end of a subtree. Only `stats` is of that subtree alone; the rest
/// takes in earlier parts of the round, which the serial search has by then taken in too.
#[derive(Clone, Copy, Debug)]
struct Report<C> {
    stats: Stats,
    progress: Progress<C>,
    cutoff: Option<Reason>,
    footprint: Footprint,
}

impl<C: Cost> Report<C> {
    /// Adds the subtree to the serial search, unless something happens in it that that must see.
    fn stand_in<O>(
        self,
        progress: &mut Progress<C>,
        footprint: &mut Footprint,
        control: &mut Control<'_, C, O>,
    ) -> bool {
        let grown = footprint.max(self.footprint);
        let is_uneventful = self.progress.best.h >= progress.best.h
            && self.stats.expanded <= control.meter.remaining(control.stats.expanded)
            && control.check_budget(|| grown.bytes()).is_ok();
        if is_uneventful {
            control.stats += self.stats;
            control.cutoff = control.cutoff.or(self.cutoff);
            self.progress.next_threshold.inspect(|&f| progress.propose_threshold(f));
            *footprint = grown;
        }
        is_uneventful
    }
}

/// What the workers of one round share.
struct Round<'a, M: Heuristic> {
    model: &'a M,
    /// The search at the beginning of the round.
    search: &'a Serial<M::State, M::Action, M::Cost>,
    limits: Control<'a, M::Cost, ()>,
    /// Subtrees are handed out in order, so little is wasted beyond the goal.
    next_subtree: AtomicUsize,
    /// The first subtree in which the whole search may end.
    last_needed: AtomicUsize,
    expanded: AtomicU64,
}

impl<M: Termination + Heuristic> Round<'_, M> {
    /// The first depth with enough subtrees, or the last that `effort` expansions can reach, and
    /// how many it has.
    fn split(&self, effort: u64) -> Option<(usize, usize)> {
        let (mut search, mut control) = (self.search.clone(), self.limits.clone_fork());
        control.meter.limit_states(effort);
        let (mut depth, mut split) = (1, None);
        loop {
            let mut count = 0;
            let end = search.finish_round(self.model, &mut control, depth, |at, _, _| {
                count += usize::from(at.depth == depth);
                Ok(at.depth == depth)
            });
            if end != Ok(End::Exhausted) || count == 0 {
                return split;
            }
            split = (count >= FEWEST_SUBTREES).then_some((depth, count)).or(split);
            if count >= SUBTREES_PER_THREAD * rayon::current_num_threads() {
                return split;
            }
            depth += 1 + depth / 4;
            search.begin_round(self.model);
        }
    }

    /// Runs the round down to `depth`, and searches each subtree there that no other worker has.
    fn work(&self, depth: usize) -> Vec<(usize, Report<M::Cost>)> {
        let (mut search, mut control) = (self.search.clone(), self.limits.clone_fork());
        let (mut reports, mut passed) = (Vec::new(), 0);
        let mut claimed = self.next_subtree.fetch_add(1, Relaxed);
        // The counts at the root of the claimed subtree, while the search is inside it.
        let mut at_root = None;
        let end = search.finish_round(self.model, &mut control, depth, |at, progress, control| {
            if at.depth <= depth
                && let Some(before) = at_root.take()
            {
                reports.push((claimed, self.report(before, *progress, *at.footprint(), control)));
                claimed = self.next_subtree.fetch_add(1, Relaxed);
            }
            if claimed >= self.last_needed.load(Relaxed) {
                return Err(Reason::Cancelled.into());
            }
            if at.depth != depth {
                return Ok(false);
            }
            at_root = (passed == claimed).then_some(control.stats);
            passed += 1;
            Ok(at_root.is_none())
        });
        if end != Ok(End::Exhausted) {
            // Whatever cut this short, the serial search will meet for itself.
            self.last_needed.fetch_min(claimed, Relaxed);
        } else if let Some(before) = at_root {
            reports.push((
                claimed,
                self.report(before, search.progress, search.traversal.footprint(), &control),
            ));
        }
        reports
    }

    /// Reports on the subtree that a worker has just left.
    #[cold]
    fn report(
        &self,
        at_root: Stats,
        progress: Progress<M::Cost>,
        footprint: Footprint,
        control: &Control<'_, M::Cost, ()>,
    ) -> Report<M::Cost> {
        let stats = control.stats.since(at_root);
        let expanded = self.expanded.fetch_add(stats.expanded, Relaxed) + stats.expanded;
        if self.limits.meter.remaining(expanded) == 0 {
            self.last_needed.fetch_min(self.next_subtree.load(Relaxed), Relaxed);
        }
        Report { stats, progress, cutoff: control.cutoff, footprint }
    }
}

impl<S: State + Send + Sync, A: Clone + Send + Sync, C: Cost> ParallelIdaStar<S, A, C> {
    /// Has the workers report on the round that has just begun, if that is worth it.
    fn share<M, O>(&mut self, model: &M, control: &mut Control<'_, C, O>, last_round: u64)
    where
        M: Termination<State = S, Action = A> + Heuristic<Cost = C> + Sync,
    {
        // The workers, the serial search and the reports each get an equal part of the memory.
        let threads = rayon::current_num_threads();
        let memory = control.meter.max_memory().map(|bytes| bytes / (threads + 2));
        let fits = |bytes| memory.is_none_or(|memory| bytes <= memory);
        if !fits(self.serial.traversal.footprint().bytes()) {
            return;
        }
        let mut limits = control.fork();
        if let Some(bytes) = memory {
            limits.meter.limit_memory(bytes);
        }
        let round = Round {
            model,
            search: &self.serial,
            limits,
            next_subtree: AtomicUsize::new(0),
            last_needed: AtomicUsize::new(usize::MAX),
            expanded: AtomicU64::new(0),
        };
        let Some((depth, count)) = round.split(last_round / SPLITTING_SHARE) else { return };
        if !fits(3 * count * size_of::<(usize, Report<C>)>()) {
            return;
        }
        let reports: Vec<_> = (0..threads).into_par_iter().map(|_| round.work(depth)).collect();
        self.split_depth = depth;
        self.reports.resize(count, None);
        for (index, report) in reports.into_iter().flatten() {
            if let Some(slot) = self.reports.get_mut(index) {
                *slot = Some(report);
            }
        }
    }
}

impl<S, A, C: Cost> Default for ParallelIdaStar<S, A, C> {
    fn default() -> Self {
        Self {
            serial: Serial::default(),
            round_began_at: 0,
            split_depth: 0,
            reports: VecDeque::new(),
        }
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
        self.round_began_at = 0;
        self.serial.begin(model, starts)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            let mut is_at_root = false;
            let end = self.serial.finish_round(
                model,
                control,
                self.split_depth,
                |at, progress, control| {
                    is_at_root = at.depth == self.split_depth;
                    let report = if is_at_root { self.reports.pop_front().flatten() } else { None };
                    Ok(report
                        .is_some_and(|report| report.stand_in(progress, at.footprint(), control)))
                },
            );
            if end.is_err() && is_at_root {
                // The search will come to this subtree again.
                self.reports.push_front(None);
            }
            let end = end?;
            if end == End::Found || !self.serial.next_round(model, control)? {
                return Ok(end);
            }
            let last_round = control.stats.expanded - self.round_began_at;
            self.round_began_at = control.stats.expanded;
            self.reports.clear();
            if last_round >= SHARED_FROM && control.may_share() {
                self.share(model, control, last_round);
            }
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        Solves::<M>::path(&self.serial)
    }
}
