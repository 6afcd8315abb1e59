//! Fringe Search (Y. Björnsson, M. Enzenberger, R. Holte and J. Schaeffer, 2005): IDA* that goes on
//! from the fringe of its last round, not from the start.

use std::collections::HashMap;

use search_core::audit::Audit;
use search_core::extend::{Control, End, add_costs};
use search_core::{
    Algorithm, Cost, Error, Hashed, Heuristic, Observer, Path, Searcher, Solves, State, Termination,
};

pub type Fringe<S, A, C> = Searcher<FringeSearch<S, A, C>>;

#[derive(Clone, Debug)]
pub struct FringeSearch<S, A, C> {
    nodes: Vec<Node<S, A, C>>,
    /// The cheapest node of each state.
    cache: HashMap<S, usize>,
    /// A stack of the nodes to visit in this round. The search is at its top.
    now: Vec<usize>,
    /// The nodes whose f is over the threshold.
    later: Vec<usize>,
    threshold: C,
}

#[derive(Clone, Debug)]
struct Node<S, A, C> {
    state: S,
    parent: Option<(usize, A)>,
    depth: usize,
    g: C,
    f: C,
}

impl<M: Termination + Heuristic> Solves<M> for FringeSearch<M::State, M::Action, M::Cost> {
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).heuristic()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        *self = Self::default();
        for start in starts {
            let g = M::Cost::default();
            let f = add_costs(g, model.estimate(start))?;
            self.push(Node { state: start.clone(), parent: None, depth: 0, g, f });
        }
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
                if f > self.threshold {
                    self.later.extend(self.now.pop());
                    continue;
                }
                if self.cache[&from] != id || !control.allows(depth, f) {
                    self.now.pop();
                    continue;
                }
                let node_bytes = 4 * size_of_val(&self.nodes[id]) + 2 * model.heap_size(&from);
                let memory = |more| (self.nodes.len() + more) * node_bytes;
                let Some(mut moves) = control.visit(model, &from, g, &memory)? else {
                    return Ok(End::Found);
                };
                self.now.pop();
                while let Some((action, state)) = moves.next(control) {
                    let g = add_costs(g, model.step_cost(&from, &action, &state))?;
                    if self.cache.get(&state).is_some_and(|&known| self.nodes[known].g <= g) {
                        control.duplicate(&from, &action, &state);
                        continue;
                    }
                    let f = add_costs(g, model.estimate(&state))?;
                    self.push(Node { state, parent: Some((id, action)), depth: depth + 1, g, f });
                }
            }
            let fringe = self.later.iter().map(|&id| self.nodes[id].f);
            let Some(lowest) = fringe.reduce(|a, b| if b < a { b } else { a }) else {
                return Ok(End::Exhausted);
            };
            control.raise_bound(lowest)?;
            self.threshold = lowest;
            self.now.extend(self.later.drain(..).rev());
        }
    }

    fn path(&self) -> Option<Path<M::State, M::Action, M::Cost>> {
        let end = &self.nodes[*self.now.last()?];
        let (mut node, mut moves) = (end, Vec::new());
        while let Some((parent, action)) = &node.parent {
            moves.push((action.clone(), node.state.clone()));
            node = &self.nodes[*parent];
        }
        Some(Path::new(node.state.clone(), moves.into_iter().rev(), end.g))
    }
}

impl<S: State, A, C> FringeSearch<S, A, C> {
    fn push(&mut self, node: Node<S, A, C>) {
        self.cache.insert(node.state.clone(), self.nodes.len());
        self.now.push(self.nodes.len());
        self.nodes.push(node);
    }
}

impl<S, A, C: Cost> Default for FringeSearch<S, A, C> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            cache: HashMap::new(),
            now: Vec::new(),
            later: Vec::new(),
            threshold: C::default(),
        }
    }
}

impl<S: State, A: Clone, C: Cost> Algorithm for FringeSearch<S, A, C> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = Hashed;
}
