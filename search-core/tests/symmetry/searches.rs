//! Every search for one path.

use std::cell::Cell;

use proptest::prelude::*;
use search_core::{
    AStar, Backtracking, Beam, Bfs, Bidirectional, BidirectionalDijkstra, BranchAndBound, Cabs,
    Dfs, Dijkstra, Error, Greedy, IdaStar, Iddfs, Outcome, ParBfs, ParIdaStar, Searcher, Solves,
    StepCost, Successors, Termination, Walk, WeightedAStar, from_fn, from_moves, within_moves,
};

use crate::support::seeded;
use crate::wheel::{Declared, Wheel, wheels};

/// What a search promises of its path, and what it reports as the cost.
#[derive(Clone, Copy, PartialEq)]
enum Finds {
    FewestMoves,
    AnyMoves,
    LeastCost,
    AnyCost,
}

/// Compares the search of `wheel` with the plain searches, and replays its paths, also those of stops.
fn check<E: Solves<Wheel, Cost = u32>>(mut searcher: Searcher<E>, finds: Finds, wheel: &Wheel) {
    let plain = wheel.declared(Declared::Not);
    let best = match finds {
        Finds::FewestMoves | Finds::AnyMoves => Bfs::new().start(&plain, plain.starts()).resume(),
        _ => Dijkstra::new().start(&plain, plain.starts()).resume(),
    };
    let mut run = searcher.start(wheel, wheel.starts());
    let outcome = loop {
        match run.step().unwrap() {
            Some(outcome) => break outcome,
            None => _ = run.best().map(|path| wheel.replay(&path)),
        }
    };
    let (path, best) = (outcome.found(), best.unwrap().found());
    assert_eq!(path.is_some(), best.is_some());
    let unsliced = searcher.start(wheel, wheel.starts()).resume().unwrap().found();
    unsliced.iter().for_each(|path| _ = wheel.replay(path));
    assert!(path == unsliced || wheel.canonical_form().is_none());
    let (Some(path), Some(best)) = (path, best) else { return };
    let (cost, counts_moves) =
        (wheel.replay(&path), matches!(finds, Finds::FewestMoves | Finds::AnyMoves));
    assert!(wheel.is_terminal(path.end()));
    assert_eq!(path.cost(), if counts_moves { path.len() as u32 } else { cost });
    if matches!(finds, Finds::FewestMoves | Finds::LeastCost) {
        assert_eq!(path.cost(), best.cost());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_search_agrees_with_the_plain_one_and_its_paths_replay(wheel in wheels(7)) {
        for wheel in &[Declared::ByForm, Declared::ByEq].map(|symmetry| wheel.declared(symmetry)) {
            check(Bfs::new(), Finds::FewestMoves, wheel);
            check(Bfs::dense(), Finds::FewestMoves, wheel);
            check(Bfs::with_dominance(), Finds::FewestMoves, wheel);
            check(ParBfs::new(), Finds::FewestMoves, wheel);
            check(Bidirectional::new(), Finds::FewestMoves, wheel);
            check(Bidirectional::dense(), Finds::FewestMoves, wheel);
            check(Dfs::new(), Finds::AnyMoves, wheel);
            check(Dfs::dense(), Finds::AnyMoves, wheel);
            check(Dijkstra::new(), Finds::LeastCost, wheel);
            check(BidirectionalDijkstra::new(), Finds::LeastCost, wheel);
            check(AStar::new(), Finds::LeastCost, wheel);
            check(AStar::dense(), Finds::LeastCost, wheel);
            check(AStar::with_dominance(), Finds::LeastCost, wheel);
            check(WeightedAStar::new(), Finds::AnyCost, wheel);
            check(Greedy::new(), Finds::AnyCost, wheel);
            check(Beam::new(), Finds::AnyCost, wheel);
            check(Cabs::new(), Finds::LeastCost, wheel);
            check(Cabs::with_dominance(), Finds::LeastCost, wheel);
        }
    }

    #[test]
    fn the_searches_without_a_table_are_right_too(wheel in wheels(3)) {
        for wheel in &[Declared::ByForm, Declared::ByEq].map(|symmetry| wheel.declared(symmetry)) {
            check(Backtracking::new(), Finds::AnyMoves, wheel);
            check(Iddfs::new(), Finds::FewestMoves, wheel);
            check(IdaStar::new(), Finds::LeastCost, wheel);
            check(ParIdaStar::new(), Finds::LeastCost, wheel);
            check(BranchAndBound::new(), Finds::LeastCost, wheel);
            check(BranchAndBound::with_dominance(), Finds::LeastCost, wheel);
        }
    }

    #[test]
    fn a_walk_takes_the_real_first_moves(wheel in wheels(7)) {
        let (symmetric, start) = (wheel.declared(Declared::ByForm), wheel.starts()[0]);
        assert_eq!(Walk::new().run(&symmetric, start), Walk::new().run(&wheel, start));
        assert_eq!(Walk::new().advance(&symmetric, start, 1001), Walk::new().advance(&wheel, start, 1001));
    }

    #[test]
    fn a_limit_on_moves_keeps_the_form(wheel in wheels(7), limit in 0..5u32) {
        let [plain, symmetric] = [Declared::Not, Declared::ByForm].map(|symmetry| {
            let wheel = wheel.declared(symmetry);
            let (limited, start) = (within_moves(&wheel, limit), (wheel.starts()[0], 0));
            assert_eq!(limited.canonical_form().is_some(), symmetry == Declared::ByForm);
            Dijkstra::with_dominance().run(&limited, start).unwrap().found().map(|path| path.cost())
        });
        assert_eq!(plain, symmetric);
    }

    #[test]
    fn each_improvement_of_the_highest_score_replays(wheel in wheels(8)) {
        let wheel = wheel.downhill();
        let plain = from_fn(|at| Vec::from_iter(wheel.successors(at)))
            .with_goal(|at| wheel.is_terminal(at))
            .with_cost(|from, ride, to| wheel.step_cost(from, ride, to))
            .maximize();
        let symmetric = plain.clone().with_canonical(|at| wheel.spot(at.node, 1));

        let mut last = None;
        for path in Cabs::new().start(&symmetric, wheel.starts()).improvements() {
            let path = path.unwrap();
            assert_eq!(wheel.replay(&path), path.cost());
            last = Some(path.cost());
        }
        let best = BranchAndBound::new().start(&plain, wheel.starts()).resume().unwrap().found();
        assert_eq!(last, best.map(|path| path.cost()));
    }
}

/// Switches on a ring, which may be turned round. There are 4,116 necklaces of 16 beads in two colours.
fn necklace(&on: &u16) -> u16 {
    (0..16).map(|turn| on.rotate_left(turn)).min().unwrap()
}

fn flips(&on: &u16) -> impl Iterator<Item = (u32, u16)> + use<> {
    (0..16).map(move |switch| (switch, on ^ 1 << switch))
}

#[test]
fn threads_change_neither_the_path_nor_the_counts() {
    let ring = from_fn(flips).with_goal(|&on| on == u16::MAX).with_canonical(necklace);
    let (mut serial, mut parallel, start) = (Bfs::new(), ParBfs::new(), 0b100_0000);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let path = pool.install(|| parallel.run(&ring, start)).unwrap().found().unwrap();

    assert_eq!(path.actions().iter().fold(start, |on, switch| on ^ 1 << switch), u16::MAX);
    assert_eq!(serial.run(&ring, start), Ok(Outcome::Found(path)));
    assert_eq!(serial.stats(), parallel.stats());
}

#[test]
fn a_form_is_worked_out_once_for_each_start_and_move() {
    let calls = Cell::new(0);
    let ring = from_fn(flips).with_goal(|_| false).with_heuristic(|_| 0).with_canonical(|on| {
        calls.set(calls.get() + 1);
        necklace(on)
    });
    macro_rules! count {
        ($($search:ident),*) => {$(
            let mut search = $search::new();
            assert_eq!(search.run(&ring, 0), Ok(Outcome::Exhausted));
            assert_eq!((search.stats().expanded, calls.take()), (4116, 4116 * 16 + 1));
        )*};
    }
    count!(Bfs, Dfs, Dijkstra, AStar, Beam);
    assert_eq!(Bfs::new().start(&ring, [0]).census().unwrap().total(), 4116);
    assert_eq!(calls.take(), 4116 * 16 + 1);
}

#[test]
fn the_form_survives_every_layer_and_moves_in_place() {
    let ring = from_moves(
        |_: &u16| 0..16,
        |on, switch| *on ^= 1 << switch,
        |on, switch| *on ^= 1 << switch,
    )
    .with_index(1 << 16, |&on| on.into())
    .with_canonical(necklace)
    .with_predecessors(flips)
    .with_dominance(|&on| on, |_, _| true)
    .with_heap_size(|_| 0);
    assert_eq!(Bfs::dense().start(&ring, [0]).census().unwrap().total(), 4116);
}

#[test]
fn a_false_symmetry_is_an_error_and_not_a_false_path() {
    let line = from_fn(|&x: &i32| [('+', x + 1), ('-', x - 1)]).with_canonical(|x| x.abs());
    assert_eq!(Bfs::new().run(&line.with_goal(|&x| x == 3), -1), Err(Error::FalseSymmetry));

    let upwards = from_fn(|&x: &i32| [('+', x + 1)]).with_canonical(|x| x.abs());
    assert_eq!(Bfs::new().run(&upwards.with_goal(|x| x.abs() == 3), -1), Err(Error::FalseSymmetry));
}
