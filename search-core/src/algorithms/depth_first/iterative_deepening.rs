//! Iterative deepening, which is IDA* if there is a heuristic.
//!
//! The search runs in rounds. Each [`Round`] is a depth-first traversal that prunes a move if its f
//! = g + h is over a threshold. The first threshold is the lowest h of a start, and each later
//! threshold is the lowest f that the round before pruned.
//!
//! By default there is no table of states. The search drops a path that returns to one of its own
//! states. So a round ends even if a cycle costs nothing, and the search ends in any finite space.

use std::ops::Range;

use super::round::{Costs, Round};
use super::transpositions::Transpositions;
use super::traversal::{ALL_DEPTHS, Reached, Traversal};
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, Evaluator, Informed, ObserverOf, PathOf, Replay, Searcher,
    Solves,
};
use crate::model::{Cost, Error, State, Successors, Sum, Termination};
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
    /// path as without the table. [`max_memory`](Self::max_memory) counts all the entries from the start.
    /// A search gives [`Error::TableTooLarge`] if there is not enough
    /// memory for the entries.
    #[doc(alias("tt", "cache"))]
    pub fn transposition_table(mut self, entries: usize) -> Self {
        self.engine.round.transpositions = Transpositions::new(entries);
        self
    }
}

/// `G` is the [`Evaluator`] that gives g and h: the depth and zero for [`Iddfs`], and the model's
/// costs and heuristic for [`IdaStar`].
#[derive(Clone, Debug)]
pub struct IterativeDeepening<S, A, C: Cost, G> {
    /// Each start, with its h.
    starts: Vec<(S, C)>,
    pub(crate) traversal: Traversal<S, A, Costs<C>>,
    pub(crate) round: Round<S, C, G>,
}

impl<M: Termination, C: Cost, G: Evaluator<M, Cost = C>> Solves<M>
    for IterativeDeepening<M::State, M::Action, C, G>
{
    fn checks(model: &M) -> Audit<'_, M> {
        G::pruning_checks(G::checks(Audit::new(model)))
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        G::accept(model)?;
        self.starts.clear();
        for start in starts {
            self.starts.push((start.clone(), G::h(model, start)?));
        }
        let closest = self.starts.iter().min_by_key(|(_, h)| Sum::of(*h));
        let closest = closest.map(|&(ref start, h)| (start, Costs { g: Sum::ZERO, h }));
        self.round.begin_search(closest.map(|(_, costs)| costs));
        self.traversal.saved.reset(closest);
        self.traversal.start([]);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        while !self.traversal.is_over() || self.next_round::<M>(control)? {
            if self.search(model, control, ALL_DEPTHS)? == Reached::Goal {
                return Ok(End::Found);
            }
        }
        Ok(End::Exhausted)
    }

    fn path(&self, _: &mut Replay<'_, M, Self::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        Ok(self.traversal.saved.to_path(|costs, _| costs.g.value()))
    }
}

impl<S: State, A: Clone, C: Cost, G: Clone> IterativeDeepening<S, A, C, G> {
    /// Goes on with the round. See [`Traversal::run`].
    pub(crate) fn search<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
        depths: Range<usize>,
    ) -> Result<Reached, Error>
    where
        G: Evaluator<M, Cost = C>,
    {
        loop {
            let reached = self.traversal.run(model, &mut self.round, control, depths.clone())?;
            // If estimates are too high, a cycle that was not tested for can lead to a goal.
            let is_in_doubt = reached == Reached::Goal && self.round.skips_tests();
            if !is_in_doubt || !self.traversal.has_cycle()? {
                return Ok(reached);
            }
            self.traversal.back_up();
        }
    }

    /// Raises the threshold and begins another round, unless the last round pruned nothing.
    pub(crate) fn next_round<M: Successors>(
        &mut self,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        G: Evaluator<M, Cost = C>,
    {
        let Some(threshold) = self.round.findings.next_threshold.take() else { return Ok(false) };
        // No path costs less than the threshold. So if that is over the cost limit, the search stops.
        control.raise_bound(threshold.value())?;
        control.check_path(0, threshold.value())?;
        self.round.begin::<M, _>(threshold, control);
        self.restart_round();
        Ok(true)
    }

    /// Goes back to the first start whose h is within the threshold.
    pub(crate) fn restart_round(&mut self) {
        let within = self.starts.iter().filter(|&&(_, h)| self.round.admits(Sum::of(h)));
        self.traversal
            .start(within.map(|&(ref start, h)| (start.clone(), Costs { g: Sum::ZERO, h })));
    }
}

impl<S, A, C: Cost, G> Default for IterativeDeepening<S, A, C, G> {
    fn default() -> Self {
        Self { starts: Vec::new(), traversal: Traversal::default(), round: Round::default() }
    }
}

impl<S: State, A: Clone, C: Cost, G: Clone> Algorithm for IterativeDeepening<S, A, C, G> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = Hashed;
}
