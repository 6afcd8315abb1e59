//! The recursion inside a [`Traversal`]: `visit` a state, and for each of its moves `try_move`, which
//! visits the next state.
//!
//! One kind of model lists a new state for each move. The other kind moves [in place](InPlace), so
//! all the calls share one state. The compiler knows a model's kind, and `as_in_place` costs nothing
//! when the search runs.

use std::borrow::BorrowMut;
use std::mem::needs_drop;

use super::trail::Frame;
use super::traversal::Traversal;
use super::visitor::{Halt, Place, Step, Verdict, Visitor, cold_path};
use crate::engine::{Control, Observer, Stats};
use crate::model::{Error, InPlace, State, Successors, Termination};
use crate::store::memory::owned_bytes;

/// A recursion unwinds once its calls hold about this many bytes. A debug build gets less room,
/// because its calls take many times as much of the stack as they hold.
const ROOM: usize = if cfg!(debug_assertions) { 4 << 10 } else { 16 << 10 };
/// What a call holds besides its state and its list of moves.
const CALL_BYTES: usize = 128;
/// A state of up to this many bytes is cheaper to copy than the list of its actions.
const SMALL_STATE: usize = 128;
/// The most actions that a call copies.
const MOST_ACTIONS: usize = 1024;

/// `IS_WATCHED` is false if there is no observer, deadline or cancel flag to attend to at each move.
pub struct Recursion<'a, 'c, M: Successors, V: Visitor<M>, O, const IS_WATCHED: bool> {
    pub model: &'a M,
    pub visitor: &'a mut V,
    pub control: &'a mut Control<'c, V::Cost, O>,
    pub traversal: &'a mut Traversal<M::State, M::Action, V::Label>,
    /// The path before the state of the first call.
    pub below: &'a [Frame<M::State, M::Action, V::Label>],
    /// The depth at which the recursion is [full](Halt::Full).
    pub full_depth: usize,
    /// The moves and duplicates that `control` has not been told of yet.
    pub counts: Stats,
}

impl<'a, 'c, M: Successors, V: Visitor<M>, O> Recursion<'a, 'c, M, V, O, true> {
    pub fn unwatched(self) -> Recursion<'a, 'c, M, V, O, false> {
        let Self { model, visitor, control, traversal, below, full_depth, counts } = self;
        Recursion { model, visitor, control, traversal, below, full_depth, counts }
    }
}

/// One call's part of the path. The state is passed beside its node, so that it can change in place.
struct Node<'a, M: Successors, V: Visitor<M>> {
    /// `None` for the first call.
    parent: Option<&'a Self>,
    /// The state before this one, if there is one and it has not been changed in place.
    from: Option<&'a M::State>,
    action: Option<&'a M::Action>,
    label: V::Label,
    depth: usize,
}

/// How many levels a recursion from `state` may have.
pub fn levels<M: Successors>(model: &M, state: &M::State) -> usize {
    fn size_of_result<R>(_: impl FnOnce() -> R) -> usize {
        size_of::<R>()
    }
    let list = size_of_result(|| model.successors(state).into_iter());
    let listed = list + size_of::<M::State>() + owned_bytes(model, state).min(ROOM);
    let held = if model.as_in_place().is_some() { 0 } else { listed };
    1 + ROOM / (CALL_BYTES + size_of::<M::Action>() + held)
}

