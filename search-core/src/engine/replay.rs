//! Where every path comes from.
//!
//! A table stores each state's parent, but no actions. A dense table does not store the states either.
//! To make a path, the search follows the parents back to a start, and then *replays* that chain in the model.
//! From the real start, it takes the cheapest move to the next state of the chain, again and again.
//!
//! So a path always consists of real moves. That holds even if the table has canonical forms, or if
//! the state's `Eq` takes mirror images to be equal, or if half of the chain was found backwards. If
//! the model has no such move, the result is an error.

use std::time::Duration;

use super::evaluator::Evaluator;
use super::expansion::{Symmetry, find_move};
use super::ledger::Ledger;
use super::trail::Trail;
use crate::limits::Instant;
use crate::model::{Cost, Error, Path, Reason, Sense, Successors, Sum, Termination};
use crate::store::{NodeId, Tree};

type PathIn<M, C> = Path<<M as Successors>::State, <M as Successors>::Action, C>;

/// Makes the real path that an algorithm's chain of states stands for.
pub struct Replay<'a, M: Successors, C: Cost> {
    pub(crate) model: &'a M,
    /// The real start states.
    starts: &'a [M::State],
    symmetry: Symmetry,
    max_depth: usize,
    /// Whether the path should end at a goal.
    is_solution: bool,
    /// When to give the path as far as it has been replayed.
    deadline: Option<Instant>,
    trail: &'a mut Trail<M::State, M::Action, C>,
}

impl<M: Termination, C: Cost> Replay<'_, M, C> {
    /// The path to the state `end` of `tree`, unless that is [`NodeId::NONE`].
    #[inline(always)]
    pub(crate) fn path_to<G: Evaluator<M, Cost = C>>(
        &mut self,
        tree: &impl Tree<M, C>,
        end: NodeId,
    ) -> Result<Option<PathIn<M, C>>, Error> {
        self.unchecked_path_to::<G>(tree, end)?.map(|path| self.checked(path)).transpose()
    }

    /// The path to a state that two trees share, and from there up the `backward` tree to a goal.
    pub(crate) fn join<G: Evaluator<M, Cost = C>, T: Tree<M, C>>(
        &mut self,
        (forward, middle): (&T, NodeId),
        (backward, same_state): (&T, NodeId),
    ) -> Result<Option<PathIn<M, C>>, Error> {
        let (model, onward) = (self.model, backward.ancestry(same_state).skip(1));
        self.trail.path = None;
        self.trail.set_chain(forward, middle);
        let mut ids = self.trail.links.iter().map(|&(id, _)| id);
        let (len, Some(root)) = (ids.len() + onward.clone().count(), ids.next()) else {
            return Ok(None);
        };
        let mut path = self.start(len, |start| forward.holds(model, root, start))?;
        let mut g = Sum::ZERO;
        for (tree, id) in ids.map(|id| (forward, id)).chain(onward.map(|id| (backward, id))) {
            self.step::<G>(&mut path, &mut g, None, |state| tree.holds(model, id, state))?;
        }
        self.checked(path).map(Some)
    }

    /// The path through `states`, from a start on. If several moves lead to the next state, this takes
    /// the one whose `step_cost` is best by `sense`.
    ///
    /// # Errors
    ///
    /// [`Error::FalseSymmetry`] or [`Error::MissingMove`] if the model has no such path.
    pub fn through<'s>(
        &self,
        states: impl IntoIterator<Item = &'s M::State>,
        sense: Sense,
        step_cost: impl Fn(&M, &M::State, &M::Action, &M::State) -> C,
    ) -> Result<Option<PathIn<M, C>>, Error>
    where
        M::State: 's,
    {
        let mut states = states.into_iter();
        let Some(first) = states.next() else { return Ok(None) };
        let mut path = self.start(states.size_hint().0 + 1, |start| start == first)?;
        let mut g = Sum::ZERO;
        for next in states {
            let mut best = None::<Step<M, C>>;
            self.offer_moves(
                path.end(),
                |state| state == next,
                &step_cost,
                |step| {
                    if best.as_ref().is_none_or(|best| sense.is_better(step.cost, best.cost)) {
                        best = Some(step);
                    }
                    false
                },
            );
            self.take(&mut path, &mut g, best)?;
        }
        self.checked(path).map(Some)
    }

    /// Checks that a solution ends at its first goal. The search tested forms, or other states with the
    /// same dense index, so this fails if the model has grouped states that differ.
    #[inline(always)]
    fn checked(&self, path: PathIn<M, C>) -> Result<PathIn<M, C>, Error> {
        let (model, end) = (self.model, path.end());
        let is_dead_end = || model.successors(end).into_iter().next().is_none();
        let is_goal = || model.is_terminal(end) || model.dead_ends_are_terminal() && is_dead_end();
        let passes_goal = || {
            model.canonical_form().is_some()
                && path.states()[..path.len()].iter().any(|state| model.is_terminal(state))
        };
        if self.is_solution && (passes_goal() || !is_goal()) { Err(self.fault()) } else { Ok(path) }
    }
}

