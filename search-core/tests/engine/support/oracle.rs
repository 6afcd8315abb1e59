//! The right answers, from brute force and from other libraries.

use std::collections::BTreeMap;

use super::Graph;

impl Graph {
    /// The least cost of a path to a goal, by `pathfinding`.
    pub fn cheapest(&self) -> Option<u32> {
        self.cheapest_from(&self.starts)
    }

    pub fn cheapest_from(&self, starts: &[usize]) -> Option<u32> {
        let from = |start| {
            let exits = |&node: &usize| self.exits(node).map(|(_, to, cost)| (to, cost));
            pathfinding::prelude::dijkstra(start, exits, |&node| self.is_goal(node))
        };
        starts.iter().filter_map(from).map(|(_, cost)| cost).min()
    }

    /// The least cost of a path to a goal, by `petgraph`.
    pub fn cheapest_by_petgraph(&self) -> Option<u32> {
        let mut graph = petgraph::graph::DiGraph::<(), u32, usize>::default();
        (0..self.nodes()).for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(self.edges());
        let from = |&start: &usize| {
            petgraph::algo::dijkstra(&graph, start.into(), None, |edge| *edge.weight())
        };
        let reached = self.starts.iter().flat_map(from);
        reached.filter(|(node, _)| self.is_goal(node.index())).map(|(_, cost)| cost).min()
    }

    /// The distance to each reachable node, by relaxing every edge until nothing changes.
    pub fn distances(&self) -> BTreeMap<usize, u32> {
        let mut known: BTreeMap<_, _> = self.starts.iter().map(|&start| (start, 0)).collect();
        loop {
            let before = known.clone();
            for &(from, to, cost) in self.edges() {
                if let Some(through) = known.get(&from).map(|so_far| so_far + cost) {
                    known.entry(to).and_modify(|old| *old = through.min(*old)).or_insert(through);
                }
            }
            if known == before {
                return known;
            }
        }
    }

    /// The cost, start and edges of each loopless path to its first goal, in the model's order.
    pub fn solutions(&self) -> Vec<(u32, usize, Vec<usize>)> {
        let mut solutions = Vec::new();
        for (index, &start) in self.starts.iter().enumerate() {
            if !self.starts[..index].contains(&start) {
                let endings = self.endings(&[start]).into_iter();
                solutions.extend(endings.map(|(cost, edges)| (cost, start, edges)));
            }
        }
        solutions
    }

    fn endings(&self, trail: &[usize]) -> Vec<(u32, Vec<usize>)> {
        let at = trail[trail.len() - 1];
        if self.is_goal(at) {
            return vec![(0, Vec::new())];
        }
        let mut endings = Vec::new();
        for (edge, to, cost) in self.exits(at).filter(|(_, to, _)| !trail.contains(to)) {
            for (rest, edges) in self.endings(&[trail, &[to]].concat()) {
                endings.push((cost + rest, [vec![edge], edges].concat()));
            }
        }
        endings
    }
}
