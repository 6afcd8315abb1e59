//! The promises that depth-first searches rely on are checked, each with a shortest path.

use proptest::prelude::*;
use search_core::audit::{Audit, Check, Report, Verdict};
use search_core::{Backtracking, Bfs, IdaStar, InPlace, Successors, from_fn, from_moves};

use crate::graph::{Graph, Listed, Moved, graphs, seeded, states};

/// The one finding's check, the states on its path, and its words.
fn finding<A: std::fmt::Debug + Clone>(report: &Report<i32, A>) -> (Check, Vec<i32>, String) {
    let [finding] = report.findings() else { panic!("{report}") };
    (finding.check(), finding.path().states().to_vec(), finding.to_string())
}

#[test]
fn an_undo_that_does_not_restore_the_state_is_found() {
    // The cap loses what `undo` would need.
    let tank = from_moves(
        |_: &i32| [1, 4],
        |level, add| *level = 10.min(*level + add),
        |level, add| *level -= add,
    )
    .with_goal(|&level| level == 10);
    let (check, path, words) = finding(&Backtracking::new().audit(&tank, [0]));
    assert_eq!((check, path), (Check::Undo, vec![0, 4, 8, 10]));
    assert!(words.contains("undoing the move from 8 to 10 leaves 6"), "{words}");
}

/// It takes any step back to reverse any step forward.
struct Strides;

impl InPlace for Strides {
    type State = i32;
    type Action = i32;

    fn actions(&self, &at: &i32) -> impl IntoIterator<Item = i32> {
        [1, -1, -2].into_iter().filter(move |step| (0..5).contains(&(at + step)))
    }

    fn apply(&self, at: &mut i32, step: &i32) {
        *at += step;
    }

    fn undo(&self, at: &mut i32, step: &i32) {
        *at -= step;
    }

    fn reverses(&self, &step: &i32, &previous: &i32) -> bool {
        step < 0 && previous > 0
    }
}

#[test]
fn an_action_that_is_wrongly_said_to_reverse_another_is_found() {
    let (check, path, words) = finding(&Audit::without_termination(&Strides).run([0]));
    assert_eq!((check, path), (Check::Undo, vec![0, 1, 2]));
    assert!(
        words.contains("-2 is said to reverse the move from 1 to 2, but leads to 0"),
        "{words}"
    );
}

#[test]
fn an_updated_estimate_must_equal_a_fresh_one_but_for_rounding() {
    let road = || from_fn(|&at: &i32| [(1, at + 1), (3, at + 3)]).with_goal(|&at| at >= 7);
    let careless = road()
        .with_cost(|_, &step, _| step)
        .with_heuristic(|&at| 0.max(7 - at))
        .with_estimate_after(|_, step, h| h - step);
    let (check, path, words) = finding(&IdaStar::new().audit(&careless, [0]));
    assert_eq!((check, path), (Check::Estimates, vec![0, 3, 6, 9]));
    assert!(
        words.contains("from 6 to 9 updates the estimate to -2, but a fresh one is 0"),
        "{words}"
    );

    let rounded = road()
        .with_cost(|_, &step, _| 0.1 * f64::from(step))
        .with_heuristic(|&at| 0.1 * f64::from(0.max(7 - at)))
        .with_estimate_after(|_, &step, h| 0f64.max(h - 0.1 * f64::from(step)));
    let report = IdaStar::new().audit(&rounded, [0]);
    assert!(report.findings().is_empty(), "{report}");
}

#[test]
fn a_cycle_in_an_acyclic_model_is_found() {
    let lasso =
        from_fn(|&n: &i32| [("on", if n == 4 { 2 } else { n + 1 })]).with_goal(|_| false).acyclic();
    let (check, path, words) = finding(&Bfs::new().audit(&lasso, [0]));
    assert_eq!((check, path), (Check::Acyclicity, vec![0, 1, 2]));
    assert!(words.contains(r#"["on", "on", "on"] leads from 2 back to it"#), "{words}");
}

fn has_cycle(graph: &Graph) -> bool {
    graph.simple_paths().iter().map(states).any(|path| {
        let end = path[path.len() - 1];
        let leads_back = |to| path.contains(&to) && !graph.is_goal(end);
        graph.arcs.iter().any(|arc| arc.from == end && leads_back(arc.to))
    })
}

fn verdict<S, A>(report: &Report<S, A>, check: Check) -> Verdict {
    report.coverage().iter().find(|coverage| coverage.check() == check).unwrap().verdict()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn cycles_are_found_exactly_where_there_are_some(graph in graphs()) {
        let claimed = from_fn(|node: &usize| Vec::from_iter(Listed(&graph).successors(node)))
            .with_goal(|node| graph.goals.contains(node))
            .acyclic();
        let report = Audit::new(&claimed).run(graph.starts.clone());
        assert_eq!(verdict(&report, Check::Acyclicity) == Verdict::Failed, has_cycle(&graph));

        let moved = Moved(&graph);
        let report = Audit::new(&moved).estimates().run(graph.starts.clone());
        assert!(report.findings().is_empty(), "{report}");
    }
}
