//! Every query keeps to its budget, and its work grows as the job does.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use proptest::option;
use proptest::prelude::*;
use search_core::audit::Audit;
use search_core::{
    AStar, Bfs, Budget, Cancel, DenseIndex, Dijkstra, Error, Heuristic, Observer, Predecessors,
    Reason, Successors, Termination, UnitCost, from_fn,
};

use crate::support::{Graph, Grid, Route, seeded, small_graphs};

/// Sets a flag at one expansion.
struct CancelAfter<'a>(u64, &'a Cancel);

impl Observer<usize, usize> for CancelAfter<'_> {
    fn on_expand(&mut self, _: &usize, _: u32) {
        assert!(!self.1.is_cancelled(), "a state was expanded after the flag was set");
        self.0 = self.0.checked_sub(1).unwrap_or_else(|| (self.1.cancel(), 0).1);
    }
}

fn budgets() -> impl Strategy<Value = Budget> {
    let rarely = |range: std::ops::Range<usize>| option::weighted(0.3, range);
    (rarely(0..12), rarely(0..5), rarely(0..8_000), prop::bool::weighted(0.1)).prop_map(
        |(states, depth, memory, is_late)| {
            let budget = Budget::new().timeout(Duration::from_secs(if is_late { 0 } else { 600 }));
            let budget = states.into_iter().fold(budget, |all, n| all.max_states(n as u64));
            let budget = depth.into_iter().fold(budget, Budget::max_depth);
            memory.into_iter().fold(budget, Budget::max_memory)
        },
    )
}

