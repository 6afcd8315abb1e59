//! The expansion step that every search shares: test for a goal, check the budget, count, tell the
//! observer, and list the moves.

use super::control::Control;
use super::direction::Direction;
use super::observer::Observer;
use super::symmetry::Symmetry;
use crate::model::{Cost, Predecessors, Reason, Successors, Termination};

/// The memory of an algorithm in bytes, once it holds the given number of further states. See
/// [`Control::check_budget`].
///
/// It is called only under a memory limit. It is not a type parameter, because the [`Moves`] would
/// then keep the algorithm's tables borrowed.
pub type Memory<'a> = &'a dyn Fn(usize) -> usize;

impl<C: Cost, O> Control<'_, C, O> {
    /// Gives `None` if `state` is a goal, and otherwise expands it. `g` is the cost of reaching it.
    ///
    /// If the model [counts dead ends as goals](Termination::dead_ends_are_terminal), a state with
    /// no moves gives `None` too. `bytes(n)` must give the algorithm's memory once it holds `n` more
    /// states: see [`check_budget`](Self::check_budget).
    ///
    /// # Errors
    ///
    /// The limit that stops the search, which `?` turns into an [`Error`](crate::Error). Nothing has
    /// been counted then, so visit the same state again when the search is resumed.
    #[inline(always)]
    #[expect(clippy::type_complexity, reason = "an `impl Trait` cannot have an alias")]
    pub fn visit<'s, M: Termination>(
        &mut self,
        model: &'s M,
        state: &'s M::State,
        g: C,
        bytes: Memory<'_>,
    ) -> Result<
        Option<Moves<'s, M::State, impl Iterator<Item = (M::Action, M::State)> + use<'s, M, C, O>>>,
        Reason,
    >
    where
        O: Observer<M::State, M::Action, C>,
    {
        let list =
            self.list_unless_goal(model, state, g, bytes, move || model.successors(state))?;
        Ok(list.map(|list| Moves { near: state, list, direction: Direction::Forward }))
    }

    /// Expands `state` without a test for a goal. Otherwise this is like [`visit`](Self::visit).
    ///
    /// # Errors
    ///
    /// As [`visit`](Self::visit).
    #[inline(always)]
    pub fn successors<'s, M: Successors>(
        &mut self,
        model: &'s M,
        state: &'s M::State,
        g: C,
        bytes: Memory<'_>,
    ) -> Result<
        Moves<'s, M::State, impl Iterator<Item = (M::Action, M::State)> + use<'s, M, C, O>>,
        Reason,
    >
    where
        O: Observer<M::State, M::Action, C>,
    {
        self.begin_expansion(state, g, bytes)?;
        let list = Listing::new(move || model.successors(state));
        Ok(Moves { near: state, list, direction: Direction::Forward })
    }

    /// Expands `state` backwards. Otherwise this is like [`successors`](Self::successors).
    ///
    /// # Errors
    ///
    /// As [`visit`](Self::visit).
    #[inline(always)]
    pub fn predecessors<'s, M: Predecessors>(
        &mut self,
        model: &'s M,
        state: &'s M::State,
        g: C,
        bytes: Memory<'_>,
    ) -> Result<
        Moves<'s, M::State, impl Iterator<Item = (M::Action, M::State)> + use<'s, M, C, O>>,
        Reason,
    >
    where
        O: Observer<M::State, M::Action, C>,
    {
        self.begin_expansion(state, g, bytes)?;
        let list = Listing::new(move || model.predecessors(state));
        Ok(Moves { near: state, list, direction: Direction::Backward })
    }

    /// [`visit`](Self::visit) for any form of moves. The caller counts them.
    #[inline(always)]
    pub(crate) fn list_unless_goal<M: Termination, F: Fn() -> I, I: IntoIterator>(
        &mut self,
        model: &M,
        state: &M::State,
        g: C,
        bytes: impl FnOnce(usize) -> usize,
        list: F,
    ) -> Result<Option<Listing<F, I>>, Reason>
    where
        O: Observer<M::State, M::Action, C>,
    {
        if model.is_terminal(state) {
            return Ok(None);
        }
        self.begin_expansion(state, g, bytes)?;
        let mut list = Listing::new(list);
        if model.dead_ends_are_terminal() {
            let Some(first) = list.next() else { return Ok(None) };
            list.peeked = Some(first);
        }
        Ok(Some(list))
    }

    #[inline(always)]
    fn begin_expansion<S, A>(
        &mut self,
        state: &S,
        g: C,
        bytes: impl FnOnce(usize) -> usize,
    ) -> Result<(), Reason>
    where
        O: Observer<S, A, C>,
    {
        let ledger = &mut *self.ledger;
        let forecast = || bytes(ledger.branching.forecast(ledger.stats.generated));
        ledger.meter.check(ledger.stats.expanded, forecast)?;
        self.expand(state, g);
        Ok(())
    }
}

