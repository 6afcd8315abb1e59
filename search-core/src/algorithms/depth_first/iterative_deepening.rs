//! Iterative deepening: depth-first rounds that prune where f = g + h is over a threshold. Each
//! round's threshold is the lowest f that the last one pruned.
//!
//! There is no table of states. A path is dropped where it closes a cycle, so a round ends even where
//! a cycle costs nothing, and a finite space is exhausted.

use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};

use super::edge::Edge;
use super::sweep::{Root, Sweep};
use super::traversal::Traversal;
use super::visit::Visit;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, Evaluator, Informed, Observer, ObserverOf, PathOf, Searcher,
    Solves,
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
/// each state. It takes a round for each distinct cost, and searches a state once for each path.
///
/// It is fastest with [unit costs](crate::UnitCost), moves [in place](crate::InPlace) that know
/// their [way back](crate::InPlace::reverses), and an
/// [updated estimate](crate::Heuristic::estimate_after). It then relies on a goal's estimate being
/// zero: any other goal may be expanded, and be found only in a later round.
///
/// ```
/// use search_core::{IdaStar, from_fn};
///
/// // Sort pancakes by flipping the top of the stack. A flip mends at most one gap.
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

#[derive(Clone, Debug)]
pub struct IterativeDeepening<S, A, C, G> {
    /// Each start, with its h.
    starts: Vec<(S, C)>,
    pub(crate) traversal: Traversal<S, A, Label<C>>,
    pub(crate) progress: Progress<C>,
    sweep: Sweep<A, C>,
    evaluator: PhantomData<G>,
}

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
    fn visit<M: Termination, G: Evaluator<M, Cost = C>>(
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
            |edge| self.weigh::<M, G>(model, label, edge),
        )?;
        if !has_moves && model.dead_ends_are_terminal() {
            self.save(at);
            return Ok(Break(End::Found));
        }
        if model.as_in_place().is_some() && at.has_queued() {
            let has_way_back = control.stats.duplicates > duplicates;
            if has_way_back && self.spares_cycle_test::<M, G>(label, control) {
                at.skip_cycle_test();
            } else if tests_late {
                at.drop_if_cycle(control);
            }
        }
        Ok(Continue(()))
    }

    /// Whether a state whose move back is known needs no test for a longer cycle. At the fringe of
    /// a round, one wastes less than the tests would take, and a later round will catch it.
    #[inline(always)]
    fn spares_cycle_test<M: Successors, G: Evaluator<M, Cost = C>>(
        &self,
        Label { g, h }: Label<C>,
        control: &Control<'_, C, impl Sized>,
    ) -> bool {
        G::INFORMED
            && G::UNIFORM_COST.is_some()
            && g.plus(h).is_ok_and(|f| Self::is_at_fringe(self.threshold, f))
            && !control.limits_paths()
    }

    /// Whether `f` is at most two moves short of `threshold`.
    #[inline(always)]
    pub(super) fn is_at_fringe(threshold: C, f: C) -> bool {
        f.key() + 2 >= threshold.key()
    }

    #[inline(always)]
    fn save(&mut self, at: &mut Visit<'_, impl Successors, Label<C>>) {
        at.save_path();
        self.best = at.label;
    }

    /// Whether `f` is within the threshold. If not, it may be the next one.
    #[inline(always)]
    fn is_within(&mut self, f: C) -> bool {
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
    fn weigh<M: Successors, G: Evaluator<M, Cost = C>>(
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

impl<S: State, A: Clone, C: Cost, G: Clone> IterativeDeepening<S, A, C, G> {
    /// Searches what is left of the round. `delegate` sees each state down to `delegated_depth`
    /// first, and tells whether it has dealt with it and all that lies below it.
    #[inline(always)]
    pub(crate) fn finish_round<M, O: ObserverOf<Self>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, O>,
        delegated_depth: usize,
        mut delegate: impl FnMut(
            &mut Visit<'_, M, Label<C>>,
            &mut Progress<C>,
            &mut Control<'_, C, O>,
        ) -> Result<bool, Error>,
    ) -> Result<End, Error>
    where
        M: Termination<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
    {
        let Self { traversal, progress, sweep, .. } = self;
        let may_sweep = model.as_in_place().is_some()
            && !model.dead_ends_are_terminal()
            && !control.observer.watches()
            && control.meter.max_memory().is_none();
        // The depth of the ancestor at which a sweep gave up. Those below it would do so too.
        let mut unswept = usize::MAX;
        let found = traversal.run(
            model,
            #[inline(always)]
            |at| {
                if delegate(at, progress, control)? {
                    return Ok(Continue(()));
                }
                if may_sweep && (delegated_depth..=unswept).contains(&at.depth) {
                    unswept = usize::MAX;
                    if let Some(action) = at.action
                        && progress.spares_cycle_test::<M, G>(at.label, control)
                    {
                        let root = Root { state: &mut *at.state, action, label: at.label };
                        let Control { stats, meter, .. } = control;
                        if sweep.run::<M, G>(model, root, progress, stats, meter) {
                            return Ok(Continue(()));
                        }
                        unswept = at.depth;
                    }
                }
                progress.visit::<M, G>(model, at, control)
            },
        )?;
        Ok(found.unwrap_or(End::Exhausted))
    }

    /// Raises the threshold and begins another round, unless the last one pruned nothing.
    pub(crate) fn next_round<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        M: Successors<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
    {
        control.check_cutoff()?;
        let Some(threshold) = self.progress.next_threshold.take() else { return Ok(false) };
        self.progress.threshold = threshold;
        control.raise_bound(threshold)?;
        control.exceeded_limit(0, threshold).map_or(Ok(()), Err)?;
        self.begin_round(model);
        Ok(true)
    }

    pub(crate) fn begin_round(&mut self, model: &impl Successors<State = S, Action = A>) {
        let within = self.starts.iter().filter(|&&(_, h)| self.progress.is_within(h));
        let labelled = within.map(|&(ref start, h)| (start.clone(), Label { g: C::ZERO, h }));
        self.traversal.start(model, labelled);
    }
}

impl<S, A, C: Cost, G> Default for IterativeDeepening<S, A, C, G> {
    fn default() -> Self {
        Self {
            starts: Vec::new(),
            traversal: Traversal::default(),
            progress: Progress::default(),
            sweep: Sweep::default(),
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

impl<M: Termination, C: Cost, G: Evaluator<M, Cost = C>> Solves<M>
    for IterativeDeepening<M::State, M::Action, C, G>
{
    fn checks(model: &M) -> Audit<'_, M> {
        G::checks(Audit::new(model))
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.starts.clear();
        self.progress = Progress::default();
        let mut closest = None;
        for start in starts {
            let h = G::h(model, start)?;
            if closest.is_none() || h < self.progress.best.h {
                (self.progress.next_threshold, self.progress.best.h) = (Some(h), h);
                closest = Some(start);
            }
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
        loop {
            let end = self.finish_round(model, control, 0, |_, _, _| Ok(false))?;
            if end == End::Found || !self.next_round(model, control)? {
                return Ok(end);
            }
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        self.traversal.saved_path(|_| self.progress.best.g)
    }
}
