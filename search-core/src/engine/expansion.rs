//! The expansion step that every search with a table shares: test for a goal, check the limits, count,
//! tell the observer, and list the moves.
//!
//! The limits on states, time and memory, and the cancel flag, are checked before each expansion. All but the
//! limit on states are also checked every few moves. If one is reached, the step gives an error, which the
//! algorithm passes on. When the search is resumed, the step skips the moves that the algorithm has had.
//!
//! The limits on depth and cost are different: the algorithm asks `Control::allows`, and leaves a path out.
//! The search is then *cut off*, so if it finds no goal, it ends as stopped and not as exhausted. An optimal
//! search stops sooner: as soon as its lower bound rises, since the path that was left out might be the best.
//!
//! Symmetry is handled here too. If the model has a [canonical form](Successors::canonical_form), the
//! state after each move is replaced by its form, so no table ever meets a mirror image.

use super::control::Control;
use super::evaluator::Evaluator;
use super::ledger::{Turn, moves_per_check};
use super::observer::Observer;
use crate::model::{Cost, Direction, Error, Predecessors, Reason, Successors, Termination};
use crate::store::Footprint;

/// Whether a search uses the model's canonical form. It makes no difference if the model has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    Used,
    #[default]
    Ignored,
}

impl Symmetry {
    /// The form that the search keeps in place of `state`, unless it keeps real states.
    #[inline(always)]
    pub fn form_of<M: Successors>(self, model: &M, state: &M::State) -> Option<M::State> {
        model.canonical_form().filter(|_| self == Self::Used).map(|form| form(state))
    }

    /// The state that the search keeps for `state`.
    #[inline(always)]
    pub fn reduce<M: Successors>(self, model: &M, state: M::State) -> M::State {
        self.form_of(model, &state).unwrap_or(state)
    }
}

/// A state that a search is about to expand, and the path by which it came there.
#[derive(Debug)]
pub struct Visit<'s, S, C> {
    /// The state.
    pub state: &'s S,
    /// The number of moves to the state.
    pub depth: usize,
    /// What those moves cost.
    pub g: C,
}

impl<'s, S> Visit<'s, S, u32> {
    /// A visit in a search that counts moves.
    #[inline(always)]
    pub(crate) fn at_depth(state: &'s S, depth: u32) -> Self {
        Self { state, depth: depth as usize, g: depth }
    }
}

