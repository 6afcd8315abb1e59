//! A depth-first traversal of the paths from some start states, without recursion.
//!
//! Backtracking, IDA* and branch and bound all have this loop:
//!
//! ```text
//! while let Some(label) = traversal.label() {
//!     if the current state is worth a visit {
//!         traversal.visit(..)?;    // tests for a goal, and stacks the moves worth trying
//!     }
//!     traversal.advance(model);    // goes to the next untried move, backing up if needed
//! }
//! ```
//!
//! If the budget runs out, `visit` fails before it changes anything. The same state is still the
//! current one, so the search resumes by entering its loop again.

use super::stack::{Stack, Visit};
use super::step::Step;
use crate::engine::{Control, Observer, Stats};
use crate::model::{Cost, Error, Path, State, Successors, Termination};
use crate::store::memory::clear_with_room;
use crate::store::{Chains, StateHasher};

/// `L` is the label that the search gives each state, such as its g and h.
#[derive(Clone, Debug)]
pub struct Traversal<S, A, L> {
    stack: Stack<S, A, L>,
    /// The label of the current path's start, or `None` if the traversal is over.
    start_label: Option<L>,
    /// The starts that are still to come, the next one last.
    starts: Vec<(S, L)>,
    /// The depths of the path's states that have been tested for a cycle, by the states' hashes.
    ancestors: Chains<u32>,
    hasher: StateHasher,
    saved_states: Vec<S>,
    saved_actions: Vec<A>,
    /// How many states, from the start on, the saved path has in common with the current one.
    shared: usize,
    /// The least depth at which the path has changed since `ancestors` and `shared` were last
    /// brought up to date. Many states need neither, so the update waits until
    /// [`catch_up`](Self::catch_up).
    changed: usize,
}

/// How a state was reached.
#[derive(Clone, Copy, Debug)]
pub struct Arrival<C> {
    pub g: C,
    /// The number of moves if there is a depth limit, and otherwise `None`. Under a depth limit, a
    /// deeper arrival cannot replace a shallower one, since it has fewer moves left.
    pub depth: Option<usize>,
}

impl<S: State, A: Clone, L: Copy> Traversal<S, A, L> {
    /// Forgets the last search. Until a path is [saved](Self::save), `start` alone is the saved path.
    pub fn reset(&mut self, start: Option<&S>) {
        self.stack.clear();
        self.start_label = None;
        clear_with_room(&mut self.saved_states);
        self.saved_states.extend(start.cloned());
        self.saved_actions.clear();
    }

    /// Sets out from `starts`, in their order.
    pub fn start(
        &mut self,
        model: &impl Successors<State = S>,
        starts: impl IntoIterator<Item = (S, L)>,
    ) {
        self.starts.clear();
        self.starts.extend(starts);
        self.starts.reverse();
        self.next_start(model);
    }

    /// The current state's label, or `None` if the traversal is over.
    #[inline(always)]
    pub fn label(&self) -> Option<&L> {
        self.stack.label().or(self.start_label.as_ref())
    }

    /// The current state.
    #[inline(always)]
    pub fn state(&self, model: &impl Successors<State = S>) -> &S {
        self.stack.state(model)
    }