/// Checks that `listed` is `expected`, or a beginning of it and then a stop.
#[track_caller]
fn is_whole_or_stopped<T: PartialEq + std::fmt::Debug>(
    listed: impl Iterator<Item = Result<T, Error>>,
    expected: &[T],
) {
    let mut listed = Vec::from_iter(listed);
    let stop = listed.pop_if(|last| matches!(last, Err(Error::Stopped(_))));
    let listed = Vec::from_iter(listed.into_iter().map(Result::unwrap));
    assert_eq!(listed, expected[..if stop.is_some() { listed.len() } else { expected.len() }]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn under_any_budget_a_query_is_right_or_says_that_it_stopped(
        graph in small_graphs(),
        budget in budgets(),
        (max_cost, cancel_after) in (0..40u32, 0..20u64),
    ) {
        let flag = Cancel::new();
        let budget = budget.cancel_on(&flag);
        let watcher = || (flag.reset(), CancelAfter(cancel_after, &flag)).1;

        each_explorer!(|search, about| {
            let mut search = search.budget(budget.clone()).max_cost(max_cost);
            let all = if about.counts_moves { graph.with_unit_costs() } else { graph.clone() }.distances();
            let mut sorted = Vec::from_iter(all.values().copied());
            sorted.sort();
            let reached = search.start(&graph, graph.starts()).observe(watcher()).reachable();
            is_whole_or_stopped(reached.map(|state| Ok(state?.distance)), &sorted);

            let table = search.start(&graph, graph.starts()).observe(watcher()).partial_distances().unwrap();
            assert!(table.iter().all(|(node, distance)| all[node] == distance));
            assert!(table.iter().count() == all.len() || table.stop_reason().is_some());
        });

        each_enumerator!(|search, about| {
            let mut search = search.budget(budget.clone()).max_cost(max_cost);
            let all = if about.counts_moves { graph.with_unit_costs() } else { graph.clone() }.solutions();
            let mut costs = Vec::from_iter(all.iter().map(|solution| solution.0));
            costs.sort();
            let paths = search.start(&graph, graph.starts()).observe(watcher()).shortest_paths();
            is_whole_or_stopped(paths.map(|path| Ok(path?.cost())), &costs);

            let optimal = all.into_iter().filter(|solution| solution.0 == costs[0]);
            let optimal = Vec::from_iter(optimal.map(|solution| solution.2));
            match search.start(&graph, graph.starts()).observe(watcher()).optimal_paths() {
                Ok(paths) => {
                    is_whole_or_stopped([paths.total()].into_iter(), &[optimal.len() as u128]);
                    is_whole_or_stopped(paths.checked().map(|path| path.map(Route::into_actions)), &optimal);
                }
                Err(error) => assert!(matches!(error, Error::Stopped(_))),
            }
        });

        let mut bfs = Bfs::new().budget(budget.clone()).max_cost(max_cost);
        let census = bfs.start(&graph, graph.starts()).observe(watcher()).partial_census().unwrap();
        let depths = graph.with_unit_costs().distances();
        let layer = |depth| depths.values().filter(|&&known| known == depth).count() as u64;
        let stop = census.stop_reason().map(|reason| Err(Error::Stopped(reason)));
        let layers = Vec::from_iter((0..).map(layer).take_while(|&count| count > 0));
        is_whole_or_stopped(census.counts().iter().copied().map(Ok).chain(stop), &layers);

        flag.reset();
        let audit = Audit::new(&graph).heuristic().predecessors().goals().dense_index();
        assert!(!audit.budget(budget).run(graph.starts()).has_errors());
    }
}

#[test]
fn the_cancel_flag_ends_only_a_list_of_paths_that_can_say_so() {
    let (grid, flag) = (Grid { goal: (9, 9), is_open: |_| true }, Cancel::new());
    let mut bfs = Bfs::new().cancel_on(&flag);
    let mut optimal = bfs.start(&grid, [(0, 0)]).optimal_paths().unwrap();
    let mut checked = optimal.clone().checked();
    let mut shortest = bfs.start(&grid, [(0, 0)]).shortest_paths();
    assert!(optimal.next().is_some());
    assert!(checked.next().unwrap().is_ok() && shortest.next().unwrap().is_ok());

    flag.cancel();
    let stop = Error::Stopped(Reason::Cancelled);
    assert_eq!(optimal.total(), Err(stop));
    // The plain list is whole: it has C(18, 9) paths.
    assert_eq!(1 + optimal.count(), 48_620);
    assert_eq!([Vec::from_iter(checked), Vec::from_iter(shortest)], [[Err(stop)], [Err(stop)]]);
}

#[test]
fn the_deadline_ends_a_list_and_a_count_that_would_take_for_ever() {
    let edges = (0..400).map(|pair| (pair / 20, pair % 20, 0u32));
    let clique = Graph::new(20, edges);
    let mut dijkstra = Dijkstra::new().timeout(Duration::from_millis(30));
    let stop = Error::Stopped(Reason::Time);
    let paths = dijkstra.start(&clique, [0]).optimal_paths();
    assert_eq!(paths.and_then(|paths| paths.total()), Err(stop));
    let paths = dijkstra.start(&clique, [0]).optimal_paths();
    assert_eq!(paths.map_or_else(Some, |paths| paths.checked().find_map(Result::err)), Some(stop));
    assert_eq!(dijkstra.start(&clique, [0]).shortest_paths().find_map(Result::err), Some(stop));
}

#[test]
fn the_second_path_along_a_comb_takes_one_look_at_each_state() {
    const LENGTH: u32 = 20_000;
    let listings = Cell::new(0);
    let comb = from_fn(|&(at, is_tooth): &(u32, bool)| {
        listings.set(listings.get() + 1);
        let along = [at.saturating_sub(1), at + 1].map(|to| ((), (to, false)));
        along.into_iter().filter(move |_| !is_tooth).chain([((), (at, !is_tooth))])
    });
    let comb = comb.with_goal(|&(at, _)| at == LENGTH);
    assert_eq!(Bfs::new().start(&comb, [(0, false)]).shortest_paths().take(2).count(), 1);
    // The search lists the moves of each state, and the replay those of the path.
    assert_eq!(listings.get(), 2 * LENGTH + LENGTH);
}

#[test]
fn a_dense_searcher_lists_paths_without_hashing() {
    #[derive(Clone, PartialEq, Eq)]
    struct Stair(usize);

    impl Hash for Stair {
        fn hash<H: Hasher>(&self, _: &mut H) {
            panic!("a state was hashed");
        }
    }

    struct Stairs;

    impl Successors for Stairs {
        type State = Stair;
        type Action = ();

        fn successors(&self, &Stair(at): &Stair) -> impl IntoIterator<Item = ((), Stair)> {
            (at + 1..=5).take(2).map(|to| ((), Stair(to)))
        }
    }

    impl Termination for Stairs {
        fn is_terminal(&self, stair: &Stair) -> bool {
            stair.0 == 5
        }
    }

    impl DenseIndex for Stairs {
        fn index_bound(&self) -> usize {
            6
        }

        fn index(&self, stair: &Stair) -> usize {
            stair.0
        }
    }

    let mut bfs = Bfs::dense();
    assert_eq!(bfs.start(&Stairs, [Stair(0)]).optimal_paths().unwrap().count(), 3);
    assert_eq!(bfs.start(&Stairs, [Stair(0)]).shortest_paths().count(), 8);
}

/// An endless plane, whose states own `padding` bytes.
struct Plane {
    padding: usize,
    goal: Option<(i32, i32)>,
}

type Padded = (i32, i32, Box<[u8]>);

impl Plane {
    fn at(&self, x: i32, y: i32) -> Padded {
        (x, y, vec![0; self.padding].into())
    }
}

impl Successors for Plane {
    type State = Padded;
    type Action = ();

    fn successors(&self, &(x, y, _): &Padded) -> impl IntoIterator<Item = ((), Padded)> {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|(x, y)| ((), self.at(x, y)))
    }

    fn heap_size(&self, _: &Padded) -> usize {
        self.padding
    }
}

