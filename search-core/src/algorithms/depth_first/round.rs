//! The rules of one round of iterative deepening: which moves it prunes, and what it learns.

use std::marker::PhantomData;

use super::transpositions::Transpositions;
use super::visitor::{Halt, Place, Step, Verdict, Visitor, cold_path, limits_paths};
use crate::engine::{Control, Evaluator};
use crate::model::{Cost, Error, State, Successors, Sum, Termination};

/// `G` is the [`Evaluator`] that gives g and h.
#[derive(Clone, Debug)]
pub struct Round<S, C: Cost, G> {
    /// The highest f that this round allows.
    threshold: Sum<C>,
    /// States with a higher f are not tested for closing a cycle. See [`Self::begin`].
    tested_up_to: C,

    pub findings: Findings<C>,
    pub transpositions: Transpositions<S, C>,
    evaluator: PhantomData<G>,
}

/// The cost of the path to a state, and the estimate of the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs<C: Cost> {
    pub g: Sum<C>,
    pub h: C,
}

/// What the search has learned from the states that it has visited.
#[derive(Clone, Copy, Debug, Default)]
pub struct Findings<C: Cost> {
    /// The lowest f that this round has pruned.
    pub next_threshold: Option<Sum<C>>,
    /// The costs of the state with the lowest h, or with the highest g if there is no heuristic. The
    /// user gets the path to that state if the search ends without a goal.
    pub closest: Costs<C>,
    /// Whether the search has skipped a move because it led straight back or was redundant. If so,
    /// the shortest cycles are ruled out without a test for cycles.
    pub knows_way_back: bool,
}

impl<C: Cost> Findings<C> {
    /// Notes that a move with this `f` is over the threshold.
    #[inline(always)]
    pub fn prune(&mut self, f: Sum<C>) {
        if self.next_threshold.is_none_or(|lowest| f < lowest) {
            cold_path();
            self.next_threshold = Some(f);
        }
    }
}

impl<S: State, C: Cost, G> Round<S, C, G> {
    /// `closest` is the start with the lowest h, which is the threshold of the first round.
    pub fn begin_search(&mut self, closest: Option<Costs<C>>) {
        self.findings = Findings {
            next_threshold: closest.map(|costs| Sum::of(costs.h)),
            closest: closest.unwrap_or_default(),
            knows_way_back: false,
        };
        self.transpositions.begin_search();
    }

    /// Begins a round, and decides which states it tests for closing a cycle.
    ///
    /// That test hashes the state, which can take longer than the rest of an expansion. Most states of
    /// a round have an f within two moves of the threshold, and a cycle through such a state wastes
    /// little work, because the threshold soon prunes it. So those states need no test. A later round
    /// has a higher threshold and does test them, so the search still ends.
    pub fn begin<M: Successors, O>(&mut self, threshold: Sum<C>, control: &Control<'_, C, O>)
    where
        G: Evaluator<M, Cost = C>,
    {
        self.threshold = threshold;
        self.transpositions.begin_round();
        // A path round a cycle could reach a limit on depth or cost. The search would then report a
        // stop where it should report that there is no path.

        let may_skip =
            self.findings.knows_way_back && !limits_paths(control) && !self.transpositions.is_on();
        self.tested_up_to = match Self::move_cost::<M>().filter(|_| may_skip) {
            Some(cost) => C::from_f64(threshold.value().to_f64() - 2.5 * cost.to_f64()),
            None => C::RANGE[1],
        };
    }

    /// The cost of every move, if the search has a heuristic and may skip tests. With a cost that is
    /// zero or no number, going round a cycle may never reach the threshold.
    #[inline(always)]
    fn move_cost<M: Successors>() -> Option<C>
    where
        G: Evaluator<M, Cost = C>,
    {
        G::UNIFORM_COST.filter(|&cost| G::INFORMED && C::IS_NUMBER && cost > C::ZERO)
    }

    pub fn skips_tests(&self) -> bool {
        self.tested_up_to < C::RANGE[1]
    }

    /// Whether `f` is within the threshold. If not, it is noted as pruned.
    #[inline(always)]
    pub fn admits(&mut self, f: Sum<C>) -> bool {
        let is_over = self.threshold.is_clearly_below(f);
        if is_over {
            self.findings.prune(f);
        }
        !is_over
    }

    /// The estimate after `step`, or any lower bound on it that is high enough to prune the step.
    #[inline(always)]
    fn estimate<M: Successors>(
        &self,
        step: &mut Step<'_, M, Costs<C>>,
        g: Sum<C>,
    ) -> Result<C, Error>
    where
        G: Evaluator<M, Cost = C>,
    {
        let Place { model, state, label, .. } = step.from;
        let prunes = |h| g.plus(h).map(|f| self.threshold.is_clearly_below(f));
        // An updated float may only prune. If it were updated again, its errors would add up.
        if let Some(h) = G::estimate_after(model, state, step.action, label.h)
            && (Sum::<C>::IS_EXACT || h >= C::ZERO && prunes(h)?)
        {
            return h.checked();
        }
        let mut h = C::ZERO;
        for bound in G::lower_bounds(model, step.to()) {
            h = if bound.checked()? > h { bound } else { h };
            if prunes(h)? {
                break;
            }
        }
        Ok(h)
    }
}

impl<M: Termination, C: Cost, G: Evaluator<M, Cost = C>> Visitor<M> for Round<M::State, C, G> {
    type Label = Costs<C>;
    type Cost = C;