    /// The number of moves to the current state.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.stack.depth()
    }

    /// How the current state was reached, if the path to it costs `g`.
    #[inline(always)]
    pub fn arrival<G, C: Cost, O>(&self, g: G, control: &Control<'_, C, O>) -> Arrival<G> {
        Arrival { g, depth: control.max_depth().map(|_| self.depth()) }
    }

    /// See [`Stack::visit`].
    #[inline(always)]
    pub fn visit<M: Termination<State = S, Action = A>, C: Cost>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
        g: C,
        beside: impl Fn() -> usize,
        evaluate: impl FnMut(&mut Step<'_, M>) -> Result<Option<L>, Error>,
    ) -> Result<Visit, Error> {
        self.stack.visit(model, control, g, beside, evaluate)
    }

    /// Goes on to the next state in preorder. If the current state has not been expanded, that
    /// skips everything below it.
    #[inline(always)]
    pub fn advance(&mut self, model: &impl Successors<State = S, Action = A>) {
        if self.stack.try_next(model).is_none() {
            return self.next_start(model);
        }
        self.changed = self.changed.min(self.depth());
    }

    /// Brings `ancestors` and `shared` up to date with the current path.
    #[inline(always)]
    fn catch_up(&mut self) {
        let changed = std::mem::replace(&mut self.changed, usize::MAX);
        self.shared = self.shared.min(changed);
        while self.ancestors.last().is_some_and(|&depth| depth as usize >= changed) {
            self.ancestors.pop();
        }
    }

    #[inline(never)]
    fn next_start(&mut self, model: &impl Successors<State = S>) {
        self.stack.clear();
        self.changed = 0;
        self.start_label = self.starts.pop().map(|(start, label)| {
            self.stack.start_at(model, start);
            label
        });
    }

    /// If the current state is on the path twice, this reports the last move as a duplicate, and gives
    /// the label that the state had the first time. It finds only ancestors that were tested too.
    #[inline(always)]
    pub fn find_cycle<C: Cost>(
        &mut self,
        model: &impl Successors<State = S, Action = A>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<Option<L>, Error> {
        if model.is_acyclic() {
            return Ok(None);
        }
        self.catch_up();
        let depth = self.depth() as u32;
        if self.ancestors.last().is_some_and(|&last| last == depth) {
            // The state passed this test just before the search was paused.
            return Ok(None);
        }
        let hash = self.hasher.short_hash(self.state(model));
        let same_state = self.ancestors.find(hash, |&ancestor| {
            let (earlier, current) = self.stack.state_at(model, ancestor as usize);
            earlier == current
        });
        match same_state.copied() {
            Some(ancestor) => {
                self.report_duplicate(model, control);
                Ok(self.stack.label_at(ancestor as usize).or(self.start_label.as_ref()).copied())
            }
            None => self.ancestors.push(hash, depth).map(|()| None),
        }
    }

    /// Reports the move to the current state as a duplicate.
    pub fn report_duplicate<C: Cost>(
        &mut self,
        model: &impl Successors<State = S, Action = A>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) {
        let Some(before) = self.depth().checked_sub(1) else { return };
        control.record(Stats { duplicates: 1, ..Stats::default() });
        control.tell(|observer| {
            let action = self.stack.action_to(before + 1).clone();
            let (from, to) = self.stack.state_at(model, before);
            observer.on_duplicate(from, &action, to);
        });
    }

    /// Keeps a copy of the current path. This takes time only for the part that has changed since
    /// the last copy.
    #[inline(never)]
    pub fn save(&mut self, model: &impl Successors<State = S, Action = A>) {
        self.catch_up();
        let (depth, shared_actions) = (self.depth(), self.shared.saturating_sub(1));
        self.saved_actions.truncate(shared_actions);
        self.saved_actions
            .extend((shared_actions..depth).map(|at| self.stack.action_to(at + 1).clone()));
        self.saved_states.truncate(self.shared);
        for depth in self.shared..=depth {
            self.saved_states.push(self.stack.state_at(model, depth).0.clone());
        }
        self.shared = depth + 1;
    }

    /// The path that was last saved. `cost` gets its number of moves.
    pub fn saved_path<C: Cost>(&self, cost: impl FnOnce(usize) -> C) -> Option<Path<S, A, C>> {
        let (states, actions) = (&self.saved_states, &self.saved_actions);
        let copy = || Path::from_parts(states.clone(), actions.clone(), cost(actions.len()));
        (!states.is_empty()).then(copy)
    }

    /// The labels of the current state, and of the moves and starts that have not been tried.
    pub fn labels(&self) -> impl Iterator<Item = L> {
        self.label()
            .copied()
            .into_iter()
            .chain(self.stack.labels())
            .chain(self.starts.iter().map(|&(_, label)| label))
    }
}

impl<S, A, L> Default for Traversal<S, A, L> {
    fn default() -> Self {
        Self {
            stack: Stack::default(),
            start_label: None,
            starts: Vec::new(),
            ancestors: Chains::default(),
            hasher: StateHasher::default(),
            saved_states: Vec::new(),
            saved_actions: Vec::new(),
            shared: 0,
            changed: 0,
        }
    }
}
