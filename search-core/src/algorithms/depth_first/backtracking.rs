//! Backtracking: tries every simple path in turn, and remembers only the one that it is on.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::stack::Visit;
use super::step::Step;
use super::traversal::Traversal;
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Error, State, Termination};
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
    /// How many different depths the search has reached. Until there is a solution, the saved path
    /// is the first of the deepest ones.
    depths: u32,
}

impl<S: State, A: Clone> Backtrack<S, A> {
    /// Searches on to the next solution, and calls `is_wanted`. If that gives `false`, it goes on.
    #[inline]
    pub(crate) fn search(
        &mut self,
        model: &impl Termination<State = S, Action = A>,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
        mut is_wanted: impl FnMut() -> bool,
    ) -> Result<End, Error> {
        let Self { traversal, depths } = self;
        while traversal.label().is_some() {
            let depth = traversal.depth() as u32;
            // Cost is the number of moves here, so only a new record depth can be over a limit.
            if traversal.find_cycle(model, control)?.is_none()
                && (depth < *depths || control.allows(depth as usize, depth))
            {
                if depth == *depths {
                    *depths += 1;
                    traversal.save(model);
                }
                let forward = |step: &mut Step<'_, _>| Ok((!step.is_back).then_some(()));
                if traversal.visit(model, control, depth, || 0, forward)? == Visit::Goal
                    && is_wanted()
                {
                    traversal.save(model);
                    traversal.advance(model);
                    return Ok(End::Found);
                }
            }
            traversal.advance(model);
        }
        Ok(End::Exhausted)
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
        // A start that is given twice must not have its solutions counted twice.
        let mut seen = HashSet::with_hasher(FixedState::default());
        let distinct = starts.iter().filter(|&start| starts.len() == 1 || seen.insert(start));
        self.depths = 0;
        self.traversal.reset(starts.first());
        self.traversal.start(model, distinct.map(|start| (start.clone(), ())));
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        self.search(model, control, || true)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        self.traversal.saved_path(|moves| moves as u32)
    }
}
