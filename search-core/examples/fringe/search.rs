//! Fringe Search (Y. Björnsson, M. Enzenberger, R. Holte and J. Schaeffer, 2005): IDA* that goes on
//! from the fringe of its last round, not from the start.

use std::collections::HashMap;
use std::marker::PhantomData;

use search_core::audit::Audit;
use search_core::extend::{Control, End, Replay, Sum, Visit};
use search_core::{
    Algorithm, Cost, Error, Hashed, Heuristic, Observer, Path, Searcher, Sense, Solves, State,
    Termination,
};

pub type Fringe<S, A, C> = Searcher<FringeSearch<S, A, C>>;

#[derive(Clone, Debug)]
pub struct FringeSearch<S, A, C: Cost> {
    nodes: Vec<Node<S, C>>,
    /// The cheapest node of each state.
    cache: HashMap<S, usize>,
    /// A stack of the nodes to visit in this round. The search is at its top.
    now: Vec<usize>,
    /// The new nodes of the current expansion.
    children: Vec<usize>,
    /// The nodes whose f is over the threshold.
    later: Vec<usize>,
    threshold: Sum<C>,
    action: PhantomData<A>,
}

#[derive(Clone, Debug)]
struct Node<S, C: Cost> {
    state: S,
    parent: Option<usize>,
    depth: usize,
    g: Sum<C>,
    f: Sum<C>,
}

impl<M: Termination + Heuristic> Solves<M> for FringeSearch<M::State, M::Action, M::Cost> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).heuristic()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        *self = Self::default();
        for start in starts {
            let (g, f) = (Sum::ZERO, Sum::ZERO.plus_cost(model.estimate(start))?);
            self.add(Node { state: start.clone(), parent: None, depth: 0, g, f });
        }
        self.now.append(&mut self.children);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl Observer<M::State, M::Action, M::Cost>>,
    ) -> Result<End, Error> {
        loop {
            while let Some(&id) = self.now.last() {
                let Node { state: from, depth, g, f, .. } = self.nodes[id].clone();
                if self.threshold.is_clearly_below(f) {
                    self.later.extend(self.now.pop());
                    continue;
                }
                if self.cache[&from] != id || !control.allows(depth, f.value()) {
                    self.now.pop();
                    continue;
                }
                let each = 4 * size_of_val(&self.nodes[id]) + 2 * model.heap_size(&from);
                let visit = Visit { state: &from, depth, g: g.value() };
                let Some(mut moves) = control.visit(model, visit, &(self.nodes.len() * each))?
                else {
                    return Ok(End::Found);
                };
                while let Some(step) = moves.next(control, self.nodes.len() * each)? {
                    let (action, state) = (step.action, step.state);
                    let g = g.plus_cost(model.step_cost(&from, &action, &state))?;
                    if self
                        .cache
                        .get(&state)
                        .is_some_and(|&known| !g.is_clearly_below(self.nodes[known].g))
                    {
                        control.duplicate(&from, &action, &state);
                        continue;
                    }
                    let f = g.plus_cost(model.estimate(&state))?;
                    self.add(Node { state, parent: Some(id), depth: depth + 1, g, f });
                }
                // Only now is the node done with. If a limit stops the search above, it is visited again.
                self.now.pop();
                self.now.append(&mut self.children);
            }
            let fringe = self.later.iter().map(|&id| self.nodes[id].f);
            let Some(lowest) = fringe.min() else {
                return Ok(End::Exhausted);
            };
            control.raise_bound(lowest.value())?;
            self.threshold = lowest;
            self.now.extend(self.later.drain(..).rev());
        }
    }

    fn path(
        &self,
        replay: &mut Replay<'_, M, M::Cost>,
    ) -> Result<Option<Path<M::State, M::Action, M::Cost>>, Error> {
        let ids = std::iter::successors(self.now.last().copied(), |&id| self.nodes[id].parent);
        let states = Vec::from_iter(ids.map(|id| &self.nodes[id].state));
        replay.through(states.into_iter().rev(), Sense::Minimize, M::step_cost)
    }
}

impl<S: State, A, C: Cost> FringeSearch<S, A, C> {
    fn add(&mut self, node: Node<S, C>) {
        self.cache.insert(node.state.clone(), self.nodes.len());
        self.children.push(self.nodes.len());
        self.nodes.push(node);
    }
}

impl<S, A, C: Cost> Default for FringeSearch<S, A, C> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            cache: HashMap::new(),
            now: Vec::new(),
            children: Vec::new(),
            later: Vec::new(),
            threshold: Sum::ZERO,
            action: PhantomData,
        }
    }
}

impl<S: State, A: Clone, C: Cost> Algorithm for FringeSearch<S, A, C> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = Hashed;
}