impl<'a, M: Successors, C: Cost> Replay<'a, M, C> {
    /// A replay of real states, with no limits.
    #[inline(always)]
    pub(crate) fn new(
        model: &'a M,
        starts: &'a [M::State],
        trail: &'a mut Trail<M::State, M::Action, C>,
    ) -> Self {
        let (symmetry, max_depth) = (Symmetry::Ignored, usize::MAX);
        Self { model, starts, symmetry, max_depth, is_solution: false, deadline: None, trail }
    }

    /// Takes the symmetry and the depth limit from a search.
    #[inline(always)]
    pub(crate) fn for_search(self, ledger: &Ledger<C>) -> Self {
        let max_depth = ledger.budget.max_depth.unwrap_or(usize::MAX);
        Self { symmetry: ledger.symmetry, max_depth, ..self }
    }

    #[inline(always)]
    pub(super) fn expecting_goal(self) -> Self {
        Self { is_solution: true, ..self }
    }

    /// A replay for a search that stopped for this `reason`. If the user is waiting, and the model is slow
    /// or the path very long, it gives only the beginning of the path. A solution is always whole.
    pub(super) fn after_stop(self, reason: Reason, ledger: &Ledger<C>) -> Self {
        const GRACE: Duration = Duration::from_millis(50);
        let is_urgent = matches!(reason, Reason::Time | Reason::Cancelled) && !ledger.has_solution;
        Self { deadline: is_urgent.then(|| Instant::now() + GRACE), ..self.for_search(ledger) }
    }

