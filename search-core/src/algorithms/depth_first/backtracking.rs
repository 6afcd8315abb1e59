//! Backtracking: tries every simple path in turn, and remembers only the one that it is on.

use super::traversal::{ALL_DEPTHS, Reached, Traversal};
use super::visitor::{Halt, Place, Step, Verdict, Visitor};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Replay, Searcher, Solves};
use crate::model::{Error, Scope, State, Termination, distinct};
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
    traversal: Traversal<S, A, ()>,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// How many different depths the search has reached. Until there is a solution, the saved path
    /// is the first of the deepest ones.
    depths: usize,
    /// Whether the path ends at a goal that has been reported, and whose moves are still to be tried.
    is_passing_goal: bool,
}

impl<S: State, A: Clone> Backtrack<S, A> {
    /// Searches on to the next solution in `scope`, and calls `is_wanted`. If that gives `false`, it
    /// goes on.
    pub(crate) fn search(
        &mut self,
        model: &impl Termination<State = S, Action = A>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
        scope: Scope,
        is_wanted: impl FnMut() -> bool,
    ) -> Result<End, Error> {
        let mut rules = Rules { progress: self.progress, scope, is_wanted };
        let reached = self.traversal.run(model, &mut rules, control, ALL_DEPTHS);
        self.progress = rules.progress;
        if reached? == Reached::End {
            return Ok(End::Exhausted);
        }
        if !self.progress.is_passing_goal {
            self.traversal.back_up();
        }
        Ok(End::Found)
    }

    pub(crate) fn saved_path(&self) -> Option<PathOf<Self>> {
        self.traversal.saved.to_path(|(), moves| moves as u32)
    }
}

struct Rules<F> {
    progress: Progress,
    scope: Scope,
    is_wanted: F,
}

impl<F: FnMut() -> bool> Rules<F> {
    #[inline(always)]
    fn wants_goal_at(&mut self, depth: usize) -> bool {
        depth >= self.scope.shortest && (self.is_wanted)()
    }
}

impl<M: Termination, F: FnMut() -> bool> Visitor<M> for Rules<F> {
    type Label = ();
    type Cost = u32;

    #[inline(always)]
    fn label(&mut self, step: &mut Step<'_, M, ()>) -> Result<Option<()>, Error> {
        // A path of the greatest length is expanded only to see whether it is a dead end.
        let is_too_long =
            step.from.model.dead_ends_are_terminal() && step.from.depth == self.scope.longest;
        Ok((!step.is_back && !is_too_long).then_some(()))
    }

    #[inline(always)]
    fn enter<O>(
        &mut self,
        Place { model, state, depth, .. }: Place<'_, M, ()>,
        control: &mut Control<'_, u32, O>,
    ) -> Result<Verdict<u32>, Halt> {
        // The cost is the number of moves here, so the limits need checking only at a new depth.
        if depth == self.progress.depths {
            if !control.allows(depth, depth as u32) {
                return Ok(Verdict::Leave);
            }
            self.progress.depths += 1;
            return Err(Halt::Record);
        }
        let is_longest = depth == self.scope.longest;
        if model.is_terminal(state) {
            let passes = self.scope.passes_goals && !is_longest;
            if !self.progress.is_passing_goal {
                self.progress.is_passing_goal = passes;
                if self.wants_goal_at(depth) {
                    return Err(Halt::Goal);
                }
            }
            if !passes {
                return Ok(Verdict::Leave);
            }
        } else if is_longest && !model.dead_ends_are_terminal() {
            return Ok(Verdict::Leave);
        }
        Ok(Verdict::Expand(depth as u32))
    }

    #[inline(always)]
    fn expand(&mut self, _: Place<'_, M, ()>) -> Result<(), Error> {
        self.progress.is_passing_goal = false;
        Ok(())
    }

    fn dead_end<O>(&mut self, at: Place<'_, M, ()>, _: &Control<'_, u32, O>) -> Result<(), Halt> {
        // A terminal state has been reported already.
        let is_wanted = !at.model.is_terminal(at.state) && self.wants_goal_at(at.depth);
        if is_wanted { Err(Halt::Goal) } else { Ok(()) }
    }
}

impl<S, A> Default for Backtrack<S, A> {
    fn default() -> Self {
        Self { traversal: Traversal::default(), progress: Progress::default() }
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

    fn begin(&mut self, _: &M, starts: &[M::State]) -> Result<(), Error> {
        self.progress = Progress::default();
        self.traversal.saved.reset(starts.first().map(|start| (start, ())));
        self.traversal.start(distinct(starts).map(|start| (start.clone(), ())));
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
        Ok(self.saved_path())
    }
}
