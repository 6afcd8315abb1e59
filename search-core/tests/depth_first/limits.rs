//! Budgets hold, whichever way the model moves.

use std::cell::Cell;
use std::time::Duration;

use search_core::{
    Backtracking, Cancel, Error, IdaStar, Iddfs, Outcome, Reason, Searcher, Solves, Successors,
    from_fn, from_moves,
};

const LIMIT: usize = 1 << 20;

#[track_caller]
fn keeps_to_its_memory<M: Successors, E: Solves<M>>(
    search: Searcher<E>,
    model: &M,
    start: M::State,
) {
    let mut search = search.max_memory(LIMIT);
    let peak = allocation_counter::measure(|| {
        let Ok(Outcome::Stopped(stop)) = search.run(model, start) else { panic!("no stop") };
        assert_eq!(stop.reason(), Reason::Memory);
        assert!(stop.best().unwrap().len() > 8);
    });
    let share = peak.bytes_max as f64 / LIMIT as f64;
    assert!((0.25..=1.25).contains(&share), "it took {share} of its limit");
}

#[test]
fn memory_counts_the_path_the_untried_moves_the_heap_and_the_path_of_the_stop() {
    for (owned, moves) in [(0, 1), (0, 100), (1024, 1), (1024, 20)] {
        let start = (0u32, vec![0u8; owned]);
        // Each move is free and comes closer, so one round saves an ever longer path.
        let listed =
            from_fn(|state: &(u32, Vec<u8>)| vec![((), (state.0 + 1, state.1.clone())); moves])
                .with_heap_size(|state| state.1.len())
                .with_goal(|_| false)
                .with_cost(|_, _, _| 0)
                .with_heuristic(|state| u32::MAX - state.0);
        keeps_to_its_memory(Backtracking::new(), &listed, start.clone());
        keeps_to_its_memory(IdaStar::new(), &listed, start.clone());

        let moved = from_moves(|_: &(u32, Vec<u8>)| 0..moves, |at, _| at.0 += 1, |at, _| at.0 -= 1)
            .with_heap_size(|state| state.1.len())
            .with_goal(|_| false)
            .with_cost(|_, _, _| 0)
            .with_heuristic(|state| u32::MAX - state.0);
        keeps_to_its_memory(Backtracking::new(), &moved, start.clone());
        keeps_to_its_memory(IdaStar::new(), &moved, start);
    }
    let chain = from_fn(|state: &(u32, Vec<u8>)| [((), (state.0 + 1, state.1.clone()))])
        .with_heap_size(|state| state.1.len())
        .with_goal(|_| false);
    keeps_to_its_memory(Iddfs::new(), &chain, (0, vec![0; 4096]));
}

#[test]
fn counting_takes_memory_for_the_depth_alone() {
    let tree = from_fn(|&n: &u32| [((), 2 * n), ((), 2 * n + 1)]).with_goal(|&n| n >> 17 > 0);
    let count = || assert_eq!(Backtracking::new().start(&tree, [1]).count_solutions(), Ok(1 << 17));
    assert!(allocation_counter::measure(count).bytes_max < 8_000);
}

#[test]
fn a_flag_or_a_deadline_stops_a_search_within_one_expansion() {
    let (flag, listed) = (Cancel::new(), Cell::new(0));
    let list = |_: &u64| {
        listed.set(listed.get() + 1);
        if listed.get() % 5_000 == 0 {
            flag.cancel();
        }
        [0, 1]
    };
    let tree =
        from_moves(list, |n, bit| *n = 2 * *n + bit, |n, _| *n /= 2).with_goal(|n| n >> 40 > 0);

    let mut search = Iddfs::new().cancel_on(&flag);
    let Ok(Outcome::Stopped(stop)) = search.run(&tree, 1) else { panic!("no stop") };
    assert_eq!((stop.reason(), listed.get()), (Reason::Cancelled, 5_000));

    flag.reset();
    let count = Backtracking::new().cancel_on(&flag).start(&tree, [1]).count_solutions();
    assert_eq!((count, listed.get()), (Err(Error::Stopped(Reason::Cancelled)), 10_000));

    let count = Backtracking::new().timeout(Duration::ZERO).start(&tree, [1]).count_solutions();
    assert_eq!((count, listed.get()), (Err(Error::Stopped(Reason::Time)), 10_001));
}

#[test]
fn memory_counts_the_states_in_a_transposition_table_as_they_grow() {
    let words =
        from_fn(|word: &Vec<u8>| [0, 1].map(|letter| ((), [word, &[letter; 40][..]].concat())))
            .with_heap_size(Vec::capacity)
            .with_goal(|_| false);
    let search = Iddfs::new().transposition_table(8_000).max_states(100_000);
    keeps_to_its_memory(search, &words, Vec::new());
}

#[test]
fn a_transposition_table_that_cannot_exist_is_refused() {
    let line = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 3);
    let mut search = Iddfs::new().transposition_table(usize::MAX);
    assert_eq!(search.run(&line, 0), Err(Error::TableTooLarge));
    let outcome = search.max_memory(LIMIT).run(&line, 0);
    assert!(matches!(outcome, Ok(Outcome::Stopped(stop)) if stop.reason() == Reason::Memory));
}
