//! Memoised recursion with an explicit stack. Folds and counts of paths share it.
//!
//! A depth-first search gives each state its value when it leaves that state for good. By then each
//! successor has a value too, unless the successor is still on the search's path and so closes a cycle.

use std::ops::ControlFlow;

use super::table::{Mark, Table};
use crate::engine::{Control, Depth, Evaluator, Observer, Symmetry, replay};
use crate::model::{Error, Path, Sense, State, Termination};
use crate::store::memory::vec_bytes;
use crate::store::{Index, Node, NodeId, Slot, Store};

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
    pub table: Table<S, V, T>,
    /// The path from the start to the current state.
    frames: Vec<Frame<A, V>>,
    /// The untried moves of all the frames. The next one to try is last.
    untried: Vec<Untried<S, A>>,
    /// If the model has a canonical form, the real target of each move that is untried or leads to a
    /// frame, in the order in which they were stacked. The rule is given these, and not their forms.
    real_targets: Vec<S>,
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

struct Untried<S, A> {
    action: A,
    state: S,
    key: usize,
}

impl<S: State, A: Clone, V, T: Index> Postorder<S, A, V, T> {
    pub fn new<M: Termination<State = S>>(model: &M) -> Result<Self, Error>
    where
        T: Store<M>,
    {
        let mut table = Table::default();
        table.reset(model)?;
        Ok(Self { table, frames: Vec::new(), untried: Vec::new(), real_targets: Vec::new() })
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
        let start = Symmetry::Used.reduce(model, start.clone());
        let slot = self.table.slot(model, &start)?;
        let root = match slot.node {
            Some(known) => known,
            None => self.enter(model, slot, None, start, control)?,
        };
        while let Some(frame) = self.frames.last() {
            if self.untried.len() > frame.older
                && let Some(Untried { action, state, key }) = self.untried.pop()
            {
                let slot = self.table.slot_by_key(key, &state);
                let Some(known) = slot.node else {
                    self.enter(model, slot, Some(action), state, control)?;
                    continue;
                };
                control.duplicate(&self.table[frame.node].state, &action, &state);
                if let Mark::Done(_) = self.table[known].data {
                    self.add_move(model, rule, &action, known, Some(&state));
                } else if rule.tolerates_cycle(None) {
                    self.table[known].data = Mark::OnCycle;
                } else {
                    let (first, forms) = ([state.clone()], self.cycle(known, action, state));
                    let cycle = replay(model, &first, forms, Sense::Minimize, Depth::step_cost)?;
                    return Ok(Ending::Cycle(cycle));
                }
            } else if let Some(Frame { node, is_goal, action, value, .. }) = self.frames.pop() {
                let Node { state, data: mark, .. } = &mut self.table[node];
                let value = value.unwrap_or_else(|| rule.end(state, is_goal));
                if matches!(mark, Mark::OnCycle) && !rule.tolerates_cycle(Some(&value)) {
                    return Ok(Ending::ValueOnCycle);
                }
                *mark = Mark::Done(value);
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
        let bytes = |more| self.bytes(more + 1);
        if let Some(mut moves) = control.visit(model, &state, depth as u32, &bytes)? {
            is_goal = false;
            let real_targets = &mut self.real_targets;
            real_targets.truncate(older + depth);
            while let Some((action, state, real)) =
                moves.next_form_and_cost(model, Symmetry::Used, control, |_, _, _, to| {
                    model.canonical_form().map(|_| to.clone())
                })
            {
                real_targets.extend(real);
                let key = self.table.key(model, &state)?;
                // Each look-up depends on the one before, so they cannot go in a batch.
                self.table.prefetch_slot(key);
                self.untried.push(Untried { action, state, key });
            }
            // The first move must be tried first, so it must lie on top.
            self.untried[older..].reverse();
            if let Some(own) = real_targets.get_mut(older + depth..) {
                own.reverse();
            }
        }
        // This comes last, so that it is done while the prefetched slots are on their way.
        let node = self.table.insert(model, slot, Node::root(state, Mark::Open))?;
        self.frames.push(Frame { node, is_goal, action, older, value: None });
        Ok(node)
    }

    /// Adds the move to `target`, which has its value, to the current state. `listed` is the
    /// target as the model listed it, unless that very state went into the table.
    #[inline(always)]
    fn add_move(
        &mut self,
        model: &impl Termination,
        rule: &mut impl Rule<S, A, Value = V>,
        action: &A,
        target: NodeId,
        listed: Option<&S>,
    ) {
        let target = &self.table[target];
        let listed = match model.canonical_form() {
            Some(_) => self.real_targets[..self.untried.len() + self.frames.len()].last(),
            None => listed,
        };
        if let (Some(frame), Some(rest)) = (self.frames.last_mut(), target.data.value()) {
            let step = (&self.table[frame.node].state, action, listed.unwrap_or(&target.state));
            if rule.add_move(&mut frame.value, step, rest).is_break() {
                self.untried.truncate(frame.older);
            }
        }
    }

    /// The cycle that is closed by a move from the current state back to the node `first`.
    #[cold]
    fn cycle(&self, first: NodeId, action: A, state: S) -> Path<S, A> {
        let after = self.frames.iter().skip_while(|frame| frame.node != first).skip(1);
        let moves = after
            .filter_map(|frame| Some((frame.action.clone()?, self.table[frame.node].state.clone())))
            .chain([(action, state)])
            .collect::<Vec<_>>();
        let len = moves.len() as u32;
        Path::new(self.table[first].state.clone(), moves, len)
    }

    fn bytes(&self, more: usize) -> usize {
        let untried = self.untried.len() + more;
        self.table.bytes(more, 0)
            + vec_bytes::<Frame<A, V>>(self.frames.len() + 1)
            + vec_bytes::<Untried<S, A>>(untried)
            + vec_bytes::<S>(self.real_targets.len())
            + (untried + self.real_targets.len()) * self.table.mean_owned()
    }
}