impl<C: Cost, O> Control<'_, C, O> {
    /// Gives `None` if the state is a goal, and otherwise expands it. `tables` is the algorithm's memory.
    ///
    /// If the model [counts dead ends as goals](Termination::dead_ends_are_terminal), a state with
    /// no moves gives `None` too.
    ///
    /// # Errors
    ///
    /// The limit that stops the search. Visit the same state again when the search is resumed.
    #[inline(always)]
    pub fn visit<'s, M: Termination>(
        &mut self,
        model: &'s M,
        visit: Visit<'s, M::State, C>,
        tables: &dyn Footprint,
    ) -> Result<
        Option<Moves<'s, M, impl Iterator<Item = (M::Action, M::State)> + use<'s, M, C, O>>>,
        Reason,
    >
    where
        O: Observer<M::State, M::Action, C>,
    {
        let near = visit.state;
        if model.is_terminal(near) {
            return Ok(None);
        }
        self.begin_expansion(model, visit, tables)?;
        let mut list = Lazy::new(move || model.successors(near));
        if model.dead_ends_are_terminal() {
            let Some(first) = list.next() else { return Ok(None) };
            list.peeked = Some(first);
        }
        Ok(Some(Moves { model, near, list, direction: Direction::Forward }))
    }

    /// Expands a state without a test for a goal. Otherwise this is like [`visit`](Self::visit).
    ///
    /// # Errors
    ///
    /// As [`visit`](Self::visit).
    #[inline(always)]
    pub fn successors<'s, M: Successors>(
        &mut self,
        model: &'s M,
        visit: Visit<'s, M::State, C>,
        tables: &dyn Footprint,
    ) -> Result<Moves<'s, M, impl Iterator<Item = (M::Action, M::State)> + use<'s, M, C, O>>, Reason>
    where
        O: Observer<M::State, M::Action, C>,
    {
        let near = visit.state;
        self.begin_expansion(model, visit, tables)?;
        let list = Lazy::new(move || model.successors(near));
        Ok(Moves { model, near, list, direction: Direction::Forward })
    }

    /// Expands a state backwards. Otherwise this is like [`successors`](Self::successors).
    ///
    /// # Errors
    ///
    /// As [`visit`](Self::visit).
    #[inline(always)]
    pub fn predecessors<'s, M: Predecessors>(
        &mut self,
        model: &'s M,
        visit: Visit<'s, M::State, C>,
        tables: &dyn Footprint,
    ) -> Result<Moves<'s, M, impl Iterator<Item = (M::Action, M::State)> + use<'s, M, C, O>>, Reason>
    where
        O: Observer<M::State, M::Action, C>,
    {
        let near = visit.state;
        self.begin_expansion(model, visit, tables)?;
        let list = Lazy::new(move || model.predecessors(near));
        Ok(Moves { model, near, list, direction: Direction::Backward })
    }

    /// [`duplicate`](Self::duplicate), for a move that takes the search from `near` to `far`.
    #[inline(always)]
    pub(crate) fn duplicate_in<S, A>(&mut self, direction: Direction, near: &S, action: &A, far: &S)
    where
        O: Observer<S, A, C>,
    {
        let (from, to) = direction.ends(near, far);
        self.duplicate(from, action, to);
    }

    /// The states that the search keeps for `starts`.
    pub(crate) fn roots<'s, M: Successors>(
        &self,
        model: &'s M,
        starts: &'s [M::State],
    ) -> impl Iterator<Item = M::State> + use<'s, M, C, O> {
        let symmetry = self.ledger.symmetry;
        starts.iter().map(move |start| symmetry.reduce(model, start.clone()))
    }

    /// Reduces a move that the model has listed, counts it and reports it.
    #[inline(always)]
    fn take_move<M: Successors>(
        &mut self,
        model: &M,
        near: &M::State,
        direction: Direction,
        (action, far): (M::Action, M::State),
    ) -> Move<M::State, M::Action>
    where
        O: Observer<M::State, M::Action, C>,
    {
        let step = match self.ledger.symmetry.form_of(model, &far) {
            Some(form) => Move { action, state: form, real: Some(far) },
            None => Move { action, state: far, real: None },
        };
        let (from, to) = direction.ends(near, &step.state);
        self.generate(from, &step.action, to);
        step
    }

    #[inline(always)]
    fn begin_expansion<M: Successors>(
        &mut self,
        model: &M,
        Visit { state, depth, g }: Visit<'_, M::State, C>,
        tables: &dyn Footprint,
    ) -> Result<(), Reason>
    where
        O: Observer<M::State, M::Action, C>,
    {
        if self.ledger.begin_expansion(model, state, depth, tables)? == Turn::First {
            self.expand(state, g);
        }
        Ok(())
    }
}

/// The moves of a state that is being expanded.
#[derive(Debug)]
#[must_use]
pub struct Moves<'s, M: Successors, I> {
    model: &'s M,
    /// The state that is being expanded.
    pub(crate) near: &'s M::State,
    list: I,
    direction: Direction,
}

/// One of the [`Moves`].
#[derive(Debug)]
pub struct Move<S, A> {
    /// The action.
    pub action: A,
    /// The state at the move's other end, or its canonical form if the search uses forms.
    pub state: S,
    /// The state that `state` stands for, if that is a form.
    pub(crate) real: Option<S>,
}

impl<S, A> Move<S, A> {
    /// The state that the model listed. A move's cost may depend on it.
    #[inline(always)]
    pub fn real_state(&self) -> &S {
        self.real.as_ref().unwrap_or(&self.state)
    }
}

