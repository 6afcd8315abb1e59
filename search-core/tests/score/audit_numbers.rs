//! The audit's verdicts on large, small and overflowing numbers, and on cycles.

use std::fmt::Debug;

use proptest::prelude::*;
use search_core::audit::{Audit, Check, Report, Severity, Verdict};
use search_core::{
    BidirectionalDijkstra, BranchAndBound, Cabs, Cost, Dijkstra, Error, Successors, Termination,
    from_fn, within_moves,
};

use crate::roads::{Car, Roads, Scores, maps, seeded};

/// A model of arcs `(from, to, cost)`. An action is a cost.
macro_rules! arcs {
    ($arcs:expr, $goal:expr) => {{
        let arcs = $arcs;
        from_fn(move |&at: &u8| {
            arcs.into_iter().filter(move |arc| arc.0 == at).map(|arc| (arc.2, arc.1))
        })
        .with_goal_states([$goal])
        .with_cost(|_, &cost, _| cost)
    }};
}

fn failed<S, A>(report: &Report<S, A>) -> Vec<Check> {
    report.findings().iter().map(|finding| finding.check()).collect()
}

fn headline<S: Debug, A: Debug>(report: &Report<S, A>) -> String {
    report.to_string().lines().next().unwrap().into()
}

#[track_caller]
fn assert_proved<S: Debug, A: Debug>(report: &Report<S, A>) {
    assert!(report.coverage().iter().all(|check| check.verdict() == Verdict::Proved), "{report}");
}

#[test]
fn a_huge_step_elsewhere_does_not_hide_a_wrong_bound() {
    fn check<C: Cost + From<u8>>(huge: C) {
        let n = C::from;
        let arcs =
            [(0, 1, n(0)), (0, 2, n(0)), (0, 3, n(0)), (1, 4, n(50)), (2, 4, n(1)), (3, 4, huge)];
        let model = arcs!(arcs, 4).minimize().with_bound(|&at| n(if at == 2 { 100 } else { 0 }));
        assert_eq!(
            headline(&Cabs::new().audit(&model, [0])),
            format!(
                "error: the bound at 2 is 100, but [{:?}] reaches a goal from there for 1",
                n(1)
            )
        );
    }
    check(1e9_f32);
    check(1e300_f64);
    check(10_i64.pow(18));
}

#[test]
fn large_integers_are_compared_exactly() {
    const LARGE: u64 = 1 << 62;
    let bounded = |excess| {
        let model = arcs!([(0, 1, LARGE)], 1).minimize();
        Cabs::new().audit(&model.with_bound(|&at| if at == 0 { LARGE + excess } else { 0 }), [0])
    };
    assert_proved(&bounded(0));
    assert_eq!(failed(&bounded(1)), [Check::Bound]);

    // 1 is said to dominate 2.
    let dominated = |excess| {
        let model = arcs!([(0, 1, 0), (0, 2, 0), (1, 3, LARGE + excess), (2, 3, LARGE)], 3);
        let model = model.with_dominance(|&at| if at == 2 { 1 } else { at }, |a, b| a <= b);
        Dijkstra::with_dominance().audit(&model, [0])
    };
    assert_proved(&dominated(0));
    assert_eq!(failed(&dominated(1)), [Check::Dominance]);

    let mirrored = |excess| {
        let model = arcs!([(0, 1, LARGE)], 1)
            .with_predecessors(|&at| (at == 1).then_some((LARGE + excess, 0)));
        BidirectionalDijkstra::new().audit(&model, [0])
    };
    assert_proved(&mirrored(0));
    assert_eq!(failed(&mirrored(1)), [Check::Predecessors]);
}

#[test]
fn a_bound_that_is_off_by_rounding_error_is_accepted() {
    // Take or leave three items of 0.1. At the end the bound is -5e-17, even if none was taken.
    let items = from_fn(|&(next, taken): &(u8, u8)| {
        [(0.1, (next + 1, taken + 1)), (0.0, (next + 1, taken))]
    })
    .with_goal(|&(next, _)| next == 3)
    .with_cost(|_, &profit, _| profit)
    .maximize()
    .with_bound(|&(next, _)| 0.3 - 0.1 * f64::from(next));
    assert_proved(&Cabs::new().audit(&items, [(0, 0)]));
}

#[test]
fn a_score_that_overflows_on_any_path_is_found() {
    let fork = || arcs!([(0, 1, 1_u8), (0, 1, 200), (1, 2, 100)], 2);
    assert_eq!(Cabs::new().run(&fork().maximize(), 0), Err(Error::CostOverflow));
    assert_eq!(BranchAndBound::new().run(&fork().minimize(), 0), Err(Error::CostOverflow));
    for model in [fork().maximize(), fork().minimize()] {
        let report = BranchAndBound::new().audit(&model, [0]);
        assert_eq!(failed(&report), [Check::Scores]);
        assert_eq!(report.findings()[0].path().actions(), [200, 100]);
    }
    let fits = arcs!([(0, 1, 100_u8), (0, 1, 200), (1, 2, 55)], 2).maximize();
    assert_proved(&Cabs::new().audit(&fits, [0]));
}

