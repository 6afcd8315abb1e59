//! Iterative deepening, which is IDA* if there is a heuristic.
//!
//! The search runs in rounds. Each round is a depth-first [`Traversal`] that prunes a move if its f
//! = g + h is over a threshold. The first threshold is the lowest h of a start, and each later
//! threshold is the lowest f that the round before pruned.
//!
//! `advance` runs the rounds, and `search` is the loop of one round. For each state, `visit` tests
//! for a goal and lists the moves, and `evaluate` decides whether to prune each move.
//!
//! By default there is no table of states. The search drops a path that returns to one of its own
//! states. So a round ends even if a cycle costs nothing, and the search ends in any finite space.

use std::marker::PhantomData;

use super::stack::Visit;
use super::step::Step;
use super::transpositions::Transpositions;
use super::traversal::Traversal;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Costs, Depth, End, Evaluator, Informed, ObserverOf, PathOf, Replay,
    Searcher, Solves,
};
use crate::model::{Cost, Error, State, Successors, Termination};
use crate::store::Hashed;

/// Iterative deepening (Korf, 1985): finds the path that [`Bfs`](crate::Bfs) would, in memory that
/// grows only with its length. The price is time: a state is searched again for each path to it.
///
/// ```
/// use search_core::{Iddfs, from_fn};
///
/// let words = from_fn(|word: &String| ['a', 'b'].map(|letter| (letter, format!("{word}{letter}"))))
///     .with_goal(|word| word.ends_with("abba"));
///
/// assert_eq!(Iddfs::new().run(&words, "a".into())?.found().unwrap().actions(), ['b', 'b', 'a']);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("iterative_deepening", "dfid"))]
pub type Iddfs<S, A> = Searcher<IterativeDeepening<S, A, u32, Depth>>;

/// IDA* (Korf, 1985): finds a cheapest path if the [`Heuristic`](crate::Heuristic) is admissible,
/// in memory that grows only with the path's length.
///
/// It suits spaces too large for [`AStar`](crate::AStar), with few distinct costs and few paths to
/// each state. It repeats its search for each distinct value of cost plus estimate, and it searches
/// a state again for each path to that state.
///
/// It is fastest with [unit costs](crate::UnitCost), an
/// [updated estimate](crate::Heuristic::estimate_after), and moves [in place](crate::InPlace) that
/// say which move [reverses](crate::InPlace::reverses) another.
///
/// ```
/// use search_core::{IdaStar, from_fn};
///
/// // Sort pancakes by flipping the top of the stack. A flip closes at most one gap.
/// let pancakes = from_fn(|&stack: &[u8; 6]| {
///     (2..=5).map(move |top| {
///         let mut flipped = stack;
///         flipped[..top].reverse();
///         (top, flipped)
///     })
/// })
/// .with_goal(|stack| stack.is_sorted())
/// .with_heuristic(|stack| stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u32);
///
/// assert_eq!(IdaStar::new().run(&pancakes, [3, 4, 5, 2, 1, 6])?.found().unwrap().actions(), [3, 5]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("idastar", "ida", "iterative_deepening_astar"))]
pub type IdaStar<S, A, C = u32> = Searcher<IterativeDeepening<S, A, C, Informed>>;

impl<S: State, A: Clone, C: Cost, G: Clone> Searcher<IterativeDeepening<S, A, C, G>> {
    /// Remembers up to `entries` expanded states, and drops a later path to such a state unless it is
    /// cheaper. That helps where many paths lead to each state, as on a grid. Each entry holds a copy
    /// of a state.
    ///
    /// ```
    /// use search_core::{Iddfs, from_fn};
    ///
    /// let city = from_fn(|&(x, y): &(u8, u8)| [('E', (x + 1, y)), ('N', (x, y + 1))])
    ///     .with_goal(|&corner| corner == (30, 30));
    ///
    /// // Without the table, this would try more than 10¹⁷ paths.
    /// let path = Iddfs::new().transposition_table(1 << 16).run(&city, (0, 0))?.found();
    /// assert_eq!(path.unwrap().len(), 60);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// If the heuristic is admissible, the path is still optimal. If costs are sums, it is the same
    /// path as without the table. A search gives [`Error::TableTooLarge`] if there is not enough
    /// memory for the entries.
    #[doc(alias("tt", "cache"))]
    pub fn transposition_table(mut self, entries: usize) -> Self {
        self.engine.transpositions = Transpositions::new(entries);
        self
    }
}

/// `G` is the [`Evaluator`] that gives g and h: the depth and zero for [`Iddfs`], and the model's
/// costs and heuristic for [`IdaStar`].
#[derive(Clone, Debug)]
pub struct IterativeDeepening<S, A, C, G> {
    /// Each start, with its h.
    starts: Vec<(S, C)>,
    pub(crate) traversal: Traversal<S, A, Costs<C>>,
    /// The highest f that this round allows.
    threshold: C,
    /// Whether this round skips most tests for cycles. See [`Self::needs_cycle_test`].
    skips_cycle_tests: bool,
    pub(crate) findings: Findings<C>,
    transpositions: Transpositions<S, C>,
    evaluator: PhantomData<G>,
}

