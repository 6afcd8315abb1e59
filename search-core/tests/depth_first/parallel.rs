//! `ParIdaStar` has the outcome and the counts of `IdaStar`, for little more work.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search_core::{
    Budget, Heuristic, IdaStar, Outcome, ParIdaStar, Termination, from_fn, from_moves,
};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Gives the parallel search's calls of the model for each call of the serial search.
fn equals_serial<M>(model: &M, calls: &AtomicU64, budget: Budget) -> f64
where
    M: Termination<State = u32, Action: Debug + PartialEq + Send + Sync> + Heuristic + Sync,
{
    let (mut serial, mut shared) =
        (IdaStar::new().budget(budget.clone()), ParIdaStar::new().budget(budget));
    calls.store(0, Relaxed);
    let expected = serial.run(model, 1);
    let serial_calls = calls.swap(0, Relaxed);
    assert_eq!(on_threads(3, || shared.run(model, 1)), expected);
    assert_eq!(shared.stats(), serial.stats());
    calls.load(Relaxed) as f64 / serial_calls as f64
}

#[test]
fn shared_rounds_change_nothing_under_any_budget() {
    const NODES: u32 = 50_021;
    let calls = AtomicU64::new(0);
    let arcs = |&n: &u32| {
        calls.fetch_add(1, Relaxed);
        // The last leads back to the start, now and then, which closes cycles.
        [2 * n, 3 * n + 1, if n % 5 == 0 { 1 } else { n + 7 }].map(|to| (n, to % NODES))
    };
    let estimate = |&n: &u32| 2 - u32::from(n % 9_001 == 0) - u32::from(n == 45_005);
    let listed = from_fn(|n: &u32| arcs(n).map(|arc| (arc, arc.1)))
        .with_goal(|_| false)
        .with_heuristic(estimate);
    let moved = from_moves(arcs, |n, arc| *n = arc.1, |n, arc| *n = arc.0)
        .with_goal(|_| false)
        .with_heuristic(estimate);
    let depth = Budget::new().max_depth(11);
    for budget in
        [depth.clone(), Budget::new().max_states(70_001), depth.clone().max_memory(1 << 22)]
    {
        assert!(equals_serial(&listed, &calls, budget.clone()) > 1.0, "no round was shared");
        assert!(equals_serial(&moved, &calls, budget) > 1.0, "no round was shared");
    }

    let mut serial = IdaStar::new().budget(depth.clone());
    let expected = serial.run(&moved, 1).unwrap();
    let mut sliced = ParIdaStar::new().budget(depth.max_states(9_000));
    let outcome = on_threads(2, || {
        let mut run = sliced.start(&moved, [1]);
        let is_end = |outcome: &Outcome<_, _>| !matches!(outcome, Outcome::Stopped(stop) if stop.reason() == search_core::Reason::States);
        std::iter::repeat_with(|| run.resume().unwrap()).find(is_end)
    });
    assert_eq!((outcome, sliced.stats()), (Some(expected), serial.stats()));
}

#[test]
fn rounds_that_are_small_or_narrow_take_little_extra_work() {
    let calls = AtomicU64::new(0);
    // With 10,000 free moves first, each round is long enough to be shared.
    for (free, length) in [(0, 400), (10_000, 10_010)] {
        let chain = from_fn(|&n: &u32| {
            calls.fetch_add(1, Relaxed);
            [((), n + 1)]
        })
        .with_goal(|&n| n == length)
        .with_cost(|&n, _, _| u32::from(n > free))
        .with_heuristic(|_| 0);
        assert!(equals_serial(&chain, &calls, Budget::new()) < 1.1);
    }
}
