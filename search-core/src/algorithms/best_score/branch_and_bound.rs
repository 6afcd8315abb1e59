//! Depth-first branch and bound: backtracking that prunes whatever cannot beat the best solution so far.

use super::closed_list::ClosedList;
use super::scoreboard::{Prospect, Score, Scoreboard};
use crate::algorithms::depth_first::{Arrival, Step, Traversal, Visit};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Replay, Searcher, Solves};
use crate::model::{Arithmetic, Cost, Error, Objective, Sense, SignedSum, State, Sum, Termination};
use crate::store::{Hashed, Relation};

/// Depth-first branch and bound: finds the path with the best score of an [`Objective`], among the
/// paths that visit no state twice. It prunes by the model's [bound](Objective::score_bound), if there
/// is one. It tries moves in the model's order, so list the most promising move first.
///
/// Its memory grows only with the depth, but it searches a state again for each path to that state.
///
/// A searcher made by [`with_dominance`](Searcher::with_dominance) stores the states that it
/// expands, and prunes the states that they dominate. Its memory then grows with the search. That
/// pruning would be wrong if a cycle improved the score, so such a cycle is an
/// [`Error::ImprovingCycle`].
///
/// Like [`Cabs`](crate::Cabs), this search can be stopped at any time for its best solution so far.
///
/// A. H. Land and A. G. Doig, "An automatic method of solving discrete programming problems", 1960.
///
/// ```
/// use search_core::{BranchAndBound, from_fn};
///
/// // The longest way across a 3×3 grid that enters no cell twice.
/// let grid = from_fn(|&(x, y): &(i8, i8)| {
///     let around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
///     around.into_iter().filter(|(x, y)| (0..3).contains(x) && (0..3).contains(y)).map(|to| ((), to))
/// })
/// .with_goal(|&cell| cell == (2, 2))
/// .maximize();
///
/// assert_eq!(BranchAndBound::new().run(&grid, (0, 0))?.found().unwrap().cost(), 8);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("dfbnb", "longest_path", "anytime"))]
pub type BranchAndBound<S, A, C = u32, T = Hashed> = Searcher<DepthFirstBound<S, A, C, T>>;

/// Updating the bound reads every untried move. Doing so at each pause would take quadratic time,
/// so the search may read only this many untried moves for each move that it generates.
const LOOKS_PER_MOVE: u64 = 16;

#[derive(Clone, Debug)]
pub struct DepthFirstBound<S, A, C: Cost, T> {
    board: Scoreboard<C>,
    /// Its saved path is the incumbent.
    traversal: Traversal<S, A, Score<C>>,
    closed: ClosedList<S, C, T>,
    /// The best prospect of the starts. A solution that reaches it is optimal. Later bounds are
    /// tighter, but they depend on where the search has paused, and the result must not.
    ideal: Prospect<C>,
    /// The bound is not updated again until this many moves have been generated.
    next_proof: u64,
}

