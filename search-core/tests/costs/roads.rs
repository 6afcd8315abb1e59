//! Small directed graphs with cycles, and every simple path through them.

use search_core::{Cost, Goals, Heuristic, Predecessors, StepCost, Successors, Termination};

pub const GOAL: u8 = 6;

/// Two small numbers, from which each test makes its kind of cost.
pub type Label = (u8, u8);

/// A move's action is its place in `roads`.
pub struct Roads<C> {
    pub roads: Vec<(u8, u8, C)>,
    pub estimates: [C; GOAL as usize + 1],
}

impl<C: Cost> Roads<C> {
    pub fn new(roads: impl IntoIterator<Item = (u8, u8, C)>) -> Self {
        Self { roads: Vec::from_iter(roads), estimates: Default::default() }
    }

    /// The same seed gives the same roads and labels for every type of cost.
    pub fn random(mut seed: u64, cost: impl Fn(Label) -> C) -> Self {
        let mut below = |bound: u8| {
            seed = seed
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            ((seed >> 33) % u64::from(bound)) as u8
        };
        Self::new((0..20).map(|_| (below(GOAL), below(GOAL + 1), cost((below(4), below(4))))))
    }

    /// The actions of each simple path from `start` to the goal.
    pub fn simple_paths(&self, start: u8) -> Vec<Vec<usize>> {
        let (mut paths, mut stack) = (Vec::new(), vec![(start, 1u8 << start, Vec::new())]);
        while let Some((at, seen, actions)) = stack.pop() {
            if at == GOAL {
                paths.push(actions);
                continue;
            }
            for (road, to) in self.successors(&at).into_iter().filter(|(_, to)| seen >> to & 1 == 0)
            {
                stack.push((to, seen | 1 << to, [&actions[..], &[road]].concat()));
            }
        }
        paths
    }
}

impl<C> Successors for Roads<C> {
    type State = u8;
    type Action = usize;

    fn successors(&self, &at: &u8) -> impl IntoIterator<Item = (usize, u8)> {
        let roads = self.roads.iter().enumerate();
        roads.filter(move |(_, road)| road.0 == at).map(|(action, road)| (action, road.1))
    }
}

impl<C> Predecessors for Roads<C> {
    fn predecessors(&self, &at: &u8) -> impl IntoIterator<Item = (usize, u8)> {
        let roads = self.roads.iter().enumerate();
        roads.filter(move |(_, road)| road.1 == at).map(|(action, road)| (action, road.0))
    }
}

impl<C> Termination for Roads<C> {
    fn is_terminal(&self, &at: &u8) -> bool {
        at == GOAL
    }
}

impl<C> Goals for Roads<C> {
    fn goals(&self) -> impl IntoIterator<Item = u8> {
        [GOAL]
    }
}

impl<C: Cost> StepCost for Roads<C> {
    type Cost = C;

    fn step_cost(&self, _: &u8, &road: &usize, _: &u8) -> C {
        self.roads[road].2
    }
}

impl<C: Cost> Heuristic for Roads<C> {
    fn estimate(&self, &at: &u8) -> C {
        self.estimates[usize::from(at)]
    }
}
