//! What a round of iterative deepening does at each state.

use std::ops::ControlFlow::{self, Break, Continue};

use super::edge::Edge;
use super::visit::Visit;
use crate::engine::{Control, End, Evaluator, Observer};
use crate::model::{Cost, Error, Successors, Termination};

/// The threshold of a round, and what the search has found so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress<C> {
    pub(super) threshold: C,
    /// The lowest f that was over the threshold.
    pub next_threshold: Option<C>,
    /// The label at the end of the saved path. Until the goal, that has the lowest h so far, or
    /// with no heuristic the highest g.
    pub best: Label<C>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Label<C> {
    pub(super) g: C,
    pub h: C,
}

impl<C: Cost> Progress<C> {
    /// One step of a round: ends at a goal, or else queues the moves within the threshold.
    #[inline(always)]
    pub(super) fn visit<M: Termination, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        at: &mut Visit<'_, M, Label<C>>,
        control: &mut Control<'_, C, impl Observer<M::State, M::Action, C>>,
    ) -> Result<ControlFlow<End>, Error> {
        let label @ Label { g, h } = at.label;
        let is_best = if G::INFORMED { h < self.best.h } else { g > self.best.g };
        // Beside a move in place, a hash is dear. A cycle does no harm until the search saves the
        // path, meets a limit or goes further down, so most leaves need no test.
        let tests_late = model.as_in_place().is_some()
            && !is_best
            && control.exceeded_limit(at.depth, g).is_none();

        if !tests_late && (at.drop_if_cycle(control) || !control.allows(at.depth, g)) {
            return Ok(Continue(()));
        }
        if model.is_terminal(at.state) {
            self.save(at);
            return Ok(Break(End::Found));
        }
        if is_best {
            self.save(at);
        }
        control.check_budget(|| at.bytes())?;
        let duplicates = control.stats.duplicates;
        let has_moves = at.expand(
            control,
            g,
            #[inline(always)]
            |edge| self.evaluate::<M, G>(model, label, edge),
        )?;
        if !has_moves && model.dead_ends_are_terminal() {
            self.save(at);
            return Ok(Break(End::Found));
        }
        if model.as_in_place().is_some() && at.has_queued() {
            let has_way_back = control.stats.duplicates > duplicates;
            if has_way_back && self.may_skip_cycle_test::<M, G>(label, control) {
                at.skip_cycle_test();
            } else if tests_late {
                at.drop_if_cycle(control);
            }
        }
        Ok(Continue(()))
    }

    /// Whether a state whose move back is known needs no test for a longer cycle. Near the
    /// threshold, a cycle wastes less than the tests would take, and a later round will catch it.
    #[inline(always)]
    pub(super) fn may_skip_cycle_test<M: Successors, G: Evaluator<M, Cost = C>>(
        &self,
        Label { g, h }: Label<C>,
        control: &Control<'_, C, impl Sized>,
    ) -> bool {
        G::INFORMED
            && G::UNIFORM_COST.is_some_and(|cost| cost.key() == 1)
            && g.plus(h).is_ok_and(|f| Self::is_near_threshold(self.threshold, f))
            && !control.limits_paths()
    }

    /// Whether `f` is at most two moves short of `threshold`.
    #[inline(always)]
    pub(super) fn is_near_threshold(threshold: C, f: C) -> bool {
        f.key() + 2 >= threshold.key()
    }

    #[inline(always)]
    fn save(&mut self, at: &mut Visit<'_, impl Successors, Label<C>>) {
        at.save_path();
        self.best = at.label;
    }

    /// Whether `f` is within the threshold. If not, it may be the next one.
    #[inline(always)]
    pub(super) fn is_within(&mut self, f: C) -> bool {
        if f <= self.threshold {
            return true;
        }
        self.propose_threshold(f);
        false
    }

    #[inline(always)]
    pub fn propose_threshold(&mut self, f: C) {
        if self.next_threshold.is_none_or(|lowest| f < lowest) {
            self.next_threshold = Some(f);
        }
    }

    /// The label of the state that `edge` leads to, unless it is pruned. A move in place is made
    /// only if its cost or its estimate needs that.
    #[inline(always)]
    fn evaluate<M: Successors, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        parent: Label<C>,
        edge: &mut Edge<'_, M>,
    ) -> Result<Option<Label<C>>, Error> {
        let (from, action) = (edge.from, edge.action);
        let cost = match G::UNIFORM_COST {
            Some(cost) => cost,
            None => G::step_cost(model, from, action, edge.to()),
        };
        let g = parent.g.plus(cost.checked()?)?;
        if edge.is_back {
            return Ok(None);
        }
        let h = match G::estimate_after(model, from, action, parent.h) {
            // Rounding may take an updated float below zero.
            Some(h) if C::ROUNDING == 0.0 || h >= C::ZERO => h.checked()?,
            _ => G::h(model, edge.to())?,
        };
        Ok(self.is_within(g.plus(h)?).then_some(Label { g, h }))
    }
}