impl<M: Termination + Objective, T: Relation<M>> Solves<M>
    for DepthFirstBound<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).objective().relation::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        M::Cost::require_number()?;
        let scored = |start: &M::State| {
            Ok((start.clone(), Score::new(SignedSum::ZERO, model.score_bound(start))?))
        };
        (self.board, self.next_proof) = (Scoreboard::new(model.score_sense()), 0);
        self.closed.clear();
        self.traversal.reset(None);
        self.traversal.start(model, starts.iter().map(scored).collect::<Result<Vec<_>, Error>>()?);
        self.ideal = self.untried(model).0;
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        if self.board.incumbent.is_none() {
            self.prove(model, control);
        }
        if !self.board.is_promising(self.ideal) {
            return self.board.conclude(control);
        }
        let end = self.search(model, control);
        if let Err(Error::Stopped(_)) = end {
            self.prove(model, control);
        }
        end
    }

    fn path(&self, _: &mut Replay<'_, M, Self::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        Ok(self.board.incumbent.and_then(|score| self.traversal.saved_path(|_| score.value())))
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> DepthFirstBound<S, A, C, T> {
    /// Searches on to the next solution that is better than the incumbent.
    fn search<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error>
    where
        M: Termination<State = S, Action = A> + Objective<Cost = C>,
        T: Relation<M>,
    {
        while let Some(&Score { g, bound }) = self.traversal.label() {
            let (score, depth) = (&Score { g, bound }, self.traversal.depth());
            let arrival = self.traversal.arrival(g, control);
            // The incumbent may have improved since this move was stacked.
            if self.board.is_promising(score.prospect())
                && !self.is_duplicate(model, arrival, control)?
                && self.board.allows(depth, score.prospect(), control)
            {
                let Self { board, traversal, closed, .. } = self;
                let visit = traversal.visit(
                    model,
                    control,
                    score.g.value(),
                    || closed.bytes(),
                    #[inline(always)]
                    |step| {
                        let child = Self::score_after(model, score, step)?;
                        Ok(child.filter(|child| board.is_promising(child.prospect())))
                    },
                )?;
                if visit == Visit::Expanded {
                    closed.insert(model, traversal.state(model), arrival)?;
                } else if board.offer(depth, score.g, control) {
                    traversal.save(model);
                    traversal.advance(model);
                    return Ok(End::Improved);
                }
            }
            self.traversal.advance(model);
            control.poll()?;
        }
        self.board.conclude(control)
    }

    /// The score after `step`, unless the step leads straight back.
    #[inline(always)]
    fn score_after<M: Objective<Cost = C>>(
        model: &M,
        parent: &Score<C>,
        step: &mut Step<'_, M>,
    ) -> Result<Option<Score<C>>, Error>
    where
        T: Relation<M>,
    {
        // With dominance, even the shortest cycle must be checked for whether it improves the score.
        if step.is_back && !T::IS_DOMINANCE {
            return Ok(None);
        }
        let (from, action) = (step.from, step.action);
        let gain = M::UNIFORM_COST.unwrap_or_else(|| model.step_cost(from, action, step.to()));
        let g = parent.g.plus(gain)?;
        let updated = parent
            .bound
            .filter(|_| Sum::<C>::IS_EXACT)
            .and_then(|bound| model.score_bound_after(from, action, bound));
        Score::new(g, updated.or_else(|| model.score_bound(step.to()))).map(Some)
    }

    /// Whether the current state closes a cycle, or a closed state dominates it.
    #[inline(always)]
    fn is_duplicate<M: Objective<State = S, Action = A, Cost = C>>(
        &mut self,
        model: &M,
        arrival: Arrival<SignedSum<C>>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        T: Relation<M>,
    {
        if let Some(earlier) = self.traversal.find_cycle(model, control)? {
            let improves = self.board.sense.is_clearly_ahead(arrival.g, earlier.g);
            return if T::IS_DOMINANCE && improves { Err(Error::ImprovingCycle) } else { Ok(true) };
        }
        let is_dominated = self.closed.has_better(model, self.traversal.state(model), arrival);
        if is_dominated {
            self.traversal.report_duplicate(model, control);
        }
        Ok(is_dominated)
    }

    /// The best prospect of the untried moves, and their number.
    fn untried(&self, model: &impl Objective) -> (Prospect<C>, u64) {
        self.traversal.labels().fold((Prospect::Hopeless, 0), |(best, count), score| {
            (best.or_better(score.prospect(), model.score_sense()), count + 1)
        })
    }

    /// Tightens the bound to the best that the untried moves might reach.
    fn prove(
        &mut self,
        model: &impl Objective,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) {
        let generated = control.stats().generated;
        if generated >= self.next_proof {
            let (untried, looks) = self.untried(model);
            self.board.prove(untried, control);
            self.next_proof = generated + looks / LOOKS_PER_MOVE;
        }
    }
}

impl<S, A, C: Cost, T> Default for DepthFirstBound<S, A, C, T> {
    fn default() -> Self {
        Self {
            board: Scoreboard::new(Sense::default()),
            traversal: Traversal::default(),
            closed: ClosedList::default(),
            ideal: Prospect::Unbounded,
            next_proof: 0,
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> Algorithm for DepthFirstBound<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}
