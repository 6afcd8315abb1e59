//! However a search is sliced, it ends with the path and the counts of one run.

use std::time::Duration;

use proptest::prelude::*;
use search_core::{Bfs, Cancel, Observer, Outcome, Reason, Searcher, Solves, Stats};

use crate::support::{Graph, found, scrambled, seeded, small_graphs, stopped};

type Ending = (Outcome<usize, usize>, Stats);

/// Sets the flag during every expansion.
struct Canceller<'a>(&'a Cancel);

impl Observer<usize, usize> for Canceller<'_> {
    fn on_expand(&mut self, _: &usize, _: u32) {
        self.0.cancel();
    }
}

/// Resumes for as long as the search stops for `reason`.
fn resumed<E>(mut search: Searcher<E>, graph: &Graph, reason: Option<Reason>) -> Ending
where
    E: Solves<Graph, Cost = u32>,
{
    let mut run = search.start(graph, graph.starts());
    loop {
        match run.resume().unwrap() {
            Outcome::Stopped(stop) if Some(stop.reason()) == reason => {}
            outcome => return (outcome, run.stats()),
        }
    }
}

fn stepped<E: Solves<Graph, Cost = u32>>(mut search: Searcher<E>, graph: &Graph) -> Ending {
    let mut run = search.start(graph, graph.starts());
    loop {
        let before = run.stats().expanded;
        match run.step().unwrap() {
            None => assert_eq!(run.stats().expanded, before + 1),
            Some(outcome) => return (outcome, run.stats()),
        }
    }
}

fn cancelled<E: Solves<Graph, Cost = u32>>(search: Searcher<E>, graph: &Graph) -> Ending {
    let flag = Cancel::new();
    let mut search = search.cancel_on(&flag);
    let mut run = search.start(graph, graph.starts()).observe(Canceller(&flag));
    loop {
        flag.reset();
        let before = run.stats().expanded;
        match run.resume().unwrap() {
            Outcome::Stopped(stop) if stop.reason() == Reason::Cancelled => {
                assert_eq!(run.stats().expanded, before + 1);
            }
            outcome => return (outcome, run.stats()),
        }
    }
}

fn ends_alike_however_sliced<E>(search: Searcher<E>, graph: &Graph, slice: u64)
where
    E: Solves<Graph, Cost = u32>,
{
    let whole = resumed(search.clone(), graph, None);
    assert_eq!(resumed(search.clone().max_states(slice), graph, Some(Reason::States)), whole);
    assert_eq!(resumed(search.clone().timeout(Duration::ZERO), graph, Some(Reason::Time)), whole);
    assert_eq!(stepped(search.clone(), graph), whole);
    assert_eq!(cancelled(search, graph), whole);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_search_ends_alike_however_sliced(
        graph in small_graphs(),
        (slice, depth) in (1..5u64, prop_oneof![3 => Just(usize::MAX), 1 => 0..4usize]),
    ) {
        each_search!(|search, _| {
            ends_alike_however_sliced(search.max_depth(depth), &graph, slice);
        });
    }
}

#[test]
fn bfs_ends_alike_however_sliced_once_it_expands_in_batches() {
    // A dense table is never batched, so it shows what one state at a time gives.
    let graph = scrambled(24_000, 3).ending_at(&[]);
    let order = Vec::from_iter(Bfs::dense().start(&graph, [0]).reachable().map(Result::unwrap));
    let graph = graph.ending_at(&[order[21_000].state]);
    assert_eq!(resumed(Bfs::new(), &graph, None), resumed(Bfs::dense(), &graph, None));
    ends_alike_however_sliced(Bfs::new(), &graph, 45);

    let mut bfs = Bfs::new().max_states(12_345);
    stopped(bfs.run(&graph, 0));
    let Stats { expanded, generated, duplicates, .. } = bfs.stats();
    assert_eq!(expanded, 12_345);
    assert!(generated - duplicates > 16_384, "the table is too small for batches");
}

#[test]
fn a_search_that_is_over_repeats_its_result_and_does_no_more() {
    let line = Graph::chain(&[1, 1, 1]);
    each_search!(|search, _| {
        for (mut search, graph) in [
            (search.clone(), &line),
            (search.clone(), &line.clone().ending_at(&[])),
            (search.clone().max_depth(1), &line),
            (search.max_memory(0), &line),
        ] {
            let mut run = search.start(graph, [0]);
            let (outcome, stats) = (run.resume().unwrap(), run.stats());
            assert_eq!(run.resume(), Ok(outcome.clone()));
            assert_eq!((run.step(), run.stats()), (Ok(Some(outcome)), stats));
        }
    });
}

#[test]
fn a_cancelled_search_waits_until_the_flag_is_reset() {
    let (graph, flag) = (Graph::chain(&[1, 1]), Cancel::new());
    each_search!(|search, _| {
        let mut search = search.cancel_on(&flag);
        let mut run = search.start(&graph, [0]);
        std::thread::scope(|scope| _ = scope.spawn(|| flag.cancel()));
        for _ in 0..2 {
            assert_eq!(stopped(run.resume()).reason(), Reason::Cancelled);
        }
        assert_eq!(run.stats().expanded, 0);
        flag.reset();
        assert_eq!(found(run.resume()).len(), 2);
    });
}
