use search_core::grid::{Direction, Grid};
use search_core::{Bfs, Dijkstra, Error, Reason, StepCost, from_fn, reversed};

use crate::graph::Graph;

/// The least cost of a walk from `start` to its first goal, by trying every walk.
fn cheapest(graph: &Graph, start: usize, cost: impl Fn(usize, usize) -> u32) -> Option<u32> {
    let walks = graph.walks(start, graph.len() - 1, false).into_iter();
    let solutions = walks.filter(|walk| graph.is_goal(walk[walk.len() - 1]));
    solutions.map(|walk| walk.windows(2).map(|pair| cost(pair[0], pair[1])).sum()).min()
}

#[test]
fn distances_to_goals_agree_with_brute_force() {
    for graph in Graph::samples() {
        let price = |from: usize, to| {
            let moves = graph.moves[from].iter().filter(|step| step.1 == to);
            moves.map(|(weight, _)| graph.step_cost(&from, weight, &to)).min().unwrap()
        };
        let by_moves = Bfs::new().start(&graph, [0]).distances_to_goals().unwrap();
        let by_cost = Dijkstra::dense().start(&graph, [0]).distances_to_goals().unwrap();
        let reached = graph.walks(0, graph.len() - 1, false).concat();
        for state in 0..graph.len() {
            let (moves, cost) = (cheapest(&graph, state, |_, _| 1), cheapest(&graph, state, price));
            let is_reached = reached.contains(&state);
            assert_eq!(by_moves.get(&graph, &state), is_reached.then_some(&moves), "{graph:?}");
            assert_eq!(by_cost.get(&graph, &state), is_reached.then_some(&cost), "{graph:?}");
            if !is_reached {
                continue;
            }
            assert_eq!(by_moves.best_path(&graph, state).map(|path| path.cost()), moves);
            let path = by_cost.best_path(&graph, state);
            assert_eq!(path.as_ref().map(|path| path.cost()), cost, "{state} of {graph:?}");
            assert!(path.is_none_or(|path| graph.is_goal(*path.end())));

            let is_best = |&&(weight, to): &&(i32, usize)| {
                let step = graph.step_cost(&state, &weight, &to);
                !graph.is_goal(state)
                    && cost.is_some()
                    && cheapest(&graph, to, price).map(|rest| rest + step) == cost
            };
            assert!(
                by_cost
                    .best_moves(&graph, &state)
                    .eq(graph.moves[state].iter().filter(is_best).copied())
            );
        }
    }
}

#[test]
fn a_canonical_form_gives_real_moves_for_any_state() {
    // Get three steps away from zero, on either side.
    let line = from_fn(|&x: &i32| [('+', x + 1), ('-', x - 1)])
        .with_goal(|x| x.abs() == 3)
        .with_canonical(|x| x.abs());
    let table = Bfs::new().start(&line, [-1]).distances_to_goals().unwrap();
    assert_eq!(Vec::from_iter(table.iter()).len(), 4);
    assert_eq!((table.at_start(), table.get(&line, &-2)), (Some(&Some(2)), Some(&Some(1))));
    assert_eq!(table.best_path(&line, -1).unwrap().states(), [-1, -2, -3]);
    assert_eq!(table.best_moves(&line, &0).count(), 2);
}

#[test]
fn no_limit_leaves_a_table_with_false_traps() {
    let line = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 9);
    let limited = [
        (Bfs::new().max_states(5), Reason::States),
        (Bfs::new().max_depth(5), Reason::Depth),
        (Bfs::new().max_cost(5), Reason::Cost),
        (Bfs::new().max_memory(5), Reason::Memory),
    ];
    for (mut bfs, reason) in limited {
        assert_eq!(bfs.start(&line, [0]).distances_to_goals().err(), Some(Error::Stopped(reason)));
    }
}

#[test]
fn distances_in_the_reversed_model_lead_to_the_goal() {
    let heights =
        Grid::from_fn([7, 9], |[row, column]| (row * row + 3 * column * row + column) % 5);
    let climb = heights
        .walk(Direction::ALL, |from, to| heights[to] <= heights[from] + 2)
        .with_cost(|&from, _, &to| (3 * heights[from] + heights[to]) as u32)
        .with_goal(|&at| at == [3, 4]);
    let field =
        Dijkstra::dense().start(&reversed(&climb), [[3, 4]]).distances().unwrap().into_owned();
    for (at, _) in heights.iter() {
        let moves = |&from: &[usize; 2]| {
            let near = heights.neighbours(from, Direction::ALL).map(|(_, to)| to);
            let open = near.filter(|&to| heights[to] <= heights[from] + 2);
            Vec::from_iter(open.map(|to| (to, (3 * heights[from] + heights[to]) as u32)))
        };
        let least = pathfinding::prelude::dijkstra(&at, moves, |&at| at == [3, 4]);
        assert_eq!(field.get(&at), least.map(|(_, cost)| cost));
    }
}
