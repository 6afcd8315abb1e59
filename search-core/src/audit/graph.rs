//! The explored moves with their scores, and the best routes along them.
//!
//! Steps may have either sign, so routes are found by the Bellman-Ford algorithm. A first pass in
//! topological order gives it a head start, and already settles a graph that has no cycles.

use std::collections::VecDeque;

use super::clock::Clock;
use super::rounding::Leeway;
use super::scoring::Tally;
use super::space::Space;
use super::survey::Survey;
use crate::model::{Direction, Successors};
use crate::store::NodeId;

/// Bellman-Ford gives up after this many passes over the moves, so that the work stays linear.
const MOST_PASSES: usize = 128;

/// A move between two explored states.
#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    pub from: NodeId,
    pub to: NodeId,
    /// Its position among the moves of `from`, by which its action can be looked up.
    pub position: usize,
    /// See [`Scoring::loss`](super::scoring::Scoring::loss).
    pub loss: Tally,
}

impl ScoredMove {
    /// Asks the model again for this move's action, and the state that it leads to.
    pub fn replay<M: Successors>(self, space: &Space<'_, M>) -> Option<(M::Action, M::State)> {
        space.moves(self.from).into_iter().nth(self.position)
    }
}

pub fn actions_of<M: Successors>(space: &Space<'_, M>, moves: &[ScoredMove]) -> Vec<M::Action> {
    moves.iter().filter_map(|step| step.replay(space)).map(|(action, _)| action).collect()
}

/// A path between a state and a *source*, which is where the search for routes began.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    pub loss: Tally,
    pub moves: usize,
    /// The index of the move that links the state to the rest of the route. A source has none.
    link: Option<usize>,
}

impl Route {
    /// The route after one more move.
    pub fn extended(self, loss: Tally) -> Self {
        Self { loss: self.loss + loss, moves: self.moves + 1, link: None }
    }

    /// This route, and then `onward`.
    pub fn joined(self, onward: Self) -> Self {
        Self { loss: self.loss + onward.loss, moves: self.moves + onward.moves, link: None }
    }

    /// How far off the loss may be, if the model adds it up.
    pub fn margin(self) -> f64 {
        self.loss.rounding.with(Leeway::of_sum(self.moves))
    }

    /// Whether this route has a lower loss than `other`, or the same loss in fewer moves. A longer
    /// route must gain more than rounding error, or a cycle whose steps cancel could win forever.
    pub fn beats(self, other: Self) -> bool {
        if self.moves < other.moves {
            return !other.loss.is_below(self.loss, 0.0);
        }
        let margin = if self.moves > other.moves { self.loss.rounding.of_terms() } else { 0.0 };
        self.loss.is_below(other.loss, margin)
    }
}

/// A route for each state that has one.
pub struct BestRoutes {
    routes: Vec<Option<Route>>,
    direction: Direction,
    /// Whether no explored route is better. Otherwise each route is still a real path that repeats
    /// no state.
    pub are_optimal: bool,
    /// The moves of a cycle that lowers the loss, in order, if one was found.
    pub improving_cycle: Option<Vec<ScoredMove>>,
}

impl BestRoutes {
    pub fn get(&self, id: NodeId) -> Option<Route> {
        self.routes[id.index()]
    }
}

pub struct Graph<'a> {
    clock: &'a Clock,
    pub moves: Vec<ScoredMove>,
    /// For each state, the indices of the moves that leave it.
    outgoing: Vec<Vec<usize>>,
    /// For each state, the indices of the moves that enter it.
    incoming: Vec<Vec<usize>>,
    /// The states with a move that is left out, because it leads to an unexplored state or its
    /// score is not finite.
    incomplete: Vec<NodeId>,
}

