//! A depth-first traversal of the simple paths from some starts, which can pause anywhere.
//!
//! It keeps the current path and the untried moves beside it, and hides whether the model lists
//! new states or makes its moves in place. A search is a loop around it:
//!
//! ```text
//! while let Some(label) = traversal.next(..) {
//!     look at traversal.state(), and `continue` to leave out all that lies below it
//!     traversal.check_budget(.., label)?;
//!     traversal.expand(.., |edge| the label of its state, or None to prune it)?;
//! }
//! ```

use super::current_path::{CurrentPath, Tip};
use super::edge::Edge;
use crate::engine::{Control, Observer};
use crate::model::{Cost, Error, InPlace, Path, State, Successors};
use crate::store::memory::{bytes_of, owned_bytes};

/// `L` is the label that a search gives each state, such as its g and h.
#[derive(Clone, Debug)]
pub struct Traversal<S, A, L> {
    path: CurrentPath<S, A>,
    /// The moves that await their turn, at every depth. The next is last.
    untried: Vec<Untried<A, L>>,
    /// Their states, unless moves are made in place.
    untried_states: Vec<S>,
    /// The starts that await their turn. The next is last.
    starts: Vec<(S, L)>,
    /// What the untried states and the starts own.
    heap_bytes: usize,
    pub footprint: Footprint,
}

#[derive(Clone, Debug)]
struct Untried<A, L> {
    action: A,
    label: L,
    depth: u32,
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

impl<S: State, A: Clone, L: Copy> Traversal<S, A, L> {
    /// Forgets everything. Until a path is [saved](Self::save_path), `saved` stands for one.
    pub fn reset(&mut self, saved: Option<&S>) {
        self.path.clear();
        self.path.save_only(saved);
        self.untried.clear();
        self.untried_states.clear();
        self.starts.clear();
        (self.heap_bytes, self.footprint) = (0, Footprint::default());
    }

    /// Sets out from `starts`, in their order. The traversal must be reset, or at its end.
    pub fn start<M>(&mut self, model: &M, starts: impl IntoIterator<Item = (S, L)>)
    where
        M: Successors<State = S, Action = A>,
    {
        self.starts.extend(starts);
        self.starts.reverse();
        self.heap_bytes = self.starts.iter().map(|(start, _)| owned_bytes(model, start)).sum();
    }

    /// The state that [`next`](Self::next) came to.
    #[inline]
    pub fn state(&self) -> &S {
        self.path.end()
    }

    /// The number of moves to that state.
    #[inline]
    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// The labels of all the states that await their turn.
    pub fn labels(&self) -> impl Iterator<Item = L> {
        let starts = self.starts.iter().map(|&(_, label)| label);
        self.untried.iter().map(|untried| untried.label).chain(starts)
    }

    /// Goes on to the next state in preorder, and gives its label. A move to a state that is on
    /// the path already is dropped as a duplicate.
    #[inline(always)]
    pub fn next<M, C: Cost>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Option<L>
    where
        M: Successors<State = S, Action = A>,
    {
        while let Some(Untried { action, label, depth }) = self.untried.pop() {
            self.path.truncate(model, depth as usize);
            let state =
                if model.as_in_place().is_some() { None } else { self.untried_states.pop() };
            self.heap_bytes -= state.as_ref().map_or(0, |state| owned_bytes(model, state));
            if self.path.push(model, Some(action), state) {
                return Some(label);
            }
            self.drop_duplicate(model, control);
        }
        self.next_start(model)
    }

    #[cold]
    fn next_start(&mut self, model: &impl Successors<State = S, Action = A>) -> Option<L> {
        let (start, label) = self.starts.pop()?;
        self.heap_bytes -= owned_bytes(model, &start);
        self.path.clear();
        self.path.push(model, None, Some(start));
        Some(label)
    }

    /// Backs up from a state that is no start, and counts the move to it as a duplicate.
    #[inline(never)]
    pub fn drop_duplicate<M, C: Cost>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) where
        M: Successors<State = S, Action = A>,
    {
        let to = control.observer.watches().then(|| self.state().clone());
        match (self.path.pop(model), to) {
            ((Some(action), _), Some(to)) => control.duplicate(self.state(), &action, &to),
            _ => control.stats.duplicates += 1,
        }
    }

