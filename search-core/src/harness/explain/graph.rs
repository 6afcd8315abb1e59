//! Explores the states near some first ones, and finds the cost that remains from each.

use std::fmt::{Debug, Display};
use std::ops::Range;

use crate::algorithms::Dijkstra;
use crate::harness::panics;
use crate::harness::parse::clipped;
use crate::model::{Cost, Look, from_fn};

pub const LONGEST_LABEL: usize = 120;

/// A model of any type. It numbers its states, and its moves, in the order in which it finds them.
pub trait Space {
    /// The number of states that have been found.
    fn found(&self) -> usize;

    /// Passes the action and the target of each move to `visit`. Returns whether the state is a
    /// goal, in which case it has no moves.
    fn expand(&mut self, state: usize, visit: &mut dyn FnMut(&dyn Debug, usize)) -> bool;

    fn describe(&self, state: usize) -> (&dyn Debug, Option<Look>);

    /// The look after each move. Equal states may look different, if their equality ignores a part.
    fn looks_after(&self, state: usize) -> Vec<Option<Look>>;

    fn cost(&self, edge: usize) -> Option<&dyn Display>;

    /// Returns `None` if the costs allow no distances, as negative ones do not.
    fn appraise(&self, graph: &Graph) -> Option<Appraisal>;
}

/// The first states of a [`Space`], with their moves. A move may lead to a later, unexplored state.
#[derive(Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// The target of each move.
    pub targets: Vec<usize>,
    /// The text of the first actions.
    pub actions: Vec<String>,
    /// The number of states, with the unexplored ones.
    pub found: usize,
}

#[derive(Debug)]
pub struct Node {
    pub is_goal: bool,
    pub edges: Range<usize>,
}

/// The least cost from a state to a goal.
#[derive(Clone, Debug, PartialEq)]
pub enum Remaining {
    Cost(String),
    NoWay,
    Unknown,
}

#[derive(Debug)]
pub struct Appraisal {
    /// For each state that was found.
    pub remaining: Vec<Remaining>,
    /// For each move, whether a cheapest way to a goal starts with it. This means something only if
    /// the remaining cost is known at both ends.
    pub is_best: Vec<bool>,
}

impl Graph {
    /// Explores breadth first while `goes_on` says so, and names the actions of the first `named` states.
    ///
    /// The search may never have met these states, so a panic in the model only ends the exploration.
    pub fn explore(space: &mut dyn Space, named: usize, goes_on: &dyn Fn(&Self) -> bool) -> Self {
        let mut graph = Self { found: space.found(), ..Self::default() };
        while graph.nodes.len() < graph.found && goes_on(&graph) {
            let (state, first) = (graph.nodes.len(), graph.targets.len());
            let mut visit = |action: &dyn Debug, to| {
                graph.actions.extend((state < named).then(|| label(action)));
                graph.targets.push(to);
            };
            let Ok(is_goal) = panics::catch(|| space.expand(state, &mut visit)) else { break };
            graph.nodes.push(Node { is_goal, edges: first..graph.targets.len() });
            graph.found = space.found();
        }
        graph
    }

    pub fn is_whole(&self) -> bool {
        self.nodes.len() == self.found
    }

    /// These two copies of [`appraise`](Self::appraise) serve most puzzles, and are compiled only once.
    #[inline(never)]
    pub fn appraise_integers(&self, costs: &[i128]) -> Option<Appraisal> {
        self.appraise(costs)
    }

    #[inline(never)]
    pub fn appraise_floats(&self, costs: &[f64]) -> Option<Appraisal> {
        self.appraise(costs)
    }

