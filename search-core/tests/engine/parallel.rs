//! Threads change nothing but the time that a search takes.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use search_core::{
    Bfs, Budget, Cancel, Error, IdaStar, Outcome, ParBfs, ParIdaStar, Reason, Successors, from_fn,
};

use crate::support::{Graph, found, scrambled, stopped};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// The outcome and the expansions, which must be those of `Bfs` on 1, 2 and 7 threads.
fn same_on_any_threads(budget: Budget, graph: &Graph) -> (Outcome<usize, usize>, u64) {
    let mut serial = Bfs::new().budget(budget.clone());
    let expected = (serial.run(graph, 0).unwrap(), serial.stats());
    for threads in [1, 2, 7] {
        let mut search = ParBfs::new().budget(budget.clone());
        assert_eq!(
            on_threads(threads, || (search.run(graph, 0).unwrap(), search.stats())),
            expected
        );
    }
    (expected.0, expected.1.expanded)
}

#[test]
fn parallel_bfs_equals_bfs_on_any_number_of_threads() {
    let graph = scrambled(12_000, 3).ending_at(&[]);
    let depths = pathfinding::prelude::dijkstra_all(&0, |&node| {
        graph.exits(node).map(|(_, to, _)| (to, 1u32))
    });
    let (outcome, expanded) = same_on_any_threads(Budget::new(), &graph);
    assert_eq!((outcome, expanded), (Outcome::Exhausted, depths.len() as u64 + 1));

    let (outcome, expanded) = same_on_any_threads(Budget::new().max_states(5_000), &graph);
    assert_eq!((stopped(Ok(outcome)).reason(), expanded), (Reason::States, 5_000));

    let stop = stopped(Ok(same_on_any_threads(Budget::new().max_depth(9), &graph).0));
    assert_eq!((stop.reason(), stop.lower_bound()), (Reason::Depth, Some(10)));

    // Rival goals in a wide layer, first as goals and then as dead ends.
    let layer = (1..graph.nodes()).filter(|node| depths.get(node).is_some_and(|at| at.1 == 10));
    let layer = Vec::from_iter(layer);
    assert!(layer.len() > 1_024, "the layer is too narrow to be shared");
    let goals = &layer[layer.len() - 8..];
    let edges = graph.edges().iter().copied().filter(|(from, ..)| !goals.contains(from));
    let dead_ends = Graph::new(graph.nodes(), edges).ending_at(&[]).ending_at_dead_ends();
    for graph in [graph.ending_at(goals), dead_ends] {
        let path = found(Ok(same_on_any_threads(Budget::new(), &graph).0));
        graph.replay(&path);
        assert_eq!((path.len(), graph.is_solved_by(&path)), (10, true));
    }
}

#[test]
fn parallel_bfs_loses_nothing_of_a_layer_that_takes_several_batches() {
    const WIDTH: u32 = 70_000;
    let comb = from_fn(|&n: &u32| {
        let next = if n == 0 { 1..WIDTH + 1 } else { WIDTH + n / 2..WIDTH + n / 2 + 1 };
        next.filter(move |_| n <= WIDTH).map(|to| ((), to))
    })
    .with_goal(|_| false);
    let (mut serial, mut shared) = (Bfs::new(), ParBfs::new());
    assert_eq!(on_threads(2, || shared.run(&comb, 0)), Ok(Outcome::Exhausted));
    assert_eq!(serial.run(&comb, 0), Ok(Outcome::Exhausted));
    assert_eq!(shared.stats().expanded, u64::from(1 + WIDTH + WIDTH / 2));
    assert_eq!(shared.stats(), serial.stats());
}

#[test]
fn parallel_bfs_expands_a_wide_layer_on_two_threads_at_once() {
    let (threads, arrived) = (Mutex::new(HashSet::new()), Condvar::new());
    let star = from_fn(|&n: &u32| {
        if n > 0 {
            let mut seen = threads.lock().unwrap();
            seen.insert(std::thread::current().id());
            arrived.notify_all();
            // The limit only turns a hang into a failure.
            let wait = arrived.wait_timeout_while(seen, Duration::from_secs(60), |s| s.len() < 2);
            assert!(!wait.unwrap().1.timed_out(), "no second thread came");
        }
        (1..if n == 0 { 2_000 } else { 0 }).map(|to| ((), to))
    })
    .with_goal(|_| false);
    assert_eq!(on_threads(2, || ParBfs::new().run(&star, 0)), Ok(Outcome::Exhausted));
}

/// A number of expansions by which IDA* has shared a round.
const SHARED: u64 = 40_000;

