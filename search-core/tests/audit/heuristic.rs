//! Costs and estimates.

use search_core::audit::{Audit, Check, Severity, Verdict};
use search_core::{AStar, Budget, Dijkstra, Heuristic, Successors, Termination, UnitCost, from_fn};

use crate::road::Move::{Leap, Step};
use crate::road::{Road, SOUND};
use crate::{assert_all, headline, only, verdict};

const INVALID: [f64; 3] = [-1.0, f64::NAN, f64::INFINITY];

#[test]
fn a_negative_nan_or_infinite_cost_is_found() {
    for bad in INVALID {
        let chain = from_fn(|&n: &u8| [((), n + 1)])
            .with_goal(|&n| n == 5)
            .with_cost(|&from, _, _| if from == 2 { bad } else { 1.0 })
            .with_heuristic(|&n| f64::from(5 - n));
        let report = Audit::new(&chain).heuristic().run([0]);
        let finding = only(&report, Check::Costs);
        assert_eq!(finding.path().states(), [0, 1, 2, 3]);
        assert_eq!(headline(finding), format!("error: the move from 2 to 3 costs {bad}"));
    }
}

#[test]
fn a_bad_cost_on_a_move_to_a_known_state_is_found() {
    let cost = |from, action| if (from, action) == (2, Step) { -1.0 } else { 3.0 };
    let report = Road { cost, ..SOUND }.audit();
    assert_eq!(only(&report, Check::Costs).path().actions(), [Step; 3]);
}

#[test]
fn a_negative_nan_or_infinite_estimate_is_found() {
    for bad in INVALID {
        let chain = from_fn(|&n: &u8| [((), n + 1)])
            .with_goal(|&n| n == 5)
            .with_cost(|_, _, _| 1.0)
            .with_heuristic(|&n| if n == 2 { bad } else { 0.0 });
        let report = Audit::new(&chain).heuristic().run([0]);
        let finding = only(&report, Check::Estimates);
        assert_eq!(headline(finding), format!("error: the estimate at 2 is {bad}"));
    }
}

#[test]
fn an_estimate_above_zero_at_a_goal_is_found() {
    let report = Road { estimate: |at| f64::from(10 - at).max(0.5), ..SOUND }.audit();
    assert_eq!(only(&report, Check::ZeroAtGoal).path().actions(), [Step, Leap, Leap, Leap]);
}

#[test]
fn an_overestimate_is_found_with_the_cheaper_path() {
    let report = Road { estimate: |at| if at == 6 { 5.5 } else { 0.0 }, ..SOUND }.audit();
    let finding = only(&report, Check::Admissibility);
    assert_eq!(finding.path().actions(), [Leap, Leap]);
    assert_eq!(
        headline(finding),
        "error: the estimate at 6 is 5.5, but [Leap, Step] reaches a goal from there for 5"
    );
}

#[test]
fn inconsistency_alone_is_a_warning() {
    let report = Road { estimate: |at| if at == 3 { 7.0 } else { 0.0 }, ..SOUND }.audit();
    let finding = only(&report, Check::Consistency);
    assert_eq!(finding.path().actions(), [Leap, Step]);
    assert_eq!(finding.severity(), Severity::Warning);
    assert!(!report.has_errors());
    assert_eq!(verdict(&report, Check::Admissibility), Verdict::Proved);
}

#[test]
fn no_overestimate_is_claimed_without_a_path_to_a_goal() {
    let far = from_fn(|&n: &u32| [((), n + 1)])
        .with_goal(|&n| n == 1_000)
        .with_heuristic(|&n| 2 * (1_000 - n));
    let report = AStar::new().max_states(100).audit(&far, [0]);
    only(&report, Check::Consistency);
    assert_eq!(verdict(&report, Check::Admissibility), Verdict::Sampled);
}

#[test]
fn an_overestimate_is_found_in_a_sample_of_an_endless_space() {
    let line = from_fn(|&n: &i64| [((), n + 1), ((), n - 1)])
        .with_goal(|&n| n == 3)
        .with_heuristic(|&n| 2 * n.abs_diff(3) as u32);
    let report = Audit::new(&line).heuristic().budget(Budget::new().max_states(50)).run([0]);
    assert!(only(&report, Check::Admissibility).path().is_empty());
}

