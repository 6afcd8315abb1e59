//! The deterministic walk.
//!
//! A walk that meets a state again repeats itself for ever. Brent's method (1980) notices such a loop
//! while it remembers only one state. The walk can then skip all the whole laps that remain.

use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Move, Observer, ObserverOf, PathOf, Replay, Searcher, Solves, Visit,
};
#[cfg(feature = "harness")]
use crate::engine::{Parts, Run, Symmetry};
use crate::model::{Error, Path, Reason, State, Termination};
use crate::store::Hashed;
use crate::store::memory::{Heap, vec_bytes};

/// Always takes the first move, and never backs up.
///
/// [`advance`](Self::advance) finds where the walk is after any number of steps.
/// [`cycle`](Self::cycle) finds where it starts to repeat itself.
/// [`run`](Searcher::run) gives its path to a goal, or `Exhausted` if it loops or is stuck first.
///
/// ```
/// use search_core::{Walk, WalkEnd, from_step};
///
/// let powers = from_step(|&n: &u64| n * 2 % 7);
///
/// let walked = Walk::new().advance(&powers, 1, 1_000_000_000_000_000_000);
/// assert_eq!((walked.state, walked.end), (2, WalkEnd::Arrived));
/// ```
#[doc(alias("cycle_detection", "brent"))]
pub type Walk<S, A> = Searcher<Walker<S, A>>;

/// Where [`Walk::advance`] got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walked<S> {
    /// The last state.
    pub state: S,
    /// The steps taken, skipped laps included.
    pub steps: u64,
    /// Why there were no more.
    pub end: WalkEnd,
}

/// Why [`Walk::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WalkEnd {
    /// It took all the steps. It has not checked whether the last state is a dead end.
    Arrived,
    /// It is at a goal, or at a dead end that the model counts as one.
    Terminal,
    /// It is at a dead end that is not a goal.
    Stuck,
    /// It met a limit.
    Stopped(Reason),
}

/// The loop that a walk falls into, from [`Walk::cycle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkCycle {
    /// The number of steps to the first state that occurs again.
    pub start: u64,
    /// The number of steps in one lap, at least 1.
    pub length: u64,
}

impl<S: State, A: Clone> Walk<S, A> {
    /// Walks up to `steps` steps from `start`, in constant memory. The time depends on how soon
    /// the walk repeats itself, not on `steps`.
    #[inline]
    pub fn advance<M>(&mut self, model: &M, start: S, steps: u64) -> Walked<S>
    where
        M: Termination<State = S, Action = A>,
    {
        advance(model, start, steps, self.control(None::<&mut ()>))
    }

    /// [`advance`](Self::advance), reporting to `observer`. The cost that the observer sees is the
    /// number of steps so far, capped at `u32::MAX`.
    #[inline]
    pub fn advance_observed<M>(
        &mut self,
        model: &M,
        start: S,
        steps: u64,
        mut observer: impl Observer<S, A>,
    ) -> Walked<S>
    where
        M: Termination<State = S, Action = A>,
    {
        advance(model, start, steps, self.control(Some(&mut observer)))
    }

    /// Finds the loop that the walk from `start` falls into, in constant memory. Gives `None` if the
    /// walk ends at a goal or a dead end.
    ///
    /// Use it to extrapolate a score that is not part of the state: every lap adds the same amount.
    ///
    /// ```
    /// use search_core::{Walk, from_step};
    ///
    /// // 1, 2, and then 4, 8, 16, 12 for ever.
    /// let cycle = Walk::new().cycle(&from_step(|&n: &u32| n * 2 % 20), 1)?.unwrap();
    /// assert_eq!((cycle.start, cycle.length), (2, 4));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] at a limit. The walk may have to go well beyond the end of the first lap,
    /// and limits on depth and cost apply to those steps too.
    pub fn cycle<M>(&mut self, model: &M, start: S) -> Result<Option<WalkCycle>, Error>
    where
        M: Termination<State = S, Action = A>,
    {
        if !model.is_valid(&start) {
            return Err(Error::InvalidStart);
        }
        cycle(model, start, self.control(None::<&mut ()>))
    }

