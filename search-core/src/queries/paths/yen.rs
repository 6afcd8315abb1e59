//! The loopless paths of a search graph, cheapest first: Yen's algorithm, backwards and lazy.
//!
//! The paths that have not been listed yet are divided into *classes*. All paths of a class have the
//! same suffix as one listed path, and they all reach that suffix by the same edge, which the listed
//! path does not take. When the best path of a class is listed, the rest of that class is divided in
//! the same way. So no path is listed twice.
//!
//! Finding the best path of a class takes a search for a [detour](super::detour). But the g of the
//! edge's source gives a lower bound at once, and a class is searched only when its bound is the lowest.
//!
//! J. Y. Yen, "Finding the k shortest loopless paths in a network", 1971. The search is postponed
//! as by A. Al Zoobi, D. Coudert and N. Nisse, "Finding the k shortest simple paths: time and space
//! trade-offs", 2023.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::detour::{Detours, Step};
use super::search_graph::{Edge, EdgeId, OUTSIDE, SearchGraph, target};
use crate::engine::{Replay, Trail};
use crate::limits::Meter;
use crate::model::{Cost, Error, Path, State, Successors, Sum, Total};
use crate::store::memory::vec_bytes;
use crate::store::{Footprint, Index};

#[derive(Debug)]
pub struct Yen<S, A, C: Cost, T> {
    pub graph: SearchGraph<S, A, C, T>,
    /// The first is a path with no steps, which is a suffix of every path.
    listed: Vec<Listed<C>>,
    listed_steps: usize,
    /// Each class, with a lower bound on the cost of its paths.
    classes: BinaryHeap<Reverse<(Total<C>, Class)>>,
    /// Classes that have no path, unless the graph grows.
    empty_classes: Vec<Class>,
    detours: Detours<C>,
    /// The path that `detours` has marked.
    marked: Option<usize>,
}

#[derive(Debug)]
struct Listed<C: Cost> {
    /// The steps, from the goal back to the start.
    steps: Vec<Step<C>>,
    /// How many of the steps were common to all paths of this path's class.
    fixed: usize,
    /// Classes have been made for the edges with lower numbers than this.
    first_new_edge: EdgeId,
}

/// The paths that end in `edge` and then the last `kept` steps of a listed `path`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    path: usize,
    kept: u32,
    edge: EdgeId,
}

/// The best path of a class.
pub struct Candidate<C: Cost> {
    listed: Listed<C>,
    pub cost: Sum<C>,
}

impl<C: Cost> Candidate<C> {
    pub fn moves(&self) -> usize {
        self.listed.steps.len() - 2
    }
}

impl<S: State, A: Clone, C: Cost, T: Index> Yen<S, A, C, T> {
    pub fn new(graph: SearchGraph<S, A, C, T>) -> Self {
        let listed = vec![Listed { steps: Vec::new(), fixed: 0, first_new_edge: 0 }];
        Self {
            graph,
            listed,
            listed_steps: 0,
            classes: BinaryHeap::new(),
            empty_classes: Vec::new(),
            detours: Detours::default(),
            marked: None,
        }
    }

    /// Takes out the class with the cheapest path, unless its cost is above `ceiling`.
    pub fn cheapest(
        &mut self,
        ceiling: Total<C>,
        meter: &mut Meter,
    ) -> Result<Option<Candidate<C>>, Error> {
        self.split(self.listed.len() - 1, meter)?;
        while let Some(&Reverse((bound, class))) = self.classes.peek()
            && !ceiling.is_clearly_below(bound)
        {
            self.classes.pop();
            let Some(steps) = self.search(class, meter)? else {
                self.empty_classes.push(class);
                continue;
            };
            let mut costs =
                steps.iter().rev().map(|step| self.graph.edge(step.edge).cost).map(Sum::of);
            let sum = costs.try_fold(Total::ZERO, Total::plus)?;
            if !bound.is_clearly_below(sum) {
                let listed = Listed { steps, fixed: class.kept as usize + 1, first_new_edge: 0 };
                let Total::Of(cost) = sum else { return Err(Error::CostOverflow) };
                return Ok(Some(Candidate { listed, cost }));
            }
            // Few classes get a second turn, so searching again is cheaper than keeping the path.
            self.classes.push(Reverse((sum, class)));
        }
        Ok(None)
    }

