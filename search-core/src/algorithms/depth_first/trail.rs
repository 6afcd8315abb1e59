//! The place of a depth-first search while no recursion runs: its path, and the moves that wait.

use crate::engine::Control;
use crate::model::{Cost, Error, InPlace, Path, Reason, State, Successors};
use crate::store::memory::{Footprint, owned_bytes, vec_bytes};
use crate::store::{Chains, StateHasher};

/// A state of the path, and how far the search has got with it.
#[derive(Clone, Debug)]
pub struct Frame<S, A, L> {
    pub state: S,
    /// The action that leads to the state, unless that is a start.
    pub action: Option<A>,
    pub label: L,
    /// How many of the state's moves have been begun, or `None` until the state is expanded.
    pub tried: Option<usize>,
    /// How many of the next moves are [`Waiting`].
    pub(super) waiting: usize,
    /// Whether the model has no more moves after those.
    pub(super) is_listed: bool,
    /// The heap memory of `state`.
    pub(super) owned: usize,
}

impl<S, A, L> Frame<S, A, L> {
    pub fn new(state: S, action: Option<A>, label: L) -> Self {
        Self { state, action, label, tried: None, waiting: 0, is_listed: false, owned: 0 }
    }
}

/// The moves of the frames that have been listed and not yet tried. The next move is on top.
#[derive(Clone, Debug)]
pub struct Waiting<S, A> {
    actions: Vec<A>,
    /// The state after each action. It stays empty if moves are made in place.
    states: Vec<S>,
    /// The heap memory of `states`.
    owned: usize,
}

impl<S, A> Waiting<S, A> {
    pub const EMPTY: Self = Self { actions: Vec::new(), states: Vec::new(), owned: 0 };
    /// One listing keeps this many moves, or as many as have been tried if that is more. Each listing
    /// must pass over the tried moves, and doubling keeps that work linear.
    const KEPT_MOVES: usize = 64;
    /// The moves of one listing may take the memory limit divided by this number.
    const MEMORY_SHARE: usize = 16;

    /// The next untried move of `frame`, if the frame has been expanded.
    pub fn next_move<C: Cost, L, O>(
        &mut self,
        model: &impl Successors<State = S, Action = A>,
        frame: &mut Frame<S, A, L>,
        control: &mut Control<'_, C, O>,
        owes_progress: bool,
    ) -> Result<Option<(A, Option<S>)>, Error> {
        let Some(tried) = frame.tried else { return Ok(None) };
        if frame.waiting == 0 && !frame.is_listed {
            let height = self.actions.len();
            frame.is_listed = if let Some(moves) = model.as_in_place() {
                let moves = moves.actions(&frame.state).into_iter().map(|action| (action, None));
                self.keep(model, moves, tried, control, owes_progress)?
            } else {
                let moves = model.successors(&frame.state).into_iter();
                self.keep(
                    model,
                    moves.map(|(action, to)| (action, Some(to))),
                    tried,
                    control,
                    owes_progress,
                )?
            };
            frame.waiting = self.actions.len() - height;
            self.actions[height..].reverse();
            self.states.get_mut(height..).map(<[S]>::reverse);
        }
        let Some(waiting) = frame.waiting.checked_sub(1) else { return Ok(None) };
        (frame.waiting, frame.tried) = (waiting, Some(tried + 1));
        let to = self.states.pop().inspect(|to| self.owned -= owned_bytes(model, to));
        Ok(self.actions.pop().map(|action| (action, to)))
    }

