//! Memoised recursion with an explicit stack. Folds and counts of paths share it.
//!
//! A depth-first search gives each state its value when it leaves that state for good. By then each
//! successor has a value too, unless the successor is still on the search's path and so closes a cycle.

use std::ops::ControlFlow;

use super::table::Mark;
use crate::engine::{Control, Depth, Evaluator, Move, Observer, Replay, Trail, Visit};
use crate::model::{Error, Path, Sense, State, Termination};
use crate::store::{Footprint, Index, Listing, NodeId, Slot, Stack, Store};

/// How a state's value follows from those of its successors.
pub trait Rule<S, A> {
    type Value;

    /// The value of a state to which no move has given one.
    fn end(&mut self, state: &S, is_goal: bool) -> Self::Value;

    /// Adds a move to `value`, which holds the state's earlier moves. `rest` is the value of the
    /// move's target. `Break` skips the state's other moves.
    fn add_move(
        &mut self,
        value: &mut Option<Self::Value>,
        step: (&S, &A, &S),
        rest: &Self::Value,
    ) -> ControlFlow<()>;

    /// Whether the search may leave out a move that closes a cycle. This is asked when the cycle is
    /// found, with `None`. It is asked again with the value of the state that the cycle led back to.
    fn tolerates_cycle(&self, value: Option<&Self::Value>) -> bool;
}

/// How the search from one start ended.
pub enum Ending<S, A> {
    Valued(NodeId),
    /// The rule refused a move that closes a cycle. The path goes once round that cycle.
    Cycle(Path<S, A>),
    /// The rule refused the value of a state on a cycle.
    ValueOnCycle,
}

pub struct Postorder<S, A, V, T> {
    pub table: Listing<S, Mark<V>, T>,
    /// The path from the start to the current state.
    frames: Vec<Frame<A, V>>,
    /// The untried moves of all the frames, each with its action and its key. The next one is on top.
    untried: Stack<S, (A, usize)>,
    /// If the model has a canonical form, the real target of each move that is untried or leads to a
    /// frame, in the order in which they were stacked. The rule is given these, and not their forms.
    real_targets: Stack<S, ()>,
}

/// What a recursive call would keep in its local variables.
struct Frame<A, V> {
    node: NodeId,
    is_goal: bool,
    /// The move from the frame before. A start has none.
    action: Option<A>,
    /// How many untried moves belong to the frames before.
    older: usize,
    /// What the moves that have been tried are worth together.
    value: Option<V>,
}

impl<S: State, A: Clone, V, T: Index> Postorder<S, A, V, T> {
    pub fn new<M: Termination<State = S>>(model: &M) -> Result<Self, Error>
    where
        T: Store<M>,
    {
        let (table, frames, untried, real_targets) = Default::default();
        let mut search = Self { table, frames, untried, real_targets };
        search.table.reset(model).map(|()| search)
    }

    /// Gives a value to `start`, and to each state that this value depends on.
    pub fn evaluate<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        start: &S,
        rule: &mut impl Rule<S, A, Value = V>,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<Ending<S, A>, Error>
    where
        T: Store<M>,
    {
        let start = control.ledger.symmetry.reduce(model, start.clone());
        let root = match self.table.find(self.table.key(model, &start)?, &start) {
            Ok(known) => known,
            Err(slot) => self.enter(model, slot, None, start, control)?,
        };
        while let Some(frame) = self.frames.last() {
            if self.untried.len() > frame.older
                && let Some((state, (action, key))) = self.untried.pop(model)
            {
                let known = match self.table.find(key, &state) {
                    Ok(known) => known,
                    Err(slot) => {
                        self.enter(model, slot, Some(action), state, control)?;
                        continue;
                    }
                };
                control.duplicate(self.table.state(frame.node), &action, &state);
                if let Mark::Done(_) = self.table[known] {
                    self.add_move(model, rule, &action, known, Some(&state));
                } else if rule.tolerates_cycle(None) {
                    self.table[known] = Mark::OnCycle;
                    self.real_targets.pop(model);
                } else {
                    return self.cycle(model, known, control).map(Ending::Cycle);
                }
            } else if let Some(Frame { node, is_goal, action, value, .. }) = self.frames.pop() {
                let value = value.unwrap_or_else(|| rule.end(self.table.state(node), is_goal));
                if matches!(self.table[node], Mark::OnCycle) && !rule.tolerates_cycle(Some(&value))
                {
                    return Ok(Ending::ValueOnCycle);
                }
                self.table[node] = Mark::Done(value);
                if let Some(action) = action {
                    self.add_move(model, rule, &action, node, None);
                }
                control.poll()?;
            }
        }
        Ok(Ending::Valued(root))
    }

