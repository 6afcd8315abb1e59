//! Depth-first branch and bound: backtracking that prunes whatever cannot beat the best solution so far.

use super::closed_list::ClosedList;
use super::scoreboard::{Prospect, Score, Scoreboard};
use crate::algorithms::depth_first::{
    ALL_DEPTHS, Frame, Halt, Place, Reached, Step, Traversal, Verdict, Visitor, cold_path,
    limits_paths,
};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Replay, Searcher, Solves, Stats};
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

/// To update the bound, the search has the model list the moves on its path again. It may look at one
/// move for each so many that it has generated since the last update.
const MOVES_PER_LOOK: u64 = 16;
/// It may always look at this many more.
const FREE_LOOKS: u64 = 32;
/// Once its time is up, the search cannot update the bound. So it also does that as it goes: after
/// this many expansions, or after a quarter more than it has made.
const EXPANSIONS_PER_PROOF: u64 = 4096;

#[derive(Clone, Debug)]
pub struct DepthFirstBound<S, A, C: Cost, T> {
    rules: Rules<S, C, T>,
    /// Its saved path is the incumbent.
    traversal: Traversal<S, A, Label<C>>,
    /// The best prospect of the starts. A solution that reaches it is optimal. Later bounds are
    /// tighter, but they depend on where the search has paused, and the result must not.
    ideal: Prospect<C>,
    /// The count of generated moves when the bound was last updated.
    last_proof: u64,
}

/// A [`Score`] as just two numbers, so that the recursion passes it in registers.
#[derive(Clone, Copy, Debug)]
struct Label<C: Cost> {
    g: SignedSum<C>,
    /// The type's highest value stands for no bound. To forget a bound that high is always safe.
    bound: C,
}

impl<C: Cost> Label<C> {
    #[inline(always)]
    fn of(Score { g, bound }: Score<C>) -> Self {
        Self { g, bound: bound.unwrap_or(C::RANGE[1]) }
    }

    #[inline(always)]
    fn bound(self) -> Option<C> {
        (self.bound < C::RANGE[1]).then_some(self.bound)
    }

    #[inline(always)]
    fn prospect(self) -> Prospect<C> {
        Score { g: self.g, bound: self.bound() }.prospect()
    }
}

