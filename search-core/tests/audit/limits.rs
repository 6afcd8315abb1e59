//! The checks keep to the budget, and their work grows as the space does.

use std::cell::Cell;
use std::time::Duration;

use search_core::audit::{Audit, Check, Verdict};
use search_core::{Bidirectional, Budget, Cancel, Dijkstra, Reason, from_fn};

use crate::{assert_all, only, verdict};

#[test]
fn the_cancel_flag_ends_an_audit_within_one_state_at_any_moment() {
    let (flag, calls, cancel_at) = (Cancel::new(), Cell::new(0), Cell::new(usize::MAX));
    let call = || {
        if calls.replace(calls.get() + 1) == cancel_at.get() {
            flag.cancel();
        }
    };
    let line = from_fn(|&n: &u8| (call(), [((), n + 1)]).1)
        .with_predecessors(|&n| (call(), n.checked_sub(1).map(|before| ((), before))).1)
        .with_goal_states([12])
        .with_cost(|_, _, _| (call(), 0.1).1)
        .with_heuristic(|&n| (call(), 0.1 * f64::from(12 - n)).1);
    let audit = Audit::new(&line).heuristic().predecessors().goals();
    let audit = audit.budget(Budget::new().cancel_on(&flag));
    assert_all(&audit.run([0]), Verdict::Proved);

    for moment in 0..calls.get() {
        flag.reset();
        calls.set(0);
        cancel_at.set(moment);
        let report = audit.run([0]);
        assert!(calls.get() <= moment + 5, "{} calls for a flag at {moment}", calls.get());
        assert_eq!((report.findings().len(), report.stop_reason()), (0, Some(Reason::Cancelled)));
        assert_eq!(verdict(&report, Check::Goals), Verdict::Sampled);
    }
}

#[test]
fn a_check_that_turns_slow_ends_at_the_deadline_and_counts_what_it_saw() {
    let calls = Cell::new(0);
    let line = from_fn(|&n: &u8| [((), n + 1)]).with_goal(|&n| n == 250).with_cost(|_, _, _| {
        calls.set(calls.get() + 1);
        std::thread::sleep(Duration::from_millis(20));
        1u32
    });
    let report = Dijkstra::new().timeout(Duration::from_millis(200)).audit(&line, [0]);
    assert!(calls.get() <= 11, "{} calls", calls.get());
    assert_eq!(verdict(&report, Check::Costs), Verdict::Sampled);
    assert_eq!(report.stop_reason(), Some(Reason::Time));
    assert!(report.coverage()[2].states() <= calls.get() + 1, "{report}");
}

#[test]
fn the_work_is_linear_in_the_moves_of_a_state() {
    const SPOKES: u32 = 2_000;
    let audit = |forgotten: u32| {
        let listed = Cell::new(0);
        let neighbours = |&n: &u32| {
            let ends = if n == 0 { 1..SPOKES + 1 } else { 0..1 };
            ends.map(|end| ((), end)).inspect(|_| listed.set(listed.get() + 1))
        };
        let star = from_fn(neighbours)
            .with_predecessors(|n| neighbours(n).filter(|&(_, end)| end != forgotten))
            .with_goal_states([SPOKES]);
        let report = Bidirectional::new().audit(&star, [0]);
        assert!(listed.get() < 40 * SPOKES, "{} moves were listed", listed.get());
        report
    };
    assert_all(&audit(u32::MAX), Verdict::Proved);
    assert_eq!(only(&audit(700), Check::Predecessors).path().states(), [0, 700, 0]);
}