    /// Makes a new state the current one, and stacks its moves.
    #[inline(always)]
    fn enter<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        slot: Slot,
        action: Option<A>,
        state: S,
        control: &mut Control<'_, u32, impl Observer<S, A>>,
    ) -> Result<NodeId, Error>
    where
        T: Store<M>,
    {
        let (depth, older) = (self.frames.len(), self.untried.len());
        control.check_path(depth, depth as u32)?;
        let mut is_goal = true;
        // A fold returns no path, so its depth takes no memory beside the frames.
        let visit = Visit { state: &state, depth: 0, g: depth as u32 };
        if let Some(mut moves) = control.visit(model, visit, &*self)? {
            is_goal = false;
            while let Some(Move { action, state, real }) = moves.next(control, &*self)? {
                real.into_iter().for_each(|real| self.real_targets.push(model, real, ()));
                let key = self.table.key(model, &state)?;
                // Each look-up depends on the one before, so they cannot go in a batch.
                self.table.prefetch_slot(key);
                self.untried.push(model, state, (action, key));
            }
            self.untried.reverse_above(older);
            if model.canonical_form().is_some() {
                self.real_targets.reverse_above(older + depth);
            }
        }
        // This comes last, so that it is done while the prefetched slots are on their way.
        let (node, _) = self.table.insert(model, slot, state, Mark::Open)?;
        self.frames.push(Frame { node, is_goal, action, older, value: None });
        Ok(node)
    }

    /// Adds the move to `target`, which has its value, to the current state. `listed` is the
    /// target as the model listed it, unless that very state went into the table.
    #[inline(always)]
    fn add_move(
        &mut self,
        model: &impl Termination<State = S>,
        rule: &mut impl Rule<S, A, Value = V>,
        action: &A,
        target: NodeId,
        listed: Option<&S>,
    ) {
        let real = model.canonical_form().and_then(|_| self.real_targets.pop(model));
        let to =
            real.as_ref().map(|(real, ())| real).or(listed).unwrap_or(self.table.state(target));
        if let (Some(frame), Some(rest)) = (self.frames.last_mut(), self.table[target].value())
            && rule
                .add_move(&mut frame.value, (self.table.state(frame.node), action, to), rest)
                .is_break()
        {
            for _ in frame.older..self.untried.len() {
                self.untried.pop(model);
                self.real_targets.pop(model);
            }
        }
    }

    /// The cycle that is closed by a move from the current state back to the state `first`.
    #[cold]
    fn cycle<M: Termination<State = S, Action = A>, O>(
        &self,
        model: &M,
        first: NodeId,
        control: &Control<'_, u32, O>,
    ) -> Result<Path<S, A>, Error> {
        let nodes = self.frames.iter().map(|frame| frame.node).skip_while(|&node| node != first);
        let states = nodes.chain([first]).map(|node| self.table.state(node));
        let (start, trail) = (std::slice::from_ref(self.table.state(first)), &mut Trail::default());
        let replay = Replay::new(model, start, trail).for_search(control.ledger);
        replay.through(states, Sense::Minimize, Depth::step_cost)?.ok_or(Error::MissingMove)
    }
}

impl<S: State, A, V, T: Index> Footprint for Postorder<S, A, V, T> {
    fn bytes(&self) -> usize {
        ((&self.table, &self.frames), (&self.untried, &self.real_targets)).bytes()
    }
}
