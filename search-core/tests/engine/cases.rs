//! One table of cases, run against every algorithm and store.

use search_core::Outcome;

use crate::support::{Graph, Promise};

struct Case {
    name: &'static str,
    graph: Graph,
    /// The fewest moves and the least cost, if there is a path.
    optimum: Option<(u32, u32)>,
}

fn cases() -> Vec<Case> {
    let case = |name, graph, optimum| Case { name, graph, optimum };
    let line = || Graph::chain(&[2, 3, 4]);
    let fork = || Graph::new(5, [(0, 1, 1), (1, 2, 1), (0, 3, 7)]);
    vec![
        case("a line", line(), Some((3, 9))),
        case("exact estimates", line().estimating(&[9, 7, 4, 0]), Some((3, 9))),
        case("a lone goal", Graph::new(1, []), Some((0, 0))),
        case("a lone start", Graph::new(2, []), None),
        case("no start", line().starting_at(&[]), None),
        case("no goal", line().ending_at(&[]), None),
        case("a start given twice", line().starting_at(&[1, 1]), Some((2, 7))),
        case("a later start is nearer", line().starting_at(&[0, 2]), Some((1, 4))),
        case("a later start is a goal", line().starting_at(&[0, 3]), Some((0, 0))),
        case("a goal before a goal", line().ending_at(&[3, 1]), Some((1, 2))),
        case("an edge the wrong way", Graph::new(2, [(1, 0, 1)]), None),
        case("a cycle with no exit", Graph::new(4, [(0, 1, 1), (1, 2, 1), (2, 0, 1)]), None),
        case("a free cycle with no exit", Graph::new(4, [(0, 1, 0), (1, 2, 0), (2, 0, 0)]), None),
        case("free moves", Graph::chain(&[0, 0, 0]), Some((3, 0))),
        case("a free self-loop", Graph::new(2, [(0, 0, 0), (0, 1, 5)]), Some((1, 5))),
        case("parallel edges", Graph::new(2, [(0, 1, 3), (0, 1, 2), (0, 1, 4)]), Some((1, 2))),
        case("a cheap detour", Graph::new(3, [(0, 2, 9), (0, 1, 1), (1, 2, 1)]), Some((1, 2))),
        case("a dear detour", Graph::new(3, [(0, 1, 5), (1, 2, 5), (0, 2, 1)]), Some((1, 1))),
        case("the dearest path that fits", Graph::chain(&[u32::MAX - 1, 1]), Some((2, u32::MAX))),
        case("dead ends that are no goals", fork(), None),
        case("dead ends that are goals", fork().ending_at_dead_ends(), Some((1, 2))),
        case(
            "a goal before a dead end",
            line().ending_at(&[1]).ending_at_dead_ends(),
            Some((1, 2)),
        ),
        case("the start is a dead end", Graph::new(2, []).ending_at_dead_ends(), Some((0, 0))),
        case("a self-loop is no dead end", Graph::new(2, [(0, 0, 1)]).ending_at_dead_ends(), None),
    ]
}

#[test]
fn every_algorithm_keeps_its_promise_on_every_case() {
    each_search!(|mut search, about| {
        for Case { name, graph, optimum } in cases() {
            let outcome = search.start(&graph, graph.starts()).resume().unwrap();
            match (outcome, optimum) {
                (Outcome::Found(path), Some((moves, cost))) => {
                    about.replay(&graph, &path);
                    assert!(graph.is_solved_by(&path), "{name}");
                    let least = if about.counts_moves { moves } else { cost };
                    assert!(about.promise.allows(path.cost(), least), "{name}: {path:?}");
                }
                (Outcome::Exhausted, None) => {}
                (Outcome::Exhausted, Some(_)) if about.promise == Promise::Nothing => {}
                (outcome, _) => panic!("{name}: {outcome:?}"),
            }
        }
    });
}

#[test]
fn a_loop_at_the_start_hides_nothing_behind_a_limit() {
    let graph = Graph::new(2, [(0, 0, 5)]);
    each_search!(|search, about| {
        if !about.is("Walk") && !about.is("Bidirectional") {
            assert_eq!(search.max_cost(0).run(&graph, 0), Ok(search_core::Outcome::Exhausted));
        }
    });
}