    #[inline(always)]
    fn label(&mut self, step: &mut Step<'_, M, Costs<C>>) -> Result<Option<Costs<C>>, Error> {
        let Step { from: Place { model, state: from, label: parent, .. }, action, .. } = *step;
        if step.previous.is_some_and(|previous| model.is_redundant(action, previous)) {
            self.findings.knows_way_back = true;
            self.transpositions.note_redundant_move(from);
            return Ok(None);
        }
        let cost = G::UNIFORM_COST.unwrap_or_else(|| G::step_cost(model, from, action, step.to()));
        let g = parent.g.plus_cost(cost)?;
        if !parent.g.is_clearly_below(g) {
            self.transpositions.note_free_move();
        }
        if step.is_back {
            self.findings.knows_way_back = true;
            return Ok(None);
        }
        let h = self.estimate(step, g)?;
        Ok(self.admits(g.plus(h)?).then_some(Costs { g, h }))
    }

    #[inline(always)]
    fn needs_cycle_test(&self, Costs { g, h }: Costs<C>) -> bool {
        Self::move_cost::<M>().is_none() || g.plus(h).is_ok_and(|f| f.value() <= self.tested_up_to)
    }

    #[inline(always)]
    fn enter<O>(
        &mut self,
        at: Place<'_, M, Costs<C>>,
        control: &mut Control<'_, C, O>,
    ) -> Result<Verdict<C>, Halt> {
        let (Costs { g, h }, closest) = (at.label, self.findings.closest);

        // A round that leaves a state untested has neither a table nor limits.
        if Visitor::<M>::needs_cycle_test(self, at.label) {
            cold_path();
            if self.transpositions.is_on()
                && self.transpositions.has_better(at.state, at.arrival(g))
            {
                return Ok(Verdict::Duplicate);
            }
            if !control.allows(at.depth, g.value()) {
                return Ok(Verdict::Leave);
            }
        }
        if at.model.is_terminal(at.state) {
            return Err(Halt::Goal);
        }
        let is_closer = if G::INFORMED { h < closest.h } else { g > closest.g };
        if is_closer {
            self.findings.closest = at.label;
            return Err(Halt::Record);
        }
        Ok(Verdict::Expand(g.value()))
    }

    #[inline(always)]
    fn expand(&mut self, at: Place<'_, M, Costs<C>>) -> Result<(), Error> {
        if self.transpositions.is_on() {
            self.transpositions.insert(at.model, at.state, at.arrival(at.label.g))?;
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.transpositions.bytes()
    }
}

impl<S, C: Cost, G> Default for Round<S, C, G> {
    fn default() -> Self {
        Self {
            threshold: Sum::ZERO,
            tested_up_to: C::ZERO,

            findings: Findings::default(),
            transpositions: Transpositions::default(),
            evaluator: PhantomData,
        }
    }
}
