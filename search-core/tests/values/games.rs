use search_core::GameValue::{self, Drawn, Lost, Won};
use search_core::{Bfs, Dfs, Dijkstra, PathCount, StepCost, from_fn};

use crate::graph::Graph;

fn turn(state: &usize) -> bool {
    [true, false, false, true, false, true, true][*state]
}

fn winner(state: &usize) -> Option<bool> {
    [Some(true), Some(false), None][state % 3]
}

/// Whether `player` can force a win from `state` within so many moves, by plain minimax.
fn forces_win(graph: &Graph, state: usize, player: bool, moves: u32) -> bool {
    if graph.is_end(state) {
        return winner(&state) == Some(player);
    }
    let mut wins =
        graph.moves[state].iter().map(|&(_, to)| forces_win(graph, to, player, moves - 1));
    moves > 0 && if turn(&state) == player { wins.any(|won| won) } else { wins.all(|won| won) }
}

fn minimax(graph: &Graph, state: usize) -> GameValue {
    let soonest =
        |player| (0..graph.len() as u32).find(|&moves| forces_win(graph, state, player, moves));
    soonest(turn(&state)).map(Won).or(soonest(!turn(&state)).map(Lost)).unwrap_or(Drawn)
}

#[test]
fn games_agree_with_minimax() {
    for graph in Graph::samples() {
        let game = Bfs::new().start(&graph, 0..graph.len()).solve_game(turn, winner).unwrap();
        let dense = Bfs::dense().start(&graph, [0]).solve_game(turn, winner).unwrap();
        assert_eq!(dense.at_start(), game.at_start());
        for state in 0..graph.len() {
            let value = minimax(&graph, state);
            assert_eq!(game.get(&graph, &state), Some(&value), "{state} of {graph:?}");
            match value {
                Won(moves) | Lost(moves) => {
                    let play = game.best_path(&graph, state).unwrap();
                    assert_eq!(play.cost(), moves);
                    assert_eq!(winner(play.end()), Some(turn(&state) == (value == Won(moves))));
                }
                Drawn => {
                    let next =
                        game.best_move(&graph, &state).map(|(_, next)| minimax(&graph, next));
                    assert_eq!(next, (!graph.is_end(state)).then_some(Drawn));
                }
            }
        }
    }
}

/// The least cost at which `player` can force a win from `state` within so many moves, by plain minimax.
fn cost_of_win(graph: &Graph, state: usize, player: bool, moves: usize) -> Option<u32> {
    if graph.is_end(state) || moves == 0 {
        return (graph.is_end(state) && winner(&state) == Some(player)).then_some(0);
    }
    let costs = graph.moves[state].iter().map(|(weight, to)| {
        Some(graph.step_cost(&state, weight, to) + cost_of_win(graph, *to, player, moves - 1)?)
    });
    if turn(&state) == player {
        costs.flatten().min()
    } else {
        costs.collect::<Option<Vec<_>>>()?.into_iter().max()
    }
}

#[test]
fn games_with_costs_agree_with_minimax() {
    for graph in Graph::samples() {
        let game = Dijkstra::new().start(&graph, 0..graph.len()).solve_game(turn, winner).unwrap();
        for state in 0..graph.len() {
            let cost = |player| cost_of_win(&graph, state, player, graph.len() - 1);
            let value =
                cost(turn(&state)).map(Won).or(cost(!turn(&state)).map(Lost)).unwrap_or(Drawn);
            assert_eq!(game.get(&graph, &state), Some(&value), "{state} of {graph:?}");
            if let Won(cost) | Lost(cost) = value {
                let play = game.best_path(&graph, state).unwrap();
                assert_eq!(play.cost(), cost);
                assert_eq!(winner(play.end()), Some(turn(&state) == (value == Won(cost))));
            }
        }
    }
}

#[test]
fn tic_tac_toe_has_its_known_figures() {
    /// The cells of each player, as bits.
    type Board = [u16; 2];
    const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    let turn = |board: &Board| (board[0] | board[1]).count_ones() as usize % 2;
    let winner =
        |board: &Board| board.iter().position(|cells| LINES.iter().any(|line| line & !cells == 0));
    let model = from_fn(|&board: &Board| {
        (0..9).filter(move |cell| (board[0] | board[1]) >> cell & 1 == 0).map(move |cell| {
            let mut next = board;
            next[turn(&board)] |= 1 << cell;
            (cell, next)
        })
    })
    .with_goal_or_dead_end(|board| winner(board).is_some());

    let game = Bfs::new().start(&model, [[0, 0]]).solve_game(turn, winner).unwrap();
    assert_eq!((game.iter().count(), game.at_start()), (5_478, Some(&Drawn)));
    assert_eq!(game.best_path(&model, [0, 0]).unwrap().len(), 9);
    assert_eq!(Dfs::new().start(&model, [[0, 0]]).count_paths(), Ok(PathCount::Finite(255_168)));
    assert_eq!(Bfs::new().start(&model, [[0, 0]]).paths_of_length(..).count(), Ok(255_168));
    assert_eq!(Bfs::new().start(&model, [[0, 0]]).paths_of_length(5..=5).count(), Ok(1_440));
}

/// No table borrows the searcher that made it, or this does not compile.
const _: fn(&mut search_core::harness::Context, &Graph) -> bool = |cx, graph| {
    let game = cx.start(&mut Bfs::new(), graph, [0]).solve_game(turn, winner);
    let to_goals = cx.start(&mut Dijkstra::new(), graph, [0]).distances_to_goals();
    let distances = cx.start(&mut Bfs::dense(), graph, [0]).distances();
    let paths = cx.start(&mut Bfs::new(), graph, [0]).optimal_paths();
    game.is_ok() && to_goals.is_ok() && distances.is_ok() && paths.is_ok()
};