impl<'a> Graph<'a> {
    pub fn new<M: Successors>(survey: &Survey<'a, M>) -> Self {
        let (space, scoring) = (&survey.forward, &survey.rules.scoring);
        let mut graph = Self {
            clock: survey.clock,
            moves: Vec::new(),
            outgoing: vec![Vec::new(); space.len()],
            incoming: vec![Vec::new(); space.len()],
            incomplete: Vec::new(),
        };
        for (from, state) in space.states() {
            for (position, (action, next)) in space.moves(from).into_iter().enumerate() {
                let loss = scoring.loss((scoring.step)(survey.model, state, &action, &next));
                let Some(to) = space.find(&next).filter(|_| loss.is_finite()) else {
                    graph.incomplete.push(from);
                    continue;
                };
                graph.outgoing[from.index()].push(graph.moves.len());
                graph.incoming[to.index()].push(graph.moves.len());
                graph.moves.push(ScoredMove { from, to, position, loss });
            }
        }
        graph
    }

    /// Negates every loss, so that the best routes become the worst.
    pub fn negate(&mut self) {
        self.moves.iter_mut().for_each(|step| step.loss = -step.loss);
    }

    /// The best route from a start to each state.
    pub fn routes_from_starts<M: Successors>(&self, survey: &Survey<'_, M>) -> BestRoutes {
        let starts = survey.forward.roots().map(|(id, _)| (id, Route::default()));
        self.best_routes(Direction::Forward, starts)
    }

    /// The best route from each state to a goal.
    pub fn routes_to_goals<M: Successors>(&self, survey: &Survey<'_, M>) -> BestRoutes {
        self.best_routes(Direction::Backward, survey.goals().map(|id| (id, Route::default())))
    }

    /// Extends the routes of `sources` to every other state, along the moves or against them.
    pub fn best_routes(
        &self,
        direction: Direction,
        sources: impl Iterator<Item = (NodeId, Route)>,
    ) -> BestRoutes {
        let mut routes = vec![None; self.outgoing.len()];
        for (id, route) in sources {
            keep_better(&mut routes[id.index()], route);
        }
        let mut order = self.postorder();
        if direction == Direction::Forward {
            order.reverse();
        }

        // The first pass never returns to a state that it has passed, so it follows no cycle.
        let mut is_passed = vec![false; routes.len()];
        for &near in &order {
            is_passed[near] = true;
            for (link, far) in self.links(direction, near).filter(|&(_, far)| !is_passed[far]) {
                self.relax(&mut routes, near, link, far);
            }
        }

        let mut improved = routes.clone();
        let has_settled = self.bellman_ford(direction, &mut improved, order);
        let improving_cycle = self.improving_cycle(direction, &improved);
        let are_optimal = has_settled && improving_cycle.is_none() && self.clock.has_time();
        let routes = if are_optimal { improved } else { routes };
        BestRoutes { routes, direction, are_optimal, improving_cycle }
    }

    /// The moves of the route of `id`, in order from `id` to its source.
    pub fn moves_of(&self, best: &BestRoutes, id: NodeId) -> Vec<ScoredMove> {
        let links = self.follow_links(best.direction, &best.routes, id.index());
        links.take(best.routes.len()).map(|(step, _)| step).collect()
    }

    /// For each state, whether everything that can follow it was explored.
    pub fn fully_explored(&self) -> Vec<bool> {
        let (mut is_explored, mut stack) =
            (vec![true; self.outgoing.len()], self.incomplete.clone());
        while let Some(id) = stack.pop() {
            if std::mem::take(&mut is_explored[id.index()]) {
                stack.extend(self.incoming[id.index()].iter().map(|&link| self.moves[link].from));
            }
        }
        is_explored
    }

    /// The moves that can extend the route of `near`, each with the state at its other end.
    fn links(&self, direction: Direction, near: usize) -> impl Iterator<Item = (usize, usize)> {
        let (lists, _) = direction.ends(&self.outgoing, &self.incoming);
        lists[near].iter().map(move |&link| {
            let (_, far) = direction.ends(self.moves[link].from, self.moves[link].to);
            (link, far.index())
        })
    }

