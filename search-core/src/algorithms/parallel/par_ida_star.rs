//! IDA* on several threads, with exactly the result and the counts of the serial search.
//!
//! Each large round is searched twice. First, the [workers](super::subtrees) split it into subtrees at
//! some depth, search those in parallel, and write a report on each. Then the serial search runs the
//! round. When it comes to the root of a subtree, it adds the report to its own counts and findings,
//! and skips the subtree.
//!
//! Nothing that depends on the order of the work comes from a report. If a subtree holds a goal, an
//! error, a state closer to the goal than any before, or the end of the budget, then the serial search
//! goes through that subtree itself. There are few such subtrees. So the threads decide how much time
//! is saved, but never what is found.

use std::collections::VecDeque;

use super::subtrees::{Report, Serial, Subtrees};
use crate::algorithms::depth_first::Reached;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Replay, Searcher, Solves};
use crate::model::{Cost, Error, Heuristic, State, Termination};
use crate::store::Hashed;

/// [`IdaStar`](crate::IdaStar) on rayon's threads, with the same path and the same counts. With an
/// observer it uses one thread.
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

/// A round is shared among threads only if the round before it took this many expansions.
const SHARED_FROM: u64 = if cfg!(test) { 16 } else { 8192 };

#[derive(Clone, Debug)]
pub struct ParallelIdaStar<S, A, C: Cost> {
    serial: Serial<S, A, C>,
    /// The count of expansions when this round began.
    round_began_at: u64,
    /// The depth of each subtree's root, if this round is shared.
    split_depth: Option<usize>,
    /// Whether the serial search is going through a subtree itself.
    is_in_subtree: bool,
    /// A report on each subtree that is still ahead in this round, or `None` if no worker finished it.
    reports: VecDeque<Option<Report<C>>>,
}

impl<M> Solves<M> for ParallelIdaStar<M::State, M::Action, M::Cost>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Heuristic + Sync,
{
    fn checks(model: &M) -> Audit<'_, M> {
        Serial::checks(model)
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.round_began_at, self.is_in_subtree) = (0, false);
        self.serial.begin(model, starts)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while !self.serial.traversal.is_over() || self.next_round(model, control)? {
            let split = self.split_depth.unwrap_or(usize::MAX);
            let depths = if self.is_in_subtree { split..usize::MAX } else { 0..split };
            match self.serial.search(model, control, depths)? {
                Reached::Goal => return Ok(End::Found),
                Reached::End => self.is_in_subtree = false,
                Reached::Pause => {
                    let report = self.reports.pop_front().flatten();
                    if report.is_some_and(|report| self.take_in(report, control)) {
                        self.serial.traversal.back_up();
                    } else {
                        self.is_in_subtree = true;
                    }
                }
            }
        }
        Ok(End::Exhausted)
    }

    fn path(&self, replay: &mut Replay<'_, M, Self::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        self.serial.path(replay)
    }
}

impl<S: State + Send + Sync, A: Clone + Send + Sync, C: Cost> ParallelIdaStar<S, A, C> {
    /// Begins another round, if there is one, and has the workers report on it if it is large.
    fn next_round<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        M: Termination<State = S, Action = A> + Heuristic<Cost = C> + Sync,
    {
        if !self.serial.next_round::<M>(control)? {
            return Ok(false);
        }
        let expanded = control.stats().expanded;
        let last_round = expanded - std::mem::replace(&mut self.round_began_at, expanded);
        let is_shared =
            last_round >= SHARED_FROM && !control.is_observed() && rayon::current_num_threads() > 1;
        let subtrees = is_shared.then(|| Subtrees::new(model, &self.serial, control.ledger.fork()));
        let (depth, reports) = subtrees.and_then(|subtrees| subtrees.search(last_round)).unzip();
        (self.split_depth, self.reports) = (depth, reports.unwrap_or_default());
        Ok(true)
    }

    /// Adds a worker's report to the serial search. Gives `false`, and adds nothing, if the serial
    /// search must go through the subtree itself.
    fn take_in<O>(
        &mut self,
        Report { stats, findings, cutoff }: Report<C>,
        control: &mut Control<'_, C, O>,
    ) -> bool {
        let own = &mut self.serial.round.findings;
        let is_uneventful = findings.closest.h >= own.closest.h
            && stats.expanded <= control.ledger.meter.remaining(control.stats().expanded)
            && control.check_budget(|| 0).is_ok();
        if is_uneventful {
            control.record(stats);
            cutoff.inspect(|&reason| control.cut_off(reason));
            findings.next_threshold.inspect(|&f| own.prune(f));
            own.knows_way_back |= findings.knows_way_back;
        }
        is_uneventful
    }
}

impl<S, A, C: Cost> Default for ParallelIdaStar<S, A, C> {
    fn default() -> Self {
        Self {
            serial: Serial::default(),
            round_began_at: 0,
            split_depth: None,
            is_in_subtree: false,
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
