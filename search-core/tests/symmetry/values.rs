//! Counts, folds and games under symmetry.

use proptest::prelude::*;
use search_core::{Bfs, Dfs, FoldError, GameValue, StepCost, Successors, from_fn};

use crate::support::seeded;
use crate::wheel::{Declared, wheels};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn counts_are_of_real_paths(wheel in wheels(7)) {
        for wheel in [wheel.clone(), wheel.downhill()] {
            let [plain, symmetric] = [Declared::Not, Declared::ByForm].map(|symmetry| {
                let (wheel, starts) = (&wheel.declared(symmetry), wheel.starts());
                let mut bfs = Bfs::new();
                (
                    Dfs::new().start(wheel, starts.clone()).count_paths(),
                    bfs.start(wheel, starts.clone()).paths_of_length(2..=6).count(),
                    bfs.start(wheel, starts).paths_of_length(..5).through_goals().count(),
                )
            });
            assert_eq!(plain, symmetric);
        }
    }

    #[test]
    fn a_fold_gives_every_real_state_its_value_and_best_path(wheel in wheels(8)) {
        let plain = wheel.downhill();
        let symmetric = plain.declared(Declared::ByForm);
        let [expected, values] = [&plain, &symmetric].map(|wheel| {
            let worth = |from: &_, ride: &_, to: &_, rest: &u32| wheel.step_cost(from, ride, to) + rest;
            Dfs::new().start(wheel, wheel.starts()).fold(|_| 0, worth, |_, a, b| a.max(b)).unwrap()
        });
        assert_eq!(values.at_start(), expected.at_start());
        assert!(values.iter().count() <= 8);
        for (spot, value) in expected.iter() {
            assert_eq!(values.get(&symmetric, spot), Some(value));
            assert_eq!(values.best_path(&symmetric, *spot), expected.best_path(&plain, *spot));
        }
    }

    #[test]
    fn a_fold_that_stops_early_and_meets_cycles_is_given_real_moves(wheel in wheels(8)) {
        let wheel = wheel.declared(Declared::ByForm);
        let is_real = |from: &_, ride: &_, to: &_| wheel.successors(from).into_iter().any(|step| step == (*ride, *to));
        let worth = |from: &_, ride: &_, to: &_, wins: &bool| {
            assert!(is_real(from, ride, to));
            !wins
        };
        let mut dfs = Dfs::new();
        let result = dfs.start(&wheel, wheel.starts()).fold_until(|_| false, worth, |_, a, b| a || b, |_, &wins| wins);
        if let Err(FoldError::Cycle(cycle)) = result {
            assert_eq!(cycle.start().node, cycle.end().node);
            let mut steps = cycle.states().windows(2).zip(cycle.actions());
            assert!(steps.all(|(ends, ride)| is_real(&ends[0], ride, &ends[1])));
        }
    }
}

#[test]
fn a_symmetry_may_swap_the_players() {
    // Take up to three matches. Whoever takes the last one wins.
    let nim = from_fn(|&(left, player): &(u32, bool)| {
        (1..=left.min(3)).map(move |take| (take, (left - take, !player)))
    })
    .with_goal(|&(left, _)| left == 0)
    .with_canonical(|&(left, _)| (left, true));
    let game =
        Bfs::new().start(&nim, [(10, false)]).solve_game(|at| at.1, |at| Some(!at.1)).unwrap();

    assert_eq!((game.iter().count(), game.at_start()), (11, Some(&GameValue::Won(5))));
    assert_eq!(game.get(&nim, &(8, false)), Some(&GameValue::Lost(4)));
    assert_eq!(game.best_move(&nim, &(10, false)), Some((2, (8, true))));
}
