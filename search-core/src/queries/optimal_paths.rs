//! Every cheapest path, and their number.

use std::iter::FusedIterator;

use super::support::Enumerates;
use super::tight_graph::{Blocked, TightGraph};
use crate::engine::{Observer, Run};
use crate::limits::Budget;
use crate::model::{Cost, Error, Path, State, Termination};

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> Run<'_, E, M, O> {
    /// Every cheapest path that visits no state twice. Paths through parallel moves differ.
    ///
    /// The search happens now, and each path is built when it is asked for. The list is always
    /// complete: a depth limit may stop the search, but does not filter the paths.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let city = from_fn(|&(x, y): &(u8, u8)| [('E', (x + 1, y)), ('N', (x, y + 1))])
    ///     .with_goal(|&corner| corner == (20, 20));
    ///
    /// let mut routes = Bfs::new().start(&city, [(0, 0)]).optimal_paths()?;
    /// assert_eq!(routes.total()?, 137_846_528_820);
    /// assert_eq!(routes.next().unwrap().actions()[18..22], ['E', 'E', 'N', 'N']);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if the search meets a limit, or another [`Error`] if the model gives a
    /// cost that cannot be right.
    pub fn optimal_paths(mut self) -> Result<OptimalPaths<M::State, M::Action, E::Cost>, Error> {
        self.restart(E::checks)?;
        let result =
            TightGraph::search::<M, E::Evaluator, _>(self.model, self.starts, &mut self.control);
        self.publish();
        let (graph, cost) = result?;
        Ok(OptimalPaths {
            blocked: Blocked::none_of(graph.nodes.len()),
            graph,
            cost,
            budget: self.control.budget.clone(),
            starts_tried: 0,
            trail: Vec::new(),
            fruitful: 0,
        })
    }
}

/// The iterator of [`Run::optimal_paths`], in the order of the starts and of their successors.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct OptimalPaths<S, A, C = u32> {
    graph: TightGraph<S, A>,
    cost: Option<C>,
    budget: Budget,
    starts_tried: usize,
    trail: Vec<Step>,
    /// How many steps of the trail lie on a path that was listed.
    fruitful: usize,
    blocked: Blocked,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    node: usize,
    moves_tried: usize,
}

impl<S: State, A: Clone, C: Cost> OptimalPaths<S, A, C> {
    /// What each of the paths costs, if there are any.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }

    /// How many paths there are in all, found without building them.
    ///
    /// # Errors
    ///
    /// [`Error::CountOverflow`] if there are too many. [`Error::Stopped`] if cycles of free
    /// moves, whose paths must be tried one by one, use up the budget.
    pub fn total(&self) -> Result<u128, Error> {
        self.graph.count(&self.budget)
    }

    /// The next node to step on, backing up as far as that takes.
    fn next_node(&mut self) -> Option<usize> {
        while let Some(Step { node, moves_tried }) = self.trail.last_mut() {
            if let Some(step) = self.graph.nodes[*node].moves.get(*moves_tried) {
                *moves_tried += 1;
                if !self.blocked.contains(step.to) {
                    return Some(step.to);
                }
            } else {
                let node = *node;
                self.blocked.leave(node, self.trail.len() == self.fruitful);
                self.trail.pop();
                self.fruitful = self.fruitful.min(self.trail.len());
            }
        }
        let start = *self.graph.starts.get(self.starts_tried)?;
        self.starts_tried += 1;
        Some(start)
    }
}

impl<S: State, A: Clone, C: Cost> Iterator for OptimalPaths<S, A, C> {
    type Item = Path<S, A, C>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let node = self.next_node()?;
            self.blocked.enter(node);
            self.trail.push(Step { node, moves_tried: 0 });
            if self.graph.nodes[node].is_goal {
                break;
            }
        }
        self.fruitful = self.trail.len();
        let nodes = &self.graph.nodes;
        let states = self.trail.iter().map(|step| nodes[step.node].state.clone());
        let actions = self.trail.iter().filter_map(|step| {
            Some(nodes[step.node].moves[step.moves_tried.checked_sub(1)?].action.clone())
        });
        Some(Path::from_parts(states.collect(), actions.collect(), self.cost?))
    }
}

impl<S: State, A: Clone, C: Cost> FusedIterator for OptimalPaths<S, A, C> {}
