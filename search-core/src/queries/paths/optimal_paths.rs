//! Every cheapest path, their number, and the states and moves on them.

use std::collections::VecDeque;
use std::iter::FusedIterator;
use std::ops::Range;

use super::counting::count_paths;
use super::marks::Marks;
use super::optimal_graph::OptimalGraph;
use super::retrace::{meets_mirror_image, retrace};
use super::search_graph::{EdgeId, OUTSIDE, Record, SearchGraph, path_along};
use crate::engine::{Evaluator, Observer, Parts, Run};
use crate::limits::Meter;
use crate::model::{Cost, Error, Path, Reason, State, Termination};
use crate::queries::support::Enumerates;
use crate::store::NodeId;
use crate::store::memory::owned_bytes;

/// How many moves are searched for a sign that the state's `Eq` hides a symmetry.
const SAMPLED_MOVES: usize = 32;
/// How many states of the first paths are retraced if there is no such sign, and if there is one.
const RETRACED_IF_PLAIN: usize = 256;
const RETRACED_IF_MIRRORED: usize = 1 << 18;

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> Run<'_, E, M, O> {
    /// Every cheapest path that visits no state twice. Two paths that take different moves between
    /// the same states are listed separately.
    ///
    /// The search happens now, and each path is built when it is asked for. A depth limit may stop
    /// the search, but does not filter the paths. The deadline and the cancel flag also hold while
    /// paths are listed: see [`OptimalPaths::checked`].
    ///
    /// This ignores a [canonical form](crate::Successors::canonical_form), so paths that are mirror
    /// images are listed separately.
    ///
    /// If the state's `Eq` takes mirror images to be equal, a path must be replayed in the model to
    /// get its actions right. The list does not borrow the model, so only this call can replay
    /// paths. It normally replays the first paths, up to 256 states in all. It detects such an `Eq`
    /// if two equal states near the start list their moves in different orders. It then replays up
    /// to 2¹⁸ states, and a longer list ends with [`Reason::Memory`]. A canonical form has none of
    /// these limits, so prefer one to such an `Eq`.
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
        self.work(|Parts { model, starts, mut control, .. }| {
            let mut graph = SearchGraph::<_, _, _, E::Store>::new::<M, E::Evaluator>(
                model,
                starts,
                Record::TightEdges,
            )?;
            while graph.grow::<M, E::Evaluator>(model, graph.cheapest, 0, &mut control)? {}
            let mut paths =
                OptimalPaths::new(OptimalGraph::new(graph, &mut control.ledger.meter)?, limits);
            paths.retrace_first(model, E::Evaluator::step_cost);
            Ok(paths)
        })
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
    /// The first paths, which were built while the model was at hand.
    retraced: VecDeque<Path<S, A, C>>,
    /// The limit that ends the list after those paths, if one does.
    cut: Option<Reason>,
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
        let retraced = VecDeque::new();
        Self { graph, limits, retraced, cut: None, stack, fruitful: 0, marks, stop_reason: None }
    }

    /// [Retraces](retrace) the first paths. Actions cannot be compared, so there is no sure way to
    /// tell whether a model needs retracing. If the model shows a sign of needing it, the list
    /// holds only retraced paths.
    fn retrace_first<M: Termination<State = S, Action = A>>(
        &mut self,
        model: &M,
        step_cost: impl Fn(&M, &S, &A, &S) -> C,
    ) {
        let is_mirrored = self
            .moves()
            .take(SAMPLED_MOVES)
            .any(|(from, _, to)| meets_mirror_image(model, from, to));
        let most = if is_mirrored { RETRACED_IF_MIRRORED } else { RETRACED_IF_PLAIN };
        let (mut states, mut bytes) = (0, self.graph.bytes);
        while states < most && bytes <= self.limits.max_memory().unwrap_or(usize::MAX) {
            let Some(cost) = self.next_cost() else { return };
            let OptimalGraph { nodes, edges, .. } = &self.graph;
            let path = retrace(model, &step_cost, nodes, edges, self.edges(), cost);
            let each = size_of::<(S, A)>() + owned_bytes(model, path.end());
            states += path.states().len();
            bytes += 2 * (size_of_val(&path) + each * path.states().len());
            self.retraced.push_back(path);
        }
        if is_mirrored && self.next_cost().is_some() {
            self.end(Reason::Memory);
        }
    }

    /// [`advance`](Self::advance), which ends the list at a limit.
    fn next_cost(&mut self) -> Option<C> {
        self.advance().map_err(|reason| self.end(reason)).ok()?
    }

    fn build_next(&mut self) -> Option<Path<S, A, C>> {
        let cost = self.next_cost()?;
        Some(path_along(&self.graph.nodes, self.edges().map(|id| self.graph.edge(id)), cost))
    }

    /// The edges of the path on the stack.
    fn edges(&self) -> impl Iterator<Item = EdgeId> + Clone {
        self.stack.iter().map(|visit| visit.untried.start - 1)
    }

    fn end(&mut self, reason: Reason) {
        self.cut = Some(reason);
        self.stack.clear();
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
        if !self.retraced.is_empty()
            && let Err(reason) = self.limits.poll()
        {
            self.retraced.clear();
            self.end(reason);
        }
        let path = self.retraced.pop_front().or_else(|| self.build_next());
        if path.is_none() {
            self.stop_reason = self.cut.take().or(self.stop_reason);
        }
        path
    }
}

impl<S: State, A: Clone, C: Cost> FusedIterator for OptimalPaths<S, A, C> {}
