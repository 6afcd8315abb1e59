//! A path is replayed in the model, so it is real or it is an error.

use std::cell::Cell;

use proptest::prelude::*;
use search_core::grid::{Direction, Grid};
use search_core::{
    AStar, Bfs, Budget, Cabs, Dfs, Dijkstra, Error, Outcome, Searcher, Solves, Successors,
    WeightedAStar, from_fn,
};

use crate::support::{Graph, found, seeded, stopped};

#[test]
fn a_model_that_changes_during_a_search_gives_an_error() {
    let calls = Cell::new(0);
    let fickle = from_fn(|&n: &u32| (calls.replace(calls.get() + 1) < 3).then_some(((), n + 1)));
    let fickle = fickle.with_goal(|&n| n == 3);
    assert_eq!(Bfs::new().run(&fickle, 0), Err(Error::MissingMove));

    calls.set(0);
    let table = Bfs::new().start(&fickle, [0]).distances().unwrap();
    assert_eq!((table.get(&3), table.try_path_to(&3)), (Some(3), Err(Error::MissingMove)));

    calls.set(0);
    let paths = Bfs::new().start(&fickle, [0]).optimal_paths().unwrap();
    assert_eq!(Vec::from_iter(paths.checked()), [Err(Error::MissingMove)]);
}

#[test]
fn an_index_that_two_states_share_gives_no_wrong_path() {
    // The expensive move to 1 comes first, and the goal 2 has the same index.
    let model = from_fn(|&n: &usize| if n == 0 { vec![(5, 1), (3, 2), (1, 3)] } else { vec![] })
        .with_cost(|_, &cost: &u32, _| cost)
        .with_goal(|&n| n == 2)
        .with_index(2, |&n| n.min(1));
    let outcome = Dijkstra::dense().run(&model, 0);
    assert!(outcome.ok().and_then(Outcome::found).is_none_or(|path| path.end() == &2));
}

#[test]
fn a_start_outside_the_grid_is_refused() {
    let model = Grid::filled([2, 2], ()).walk(Direction::ALL, |_, _| true);
    let model = model.with_goal_states([[0, 0], [9, 9]]).with_heuristic(|_| 0);
    for start in [[2, 0], [0, usize::MAX], [9, 9]] {
        assert_eq!(Bfs::new().run(&model, start), Err(Error::InvalidStart));
        assert_eq!(Dfs::new().run(&model, start), Err(Error::InvalidStart));
        assert_eq!(AStar::dense().run(&model, start), Err(Error::InvalidStart));
        assert_eq!(Bfs::new().start(&model, [start]).census(), Err(Error::InvalidStart));
    }
}

/// Runs along a line in slices of ten states, and checks the path of every stop. The last stop is still
/// alive when the next is made. `calls` counts how often the model lists its moves.
fn slices_take_linear_work<M, E>(search: Searcher<E>, line: &M, calls: &Cell<usize>)
where
    M: Successors<State = usize>,
    E: Solves<M>,
{
    calls.set(0);
    let mut search = search.max_states(10);
    let mut run = search.start(line, [0]);
    let (mut outcome, mut slices) = (run.resume().unwrap(), 1);
    while let Outcome::Stopped(stop) = &outcome {
        let best = stop.best().unwrap();
        assert_eq!((best.len(), *best.end()), (10 * slices, 10 * slices));
        (outcome, slices) = (run.resume().unwrap(), slices + 1);
    }
    assert_eq!(outcome.found().unwrap().len(), LINE);
    // Replaying the whole path at each stop would take 2,000 * LINE / 2 calls.
    assert!(calls.get() < 10 * LINE, "{} calls", calls.get());
}

const LINE: usize = 20_000;

