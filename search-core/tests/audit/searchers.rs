//! A searcher audits what it relies on.

use search_core::audit::Check::{self, *};
use search_core::{
    AStar, Beam, Bfs, Bidirectional, Dfs, Dijkstra, Greedy, IdaStar, Iddfs, Searcher, Solves, Walk,
    WeightedAStar,
};

use crate::road::{Road, SOUND};
use crate::{checks, only};

const LOWER_BOUND: [Check; 5] = [Costs, Estimates, ZeroAtGoal, Admissibility, Consistency];

/// The checks beyond the two that every audit has.
fn further<E: Solves<Road>>(searcher: Searcher<E>) -> Vec<Check> {
    let checks = checks(&searcher.audit(&SOUND, [0]));
    checks.strip_prefix(&[EqAndHash, Determinism]).unwrap().to_vec()
}

#[test]
fn each_algorithm_has_the_checks_that_it_relies_on() {
    assert_eq!(further(Bfs::new()), []);
    assert_eq!(further(Dfs::new()), []);
    assert_eq!(further(Iddfs::new()), []);
    assert_eq!(further(Walk::new()), []);
    assert_eq!(further(Bidirectional::new()), [Predecessors, Goals]);
    assert_eq!(further(Dijkstra::new()), [Costs]);
    assert_eq!(further(Greedy::new()), [Costs, Estimates]);
    assert_eq!(further(Beam::new()), [Costs, Estimates]);
    assert_eq!(further(AStar::new()), LOWER_BOUND);
    assert_eq!(further(WeightedAStar::new()), LOWER_BOUND);
    assert_eq!(further(IdaStar::new()), LOWER_BOUND);
}

#[test]
fn a_dense_store_adds_the_check_of_the_index() {
    assert_eq!(further(Bfs::dense()), [DenseIndex]);
    assert_eq!(further(Dfs::dense()), [DenseIndex]);
    assert_eq!(further(Bidirectional::dense()), [DenseIndex, Predecessors, Goals]);
    assert_eq!(further(Dijkstra::dense()), [Costs, DenseIndex]);
    assert_eq!(further(Beam::dense()), [Costs, Estimates, DenseIndex]);
}

#[cfg(feature = "parallel")]
#[test]
fn a_parallel_algorithm_has_the_checks_of_its_serial_twin() {
    assert_eq!(further(search_core::ParBfs::new()), []);
    assert_eq!(further(search_core::ParIdaStar::new()), LOWER_BOUND);
}

#[test]
fn an_overestimate_is_no_fault_where_no_cost_is_promised() {
    let road = Road { estimate: |at| f64::from(10 - at) * 5.0, ..SOUND };
    only(&IdaStar::new().audit(&road, [0]), Admissibility);
    assert!(Greedy::new().audit(&road, [0]).findings().is_empty());
    assert!(Beam::new().audit(&road, [0]).findings().is_empty());
}
