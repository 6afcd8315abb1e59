//! Backtracking: tries every simple path in turn, and remembers only the one that it is on.

use super::stack::Visit;
use super::step::Step;
use super::traversal::Traversal;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Replay, Searcher, Solves};
use crate::model::{Error, Scope, State, Termination, WithoutGoals, distinct};
use crate::store::Hashed;

/// Backtracking (Golomb and Baumert, 1965): finds the first solution in the order of the model's
/// moves, in memory that grows only with the depth.
///
/// A solution is a path to a goal on which no state comes twice. Unlike [`Dfs`](crate::Dfs), this
/// searches a state again for each path that leads to it. It is fastest on a model that
/// [is acyclic](crate::Successors::is_acyclic), and can make moves [in place](crate::InPlace).
///
/// ```
/// use search_core::{Backtracking, from_fn};
///
/// // Pay 7 in coins of 5, 3 and 2.
/// let till = from_fn(|&due: &u32| [5, 3, 2].into_iter().filter_map(move |coin| Some((coin, due.checked_sub(coin)?))))
///     .with_goal(|&due| due == 0);
///
/// assert_eq!(Backtracking::new().run(&till, 7)?.found().unwrap().actions(), [5, 2]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("backtrack", "simple_paths", "exhaustive"))]
pub type Backtracking<S, A> = Searcher<Backtrack<S, A>>;

#[derive(Clone, Debug)]
pub struct Backtrack<S, A> {
    pub(crate) traversal: Traversal<S, A, ()>,
    /// How many different depths the search has reached. Until there is a solution, the saved path
    /// is the first of the deepest ones.
    depths: u32,
}

impl<S: State, A: Clone> Backtrack<S, A> {
    /// Searches on to the next solution in `scope`, and calls `is_wanted`. If that gives `false`, it
    /// goes on.
    #[inline]
    pub(crate) fn search(
        &mut self,
        model: &impl Termination<State = S, Action = A>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
        scope: Scope,
        mut is_wanted: impl FnMut() -> bool,
    ) -> Result<End, Error> {
        let Self { traversal, depths } = self;
        while traversal.label().is_some() {
            let depth = traversal.depth() as u32;
            // The cost is the number of moves here, so the limits need checking only at a depth
            // that the search has not reached before.
            if traversal.find_cycle(model, control)?.is_none()
                && (depth < *depths || control.allows(depth as usize, depth))
            {
                if depth == *depths {
                    *depths += 1;
                    traversal.save(model);
                }
                let is_goal = if depth as usize == scope.longest {
                    Self::is_goal(traversal, model, control)?
                } else {
                    let is_goal = Self::visit(traversal, model, control)? == Visit::Goal;
                    if is_goal && scope.passes_goals {
                        Self::pass_goal(traversal, model, control)?;
                    }
                    is_goal
                };
                if is_goal && depth as usize >= scope.shortest && is_wanted() {
                    traversal.save(model);
                    traversal.advance(model);
                    return Ok(End::Found);
                }
            }
            traversal.advance(model);
        }
        Ok(End::Exhausted)
    }

    /// Tests the current state for a goal, and otherwise stacks its moves.
    #[inline(always)]
    fn visit(
        traversal: &mut Traversal<S, A, ()>,
        model: &impl Termination<State = S, Action = A>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Visit, Error> {
        let forward = |step: &mut Step<'_, _>| Ok((!step.is_back).then_some(()));
        traversal.visit(model, control, traversal.depth() as u32, || 0, forward)
    }

    /// Tests the current state for a goal, and stacks no moves.
    #[inline(never)]
    fn is_goal(
        traversal: &mut Traversal<S, A, ()>,
        model: &impl Termination<State = S, Action = A>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<bool, Error> {
        if !model.dead_ends_are_terminal() {
            return Ok(model.is_terminal(traversal.state(model)));
        }
        let depth = traversal.depth() as u32;
        Ok(traversal.visit(model, control, depth, || 0, |_| Ok(None))? == Visit::Goal)
    }

    /// Stacks the moves of the current state, which is a goal.
    #[inline(never)]
    fn pass_goal(
        traversal: &mut Traversal<S, A, ()>,
        model: &impl Termination<State = S, Action = A>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<(), Error> {
        // A goal that is not terminal is a dead end, and has been expanded already.
        if model.is_terminal(traversal.state(model)) {
            _ = Self::visit(traversal, &WithoutGoals(model), control)?;
        }
        Ok(())
    }
}

impl<S, A> Default for Backtrack<S, A> {
    fn default() -> Self {
        Self { traversal: Traversal::default(), depths: 0 }
    }
}

impl<S: State, A: Clone> Algorithm for Backtrack<S, A> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = Hashed;
}

impl<M: Termination> Solves<M> for Backtrack<M::State, M::Action> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model)
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        self.depths = 0;
        self.traversal.reset(starts.first());
        self.traversal.start(model, distinct(starts).map(|start| (start.clone(), ())));
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        self.search(model, control, Scope::USUAL, || true)
    }

    fn path(&self, _: &mut Replay<'_, M, Self::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        Ok(self.traversal.saved_path(|moves| moves as u32))
    }
}
