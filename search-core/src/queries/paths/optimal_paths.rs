//! Every cheapest path, their number, and the states and moves on them.

use std::fmt;
use std::iter::FusedIterator;

use super::counting::count_paths;
use super::marks::Marks;
use super::optimal_graph::{OptimalGraph, Visit};
use super::search_graph::{OUTSIDE, Record, SearchGraph, target};
use crate::engine::{Evaluator, Observer, Parts, Replay, Run, Trail};
use crate::limits::Meter;
use crate::model::{Cost, Error, Path, Reason, State, Successors, Sum, Termination};
use crate::queries::held::Held;
use crate::queries::support::Enumerates;
use crate::store::NodeId;

impl<'m, E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>>
    Run<'_, 'm, E, M, O>
{
    /// Every cheapest path that visits no state twice. Two paths that take different moves between
    /// the same states are listed separately.
    ///
    /// The search happens now, and each path is built when it is asked for. A depth limit may stop
    /// the search, but does not filter the paths.
    ///
    /// Paths that are mirror images are listed separately, even if the model has a
    /// [canonical form](crate::Successors::canonical_form). With float costs, a path is optimal if its
    /// cost to each state on it [ties](crate::Cost) with the best cost to that state.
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
    pub fn optimal_paths(mut self) -> Result<OptimalPaths<'m, M, E::Cost>, Error> {
        self.restart_for_paths(E::checks)?;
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
        Ok(OptimalPaths {
            model: Held::Borrowed(self.model),
            step_cost: E::Evaluator::step_cost,
            limits,
            walk: Walk {
                stack: vec![graph.visit(OUTSIDE, Sum::ZERO)],
                fruitful: 0,
                marks: Marks::new(graph.nodes.len()),
            },
            path: None,
            graph,
        })
    }
}

/// The iterator of [`Run::optimal_paths`], in the order of the starts and of their successors.
///
/// The list is always whole, however long that takes. For a list that the searcher's deadline and
/// cancel flag can end, call [`checked`](Self::checked).
///
/// It borrows its model, in which it replays each path. To store a list, call
/// [`into_owned`](Self::into_owned).
///
/// # Panics
///
/// The iterator panics if it cannot replay a path, which cannot happen for a model that passes its
/// audit. `checked` gives an error instead.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct OptimalPaths<'m, M: Successors, C: Cost = u32> {
    model: Held<'m, M>,
    step_cost: fn(&M, &M::State, &M::Action, &M::State) -> C,
    graph: OptimalGraph<M::State, M::Action, C>,
    limits: Meter,
    walk: Walk<C>,
    /// The path that was listed last. The next one has the same beginning.
    path: Option<PathIn<M, C>>,
}

type PathIn<M, C> = Path<<M as Successors>::State, <M as Successors>::Action, C>;

/// A depth-first walk through the graph, which begins at [`OUTSIDE`].
#[derive(Clone, Debug)]
struct Walk<C: Cost> {
    stack: Vec<Visit<C>>,
    /// How many visits, from the bottom of the stack, lie on a path that has been listed.
    fruitful: usize,
    marks: Marks<C>,
}

impl<M: Successors, C: Cost> OptimalPaths<'_, M, C> {
    /// What the cheapest path costs, if there is one.
    pub fn cost(&self) -> Option<C> {
        self.graph.cheapest.map(Sum::value)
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
    pub fn states(&self) -> impl Iterator<Item = &M::State> + Clone {
        let is_on_a_path = |index| !self.graph.outgoing(NodeId::new(index)).is_empty();
        let nodes = self.graph.nodes.iter().enumerate();
        nodes.filter(move |&(index, _)| is_on_a_path(index)).map(|(_, node)| &node.0)
    }

    /// Each move that lies on any optimal path: the state before, the action and the state after.
    pub fn moves(&self) -> impl Iterator<Item = (&M::State, &M::Action, &M::State)> + Clone {
        let state = |node: NodeId| &self.graph.nodes[node.index()].0;
        self.graph.edges.iter().filter_map(move |edge| {
            edge.action.as_ref().map(|action| (state(edge.from), action, state(edge.to)))
        })
    }

    /// The remaining paths, within the searcher's deadline and cancel flag. If either ends the list, its
    /// last item is [`Error::Stopped`].
    pub fn checked(mut self) -> impl Iterator<Item = Result<PathIn<M, C>, Error>> {
        let mut limits = Some(self.limits.clone());
        std::iter::from_fn(move || {
            self.next_within(limits.as_mut()?).inspect_err(|_| limits = None).transpose()
        })
    }

    /// The same list with its own copy of the model, so that it borrows nothing.
    pub fn into_owned<'a>(self) -> OptimalPaths<'a, M, C>
    where
        M: Clone,
    {
        let Self { model, step_cost, graph, limits, walk, path } = self;
        OptimalPaths { model: model.into_owned(), step_cost, graph, limits, walk, path }
    }

    fn next_within(&mut self, limits: &mut Meter) -> Result<Option<PathIn<M, C>>, Error> {
        if !self.walk.advance(&self.graph, limits)? {
            return Ok(None);
        }
        let (OptimalGraph { nodes, edges, .. }, stack) = (&self.graph, &self.walk.stack);
        // The first visit is outside the graph, and the second is the start.
        let shared = std::mem::replace(&mut self.walk.fruitful, stack.len()).max(1);
        let path = match &mut self.path {
            Some(path) if shared > 1 => path,
            path => path.insert(Path::new(nodes[stack[1].node.index()].0.clone(), [], C::ZERO)),
        };
        let kept = shared.max(2) - 1;
        let (mut g, trail) = (stack[kept].g, &mut Trail::default());
        path.truncate(kept - 1, g.value());
        let replay = Replay::new(&*self.model, &[], trail);
        for visit in &stack[kept..stack.len() - 1] {
            let next = target(nodes, edges, visit.untried.start - 1);
            replay.step_by_rank(path, &mut g, next, self.step_cost)?;
        }
        Ok(Some(path.clone()))
    }
}

impl<C: Cost> Walk<C> {
    /// Walks on until the stack holds another path, and tells whether there is one.
    fn advance<S: State, A: Clone>(
        &mut self,
        graph: &OptimalGraph<S, A, C>,
        limits: &mut Meter,
    ) -> Result<bool, Reason> {
        let Self { stack, marks, fruitful } = self;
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
                Some((OUTSIDE, _)) => return Ok(true),
                Some((node, g)) if marks.allow(node, g) => {
                    marks.enter(node);
                    stack.push(graph.visit(node, g));
                }
                _ => {}
            }
        }
        Ok(false)
    }
}

impl<M: Successors, C: Cost> Iterator for OptimalPaths<'_, M, C> {
    type Item = PathIn<M, C>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_within(&mut Meter::default()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl<M: Successors, C: Cost> FusedIterator for OptimalPaths<'_, M, C> {}

impl<M: Successors, C: Cost> fmt::Debug for OptimalPaths<'_, M, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OptimalPaths").field("cost", &self.cost()).finish_non_exhaustive()
    }
}