impl<M: Successors, I: Iterator<Item = (M::Action, M::State)>> Moves<'_, M, I> {
    /// The real state that the first move leads to. One move needs no check of the budget.
    #[inline(always)]
    pub(crate) fn follow_first<C: Cost>(
        mut self,
        control: &mut Control<'_, C, impl Observer<M::State, M::Action, C>>,
    ) -> Option<M::State> {
        let (action, far) = self.list.next()?;
        control.generate(self.near, &action, &far);
        Some(far)
    }

    /// The next move, which is counted and reported. `tables` is the algorithm's memory.
    ///
    /// # Errors
    ///
    /// The limit that stops the search in the middle of this expansion. Visit the same state again
    /// when the search is resumed, and the list goes on after the moves that you have had.
    #[inline(always)]
    pub fn next<C: Cost>(
        &mut self,
        control: &mut Control<'_, C, impl Observer<M::State, M::Action, C>>,
        tables: impl Footprint + Copy,
    ) -> Result<Option<Move<M::State, M::Action>>, Reason> {
        loop {
            let Some(listed) = self.list.next() else { return Ok(None) };
            if control.ledger.begin_move::<M>(false, tables)? == Turn::First {
                return Ok(Some(control.take_move(self.model, self.near, self.direction, listed)));
            }
        }
    }

    /// Gives each move to `body`. This is quicker than a loop over [`next`](Self::next). The `tables` pass through here on their way to `body`, so that
    /// their memory can be measured between two moves.
    #[inline(always)]
    pub(crate) fn for_each<C: Cost, O: Observer<M::State, M::Action, C>, T: Footprint>(
        self,
        control: &mut Control<'_, C, O>,
        tables: &mut T,
        mut body: impl FnMut(
            &mut T,
            &mut Control<'_, C, O>,
            Move<M::State, M::Action>,
        ) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let never = self.find_map(
            control,
            (tables, ()),
            #[inline(always)]
            |tables, control, step| body(tables, control, step).map(|()| None::<()>),
        );
        never.map(drop)
    }

    /// [`for_each`](Self::for_each), until `body` gives a result. The search may have `other` memory too.
    #[inline(always)]
    pub(crate) fn find_map<C: Cost, O: Observer<M::State, M::Action, C>, T, B>(
        self,
        control: &mut Control<'_, C, O>,
        (tables, other): (&mut T, impl Footprint + Copy),
        mut body: impl FnMut(
            &mut T,
            &mut Control<'_, C, O>,
            Move<M::State, M::Action>,
        ) -> Result<Option<B>, Error>,
    ) -> Result<Option<B>, Error>
    where
        T: Footprint,
    {
        let Self { model, near, list, direction } = self;
        let found = find_move::<M, _, _>(
            list,
            #[inline(always)]
            |listed, is_short| match control.ledger.begin_move::<M>(is_short, (&*tables, other)) {
                Ok(Turn::First) => {
                    let step = control.take_move(model, near, direction, listed);
                    body(tables, control, step).transpose()
                }
                Ok(Turn::Repeat) => None,
                Err(limit) => Some(Err(limit.into())),
            },
        );
        found.transpose()
    }

    /// What `step` costs.
    #[inline(always)]
    pub(crate) fn cost<G: Evaluator<M>>(&self, step: &Move<M::State, M::Action>) -> G::Cost {
        let (from, to) = self.direction.ends(self.near, step.real_state());
        G::step_cost(self.model, from, &step.action, to)
    }
}

/// `moves.find_map(body)`, which is quick for a model that [unrolls](Successors::UNROLLS) its moves, but
/// is often not inlined for others. `body` is also told whether the list is too short for a check of
/// the limits to fall within it.
#[inline(always)]
pub(super) fn find_move<M: Successors, T, B>(
    mut moves: impl Iterator<Item = T>,
    mut body: impl FnMut(T, bool) -> Option<B>,
) -> Option<B> {
    if M::UNROLLS {
        return moves.find_map(
            #[inline(always)]
            |listed| body(listed, false),
        );
    }
    let mut listed = moves.next()?;
    let is_short = moves.size_hint().1.is_some_and(|more| (more as u64) < moves_per_check::<M>());
    loop {
        if let Some(found) = body(listed, is_short) {
            return Some(found);
        }
        listed = moves.next()?;
    }
}

/// The moves that `list` gives. It is called only when the first move is wanted. A model's iterator can
/// be large, and would otherwise be copied several times on its way out of [`Control::visit`].
struct Lazy<F, I: IntoIterator> {
    list: F,
    rest: Option<I::IntoIter>,
    /// The first move, if it was taken out to see whether the state is a dead end.
    peeked: Option<I::Item>,
}

impl<F: Fn() -> I, I: IntoIterator> Lazy<F, I> {
    #[inline(always)]
    fn new(list: F) -> Self {
        Self { list, rest: None, peeked: None }
    }
}

impl<F: Fn() -> I, I: IntoIterator> Iterator for Lazy<F, I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        if self.peeked.is_some() {
            return self.peeked.take();
        }
        self.rest.get_or_insert_with(|| (self.list)().into_iter()).next()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.as_ref().filter(|_| self.peeked.is_none()).map_or((0, None), Iterator::size_hint)
    }

    #[inline(always)]
    fn find_map<B, G: FnMut(I::Item) -> Option<B>>(&mut self, mut body: G) -> Option<B> {
        let Some(rest) = &mut self.rest else { return (self.list)().into_iter().find_map(body) };
        self.peeked.take().and_then(&mut body).or_else(|| rest.find_map(body))
    }
}