    /// Asks for one more expansion. If that is refused, the path is passed to `on_stop`, and
    /// [`next`](Self::next) will come to the same state again, with this `label`.
    #[inline(always)]
    pub fn check_budget<M, C: Cost, O>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, O>,
        label: L,
        on_stop: impl FnOnce(&mut Self),
    ) -> Result<(), Error>
    where
        M: Successors<State = S, Action = A>,
    {
        control.check_budget(|| self.measure(model)).inspect_err(|_| {
            on_stop(self);
            self.put_back(model, label);
        })
    }

    #[inline(never)]
    fn measure(&mut self, model: &impl Successors<State = S, Action = A>) -> usize {
        let untried = bytes_of(&self.untried) + bytes_of(&self.untried_states) + self.heap_bytes;
        self.footprint = self.footprint.max(Footprint { path: self.path.bytes(model), untried });
        self.footprint.bytes()
    }

    #[cold]
    fn put_back(&mut self, model: &impl Successors<State = S, Action = A>, label: L) {
        let depth = self.depth() as u32;
        let (action, state) = self.path.pop(model);
        self.heap_bytes += state.as_ref().map_or(0, |state| owned_bytes(model, state));
        match action {
            Some(action) => {
                self.untried.push(Untried { action, label, depth });
                self.untried_states.extend(state);
            }
            None => self.starts.extend(state.map(|start| (start, label))),
        }
    }

    /// Lists the moves of the state, which was reached at cost `g`, and queues those to which
    /// `weigh` gives a label. Tells whether there were any moves at all.
    #[inline(always)]
    pub fn expand<M, C: Cost>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
        g: C,
        mut weigh: impl FnMut(&mut Edge<'_, M>) -> Result<Option<L>, Error>,
    ) -> Result<bool, Error>
    where
        M: Successors<State = S, Action = A>,
    {
        let depth = u32::try_from(self.path.len()).map_err(|_| Error::TableTooLarge)?;
        let (first, generated) = (self.untried.len(), control.stats.generated);
        let Tip { state: from, parent, action: previous, twin } = self.path.tip();
        control.expand(from, g);

        if let Some(moves) = model.as_in_place() {
            for action in moves.actions(from) {
                let is_back = previous.is_some_and(|previous| moves.reverses(&action, previous));
                let mut edge = Edge::in_place(model, from, &action, twin);
                report(control, &mut edge, is_back);
                let label = if is_back { None } else { weigh(&mut edge)? };
                edge.take_back();
                if let Some(label) = label {
                    self.untried.push(Untried { action, label, depth });
                }
            }
        } else {
            for (action, to) in model.successors(from) {
                let is_back = !model.is_acyclic() && parent == Some(&to);
                let mut edge = Edge::listed(model, from, &action, &to);
                report(control, &mut edge, is_back);
                if !is_back && let Some(label) = weigh(&mut edge)? {
                    self.heap_bytes += owned_bytes(model, &to);
                    self.untried.push(Untried { action, label, depth });
                    self.untried_states.push(to);
                }
            }
            self.untried_states[first..].reverse();
        }
        self.untried[first..].reverse();
        Ok(control.stats.generated > generated)
    }

    /// Keeps a copy of the current path. It takes time only for what differs from the last one.
    pub fn save_path(&mut self, model: &impl Successors<State = S, Action = A>) {
        self.path.save(model);
    }

    /// The path that was last saved. `cost` gets its number of moves.
    pub fn saved_path<C: Cost>(&self, cost: impl FnOnce(usize) -> C) -> Option<Path<S, A, C>> {
        self.path.saved(cost)
    }
}

/// Counts a move. Its state is made only for an observer.
#[inline(always)]
fn report<M: Successors, C: Cost>(
    control: &mut Control<'_, C, impl Observer<M::State, M::Action, C>>,
    edge: &mut Edge<'_, M>,
    is_duplicate: bool,
) {
    if control.observer.watches() {
        let (from, action, to) = (edge.from, edge.action, edge.to());
        control.generate(from, action, to);
        if is_duplicate {
            control.duplicate(from, action, to);
        }
    } else {
        control.stats.generated += 1;
        control.stats.duplicates += u64::from(is_duplicate);
    }
}

impl<S, A, L> Default for Traversal<S, A, L> {
    fn default() -> Self {
        Self {
            path: CurrentPath::default(),
            untried: Vec::new(),
            untried_states: Vec::new(),
            starts: Vec::new(),
            heap_bytes: 0,
            footprint: Footprint::default(),
        }
    }
}