    /// Each move on the way from `state` to its source, with the next state on that way.
    fn follow_links(
        &self,
        direction: Direction,
        routes: &[Option<Route>],
        state: usize,
    ) -> impl Iterator<Item = (ScoredMove, usize)> {
        let next = move |state: usize| {
            let step = self.moves[routes[state]?.link?];
            Some((step, direction.ends(step.from, step.to).0.index()))
        };
        std::iter::successors(next(state), move |&(_, state)| next(state))
    }

    /// Offers `far` the route of `near` plus the move `link`, and tells whether that is better.
    fn relax(&self, routes: &mut [Option<Route>], near: usize, link: usize, far: usize) -> bool {
        let Some(route) = routes[near] else { return false };
        let route = Route { link: Some(link), ..route.extended(self.moves[link].loss) };
        keep_better(&mut routes[far], route)
    }

    /// Relaxes moves until no route improves. Returns `false` if it gives up first.
    fn bellman_ford(
        &self,
        direction: Direction,
        routes: &mut [Option<Route>],
        order: Vec<usize>,
    ) -> bool {
        let (mut queue, mut is_queued) = (VecDeque::from(order), vec![true; routes.len()]);
        for _ in 0..MOST_PASSES {
            let mut work = 0;
            while work <= self.moves.len() {
                let Some(near) = queue.pop_front() else { return true };
                is_queued[near] = false;
                for (link, far) in self.links(direction, near) {
                    work += 1;
                    if self.relax(routes, near, link, far) && !is_queued[far] {
                        is_queued[far] = true;
                        queue.push_back(far);
                    }
                }
            }
            if !self.clock.has_time() || self.improving_cycle(direction, routes).is_some() {
                break;
            }
        }
        false
    }

    /// Links normally form a tree. They close a cycle only when going round it lowers the loss.
    fn improving_cycle(
        &self,
        direction: Direction,
        routes: &[Option<Route>],
    ) -> Option<Vec<ScoredMove>> {
        // Follow the links from each state in turn. A walk that meets itself has found a cycle.
        let mut first_walk = vec![None; routes.len()];
        (0..routes.len()).find_map(|walk| {
            let mut states = self.follow_links(direction, routes, walk).map(|(_, state)| state);
            let met = states.find(|&state| {
                let is_known = first_walk[state].is_some();
                first_walk[state].get_or_insert(walk);
                is_known
            });
            let met = met.filter(|&state| first_walk[state] == Some(walk))?;
            let round = || self.follow_links(direction, routes, met);
            let len = round().position(|(_, state)| state == met)? + 1;
            let mut cycle = Vec::from_iter(round().take(len).map(|(step, _)| step));
            if direction == Direction::Forward {
                cycle.reverse();
            }
            let loss = cycle.iter().fold(Tally::default(), |sum, step| sum + step.loss);
            loss.is_clearly_below(Tally::default()).then_some(cycle)
        })
    }

    /// The states in depth-first postorder: without cycles, each comes after all its successors.
    fn postorder(&self) -> Vec<usize> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.outgoing.len()]);
        let mut stack = Vec::new();
        for root in 0..is_seen.len() {
            if !std::mem::replace(&mut is_seen[root], true) {
                stack.push((root, self.links(Direction::Forward, root)));
            }
            while let Some((state, links)) = stack.last_mut() {
                if let Some((_, next)) = links.find(|&(_, next)| !is_seen[next]) {
                    is_seen[next] = true;
                    stack.push((next, self.links(Direction::Forward, next)));
                } else {
                    order.push(*state);
                    stack.pop();
                }
            }
        }
        order
    }
}

/// Replaces `known` if `route` beats it, and tells whether it did.
fn keep_better(known: &mut Option<Route>, route: Route) -> bool {
    let is_better = known.is_none_or(|known| route.beats(known));
    if is_better {
        *known = Some(route);
    }
    is_better
}