impl<S: State, A: Clone, M, V, O, const IS_WATCHED: bool> Recursion<'_, '_, M, V, O, IS_WATCHED>
where
    M: Termination<State = S, Action = A>,
    V: Visitor<M>,
    O: Observer<S, A, V::Cost>,
{
    /// Tries the `next` move of `frame`. With no move, it visits the frame's own state.
    pub fn run(
        mut self,
        frame: &mut Frame<S, A, V::Label>,
        next: Option<(A, Option<S>)>,
    ) -> Result<(), Halt> {
        let (from, depth) = (self.below.last().map(|parent| &parent.state), self.below.len());
        let node =
            &Node { parent: None, from, action: frame.action.as_ref(), label: frame.label, depth };
        self.counts.generated += u64::from(next.is_some());
        let result = match next {
            Some((action, Some(to))) => self.try_move(node, &frame.state, action, to),
            Some((action, None)) => self.try_in_place(node, &mut frame.state, &action),
            None => self.visit(node, &mut frame.state),
        };
        self.control.record(self.counts);
        result
    }

    /// Searches everything below `state`. If the search halts, this call leaves a frame behind.
    #[inline(always)]
    fn visit(&mut self, node: &Node<'_, M, V>, state: &mut S) -> Result<(), Halt> {
        let mut tried = 0;
        let result = self.expand(node, state, &mut tried);
        self.counts.generated += tried as u64;
        result.map_err(|halt| self.unwind(node, state, tried, halt))
    }

    #[cold]
    fn unwind(&mut self, node: &Node<'_, M, V>, state: &S, tried: usize, halt: Halt) -> Halt {
        let frame = Frame::new(state.clone(), node.action.cloned(), node.label);
        let is_expanded = tried > 0 || std::mem::take(&mut self.traversal.is_listing);
        self.traversal.unwound.push(Frame { tried: is_expanded.then_some(tried), ..frame });
        halt
    }

    /// Tries each move of `state`, if the visitor wants that, and counts them in `tried`.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node<'_, M, V>,
        state: &mut S,
        tried: &mut usize,
    ) -> Result<(), Halt> {
        if !self.enter(node, state)? {
            return Ok(());
        }
        // A list of actions borrows the state, which moves in place change. So one of them is copied.
        match self.model.as_in_place() {
            None => self.try_listed(node, state, tried)?,
            Some(moves) if size_of::<S>() <= SMALL_STATE && !needs_drop::<S>() => {
                self.try_from_copied_state(&*moves, node, state, tried)?;
            }
            Some(moves) => self.try_copied_actions(&*moves, node, state, tried)?,
        }
        if *tried == 0 && self.model.dead_ends_are_terminal() {
            self.visitor.dead_end(node.place(self.model, state, self.control), self.control)?;
        }
        Ok(())
    }

    // A debug build does not inline these loops, or each call would have stack space for all three.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_listed(
        &mut self,
        node: &Node<'_, M, V>,
        state: &S,
        tried: &mut usize,
    ) -> Result<(), Halt> {
        for (action, to) in self.model.successors(state) {
            *tried += 1;
            self.try_move(node, state, action, to)?;
            self.poll()?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_from_copied_state(
        &mut self,
        moves: &(impl InPlace<State = S, Action = A> + ?Sized),
        node: &Node<'_, M, V>,
        state: &mut S,
        tried: &mut usize,
    ) -> Result<(), Halt> {
        for action in moves.actions(&state.clone()) {
            *tried += 1;
            self.try_in_place(node, state, &action)?;
            self.poll()?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_copied_actions(
        &mut self,
        moves: &(impl InPlace<State = S, Action = A> + ?Sized),
        node: &Node<'_, M, V>,
        state: &mut S,
        tried: &mut usize,
    ) -> Result<(), Halt> {
        let first = self.traversal.actions.len();
        for (count, action) in moves.actions(state).into_iter().enumerate() {
            self.traversal.actions.push(action);
            let room = if count < MOST_ACTIONS { self.poll() } else { Err(Halt::Full) };
            room.inspect_err(|_| self.traversal.is_listing = true)?;
        }
        for index in first..self.traversal.actions.len() {
            *tried += 1;
            self.try_in_place(node, state, &self.traversal.actions[index].clone())?;
            self.poll()?;
        }
        self.traversal.actions.truncate(first);
        Ok(())
    }

    /// Whether the state is to be expanded. If so, the expansion has been counted.
    #[inline(always)]
    fn enter(&mut self, node: &Node<'_, M, V>, state: &S) -> Result<bool, Halt> {
        let is_tested = !self.model.is_acyclic() && self.visitor.needs_cycle_test(node.label);
        let verdict = match is_tested && self.closes_cycle(node, state)? {
            true => Verdict::Duplicate,
            false => {
                self.visitor.enter(node.place(self.model, state, self.control), self.control)?
            }
        };
        match verdict {
            Verdict::Expand(_) if node.depth == self.full_depth => return Err(Halt::Full),
            Verdict::Expand(g) => {
                if !self.control.ledger.meter.is_far_from_limits(self.control.stats().expanded) {
                    self.check_budget(node, state)?;
                }
                self.control.expand(state, g);
                self.visitor.expand(node.place(self.model, state, self.control))?;
                return Ok(true);
            }
            Verdict::Duplicate => self.report_duplicate(node, state),
            Verdict::Leave => {}
        }
        Ok(false)
    }

    #[inline(always)]
    fn try_move(&mut self, node: &Node<'_, M, V>, from: &S, action: A, to: S) -> Result<(), Halt> {
        let Some(label) = self.label(node, from, &action, Some(&to))? else { return Ok(()) };
        self.descend(node, Some(from), &action, label, to)
    }

    #[inline(always)]
    fn try_in_place(
        &mut self,
        node: &Node<'_, M, V>,
        state: &mut S,
        action: &A,
    ) -> Result<(), Halt> {
        let label = self.label(node, state, action, None)?;
        let (Some(label), Some(moves)) = (label, self.model.as_in_place()) else { return Ok(()) };
        moves.apply(state, action);
        if let Some(scratch) = &mut self.traversal.scratch {
            cold_path();
            moves.apply(scratch, action);
        }
        let result = self.descend(node, None, action, label, &mut *state);
        moves.undo(state, action);
        if let Some(scratch) = &mut self.traversal.scratch {
            cold_path();
            moves.undo(scratch, action);
        }
        result
    }

    /// The one call for each level. Its arguments are separate so that they travel in registers.
    #[inline(never)]
    fn descend(
        &mut self,
        parent: &Node<'_, M, V>,
        from: Option<&S>,
        action: &A,
        label: V::Label,
        mut to: impl BorrowMut<S>,
    ) -> Result<(), Halt> {
        let (action, depth) = (Some(action), parent.depth + 1);
        self.visit(&Node { parent: Some(parent), from, action, label, depth }, to.borrow_mut())
    }

    /// Reports a move, and gives the label of the state after it, unless the visitor prunes it.
    #[inline(always)]
    fn label(
        &mut self,
        node: &Node<'_, M, V>,
        from: &S,
        action: &A,
        listed: Option<&S>,
    ) -> Result<Option<V::Label>, Error> {
        let (model, previous, scratch) = (self.model, node.action, &mut self.traversal.scratch);
        let is_back = match model.as_in_place() {
            Some(moves) => previous.is_some_and(|previous| moves.reverses(action, previous)),
            // A start stands in for its own parent: a move from a start to itself is a cycle too.
            None => !model.is_acyclic() && listed == Some(node.from.unwrap_or(from)),
        };
        let from_place = node.place(model, from, self.control);
        let mut step =
            Step { from: from_place, action, previous, is_back, listed, scratch, is_made: false };
        if IS_WATCHED {
            self.control.tell(|observer| observer.on_generate(from, action, step.to()));
        }
        let label = self.visitor.label(&mut step)?;
        if is_back && label.is_none() {
            self.counts.duplicates += 1;
            if IS_WATCHED {
                self.control.tell(|observer| observer.on_duplicate(from, action, step.to()));
            }
        }
        step.finish();
        Ok(label)
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Halt> {
        if IS_WATCHED { Ok(self.control.poll()?) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn check_budget(&mut self, node: &Node<'_, M, V>, state: &S) -> Result<(), Halt> {
        // The states of the other calls are taken to be as large as this one.
        let in_calls =
            || owned_bytes(self.model, state).saturating_mul(node.depth + 1 - self.below.len());
        let own = || self.traversal.bytes(self.model, node.depth + 1, in_calls());
        Ok(self.control.check_budget(|| own().saturating_add(self.visitor.bytes()))?)
    }

    #[cold]
    #[inline(never)]
    fn closes_cycle(&mut self, node: &Node<'_, M, V>, state: &S) -> Result<bool, Halt> {
        let earlier = self.traversal.ancestors.add(state, node.depth, |depth| {
            match self.below.get(depth) {
                Some(frame) => (frame.state == *state).then_some(frame.label),
                None => node.label_if_same(self.model, state, depth),
            }
        })?;
        let closed = earlier.map(|earlier| self.visitor.close_cycle(earlier, node.label));
        Ok(closed.transpose()?.is_some())
    }

    fn report_duplicate(&mut self, node: &Node<'_, M, V>, state: &S) {
        let Some(action) = node.action else { return };
        self.counts.duplicates += 1;
        self.control.tell(|observer| {
            let from = node.from.cloned().unwrap_or_else(|| node.undone(self.model, state, 1));
            observer.on_duplicate(&from, action, state);
        });
    }
}

impl<M: Successors, V: Visitor<M>> Node<'_, M, V> {
    #[inline(always)]
    fn place<'a, O>(
        &self,
        model: &'a M,
        state: &'a M::State,
        control: &Control<'_, V::Cost, O>,
    ) -> Place<'a, M, V::Label> {
        let is_depth_limited = control.max_depth().is_some();
        Place { model, state, depth: self.depth, label: self.label, is_depth_limited }
    }

    /// This node and those before it.
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |node| node.parent)
    }

    /// The label of the earlier node at `depth`, if its state is the same as this node's `state`.
    fn label_if_same(&self, model: &M, state: &M::State, depth: usize) -> Option<V::Label> {
        let next = self.lineage().find(|node| node.depth == depth + 1)?;
        let is_same = match next.from {
            Some(earlier) => earlier == state,
            None => self.undone(model, state, self.depth - depth) == *state,
        };
        is_same.then_some(next.parent?.label)
    }

    /// A copy of this node's `state`, with the last `count` moves in place taken back.
    fn undone(&self, model: &M, state: &M::State, count: usize) -> M::State {
        let mut earlier = state.clone();
        for action in self.lineage().take(count).filter_map(|node| node.action) {
            model.as_in_place().inspect(|moves| moves.undo(&mut earlier, action));
        }
        earlier
    }
}
