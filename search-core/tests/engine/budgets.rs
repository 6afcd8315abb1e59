//! Each budget stops each algorithm, which says why and gives only what is true.

use std::time::Duration;

use proptest::prelude::*;
use search_core::{
    AStar, Bfs, Bidirectional, Budget, Cancel, Dfs, Outcome, Reason, Searcher, Solves, from_fn,
};

use crate::support::{About, Graph, Grid, Promise, found, seeded, small_graphs, stopped};

#[test]
fn any_one_budget_stops_an_endless_search_with_its_reason() {
    let flag = Cancel::new();
    flag.cancel();
    each_search!(|search, about| {
        for (mut search, reason) in [
            (search.clone().max_states(50), Reason::States),
            (search.clone().max_depth(6), Reason::Depth),
            (search.clone().max_cost(6), Reason::Cost),
            (search.clone().timeout(Duration::ZERO), Reason::Time),
            (search.clone().max_memory(400), Reason::Memory),
            (search.cancel_on(&flag), Reason::Cancelled),
        ] {
            assert_eq!(stopped(search.run(&Grid::DIVIDED, (0, 0))).reason(), reason);
            if !about.is_bidirectional() {
                assert_eq!(stopped(search.run(&Grid::WALLED_IN, (0, 0))).reason(), reason);
            }
        }
    });
}

#[test]
fn a_search_from_both_ends_proves_that_a_goal_is_walled_in() {
    assert_eq!(Bidirectional::new().run(&Grid::WALLED_IN, (0, 0)), Ok(Outcome::Exhausted));
}

#[test]
fn budgets_that_are_not_met_change_nothing() {
    let graph = Graph::chain(&[1, 2, 3]);
    let budget = Budget::new()
        .max_states(u64::MAX)
        .max_depth(usize::MAX)
        .timeout(Duration::MAX)
        .max_memory(usize::MAX)
        .cancel_on(&Cancel::new());
    each_search!(|mut search, _| {
        let expected = (search.run(&graph, 0), search.stats());
        let mut search = search.budget(budget.clone()).max_cost(u32::MAX);
        assert_eq!((search.run(&graph, 0), search.stats()), expected);
    });
}

#[test]
fn a_timeout_stops_a_search_only_once_it_has_passed() {
    let reason = |mut bfs: Bfs<_, _>| stopped(bfs.run(&Grid::WALLED_IN, (0, 0))).reason();
    assert_eq!(reason(Bfs::new().timeout(Duration::from_millis(20))), Reason::Time);

    // So many states that the search hands its deadline to a timer thread on the way.
    let an_hour = Duration::from_secs(3600);
    assert_eq!(reason(Bfs::new().timeout(an_hour).max_states(40_000)), Reason::States);
}

#[test]
fn a_memory_limit_is_met_by_about_that_many_bytes_of_states() {
    let count = from_fn(|&n: &[u64; 32]| [((), n.map(|word| word + 1))]).with_goal(|_| false);
    let mut bfs = Bfs::new().max_memory(256 * 1_000);
    assert_eq!(stopped(bfs.run(&count, [0; 32])).reason(), Reason::Memory);
    // Each state is in the path and in the table, which needs room to double and to move.
    assert!((230..=500).contains(&bfs.stats().expanded), "{:?}", bfs.stats());
}

#[test]
fn a_stopped_heuristic_search_gives_the_way_to_the_wall() {
    each_informed_search!(|search, _| {
        let stop = stopped(search.max_states(200).run(&Grid::DIVIDED, (0, 0)));
        assert_eq!(stop.best().unwrap().states(), [(0, 0), (1, 0), (2, 0)]);
    });
}

#[test]
fn a_stop_reads_as_its_reason_and_its_bound() {
    let stop = stopped(AStar::new().max_states(0).run(&Grid::DIVIDED, (0, 0)));
    assert_eq!(stop.to_string(), "the budget of states ran out; a path costs at least 5");
}

#[test]
fn the_best_path_is_not_traded_for_a_cheaper_one_that_is_too_long() {
    // Node 1 looks best. Its direct edge is dear, and the cheap way round takes two moves.
    let graph = Graph::new(4, [(0, 1, 9), (0, 2, 1), (2, 1, 1), (1, 3, 9)]);
    let graph = graph.estimating(&[2, 1, 2, 0]);
    each_informed_search!(|search, _| {
        assert!(stopped(search.max_depth(1).run(&graph, 0)).best().unwrap().len() <= 1);
    });
}

#[test]
fn dfs_under_a_limit_returns_to_a_state_by_a_shorter_way() {
    let graph = Graph::new(4, [(0, 1, 1), (1, 2, 1), (0, 2, 1), (2, 3, 1)]);
    assert_eq!(found(Dfs::new().max_depth(2).run(&graph, 0)).states(), [0, 2, 3]);
}

#[derive(Clone, Copy, Debug)]
enum Limit {
    States(u64),
    Depth(usize),
    Cost(u32),
    Memory(usize),
}

fn limits() -> impl Strategy<Value = [Limit; 4]> {
    (0..8u64, 0..4usize, 0..8u32, 0..3_000usize).prop_map(|(states, depth, cost, bytes)| {
        [Limit::States(states), Limit::Depth(depth), Limit::Cost(cost), Limit::Memory(bytes)]
    })
}

fn tells_the_truth<E: Solves<Graph, Cost = u32>>(
    search: Searcher<E>,
    about: &About,
    graph: &Graph,
    limit: Limit,
    least: Option<u32>,
) {
    let (mut search, reason) = match limit {
        Limit::States(states) => (search.max_states(states), Reason::States),
        Limit::Depth(moves) => (search.max_depth(moves), Reason::Depth),
        Limit::Cost(cost) => (search.max_cost(cost), Reason::Cost),
        Limit::Memory(bytes) => (search.max_memory(bytes), Reason::Memory),
    };
    let is_optimal = about.promise == Promise::Optimal;
    let outcome = search.start(graph, graph.starts()).resume().unwrap();
    let path = match &outcome {
        Outcome::Found(path) => {
            assert!(graph.is_solved_by(path));
            assert!(!is_optimal || Some(path.cost()) == least);
            Some(path)
        }
        Outcome::Exhausted => {
            assert!(least.is_none() || about.promise == Promise::Nothing);
            None
        }
        Outcome::Stopped(stop) => {
            assert_eq!(stop.reason(), reason);
            assert_eq!(stop.lower_bound().is_some(), is_optimal);
            assert!(least.is_none() || stop.lower_bound() <= least);
            assert!(stop.best().is_some() || about.is_anytime(), "a start is a path");
            stop.best()
        }
    };
    path.inspect(|path| about.replay(graph, path));

    let is_found = matches!(outcome, Outcome::Found(_));
    let must_find = |room: u32| (is_optimal || about.is("Dfs")) && least.is_some_and(|c| c <= room);
    match limit {
        Limit::States(states) => assert!(search.stats().expanded <= states),
        Limit::Depth(moves) => {
            assert!(path.is_none_or(|path| path.len() <= moves), "{outcome:?}");
            assert!(is_found || !(about.counts_moves && must_find(moves as u32)));
        }
        Limit::Cost(cost) => {
            assert!(path.is_none_or(|path| path.cost() <= cost), "{outcome:?}");
            assert!(is_found || !must_find(cost));
        }
        Limit::Memory(_) => {}
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_search_under_a_limit_tells_the_truth(graph in small_graphs(), limits in limits()) {
        each_search!(|search, about| {
            let least = about.optimum(&graph);
            for limit in limits {
                tells_the_truth(search.clone(), about, &graph, limit, least);
            }
        });
    }
}