#[derive(Clone, Debug)]
struct Rules<S, C: Cost, T> {
    board: Scoreboard<C>,
    closed: ClosedList<S, C, T>,
    /// The count of expansions at which the search pauses to update the bound.
    next_proof: u64,
    /// The count of expansions from which `enter` has more to check: the pause, a start or a limit.
    careful_from: u64,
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
            let score = Score::new(SignedSum::ZERO, model.score_bound(start))?;
            Ok((start.clone(), Label::of(score)))
        };
        (self.rules.board, self.last_proof) = (Scoreboard::new(model.score_sense()), 0);
        self.rules.next_proof = EXPANSIONS_PER_PROOF;
        self.rules.closed.clear();
        self.traversal.saved.reset(None);
        self.traversal.start(starts.iter().map(scored).collect::<Result<Vec<_>, Error>>()?);
        self.ideal = best_of(&self.traversal.starts, model.score_sense());
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        self.rules.board.prove(self.ideal, control);
        if !self.rules.board.is_promising(self.ideal) {
            return self.rules.board.conclude(control);
        }
        loop {
            let has_starts = !self.traversal.starts.is_empty();
            self.rules.careful_from =
                if has_starts || limits_paths(control) { 0 } else { self.rules.next_proof };
            match self.traversal.run(model, &mut self.rules, control, ALL_DEPTHS) {
                Ok(Reached::End) => return self.rules.board.conclude(control),
                Ok(Reached::Goal) => {
                    self.traversal.back_up();
                    return Ok(End::Improved);
                }
                Ok(Reached::Pause) => self.prove(model, control),
                Err(stop @ Error::Stopped(_)) => {
                    self.prove(model, control);
                    return Err(stop);
                }
                Err(error) => return Err(error),
            }
        }
    }

    fn path(&self, _: &mut Replay<'_, M, Self::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        Ok(self.traversal.saved.to_path(|score, _| score.g.value()))
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> DepthFirstBound<S, A, C, T> {
    /// Tightens the bound to the best that the untried moves might reach.
    fn prove<M>(&mut self, model: &M, control: &mut Control<'_, C, impl ObserverOf<Self>>)
    where
        M: Objective<State = S, Action = A, Cost = C>,
    {
        let Stats { expanded, generated, .. } = control.stats();
        let mut looks = FREE_LOOKS + (generated - self.last_proof) / MOVES_PER_LOOK;
        self.last_proof = generated;
        self.rules.next_proof = expanded + EXPANSIONS_PER_PROOF.max(expanded / 4);
        let untried = self.untried(model, |count| {
            looks = looks.saturating_sub(count as u64);
            looks > 0 && control.poll().is_ok()
        });
        self.rules.board.prove(untried, control);
    }

    /// The best prospect of all that is left to try. It asks `may_look` before it reads some starts or
    /// moves. A state whose moves it cannot read stands for everything below it.
    fn untried<M>(&self, model: &M, mut may_look: impl FnMut(usize) -> bool) -> Prospect<C>
    where
        M: Objective<State = S, Action = A, Cost = C>,
    {
        let (sense, Traversal { starts, path, .. }) = (model.score_sense(), &self.traversal);
        if !may_look(starts.len()) {
            return self.ideal;
        }
        let mut best = best_of(starts, sense);
        for Frame { state, label, tried, .. } in path {
            let whole = best.or_better(label.prospect(), sense);
            let Some(tried) = tried.filter(|_| may_look(0)) else { return whole };
            for (index, (action, to)) in model.successors(state).into_iter().enumerate() {
                if index >= tried {
                    let g = label.g.plus(model.step_cost(state, &action, &to));
                    let Ok(score) = g.and_then(|g| Score::new(g, model.score_bound(&to))) else {
                        return whole;
                    };
                    best = best.or_better(score.prospect(), sense);
                }
                if !may_look(1) {
                    return whole;
                }
            }
        }
        best
    }
}

fn best_of<S, C: Cost>(starts: &[(S, Label<C>)], sense: Sense) -> Prospect<C> {
    starts
        .iter()
        .fold(Prospect::Hopeless, |best, (_, score)| best.or_better(score.prospect(), sense))
}

impl<M, C: Cost, T: Relation<M>> Visitor<M> for Rules<M::State, C, T>
where
    M: Termination + Objective<Cost = C>,
{
    type Label = Label<C>;
    type Cost = C;

    #[inline(always)]
    fn label(&mut self, step: &mut Step<'_, M, Label<C>>) -> Result<Option<Label<C>>, Error> {
        // With dominance, even the shortest cycle must be checked for whether it improves the score.
        if step.is_back && !T::IS_DOMINANCE {
            return Ok(None);
        }
        let Step { from: Place { model, state, label, .. }, action, .. } = *step;
        let gain = M::UNIFORM_COST.unwrap_or_else(|| model.step_cost(state, action, step.to()));
        let known = label.bound().filter(|_| Sum::<C>::IS_EXACT);
        let updated = known.and_then(|bound| model.score_bound_after(state, action, bound));
        let score =
            Score::new(label.g.plus(gain)?, updated.or_else(|| model.score_bound(step.to())))?;
        Ok(self.board.is_promising(score.prospect()).then(|| Label::of(score)))
    }

    fn close_cycle(&self, earlier: Label<C>, score: Label<C>) -> Result<(), Error> {
        let improves = self.board.sense.is_clearly_ahead(score.g, earlier.g);
        if T::IS_DOMINANCE && improves { Err(Error::ImprovingCycle) } else { Ok(()) }
    }

    #[inline(always)]
    fn enter<O>(
        &mut self,
        at: Place<'_, M, Label<C>>,
        control: &mut Control<'_, C, O>,
    ) -> Result<Verdict<C>, Halt> {
        let g = at.label.g;
        if self.closed.has_better(at.model, at.state, at.arrival(g)) {
            return Ok(Verdict::Duplicate);
        }

        let expanded = control.stats().expanded;
        if expanded >= self.careful_from {
            cold_path();

            // `label` has pruned every state that is not promising, unless it is a start.
            let prospect = at.label.prospect();
            if !self.board.is_promising(prospect) || !self.board.allows(at.depth, prospect, control)
            {
                return Ok(Verdict::Leave);
            }
            if expanded >= self.next_proof {
                return Err(Halt::Pause);
            }
        }
        if at.model.is_terminal(at.state) {
            cold_path();
            return self.dead_end(at, control).map(|()| Verdict::Leave);
        }
        Ok(Verdict::Expand(g.value()))
    }

    #[inline(always)]
    fn expand(&mut self, at: Place<'_, M, Label<C>>) -> Result<(), Error> {
        self.closed.insert(at.model, at.state, at.arrival(at.label.g))
    }

    #[inline(always)]
    fn dead_end<O>(
        &mut self,
        at: Place<'_, M, Label<C>>,
        control: &Control<'_, C, O>,
    ) -> Result<(), Halt> {
        if self.board.offer(at.depth, at.label.g, control) { Err(Halt::Goal) } else { Ok(()) }
    }

    fn bytes(&self) -> usize {
        self.closed.bytes()
    }
}

impl<S, A, C: Cost, T> Default for DepthFirstBound<S, A, C, T> {
    fn default() -> Self {
        Self {
            rules: Rules {
                board: Scoreboard::new(Sense::default()),
                closed: ClosedList::default(),
                next_proof: 0,
                careful_from: 0,
            },
            traversal: Traversal::default(),
            ideal: Prospect::Unbounded,
            last_proof: 0,
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> Algorithm for DepthFirstBound<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}