    /// Clears the counts, and starts the budget of a new walk.
    #[inline]
    fn control<'a, O>(&'a mut self, observer: Option<&'a mut O>) -> Control<'a, u32, O> {
        self.ledger.clear();
        self.ledger.allowance = None;
        self.ledger.renew();
        Control::new(&mut self.ledger, observer)
    }
}

/// The walks of a run that has one start, for the harness.
#[cfg(feature = "harness")]
impl<M: Termination, O: Observer<M::State, M::Action>>
    Run<'_, '_, Walker<M::State, M::Action>, M, O>
{
    #[inline(always)]
    pub(crate) fn advance_by(&mut self, steps: u64) -> Result<Walked<M::State>, Error> {
        self.restart(Symmetry::Ignored, Walker::checks)?;
        self.work(
            #[inline(always)]
            |Parts { model, starts, control, .. }| {
                let start = starts[0].clone();
                // A step is so cheap that even a test for an observer would slow it down.
                Ok(match control.is_observed() {
                    true => advance(model, start, steps, control),
                    false => {
                        advance(model, start, steps, Control::new(control.ledger, None::<&mut ()>))
                    }
                })
            },
        )
    }

    pub(crate) fn cycle(&mut self) -> Result<Option<WalkCycle>, Error> {
        self.restart(Symmetry::Ignored, Walker::checks)?;
        self.work(|run| cycle(run.model, run.starts[0].clone(), run.control))
    }
}

