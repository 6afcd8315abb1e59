//! Budgets, coverage and prose.

use std::time::Duration;

use search_core::audit::{Audit, Check, Report, Verdict};
use search_core::{AStar, Bfs, Budget, Cancel, Reason, from_fn};

use crate::road::{Road, SOUND};
use crate::{assert_all, checks, only};

fn audit_endless(budget: Budget) -> Report<u64, ()> {
    let endless = from_fn(|&n: &u64| [((), n + 1), ((), n + 2)]).with_goal(|_| false);
    Bfs::new().budget(budget).audit(&endless, [0])
}

#[test]
fn a_sound_model_is_proved_on_every_check() {
    let report = SOUND.audit();
    assert_all(&report, Verdict::Proved);
    assert_eq!((report.coverage().len(), report.stop_reason()), (10, None));
}

#[test]
fn an_endless_space_is_sampled_on_the_default_budget() {
    let report = audit_endless(Budget::new());
    assert_all(&report, Verdict::Sampled);
    assert_eq!(report.coverage()[0].states(), 100_000);
    assert!(report.to_string().ends_with("explored: the budget of states ran out."), "{report}");
}

#[test]
fn each_limit_ends_the_exploration() {
    let cancelled = Cancel::new();
    cancelled.cancel();
    for (budget, reason, states) in [
        (Budget::new().max_states(0), Reason::States, 0..=0),
        (Budget::new().max_states(50), Reason::States, 50..=50),
        (Budget::new().max_depth(3), Reason::Depth, 7..=7),
        (Budget::new().max_memory(10_000), Reason::Memory, 1..=1_000),
        (Budget::new().timeout(Duration::ZERO), Reason::Time, 0..=1),
        (Budget::new().cancel_on(&cancelled), Reason::Cancelled, 0..=0),
    ] {
        let report = audit_endless(budget);
        assert_all(&report, Verdict::Sampled);
        assert_eq!(report.stop_reason(), Some(reason));
        assert!(states.contains(&report.coverage()[0].states()), "{report}");
    }
}

#[test]
fn a_budget_that_just_holds_the_space_proves_it() {
    assert_all(&AStar::new().max_states(11).audit(&SOUND, [0]), Verdict::Proved);
    assert_all(&AStar::new().max_states(10).audit(&SOUND, [0]), Verdict::Sampled);
}

#[test]
fn a_path_leads_from_the_nearest_start() {
    let road = Road { estimate: |at| if at == 8 { -1.0 } else { 0.0 }, ..SOUND };
    let report = AStar::new().audit(&road, [0, 5, 0]);
    assert_eq!(only(&report, Check::Estimates).path().states(), [5, 8]);
}

#[test]
fn checks_that_need_goals_are_left_out_where_there_are_none() {
    let report = Audit::without_termination(&SOUND).heuristic().run([0]);
    let expected =
        [Check::EqAndHash, Check::Determinism, Check::Costs, Check::Estimates, Check::Consistency];
    assert_eq!(checks(&report), expected);
}

#[test]
fn a_long_path_needs_little_stack_and_prints_short() {
    let audit = || {
        let chain = from_fn(|&n: &u32| [('+', n + 1)])
            .with_goal(|&n| n == 90_000)
            .with_heuristic(|&n| if n == 45_000 { 45_001 } else { 0 });
        AStar::new().audit(&chain, [0])
    };
    let report = std::thread::Builder::new().stack_size(256 << 10).spawn(audit).unwrap();
    let report = report.join().unwrap();
    let finding = only(&report, Check::Admissibility);
    assert_eq!(finding.path().len(), 45_000);
    assert!(finding.to_string().contains("'+'], 44960 more, then ['+'"));
    assert!(finding.to_string().len() < 1_000);
}

#[test]
fn a_report_gives_the_fault_the_path_the_remedy_and_the_coverage() {
    let road = Road { estimate: |at| if at == 7 { 4.0 } else { 0.0 }, ..SOUND };
    let expected = "\
error: the estimate at 7 is 4, but [Leap] reaches a goal from there for 3
  path: [Step, Leap, Leap] from the start 0
  help: lower the estimate, or a search may return a path that is not the cheapest

proved   Eq and Hash agree (11 states)
proved   moves are the same on every call (11 states)
proved   costs are valid (11 states)
proved   estimates are valid (11 states)
proved   the heuristic is zero at goals (1 state)
failed   the heuristic never overestimates
skipped  the heuristic is consistent
Every reachable state was explored.";
    assert_eq!(AStar::new().audit(&road, [0]).to_string(), expected);
}
