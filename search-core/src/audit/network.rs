//! An explored space as a weighted graph, for the true costs that estimates are held against.
//!
//! It has its own Dijkstra because a search ends at a sum that overflows, while here such a sum is
//! just too large to refute any estimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::space::Space;
use crate::model::{Cost, StepCost};
use crate::store::NodeId;

pub struct Network<A, C> {
    /// The links that leave each node.
    links: Vec<Vec<Link<A, C>>>,
}

struct Link<A, C> {
    to: NodeId,
    action: A,
    cost: C,
}

/// A cheapest way between a node and the nearest source.
pub struct Route<A, C> {
    pub cost: C,
    pub moves: usize,
    /// The neighbour on the side of the source, and the action between the two.
    via: Option<(A, NodeId)>,
}

pub struct Routes<A, C>(Vec<Option<Route<A, C>>>);

impl<A: Clone, C: Cost> Network<A, C> {
    /// The moves within `space` that have a valid cost.
    pub fn new<M: StepCost<Action = A, Cost = C>>(model: &M, space: &Space<'_, M>) -> Self {
        let mut network = Self::unlinked(space.len());
        for step in space.steps() {
            let cost = model.step_cost(space.state(step.from), &step.action, &step.state);
            if let (Some(to), Ok(cost)) = (space.find(&step.state), cost.checked()) {
                network.links[step.from.index()].push(Link { to, action: step.action, cost });
            }
        }
        network
    }

    fn unlinked(nodes: usize) -> Self {
        Self { links: (0..nodes).map(|_| Vec::new()).collect() }
    }

    pub fn reversed(self) -> Self {
        let mut reversed = Self::unlinked(self.links.len());
        for (from, links) in self.links.into_iter().enumerate() {
            for link in links {
                reversed.links[link.to.index()].push(Link { to: NodeId::new(from), ..link });
            }
        }
        reversed
    }

    pub fn routes_from(&self, sources: impl Iterator<Item = NodeId>) -> Routes<A, C> {
        let mut routes = Routes(self.links.iter().map(|_| None).collect());
        let mut queue = BinaryHeap::new();
        for source in sources {
            routes.0[source.index()] = Some(Route { cost: C::ZERO, moves: 0, via: None });
            queue.push(Reverse((C::ZERO.key(), source)));
        }
        while let Some(Reverse((key, from))) = queue.pop() {
            let current = routes.get(from).filter(|route| route.cost.key() == key);
            let Some(&Route { cost: so_far, moves, .. }) = current else { continue };
            for link in &self.links[from.index()] {
                if let Ok(cost) = so_far.plus(link.cost)
                    && routes.get(link.to).is_none_or(|known| cost < known.cost)
                {
                    let via = Some((link.action.clone(), from));
                    routes.0[link.to.index()] = Some(Route { cost, moves: moves + 1, via });
                    queue.push(Reverse((cost.key(), link.to)));
                }
            }
        }
        routes
    }
}

impl<A: Clone, C> Routes<A, C> {
    pub fn get(&self, id: NodeId) -> Option<&Route<A, C>> {
        self.0[id.index()].as_ref()
    }

    /// The number of nodes that have a route.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// The actions on the route of `id`, in order from `id` to the source.
    pub fn actions(&self, id: NodeId) -> Vec<A> {
        let via = |id| self.get(id)?.via.as_ref();
        let hops = std::iter::successors(via(id), |&&(_, next)| via(next));
        hops.map(|(action, _)| action.clone()).collect()
    }
}
