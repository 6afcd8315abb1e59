//! Depth-first search.
//!
//! A state counts as visited when it is taken off the stack, not when it is put on. That gives the
//! order of a recursive search, without its limit on depth.

use super::dive::Dive;
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, ObserverOf, PathOf, Replay, Reserves, Searcher, Solves, Visit,
};
use crate::model::{Error, State, Successors, Sum, Termination};
use crate::store::{Exact, Hashed, NodeId, Reach, Stack, Store, Table};

/// Depth-first search: follows moves in the order of [`Successors`](crate::Successors), backs up
/// at dead ends, and gives the first path that it finds, however long. It keeps every state that
/// it meets.
///
/// With a depth or cost limit, it finds a path whenever there is one within the limit. To do so, it
/// may have to visit a state again when it finds a shorter path to that state.
///
/// R. E. Tarjan, "Depth-first search and linear graph algorithms", 1972.
///
/// ```
/// use search_core::{Dfs, from_fn};
///
/// let coins = from_fn(|&owed: &u8| [5, 3].into_iter().filter_map(move |coin| Some((coin, owed.checked_sub(coin)?))))
///     .with_goal(|&owed| owed == 0);
///
/// assert_eq!(Dfs::new().run(&coins, 11)?.found().unwrap().actions(), [5, 3, 3]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("depth_first", "depth_limited"))]
pub type Dfs<S, A, T = Hashed> = Searcher<DepthFirst<S, A, T>>;

/// A state's g is its depth.
#[derive(Clone, Debug)]
pub struct DepthFirst<S, A, T> {
    visited: Table<S, Reach<u32>, T>,
    /// The states to visit, each with the label that it would get. The next one is on top.
    stack: Stack<S, Reach<u32>>,
    /// The state visited last.
    current: NodeId,
    /// That state, if a limit has interrupted its expansion, and the height of the stack before it.
    unfinished: Option<(S, usize)>,
    dive: Dive<S, A>,
    /// Whether the search is still to try its dive, and so has not set up its table.
    is_diving: bool,
}

impl<M: Termination, T: Store<M> + Exact> Solves<M> for DepthFirst<M::State, M::Action, T> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).store_without_dominance::<T>()
    }

    #[inline(always)]
    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        // A dense store is so cheap that a dive would save nothing. A dive does not support
        // canonical forms.
        self.is_diving = T::IS_HASHED && starts.len() == 1 && model.canonical_form().is_none();
        (self.current, self.unfinished) = (NodeId::NONE, None);
        self.dive.clear();
        self.stack.clear();
        for start in starts.iter().rev() {
            self.stack.push(model, start.clone(), Reach::open(NodeId::NONE, Sum::ZERO));
        }
        if self.is_diving { Ok(()) } else { self.visited.reset(model) }
    }

    #[inline(always)]
    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        if std::mem::take(&mut self.is_diving) {
            if self.stack.top().is_some_and(|start| self.dive.run(model, start, control)) {
                return Ok(End::Found);
            }
            self.visited.reset(model)?;
        }
        self.search(model, control)
    }

    #[inline(always)]
    fn path(&self, replay: &mut Replay<'_, M, u32>) -> Result<Option<PathOf<Self>>, Error> {
        if self.dive.has_succeeded() {
            return Ok(Some(self.dive.path()));
        }
        replay.path_to::<Depth>(&self.visited, self.current)
    }
}

impl<S: State, A: Clone, T: Exact> DepthFirst<S, A, T> {
    fn search<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error>
    where
        T: Store<M>,
    {
        while let Some((state, older)) = self.select(model, control)? {
            match self.expand(model, &state, control) {
                Ok(true) => self.stack.reverse_above(older),
                Ok(false) => return Ok(End::Found),
                Err(error) => {
                    self.unfinished = Some((state, older));
                    return Err(error);
                }
            }
        }
        Ok(End::Exhausted)
    }

    /// Makes the next state of the stack that is worth a visit the current one, if there is one.
    #[inline(always)]
    fn select<M: Successors<State = S>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<Option<(S, usize)>, Error>
    where
        T: Store<M>,
    {
        if self.unfinished.is_some() {
            return Ok(self.unfinished.take());
        }
        while let Some((state, reach)) = self.stack.pop(model) {
            let depth = reach.g.value();
            match self.visited.find(self.visited.key(model, &state)?, &state) {
                Err(slot) if control.allows(depth as usize, depth) => {
                    let (id, state) = self.visited.insert(model, slot, state, reach)?;
                    let state = state.unwrap_or_else(|| self.visited.state(id).clone());
                    self.current = id;
                    return Ok(Some((state, self.stack.len())));
                }
                Ok(known) if self.is_worth_another_visit(known, reach, control) => {
                    self.visited.revise(known, reach);
                    self.current = known;
                    return Ok(Some((state, self.stack.len())));
                }
                _ => control.poll()?,
            }
        }
        Ok(None)
    }

    /// Stacks the moves of the current state, or gives `false` if it is a goal.
    #[inline(always)]
    fn expand<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        state: &S,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        T: Store<M>,
    {
        let depth = self.visited[self.current].g;
        let (visit, tables) = (Visit::at_depth(state, depth.value()), (&self.visited, &self.stack));
        let Some(mut moves) = control.visit(model, visit, &tables)? else { return Ok(false) };
        let reach = Reach::open(self.current, depth.plus(1)?);
        while let Some(step) = moves.next(control, (&self.visited, &self.stack))? {
            match self.visited.id_of(model, &step.state) {
                Some(known) if !self.is_worth_another_visit(known, reach, control) => {
                    control.duplicate(state, &step.action, &step.state);
                }
                _ => self.stack.push(model, step.state, reach),
            }
        }
        Ok(true)
    }

    /// A shorter path to a `known` state helps only if a limit has cut something off. The state then
    /// lay deeper than the new path ends, so it is not on that path, and its label can be replaced.
    #[inline(always)]
    fn is_worth_another_visit<O>(
        &self,
        known: NodeId,
        new: Reach<u32>,
        control: &Control<'_, u32, O>,
    ) -> bool {
        control.is_cut_off() && new.g < self.visited[known].g
    }
}

impl<S, A, T: Default> Default for DepthFirst<S, A, T> {
    fn default() -> Self {
        let (visited, stack, current, dive) = Default::default();
        Self { visited, stack, current, unfinished: None, dive, is_diving: false }
    }
}

impl<S: State, A: Clone, T: Exact> Algorithm for DepthFirst<S, A, T> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = T;

    const USES_FORMS: bool = true;
}

impl<S: State, A: Clone, T: Exact> Reserves for DepthFirst<S, A, T> {
    fn reserve(&mut self, states: usize) -> Result<(), Error> {
        self.visited.reserve(states)
    }
}
