//! Depth-first branch and bound: backtracking that prunes what cannot beat the incumbent.

use std::ops::ControlFlow::{Break, Continue};

use super::pareto_set::ParetoSet;
use super::scoreboard::{Prospect, Scoreboard};
use crate::algorithms::depth_first::{Edge, Traversal};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Cost, Error, Objective, Sense, State, Termination};
use crate::store::{Hashed, Relation};

/// Depth-first branch and bound: finds a path with the best score of an [`Objective`], among those
/// on which no state comes twice. It prunes by the model's [bound](Objective::score_bound), if there is
/// one, and tries moves in the model's order, so list the most promising first.
///
/// Its memory grows only with the depth, and it searches a state again for each path that leads
/// to it. Made by [`with_dominance`](Searcher::with_dominance), it keeps the states that it expands
/// and prunes those that they dominate; then no cycle may improve the score.
///
/// It is anytime, in the way that [`Cabs`](crate::Cabs) describes.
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

#[derive(Clone, Debug)]
pub struct DepthFirstBound<S, A, C, T> {
    board: Scoreboard<C>,
    /// Its saved path is the incumbent.
    traversal: Traversal<S, A, Label<C>>,
    closed: ParetoSet<S, Reach<C>, T>,
}

/// How a state was reached.
#[derive(Clone, Copy, Debug)]
struct Reach<C> {
    g: C,
    depth: usize,
}

#[derive(Clone, Copy, Debug)]
struct Label<C> {
    g: C,
    bound: Option<C>,
    prospect: Prospect<C>,
}

impl<C: Cost> Label<C> {
    #[inline]
    fn new(g: C, bound: Option<C>) -> Result<Self, Error> {
        Ok(Self { g, bound, prospect: Prospect::new(g, bound)? })
    }

    /// The label of the state that `edge` leads to, which is made only if the model needs it.
    #[inline(always)]
    fn after<M: Objective<Cost = C>>(
        self,
        model: &M,
        edge: &mut Edge<'_, M>,
    ) -> Result<Self, Error> {
        let (from, action) = (edge.from, edge.action);
        let step = M::UNIFORM_COST.unwrap_or_else(|| model.step_cost(from, action, edge.to()));
        let updated = self.bound.and_then(|bound| model.score_bound_after(from, action, bound));
        Self::new(self.g.signed_plus(step)?, updated.or_else(|| model.score_bound(edge.to())))
    }
}

impl<M: Termination + Objective, T: Relation<M>> Solves<M>
    for DepthFirstBound<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).objective().relation::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        let labelled = |start: &M::State| {
            Ok((start.clone(), Label::new(M::Cost::default(), model.score_bound(start))?))
        };
        self.board = Scoreboard::new(model.score_sense());
        self.closed.clear();
        self.traversal.reset(None);
        self.traversal
            .start(model, starts.iter().map(labelled).collect::<Result<Vec<_>, Error>>()?);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        if self.board.incumbent().is_none() {
            self.prove(control);
        }
        self.search(model, control).inspect_err(|error| {
            if let Error::Stopped(_) = error {
                self.prove(control);
            }
        })
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let score = self.board.incumbent()?;
        self.traversal.saved_path(|_| score)
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> DepthFirstBound<S, A, C, T> {
    #[inline]
    fn search<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error>
    where
        M: Termination<State = S, Action = A> + Objective<Cost = C>,
        T: Relation<M>,
    {
        let Self { board, traversal, closed } = self;
        let end = traversal.run(
            model,
            #[inline(always)]
            |at| {
                let (label @ Label { g, prospect, .. }, depth) = (at.label, at.depth);
                if at.closes_cycle() {
                    at.drop_duplicate(control);
                    return Ok(Continue(()));
                }
                // A deeper state cannot stand in for this one if the depth is limited.
                let reach = Reach { g, depth: control.budget.max_depth.map_or(0, |_| depth) };
                let is_no_worse = |a: &Reach<C>, b: &Reach<C>| {
                    a.depth <= b.depth && !model.score_sense().is_better(b.g, a.g)
                };
                let mut is_goal = model.is_terminal(at.state);
                if is_goal || !board.is_promising(prospect) {
                    // There is nothing to expand.
                } else if closed.dominates(model, at.state, &reach, is_no_worse) {
                    at.drop_duplicate(control);
                } else if board.allows(depth, prospect, control) {
                    control.check_budget(|| at.bytes() + closed.bytes())?;
                    closed.insert(model, at.state, reach, is_no_worse)?;
                    let has_moves = at.expand(control, g, |edge| {
                        if edge.is_back {
                            return Ok(None);
                        }
                        let child = label.after(model, edge)?;
                        Ok(board.is_promising(child.prospect).then_some(child))
                    })?;
                    is_goal = !has_moves && model.dead_ends_are_terminal();
                }
                if is_goal && board.offer(depth, g, control) {
                    at.save_path();
                    return Ok(Break(Ok(End::Improved)));
                }
                // A long run of states may pass with no expansion.
                match control.meter.poll() {
                    Err(reason) if !at.has_queued() => Ok(Break(Err(reason.into()))),
                    _ => Ok(Continue(())),
                }
            },
        )?;
        end.unwrap_or_else(|| board.conclude(control))
    }

    /// Tightens the dual bound to what the untried moves might reach.
    fn prove(&mut self, control: &mut Control<'_, C, impl ObserverOf<Self>>) {
        let sense = self.board.sense;
        let untried = self.traversal.labels().map(|label| label.prospect);
        self.board.prove(untried.fold(Prospect::Hopeless, |a, b| a.or(b, sense)), control);
    }
}

impl<S, A, C: Cost, T: Default> Default for DepthFirstBound<S, A, C, T> {
    fn default() -> Self {
        let (traversal, closed) = Default::default();
        Self { board: Scoreboard::new(Sense::default()), traversal, closed }
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> Algorithm for DepthFirstBound<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}
