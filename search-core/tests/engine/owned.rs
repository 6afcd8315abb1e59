//! A run that owns its parts, a budget that changes, and reserved room.

use proptest::prelude::*;
use search_core::{
    AStar, Bfs, Budget, Cancel, Dijkstra, Error, Observer, Outcome, OwnedRun, Reason, from_fn,
};

use crate::support::{Graph, Grid, found, scrambled, seeded, small_graphs, stopped};

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn an_owned_run_under_changing_budgets_ends_as_an_unbroken_one(graph in small_graphs()) {
        each_search!(|mut search, _| {
            let expected = (search.start(&graph, graph.starts()).resume().unwrap(), search.stats());
            let mut run = search.into_run(graph.clone(), graph.starts());
            let budgets = [Budget::new().max_memory(0), Budget::new().max_memory(usize::MAX).max_states(2)];
            let outcome = budgets.iter().cycle().find_map(|budget| {
                run.set_budget(budget.clone());
                Some(run.resume().unwrap()).filter(|outcome| !matches!(outcome, Outcome::Stopped(_)))
            });
            assert_eq!((outcome.unwrap(), run.stats()), expected);
        });
    }
}

#[test]
fn an_owned_run_can_be_named_sent_and_taken_apart() {
    fn plan(searcher: AStar<usize, usize>, costs: &[u32]) -> OwnedRun<AStar<usize, usize>, Graph> {
        searcher.into_run(Graph::chain(costs), [0])
    }

    let mut run = plan(AStar::new(), &[1, 2, 3]);
    assert_eq!((run.step(), run.stats().expanded), (Ok(None), 1));
    let searcher = std::thread::spawn(move || {
        assert_eq!(found(run.resume()).cost(), 6);
        run.into_searcher()
    });
    assert_eq!(found(plan(searcher.join().unwrap(), &[4, 4]).resume()).cost(), 8);
}

#[test]
fn a_new_budget_keeps_the_depth_limit() {
    let mut bfs = Bfs::new().max_depth(3).max_states(1);
    let mut run = bfs.start(&Grid::DIVIDED, [(0, 0)]);
    assert_eq!(stopped(run.resume()).reason(), Reason::States);
    run.set_budget(Budget::new());
    assert_eq!(stopped(run.resume()).reason(), Reason::Depth);
}

#[test]
fn a_new_budget_keeps_the_limits_that_it_does_not_name() {
    let (endless, flag) = (from_fn(|&n: &u64| [((), n + 1)]).with_goal(|_| false), Cancel::new());
    let limited = [
        (Bfs::new().cancel_on(&flag), Reason::Cancelled),
        (Bfs::new().max_depth(5), Reason::Depth),
        (Bfs::new().max_memory(1 << 14), Reason::Memory),
    ];
    flag.cancel();
    for (bfs, reason) in limited {
        let (bfs, frame) = (bfs.max_states(1), Budget::new().max_states(10_000));
        assert_eq!(stopped(bfs.clone().budget(frame.clone()).run(&endless, 0)).reason(), reason);
        let mut run = bfs.into_run(endless.clone(), [0]);
        run.set_budget(frame);
        assert_eq!(stopped(run.resume()).reason(), reason);
    }
}

#[test]
fn a_new_budget_that_names_a_depth_applies_it() {
    let mut run = Bfs::new().max_depth(2).into_run(Graph::chain(&[1u32; 4]), [0]);
    assert_eq!(stopped(run.resume()).reason(), Reason::Depth);
    run.set_budget(Budget::new().max_depth(4));
    assert_eq!(found(run.resume()).len(), 4);
}

#[test]
fn an_owned_run_has_a_best_path_a_bound_and_an_observer() {
    struct Order(Vec<usize>);

    impl Observer<usize, usize> for Order {
        fn on_expand(&mut self, &state: &usize, _: u32) {
            self.0.push(state);
        }
    }

    // The goal cannot be reached, and node 1 is the nearest to it.
    let graph = Graph::new(4, [(0, 1, 2), (1, 2, 2)]).estimating(&[3, 1, 5, 0]);
    let mut run = AStar::new().into_run(graph, [0]).observe(Order(Vec::new()));
    assert_eq!((run.best(), run.bound()), (None, None));
    assert_eq!(run.resume(), Ok(Outcome::Exhausted));
    assert_eq!((run.best().unwrap().into_states(), run.bound()), (vec![0, 1], Some(9)));
    assert_eq!(run.observer().0, [0, 1, 2]);
}

#[test]
fn reserved_room_changes_no_result_and_is_not_outgrown() {
    let graph = scrambled(5_000, 3).ending_at(&[]);
    let (mut plain, mut roomy) = (Bfs::new(), Bfs::new());
    roomy.reserve(5_000).unwrap();
    let allocated =
        allocation_counter::measure(|| assert_eq!(roomy.run(&graph, 0), Ok(Outcome::Exhausted)));
    assert!(allocated.bytes_total < 1_000, "{allocated:?}");
    assert_eq!((plain.run(&graph, 0), plain.stats()), (Ok(Outcome::Exhausted), roomy.stats()));

    // Room can also be made in tables that an earlier search has left full.
    plain.reserve(50_000).unwrap();
    assert_eq!((plain.run(&graph, 0), plain.stats()), (Ok(Outcome::Exhausted), roomy.stats()));
    assert_eq!(Dijkstra::<u8, ()>::new().reserve(usize::MAX), Err(Error::TableTooLarge));
}

#[test]
fn a_memory_limit_that_is_added_later_counts_only_what_the_search_needs() {
    // Every move leads to the next number, so the search generates far more moves than it stores.
    let line = from_fn(|&n: &u32| [((), n + 1); 500]).with_goal(|&n| n == 1_000);
    let budget = Budget::new().max_memory(1 << 20);
    let mut bfs = Bfs::new().max_states(900);
    let mut run = bfs.start(&line, [0]);
    assert_eq!(stopped(run.resume()).reason(), Reason::States);
    run.set_budget(budget);
    assert_eq!(found(run.resume()).len(), 1_000);
}