/// The moves of a state that is being expanded.
#[derive(Debug)]
#[must_use]
pub struct Moves<'s, S, I> {
    /// The state that is being expanded.
    near: &'s S,
    list: I,
    direction: Direction,
}

impl<'s, S, A, I: Iterator<Item = (A, S)>> Moves<'s, S, I> {
    /// The next action, with the state at its other end. The move is counted and reported.
    #[inline(always)]
    pub fn next<C: Cost>(
        &mut self,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Option<(A, S)> {
        let (action, far) = self.list.next()?;
        let (from, to) = self.ends(&far);
        control.generate(from, &action, to);
        Some((action, far))
    }

    /// [`next`](Self::next), with the state's canonical form in place of the state.
    #[inline(always)]
    pub(crate) fn next_form<C: Cost>(
        &mut self,
        model: &impl Successors<State = S>,
        symmetry: Symmetry,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Option<(A, S)> {
        let (action, form, ()) =
            self.next_form_and_cost(model, symmetry, control, |_, _, _, _| ())?;
        Some((action, form))
    }

    /// [`next_form`](Self::next_form), and the move's `step_cost`. The cost may depend on the state
    /// that the move really leads to, so it is computed before that state is replaced by its form.
    #[inline(always)]
    pub(crate) fn next_form_and_cost<M: Successors<State = S>, C: Cost, N>(
        &mut self,
        model: &M,
        symmetry: Symmetry,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
        step_cost: impl FnOnce(&M, &S, &A, &S) -> N,
    ) -> Option<(A, S, N)> {
        let (action, far) = self.list.next()?;
        let (from, to) = self.ends(&far);
        let cost = step_cost(model, from, &action, to);
        let form = symmetry.reduce(model, far);
        let (from, to) = self.ends(&form);
        control.generate(from, &action, to);
        Some((action, form, cost))
    }

    /// The source and the target of the move that has `far` at its other end.
    #[inline(always)]
    pub(crate) fn ends<'a>(&self, far: &'a S) -> (&'a S, &'a S)
    where
        's: 'a,
    {
        self.direction.ends(self.near, far)
    }
}

/// The moves that `list` gives. It is called only when the first move is wanted. A model's iterator can
/// be large, and would otherwise be copied several times on its way out of [`Control::visit`].
pub struct Listing<F, I: IntoIterator> {
    list: F,
    rest: Option<I::IntoIter>,
    /// The first move, if it was taken out to see whether the state is a dead end.
    peeked: Option<I::Item>,
}

impl<F: Fn() -> I, I: IntoIterator> Listing<F, I> {
    #[inline(always)]
    fn new(list: F) -> Self {
        Self { list, rest: None, peeked: None }
    }
}

impl<F: Fn() -> I, I: IntoIterator> Iterator for Listing<F, I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        if self.peeked.is_some() {
            return self.peeked.take();
        }
        self.rest.get_or_insert_with(|| (self.list)().into_iter()).next()
    }
}
