//! Each search agrees with brute force, also under limits and in slices.

use proptest::prelude::*;
use search_core::{
    BranchAndBound, Budget, Cabs, Error, Outcome, Reason, Searcher, Sense, Solves, from_fn,
};

use crate::roads::{Roads, Scores, maps, seeded};

/// Every promise of a search for the best score.
fn keeps_its_promises<E: Solves<Roads, Cost = i32>>(
    mut searcher: Searcher<E>,
    map: &Roads,
    (max_depth, max_cost): (usize, i32),
) {
    let (solutions, optimum) = (map.solutions_from(&map.starts), map.optimum());
    let beats_optimum = |bound| optimum.is_none_or(|best| map.loss(bound) <= map.loss(best));

    let whole = searcher.start(map, map.starts.clone()).resume().unwrap();
    let counts = searcher.stats();
    assert!(!matches!(whole, Outcome::Stopped(_)));
    assert_eq!(whole.clone().found().map(|trip| map.replay(&trip)), optimum);

    let mut run = searcher.start(map, map.starts.clone());
    let scores = Vec::from_iter(run.improvements().map(|trip| map.replay(&trip.unwrap())));
    assert!(scores.is_sorted_by(|&a, &b| map.loss(a) > map.loss(b)), "{scores:?}");
    assert_eq!((scores.last().copied(), run.bound()), (optimum, optimum.or(run.bound())));

    // One expansion at a time, or as little as a deadline that has passed allows.
    for slice in [Budget::new().max_states(1), Budget::new().timeout(Default::default())] {
        searcher.set_budget(slice);
        let mut run = searcher.start(map, map.starts.clone());
        let sliced = loop {
            let Outcome::Stopped(stop) = run.resume().unwrap() else { break run.resume().unwrap() };
            assert!(stop.bound().is_none_or(beats_optimum), "{stop}");
            assert_eq!(stop.lower_bound(), stop.bound().filter(|_| map.sense == Sense::Minimize));
            assert_eq!(stop.best(), stop.solution());
            stop.solution().map(|trip| map.replay(trip));
        };
        assert_eq!((&sliced, run.stats()), (&whole, counts));
    }

    searcher.set_budget(Budget::new().max_depth(max_depth));
    let within = map.best_of(solutions.iter().copied().filter(|&(_, moves)| moves <= max_depth));
    let trip = match searcher.start(map, map.starts.clone()).resume().unwrap() {
        Outcome::Stopped(stop) => {
            assert_eq!(stop.reason(), Reason::Depth);
            assert!(stop.bound().is_none_or(beats_optimum), "{stop}");
            stop.solution().cloned()
        }
        proved => proved.found().inspect(|_| assert_eq!(within, optimum)),
    };
    assert!(trip.as_ref().is_none_or(|trip| trip.len() <= max_depth));
    assert_eq!(trip.map(|trip| map.replay(&trip)), within);

    let mut searcher = searcher.max_depth(usize::MAX).max_cost(max_cost);
    match searcher.start(map, map.starts.clone()).resume().unwrap() {
        Outcome::Stopped(stop) => {
            assert_eq!(stop.reason(), Reason::Cost);
            assert!(optimum.is_none_or(|best| best > max_cost));
            assert!(stop.solution().is_none_or(|trip| map.replay(trip) <= max_cost));
        }
        proved => {
            assert!(optimum.is_none_or(|best| best <= max_cost));
            assert_eq!(proved.found().map(|trip| map.replay(&trip)), optimum);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cabs_agrees_with_brute_force(map in maps(Scores::NoImprovingCycle), limits in (0..5usize, -6..9)) {
        keeps_its_promises(Cabs::new(), &map, limits);
        keeps_its_promises(Cabs::with_dominance(), &map, limits);
    }

    #[test]
    fn branch_and_bound_agrees_with_brute_force(map in maps(Scores::Any), limits in (0..5usize, -6..9)) {
        keeps_its_promises(BranchAndBound::new(), &map, limits);
    }

    #[test]
    fn dominance_loses_branch_and_bound_nothing(map in maps(Scores::NoImprovingCycle), limits in (0..5usize, -6..9)) {
        keeps_its_promises(BranchAndBound::with_dominance(), &map, limits);
    }

    #[test]
    fn cabs_ends_whatever_the_cycles(map in maps(Scores::Any)) {
        let map = Roads { bounds: Vec::new(), ..map };
        match Cabs::new().start(&map, map.starts.clone()).resume() {
            Ok(outcome) => assert_eq!(outcome.found().map(|trip| map.replay(&trip)), map.optimum()),
            Err(error) => assert_eq!(error, Error::ImprovingCycle),
        }
    }
}

#[test]
fn a_negative_step_makes_the_longer_way_the_cheaper() {
    let [s, a, b] = [0, 1, 2];
    let map = Roads::new(Sense::Minimize, &[(s, a, 2), (s, b, 3), (b, a, -2)], a);
    for outcome in
        [Cabs::new().run(&map, map.starts[0]), BranchAndBound::new().run(&map, map.starts[0])]
    {
        assert_eq!(outcome.unwrap().found().unwrap().cost(), 1);
    }
}

#[test]
fn the_longest_simple_path_across_six_by_six_has_34_moves() {
    // Opposite corners have one colour, so an even number of moves lies between them: 34 at most.
    // The bound says so, which spares trying all 1,262,816 paths.
    let grid = from_fn(|&(cell, seen): &(u64, u64)| {
        let (x, y) = (cell % 6, cell / 6);
        let around = [(x < 5, 1), (x > 0, -1), (y < 5, 6), (y > 0, -6)];
        around.into_iter().filter(|way| way.0).filter_map(move |(_, offset)| {
            let to = cell.wrapping_add_signed(offset);
            (seen & 1 << to == 0).then_some(((), (to, seen | 1 << to)))
        })
    })
    .with_goal(|&(cell, _)| cell == 35)
    .maximize()
    .with_bound(|&(_, seen)| 35u32.saturating_sub(seen.count_ones()));
    assert_eq!(BranchAndBound::new().run(&grid, (0, 1)).unwrap().found().unwrap().cost(), 34);
}

#[test]
fn an_improving_cycle_is_an_error_unless_the_depth_is_limited() {
    let map = Roads::new(Sense::Maximize, &[(0, 1, 5), (1, 0, -1), (1, 2, 0)], 2);
    assert_eq!(Cabs::new().run(&map, map.starts[0]), Err(Error::ImprovingCycle));

    let outcome = Cabs::new().max_depth(6).run(&map, map.starts[0]).unwrap();
    let Outcome::Stopped(stop) = outcome else { panic!("{outcome:?}") };
    assert_eq!(stop.solution().unwrap().cost(), 5 + 2 * 4);
}

#[test]
fn an_improving_cycle_through_states_that_dominate_each_other_is_an_error() {
    for length in 2..7 {
        let laps = from_fn(|&at: &u32| [(1, (at + 1) % length), (0, length)])
            .with_goal(|&at| at == length)
            .with_cost(|_, &gain, _| gain)
            .maximize()
            .with_dominance(|&at| at == length, |_, _| true);
        let outcome = Cabs::with_dominance().max_states(1_000).run(&laps, 0);
        assert_eq!(outcome, Err(Error::ImprovingCycle));
    }
}

#[test]
fn rounding_makes_no_improving_cycle() {
    // 0.1 + 0.2 - 0.3 is a little more than zero.
    let laps = from_fn(|&at: &usize| [([0.1, 0.2, -0.3][at], (at + 1) % 3), (at as f64, 3)])
        .with_goal(|&at| at == 3)
        .with_cost(|_, &gain, _| gain)
        .maximize();
    let best = Cabs::new().run(&laps, 0).unwrap().found().unwrap();
    assert_eq!(best.states(), [0, 1, 2, 3]);
}

#[test]
fn scores_that_cannot_be_added_are_errors() {
    for (step, error) in [
        (f32::NAN, Error::NanCost),
        (f32::NEG_INFINITY, Error::CostOverflow),
        (f32::MIN, Error::CostOverflow),
    ] {
        let chain = from_fn(|&n: &u8| [((), n + 1)]).with_goal(|&n| n == 2);
        let chain = chain.with_cost(move |_, _, _| step).minimize();
        assert_eq!(Cabs::new().run(&chain, 0), Err(error));
        assert_eq!(BranchAndBound::new().run(&chain, 0), Err(error));
    }
    let map = Roads::new(Sense::Minimize, &[(0, 1, i32::MIN), (1, 2, -1)], 2);
    assert_eq!(Cabs::new().run(&map, map.starts[0]), Err(Error::CostOverflow));
}