#[inline]
fn advance<M: Termination>(
    model: &M,
    start: M::State,
    steps: u64,
    control: Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Walked<M::State> {
    let by_depth = control.max_depth().map_or(u64::MAX, |moves| moves as u64);
    let by_cost = control.ledger.max_cost.map_or(u64::MAX, u64::from);
    let mut walked = walk(model, start, steps.min(by_depth).min(by_cost), control);
    if walked.end == WalkEnd::Arrived && walked.steps < steps {
        let reason = if walked.steps == by_depth { Reason::Depth } else { Reason::Cost };
        walked.end = WalkEnd::Stopped(reason);
    }
    walked
}

fn cycle<M: Termination>(
    model: &M,
    start: M::State,
    mut control: Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Result<Option<WalkCycle>, Error> {
    match find_cycle(model, start, &mut control) {
        Ok(cycle) => Ok(Some(cycle)),
        Err(WalkEnd::Stopped(reason)) => Err(reason.into()),
        Err(WalkEnd::Arrived | WalkEnd::Terminal | WalkEnd::Stuck) => Ok(None),
    }
}

/// The state after `state`, which the walk reached in `steps` steps, or why there is none.
#[inline(always)]
fn next_state<M: Termination>(
    model: &M,
    state: &M::State,
    steps: u64,
    control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Result<M::State, WalkEnd> {
    // The walk returns no path, so its depth takes no memory.
    let visit = Visit { state, depth: 0, g: as_cost(steps) };
    let moves =
        control.visit(model, visit, &0).map_err(WalkEnd::Stopped)?.ok_or(WalkEnd::Terminal)?;
    moves.follow_first(control).ok_or(WalkEnd::Stuck)
}

#[inline]
fn as_cost(steps: u64) -> u32 {
    steps.try_into().unwrap_or(u32::MAX)
}

#[inline]
fn walk<M: Termination>(
    model: &M,
    mut state: M::State,
    wanted: u64,
    mut control: Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Walked<M::State> {
    let (mut steps, mut brent) = (0, Brent::new(state.clone()));
    let end = loop {
        if steps == wanted {
            break if model.is_terminal(&state) { WalkEnd::Terminal } else { WalkEnd::Arrived };
        }
        state = match next_state(model, &state, steps, &mut control) {
            Ok(next) => next,
            Err(end) => break end,
        };
        steps += 1;
        if let Some(length) = brent.step(&state)
            && wanted - steps >= length
        {
            let laps = (wanted - steps) / length;
            control.tell(|observer| observer.on_cycle(length, laps));
            steps += laps * length;
        }
    };
    Walked { state, steps, end }
}

fn find_cycle<M: Termination>(
    model: &M,
    first: M::State,
    control: &mut Control<'_, u32, impl Observer<M::State, M::Action>>,
) -> Result<WalkCycle, WalkEnd> {
    // Each walker is a state, and the number of steps that led to it.
    let mut step = |(state, steps): &mut (M::State, u64)| {
        *state = next_state(model, state, *steps, control)?;
        *steps += 1;
        control.check_path(*steps as usize, as_cost(*steps)).map_err(WalkEnd::Stopped)
    };
    let (mut scout, mut brent) = ((first.clone(), 0), Brent::new(first.clone()));
    let length = loop {
        step(&mut scout)?;
        if let Some(length) = brent.step(&scout.0) {
            break length;
        }
    };
    // Two walkers that are one lap apart first meet where the loop starts.
    let (mut behind, mut ahead) = ((first.clone(), 0), (first, 0));
    for _ in 0..length {
        step(&mut ahead)?;
    }
    while behind.0 != ahead.0 {
        step(&mut behind)?;
        step(&mut ahead)?;
    }
    Ok(WalkCycle { start: behind.1, length })
}

/// Remembers one state, and swaps it for a later one at ever longer intervals.
#[derive(Clone, Debug)]
struct Brent<S> {
    tortoise: S,
    since: u64,
    interval: u64,
}

impl<S: State> Brent<S> {
    fn new(tortoise: S) -> Self {
        Self { tortoise, since: 0, interval: 4 }
    }

    /// The length of the loop, if this step closes one.
    #[inline]
    fn step(&mut self, state: &S) -> Option<u64> {
        self.since += 1;
        if *state == self.tortoise {
            return Some(std::mem::take(&mut self.since));
        }
        if self.since == self.interval {
            *self = Self { tortoise: state.clone(), since: 0, interval: self.interval * 2 };
        }
        None
    }
}

#[derive(Clone, Debug)]
pub struct Walker<S, A> {
    /// The starts still to try, last first.
    starts: Vec<S>,
    path: Option<Path<S, A>>,
    /// `None` once the path has looped or got stuck.
    brent: Option<Brent<S>>,
    heap: Heap,
}

impl<S: State, A: Clone> Default for Walker<S, A> {
    fn default() -> Self {
        Self { starts: Vec::new(), path: None, brent: None, heap: Heap::default() }
    }
}

impl<S: State, A: Clone> Algorithm for Walker<S, A> {
    type State = S;
    type Action = A;
    type Cost = u32;
    type Store = Hashed;
}

impl<M: Termination> Solves<M> for Walker<M::State, M::Action> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model)
    }

    fn begin(&mut self, _: &M, starts: &[M::State]) -> Result<(), Error> {
        *self = Self { starts: starts.iter().rev().cloned().collect(), ..Self::default() };
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, u32, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            let (Some(path), Some(brent)) = (&mut self.path, &mut self.brent) else {
                let Some(start) = self.starts.pop() else { return Ok(End::Exhausted) };
                (self.brent, self.heap) = (Some(Brent::new(start.clone())), Heap::default());
                self.path = Some(Path::from_parts(vec![start], Vec::new(), 0));
                continue;
            };
            let bytes = vec_bytes::<(M::State, M::Action)>(path.len()) + self.heap.0;
            let first_move =
                match control.visit(model, Visit::at_depth(path.end(), path.cost()), &bytes)? {
                    Some(mut moves) => moves.next(control, bytes)?,
                    None => return Ok(End::Found),
                };
            let Some(Move { action, state: next, .. }) = first_move else {
                self.brent = None;
                continue;
            };
            let cost = path.cost().checked_add(1).ok_or(Error::CostOverflow)?;
            if brent.step(&next).is_some() {
                control.duplicate(path.end(), &action, &next);
                self.brent = None;
            } else if control.allows(path.len() + 1, cost) {
                self.heap.add(model, &next);
                path.push(action, next, cost);
            } else {
                self.brent = None;
            }
        }
    }

    fn path(&self, _: &mut Replay<'_, M, u32>) -> Result<Option<PathOf<Self>>, Error> {
        Ok(self.path.clone())
    }
}
