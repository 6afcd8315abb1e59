//! Iterative deepening: depth-first rounds that prune where f = g + h is over a threshold. Each
//! round's threshold is the lowest f that the last one pruned.
//!
//! There is no table of states. A path is dropped where it closes a cycle, so a round ends even where
//! a cycle costs nothing, and a finite space is exhausted.

use std::marker::PhantomData;
use std::ops::ControlFlow::Continue;

use super::round::{Label, Progress};
use super::sweep::{Root, Sweep};
use super::traversal::Traversal;
use super::visit::Visit;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, Evaluator, Informed, ObserverOf, PathOf, Searcher, Solves,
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
                        && progress.may_skip_cycle_test::<M, G>(at.label, control)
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
