//! The audit finds each wrong bound and each unsound dominance, and accuses no right one.

use proptest::prelude::*;
use search_core::audit::{Audit, Check, Report, Verdict};
use search_core::{Budget, Cabs, Objective, Sense, from_fn};

use crate::roads::{Car, Roads, Scores, maps, seeded};

fn verdict<S, A>(report: &Report<S, A>, check: Check) -> Verdict {
    report.coverage().iter().find(|coverage| coverage.check() == check).unwrap().verdict()
}

/// The reachable states, each with its distance, nearest first.
fn reachable(map: &Roads) -> Vec<(Car, usize)> {
    use search_core::{Successors, Termination};
    let mut found = Vec::from_iter(map.starts.iter().map(|&start| (start, 0)));
    let mut next = 0;
    while let Some(&(car, moves)) = found.get(next) {
        for (_, to) in map.successors(&car).into_iter().filter(|_| !map.is_terminal(&car)) {
            if found.iter().all(|&(known, _)| known != to) {
                found.push((to, moves + 1));
            }
        }
        next += 1;
    }
    found
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_right_model_is_never_accused(map in maps(Scores::Any), states in 1..30u64) {
        let audit = Audit::new(&map).objective().dominance().budget(Budget::new().max_states(states));
        let report = audit.run(map.starts.clone());
        assert!(!report.has_errors(), "{report}");
    }

    #[test]
    fn the_nearest_wrong_bound_is_found(mut map in maps(Scores::NoImprovingCycle), town in 0..7usize, bound in -9..9) {
        map.bounds.resize(7, None);
        map.bounds[town] = Some(bound);
        let is_wrong = |car: &Car| {
            let best = map.best_of(map.solutions_from(&[*car]));
            best.zip(map.score_bound(car)).is_some_and(|(best, bound)| map.loss(best) < map.loss(bound))
        };
        let nearest = reachable(&map).into_iter().find(|(car, _)| is_wrong(car));

        let report = Cabs::with_dominance().audit(&map, map.starts.clone());
        let path = report.findings().first().map(|finding| finding.path());
        assert_eq!(path.map(|path| path.len()), nearest.map(|(_, moves)| moves), "{report}");
        assert!(path.is_none_or(|path| is_wrong(path.end())));
        let expected = if nearest.is_some() { Verdict::Failed } else { Verdict::Proved };
        assert_eq!(verdict(&report, Check::Bound), expected);
        assert_eq!(verdict(&report, Check::Dominance), Verdict::Proved);
    }

    #[test]
    fn dominance_that_passes_loses_no_optimum(map in maps(Scores::NoImprovingCycle), order in prop::collection::vec(0..3, 7)) {
        use search_core::{Successors, Termination};
        let guess = from_fn(|car: &Car| Vec::from_iter(map.successors(car)))
            .with_goal(|car| map.is_terminal(car))
            .with_cost(|_, road, _| map.loss(road.score))
            .minimize()
            .with_dominance(|car| car.town / 2, |a, b| order[a.town] >= order[b.town] && a.fuel >= b.fuel);
        let mut cabs = Cabs::with_dominance();
        if !cabs.audit(&guess, map.starts.clone()).has_errors() {
            let best = cabs.start(&guess, map.starts.clone()).resume().unwrap().found();
            let map = Roads { dead_ends_are_goals: false, ..map.clone() };
            assert_eq!(best.map(|best| map.loss(best.cost())), map.optimum());
        }
    }
}

fn first_line<S: std::fmt::Debug, A: std::fmt::Debug>(report: &Report<S, A>) -> String {
    report.to_string().lines().next().unwrap().into()
}

#[test]
fn each_fault_is_put_into_words() {
    // From 0, 'a' leads to 1 and 'b' to 2. Both lead on to the goal, for 10 and 20.
    let fork = || {
        from_fn(|&at: &u8| if at == 0 { vec![('a', 1), ('b', 2)] } else { vec![('z', 3)] })
            .with_goal(|&at| at == 3)
            .with_cost(|&from, _, _| 10 * from)
            .maximize()
    };
    let bound = fork().with_bound(|&at| if at == 2 { 15 } else { 20 });
    assert_eq!(
        first_line(&Cabs::new().audit(&bound, [0])),
        "error: the bound at 2 is 15, but ['z'] reaches a goal from there for 20"
    );

    let stale =
        fork().with_bound(|&at| if at == 3 { 0 } else { 20 }).with_bound_after(|_, _, bound| bound);
    assert_eq!(
        first_line(&Cabs::new().audit(&stale, [0])),
        "error: the move from 1 updates the bound to 20, but at 3 it is 0"
    );

    let middle = |&at: &u8| if at == 2 { 1 } else { at };
    let backwards = fork().with_dominance(middle, |a, b| a <= b);
    let report = Cabs::with_dominance().audit(&backwards, [0]);
    assert_eq!(
        first_line(&report),
        "error: 1 dominates 2, from where ['z'] reaches a goal for 20, but its own best is 10, in 1 move"
    );
    assert_eq!(report.findings()[0].path().actions(), ['b']);

    let strict = fork().with_dominance(middle, |a, b| a > b);
    let report = Cabs::with_dominance().audit(&strict, [0]);
    assert_eq!(first_line(&report), "error: 0 does not dominate itself");

    let overflowing = Roads::new(Sense::Minimize, &[(0, 1, i32::MIN), (1, 2, -1)], 2);
    let report = Cabs::new().audit(&overflowing, overflowing.starts.clone());
    assert!(first_line(&report).ends_with("adds -1 to a score of -2147483648"), "{report}");
}

#[test]
fn a_state_may_not_dominate_its_only_way_on() {
    let chain = from_fn(|&at: &u8| [((), at + 1)])
        .with_goal(|&at| at == 2)
        .with_cost(|_, _, _| 0)
        .minimize()
        .with_dominance(|_| (), |a, b| a <= b);
    assert_eq!(
        verdict(&Cabs::with_dominance().audit(&chain, [0]), Check::Dominance),
        Verdict::Failed
    );
}

#[test]
fn with_an_improving_cycle_a_bound_is_refuted_or_sampled() {
    let mut map = Roads::new(Sense::Maximize, &[(0, 1, 5), (1, 0, 5), (1, 2, 1)], 2);
    for (bound, expected) in [(6, Verdict::Sampled), (5, Verdict::Failed)] {
        map.bounds = vec![Some(bound)];
        assert_eq!(verdict(&Cabs::new().audit(&map, map.starts.clone()), Check::Bound), expected);
    }
}
