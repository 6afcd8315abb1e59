//! A state may have very many moves, and a path may be very long.

use std::cell::Cell;
use std::time::Duration;

use search_core::{
    Backtracking, Budget, Cancel, Error, IdaStar, Outcome, Reason, Termination, from_fn, from_moves,
};

/// Calls `$test` with a fan and its start, for each way in which the search lists moves. The start
/// has `$width` lazy moves, each of which calls `$on_move`. The last leads to the goal.
macro_rules! each_fan {
    ($width:expr, $on_move:expr, $test:expr) => {{
        let moves = |at: u32| (1..=if at == 0 { $width } else { 0 }).inspect(|_| $on_move);
        let listed = from_fn(|&at: &u32| moves(at).map(|to| (to, to)));
        $test(&listed.with_goal(|&at| at == $width), 0);
        let small = from_moves(|&at: &u32| moves(at), |at, &to| *at = to, |at, _| *at = 0);
        $test(&small.with_goal(|&at| at == $width), 0);
        let boxed = from_moves(|at: &Box<u32>| moves(**at), |at, &to| **at = to, |at, _| **at = 0);
        $test(&boxed.with_goal(|at| **at == $width), Box::new(0));
    }};
}

fn count<M: Termination>(model: &M, start: M::State, budget: Budget) -> Result<u64, Error> {
    Backtracking::new().budget(budget).start(model, [start]).count_solutions()
}

#[test]
fn a_cancel_flag_holds_inside_an_expansion() {
    for at in [1, 10, 100, 3_000] {
        let (flag, read) = (Cancel::new(), Cell::new(0));
        let on_move = || {
            read.update(|read| read + 1);
            (read.get() == at).then(|| flag.cancel())
        };
        each_fan!(100_000, _ = on_move(), |fan, start| {
            flag.reset();
            let result = count(fan, start, Budget::new().cancel_on(&flag));
            assert_eq!(result, Err(Error::Stopped(Reason::Cancelled)));
            assert!(read.take() <= at + 1);
        });
    }
}

#[test]
fn a_deadline_holds_inside_an_expansion() {
    let (read, tick) = (Cell::new(0), Duration::from_millis(1));
    let on_move = || {
        read.update(|read| read + 1);
        std::thread::sleep(tick);
    };
    each_fan!(5_000, on_move(), |fan, start| {
        let result = count(fan, start, Budget::new().timeout(10 * tick));
        assert_eq!(result, Err(Error::Stopped(Reason::Time)));
        // A busy machine can only make the search read fewer moves.
        assert!(read.take() <= 12);
    });
}

#[test]
fn a_million_lazy_moves_fit_in_little_memory() {
    const LIMIT: usize = 200_000;
    each_fan!(1_000_000, (), |fan, start| {
        let budget = Budget::new().max_memory(LIMIT).max_states(20_000);
        let search = || assert_eq!(count(fan, start, budget), Err(Reason::States.into()));
        assert!(allocation_counter::measure(search).bytes_max < LIMIT as u64);
    });
}

#[test]
fn slices_of_a_wide_expansion_take_linear_work() {
    const WIDTH: u32 = 3_000;
    fn finds_the_last_move<M: Termination<Action = u32>>(fan: &M, start: M::State, slice: Budget) {
        let mut search = Backtracking::new().budget(slice);
        let mut run = search.start(fan, [start]);
        let path = (0..10 * WIDTH).find_map(|_| run.resume().unwrap().found());
        assert_eq!(path.unwrap().actions(), [WIDTH]);
        assert_eq!((run.stats().expanded, run.stats().generated), (WIDTH.into(), WIDTH.into()));
    }
    let read = Cell::new(0);
    for slice in [Budget::new(), Budget::new().max_states(1), Budget::new().timeout(Duration::ZERO)]
    {
        each_fan!(WIDTH, read.update(|read| read + 1), |fan, start| {
            finds_the_last_move(fan, start, slice.clone());
            assert!(read.take() < 6 * WIDTH);
        });
    }
}

#[test]
fn a_long_path_of_large_states_fits_on_a_small_stack() {
    const LENGTH: u32 = 5_000;
    type Large = (u32, [u64; 256]);
    // The first move closes a cycle, with a state that is near or far.
    let moves = |&(at, _): &Large| [(at, at - at % 150), (at, at + 1)];
    let search = move || {
        let listed = from_fn(|state: &Large| moves(state).map(|arc| (arc, (arc.1, state.1))))
            .with_goal(|state| state.0 == LENGTH)
            .with_cost(|_, _, _| 0)
            .with_heuristic(|_| 0);
        let moved = from_moves(moves, |state, arc| state.0 = arc.1, |state, arc| state.0 = arc.0)
            .with_goal(|state| state.0 == LENGTH)
            .with_cost(|_, _, _| 0)
            .with_heuristic(|_| 0);
        let start = (0, [0; 256]);
        for outcome in [IdaStar::new().run(&listed, start), IdaStar::new().run(&moved, start)] {
            assert!(matches!(outcome, Ok(Outcome::Found(path)) if path.len() == LENGTH as usize));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
}
