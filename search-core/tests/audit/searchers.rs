//! A searcher audits what it relies on.

use search_core::audit::Check::{self, *};
use search_core::{
    AStar, Beam, Bfs, Bidirectional, Cabs, Dfs, Dijkstra, Greedy, IdaStar, Iddfs, Searcher, Solves,
    Walk, WeightedAStar, from_fn, within_moves,
};

use crate::road::{Road, SOUND};
use crate::{checks, headline, only};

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
fn a_parallel_algorithm_has_the_checks_of_its_serial_version() {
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

#[test]
fn a_dominance_relation_that_the_search_does_not_use_is_a_warning() {
    let line = from_fn(|&at: &u8| [((), at + 1)]).with_goal(|&at| at == 3);
    let ordered = line.clone().with_dominance(|&at| at, |_, _| true);

    let report = Bfs::new().audit(&ordered, [0]);
    assert_eq!(
        only(&report, DominanceInUse).to_string(),
        "warning: the model has a dominance relation, but this searcher ignores it\n  \
         help: make the searcher with `with_dominance()` too, so that it drops dominated states"
    );
    only(&Cabs::new().audit(&ordered.clone().minimize(), [0]), DominanceInUse);
    only(&Dijkstra::new().audit(&within_moves(&line, 5), [(0, 0)]), DominanceInUse);

    assert_eq!(
        headline(only(&Dfs::new().audit(&ordered, [0]), DominanceInUse)),
        "warning: this kind of search never uses the model's dominance relation"
    );
    assert_eq!(
        checks(&Bfs::with_dominance().audit(&ordered, [0])),
        [EqAndHash, Determinism, Dominance]
    );
    assert_eq!(checks(&Bfs::new().audit(&line, [0])), [EqAndHash, Determinism]);
}
