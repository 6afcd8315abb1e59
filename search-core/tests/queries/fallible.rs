//! Models that can fail.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use search_core::{
    AStar, Bfs, Dijkstra, ErrorTrap, IdaStar, ParBfs, ParIdaStar, from_fn, try_search,
};

/// An error that is neither `Clone` nor `Copy`.
#[derive(Debug, PartialEq)]
struct Unreadable(u32);

/// An endless binary tree, of which one node cannot be read.
fn children(node: u32) -> Result<[((), u32); 2], Unreadable> {
    if node == 20 { Err(Unreadable(node)) } else { Ok([((), 2 * node), ((), 2 * node + 1)]) }
}

macro_rules! tree {
    ($trap:expr, $goal:expr) => {
        from_fn(|&node: &u32| $trap.moves(|| children(node)))
            .with_goal(|&node| node == $goal)
            .with_heuristic(|_| 0u32)
    };
}

#[test]
fn a_search_or_query_gives_the_models_own_error_if_it_meets_one() {
    macro_rules! check {
        ($($search:ident)*) => {$(
            let moves = |goal| try_search(|trap| {
                $search::new().run(&tree!(trap, goal), 1).unwrap().found().map(|path| path.len())
            });
            assert_eq!((moves(7), moves(1_000)), (Ok(Some(2)), Err(Unreadable(20))));
        )*};
    }
    check!(Bfs ParBfs AStar IdaStar);
    let census = try_search(|trap| Bfs::new().start(&tree!(trap, 0), [1]).census());
    assert_eq!(census, Err(Unreadable(20)));
}

#[test]
fn the_flag_ends_a_search_with_the_expansion_that_failed() {
    try_search(|trap| {
        let mut bfs = Bfs::new().cancel_on(trap.flag());
        _ = bfs.run(&tree!(trap, 0), 1);
        assert_eq!(bfs.stats().expanded, 20);
    })
    .unwrap_err();
}

#[test]
fn nothing_is_tried_after_a_failure_of_any_kind() {
    let reads = AtomicU32::new(0);
    let toll = |to: u32| (reads.fetch_add(1, Relaxed), if to < 5 { Ok(1u32) } else { Err(to) }).1;
    let outcome = try_search(|trap: &ErrorTrap<u32>| {
        let road = from_fn(|&at: &u32| trap.moves(|| Ok([((), at + 1), ((), at + 1)])))
            .with_goal(|_| false)
            .with_cost(|_, _, &to| trap.catch(|| toll(to)).unwrap_or(0));
        Dijkstra::new().run(&road, 0)
    });
    assert_eq!((outcome, reads.into_inner()), (Err(5), 9));
}

#[test]
fn a_parallel_search_ignores_a_failure_beyond_its_goal() {
    // The goal is early in the deepest layer, and the states that fail are just after it.
    const GOAL: u32 = (1 << 15) + 5_000;
    let children = |node: u32| match node {
        _ if (GOAL / 2 + 1..GOAL / 2 + 3_000).contains(&node) && node.is_multiple_of(7) => {
            Err(Unreadable(node))
        }
        _ => Ok([((), 2 * node), ((), 2 * node + 1)]),
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    macro_rules! moves {
        ($search:ident, $children:expr) => {
            try_search(|trap| {
                let tree = from_fn(|&node: &u32| trap.moves(|| $children(node)))
                    .with_goal(|&node| node == GOAL)
                    .with_heuristic(|_| 0u32);
                pool.install(|| $search::new().run(&tree, 1))
                    .unwrap()
                    .found()
                    .map(|path| path.len())
            })
        };
    }
    // IDA* has expanded the layer above the goal in an earlier round, so for it the goal's siblings fail.
    let siblings = |node: u32| {
        if node > GOAL { Err(Unreadable(node)) } else { Ok([((), 2 * node), ((), 2 * node + 1)]) }
    };
    for _ in 0..3 {
        assert_eq!((moves!(Bfs, children), moves!(ParBfs, children)), (Ok(Some(15)), Ok(Some(15))));
        assert_eq!(
            (moves!(IdaStar, siblings), moves!(ParIdaStar, siblings)),
            (Ok(Some(15)), Ok(Some(15)))
        );
    }
    assert_eq!(moves!(ParIdaStar, children), moves!(IdaStar, children));
}
