//! The workers of [`ParIdaStar`](crate::ParIdaStar).
//!
//! Each worker runs its own copy of a round, down to the depth at which the round is split. All copies
//! come to the subtrees at that depth in the same order, so a subtree is known by its number. A worker
//! claims the lowest number that is free, skips ahead to that subtree, and searches it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::algorithms::depth_first::{Findings, IterativeDeepening, Reached};
use crate::engine::{Control, Informed, Ledger, Stats, speculate};
use crate::model::{Cost, Error, Heuristic, Reason, Termination};

pub type Serial<S, A, C> = IterativeDeepening<S, A, C, Informed>;

/// Choosing where to split may take at most the last round's expansions divided by this number.
const SPLITTING_SHARE: u64 = if cfg!(test) { 1 } else { 16 };
const FEWEST_SUBTREES: usize = 4;
/// Subtrees differ greatly in size, so it takes many of them to keep all threads busy.
const SUBTREES_PER_THREAD: usize = 512;

/// What a worker knew when it had finished a subtree.
#[derive(Clone, Copy, Debug)]
pub struct Report<C: Cost> {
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
            loop {
                match search.search(self.model, &mut control, 0..depth) {
                    Ok(Reached::Pause) => search.traversal.back_up(),
                    Ok(Reached::End) => break,
                    Ok(Reached::Goal) | Err(_) => return split,
                }
                count += 1;
            }
            if count == 0 || has_failed() {
                return split;
            }
            split = (count >= FEWEST_SUBTREES).then_some((depth, count)).or(split);
            if count >= SUBTREES_PER_THREAD * rayon::current_num_threads() {
                return split;
            }
            depth += 1 + depth / 4;
            search.restart_round();
        }
    }

    /// One worker's reports, each with the number of its subtree.
    fn work(&self, depth: usize, has_failed: fn() -> bool) -> Vec<(usize, Report<M::Cost>)> {
        let (mut search, mut ledger) = (self.round.clone(), self.limits.clone());
        let (mut reports, mut claimed) = (Vec::new(), self.next.fetch_add(1, Relaxed));
        for number in 0.. {
            let is_needed = || claimed < self.end.load(Relaxed) && !has_failed();
            if self.in_slices(&mut search, &mut ledger, 0..depth, is_needed) != Some(Reached::Pause)
            {
                break;
            }
            if number < claimed {
                search.traversal.back_up();
                continue;
            }
            let (before, below) = (ledger.stats, depth..usize::MAX);
            if self.in_slices(&mut search, &mut ledger, below, is_needed) != Some(Reached::End) {
                break;
            }
            let (stats, cutoff) = (ledger.stats.since(before), ledger.cutoff);
            reports.push((number, Report { stats, findings: search.round.findings, cutoff }));
            let expanded = self.expanded.fetch_add(stats.expanded, Relaxed) + stats.expanded;
            if self.limits.meter.remaining(expanded) == 0 {
                self.end.fetch_min(self.next.load(Relaxed), Relaxed);
            }
            claimed = self.next.fetch_add(1, Relaxed);
        }
        // Whatever ended this worker, the serial search will meet it too.
        self.end.fetch_min(claimed, Relaxed);
        reports
    }

    /// Searches among `depths`, and gives `None` if it fails or is no longer needed. It works in slices,
    /// so that it can give up soon after another worker has found the goal.
    fn in_slices(
        &self,
        search: &mut Serial<M::State, M::Action, M::Cost>,
        ledger: &mut Ledger<M::Cost>,
        depths: Range<usize>,
        is_needed: impl Fn() -> bool,
    ) -> Option<Reached> {
        const SLICE: u64 = 4096;
        while is_needed() {
            let expanded = ledger.stats.expanded;
            let allowed = self.limits.meter.remaining(expanded);
            ledger.meter.set_states(expanded + allowed.min(SLICE));
            let mut control = Control::<_, ()>::new(ledger, None);
            match search.search(self.model, &mut control, depths.clone()) {
                Err(Error::Stopped(Reason::States)) if allowed > SLICE => {}
                reached => return reached.ok().filter(|_| is_needed()),
            }
        }
        None
    }
}
