//! Iterative deepening: depth-first rounds under a rising bound, with no table of states.
//!
//! A node costs no allocation and no hashing. Cycles are still cut, so a finite space is
//! exhausted: a state can only equal an ancestor with the same estimate, and each step of the path
//! knows the lowest estimate above it, so the look back mostly ends at once.

use std::marker::PhantomData;

use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Depth, End, Evaluator, Informed, ObserverOf, PathOf, Searcher, Solves,
};
use crate::model::{Cost, Error, Path, State, Termination};
use crate::store::Hashed;

/// Iterative deepening: finds the path that [`Bfs`](crate::Bfs) would, in memory that grows only
/// with its length. The price is time: a state is searched again for each path that leads to it.
///
/// ```
/// use search_core::{Iddfs, from_fn};
///
/// let words = from_fn(|word: &String| ['a', 'b'].map(|letter| (letter, format!("{word}{letter}"))))
///     .with_goal(|word| word.ends_with("abba"));
///
/// assert_eq!(Iddfs::new().run(&words, "a".into())?.found().unwrap().actions(), ['b', 'b', 'a']);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type Iddfs<S, A> = Searcher<IterativeDeepening<S, A, u32, Depth>>;

/// IDA*: finds a cheapest path if the [`Heuristic`](crate::Heuristic) never overestimates, in
/// memory that grows only with the path's length.
///
/// It suits spaces too large for [`AStar`](crate::AStar), with few distinct costs and few paths to
/// each state. It takes a round for each distinct cost, and searches a state once for each path.
///
/// ```
/// use search_core::{IdaStar, from_fn};
///
/// // Sort pancakes by flipping the top of the stack. A flip mends at most one gap.
/// let pancakes = from_fn(|&stack: &[u8; 6]| {
///     (2..=5).map(move |top| {
///         let mut flipped = stack;
///         flipped[..top].reverse();
///         (top, flipped)
///     })
/// })
/// .with_goal(|stack| stack.is_sorted())
/// .with_heuristic(|stack| stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u32);
///
/// assert_eq!(IdaStar::new().run(&pancakes, [3, 4, 5, 2, 1, 6])?.found().unwrap().actions(), [3, 5]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub type IdaStar<S, A, C = u32> = Searcher<IterativeDeepening<S, A, C, Informed>>;

#[derive(Clone, Debug)]
pub struct IterativeDeepening<S, A, C, G> {
    roots: Vec<Frame<S, A, C>>,
    /// From a start to the state at hand.
    pub(crate) trail: Vec<Frame<S, A, C>>,
    /// The siblings that await their turn, at every depth.
    pub(crate) pending: Vec<Frame<S, A, C>>,
    /// In a subtree, the whole search's pending frames, which count towards the memory limit.
    pending_elsewhere: usize,
    pub(crate) bound: C,
    /// The lowest total that was over the bound.
    pub(crate) next_bound: Option<C>,
    /// The trail to the lowest estimate so far.
    closest: Vec<Frame<S, A, C>>,
    /// How many frames `closest` and `trail` have in common.
    shared: usize,
    pub(crate) lowest_estimate: C,
    evaluator: PhantomData<G>,
}

#[derive(Clone, Debug)]
pub struct Frame<S, A, C> {
    state: S,
    action: Option<A>,
    depth: u32,
    cost: C,
    /// The lowest estimate from the start up to and including this state.
    floor: C,
}

impl<S: State, A: Clone, C: Cost, G: Clone> IterativeDeepening<S, A, C, G> {
    /// Searches what is left of the round. `skip` may deal with the state at hand in its place.
    #[inline]
    pub(crate) fn finish_round<M, O: ObserverOf<Self>>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, O>,
        mut skip: impl FnMut(&mut Self, &mut Control<'_, C, O>) -> bool,
    ) -> Result<End, Error>
    where
        M: Termination<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
    {
        while let Some(frame) = self.pending.pop() {
            let depth = frame.depth as usize;
            let (is_goal, floor) = (model.is_terminal(&frame.state), frame.floor);
            self.trail.truncate(depth);
            self.trail.push(frame);
            self.shared = self.shared.min(depth);
            if is_goal {
                return Ok(self.found());
            }
            if G::INFORMED && floor < self.lowest_estimate {
                self.keep_trail(floor);
            }
            if let Err(reason) = control.check_budget(|| self.bytes()) {
                self.pending.push(self.trail[depth].clone());
                return Err(reason);
            }
            if !skip(self, control)
                && !self.expand(model, control)?
                && model.dead_ends_are_terminal()
            {
                return Ok(self.found());
            }
        }
        Ok(End::Exhausted)
    }

