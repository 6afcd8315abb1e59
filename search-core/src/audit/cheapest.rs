//! The cheapest routes through an explored space, for the checks of costs and estimates.
//!
//! This does not use the library's Dijkstra, which fails at a sum that overflows. Here such a route
//! is simply left out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::clock::Clock;
use super::space::Space;
use crate::model::{Cost, Direction, StepCost, Successors, Sum};
use crate::store::NodeId;

/// A move, with its `near` end on the side of the sources.
struct CostedMove<A, C> {
    near: NodeId,
    far: NodeId,
    action: A,
    cost: C,
}

/// A cheapest path between a node and the nearest source.
pub struct CheapestRoute<A, C: Cost> {
    pub cost: Sum<C>,
    pub moves: usize,
    /// The neighbour on the side of the source, and the action between the two.
    via: Option<(A, NodeId)>,
}

/// A shortest-path tree.
pub struct CheapestRoutes<A, C: Cost>(Vec<Option<CheapestRoute<A, C>>>);

impl<A: Clone, C: Cost> CheapestRoutes<A, C> {
    /// The routes from `sources`, or backwards to them, by the moves within `space` that have a
    /// valid cost.
    pub fn new<M: StepCost<Action = A, Cost = C>>(
        model: &M,
        space: &Space<'_, M>,
        direction: Direction,
        sources: impl Iterator<Item = NodeId>,
    ) -> Self {
        Self::with_costs(space, direction, sources, |from, action, to| {
            model.step_cost(from, action, to)
        })
    }

    /// [`new`](Self::new), with `step_cost` in place of the model's costs.
    pub fn with_costs<M: Successors<Action = A>>(
        space: &Space<'_, M>,
        direction: Direction,
        sources: impl Iterator<Item = NodeId>,
        step_cost: impl Fn(&M::State, &A, &M::State) -> C,
    ) -> Self {
        let mut steps = Vec::from_iter(space.steps().filter_map(|step| {
            let cost = step_cost(space.state(step.from), &step.action, &step.state);
            let (near, far) = direction.ends(step.from, space.find(&step.state)?);
            Some(CostedMove { near, far, action: step.action, cost: cost.checked().ok()? })
        }));
        let mut routes = Self((0..space.len()).map(|_| None).collect());
        if space.clock.has_time() {
            steps.sort_unstable_by_key(|step| step.near);
            routes.settle(&steps, sources, space.clock);
        }
        routes
    }

    fn settle(
        &mut self,
        steps: &[CostedMove<A, C>],
        sources: impl Iterator<Item = NodeId>,
        clock: &Clock,
    ) {
        let (mut is_settled, mut open) = (vec![false; self.0.len()], BinaryHeap::new());
        for source in sources {
            self.0[source.index()] = Some(CheapestRoute { cost: Sum::ZERO, moves: 0, via: None });
            open.push(Reverse((Sum::ZERO, source)));
        }
        while let Some(Reverse((so_far, near))) = open.pop()
            && clock.has_time()
        {
            if std::mem::replace(&mut is_settled[near.index()], true) {
                continue;
            }
            let moves = self.get(near).map_or(0, |route| route.moves) + 1;
            let first = steps.partition_point(|step| step.near < near);
            for step in steps[first..].iter().take_while(|step| step.near == near) {
                if let Ok(cost) = so_far.plus(step.cost)
                    && !is_settled[step.far.index()]
                    && self.get(step.far).is_none_or(|known| cost < known.cost)
                {
                    let via = Some((step.action.clone(), near));
                    self.0[step.far.index()] = Some(CheapestRoute { cost, moves, via });
                    open.push(Reverse((cost, step.far)));
                }
            }
        }
    }

    pub fn get(&self, id: NodeId) -> Option<&CheapestRoute<A, C>> {
        self.0[id.index()].as_ref()
    }

    /// The number of nodes that have a route.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// Each action and next node on the route of `id`, in order from `id` to the source.
    pub fn hops(&self, id: NodeId) -> impl Iterator<Item = (A, NodeId)> {
        let via = |id| self.get(id)?.via.clone();
        std::iter::successors(via(id), move |&(_, next)| via(next))
    }
}