#[test]
fn a_dead_end_is_a_goal_only_if_the_model_says_so() {
    struct Corridor {
        end_is_goal: bool,
    }

    impl Successors for Corridor {
        type State = u8;
        type Action = ();

        fn successors(&self, &at: &u8) -> impl IntoIterator<Item = ((), u8)> {
            (at < 3).then_some(((), at + 1))
        }
    }

    impl Termination for Corridor {
        fn is_terminal(&self, _: &u8) -> bool {
            false
        }

        fn dead_ends_are_terminal(&self) -> bool {
            self.end_is_goal
        }
    }

    impl UnitCost for Corridor {}

    impl Heuristic for Corridor {
        fn estimate(&self, _: &u8) -> u32 {
            1
        }
    }

    let audit = |end_is_goal| AStar::new().audit(&Corridor { end_is_goal }, [0]);
    assert_eq!(only(&audit(true), Check::ZeroAtGoal).path().end(), &3);
    assert_all(&audit(false), Verdict::Proved);
}

#[test]
fn nothing_beyond_a_goal_is_asked_for() {
    let chain = from_fn(|&n: &u8| if n < 3 { [((), n + 1)] } else { panic!("beyond the goal") })
        .with_goal(|&n| n == 3)
        .with_heuristic(|&n| u32::from(3 - n));
    assert_all(&AStar::new().audit(&chain, [0]), Verdict::Proved);
}

#[test]
fn rounding_over_a_long_path_is_tolerated_but_one_percent_is_not() {
    let audit = |factor: f32| {
        let chain = from_fn(|&n: &u16| [((), n + 1)])
            .with_goal(|&n| n == 3_000)
            .with_cost(|_, _, _| 0.1f32)
            .with_heuristic(|&n| factor * (300.0 - f32::from(n) * 0.1).abs());
        AStar::new().audit(&chain, [0])
    };
    assert_all(&audit(1.0), Verdict::Proved);
    only(&audit(1.01), Check::Admissibility);
}

#[test]
fn an_estimate_that_rounding_keeps_from_zero_is_tolerated() {
    let chain = from_fn(|&n: &u8| [((), n + 1)])
        .with_goal(|&n| n == 3)
        .with_cost(|_, _, _| 0.1)
        .with_heuristic(|&n| (0.3 - f64::from(n) * 0.1).abs());
    assert!(chain.estimate(&3) > 0.0);
    assert_all(&AStar::new().audit(&chain, [0]), Verdict::Proved);
}

#[test]
fn integers_are_exact() {
    const STEP: u64 = 1 << 61;
    let audit = |excess: u64| {
        let chain = from_fn(|&n: &u8| [((), n + 1)])
            .with_goal(|&n| n == 4)
            .with_cost(|_, _, _| STEP)
            .with_heuristic(|&n| if n < 4 { STEP + excess } else { 0 });
        AStar::new().audit(&chain, [0])
    };
    assert_all(&audit(0), Verdict::Proved);
    assert_eq!(only(&audit(1), Check::Admissibility).path().end(), &3);
}

#[test]
fn an_overestimate_is_found_exactly_when_dijkstra_beats_an_estimate() {
    let mut overestimating = 0;
    for seed in 0..300u64 {
        let random = |a: u64, b: u64| {
            let mixed = (seed << 16 | a << 8 | b).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40
        };
        let graph = from_fn(|&n: &u64| [0, 1, 2].map(|i| (random(n, i) % 6, random(n, i + 3) % 9)))
            .with_goal(|&n| n == 8)
            .with_cost(|_, &cost, _| cost)
            .with_heuristic(|&n| if n == 8 { 0 } else { random(n, 7) % 3 });
        let is_beaten = |n| {
            let path = Dijkstra::new().run(&graph, n).unwrap().found();
            path.is_some_and(|path| path.cost() < graph.estimate(&n))
        };
        let report = AStar::new().audit(&graph, 0..9);
        assert_eq!(report.has_errors(), (0..9).any(is_beaten), "seed {seed}: {report}");
        overestimating += u32::from(report.has_errors());
    }
    assert!((30..270).contains(&overestimating), "{overestimating} is too one-sided");
}
