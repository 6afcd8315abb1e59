//! Predecessors and listed goals.

use search_core::audit::{Audit, Check, Verdict};
use search_core::{Bidirectional, from_fn};

use crate::road::Move::{Leap, Step};
use crate::road::{Road, SOUND};
use crate::{assert_all, headline, only};

#[test]
fn a_missing_predecessor_is_found() {
    let predecessors = |at| if at == 4 { vec![(Leap, 1)] } else { (SOUND.predecessors)(at) };
    let report = Road { predecessors, ..SOUND }.audit();
    let finding = only(&report, Check::Predecessors);
    assert_eq!(finding.path().actions(), [Leap, Step]);
    assert_eq!(headline(finding), "error: 3 has a move to 4, but is not among its predecessors");
}

#[test]
fn a_predecessor_with_no_such_move_is_found() {
    let predecessors = |at| {
        let mut moves = (SOUND.predecessors)(at);
        moves.extend((at == 6).then_some((Leap, 2)));
        moves
    };
    let report = Road { predecessors, ..SOUND }.audit();
    let finding = only(&report, Check::Predecessors);
    assert_eq!(finding.path().actions(), [Leap, Leap]);
    assert_eq!(
        headline(finding),
        "error: 2 is listed as a predecessor of 6, by Leap, but has no move to it"
    );
}

#[test]
fn a_false_predecessor_that_no_start_leads_to_is_found_from_the_goal() {
    let walled = from_fn(|&n: &u8| (n != 2).then_some((n, n + 1)))
        .with_predecessors(|&n| n.checked_sub(1).map(|before| (before, before)))
        .with_goal_states([5]);
    let report = Bidirectional::new().audit(&walled, [0]);
    let finding = only(&report, Check::Predecessors);
    assert_eq!(finding.path().states(), [3, 4, 5]);
    assert!(finding.to_string().contains("path: [3, 4] from there to the goal 5"), "{finding}");
}

#[test]
fn a_move_from_a_goal_is_not_held_against_the_predecessors() {
    let ring = from_fn(|&n: &u8| (n != 3).then_some(((), n + 1)))
        .with_predecessors(|&n| [((), (n + 3) % 4)])
        .with_goal_states([3]);
    assert_all(&Bidirectional::new().audit(&ring, [0]), Verdict::Proved);
}

#[test]
fn actions_need_no_equality() {
    #[derive(Clone, Debug)]
    struct Opaque;

    let ring = from_fn(|&n: &u8| [(Opaque, (n + 1) % 4)]);
    let ring = ring.with_predecessors(|&n| [(Opaque, (n + 3) % 4)]);
    assert_all(&Audit::without_termination(&ring).predecessors().run([0]), Verdict::Proved);
}

#[test]
fn an_index_is_checked_on_states_that_only_lead_to_the_goal() {
    let road = Road { index: |at| if at == 2 { 9 } else { at as usize }, ..SOUND };
    assert_all(&Audit::new(&road).dense_index().run([5]), Verdict::Proved);
    let report = Bidirectional::dense().audit(&road, [5]);
    let finding = only(&report, Check::DenseIndex);
    assert_eq!(headline(finding), "error: 2 and 9 differ, but both have the index 9");
}

#[test]
fn a_goal_that_is_not_listed_is_found() {
    let report = Road { goals: &[], ..SOUND }.audit();
    assert_eq!(only(&report, Check::Goals).path().end(), &10);
}

#[test]
fn a_listed_goal_that_is_not_terminal_is_found_even_out_of_reach() {
    let road = Road { goals: &[10, 4], ..SOUND };
    assert_eq!(only(&road.audit(), Check::Goals).path().actions(), [Step, Leap]);
    let report = Audit::new(&road).goals().run([5]);
    assert_eq!(only(&report, Check::Goals).path().states(), [4]);
}

#[test]
fn a_predecessor_whose_action_has_another_cost_is_found() {
    for (action, at, costs) in
        [(Leap, 1, "0 to 1 costs 2, but 3"), (Step, 3, "0 to 3 costs 3, but 2")]
    {
        let predecessors = match action {
            Leap => |at| if at == 1 { vec![(Leap, 0)] } else { (SOUND.predecessors)(at) },
            Step => {
                |at| if at == 3 { vec![(Step, 2), (Step, 0)] } else { (SOUND.predecessors)(at) }
            }
        };
        let road = Road { predecessors, ..SOUND };
        let report = road.audit();
        let finding = only(&report, Check::Predecessors);
        assert_eq!(finding.path().states(), [0, at]);
        assert_eq!(headline(finding), format!("error: the move from {costs} as a predecessor"));
        assert_all(&Bidirectional::new().audit(&road, [0]), Verdict::Proved);
    }
}
