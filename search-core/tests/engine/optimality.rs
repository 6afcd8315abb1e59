//! On random graphs, each path replays and costs what other libraries say it should.

use proptest::prelude::*;
use search_core::{
    Beam, Bfs, Dfs, Heuristic, Iddfs, Outcome, Reason, Searcher, Solves, WeightedAStar,
};

use crate::support::{About, Graph, Promise, graphs, seeded, small_graphs};

fn keeps_its_promise<E: Solves<Graph, Cost = u32>>(
    mut search: Searcher<E>,
    about: &About,
    graph: &Graph,
) {
    match (search.start(graph, graph.starts()).resume().unwrap(), about.optimum(graph)) {
        (Outcome::Found(path), Some(least)) => {
            about.replay(graph, &path);
            assert!(graph.is_solved_by(&path));
            assert!(about.promise.allows(path.cost(), least), "{path:?} against {least}");
        }
        (Outcome::Exhausted, least) => {
            assert!(least.is_none() || about.promise == Promise::Nothing);
        }
        (outcome, least) => panic!("{outcome:?} against {least:?}"),
    }
}

/// The edges of the path that a recursive depth-first search finds.
fn dive(graph: &Graph, node: usize, seen: &mut [bool]) -> Option<Vec<usize>> {
    if std::mem::replace(&mut seen[node], true) {
        return None;
    }
    if graph.is_goal(node) {
        return Some(Vec::new());
    }
    graph.exits(node).find_map(|(edge, to, _)| Some([vec![edge], dive(graph, to, seen)?].concat()))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_algorithm_keeps_its_promise_on_small_graphs(graph in small_graphs()) {
        assert_eq!(graph.cheapest(), graph.cheapest_by_petgraph());
        each_search!(|search, about| keeps_its_promise(search, about, &graph));
    }

    #[test]
    fn huge_integer_costs_keep_their_last_digit(graph in small_graphs()) {
        // An edge costs 2⁵⁴ for each unit and one more, which no `f64` can tell from a tie.
        let mut huge = graph.map(|cost| (u64::from(cost) << 54) + 1);
        huge.estimates.iter_mut().for_each(|estimate| *estimate -= 1);
        let cost_of = |(cost, _, edges): &(u32, _, Vec<_>)| (u64::from(*cost) << 54) + edges.len() as u64;
        let least = graph.solutions().iter().map(cost_of).min();
        each_cost_search!(|mut search, about| {
            let path = search.start(&huge, huge.starts()).resume().unwrap().found();
            assert_eq!(path.is_some(), least.is_some());
            if let Some((path, least)) = path.zip(least) {
                assert_eq!(huge.replay(&path), path.cost());
                assert!(about.promise.allows(path.cost(), least));
            }
        });
    }

    #[test]
    fn float_costs_find_the_paths_that_exact_costs_would(graph in small_graphs()) {
        let doubles = graph.map(|cost| f64::from(cost) * 0.1);
        let singles = graph.map(|cost| cost as f32 * 0.1);
        let least = graph.cheapest();
        macro_rules! check {
            ($floats:ident) => {
                each_cost_search!(|mut search, about| {
                    let path = search.start(&$floats, graph.starts()).resume().unwrap().found();
                    assert_eq!(path.is_some(), least.is_some());
                    if let Some((path, least)) = path.zip(least) {
                        assert_eq!((path.cost() * 10.0).round() as u32, graph.replay(&path));
                        assert!(about.promise.allows(graph.replay(&path), least));
                    }
                })
            };
        }
        check!(doubles);
        check!(singles);
    }

    #[test]
    fn bfs_and_iddfs_give_the_first_of_the_shortest_paths(graph in small_graphs()) {
        let first = graph.solutions().into_iter().map(|(.., edges)| edges).min_by_key(Vec::len);
        let by_bfs = Bfs::new().start(&graph, graph.starts()).resume().unwrap();
        assert_eq!(Iddfs::new().start(&graph, graph.starts()).resume().unwrap(), by_bfs);
        assert_eq!(by_bfs.found().map(|path| path.into_actions()), first);
    }

    #[test]
    fn an_exhausted_heuristic_search_gives_the_closest_state(graph in small_graphs()) {
        let mut graph = graph.ending_at(&[]);
        graph.dead_ends_are_goals = false;
        let lowest = graph.distances().keys().map(|node| graph.estimate(node)).min();
        each_informed_search!(|mut search, about| {
            let mut run = search.start(&graph, graph.starts());
            assert_eq!(run.resume(), Ok(Outcome::Exhausted));
            let best = run.best().inspect(|path| about.replay(&graph, path));
            assert_eq!(best.map(|path| graph.estimate(path.end())), lowest);
        });
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_algorithm_with_a_table_keeps_its_promise_on_larger_graphs(
        graph in graphs(50),
        // The larger costs overshoot the ring of buckets, and share buckets.
        scale in prop_oneof![Just(1), Just(300), Just(100_000)],
    ) {
        let graph = graph.map(|cost| cost * scale);
        assert_eq!(graph.cheapest(), graph.cheapest_by_petgraph());
        each_search!(|search, about| if about.has_table() {
            keeps_its_promise(search, about, &graph);
        });
    }

    #[test]
    fn dfs_gives_the_path_of_a_recursive_search(graph in graphs(30)) {
        let mut seen = vec![false; graph.nodes()];
        let expected = graph.starts.iter().find_map(|&start| dive(&graph, start, &mut seen));
        let path = Dfs::new().start(&graph, graph.starts()).resume().unwrap().found();
        assert_eq!(path.map(|path| path.into_actions()), expected);
    }

    #[test]
    fn a_reused_dfs_that_runs_at_once_does_what_a_resumable_one_does(graph in graphs(30)) {
        let (mut at_once, mut resumable) = (Dfs::new(), Dfs::new());
        for start in 0..graph.nodes() {
            assert_eq!(at_once.run(&graph, start), resumable.start(&graph, [start]).resume());
            assert_eq!(at_once.stats(), resumable.stats());
        }
    }

    #[test]
    fn weighted_astar_stays_within_its_weight(graph in graphs(30)) {
        for weight in [0.0, 0.5, 1.0, 1.25, 5.0] {
            let mut search = WeightedAStar::new().weight(weight);
            let path = search.start(&graph, graph.starts()).resume().unwrap().found();
            assert_eq!(path.is_some(), graph.cheapest().is_some());
            if let Some((path, least)) = path.zip(graph.cheapest()) {
                assert!(f64::from(graph.replay(&path)) <= weight.max(1.0) * f64::from(least));
            }
        }
    }

    #[test]
    fn a_narrow_beam_never_denies_a_path_that_exists(graph in graphs(30), width in 0..4usize) {
        match Beam::new().width(width).start(&graph, graph.starts()).resume().unwrap() {
            Outcome::Found(path) => {
                assert_eq!(graph.replay(&path), path.cost());
                assert!(graph.is_solved_by(&path));
            }
            Outcome::Exhausted => assert_eq!(graph.cheapest(), None),
            Outcome::Stopped(stop) => assert_eq!(stop.reason(), Reason::BeamWidth),
        }
    }
}

#[test]
fn a_beam_keeps_just_its_width() {
    // The way to the goal is the dearest of three.
    let graph = Graph::new(5, [(0, 1, 1), (0, 2, 2), (0, 3, 3), (3, 4, 1)]);
    let finds = |width| Beam::new().width(width).run(&graph, 0).unwrap().found().is_some();
    assert_eq!([1, 2, 3].map(finds), [false, false, true]);
}

/// Beyond 16,384 nodes a hashed best-first search defers its children.
#[test]
fn a_large_search_stays_optimal_however_it_is_sliced() {
    use search_core::{AStar, Dijkstra, Outcome};

    let costs: [fn(u32) -> u32; 3] = [|cost| cost, |cost| cost / 2, |cost| cost * cost * 7_919];
    for cost in costs {
        let graph = crate::support::scrambled(30_000, 3).map(cost);
        let from_start = graph.distances();
        let (&goal, &least) = from_start.iter().max_by_key(|&(_, distance)| distance).unwrap();
        // By the triangle inequality these are admissible. The gaps make them inconsistent.
        let estimate =
            |node| from_start.get(&node).map_or(0, |g| (least - g) * (node as u32 % 3) / 2);
        let estimates = Vec::from_iter((0..graph.nodes()).map(estimate));
        let graph = graph.ending_at(&[goal]).estimating(&estimates);

        let mut dijkstra = Dijkstra::new();
        let table = dijkstra.start(&graph, [0]).distances().unwrap();
        assert!(from_start.iter().all(|(node, &distance)| table.get(node) == Some(distance)));

        let mut astar = AStar::new();
        let path = crate::support::found(astar.run(&graph, 0));
        assert_eq!((path.cost(), graph.replay(&path)), (least, least));
        assert!(astar.stats().expanded > 16_384);

        let mut sliced = AStar::new().max_states(997);
        let mut run = sliced.start(&graph, [0]);
        while let Outcome::Stopped(stop) = run.resume().unwrap() {
            assert!(stop.lower_bound() <= Some(least));
        }
        assert_eq!((run.best(), run.stats()), (Some(path), astar.stats()));
    }
}