/// What the search has learned from the states that it has visited.
#[derive(Clone, Copy, Debug, Default)]
pub struct Findings<C> {
    /// The lowest f that this round has pruned.
    pub next_threshold: Option<C>,
    /// The g and h at the end of the *saved path*, which the user gets if the search ends now.
    /// Until a goal is found, that path leads to the state with the lowest h, or with the highest g
    /// if there is no heuristic.
    pub closest: Costs<C>,
    /// Whether the search has skipped a move because it led straight back or was redundant. If so,
    /// the shortest cycles are ruled out without a test for cycles.
    pub knows_way_back: bool,
}

impl<C: Cost> Findings<C> {
    /// Notes that a move with this `f` is over the threshold.
    #[inline(always)]
    pub fn prune(&mut self, f: C) {
        if self.next_threshold.is_none_or(|lowest| f < lowest) {
            self.next_threshold = Some(f);
        }
    }
}

impl<M: Termination, C: Cost, G: Evaluator<M, Cost = C>> Solves<M>
    for IterativeDeepening<M::State, M::Action, C, G>
{
    fn checks(model: &M) -> Audit<'_, M> {
        G::pruning_checks(G::checks(Audit::new(model)))
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.starts.clear();
        self.findings = Findings::default();
        self.transpositions.begin_search();
        let mut closest = None;
        for start in starts {
            let h = G::h(model, start)?;
            if closest.is_none() || h < self.findings.closest.h {
                (closest, self.findings.closest.h) = (Some(start), h);
            }
            // This makes the lowest h the threshold of the first round.
            self.findings.prune(h);
            self.starts.push((start.clone(), h));
        }
        self.traversal.reset(closest);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        // `label` gives the current state's g and h. It gives `None` when the round is over. A resumed
        // search is in the middle of a round, so it goes on with that round.
        while self.traversal.label().is_some() || self.next_round(model, control)? {
            if self.search(model, control, 0)? == Visit::Goal {
                return Ok(End::Found);
            }
        }
        Ok(End::Exhausted)
    }

    fn path(&self, _: &mut Replay<'_, M, Self::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        Ok(self.traversal.saved_path(|_| self.findings.closest.g))
    }
}