/// A graph with estimates so weak that IDA* has much to do.
fn deep_graph() -> Graph {
    let mut graph = scrambled(20_000, 3);
    let reversed = graph.edges().iter().map(|&(from, to, cost)| (to, from, cost));
    let reversed = Graph::new(graph.nodes(), reversed);
    let remaining = pathfinding::prelude::dijkstra_all(&graph.goals[0], |&node| {
        reversed.exits(node).map(|(_, to, cost)| (to, cost))
    });
    for (node, (_, cost)) in remaining {
        graph.estimates[node] = cost / 8;
    }
    graph
}

fn equals_serial_ida_star(
    graph: &Graph,
    budget: Budget,
    threads: &[usize],
) -> Outcome<usize, usize> {
    let mut serial = IdaStar::new().budget(budget.clone());
    let expected = serial.run(graph, 0).unwrap();
    assert!(serial.stats().expanded > SHARED, "too small to be shared: {:?}", serial.stats());
    for &threads in threads {
        let mut shared = ParIdaStar::new().budget(budget.clone());
        assert_eq!(on_threads(threads, || shared.run(graph, 0)).unwrap(), expected);
        assert_eq!(shared.stats(), serial.stats());
    }
    expected
}

#[test]
fn parallel_ida_star_has_the_path_and_the_counts_of_the_serial_one() {
    let graph = deep_graph();
    let path = found(Ok(equals_serial_ida_star(&graph, Budget::new(), &[1, 2, 7])));
    assert_eq!(Some(graph.replay(&path)), graph.cheapest());
}

#[test]
fn parallel_ida_star_stops_where_the_serial_one_does() {
    let graph = deep_graph().ending_at(&[]);
    let is_ample = |budget: &Budget| {
        let mut serial = IdaStar::new().budget(budget.clone());
        stopped(serial.run(&graph, 0));
        serial.stats().expanded > 2 * SHARED
    };
    let depth = (0..).map(|moves| Budget::new().max_depth(moves)).find(is_ample);
    let memory = (0..).step_by(80).map(|bytes| Budget::new().max_memory(bytes)).find(is_ample);
    for (budget, reason) in [
        (Budget::new().max_states(2 * SHARED), Reason::States),
        (depth.unwrap(), Reason::Depth),
        (memory.unwrap(), Reason::Memory),
    ] {
        assert_eq!(stopped(Ok(equals_serial_ida_star(&graph, budget, &[2]))).reason(), reason);
    }
}

#[test]
fn parallel_ida_star_ends_alike_however_sliced() {
    let graph = deep_graph();
    let (mut serial, mut shared) = (IdaStar::new(), ParIdaStar::new().max_states(7_000));
    let path = on_threads(2, || {
        let mut run = shared.start(&graph, [0]);
        std::iter::repeat_with(|| run.resume().unwrap()).take(1_000).find_map(Outcome::found)
    });
    assert_eq!(path, serial.run(&graph, 0).unwrap().found());
    assert_eq!(shared.stats(), serial.stats());
}

#[test]
fn parallel_ida_star_sends_scouts_and_reports_an_error_that_they_meet() {
    let listed = AtomicU64::new(0);
    let tree = from_fn(|&n: &u32| {
        listed.fetch_add(1, Relaxed);
        [((), 2 * n), ((), 2 * n + 1)]
    })
    .with_goal(|_| false)
    .with_cost(|_, _, &to| if to == 100_000 { -1 } else { 1 })
    .with_heuristic(|_| 0);
    let (mut serial, mut shared) = (IdaStar::new(), ParIdaStar::new());
    assert_eq!(on_threads(2, || shared.run(&tree, 1)), Err(Error::NegativeCost));
    assert!(listed.load(Relaxed) > shared.stats().expanded, "no scout set out");
    assert_eq!(serial.run(&tree, 1), Err(Error::NegativeCost));
    assert_eq!(shared.stats(), serial.stats());
}

#[test]
fn a_flag_set_on_a_worker_stops_a_parallel_search() {
    let (flag, graph) = (Cancel::new(), scrambled(20_000, 3));
    let listed = AtomicU64::new(0);
    let cancelling_at = |count| {
        flag.reset();
        listed.store(0, Relaxed);
        let (flag, graph, listed) = (&flag, &graph, &listed);
        from_fn(move |node: &usize| {
            if listed.fetch_add(1, Relaxed) == count {
                flag.cancel();
            }
            Vec::from_iter(graph.successors(node))
        })
        .with_goal(|_| false)
        .with_heuristic(|_| 0)
    };
    let bfs = on_threads(2, || ParBfs::new().cancel_on(&flag).run(&cancelling_at(5_000), 0));
    assert_eq!(stopped(bfs).reason(), Reason::Cancelled);
    let ida = on_threads(2, || ParIdaStar::new().cancel_on(&flag).run(&cancelling_at(60_000), 0));
    assert_eq!(stopped(ida).reason(), Reason::Cancelled);
}
