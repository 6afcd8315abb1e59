//! Small random graphs, as both kinds of model, and the recursions that say what is right.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{
    Heuristic, InPlace, Observer, Outcome, Run, Solves, StepCost, Successors, Termination,
};

pub fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(13);
    ProptestConfig { cases: 1_000, rng_seed, failure_persistence: None, ..Default::default() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arc {
    pub from: usize,
    pub to: usize,
    pub cost: u32,
}

/// It has loops, parallel arcs and free cycles, and its estimates may be too high.
#[derive(Clone, Debug)]
pub struct Graph {
    pub arcs: Vec<Arc>,
    pub goals: Vec<usize>,
    pub estimates: Vec<u32>,
    pub starts: Vec<usize>,
    pub ends_at_dead_ends: bool,
    /// Whether it has `reverses` and `estimate_after`, when it moves in place.
    pub gives_hints: bool,
}

pub fn graphs() -> impl Strategy<Value = Graph> {
    use prop::collection::vec;
    (1..8usize).prop_flat_map(|nodes| {
        let arc = (0..nodes, 0..nodes, 0..3u32).prop_map(|(from, to, cost)| Arc { from, to, cost });
        let lists =
            (vec(arc, 0..20), vec(0..nodes, 0..3), vec(0..4u32, nodes), vec(0..nodes, 0..3));
        (lists, prop::bool::weighted(0.2), any::<bool>()).prop_map(
            |((arcs, goals, estimates, starts), ends_at_dead_ends, gives_hints)| Graph {
                arcs,
                goals,
                estimates,
                starts,
                ends_at_dead_ends,
                gives_hints,
            },
        )
    })
}

/// A start, and the arcs from there.
pub type Route = (usize, Vec<Arc>);

impl Graph {
    fn exits(&self, node: usize) -> impl Iterator<Item = Arc> {
        self.arcs.iter().copied().filter(move |arc| arc.from == node)
    }

    pub fn is_goal(&self, node: usize) -> bool {
        self.goals.contains(&node) || self.ends_at_dead_ends && self.exits(node).next().is_none()
    }

    /// Every simple path that does not go on beyond a goal, in preorder.
    pub fn simple_paths(&self) -> Vec<Route> {
        let mut routes = Vec::new();
        for (index, &start) in self.starts.iter().enumerate() {
            if !self.starts[..index].contains(&start) {
                self.extend((start, Vec::new()), &mut routes);
            }
        }
        routes
    }

    fn extend(&self, route: Route, routes: &mut Vec<Route>) {
        routes.push(route.clone());
        if self.is_goal(end(&route)) {
            return;
        }
        for arc in self.exits(end(&route)).filter(|arc| !states(&route).contains(&arc.to)) {
            self.extend((route.0, [&route.1[..], &[arc]].concat()), routes);
        }
    }

    pub fn solutions(&self) -> Vec<Route> {
        self.simple_paths().into_iter().filter(|route| self.is_goal(end(route))).collect()
    }
}

pub fn states((start, arcs): &Route) -> Vec<usize> {
    std::iter::once(*start).chain(arcs.iter().map(|arc| arc.to)).collect()
}

fn end((start, arcs): &Route) -> usize {
    arcs.last().map_or(*start, |arc| arc.to)
}

/// The route of `path`, whose states must be those of its arcs.
pub fn route(path: &search_core::Path<usize, Arc>) -> Route {
    let route = (*path.start(), path.actions().to_vec());
    assert_eq!(states(&route), path.states());
    route
}

/// The graph, with a new state for each move.
pub struct Listed<'a>(pub &'a Graph);

/// The graph, with moves in place.
pub struct Moved<'a>(pub &'a Graph);

impl Successors for Listed<'_> {
    type State = usize;
    type Action = Arc;

    fn successors(&self, &node: &usize) -> impl IntoIterator<Item = (Arc, usize)> {
        self.0.exits(node).map(|arc| (arc, arc.to))
    }
}

impl InPlace for Moved<'_> {
    type State = usize;
    type Action = Arc;

    fn actions(&self, &node: &usize) -> impl IntoIterator<Item = Arc> {
        self.0.exits(node)
    }

    fn apply(&self, node: &mut usize, arc: &Arc) {
        assert_eq!(std::mem::replace(node, arc.to), arc.from);
    }

    fn undo(&self, node: &mut usize, arc: &Arc) {
        assert_eq!(std::mem::replace(node, arc.from), arc.to);
    }

    fn reverses(&self, arc: &Arc, previous: &Arc) -> bool {
        self.0.gives_hints && arc.to == previous.from
    }
}

macro_rules! capabilities {
    ($($model:ident)*) => {$(
        impl Termination for $model<'_> {
            fn is_terminal(&self, node: &usize) -> bool {
                self.0.goals.contains(node)
            }

            fn dead_ends_are_terminal(&self) -> bool {
                self.0.ends_at_dead_ends
            }
        }

        impl StepCost for $model<'_> {
            type Cost = u32;

            fn step_cost(&self, &from: &usize, arc: &Arc, &to: &usize) -> u32 {
                assert_eq!((from, to), (arc.from, arc.to));
                arc.cost
            }
        }

        impl Heuristic for $model<'_> {
            fn estimate(&self, &node: &usize) -> u32 {
                self.0.estimates[node]
            }

            fn estimate_after(&self, &from: &usize, arc: &Arc, estimate: u32) -> Option<u32> {
                assert_eq!((from, estimate), (arc.from, self.0.estimates[from]));
                self.0.gives_hints.then(|| self.0.estimates[arc.to])
            }
        }
    )*};
}

capabilities!(Listed Moved);

/// Counts events, and checks that each move is reported between its own ends.
#[derive(Default)]
pub struct Tally(pub [u64; 3]);

impl Observer<usize, Arc> for Tally {
    fn on_expand(&mut self, _: &usize, _: u32) {
        self.0[0] += 1;
    }

    fn on_generate(&mut self, &from: &usize, arc: &Arc, &to: &usize) {
        assert_eq!((from, to), (arc.from, arc.to));
        self.0[1] += 1;
    }

    fn on_duplicate(&mut self, &from: &usize, arc: &Arc, &to: &usize) {
        assert_eq!((from, to), (arc.from, arc.to));
        self.0[2] += 1;
    }
}

/// The outcome of a search, which must be the same, with the same counts, when it is taken step by
/// step under an observer.
pub fn outcome<E, M>(
    mut searcher: search_core::Searcher<E>,
    model: &M,
    starts: &[usize],
) -> Outcome<usize, Arc>
where
    E: Solves<M, Cost = u32>,
    M: Successors<State = usize, Action = Arc>,
{
    let whole = searcher.start(model, starts.to_vec()).resume().unwrap();
    let (stats, mut tally) = (searcher.stats(), Tally::default());
    let mut run: Run<'_, '_, E, M, _> = searcher.start(model, starts.to_vec()).observe(&mut tally);
    let stepped = std::iter::repeat_with(|| run.step().unwrap()).flatten().next().unwrap();
    assert_eq!((&stepped, run.stats()), (&whole, stats));
    assert_eq!(tally.0, [stats.expanded, stats.generated, stats.duplicates]);
    whole
}
