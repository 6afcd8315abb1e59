//! What a depth-first search can do at a state.

use super::ancestors::{Ancestors, SavedPath};
use super::edge::Edge;
use super::untried::{Move, Untried};
use crate::engine::{Control, Observer};
use crate::model::{Cost, Error, InPlace, State, Successors};
use crate::store::memory::owned_bytes;

/// All that a traversal holds beside the state at hand.
#[derive(Clone, Debug)]
pub(super) struct Stacks<S, A, L> {
    pub ancestors: Ancestors<S, A>,
    pub untried: Untried<S, A, L>,
    /// If moves are made in place, a copy of the state at hand to try them out on.
    pub twin: Option<S>,
    pub saved: SavedPath<S, A>,
    pub footprint: Footprint,
}

/// The most bytes that each stack has needed. A vector does not shrink, so these are what it holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    path: usize,
    untried: usize,
}

impl Footprint {
    pub fn max(self, other: Self) -> Self {
        Self { path: self.path.max(other.path), untried: self.untried.max(other.untried) }
    }

    pub fn bytes(self) -> usize {
        self.path.saturating_add(self.untried)
    }
}

/// A state that the traversal has come to.
pub struct Visit<'a, M: Successors, L> {
    /// It may be changed, but must then be restored.
    pub state: &'a mut M::State,
    pub label: L,
    /// The number of moves to it.
    pub depth: usize,
    model: &'a M,
    stacks: &'a mut Stacks<M::State, M::Action, L>,
    /// What led to it, unless it is a start.
    pub action: Option<&'a M::Action>,
    pub(super) hash: Option<u32>,
    /// The first move that was queued. It would leave the stack at once, so it is kept out of it.
    pub(super) first: Option<(M::Action, L)>,
    first_state: &'a mut Option<M::State>,
    /// How many untried moves are not from this state.
    elder_moves: usize,
}

impl<'a, M: Successors, L: Copy> Visit<'a, M, L> {
    #[inline(always)]
    pub(super) fn new(
        model: &'a M,
        stacks: &'a mut Stacks<M::State, M::Action, L>,
        action: Option<&'a M::Action>,
        state: &'a mut M::State,
        label: L,
        depth: usize,
        first_state: &'a mut Option<M::State>,
    ) -> Self {
        Self {
            state,
            label,
            depth,
            model,
            stacks,
            action,
            hash: None,
            first: None,
            first_state,
            elder_moves: 0,
        }
    }

    /// Whether the state is on the path twice.
    #[inline(always)]
    pub fn closes_cycle(&mut self) -> bool {
        let Some(action) = self.action.filter(|_| !self.model.is_acyclic()) else { return false };
        let hash = *self.hash.insert(self.stacks.ancestors.hash(self.state));
        self.stacks.ancestors.contains(self.model, action, self.state, hash)
    }

    /// Spares the state from being hashed. A cycle through it may then go unnoticed.
    #[inline(always)]
    pub fn skip_cycle_test(&mut self) {
        self.hash = Some(0);
    }

    /// [Drops](Self::drop_duplicate) the state if it closes a cycle, and tells whether it does.
    #[inline(always)]
    pub fn drop_if_cycle<C: Cost>(
        &mut self,
        control: &mut Control<'_, C, impl Observer<M::State, M::Action, C>>,
    ) -> bool {
        let closes_cycle = self.closes_cycle();
        if closes_cycle {
            self.drop_duplicate(control);
        }
        closes_cycle
    }

    /// Reports the move to this state as a duplicate, and drops the moves that it has queued.
    #[inline(always)]
    pub fn drop_duplicate<C: Cost>(
        &mut self,
        control: &mut Control<'_, C, impl Observer<M::State, M::Action, C>>,
    ) {
        if self.first.take().is_some() {
            self.stacks.untried.truncate(self.model, self.elder_moves);
        }
        let Some(action) = self.action else { return };
        if let Some(parent) = self.stacks.ancestors.parent() {
            control.duplicate(parent, action, self.state);
        } else if let Some(moves) = self.model.as_in_place().filter(|_| control.observer.watches())
        {
            let mut parent = self.state.clone();
            moves.undo(&mut parent, action);
            control.duplicate(&parent, action, self.state);
        } else {
            control.stats.duplicates += 1;
        }
    }

