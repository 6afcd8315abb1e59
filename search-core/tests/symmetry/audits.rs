//! The audit of a canonical form.

use proptest::prelude::*;
use search_core::audit::{Audit, Check, Report, Severity};
use search_core::{AStar, Bfs, Bidirectional, Cabs, Dijkstra, Lexicographic, from_fn};

use crate::support::seeded;
use crate::wheel::{Declared, wheels};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_true_symmetry_passes(wheel in wheels(7)) {
        let wheel = wheel.declared(Declared::ByForm);
        let report = Audit::new(&wheel).heuristic().predecessors().goals().dense_index().run(wheel.starts());
        assert!(report.findings().is_empty(), "{report}");
    }
}

fn steps(&x: &i32) -> impl Iterator<Item = (i32, i32)> + use<> {
    [1, -1].into_iter().map(move |step| (step, x + step)).filter(|(_, x)| x.abs() <= 5)
}

#[track_caller]
fn assert_finds(report: &Report<i32, i32>, severity: Severity, words: &str) {
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.check(), finding.severity()), (Check::Symmetry, severity));
    assert!(finding.to_string().contains(words), "{finding}");
}

#[test]
fn a_form_that_changes_the_rules_is_an_error() {
    let line = from_fn(steps).with_goal(|x| x.abs() == 4).with_canonical(|x| x.abs());

    let report = Bfs::new().audit(&line.clone().with_goal(|&x| x == 4), [0]);
    assert_finds(&report, Severity::Error, "of -4 is 4, but only one of them is a goal");

    let walled = from_fn(|x| steps(x).filter(|&(_, x)| x != -3)).with_canonical(|x| x.abs());
    let report = Audit::without_termination(&walled).run([0]);
    assert_finds(&report, Severity::Error, "of -2 is 2, but their moves do not lead");

    let uphill = line.clone().with_cost(|_, &step, _| if step == 1 { 2 } else { 1 });
    let report = Dijkstra::new().audit(&uphill, [0]);
    assert_finds(&report, Severity::Error, "of -1 is 1, but their moves differ in cost");

    let paired = uphill.with_cost(|_, &step, _| Lexicographic(1_u32, u32::from(step == 1)));
    assert_finds(&Dijkstra::new().audit(&paired, [0]), Severity::Error, "differ in cost");

    let report = Bfs::new().audit(&line.with_canonical(|x| -x), [0]);
    assert_finds(&report, Severity::Error, "of 1 is -1, but that state has another canonical form");
}

#[test]
fn a_form_that_only_holds_forwards_is_an_error_from_both_ends() {
    // 1 and 2 have the same future, but only 2 comes after 3.
    let edges = [(3, 2), (2, 0), (1, 0)];
    let fork = from_fn(|&x: &i32| edges.into_iter().filter(move |edge| edge.0 == x))
        .with_predecessors(|&x| {
            edges.into_iter().filter(move |edge| edge.1 == x).map(|edge| (edge.0, edge.0))
        })
        .with_goal_states([0])
        .with_canonical(|&x| if x == 2 { 1 } else { x });

    assert!(Bfs::new().audit(&fork, [3]).findings().is_empty());
    assert_finds(&Bidirectional::new().audit(&fork, [3]), Severity::Error, "their predecessors");
}

#[test]
fn a_form_that_changes_an_estimate_is_a_warning_that_hides_no_error() {
    let line = from_fn(steps).with_goal(|x| x.abs() == 4).with_canonical(|x| x.abs());
    let line = line.with_heuristic(|&x| u32::from(x == 1));
    let words = "of -1 is 1, but their estimates or bounds differ";
    assert_finds(&AStar::new().audit(&line, [0]), Severity::Warning, words);
    assert_finds(&Cabs::new().audit(&line, [0]), Severity::Warning, words);
    assert_finds(&AStar::new().audit(&line.with_goal(|&x| x == 4), [0]), Severity::Error, "goal");
}
