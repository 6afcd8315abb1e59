//! Faults that were reported against other libraries, each tried on every algorithm it could hit.

use search_core::{AStar, Bfs, Dfs, Error, Outcome, Successors, Termination};

use crate::support::{Graph, Grid, Promise, Route, found, stopped};

#[test]
fn a_sum_that_overflows_is_an_error() {
    let graph = Graph::chain(&[u32::MAX / 2; 3]);
    each_cost_search!(|mut search, _| assert_eq!(search.run(&graph, 0), Err(Error::CostOverflow)));
}

#[test]
fn a_free_self_loop_adds_no_path() {
    let graph = Graph::new(3, [(0, 1, 1), (1, 1, 0), (1, 2, 1)]);
    each_enumerator!(|mut search, _| {
        let paths = search.start(&graph, [0]).optimal_paths().unwrap();
        assert_eq!(paths.total(), Ok(1));
        assert_eq!(Vec::from_iter(paths.map(Route::into_states)), [[0, 1, 2]]);
        let paths = search.start(&graph, [0]).shortest_paths();
        assert_eq!(Vec::from_iter(paths.map(|path| path.unwrap().into_states())), [[0, 1, 2]]);
    });
}

#[test]
fn parallel_edges_make_two_shortest_paths() {
    let graph = Graph::new(2, [(0, 1, 3), (0, 1, 2)]);
    each_enumerator!(|mut search, about| {
        let paths = search.start(&graph, [0]).shortest_paths();
        let costs = Vec::from_iter(paths.map(|path| graph.replay(&path.unwrap())));
        assert_eq!(costs, if about.counts_moves { [3, 2] } else { [2, 3] });
    });
}

#[test]
fn a_parallel_edge_does_not_hide_the_second_shortest_path() {
    let graph = Graph::new(5, [(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 5), (3, 4, 1), (3, 4, 9)]);
    each_enumerator!(|mut search, about| {
        let paths = search.start(&graph, [0]).shortest_paths();
        let costs = Vec::from_iter(paths.map(|path| path.unwrap().cost()));
        assert_eq!(costs, if about.counts_moves { [3; 4] } else { [3, 7, 11, 15] });
    });
}

#[test]
fn an_inconsistent_heuristic_still_gives_the_cheapest_path() {
    let graph = Graph::new(4, [(0, 1, 3u32), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)]);
    let graph = graph.estimating(&[9, 6, 0, 0]);
    each_cost_search!(|mut search, about| {
        assert!(about.promise.allows(found(search.run(&graph, 0)).cost(), 9u32));
    });
    let paths = AStar::new().start(&graph, [0]).optimal_paths().unwrap();
    assert_eq!(Vec::from_iter(paths.map(Route::into_states)), [[0, 1, 2, 3]]);
}

#[test]
fn a_start_that_is_a_goal_is_a_path_of_one_state_under_any_budget() {
    let graph = Graph::new(2, [(0, 1, 1), (1, 0, 1)]).ending_at(&[0]);
    each_search!(|mut search, _| {
        let path = found(search.run(&graph, 0));
        assert_eq!((path.states(), path.is_empty(), path.cost()), (&[0][..], true, 0));
        assert_eq!(found(search.max_states(0).max_depth(0).max_cost(0).run(&graph, 0)), path);
    });
    each_enumerator!(|mut search, _| {
        let paths = search.start(&graph, [0]).optimal_paths().unwrap();
        assert_eq!(Vec::from_iter(paths.map(Route::into_states)), [[0]]);
        let paths = search.start(&graph, [0]).shortest_paths();
        assert_eq!(Vec::from_iter(paths.map(|path| path.unwrap().into_states())), [[0]]);
    });
}

/// A chain whose estimates are exact, so that IDA* needs just one round.
fn long_chain(states: u32) -> Graph {
    Graph::chain(&vec![1; states as usize - 1]).estimating(&Vec::from_iter((0..states).rev()))
}

fn on_a_stack_of(bytes: usize, test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(bytes).spawn(test).unwrap().join().unwrap();
}

