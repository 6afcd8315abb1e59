//! Budgets hold, and a search that is resumed gives what an unbroken one does.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use search_core::{Bfs, Budget, Cancel, Error, Outcome, Reason};

use crate::graph::{Graph, mix, on_disk, on_threads, reason};

fn endless() -> Graph<'static> {
    Graph::new(|state| vec![mix(state), mix(!state)])
}

#[test]
fn slices_change_neither_the_path_nor_the_counts() {
    let (folder, graph) = (tempfile::tempdir().unwrap(), Graph::random(4_000, 9, 1));
    let goal = graph.layers(&[1]).pop().unwrap()[0];
    let (graph, mut whole) = (graph.to(goal), Bfs::compact());
    let expected = (whole.run(&graph, 1).unwrap(), whole.stats());
    for budget in [
        Budget::new().max_states(1),
        Budget::new().max_states(300),
        Budget::new().timeout(Duration::ZERO),
    ] {
        let mut bfs = on_disk(&folder).budget(budget);
        let mut run = bfs.start(&graph, [1]);
        let mut outcomes = std::iter::repeat_with(|| run.resume().unwrap()).enumerate();
        let (stops, outcome) = outcomes.find(|(_, it)| !matches!(it, Outcome::Stopped(_))).unwrap();
        assert!(stops > 5);
        assert_eq!((outcome, bfs.stats()), expected);
    }
}

#[test]
fn limits_on_states_and_depth_give_what_bfs_gives() {
    for seed in (0..40).map(mix) {
        let graph = Graph::random(600, 4, seed).to(seed % 600);
        let depth = mix(seed) as usize % 14;
        let (mut compact, mut plain) =
            (Bfs::compact().max_depth(depth), Bfs::new().max_depth(depth));
        assert_eq!(compact.start(&graph, [0, 1]).census(), plain.start(&graph, [0, 1]).census());
        let tally = |list: Vec<Result<u32, Error>>| (list.len(), list.last().copied());
        assert_eq!(
            tally(compact.start(&graph, [0, 1]).reachable().map(|it| Ok(it?.distance)).collect()),
            tally(plain.start(&graph, [0, 1]).reachable().map(|it| Ok(it?.distance)).collect())
        );
        let verdict = |outcome: Outcome<u64, usize>| match outcome {
            Outcome::Stopped(stop) => Err((stop.reason(), stop.lower_bound())),
            ended => Ok(ended.found().map(|path| path.len())),
        };
        assert_eq!(
            verdict(compact.run(&graph, 0).unwrap()),
            verdict(plain.run(&graph, 0).unwrap())
        );

        let states = mix(seed) % 500;
        let (mut compact, mut plain) =
            (Bfs::compact().max_states(states), Bfs::new().max_states(states));
        assert_eq!(compact.start(&graph, [0, 1]).census(), plain.start(&graph, [0, 1]).census());
        assert_eq!(compact.stats().expanded, plain.stats().expanded);
    }
}

#[test]
fn a_census_does_not_build_the_layer_beyond_its_depth() {
    let mut bfs = Bfs::compact().max_depth(12);
    let census = bfs.start(&endless(), [0]).census().unwrap();
    assert_eq!((census.counts()[12], census.stop_reason()), (4_096, Some(Reason::Depth)));
    assert_eq!(bfs.stats().expanded, 4_096);
}

#[test]
fn memory_runs_out_at_the_same_place_on_any_threads() {
    let stop = |threads| {
        on_threads(threads, || {
            let mut bfs = Bfs::compact().max_memory(1 << 20);
            (reason(bfs.run(&endless(), 0).unwrap()), bfs.stats())
        })
    };
    let serial = stop(1);
    assert_eq!([stop(2), stop(5)], [serial; 2]);
    assert_eq!(serial.0, Reason::Memory);
}

#[test]
fn a_search_keeps_within_its_memory() {
    const LIMIT: usize = 1 << 20;
    // One thread, since the counter sees only its own.
    let share = |work: &(dyn Fn() + Sync)| {
        on_threads(1, || allocation_counter::measure(work).bytes_max as f64 / LIMIT as f64)
    };
    let stopped = share(&|| {
        // The census must first drop the lists of the stopped search.
        let mut bfs = Bfs::compact().max_memory(LIMIT);
        assert_eq!(reason(bfs.run(&endless(), 0).unwrap()), Reason::Memory);
        assert_eq!(bfs.start(&endless(), [0]).census(), Err(Error::Stopped(Reason::Memory)));
    });
    assert!((0.5..=1.0).contains(&stopped), "{stopped}");

    let folder = tempfile::tempdir().unwrap();
    let spilled = share(&|| {
        let mut bfs = Bfs::compact().max_memory(LIMIT).spill_to(&folder).max_depth(17);
        assert_eq!(bfs.start(&endless(), [0]).census().unwrap().total(), (1 << 18) - 1);
    });
    assert!((0.5..=1.0).contains(&spilled), "{spilled}");
}

#[test]
fn a_state_with_very_many_moves_is_stopped_resumed_and_spilled() {
    let fan =
        Graph::new(|state| if state == 0 { (1..=100_000).map(mix).collect() } else { vec![] });
    let (fan, mut bfs) = (fan.to(mix(100_000)), Bfs::compact().max_memory(200_000));
    let mut run = bfs.start(&fan, [0]);
    assert_eq!(reason(run.resume().unwrap()), Reason::Memory);
    assert!(run.stats().generated < 30_000);
    run.set_budget(Budget::new().max_memory(usize::MAX));
    assert_eq!(run.resume().unwrap().found().unwrap().actions(), [99_999]);

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(on_disk(&folder).start(&fan, [0]).census().unwrap().counts(), [1, 100_000]);
}

#[test]
fn a_cancel_flag_stops_every_thread() {
    let (flag, count) = (Cancel::new(), AtomicU64::new(0));
    let tree = Graph::new(|n| {
        if count.fetch_add(1, SeqCst) == 20_000 {
            flag.cancel();
        }
        vec![2 * n, 2 * n + 1]
    });
    let outcome = on_threads(2, || Bfs::compact().cancel_on(&flag).run(&tree, 1).unwrap());
    assert_eq!(reason(outcome), Reason::Cancelled);
    assert!(count.load(SeqCst) <= 20_002);
}

#[test]
fn the_promise_lets_a_census_forget_old_layers() {
    let census = |is_reversible| {
        let square = Graph { is_reversible, ..Graph::square(200) };
        Bfs::compact().max_memory(100_000).start(&square, [0]).census().map(|it| it.total())
    };
    assert_eq!([census(true), census(false)], [Ok(40_000), Err(Error::Stopped(Reason::Memory))]);
}

#[test]
fn a_start_that_is_a_goal_needs_no_memory() {
    assert!(Bfs::compact().max_memory(0).run(&endless().to(7), 7).unwrap().found().is_some());
}

#[test]
fn a_low_memory_limit_keeps_the_work_on_four_threads() {
    let threads = Mutex::new(HashSet::new());
    let tree = Graph::new(|n| {
        threads.lock().unwrap().insert(std::thread::current().id());
        vec![2 * n, 2 * n + 1]
    });
    on_threads(16, || Bfs::compact().max_memory(1 << 20).max_depth(16).start(&tree, [1]).census())
        .unwrap();
    // The thread that called the search expands some states too.
    assert!(threads.lock().unwrap().len() <= 5);
}