#[test]
fn a_long_search_in_short_slices_takes_linear_work() {
    let calls = Cell::new(0);
    let line = from_fn(|&n: &usize| {
        calls.set(calls.get() + 1);
        [((), n + 1)]
    })
    .with_index(LINE + 1, |&n| n)
    .with_goal(|&n| n == LINE)
    .with_heuristic(|&n| (LINE - n) as u32);
    slices_take_linear_work(AStar::new(), &line, &calls);
    slices_take_linear_work(AStar::dense(), &line, &calls);
    slices_take_linear_work(Bfs::new(), &line, &calls);
    slices_take_linear_work(Dfs::new(), &line, &calls);
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_long_path_that_is_updated_at_each_stop_is_the_one_that_a_fresh_replay_gives(
        jumps in proptest::collection::vec((0..3_000usize, 1..4usize, 0..6u32), 2_000),
    ) {
        let line = (0..3_000).map(|at| (at, at + 1, 1));
        let graph = Graph::new(3_004, line.chain(jumps.iter().map(|&(at, by, cost)| (at, at + by, cost))))
            .ending_at(&[3_000]);
        let mut dijkstra = Dijkstra::new().max_states(97);
        let mut run = dijkstra.start(&graph, [0]);
        for _ in 0..30 {
            let stop = stopped(run.resume());
            prop_assert_eq!(stop.best().cloned(), run.best());
        }
        prop_assert_eq!(Some(found(run.resume()).cost()), graph.cheapest());
    }
}

#[test]
fn a_stop_among_endless_moves_replays_only_those_that_the_search_saw() {
    let endless = from_fn(|&n: &u64| (n + 1..).map(|next| ((), next)))
        .with_goal(|_| false)
        .with_cost(|_, _, _| 1u32)
        .with_heuristic(|&n| u32::from(n == 0));

    let Ok(Outcome::Stopped(stop)) = AStar::new().max_memory(100_000).run(&endless, 0) else {
        panic!("the search has no other way to end");
    };
    assert_eq!(stop.best().unwrap().states(), [0, 1]);
}

#[test]
fn a_cheaper_path_beyond_the_depth_limit_hides_no_solution() {
    let model = |direct: f64| {
        let arcs = [(0, 2, direct), (0, 1, 0.1), (1, 2, 0.7)];
        from_fn(move |&at: &u8| {
            arcs.into_iter().filter(move |arc| arc.0 == at).map(|arc| (arc.2, arc.1))
        })
        .with_goal(|&at| at == 2)
        .with_cost(|_, &cost, _| cost)
        .with_heuristic(|_| 0.0)
    };
    // As floats, 0.1 and 0.7 add up to a little less than 0.8.
    let tied = Dijkstra::new().max_depth(1).run(&model(0.8), 0).unwrap();
    assert_eq!(tied.found().unwrap().states(), [0, 2]);

    let dearer = WeightedAStar::new().weight(2.0).max_depth(1).run(&model(5.0), 0).unwrap();
    assert_eq!(dearer.found().unwrap().states(), [0, 2]);
}

#[test]
fn a_depth_limit_that_was_lifted_hides_no_improving_cycle() {
    let model = from_fn(|&at: &u8| [(1, 0), (0, 1)].into_iter().filter(move |_| at == 0))
        .with_goal(|&at| at == 1)
        .with_cost(|_, &gain, _| gain)
        .maximize();
    let mut cabs = Cabs::new().max_depth(3).max_states(10_000);
    cabs.set_budget(Budget::new().max_depth(usize::MAX).max_states(10_000));

    assert_eq!(cabs.run(&model, 0).err(), Some(Error::ImprovingCycle));
}

#[test]
fn a_dense_table_counts_only_the_memory_that_it_uses() {
    let line = from_fn(|&n: &usize| [((), n + 1)])
        .with_index(4_000_000, |&n| n)
        .with_goal(|&n| n % 3_000 == 0);
    let mut bfs = Bfs::dense().max_memory(1_000_000);

    for start in [1, 3_000_001, 1_500, 1] {
        assert_eq!(bfs.run(&line, start).unwrap().found().unwrap().len(), 3_000 - start % 3_000);
    }
}