    /// Lists the state's moves, and queues those to which `evaluate` gives a label. It must give none
    /// to a move [back](Edge::is_back). `g` is for the observer. Tells whether there were any moves.
    #[inline(always)]
    pub fn expand<C: Cost>(
        &mut self,
        control: &mut Control<'_, C, impl Observer<M::State, M::Action, C>>,
        g: C,
        mut evaluate: impl FnMut(&mut Edge<'_, M>) -> Result<Option<L>, Error>,
    ) -> Result<bool, Error> {
        let (model, from, depth) = (self.model, &*self.state, self.depth + 1);
        let Stacks { ancestors, untried, twin, .. } = self.stacks;
        let (is_watched, mut listed) = (control.observer.watches(), 0);
        self.elder_moves = untried.len(model);
        control.expand(from, g);

        let mut consider = |mut edge: Edge<'_, M>| {
            listed += 1;
            if edge.is_back {
                control.stats.duplicates += 1;
            }
            if is_watched {
                edge.report(&mut control.observer);
            }
            let label = evaluate(&mut edge);
            edge.take_back();
            label
        };
        if let Some(moves) = model.as_in_place() {
            for action in moves.actions(from) {
                let is_back = self.action.is_some_and(|previous| moves.reverses(&action, previous));
                match consider(Edge::in_place(model, from, &action, twin, is_back))? {
                    Some(label) if self.first.is_none() => self.first = Some((action, label)),
                    Some(label) => untried.push(model, Move { action, label, depth }, None),
                    None => {}
                }
            }
        } else {
            // A start has no parent, but a move to itself goes back just as well.
            let parent = ancestors.parent().or(Some(from)).filter(|_| !model.is_acyclic());
            for (action, to) in model.successors(from) {
                match consider(Edge::listed(model, from, &action, &to, parent == Some(&to)))? {
                    Some(label) if self.first.is_none() => {
                        (self.first, *self.first_state) = (Some((action, label)), Some(to));
                    }
                    Some(label) => untried.push(model, Move { action, label, depth }, Some(to)),
                    None => {}
                }
            }
        }
        control.stats.generated += listed;
        if self.first.is_some() {
            untried.reverse_above(model, self.elder_moves);
        }
        Ok(listed > 0)
    }

    /// Whether [`expand`](Self::expand) has queued a move.
    #[inline(always)]
    pub fn has_queued(&self) -> bool {
        self.first.is_some()
    }

    /// Keeps a copy of the path to here, for [`saved_path`](super::traversal::Traversal::saved_path).
    #[inline(always)]
    pub fn save_path(&mut self) {
        let Stacks { ancestors, saved, .. } = self.stacks;
        ancestors.save(self.model, self.action.cloned(), self.state.clone(), saved);
    }

    /// The traversal's memory, with that of the path that it will return.
    #[inline(always)]
    pub fn bytes(&mut self) -> usize {
        self.stacks.measure(self.model, owned_bytes(self.model, self.state))
    }

    #[cfg(feature = "parallel")]
    #[inline(always)]
    pub fn footprint(&mut self) -> &mut Footprint {
        &mut self.stacks.footprint
    }
}

impl<S: State, A: Clone, L: Copy> Stacks<S, A, L> {
    #[cold]
    #[inline(never)]
    fn measure(
        &mut self,
        model: &impl Successors<State = S, Action = A>,
        end_bytes: usize,
    ) -> usize {
        let path = self.ancestors.bytes(model, end_bytes);
        self.footprint = self.footprint.max(Footprint { path, untried: self.untried.bytes() });
        self.footprint.bytes()
    }
}

impl<S, A, L> Default for Stacks<S, A, L> {
    fn default() -> Self {
        Self {
            ancestors: Ancestors::default(),
            untried: Untried::default(),
            twin: None,
            saved: SavedPath::default(),
            footprint: Footprint::default(),
        }
    }
}