impl<S: State, A: Clone, C: Cost, G: Clone> IterativeDeepening<S, A, C, G> {
    /// Goes on with the round. Gives `Visit::Goal` if it finds a goal.
    ///
    /// It also returns when the next state's depth is at most `pause_depth`. `ParIdaStar` uses that
    /// pause to take a round one subtree at a time. With a `pause_depth` of 0, it returns when it has
    /// finished with one start state.
    pub(crate) fn search<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
        pause_depth: usize,
    ) -> Result<Visit, Error>
    where
        G: Evaluator<M, Cost = C>,
    {
        while let Some(&costs @ Costs { g, h }) = self.traversal.label() {
            if !self.is_duplicate(model, costs, control)?
                && control.allows(self.traversal.depth(), g)
            {
                let closest = self.findings.closest;
                let is_closer = if G::INFORMED { h < closest.h } else { g > closest.g };
                if is_closer {
                    self.save(model, costs);
                }
                if self.visit(model, costs, control)? == Visit::Goal {
                    self.save(model, costs);
                    return Ok(Visit::Goal);
                }
            }
            self.traversal.advance(model);
            if self.traversal.depth() <= pause_depth {
                break;
            }
        }
        Ok(Visit::Expanded)
    }

    /// Makes the current path the saved path.
    #[inline(always)]
    fn save(&mut self, model: &impl Successors<State = S, Action = A>, costs: Costs<C>) {
        self.findings.closest = costs;
        self.traversal.save(model);
    }

    /// Expands the current state unless it is a goal, and stacks the moves that are not pruned.
    #[inline(always)]
    fn visit<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        costs: Costs<C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Visit, Error>
    where
        G: Evaluator<M, Cost = C>,
    {
        let Self { starts, traversal, findings, threshold, transpositions, .. } = self;
        let (bytes, mut is_complete) = (|| transpositions.bytes(model, &starts[0].0), true);
        let visit = traversal.visit(
            model,
            control,
            costs.g,
            bytes,
            #[inline(always)]
            |step| {
                if step.previous.is_some_and(|previous| model.is_redundant(step.action, previous)) {
                    (is_complete, findings.knows_way_back) = (false, true);
                    return Ok(None);
                }
                Self::evaluate(model, costs, step, *threshold, findings)
            },
        )?;
        if transpositions.is_on() {
            // Whether a move is redundant depends on the move before it. So if this visit skipped a
            // move, the table must let another path of the same cost expand the state again.
            let arrival = traversal.arrival(costs.g, control);
            transpositions.insert(traversal.state(model), arrival, is_complete)?;
        }
        Ok(visit)
    }

    /// The costs after `step`, unless the step is pruned.
    #[inline(always)]
    fn evaluate<M: Successors>(
        model: &M,
        parent: Costs<C>,
        step: &mut Step<'_, M>,
        threshold: C,
        findings: &mut Findings<C>,
    ) -> Result<Option<Costs<C>>, Error>
    where
        G: Evaluator<M, Cost = C>,
    {
        let (from, action) = (step.from, step.action);
        let cost = G::UNIFORM_COST.unwrap_or_else(|| G::step_cost(model, from, action, step.to()));
        let g = parent.g.plus(cost.checked()?)?;
        if step.is_back {
            findings.knows_way_back = true;
            return Ok(None);
        }
        let h = match G::estimate_after(model, from, action, parent.h) {
            // Rounding can take an updated float below zero. The estimate is then computed afresh.
            Some(h) if C::ROUNDING == 0.0 || h >= C::ZERO => h.checked()?,
            _ => {
                // The estimate is the maximum of the bounds. Stop at the first bound that prunes.
                let mut h = C::ZERO;
                for bound in G::lower_bounds(model, step.to()) {
                    h = if bound.checked()? > h { bound } else { h };
                    if g.plus(h)? > threshold {
                        break;
                    }
                }
                h
            }
        };
        let f = g.plus(h)?;
        if f > threshold {
            findings.prune(f);
            return Ok(None);
        }
        Ok(Some(Costs { g, h }))
    }

    /// Whether the current state closes a cycle, or the transposition table knows a better path to it.
    #[inline(always)]
    fn is_duplicate<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        costs: Costs<C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        G: Evaluator<M, Cost = C>,
    {
        if self.needs_cycle_test::<M>(costs) && self.traversal.find_cycle(model, control)?.is_some()
        {
            return Ok(true);
        }
        let Self { traversal, transpositions, .. } = self;
        let is_known = transpositions.is_on()
            && transpositions
                .has_better(traversal.state(model), traversal.arrival(costs.g, control));
        if is_known {
            traversal.report_duplicate(model, control);
        }
        Ok(is_known)
    }

    /// Whether the current state must be compared with the earlier states on its path.
    ///
    /// That test hashes the state, which is slower than a move in place. Most states of a round
    /// have an f within two moves of the threshold, and a cycle through such a state wastes little
    /// work, because the threshold soon prunes it. So a round that [skips
    /// tests](Self::skips_cycle_tests) does not test those states. A later round has a higher
    /// threshold and does test them, so the search still ends.
    #[inline(always)]
    fn needs_cycle_test<M: Successors>(&self, Costs { g, h }: Costs<C>) -> bool
    where
        G: Evaluator<M, Cost = C>,
    {
        // With a cost such as a bottleneck, going round a cycle may never reach the threshold.
        let Some(cost) =
            G::UNIFORM_COST.filter(|&cost| G::INFORMED && C::IS_NUMBER && cost > C::ZERO)
        else {
            return true;
        };
        let two_moves_on = || g.plus(h)?.plus(cost.plus(cost)?);
        !self.skips_cycle_tests || two_moves_on().is_ok_and(|f| f < self.threshold)
    }

    /// Raises the threshold and begins another round, unless the last round pruned nothing.
    pub(crate) fn next_round(
        &mut self,
        model: &impl Successors<State = S, Action = A>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error> {
        let Some(threshold) = self.findings.next_threshold.take() else { return Ok(false) };
        // No path costs less than the threshold. So if that is over the cost limit, the search stops.
        control.raise_bound(threshold)?;
        control.check_path(0, threshold)?;
        self.threshold = threshold;
        self.transpositions.begin_round();
        // Under a depth limit, test every state. Otherwise a path round a cycle could reach the
        // limit, and the search would report a stop where it should report that there is no path.
        self.skips_cycle_tests = self.findings.knows_way_back
            && model.as_in_place().is_some()
            && control.max_depth().is_none();
        self.restart_round(model);
        Ok(true)
    }

    /// Goes back to the first start whose h is within the threshold.
    pub(crate) fn restart_round(&mut self, model: &impl Successors<State = S, Action = A>) {
        let within = self.starts.iter().filter_map(|&(ref start, h)| {
            if h > self.threshold {
                self.findings.prune(h);
                return None;
            }
            Some((start.clone(), Costs { g: C::ZERO, h }))
        });
        self.traversal.start(model, within);
    }
}

impl<S, A, C: Cost, G> Default for IterativeDeepening<S, A, C, G> {
    fn default() -> Self {
        Self {
            starts: Vec::new(),
            traversal: Traversal::default(),
            threshold: C::ZERO,
            skips_cycle_tests: false,
            findings: Findings::default(),
            transpositions: Transpositions::default(),
            evaluator: PhantomData,
        }
    }
}

impl<S: State, A: Clone, C: Cost, G: Clone> Algorithm for IterativeDeepening<S, A, C, G> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = Hashed;
}
