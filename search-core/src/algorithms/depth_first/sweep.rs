//! A shortcut for the small subtrees near the threshold of IDA*, which hold most of its states.
//!
//! Nearly all of them give only a count and a next threshold. Those need no order, no place to
//! pause and no path, so a bare loop makes the search a third faster. It gives up on anything else, and
//! the round then searches that subtree as usual.

use super::round::{Label, Progress};
use crate::engine::{Evaluator, Stats};
use crate::limits::Meter;
use crate::model::{Cost, InPlace, Successors, Termination};

/// The most expansions that a sweep may waste.
const LONGEST_SWEEP: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub struct Sweep<A, C> {
    untried: Vec<(A, Label<C>)>,
    path: Vec<A>,
}

/// The root of a subtree. Its state is changed, and then restored.
pub struct Root<'a, M: Successors, C> {
    pub state: &'a mut M::State,
    pub action: &'a M::Action,
    pub label: Label<C>,
}

impl<A: Clone, C: Cost> Sweep<A, C> {
    /// Counts the subtree of `root` on top of `stats`, and proposes its lowest pruned f, or else
    /// changes neither and gives `false`. Moves must be made in place, and cost one.
    #[inline(never)]
    pub fn run<M: Termination<Action = A>, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        Root { state, action, label }: Root<'_, M, C>,
        progress: &mut Progress<C>,
        stats: &mut Stats,
        meter: &mut Meter<'_>,
    ) -> bool {
        let Some(moves) = model.as_in_place() else { return false };
        let Self { untried, path } = self;
        untried.clear();
        path.clear();
        let (mut last, Label { mut g, mut h }) = (action.clone(), label);
        let most = meter.remaining(stats.expanded).min(LONGEST_SWEEP);
        let (threshold, best, mut work) = (progress.threshold, progress.best.h, Stats::default());
        let mut lowest_pruned = u64::MAX;

        let is_done = 'sweep: loop {
            // An admissible estimate is zero at a goal. To read the whole state after each move
            // would stall the processor.
            let is_best_or_goal = h < best || h == C::ZERO && model.is_terminal(state);
            if is_best_or_goal || work.expanded == most || meter.poll().is_err() {
                break false;
            }
            let Some(Ok(next_g)) = G::UNIFORM_COST.map(|cost| g.plus(cost)) else { break false };
            let duplicates = work.duplicates;
            work.expanded += 1;
            for action in moves.actions(state) {
                work.generated += 1;
                if moves.reverses(&action, &last) {
                    work.duplicates += 1;
                    continue;
                }
                let Some(h) = G::estimate_after(model, state, &action, h) else {
                    break 'sweep false;
                };
                let Ok(f) = next_g.plus(h) else { break 'sweep false };
                if f > threshold {
                    lowest_pruned = lowest_pruned.min(f.key());
                } else if Progress::is_near_threshold(threshold, f) {
                    untried.push((action, Label { g: next_g, h }));
                } else {
                    break 'sweep false;
                }
            }
            if work.duplicates == duplicates && !model.is_acyclic() {
                break false;
            }
            let Some((action, next)) = untried.pop() else { break true };
            for _ in next.g.key()..next_g.key() {
                path.pop().inspect(|action| moves.undo(state, action));
            }
            moves.apply(state, &action);
            path.push(action.clone());
            (last, g, h) = (action, next.g, next.h);
        };
        while let Some(action) = path.pop() {
            moves.undo(state, &action);
        }

        // With a further round to come, even a goal that was overestimated is found in the end.
        if !is_done || lowest_pruned == u64::MAX {
            return false;
        }
        progress.propose_threshold(C::from_f64(lowest_pruned as f64));
        *stats += work;
        true
    }
}

impl<A, C> Default for Sweep<A, C> {
    fn default() -> Self {
        Self { untried: Vec::new(), path: Vec::new() }
    }
}