    /// [`path_to`](Self::path_to), for a model that need not have goals.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn unchecked_path_to<G: Evaluator<M, Cost = C>>(
        &mut self,
        tree: &impl Tree<M, C>,
        end: NodeId,
    ) -> Result<Option<PathIn<M, C>>, Error> {
        // This follows the parents from `end`, and puts that chain in `trail.links`, start first. The
        // loop below adds the cost to each link. `earlier` is the part of the path that was
        // replayed when the search last stopped, if any.
        let earlier = self.trail.set_chain(tree, end);
        // The depth of `end` was checked when it was selected. An ancestor may since have got a cheaper
        // path with more moves.
        if self.trail.links.len().saturating_sub(1) > self.max_depth {
            if self.is_solution {
                return Err(Reason::Depth.into());
            }
            self.trail.links.truncate(self.max_depth + 1);
        }
        let Some(&(root, _)) = self.trail.links.first() else { return Ok(None) };
        let mut path = match earlier {
            Some(path) => path,
            None => {
                self.start(self.trail.links.len(), |start| tree.holds(self.model, root, start))?
            }
        };
        let mut g = self.trail.links[path.len()].1;
        for place in path.len() + 1..self.trail.links.len() {
            let id = self.trail.links[place].0;
            let is_next = |state: &_| tree.holds(self.model, id, state);
            match self.step::<G>(&mut path, &mut g, tree.g(id), is_next) {
                Ok(()) => self.trail.links[place].1 = g,
                Err(_) if self.is_late() => {
                    self.trail.links.truncate(place);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Some(path))
    }

    /// Adds a move to `next` that has this `cost` to the end of `path`, which costs `g`. The model lists
    /// `rank` other such moves before it.
    #[inline(always)]
    pub(crate) fn step_by_rank(
        &self,
        path: &mut PathIn<M, C>,
        g: &mut Sum<C>,
        (next, cost, rank): (&M::State, C, usize),
        step_cost: impl Fn(&M, &M::State, &M::Action, &M::State) -> C,
    ) -> Result<(), Error> {
        // The moves of a mirror image may be rounded differently, so the fallback is a cost that ties.
        let (mut step, mut equals, mut ties) = (None, 0, 0);
        self.offer_moves(
            path.end(),
            |state| state == next,
            step_cost,
            #[inline(always)]
            |offer| {
                let (is_equal, is_tie) =
                    (offer.cost == cost, Sum::of(offer.cost).ties_with(Sum::of(cost)));
                if is_equal && equals == rank || is_tie && ties == rank {
                    step = Some(offer);
                }
                (equals, ties) = (equals + usize::from(is_equal), ties + usize::from(is_tie));
                equals > rank
            },
        );
        self.take(path, g, step)
    }

    /// A path with no moves from the start that `is_root`, with room for `len` states.
    #[inline(always)]
    pub(crate) fn start(
        &self,
        len: usize,
        is_root: impl Fn(&M::State) -> bool,
    ) -> Result<PathIn<M, C>, Error> {
        let start = self.starts.iter().find(|start| self.matches(start, &is_root));
        Ok(Path::with_capacity(start.ok_or_else(|| self.fault())?.clone(), len - 1))
    }

    /// Adds the cheapest move to the state that `is_next`. Of equal moves it takes the first, as the
    /// search did. It lists no more moves once the path's cost is the `target` that the search found,
    /// since the search itself may have stopped there.
    #[inline(always)]
    fn step<G: Evaluator<M, Cost = C>>(
        &self,
        path: &mut PathIn<M, C>,
        g: &mut Sum<C>,
        target: Option<Sum<C>>,
        is_next: impl Fn(&M::State) -> bool,
    ) -> Result<(), Error> {
        let mut best = None::<Step<M, C>>;
        self.offer_moves(
            path.end(),
            is_next,
            G::step_cost,
            #[inline(always)]
            |step| {
                let is_enough = G::UNIFORM_COST.is_some()
                    || g.plus(step.cost).is_ok_and(|cost| Some(cost) == target);
                if best.as_ref().is_none_or(|best| step.cost < best.cost) {
                    best = Some(step);
                }
                is_enough
            },
        );
        self.take(path, g, best)
    }

    /// Offers each real move from `from` to the state that `is_next`, until one `is_enough`, or until the
    /// deadline.
    #[inline(always)]
    fn offer_moves(
        &self,
        from: &M::State,
        is_next: impl Fn(&M::State) -> bool,
        step_cost: impl Fn(&M, &M::State, &M::Action, &M::State) -> C,
        mut is_enough: impl FnMut(Step<M, C>) -> bool,
    ) {
        let moves = self.model.successors(from).into_iter();
        find_move::<M, _, _>(
            moves,
            #[inline(always)]
            |(action, to), _| {
                if self.is_late() {
                    return Some(());
                }
                let cost = self
                    .matches(&to, &is_next)
                    .then(|| step_cost(self.model, from, &action, &to))?;
                is_enough(Step { action, to, cost }).then_some(())
            },
        );
    }

    #[inline(always)]
    fn take(
        &self,
        path: &mut PathIn<M, C>,
        g: &mut Sum<C>,
        step: Option<Step<M, C>>,
    ) -> Result<(), Error> {
        let Some(Step { action, to, cost }) = step else { return Err(self.fault()) };
        *g = g.plus(cost)?;
        path.push(action, to, g.value());
        Ok(())
    }

    /// Whether `is_kept` holds for what the search would keep in place of the real `state`.
    #[inline(always)]
    fn matches(&self, state: &M::State, is_kept: impl Fn(&M::State) -> bool) -> bool {
        is_kept(self.symmetry.form_of(self.model, state).as_ref().unwrap_or(state))
    }

    #[inline(always)]
    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    #[cold]
    fn fault(&self) -> Error {
        let has_forms = self.symmetry == Symmetry::Used && self.model.canonical_form().is_some();
        if has_forms { Error::FalseSymmetry } else { Error::MissingMove }
    }
}

struct Step<M: Successors, C: Cost> {
    action: M::Action,
    to: M::State,
    cost: C,
}

impl<M: Successors, C: Cost> std::fmt::Debug for Replay<'_, M, C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay").finish_non_exhaustive()
    }
}