impl Predecessors for Plane {
    fn predecessors(&self, state: &Padded) -> impl IntoIterator<Item = ((), Padded)> {
        self.successors(state)
    }
}

impl Termination for Plane {
    fn is_terminal(&self, &(x, y, _): &Padded) -> bool {
        Some((x, y)) == self.goal
    }
}

impl UnitCost for Plane {}

impl Heuristic for Plane {
    fn estimate(&self, _: &Padded) -> u32 {
        0
    }
}

#[test]
fn every_query_stays_within_a_quarter_more_than_its_memory_limit() {
    for (limit, padding) in [(200_000, 0), (280_000, 0), (390_000, 0), (300_000, 1024)] {
        let (plane, budget) = (Plane { padding, goal: None }, Budget::new().max_memory(limit));
        let (near, start) = (Plane { padding, goal: Some((3, 3)) }, || [plane.at(0, 0)]);
        let bfs = || Bfs::new().budget(budget.clone());
        let dijkstra = || Dijkstra::new().budget(budget.clone());
        let astar = || AStar::new().budget(budget.clone());
        let audit = |audit: Audit<'_, Plane>| audit.budget(budget.clone()).run(start());
        let reason = |error| if let Some(Error::Stopped(why)) = error { Some(why) } else { None };
        let check = |query: &str, run: &dyn Fn() -> Option<Reason>| {
            let peak = allocation_counter::measure(|| assert_eq!(run(), Some(Reason::Memory)));
            let share = peak.bytes_max as f64 / limit as f64;
            assert!((0.15..=1.25).contains(&share), "{query} took {share} of {limit} bytes");
        };
        check("census", &|| bfs().start(&plane, start()).partial_census().unwrap().stop_reason());
        check("reachable", &|| {
            reason(bfs().start(&plane, start()).reachable().find_map(Result::err))
        });
        check("distances by moves", &|| {
            let mut bfs = bfs();
            let table = bfs.start(&plane, start()).partial_distances().unwrap();
            table.get(&plane.at(0, 0)).and(table.stop_reason())
        });
        check("distances by cost", &|| {
            let mut dijkstra = dijkstra();
            let table = dijkstra.start(&plane, start()).partial_distances().unwrap();
            table.get(&plane.at(0, 0)).and(table.stop_reason())
        });
        check("optimal paths", &|| reason(astar().start(&plane, start()).optimal_paths().err()));
        for plane in [&plane, &near] {
            check("shortest paths", &|| {
                reason(bfs().start(plane, start()).shortest_paths().find_map(Result::err))
            });
        }
        check("audit", &|| audit(Audit::new(&near).predecessors()).stop_reason());
        check("audit of estimates", &|| audit(Audit::new(&near).heuristic()).stop_reason());
    }
}

#[test]
fn a_table_that_time_memory_or_a_flag_cut_short_must_be_asked_for() {
    let (line, flag) = (Graph::chain(&[1u32; 5_000]), Cancel::new());
    flag.cancel();
    let budgets = [
        (Budget::new().timeout(Duration::ZERO), Reason::Time),
        (Budget::new().max_memory(4_000), Reason::Memory),
        (Budget::new().cancel_on(&flag), Reason::Cancelled),
    ];
    for (budget, reason) in budgets {
        each_explorer!(|search, _| {
            let mut search = search.budget(budget.clone());
            assert_eq!(search.start(&line, [0]).distances().err(), Some(Error::Stopped(reason)));
            let table = search.start(&line, [0]).partial_distances().unwrap();
            assert_eq!((table.stop_reason(), table.get(&0)), (Some(reason), Some(0)));
        });
        let mut bfs = Bfs::new().budget(budget);
        assert_eq!(bfs.start(&line, [0]).census(), Err(Error::Stopped(reason)));
        assert_eq!(bfs.start(&line, [0]).partial_census().unwrap().stop_reason(), Some(reason));
    }
}

#[test]
fn limits_on_depth_cost_and_states_ask_for_the_nearest_states() {
    let line = Graph::chain(&[1u32; 9]);
    for mut bfs in [Bfs::new().max_depth(3), Bfs::new().max_cost(3), Bfs::new().max_states(3)] {
        assert_eq!(bfs.start(&line, [0]).distances().unwrap().iter().count(), 4);
        assert_eq!(bfs.start(&line, [0]).census().unwrap().counts(), [1; 4]);
    }
}