    /// Passes over the `tried` moves, and keeps some of the next. Tells whether the list has ended.
    ///
    /// Passing over the moves may take longer than any one deadline allows. So a search that
    /// `owes_progress` ignores the deadline until it has read twice as far as before.
    fn keep<C: Cost, O>(
        &mut self,
        model: &impl Successors<State = S>,
        moves: impl Iterator<Item = (A, Option<S>)>,
        tried: usize,
        control: &mut Control<'_, C, O>,
        owes_progress: bool,
    ) -> Result<bool, Error> {
        let room = control.ledger.meter.max_memory().unwrap_or(usize::MAX) / Self::MEMORY_SHARE;
        let mut bytes = 0;
        for (read, (action, to)) in (1..).zip(moves) {
            let limits = match control.poll() {
                Err(Error::Stopped(Reason::Time)) if owes_progress && read < 2 * tried => Ok(()),
                limits => limits,
            };
            if read <= tried {
                limits?;
                continue;
            }
            let owned = to.as_ref().map(|to| owned_bytes(model, to));
            bytes += size_of::<A>() + owned.map_or(0, |owned| size_of::<S>() + owned);
            self.owned += owned.unwrap_or(0);
            self.actions.push(action);
            self.states.extend(to);
            if limits.is_err() || bytes > room || read - tried >= tried.max(Self::KEPT_MOVES) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn clear(&mut self) {
        self.actions.clear();
        self.states.clear();
        self.owned = 0;
    }

    pub fn bytes(&self) -> usize {
        self.actions.bytes() + self.states.bytes() + self.owned
    }
}

/// A copy of an earlier path, which the user gets if the search ends now.
#[derive(Clone, Debug)]
pub struct SavedPath<S, A, L> {
    states: Vec<S>,
    actions: Vec<A>,
    /// The label of the last state, or `None` if there is no path.
    label: Option<L>,
    /// The heap memory of `states`.
    owned: usize,
    /// How many states, from the start on, this path still shares with the search's path.
    shared: usize,
}

impl<S, A, L> SavedPath<S, A, L> {
    pub const EMPTY: Self =
        Self { states: Vec::new(), actions: Vec::new(), label: None, owned: 0, shared: 0 };
}

impl<S: State, A: Clone, L: Copy> SavedPath<S, A, L> {
    /// Becomes a path with no moves, or no path.
    pub fn reset(&mut self, start: Option<(&S, L)>) {
        self.states.clear();
        self.actions.clear();
        self.states.extend(start.map(|(state, _)| state.clone()));
        (self.label, self.owned, self.shared) = (start.map(|(_, label)| label), 0, 0);
    }

    /// Notes that the search has backed up to a path of `len` states.
    pub fn back_up_to(&mut self, len: usize) {
        self.shared = self.shared.min(len);
    }

    /// Becomes a copy of `path`, whose states have `owned` bytes. Only the unshared part takes time.
    pub fn copy(&mut self, path: &[Frame<S, A, L>], owned: usize) {
        self.states.truncate(self.shared);
        self.actions.truncate(self.shared.saturating_sub(1));
        for frame in &path[self.shared..] {
            self.states.push(frame.state.clone());
            self.actions.extend(frame.action.clone());
        }
        self.label = path.last().map(|frame| frame.label);
        (self.owned, self.shared) = (owned, path.len());
    }

    /// `cost` gets the last label and the number of moves.
    pub fn to_path<C: Cost>(&self, cost: impl FnOnce(L, usize) -> C) -> Option<Path<S, A, C>> {
        let cost = cost(self.label?, self.actions.len());
        Some(Path::from_parts(self.states.clone(), self.actions.clone(), cost))
    }

    /// The memory of this copy and the user's, if a path of `len` states that own `owned` bytes may
    /// be saved next.
    pub fn bytes(&self, len: usize, owned: usize) -> usize {
        let len = len.max(self.states.len());
        let copies = owned.max(self.owned).saturating_mul(2);
        copies.saturating_add(vec_bytes::<(S, A)>(len) + len * size_of::<(S, A)>())
    }
}

/// The depths of the path's states, by the states' hashes.
///
/// Nothing is removed when the search backs up. An entry may therefore name a depth at which the path
/// now has another state, and the caller always compares the states.
#[derive(Clone, Debug, Default)]
pub struct Ancestors {
    depths: Chains<u32>,
    hasher: StateHasher,
}

impl Ancestors {
    /// Makes `state` the path's state at `depth`. Calls `compare` with each lower depth at which the
    /// same state may be, until it gives something.
    #[inline]
    pub fn add<T>(
        &mut self,
        state: &impl State,
        depth: usize,
        mut compare: impl FnMut(usize) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        while self.depths.last().is_some_and(|&last| last as usize >= depth) {
            self.depths.pop();
        }
        let (hash, mut found) = (self.hasher.short_hash(state), None);
        self.depths.find(hash, |&earlier| {
            found = compare(earlier as usize);
            found.is_some()
        });
        self.depths.push(hash, depth as u32).map(|()| found)
    }

    /// The memory for a path of `len` states.
    pub fn bytes(len: usize) -> usize {
        Chains::<u32>::bytes(len)
    }
}
