use search_core::PathCount::{Finite, Infinite};
use search_core::{Backtracking, Bfs, Dfs, Error, PathCount, from_fn, from_moves};

use crate::graph::{Graph, is_simple};

/// With n states, there are infinitely many paths just if one has between n and 2n moves.
fn count_by_table(graph: &Graph, starts: &[usize]) -> PathCount {
    let mut ways = Vec::from_iter((0..graph.len()).map(|state| u64::from(graph.is_goal(state))));
    let mut total = 0;
    for length in 0..=2 * graph.len() {
        let count: u64 = starts.iter().map(|&start| ways[start]).sum();
        if count > 0 && length >= graph.len() {
            return Infinite;
        }
        total += count;
        let longer = |state: usize| match graph.goals[state] {
            true => 0,
            false => graph.moves[state].iter().map(|&(_, next)| ways[next]).sum(),
        };
        ways = (0..graph.len()).map(longer).collect();
    }
    Finite(total)
}

#[test]
fn counts_agree_with_a_table_by_length() {
    let mut infinite = 0;
    for graph in Graph::samples() {
        let expected = count_by_table(&graph, &[0, 1]);
        infinite += usize::from(expected == Infinite);
        assert_eq!(Dfs::new().start(&graph, [0, 1, 0]).count_paths(), Ok(expected), "{graph:?}");
        assert_eq!(Dfs::dense().start(&graph, [1, 0]).count_paths(), Ok(expected), "{graph:?}");
        // A remainder of zero must not hide a cycle.
        let parity = Dfs::new().start(&graph, [0, 1]).count_paths_with(1, |sum, more| *sum ^= more);
        assert_eq!(parity.unwrap().finite(), expected.finite().map(|count| count % 2), "{graph:?}");
    }
    assert!((50..300).contains(&infinite), "{infinite}");
}

#[test]
fn paths_by_length_agree_with_a_list_of_all_walks() {
    for (sample, graph) in Graph::samples().enumerate() {
        for (lengths, passes) in
            [(0..5, false), (3..4, false), (0..5, true), (2..4, true), (0..0, true)]
        {
            let mut walks = graph.walks(0, 4, passes);
            walks.retain(|walk| {
                lengths.contains(&(walk.len() - 1)) && graph.is_goal(walk[walk.len() - 1])
            });
            macro_rules! ask {
                ($searcher:expr, $query:ident, $answer:ident) => {{
                    let query = $searcher.start(&graph, [0, 0]).$query(lengths.clone());
                    if passes { query.through_goals() } else { query }.$answer()
                }};
            }
            let (mut hashed, mut dense, mut simple) =
                (Bfs::new(), Bfs::dense(), Backtracking::new());
            assert_eq!(ask!(hashed, paths_of_length, count), Ok(walks.len() as u64), "{sample}");
            assert_eq!(ask!(dense, paths_of_length, count), Ok(walks.len() as u64), "{sample}");

            walks.retain(|walk| is_simple(walk));
            assert_eq!(ask!(simple, simple_paths, count), Ok(walks.len() as u64), "{sample}");
            let listed = ask!(simple, simple_paths, list).map(|path| path.unwrap().into_states());
            assert_eq!(Vec::from_iter(listed), walks, "{sample}");
        }
    }
}

#[test]
fn a_complete_graph_of_four_has_three_simple_paths_within_two_moves() {
    let roads = from_fn(|&at: &u8| (1..4).map(move |step| ((), (at + step) % 4)));
    let trip = roads.with_goal(|&at| at == 3);
    assert_eq!(Backtracking::new().start(&trip, [0]).simple_paths(..=2).count(), Ok(3));
}

#[test]
fn moves_in_place_can_pass_a_goal() {
    let stairs = from_moves(|_: &u8| [1, 2], |at, rise| *at += rise, |at, rise| *at -= rise);
    let even = stairs.with_goal(|at| at % 2 == 0);
    // Half of the 2, 4 and 8 sequences of each length have an odd sum.
    let mut search = Backtracking::new();
    assert_eq!(search.start(&even, [1]).simple_paths(..=3).through_goals().count(), Ok(7));
}

#[test]
fn a_layer_that_outgrows_the_cache_is_counted_too() {
    // Each of 20,000 first moves is followed by two, and neighbours share a target.
    let fan = from_fn(|&(moves, at): &(u8, u32)| {
        (0..if moves == 0 { 20_000 } else { 2 }).map(move |step| ((), (moves + 1, at + step)))
    });
    let (fan, mut bfs) = (fan.with_goal(|&(moves, _)| moves == 2), Bfs::new());
    assert_eq!(bfs.start(&fan, [(0, 0)]).paths_of_length(..).count(), Ok(40_000));
    assert_eq!(bfs.stats().duplicates, 19_999);
}

#[test]
fn layers_count_in_numbers_of_your_own() {
    let doubling = from_fn(|&n: &u32| [('a', n + 1), ('b', n + 1)]).with_goal(|&n| n == 100);
    let mut bfs = Bfs::new();
    let paths = bfs.start(&doubling, [0]).paths_of_length(..);
    assert_eq!(paths.count_with(1u128, |sum, more| *sum += more), Ok(1 << 100));
}

#[test]
fn only_an_overflow_of_the_answer_is_an_error() {
    let doubling = |goal: u32| {
        from_fn(|&n: &u32| [((), n + 1); 2].into_iter().filter(move |_| n < 70))
            .with_goal(move |&n| n == goal)
    };
    for (goal, count) in [(63, Ok(1 << 63)), (64, Err(Error::CountOverflow)), (99, Ok(0))] {
        assert_eq!(Dfs::new().start(&doubling(goal), [0]).count_paths(), count.map(Finite));
        assert_eq!(Bfs::new().start(&doubling(goal), [0]).paths_of_length(..).count(), count);
    }
    let looped =
        from_fn(|&n: &u32| [((), n + 1), ((), n + 1), ((), if n == 0 { 0 } else { n + 1 })]);
    let looped = looped.with_goal(|&n| n == 70);
    assert_eq!(Dfs::new().start(&looped, [0]).count_paths(), Ok(Infinite));
}