    pub fn list<M: Successors<State = S, Action = A>>(
        &mut self,
        model: &M,
        step_cost: impl Fn(&M, &S, &A, &S) -> C,
        Candidate { listed, .. }: Candidate<C>,
    ) -> Result<Path<S, A, C>, Error> {
        let (nodes, edges, trail) = (self.graph.nodes(), &self.graph.edges, &mut Trail::default());
        // The steps run backwards, and the first and the last lead from and to the outside.
        let (moves, first) = listed.steps[1..].split_at(listed.steps.len() - 2);
        let start = &nodes[self.graph.edge(first[0].edge).to.index()].0;
        let (mut path, mut g) = (Path::with_capacity(start.clone(), moves.len()), Sum::ZERO);
        let replay = Replay::new(model, &[], trail);
        for step in moves.iter().rev() {
            replay.step_by_rank(&mut path, &mut g, target(nodes, edges, step.edge), &step_cost)?;
        }
        self.listed_steps += listed.steps.capacity();
        self.listed.push(listed);
        Ok(path)
    }

    /// Call this after the graph has grown, since new edges may give any class a cheaper path.
    pub fn update(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let mut classes = std::mem::take(&mut self.classes).into_vec();
        classes.extend(self.empty_classes.drain(..).map(|class| Reverse((Total::ZERO, class))));
        for Reverse((bound, class)) in &mut classes {
            *bound = self.lower_bound(*class)?;
        }
        (self.classes, self.marked) = (classes.into(), None);
        (0..self.listed.len()).try_for_each(|path| self.split(path, meter))
    }

    /// Makes a class for each new edge by which a path can join the listed `path`.
    fn split(&mut self, path: usize, meter: &mut Meter) -> Result<(), Error> {
        let first_new_edge =
            std::mem::replace(&mut self.listed[path].first_new_edge, self.graph.edge_count());
        if first_new_edge == self.graph.edge_count() {
            return Ok(());
        }
        self.mark(path);
        let Listed { ref steps, fixed, .. } = self.listed[path];
        for kept in fixed..steps.len().max(1) {
            meter.poll_with_memory(|| self.graph.bytes() + self.bytes())?;
            let own_edge = steps.get(kept).map(|step| step.edge);
            let node = own_edge.map_or(OUTSIDE, |edge| self.graph.edge(edge).to);
            let new_edges = self.graph.incoming(node).take_while(|&(id, _)| id >= first_new_edge);
            for (edge, &Edge { from, .. }) in new_edges {
                if Some(edge) != own_edge && !self.detours.is_kept(from, kept) {
                    let class = Class { path, kept: kept as u32, edge };
                    self.classes.push(Reverse((self.lower_bound(class)?, class)));
                }
            }
        }
        Ok(())
    }

    /// The steps of the best path of `class`, last first.
    fn search(&mut self, class: Class, meter: &mut Meter) -> Result<Option<Vec<Step<C>>>, Error> {
        self.mark(class.path);
        let (joint, kept) = (self.joint(class)?, class.kept as usize);
        let bytes = self.graph.bytes() + self.bytes();
        let check = |open| meter.poll_with_memory(|| bytes + open);
        let detour = self.detours.search(&self.graph, joint, kept, check)?;
        Ok(detour.map(|detour| [&self.listed[class.path].steps[..kept], &detour].concat()))
    }

    fn mark(&mut self, path: usize) {
        if self.marked.replace(path) != Some(path) {
            let nodes = self.listed[path].steps.iter().map(|step| self.graph.edge(step.edge).from);
            self.detours.mark(self.graph.node_count(), nodes);
        }
    }

    /// The step by which the paths of a class join the listed one.
    fn joint(&self, Class { path, kept, edge }: Class) -> Result<Step<C>, Error> {
        let end = self.listed[path].steps[..kept as usize].last();
        let onward = end
            .map_or(Total::ZERO, |step| step.onward)
            .plus(Sum::of(self.graph.edge(edge).cost))?;
        Ok(Step { edge, onward })
    }

    fn lower_bound(&self, class: Class) -> Result<Total<C>, Error> {
        self.joint(class)?.onward.plus(self.graph.g(self.graph.edge(class.edge).from))
    }

    /// The memory beside that of the graph.
    pub fn bytes(&self) -> usize {
        let classes = vec_bytes::<(Total<C>, Class)>(self.classes.len() + self.empty_classes.len());
        let steps = self.listed_steps * size_of::<Step<C>>();
        classes + self.empty_classes.bytes() + self.listed.bytes() + steps
    }
}
