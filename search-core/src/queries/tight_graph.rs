//! The graph of just those moves that lie on a cheapest path.

use crate::algorithms::best_first::{BestFirst, Cheapest};
use crate::engine::{Control, Evaluator, Observer};
use crate::limits::{Budget, Meter};
use crate::model::{Cost, Error, State, Termination};
use crate::store::{Hashed, NodeId};

/// Every node can reach a goal, so a walk through it ends well unless it closes a cycle. Cycles
/// are made of free moves.
#[derive(Clone, Debug)]
pub struct TightGraph<S, A> {
    pub nodes: Vec<TightNode<S, A>>,
    pub starts: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct TightNode<S, A> {
    pub state: S,
    pub is_goal: bool,
    pub moves: Vec<TightMove<A>>,
    /// Nodes share this just if they lie on a cycle together.
    component: usize,
}

#[derive(Clone, Debug)]
pub struct TightMove<A> {
    pub action: A,
    pub to: usize,
}

/// The nodes that a depth-first walk must keep off: those on its trail, and those from which it
/// found no way on. Without the latter, it would try a pocket of free moves in every order.
#[derive(Clone, Debug)]
pub struct Blocked {
    is_blocked: Vec<bool>,
    /// These can reach a goal only through the trail.
    fruitless: Vec<usize>,
}

impl Blocked {
    pub fn none_of(nodes: usize) -> Self {
        Self { is_blocked: vec![false; nodes], fruitless: Vec::new() }
    }

    pub fn contains(&self, node: usize) -> bool {
        self.is_blocked[node]
    }

    pub fn enter(&mut self, node: usize) {
        self.is_blocked[node] = true;
    }

    /// Backs out of `node`. If it led to a goal, then others may now do so through it.
    pub fn leave(&mut self, node: usize, led_to_goal: bool) {
        self.fruitless.push(node);
        if led_to_goal {
            self.fruitless.drain(..).for_each(|node| self.is_blocked[node] = false);
        }
    }
}

impl<S: State, A: Clone> TightGraph<S, A> {
    /// The graph, and the cost of its paths.
    pub fn search<M, G, C>(
        model: &M,
        starts: &[S],
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<(Self, Option<C>), Error>
    where
        M: Termination<State = S, Action = A>,
        G: Evaluator<M, Cost = C>,
        C: Cost,
    {
        let mut search = BestFirst::<S, A, C, Hashed, Cheapest<G>>::default();
        let (mut goals, mut cheapest) = (Vec::new(), None::<C>);
        search.reset(model, starts)?;
        while let Some(id) = search.select(model, cheapest, control)? {
            if model.is_terminal(&search.tree[id].state)
                || !search.expand(model, id, control)? && model.dead_ends_are_terminal()
            {
                goals.push(id.index());
                cheapest.get_or_insert(search.tree[id].data.g);
            }
        }

        let tree = &search.tree;
        let node = |state: &S| TightNode {
            state: state.clone(),
            is_goal: false,
            moves: Vec::new(),
            component: 0,
        };
        let mut nodes: Vec<_> = tree.nodes().iter().map(|known| node(&known.state)).collect();
        goals.iter().for_each(|&goal| nodes[goal].is_goal = true);
        for (index, known) in tree.nodes().iter().enumerate() {
            if !known.data.is_closed() || nodes[index].is_goal {
                continue;
            }
            for (action, state) in model.successors(&known.state) {
                let cost = G::g(model, known.data.g, &known.state, &action, &state)?;
                let is_tight = |&to: &NodeId| !tree[to].data.g.is_clearly_below(cost);
                if let Some(to) = tree.slot(model, &state)?.node.filter(is_tight) {
                    nodes[index].moves.push(TightMove { action, to: to.index() });
                }
            }
        }
        let roots = tree.nodes().iter().take_while(|known| known.action.is_none()).count();
        let mut graph = Self { nodes, starts: (0..roots).collect() };
        graph.trim(goals);
        Ok((graph, cheapest))
    }

    /// Drops the moves that lead to no goal, and finds the components by Kosaraju's method.
    fn trim(&mut self, goals: Vec<usize>) {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            node.moves.iter().for_each(|step| sources[step.to].push(from));
        }

        let (mut useful, mut finished) = (vec![false; self.nodes.len()], Vec::new());
        for mut stack in goals.into_iter().map(|goal| vec![goal]) {
            useful[stack[0]] = true;
            while let Some(&at) = stack.last() {
                match sources[at].pop() {
                    Some(from) if !std::mem::replace(&mut useful[from], true) => stack.push(from),
                    Some(_) => {}
                    None => finished.extend(stack.pop()),
                }
            }
        }
        self.starts.retain(|&start| useful[start]);
        self.nodes.iter_mut().for_each(|node| node.moves.retain(|step| useful[step.to]));

        let mut unplaced = useful;
        for &root in finished.iter().rev() {
            let mut stack = vec![root];
            while let Some(at) = stack.pop() {
                if std::mem::take(&mut unplaced[at]) {
                    self.nodes[at].component = root;
                    stack.extend(self.nodes[at].moves.iter().map(|step| step.to));
                }
            }
        }
    }

    /// Counts the loopless paths. Where a path enters a component, its past cannot matter, so that
    /// count is remembered. Within a cycle of free moves the paths are tried one by one, and that
    /// work is held to `budget`.
    pub fn count(&self, budget: &Budget) -> Result<u128, Error> {
        struct Visit {
            node: usize,
            moves_tried: usize,
            paths: u128,
            is_entry: bool,
        }
        let visit = |node: usize, is_entry| Visit {
            node,
            moves_tried: 0,
            paths: self.nodes[node].is_goal.into(),
            is_entry,
        };
        let add = |sum: &mut u128, paths| {
            sum.checked_add(paths).map(|new| *sum = new).ok_or(Error::CountOverflow)
        };

        let (mut meter, mut tried_in_cycles) = (Meter::new(budget, 0), 0);
        let mut known = vec![None; self.nodes.len()];
        let mut blocked = Blocked::none_of(self.nodes.len());
        let mut total = 0;
        for &start in &self.starts {
            let mut stack = vec![visit(start, true)];
            while let Some(top) = stack.last_mut() {
                let node = &self.nodes[top.node];
                blocked.enter(top.node);
                let Some(&TightMove { to, .. }) = node.moves.get(top.moves_tried) else {
                    let Visit { node, paths, is_entry, .. } = *top;
                    stack.pop();
                    blocked.leave(node, paths > 0);
                    known[node] = known[node].or(is_entry.then_some(paths));
                    add(stack.last_mut().map_or(&mut total, |above| &mut above.paths), paths)?;
                    continue;
                };
                top.moves_tried += 1;
                if self.nodes[to].component != node.component {
                    match known[to] {
                        Some(paths) => add(&mut top.paths, paths)?,
                        None => stack.push(visit(to, true)),
                    }
                } else if !blocked.contains(to) {
                    meter.check(tried_in_cycles, || 0)?;
                    tried_in_cycles += 1;
                    stack.push(visit(to, false));
                }
            }
        }
        Ok(total)
    }
}