    /// An unexplored state may be a goal, or a dead end, or anything between. So this solves the graph
    /// under both extremes, and a value is known where the two agree.
    pub fn appraise<C: Cost>(&self, costs: &[C]) -> Option<Appraisal> {
        let model = |is_hopeful: bool| {
            let edges =
                |&state: &usize| self.nodes.get(state).map_or(0..0, |node| node.edges.clone());
            from_fn(move |state| edges(state).map(|edge| (edge, self.targets[edge])))
                .with_cost(|_, &edge, _| costs[edge])
                .with_goal(move |&state| {
                    self.nodes.get(state).map_or(is_hopeful, |node| node.is_goal)
                })
                .with_index(self.found, |&state| state)
        };
        let (cautious, hopeful) = (model(false), model(true));
        let solve = |model| Dijkstra::dense().start(model, 0..self.found).distances_to_goals().ok();
        let highest = solve(&cautious)?;
        let lowest = if self.is_whole() { None } else { Some(solve(&hopeful)?) };
        let lowest = lowest.as_ref().unwrap_or(&highest);

        let mut is_best = vec![false; self.targets.len()];
        let remaining = (0..self.found).map(|state| {
            highest.best_moves(&cautious, &state).for_each(|(edge, _)| is_best[edge] = true);
            match (lowest.get(&hopeful, &state), highest.get(&cautious, &state)) {
                (Some(None), _) => Remaining::NoWay,
                (Some(Some(low)), Some(Some(high))) if low == high => {
                    Remaining::Cost(high.to_string())
                }
                _ => Remaining::Unknown,
            }
        });
        Some(Appraisal { remaining: remaining.collect(), is_best })
    }
}

/// A state or an action as short text that is safe to print.
pub fn label(value: &dyn Debug) -> String {
    clipped(&format!("{value:?}"), LONGEST_LABEL)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::Rng;

    const STATES: usize = 8;

    /// The moves of each state, as targets and costs. State 7 is the goal.
    fn random_moves(rng: &mut Rng) -> Vec<Vec<(usize, i128)>> {
        let mut moves = |count| {
            Vec::from_iter(
                (0..count).map(|_| (rng.range(0..=STATES - 1), rng.range(0..=3) as i128)),
            )
        };
        (0..STATES)
            .map(|state| moves(if state == STATES - 1 { 0 } else { 1 + state % 3 }))
            .collect()
    }

    /// By Bellman and Ford.
    fn true_values(moves: &[Vec<(usize, i128)>]) -> Vec<Option<i128>> {
        let mut values =
            Vec::from_iter((0..STATES).map(|state| (state == STATES - 1).then_some(0)));
        for state in (0..STATES).flat_map(|_| 0..STATES - 1) {
            values[state] =
                moves[state].iter().filter_map(|&(to, cost)| Some(values[to]? + cost)).min();
        }
        values
    }

    #[test]
    fn a_value_is_right_or_unknown_however_little_was_explored() {
        let mut known_in_part = 0;
        for seed in 0..400 {
            let (mut moves, explored) =
                (random_moves(&mut Rng::new(seed)), 1 + seed as usize % STATES);
            let mut values = true_values(&moves);
            // Numbering the states backwards puts the goal among the explored ones.
            moves.reverse();
            values.reverse();
            let (mut graph, mut costs) = (Graph { found: STATES, ..Graph::default() }, Vec::new());
            for (state, moves) in moves.iter().enumerate().take(explored) {
                graph.nodes.push(Node {
                    is_goal: state == 0,
                    edges: costs.len()..costs.len() + moves.len(),
                });
                graph.targets.extend(moves.iter().map(|&(to, _)| STATES - 1 - to));
                costs.extend(moves.iter().map(|&(_, cost)| cost));
            }
            let Appraisal { remaining, is_best } = graph.appraise_integers(&costs).unwrap();
            let is_known = |state: usize| remaining[state] != Remaining::Unknown;
            assert!(explored < STATES || (0..STATES).all(is_known), "seed {seed}");
            for state in (0..STATES).filter(|&state| is_known(state)) {
                let value = values[state]
                    .map_or(Remaining::NoWay, |cost| Remaining::Cost(cost.to_string()));
                assert_eq!(remaining[state], value, "seed {seed}");
                known_in_part += usize::from(explored < STATES && state > 0);
                for edge in
                    graph.nodes[state].edges.clone().filter(|&edge| is_known(graph.targets[edge]))
                {
                    let after = values[graph.targets[edge]].map(|rest| rest + costs[edge]);
                    assert_eq!(
                        is_best[edge],
                        after.is_some() && after == values[state],
                        "seed {seed}"
                    );
                }
            }
        }
        assert!(known_in_part > 100, "only {known_in_part} values were known");
    }
}
