//! A model from closures can do all that a model from traits can.

use std::cell::Cell;

use search_core::*;

/// A dial of ten numbers that turns one way or the other.
fn turns(&n: &usize) -> [(i8, usize); 2] {
    [(1, (n + 1) % 10), (-1, (n + 9) % 10)]
}

fn turns_back(n: &usize) -> [(i8, usize); 2] {
    turns(n).map(|(turn, from)| (-turn, from))
}

fn has_every_layer<M>(model: &M)
where
    M: DenseIndex<State = usize, Action = i8> + Predecessors + Dominance,
{
    assert_eq!((model.index_bound(), model.index(&3)), (10, 6));
    assert_eq!(Vec::from_iter(model.predecessors(&3)), [(-1, 4), (1, 2)]);
    assert!(model.has_dominance() && model.dominates(&1, &2) && !model.dominates(&2, &1));
    assert_eq!((model.heap_size(&3), model.is_acyclic()), (300, true));
}

#[test]
fn builder_methods_work_in_any_order() {
    let (index, order) = (|n: &usize| 9 - n, |a: &usize, b: &usize| a <= b);
    let (key, size) = (|_: &usize| (), |n: &usize| n * 100);

    let dial = from_fn(turns).with_index(10, index).with_predecessors(turns_back);
    has_every_layer(&dial.with_dominance(key, order).with_heap_size(size).acyclic());

    let dial = from_fn(turns).acyclic().with_heap_size(size).with_dominance(key, order);
    let dial = dial.with_goal(|_| true).with_cost(|_, _, _| 1).maximize().with_bound(|_| 0);
    has_every_layer(&dial.with_predecessors(turns_back).with_index(10, index));
}

#[test]
fn a_dense_searcher_takes_closures_and_checks_their_index() {
    let dial = |bound| from_fn(turns).with_index(bound, |&n| n).with_goal(|&n| n == 7);

    assert_eq!(Bfs::dense().run(&dial(10), 0).unwrap().found().unwrap().actions(), [-1; 3]);
    let error = Bfs::dense().run(&dial(9), 0).unwrap_err();
    assert!(matches!(error, Error::IndexOutOfRange { index: 9, bound: 9, .. }), "{error}");
}

#[test]
fn a_dead_end_can_be_a_goal() {
    let countdown = from_fn(|&n: &u8| n.checked_sub(2).map(|next| ((), next)));
    let countdown = countdown.with_goal_or_dead_end(|&n| n == 4);
    let end = |start| *Bfs::new().run(&countdown, start).unwrap().found().unwrap().end();

    assert_eq!((end(8), end(9)), (4, 1));
}

#[test]
fn a_move_that_reverses_the_last_one_is_never_applied() {
    let applied = Cell::new(0);
    let apply = |n: &mut i32, step: &i32| {
        applied.set(applied.get() + 1);
        *n += step;
    };
    let line = || from_moves(|_: &i32| [-1, 1], apply, |n, step| *n -= step).with_goal(|&n| n == 5);

    let plain = Iddfs::new().run(&line(), 0).unwrap().found();
    let without = applied.take();
    let pruned = line().with_reverses(|step, previous| step + previous == 0);

    assert_eq!(Iddfs::new().run(&pruned, 0).unwrap().found(), plain);
    assert!(applied.get() < without, "{} and {without}", applied.get());
}

#[test]
fn a_limit_on_moves_keeps_the_objective_and_the_index() {
    // Each move scores 3, however far it goes. So the best way to 6 has the most moves.
    let hops = from_fn(|&n: &usize| (n + 1..=6).map(|next| ((), next)))
        .with_goal(|&n| n == 6)
        .with_index(7, |&n| n)
        .with_cost(|_, _, _| 3)
        .maximize()
        .with_bound(|&n| 3 * (6 - n));

    for (limit, score) in [(1, 3), (4, 12), (9, 18)] {
        let limited = within_moves(&hops, limit).scored();
        assert_eq!(Cabs::new().run(&limited, (0, 0)).unwrap().found().unwrap().cost(), score);
        assert_eq!(limited.score_bound(&(2, 1)), Some(12));
    }
    // The start, the numbers 1 to 6 after one move, and 2 to 6 after two.
    let table =
        Bfs::dense().start(&within_moves(&hops, 2), [(0, 0)]).distances().unwrap().into_owned();
    assert_eq!(table.iter().count(), 1 + 6 + 5);
    assert!(Bfs::dense().run(&within_moves(&hops, 2), (7, 0)).is_err());
}