#[test]
fn a_score_that_overflows_with_its_bound_is_found() {
    let model = |bound| {
        let model = arcs!([(0, 1, 200_u8), (1, 2, 1)], 2).maximize();
        model.with_bound(move |&at| [255, bound, 0][usize::from(at)])
    };
    assert_proved(&Cabs::new().audit(&model(55), [0]));
    assert_eq!(Cabs::new().run(&model(56), 0), Err(Error::CostOverflow));
    assert_eq!(
        headline(&Cabs::new().audit(&model(56), [0])),
        "error: the score overflows when the bound at 1 adds 56 to a score of 200"
    );
}

#[test]
fn a_tie_that_rounding_breaks_is_no_fault_of_dominance() {
    // In the second case the longer route is really cheaper, but the large step absorbs the gain.
    for (step, last) in [(10.0, 0.7), (1e12, 0.699_999)] {
        let (a, b, c) = ((3, 5, 0.8), (3, 4, 0.1), (4, 5, last));
        for [a, b, c] in [[a, b, c], [b, c, a]] {
            let model = arcs!([(0, 2, 1.0), (0, 1, 1.0), (1, 2, 1.0), (2, 3, step), a, b, c], 5);
            assert_proved(&Dijkstra::with_dominance().audit(&within_moves(&model, 4), [(0, 0)]));
        }
    }
}

#[test]
fn a_float_route_that_ties_but_is_longer_is_a_fault_of_dominance() {
    let chain = arcs!([(0, 1, 0.0), (1, 2, 0.5), (0, 2, 9.0)], 2)
        .with_dominance(|&at| at / 2, |a, b| a <= b);
    assert_eq!(failed(&Dijkstra::with_dominance().audit(&chain, [0])), [Check::Dominance]);
}

#[test]
fn an_improving_cycle_is_reported_to_the_searches_that_it_breaks() {
    let plain = || {
        arcs!([(0, 2, 2), (0, 1, 2), (2, 3, 3), (1, 3, 7), (3, 2, -40), (2, 4, 1)], 4).minimize()
    };
    let model = plain().with_dominance(|&at| at, |_, _| true);
    for report in [
        BranchAndBound::with_dominance().audit(&model, [0]),
        Cabs::with_dominance().audit(&model, [0]),
        Cabs::new().audit(&plain(), [0]),
    ] {
        assert_eq!(
            headline(&report),
            "error: [3, -40] leads from 2 back to it for -37, so each round improves the score"
        );
    }
    for report in [
        Audit::new(&model).dominance().objective().run([0]),
        Cabs::new().max_depth(9).audit(&plain(), [0]),
    ] {
        assert_eq!(failed(&report), [Check::ImprovingCycles]);
        assert_eq!(report.findings()[0].severity(), Severity::Warning);
    }
    assert_eq!(failed(&BranchAndBound::new().audit(&plain(), [0])), []);
}

#[test]
fn a_cycle_that_gains_only_by_rounding_is_accepted() {
    let ring = arcs!([(0, 1, 0.1), (1, 2, 0.2), (2, 0, -0.3), (2, 3, 1.0)], 3).maximize();
    assert_proved(&Cabs::new().audit(&ring, [0]));
}

/// Tries every path that begins with `path`, whose states each have the loss so far.
fn has_improving_cycle(map: &Roads, path: &[(Car, i32)]) -> bool {
    let (car, loss) = path[path.len() - 1];
    !map.is_terminal(&car)
        && map.successors(&car).into_iter().any(|(road, next)| {
            let loss = loss + map.loss(road.score);
            match path.iter().find(|(earlier, _)| *earlier == next) {
                Some(&(_, earlier)) => loss < earlier,
                None => has_improving_cycle(map, &[path, &[(next, loss)]].concat()),
            }
        })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_improving_cycle_is_found_exactly_when_there_is_one(map in maps(Scores::Any)) {
        let has_cycle = map.starts.iter().any(|&start| has_improving_cycle(&map, &[(start, 0)]));
        let report = Cabs::new().audit(&map, map.starts.clone());
        let check = report.coverage().iter().find(|it| it.check() == Check::ImprovingCycles);
        let expected = if has_cycle { Verdict::Failed } else { Verdict::Proved };
        assert_eq!(check.unwrap().verdict(), expected, "{report}");
    }
}