#[test]
fn dfs_and_path_counting_follow_200_000_states_on_a_stack_of_one_mebibyte() {
    on_a_stack_of(1 << 20, || {
        let graph = long_chain(200_000);
        assert_eq!(found(Dfs::new().run(&graph, 0)).len(), 199_999);
        let mut paths = AStar::new().start(&graph, [0]).optimal_paths().unwrap();
        assert_eq!(paths.total(), Ok(1));
        assert_eq!((paths.next().unwrap().len(), paths.next()), (199_999, None));
    });
}

#[test]
fn no_algorithm_recurses_on_the_length_of_a_path() {
    // Even a frame of 32 bytes for each state would overflow this stack.
    on_a_stack_of(256 << 10, || {
        let graph = long_chain(10_000);
        // Iterative deepening takes a round for each state, and runs the same loop as IDA*.
        each_search!(|mut search, about| if !about.is("Iddfs") {
            assert_eq!(found(search.run(&graph, 0)).len(), 9_999);
        });
    });
}

#[test]
fn a_budget_of_100_expansions_is_exactly_100() {
    each_search!(|search, _| {
        let mut search = search.max_states(100);
        let mut run = search.start(&Grid::DIVIDED, [(0, 0)]);
        for slices in 1..=2 {
            stopped(run.resume());
            assert_eq!(run.stats().expanded, slices * 100);
        }
    });
}

#[test]
fn a_perfect_heuristic_runs_straight_across_an_open_grid() {
    let is_open = |(x, y)| (0..120).contains(&x) && (0..120).contains(&y);
    for (start, goal) in [((0, 0), (119, 119)), ((119, 0), (0, 119)), ((119, 119), (0, 0))] {
        let grid = Grid { goal, is_open };
        each_informed_search!(|mut search, about| if !about.is("Beam") {
            assert_eq!(found(search.run(&grid, start)).cost(), 238);
            assert!(search.stats().expanded < 250, "{:?}", search.stats());
        });
    }
}

#[test]
fn more_paths_than_the_counter_holds_is_an_error() {
    let doubled =
        |hops: usize| Graph::new(hops + 1, (0..2 * hops).map(|n| (n / 2, n / 2 + 1, 1u32)));
    let (most, too_many) = (doubled(127), doubled(128));
    each_enumerator!(|mut search, _| {
        let paths = search.start(&most, [0]).optimal_paths().unwrap();
        assert_eq!(paths.total(), Ok(1 << 127));
        let mut paths = search.start(&too_many, [0]).optimal_paths().unwrap();
        assert_eq!(paths.total(), Err(Error::CountOverflow));
        assert_eq!(paths.next().map(|path| path.len()), Some(128));
    });
}

#[test]
fn a_search_cut_short_never_claims_that_there_is_no_path() {
    let graph = Graph::chain(&[1, 1, 1]);
    each_search!(|search, about| {
        for mut search in [search.clone().max_depth(2), search.clone().max_cost(2)] {
            let bound = stopped(search.run(&graph, 0)).lower_bound();
            assert_eq!(bound, (about.promise == Promise::Optimal).then_some(3));
        }
        assert!(matches!(search.max_depth(3).max_cost(3).run(&graph, 0), Ok(Outcome::Found(_))));
    });
}

#[test]
fn a_large_bfs_for_dead_ends_never_lists_the_moves_of_a_goal() {
    const GOAL: u32 = (1 << 15) + 5;
    struct BinaryTree;

    impl Successors for BinaryTree {
        type State = u32;
        type Action = ();

        fn successors(&self, &n: &u32) -> impl IntoIterator<Item = ((), u32)> {
            assert_ne!(n, GOAL);
            [((), 2 * n), ((), 2 * n + 1)]
        }
    }

    impl Termination for BinaryTree {
        fn is_terminal(&self, &n: &u32) -> bool {
            n == GOAL
        }

        fn dead_ends_are_terminal(&self) -> bool {
            true
        }
    }

    assert_eq!(Bfs::new().run(&BinaryTree, 1).unwrap().found().unwrap().len(), 15);
}
