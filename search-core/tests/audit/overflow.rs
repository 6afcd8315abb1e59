//! Sums that do not fit their type.

use search_core::audit::{Check, Verdict};
use search_core::{AStar, Dijkstra, Error, Greedy, from_fn};

use crate::{assert_all, headline, only, verdict};

#[test]
fn costs_that_overflow_on_the_way_to_the_goal_are_found() {
    let chain = |goal| {
        from_fn(|&n: &u8| [((), n + 1)]).with_goal(move |&n| n == goal).with_cost(|_, _, _| 100u8)
    };
    assert_all(&Dijkstra::new().audit(&chain(2), [0]), Verdict::Proved);
    let report = Dijkstra::new().audit(&chain(5), [0]);
    let finding = only(&report, Check::Costs);
    assert_eq!(finding.path().states(), [0, 1, 2, 3]);
    assert_eq!(
        headline(finding),
        "error: the move from 2 to 3 adds 100 to a cost of 200, which overflows"
    );
}

#[test]
fn costs_that_overflow_only_beyond_the_cheapest_goal_are_neither_a_fault_nor_proved() {
    let line = from_fn(|&n: &i32| [((), n + 1), ((), (n - 1).max(-300))])
        .with_goal(|&n| n == 5)
        .with_cost(|_, _, _| 1u8);
    let report = Dijkstra::new().audit(&line, [0]);
    assert_eq!((report.findings().len(), report.stop_reason()), (0, None));
    assert_eq!(verdict(&report, Check::Costs), Verdict::Sampled);
}

#[test]
fn a_dear_way_is_not_blamed_while_a_cheaper_one_may_be_unexplored() {
    let roads = [(0, 1, 200u8), (1, 2, 100), (0, 3, 1), (3, 4, 1), (4, 5, 1), (5, 1, 1)];
    let model = from_fn(|&at: &u8| {
        roads.iter().filter(move |road| road.0 == at).map(|road| (road.2, road.1))
    });
    let model = model.with_goal(|&at| at == 2).with_cost(|_, &cost, _| cost);
    assert_all(&Dijkstra::new().max_depth(2).audit(&model, [0]), Verdict::Sampled);
    assert_all(&Dijkstra::new().audit(&model, [0]), Verdict::Proved);
}

#[test]
fn an_estimate_that_cannot_be_added_is_found_for_the_searches_that_add_it() {
    let fork = from_fn(|&n: &u8| if n == 0 { vec![((), 1), ((), 2)] } else { vec![] })
        .with_goal(|&n| n == 2)
        .with_heuristic(|&n| if n == 1 { u32::MAX } else { 0 });
    assert_eq!(AStar::new().run(&fork, 0), Err(Error::CostOverflow));
    assert_eq!(only(&AStar::new().audit(&fork, [0]), Check::Estimates).path().states(), [0, 1]);
    assert_all(&Greedy::new().audit(&fork, [0]), Verdict::Proved);
}
