//! With unit costs and a known way back, IDA* tests no state near its threshold for a cycle.

use proptest::prelude::*;
use search_core::{
    Heuristic, IdaStar, InPlace, Outcome, ParIdaStar, Successors, Termination, UnitCost, from_fn,
};

use crate::graph::{Arc, Graph, Listed, Moved, Route, graphs, outcome, route, seeded, states};

struct Unit<'a>(Moved<'a>);

impl InPlace for Unit<'_> {
    type State = usize;
    type Action = Arc;

    fn actions(&self, node: &usize) -> impl IntoIterator<Item = Arc> {
        self.0.actions(node)
    }

    fn apply(&self, node: &mut usize, arc: &Arc) {
        self.0.apply(node, arc);
    }

    fn undo(&self, node: &mut usize, arc: &Arc) {
        self.0.undo(node, arc);
    }

    fn reverses(&self, arc: &Arc, previous: &Arc) -> bool {
        self.0.reverses(arc, previous)
    }
}

impl Termination for Unit<'_> {
    fn is_terminal(&self, node: &usize) -> bool {
        self.0.is_terminal(node)
    }
}

impl UnitCost for Unit<'_> {}

impl Heuristic for Unit<'_> {
    fn estimate(&self, node: &usize) -> u32 {
        self.0.estimate(node)
    }

    fn estimate_after(&self, from: &usize, arc: &Arc, estimate: u32) -> Option<u32> {
        self.0.estimate_after(from, arc, estimate)
    }
}

/// Most arcs can be taken both ways.
fn two_way_graphs() -> impl Strategy<Value = Graph> {
    graphs().prop_map(|mut graph| {
        graph.arcs.truncate(9);
        let ways_back = graph.arcs.iter().skip(1).map(|&Arc { from, to, cost }| Arc {
            from: to,
            to: from,
            cost,
        });
        let arcs = graph.arcs.iter().copied().chain(ways_back).collect();
        Graph { arcs, ends_at_dead_ends: false, gives_hints: true, ..graph }
    })
}

fn fewest_moves(graph: &Graph, start: usize) -> Option<u32> {
    let from_there = Graph { starts: vec![start], ..graph.clone() };
    from_there.solutions().iter().map(|(_, arcs)| arcs.len() as u32).min()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_admissible_estimate_gives_the_first_shortest_path_however_it_is_sliced(mut graph in two_way_graphs()) {
        for node in 0..graph.estimates.len() {
            graph.estimates[node] = graph.estimates[node].min(fewest_moves(&graph, node).unwrap_or(u32::MAX));
        }
        let first = graph.solutions().into_iter().min_by_key(|(_, arcs)| arcs.len());
        match outcome(IdaStar::new(), &Unit(Moved(&graph)), &graph.starts) {
            Outcome::Found(path) => assert_eq!(Some(route(&path)), first),
            other => assert_eq!((other, first), (Outcome::Exhausted, None)),
        }
    }

    #[test]
    fn an_inadmissible_estimate_gives_the_first_simple_path_under_the_lowest_threshold(graph in two_way_graphs()) {
        let highest_f = |route: &Route| (0..).zip(states(route)).map(|(g, node)| g + graph.estimates[node]).max();
        let first = graph.solutions().into_iter().min_by_key(highest_f);
        let listed = from_fn(|node: &usize| Vec::from_iter(Listed(&graph).successors(node)))
            .with_goal(|&node| graph.is_goal(node))
            .with_heuristic(|&node| graph.estimates[node]);
        let moved = outcome(IdaStar::new(), &Unit(Moved(&graph)), &graph.starts);
        for outcome in [moved, outcome(IdaStar::new(), &listed, &graph.starts)] {
            match outcome {
                Outcome::Found(path) => assert_eq!(Some(route(&path)), first),
                other => assert_eq!((other, &first), (Outcome::Exhausted, &None)),
            }
        }
    }
}

#[test]
fn an_untested_cycle_is_never_part_of_the_path() {
    // The estimate at 1 lets a round pass it only with moves to spare for the cycle 2, 3, 4.
    let arcs = [(0, 0), (0, 1), (1, 2), (2, 3), (3, 4), (4, 2), (2, 5)];
    let model =
        from_fn(|&at: &u32| arcs.into_iter().filter(move |arc| arc.0 == at).map(|arc| ((), arc.1)))
            .with_goal(|&at| at == 5)
            .with_heuristic(|&at| if at == 1 { 5 } else { 0 });
    assert_eq!(IdaStar::new().run(&model, 0).unwrap().found().unwrap().states(), [0, 1, 2, 5]);
}

#[test]
fn shared_rounds_and_budgets_leave_the_counts_as_they_are() {
    const NODES: usize = 53;
    let ahead = |from| [2 * from, 3 * from + 1].map(|to| Arc { from, to: to % NODES, cost: 1 });
    let both_ways = |arc: Arc| [arc, Arc { from: arc.to, to: arc.from, ..arc }];
    let graph = Graph {
        arcs: (0..NODES).flat_map(ahead).flat_map(both_ways).collect(),
        goals: Vec::new(),
        estimates: (0..NODES as u32).map(|node| 1 + node % 2).collect(),
        starts: vec![1],
        ends_at_dead_ends: false,
        gives_hints: true,
    };
    let model = Unit(Moved(&graph));

    const STATES: u64 = 40_003;
    let mut stepper = IdaStar::new();
    let mut run = stepper.start(&model, [1]);
    (0..STATES).for_each(|_| assert_eq!(run.step(), Ok(None)));
    let stepped = run.stats();
    let (mut serial, mut shared) =
        (IdaStar::new().max_states(STATES), ParIdaStar::new().max_states(STATES));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert_eq!(pool.install(|| shared.run(&model, 1)), serial.run(&model, 1));
    assert_eq!((shared.stats(), serial.stats()), (stepped, stepped));
}
