//! The workers of [`ParIdaStar`](crate::ParIdaStar).
//!
//! Each worker runs its own copy of a round, down to the depth at which the round is split. All copies
//! come to the subtrees at that depth in the same order, so a subtree is known by its number. A worker
//! claims the lowest number that is free, skips ahead to that subtree, and searches it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::algorithms::depth_first::{Findings, IterativeDeepening, Visit};
use crate::engine::{Control, Informed, Ledger, Stats, speculate};
use crate::model::{Heuristic, Reason, Termination};

pub type Serial<S, A, C> = IterativeDeepening<S, A, C, Informed>;

/// Choosing where to split may take at most the last round's expansions divided by this number.
const SPLITTING_SHARE: u64 = if cfg!(test) { 1 } else { 16 };
const FEWEST_SUBTREES: usize = 4;
/// Subtrees differ greatly in size, so it takes many of them to keep all threads busy.
const SUBTREES_PER_THREAD: usize = 512;

/// What a worker knew when it had finished a subtree.
#[derive(Clone, Copy, Debug)]
pub struct Report<C> {
    /// The counts of that subtree alone.
    pub stats: Stats,
    /// This and `cutoff` also cover earlier parts of the round. That does no harm, because the serial
    /// search has been through those parts by the time that it reads the report.
    pub findings: Findings<C>,
    pub cutoff: Option<Reason>,
}

/// What the workers of one round share.
pub struct Subtrees<'a, M: Heuristic> {
    model: &'a M,
    /// The search at the beginning of the round.
    round: &'a Serial<M::State, M::Action, M::Cost>,
    /// The limits of one worker.
    limits: Ledger<M::Cost>,
    /// The lowest number that no worker has claimed.
    next: AtomicUsize,
    /// The first subtree in which the whole search may end. No worker goes on beyond it.
    end: AtomicUsize,
    /// The expansions of all finished subtrees.
    expanded: AtomicU64,
}

impl<'a, M> Subtrees<'a, M>
where
    M: Termination<State: Send + Sync, Action: Send + Sync> + Heuristic + Sync,
{
    pub fn new(
        model: &'a M,
        round: &'a Serial<M::State, M::Action, M::Cost>,
        mut limits: Ledger<M::Cost>,
    ) -> Self {
        // Each worker, the serial search and the reports get an equal part of the memory.
        if let Some(bytes) = limits.meter.max_memory() {
            limits.meter.limit_memory(bytes / (rayon::current_num_threads() + 2));
        }
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        Self { model, round, limits, next, end, expanded: AtomicU64::new(0) }
    }

    /// The depth at which the round is split, and the reports on the subtrees there. `None` if the
    /// round cannot be split well.
    pub fn search(&self, last_round: u64) -> Option<(usize, VecDeque<Option<Report<M::Cost>>>)> {
        let (depth, count) = speculate(|has_failed| self.split(last_round, has_failed))?;
        let bytes = 3 * count * size_of::<(usize, Report<M::Cost>)>();
        if self.limits.meter.max_memory().is_some_and(|limit| bytes > limit) {
            return None;
        }
        let workers = (0..rayon::current_num_threads()).into_par_iter();
        let work = |_| speculate(|has_failed| self.work(depth, has_failed));
        let mut reports = VecDeque::from(vec![None; count]);
        for (number, report) in workers.flat_map_iter(work).collect::<Vec<_>>() {
            if let Some(place) = reports.get_mut(number) {
                *place = Some(report);
            }
        }
        Some((depth, reports))
    }

    /// The first depth that has enough subtrees, or else the greatest that is cheap to reach, and the
    /// number of subtrees there.
    fn split(&self, last_round: u64, has_failed: fn() -> bool) -> Option<(usize, usize)> {
        let (mut search, mut ledger) = (self.round.clone(), self.limits.clone());
        ledger.meter.limit_states(last_round / SPLITTING_SHARE);
        let mut control = Control::<_, ()>::new(&mut ledger, None);
        let (mut depth, mut split) = (1, None);
        loop {
            let mut count = 0;
            while search.traversal.label().is_some() {
                if search.traversal.depth() == depth {
                    count += 1;
                    search.traversal.advance(self.model);
                } else if search.search(self.model, &mut control, depth) != Ok(Visit::Expanded) {
                    return split;
                }
            }
            if count == 0 || has_failed() {
                return split;
            }
            split = (count >= FEWEST_SUBTREES).then_some((depth, count)).or(split);
            if count >= SUBTREES_PER_THREAD * rayon::current_num_threads() {
                return split;
            }
            depth += 1 + depth / 4;
            search.restart_round(self.model);
        }
    }

    /// One worker's reports, each with the number of its subtree.
    fn work(&self, depth: usize, has_failed: fn() -> bool) -> Vec<(usize, Report<M::Cost>)> {
        let (mut search, mut ledger) = (self.round.clone(), self.limits.clone());
        let (mut reports, mut number) = (Vec::new(), 0);
        let mut claimed = self.next.fetch_add(1, Relaxed);
        while search.traversal.label().is_some() && claimed < self.end.load(Relaxed) {
            let is_root = search.traversal.depth() == depth;
            if is_root && number < claimed {
                number += 1;
                search.traversal.advance(self.model);
                continue;
            }
            let before = ledger.stats;
            let is_needed = || claimed < self.end.load(Relaxed) && !has_failed();
            if !self.finish_subtree(&mut search, &mut ledger, depth, is_needed) {
                // Whatever ended this subtree early, the serial search will meet it too.
                self.end.fetch_min(claimed, Relaxed);
                break;
            }
            if is_root {
                let (stats, cutoff) = (ledger.stats.since(before), ledger.cutoff);
                reports.push((claimed, Report { stats, findings: search.findings, cutoff }));
                let expanded = self.expanded.fetch_add(stats.expanded, Relaxed) + stats.expanded;
                if self.limits.meter.remaining(expanded) == 0 {
                    self.end.fetch_min(self.next.load(Relaxed), Relaxed);
                }
                (number, claimed) = (number + 1, self.next.fetch_add(1, Relaxed));
            }
        }
        reports
    }

    /// Searches until the next state that is no deeper than `depth`, and tells whether it got
    /// there. It works in slices, so that it can give up soon after another worker has found the
    /// goal.
    fn finish_subtree(
        &self,
        search: &mut Serial<M::State, M::Action, M::Cost>,
        ledger: &mut Ledger<M::Cost>,
        depth: usize,
        is_needed: impl Fn() -> bool,
    ) -> bool {
        const SLICE: u64 = 4096;
        loop {
            let expanded = ledger.stats.expanded;
            let allowed = self.limits.meter.remaining(expanded);
            ledger.meter.set_states(expanded + allowed.min(SLICE));
            match search.search(self.model, &mut Control::<_, ()>::new(ledger, None), depth) {
                Err(error) if error == Reason::States.into() && allowed > SLICE && is_needed() => {}
                visit => return visit == Ok(Visit::Expanded) && is_needed(),
            }
        }
    }
}
