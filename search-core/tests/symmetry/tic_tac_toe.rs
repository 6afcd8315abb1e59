//! Tic-tac-toe, whose counts are well known.

use search_core::{Bfs, Dfs, GameValue, PathCount, from_fn};

type Board = [u8; 9];

const EMPTY: u8 = 0;
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn is_won(board: &Board) -> bool {
    let marks = LINES.map(|line| line.map(|cell| board[cell]));
    marks.iter().any(|&[a, b, c]| a != EMPTY && a == b && b == c)
}

fn turn(board: &Board) -> u8 {
    1 + board.iter().filter(|&&mark| mark != EMPTY).count() as u8 % 2
}

fn moves(&board: &Board) -> impl Iterator<Item = (usize, Board)> + use<> {
    (0..9).filter(move |&cell| board[cell] == EMPTY && !is_won(&board)).map(move |cell| {
        let mut next = board;
        next[cell] = turn(&board);
        (cell, next)
    })
}

fn least_image(&board: &Board) -> Board {
    let rotate = |board: &Board| Some([6, 3, 0, 7, 4, 1, 8, 5, 2].map(|cell| board[cell]));
    let mirror = |board: Board| [2, 1, 0, 5, 4, 3, 8, 7, 6].map(|cell| board[cell]);
    let turns = std::iter::successors(Some(board), rotate).take(4);
    turns.map(|board| board.min(mirror(board))).min().unwrap()
}

#[test]
fn there_are_765_positions_up_to_symmetry() {
    let game = from_fn(moves);
    assert_eq!(Bfs::new().start(&game, [[EMPTY; 9]]).census().unwrap().total(), 5478);

    let census =
        Bfs::new().start(&game.with_canonical(least_image), [[EMPTY; 9]]).census().unwrap();
    assert_eq!(census.counts(), [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]);
    assert_eq!(census.total(), 765);
}

#[test]
fn there_are_255_168_games_and_best_play_draws() {
    let plain = from_fn(moves).with_goal_or_dead_end(is_won);
    let game = plain.clone().with_canonical(least_image);
    let mut dfs = Dfs::new();
    assert_eq!(dfs.start(&game, [[EMPTY; 9]]).count_paths(), Ok(PathCount::Finite(255_168)));
    assert!(dfs.stats().expanded < 765);

    let winner = |board: &Board| is_won(board).then(|| 3 - turn(board));
    let values = Bfs::new().start(&game, [[EMPTY; 9]]).solve_game(turn, winner).unwrap();
    assert_eq!((values.iter().count(), values.at_start()), (765, Some(&GameValue::Drawn)));

    let expected = Bfs::new().start(&plain, [[EMPTY; 9]]).solve_game(turn, winner).unwrap();
    for (board, value) in expected.iter() {
        assert_eq!(values.get(&game, board), Some(value));
        assert_eq!(values.best_move(&game, board), expected.best_move(&plain, board));
    }
}
