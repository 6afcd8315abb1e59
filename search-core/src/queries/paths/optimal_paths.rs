//! Every cheapest path, their number, and the states and moves on them.

use std::iter::FusedIterator;
use std::ops::Range;

use super::counting::count_paths;
use super::marks::Marks;
use super::optimal_graph::OptimalGraph;
use super::search_graph::{EdgeId, OUTSIDE, Record, SearchGraph, path_along};
use crate::engine::{Observer, Parts, Run};
use crate::limits::Meter;
use crate::model::{Cost, Error, Path, Reason, State, Termination};
use crate::queries::support::Enumerates;
use crate::store::NodeId;

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> Run<'_, E, M, O> {
    /// Every cheapest path that visits no state twice. Two paths that take different moves between
    /// the same states are listed separately.
    ///
    /// The search happens now, and each path is built when it is asked for. A depth limit may stop
    /// the search, but does not filter the paths. The deadline and the cancel flag also hold while
    /// paths are listed: see [`OptimalPaths::checked`].
    ///
    /// With float costs, a path counts as optimal if its cost to each state on it equals the best cost
    /// to that state, within the [tolerance](crate::Cost). Each path has its own exact cost.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let city = from_fn(|&(x, y): &(u8, u8)| [('E', (x + 1, y)), ('N', (x, y + 1))])
    ///     .with_goal(|&corner| corner == (20, 20));
    ///
    /// let mut routes = Bfs::new().start(&city, [(0, 0)]).optimal_paths()?;
    /// assert_eq!(routes.total()?, 137_846_528_820);
    /// assert_eq!((routes.states().count(), routes.moves().count()), (21 * 21, 2 * 20 * 21));
    /// assert_eq!(routes.next().unwrap().actions()[18..22], ['E', 'E', 'N', 'N']);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the search meets a limit, or another [`Error`] if the model gives an
    /// invalid cost or index.
    #[doc(alias("all_shortest_paths", "astar_bag", "shortest_path_dag"))]
    pub fn optimal_paths(mut self) -> Result<OptimalPaths<M::State, M::Action, E::Cost>, Error> {
        self.restart(E::checks)?;
        let limits = self.searcher.ledger.meter.rest(0);
        let graph = self.work(|Parts { model, starts, mut control, .. }| {
            let mut graph = SearchGraph::<_, _, _, E::Store>::new::<M, E::Evaluator>(
                model,
                starts,
                Record::TightEdges,
            )?;
            while graph.grow::<M, E::Evaluator>(model, graph.cheapest, 0, &mut control)? {}
            Ok(OptimalGraph::new(graph, &mut control.ledger.meter)?)
        })?;
        Ok(OptimalPaths::new(graph, limits))
    }
}

/// The iterator of [`Run::optimal_paths`], in the order of the starts and of their successors.
///
/// It ends early at the searcher's deadline or cancel flag. If there is either, list the paths
/// through [`checked`](Self::checked), or ask for the [`stop_reason`](Self::stop_reason) afterwards.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct OptimalPaths<S, A, C = u32> {
    graph: OptimalGraph<S, A, C>,
    limits: Meter,
    stack: Vec<Visit<C>>,
    /// How many visits, from the bottom of the stack, lie on a path that has been listed.
    fruitful: usize,
    marks: Marks<C>,
    stop_reason: Option<Reason>,
}

#[derive(Clone, Debug)]
struct Visit<C> {
    node: NodeId,
    g: C,
    untried: Range<EdgeId>,
}

impl<S: State, A: Clone, C: Cost> OptimalPaths<S, A, C> {
    fn new(graph: OptimalGraph<S, A, C>, limits: Meter) -> Self {
        let stack = vec![Visit { node: OUTSIDE, g: C::ZERO, untried: graph.outgoing(OUTSIDE) }];
        let marks = Marks::new(graph.nodes.len());
        Self { graph, limits, stack, fruitful: 0, marks, stop_reason: None }
    }

    /// What the cheapest path costs, if there is one.
    pub fn cost(&self) -> Option<C> {
        self.graph.cheapest
    }

    /// How many paths there are in all, found without building them.
    ///
    /// # Errors
    ///
    /// [`Error::CountOverflow`] if there are too many, or [`Error::Stopped`] at a limit. Paths
    /// through cycles that cost nothing must be tried one by one, and each such step counts as a state.
    pub fn total(&self) -> Result<u128, Error> {
        count_paths(&self.graph, self.limits.clone())
    }

    /// Each state that lies on any optimal path, in linear time however many paths there are.
    ///
    /// Here and in [`moves`](Self::moves) a path may go round a cycle of moves that cost nothing.
    pub fn states(&self) -> impl Iterator<Item = &S> + Clone {
        let is_on_a_path = |index| !self.graph.outgoing(NodeId::new(index)).is_empty();
        let nodes = self.graph.nodes.iter().enumerate();
        nodes.filter(move |&(index, _)| is_on_a_path(index)).map(|(_, node)| &node.state)
    }

    /// Each move that lies on any optimal path: the state before, the action and the state after.
    pub fn moves(&self) -> impl Iterator<Item = (&S, &A, &S)> + Clone {
        let state = |node: NodeId| &self.graph.nodes[node.index()].state;
        self.graph.edges.iter().filter_map(move |edge| {
            edge.action.as_ref().map(|action| (state(edge.from), action, state(edge.to)))
        })
    }

    /// The limit that has cut the list short, if one has.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason
    }

    /// The remaining paths, and then [`Error::Stopped`] if the list was cut short.
    pub fn checked(mut self) -> impl Iterator<Item = Result<Path<S, A, C>, Error>> {
        std::iter::from_fn(move || {
            self.next().map(Ok).or_else(|| Some(Err(self.stop_reason.take()?.into())))
        })
    }

    /// Walks on, depth first, until the stack holds another path. Gives its cost.
    fn advance(&mut self) -> Result<Option<C>, Reason> {
        let Self { graph, stack, marks, fruitful, limits, .. } = self;
        while let Some(Visit { node, g, untried }) = stack.last_mut() {
            let Some(edge) = untried.next() else {
                let (node, g) = (*node, *g);
                if node != OUTSIDE {
                    marks.leave(node, g, stack.len() == *fruitful);
                }
                stack.pop();
                *fruitful = stack.len().min(*fruitful);
                continue;
            };
            limits.poll()?;
            match graph.follow(edge, *g) {
                Some((OUTSIDE, cost)) => {
                    *fruitful = stack.len();
                    return Ok(Some(cost));
                }
                Some((node, g)) if marks.allow(node, g) => {
                    marks.enter(node);
                    stack.push(Visit { node, g, untried: graph.outgoing(node) });
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

impl<S: State, A: Clone, C: Cost> Iterator for OptimalPaths<S, A, C> {
    type Item = Path<S, A, C>;

    fn next(&mut self) -> Option<Self::Item> {
        let cost = self.advance().unwrap_or_else(|reason| {
            self.stop_reason = Some(reason);
            self.stack.clear();
            None
        })?;
        let edges = self.stack.iter().map(|visit| self.graph.edge(visit.untried.start - 1));
        Some(path_along(&self.graph.nodes, edges, cost))
    }
}

impl<S: State, A: Clone, C: Cost> FusedIterator for OptimalPaths<S, A, C> {}