    /// Queues the moves from the end of the trail that are within the bound, and tells whether
    /// there were any moves at all.
    #[inline(always)]
    fn expand<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error>
    where
        M: Termination<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
    {
        let Some((at, ancestors)) = self.trail.split_last() else { return Ok(false) };
        let (from, depth) = (&at.state, at.depth + 1);
        let back = &ancestors.last().unwrap_or(at).state;
        let (first, generated) = (self.pending.len(), control.stats.generated);
        control.expand(from, at.cost);

        for (action, state) in model.successors(from) {
            control.generate(from, &action, &state);
            let cost = G::g(model, at.cost, from, &action, &state)?;
            if state == *back {
                control.duplicate(from, &action, &state);
                continue;
            }
            let estimate = G::h(model, &state)?;
            let total = cost.plus(estimate)?;
            if total > self.bound {
                lower(&mut self.next_bound, total);
            } else if estimate >= at.floor && is_on(&self.trail, &state, estimate) {
                control.duplicate(from, &action, &state);
            } else if control.allows(depth as usize, total) {
                let floor = lesser(at.floor, estimate);
                self.pending.push(Frame { state, action: Some(action), depth, cost, floor });
            }
        }
        self.pending[first..].reverse();
        Ok(control.stats.generated > generated)
    }

    /// Raises the bound for another round, unless the last one left nothing out.
    pub(crate) fn next_round(
        &mut self,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<bool, Error> {
        control.check_cutoff()?;
        let Some(bound) = self.next_bound.take() else { return Ok(false) };
        self.bound = bound;
        control.raise_bound(bound)?;
        control.exceeded_limit(0, bound).map_or(Ok(()), Err)?;
        for root in self.roots.iter().rev() {
            if root.floor <= bound {
                self.pending.push(root.clone());
            } else {
                lower(&mut self.next_bound, root.floor);
            }
        }
        Ok(true)
    }

    /// A search of just what lies below the state at hand, in this round.
    #[cfg(feature = "parallel")]
    pub(crate) fn subtree(&self) -> Self {
        let mut trail = self.trail.clone();
        let pending = trail.pop().into_iter().collect();
        Self {
            trail,
            pending,
            pending_elsewhere: self.pending.len(),
            bound: self.bound,
            lowest_estimate: self.lowest_estimate,
            ..Self::default()
        }
    }

    #[cold]
    fn keep_trail(&mut self, estimate: C) {
        self.lowest_estimate = estimate;
        self.closest.truncate(self.shared);
        self.closest.extend_from_slice(&self.trail[self.closest.len()..]);
        self.shared = self.trail.len();
    }

    fn found(&mut self) -> End {
        self.closest.clear();
        End::Found
    }

    fn bytes(&self) -> usize {
        let frames = self.trail.len() + self.pending.len() + self.pending_elsewhere;
        frames * size_of::<Frame<S, A, C>>()
    }
}

#[inline]
pub(crate) fn lower<C: Cost>(lowest: &mut Option<C>, cost: C) {
    if lowest.is_none_or(|lowest| cost < lowest) {
        *lowest = Some(cost);
    }
}

#[inline]
fn lesser<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

#[inline]
fn is_on<S: State, A, C: Cost>(trail: &[Frame<S, A, C>], state: &S, estimate: C) -> bool {
    trail
        .iter()
        .rev()
        .take_while(|frame| frame.floor <= estimate)
        .any(|frame| frame.state == *state)
}

impl<S: State, A: Clone, C: Cost, G: Clone> Default for IterativeDeepening<S, A, C, G> {
    fn default() -> Self {
        Self {
            roots: Vec::new(),
            trail: Vec::new(),
            pending: Vec::new(),
            pending_elsewhere: 0,
            bound: C::ZERO,
            next_bound: None,
            closest: Vec::new(),
            shared: 0,
            lowest_estimate: C::ZERO,
            evaluator: PhantomData,
        }
    }
}

impl<S: State, A: Clone, C: Cost, G: Clone> Algorithm for IterativeDeepening<S, A, C, G> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = Hashed;
}

impl<M: Termination, C: Cost, G: Evaluator<M, Cost = C>> Solves<M>
    for IterativeDeepening<M::State, M::Action, C, G>
{
    fn checks(model: &M) -> Audit<'_, M> {
        G::checks(Audit::new(model))
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        for frames in [&mut self.roots, &mut self.trail, &mut self.pending, &mut self.closest] {
            frames.clear();
        }
        (self.next_bound, self.shared) = (None, 0);
        for state in starts.iter().cloned() {
            let floor = G::h(model, &state)?;
            let root = Frame { state, action: None, depth: 0, cost: C::ZERO, floor };
            if self.next_bound.is_none_or(|lowest| floor < lowest) {
                (self.next_bound, self.lowest_estimate) = (Some(floor), floor);
                self.closest.clear();
                self.closest.extend(G::INFORMED.then(|| root.clone()));
            }
            self.roots.push(root);
        }
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            let end = self.finish_round(model, control, |_, _| false)?;
            if end == End::Found || !self.next_round(control)? {
                return Ok(end);
            }
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        let frames = if self.closest.is_empty() { &self.trail } else { &self.closest };
        let states = frames.iter().map(|frame| frame.state.clone()).collect();
        let mut actions = Vec::with_capacity(frames.len().saturating_sub(1));
        actions.extend(frames.iter().filter_map(|frame| frame.action.clone()));
        Some(Path::from_parts(states, actions, frames.last()?.cost))
    }
}
