//! Beam search: breadth-first search that keeps only the best few states of each layer.

use std::marker::PhantomData;

use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, End, Evaluator, Informed, ObserverOf, PathOf, Replay, Reserves, Searcher,
    Solves, Visit,
};
use crate::model::{Cost, Error, Heuristic, Reason, State, Sum, Termination};
use crate::store::memory::owned_bytes;
use crate::store::{Footprint, Hashed, Index, NodeId, Queue, Ranking, Reach, Store};

/// Beam search: at each depth, keeps the `width` states with the lowest f, which is the cost so far
/// plus the [estimate](Heuristic). Its work grows only with the width times the depth.
///
/// The path may not be the cheapest, and the search may miss every path. If it runs out of states after
/// it has dropped some, it stops with [`Reason::BeamWidth`]. [`Cabs`](crate::Cabs) is a beam search
/// that is optimal and complete.
///
/// B. T. Lowerre, "The Harpy speech recognition system", 1976.
///
/// ```
/// use search_core::{Beam, from_fn};
///
/// let switches = from_fn(|&on: &u64| (0..60).map(move |switch| (switch, on ^ 1 << switch)))
///     .with_goal(|&on| on.count_ones() == 60)
///     .with_heuristic(|&on| 60 - on.count_ones());
///
/// assert_eq!(Beam::new().width(10).run(&switches, 0)?.found().unwrap().len(), 60);
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("beam_search", "breadth_first_beam"))]
pub type Beam<S, A, C = u32, T = Hashed> = Searcher<BeamSearch<S, A, C, T>>;

impl<S: State, A: Clone, C: Cost, T: Index> Beam<S, A, C, T> {
    /// Sets how many states are kept at each depth, which is 1,000 by default.
    pub fn width(mut self, width: usize) -> Self {
        self.engine.width = width;
        self
    }
}

#[derive(Clone, Debug)]
pub struct BeamSearch<S, A, C: Cost, T> {
    width: usize,
    /// The beams so far. The current layer of the queue is the beam.
    beams: Queue<S, Reach<C>, T>,
    /// The successors of the beam, ranked by f and then by h.
    candidates: Ranking<[Sum<C>; 2], Candidate<S, C>>,
    /// The depth of the candidates.
    depth: usize,
    /// The goal, or else the state with the lowest estimate, and that estimate.
    best: (NodeId, C),
    action: PhantomData<fn() -> A>,
}

#[derive(Clone, Debug)]
struct Candidate<S, C: Cost> {
    state: S,
    reach: Reach<C>,
    h: C,
}

impl<M: Termination + Heuristic, T: Store<M>> Solves<M>
    for BeamSearch<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).estimates().store::<T>()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.depth, self.best.0) = (0, NodeId::NONE);
        self.candidates.reset();
        for start in starts {
            self.propose(model, start.clone(), Reach::open(NodeId::NONE, Sum::ZERO))?;
        }
        self.beams.reset(model, [], Reach::default)
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            if self.beams.is_layer_done() {
                self.select(model, control)?;
            }
            let Some((id, from)) = self.beams.front(model) else { return Ok(End::Exhausted) };
            let (from, g) = (from.clone(), self.beams.table[id].g);
            let visit = Visit { state: &from, depth: self.depth - 1, g: g.value() };
            let Some(mut moves) = control.visit(model, visit, &*self)? else {
                self.best.0 = id;
                return Ok(End::Found);
            };
            while let Some(step) = moves.next(control, &*self)? {
                let g = g.plus_cost(moves.cost::<Informed>(&step))?;
                let table = &self.beams.table;
                match table.find(table.key(model, &step.state)?, &step.state) {
                    Ok(_) => control.duplicate(&from, &step.action, &step.state),
                    Err(_) => self.propose(model, step.state, Reach::open(id, g))?,
                }
            }
            self.beams.pop();
        }
    }

    fn path(&self, replay: &mut Replay<'_, M, M::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        replay.path_to::<Informed>(&self.beams.table, self.best.0)
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> BeamSearch<S, A, C, T> {
    #[inline]
    fn propose<M>(&mut self, model: &M, state: S, reach: Reach<C>) -> Result<(), Error>
    where
        M: Heuristic<State = S, Cost = C>,
    {
        let (h, owned) = (Informed::h(model, &state)?, owned_bytes(model, &state));
        self.candidates.push([reach.g.plus(h)?, Sum::of(h)], Candidate { state, reach, h }, owned);
        Ok(())
    }

    /// Makes the best of the candidates the next beam.
    fn select<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Heuristic<State = S, Cost = C>,
        T: Store<M>,
    {
        while let Some(Candidate { state, reach, h }) = self.candidates.pop() {
            let beams = &mut self.beams;
            if let Err(slot) = beams.table.find(beams.table.key(model, &state)?, &state)
                && control.allows(self.depth, reach.g.value())
                && !beams.table.is_dominated(model, &state, |rival| rival.g <= reach.g)
            {
                if beams.len() >= self.width {
                    control.cut_off(Reason::BeamWidth);
                    break;
                }
                let id = beams.push(model, slot, state, reach)?;
                beams.table.add_rival(model, id, |rival| reach.g <= rival.g)?;
                if self.best.0 == NodeId::NONE || h < self.best.1 {
                    self.best = (id, h);
                }
            }
            // A start that is a goal must be found even if there is no budget at all.
            if self.depth > 0 {
                control.poll_with_memory(&*self)?;
            }
        }
        self.candidates.clear();
        self.beams.next_layer();
        self.depth += 1;
        Ok(())
    }
}

impl<S: State, A, C: Cost, T: Index> Footprint for BeamSearch<S, A, C, T> {
    fn bytes(&self) -> usize {
        (&self.beams, &self.candidates).bytes()
    }
}

impl<S, A, C: Cost, T: Default> Default for BeamSearch<S, A, C, T> {
    fn default() -> Self {
        let (beams, candidates, best, action) = Default::default();
        Self { width: 1000, beams, candidates, depth: 0, best, action }
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Algorithm for BeamSearch<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    const USES_FORMS: bool = true;
}

impl<S: State, A: Clone, C: Cost, T: Index> Reserves for BeamSearch<S, A, C, T> {
    fn reserve(&mut self, states: usize) -> Result<(), Error> {
        self.beams.table.reserve(states)
    }
}
