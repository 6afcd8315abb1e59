//! After its first search, a searcher allocates nothing but the path that it returns.
//!
//! This is a test binary of its own because it replaces the global allocator.

use search_core::{
    AStar, Beam, Bfs, Bidirectional, DenseIndex, Dfs, Dijkstra, Goals, Greedy, Heuristic, IdaStar,
    Iddfs, Predecessors, Searcher, Solves, StepCost, Successors, Termination, Walk, WeightedAStar,
};

/// Climbs from step 0 to step 20, one, two or three at a time.
struct Stairs;

const TOP: usize = 20;

impl Successors for Stairs {
    type State = usize;
    type Action = usize;

    fn successors(&self, &at: &usize) -> impl IntoIterator<Item = (usize, usize)> {
        (1..=3).map(move |rise| (rise, at + rise)).filter(|&(_, to)| to <= TOP)
    }
}

impl Predecessors for Stairs {
    fn predecessors(&self, &at: &usize) -> impl IntoIterator<Item = (usize, usize)> {
        (1..=3).filter_map(move |rise| Some((rise, at.checked_sub(rise)?)))
    }
}

impl Termination for Stairs {
    fn is_terminal(&self, &at: &usize) -> bool {
        at == TOP
    }
}

impl Goals for Stairs {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [TOP]
    }
}

impl StepCost for Stairs {
    type Cost = usize;

    fn step_cost(&self, _: &usize, &rise: &usize, _: &usize) -> usize {
        rise + 1
    }
}

impl Heuristic for Stairs {
    fn estimate(&self, &at: &usize) -> usize {
        TOP - at
    }
}

impl DenseIndex for Stairs {
    fn index_bound(&self) -> usize {
        TOP + 1
    }

    fn index(&self, &at: &usize) -> usize {
        at
    }
}

#[track_caller]
fn allocates_just_the_path<E: Solves<Stairs>>(mut search: Searcher<E>) {
    let mut climb = || assert!(search.run(&Stairs, 0).unwrap().found().is_some());
    climb();
    for _ in 0..3 {
        let allocations = allocation_counter::measure(&mut climb).count_total;
        assert_eq!(allocations, 2, "a path is one vector of states and one of actions");
    }
}

#[test]
fn a_repeated_search_allocates_just_its_path() {
    allocates_just_the_path(Bfs::new());
    allocates_just_the_path(Bfs::dense());
    allocates_just_the_path(Dfs::new());
    allocates_just_the_path(Dfs::dense());
    allocates_just_the_path(Iddfs::new());
    allocates_just_the_path(Bidirectional::new());
    allocates_just_the_path(Bidirectional::dense());
    allocates_just_the_path(Dijkstra::new());
    allocates_just_the_path(Dijkstra::dense());
    allocates_just_the_path(AStar::new());
    allocates_just_the_path(AStar::dense());
    allocates_just_the_path(WeightedAStar::new());
    allocates_just_the_path(Greedy::new());
    allocates_just_the_path(IdaStar::new());
    allocates_just_the_path(Beam::new());
}

#[test]
fn advancing_a_walk_allocates_nothing() {
    let mut walk = Walk::new();
    let climb = || assert_eq!(walk.advance(&Stairs, 0, 100).state, TOP);
    assert_eq!(allocation_counter::measure(climb).count_total, 0);
}

#[test]
fn a_lazy_query_that_ends_gives_its_tables_back() {
    let mut search = Dijkstra::dense();
    assert!(search.run(&Stairs, 0).unwrap().found().is_some());
    assert_eq!(search.start(&Stairs, [0]).reachable().count(), TOP + 1);
    let climb = || assert!(search.run(&Stairs, 0).unwrap().found().is_some());
    assert_eq!(allocation_counter::measure(climb).count_total, 2);
}
