//! The 8-puzzle and the 15-puzzle, solved optimally: a whole program from one `Puzzle`.
//!
//! A case is a line of 9 or 16 numbers, with 0 for the blank. The goal is `0 1 2 …`. The answer is
//! the fewest moves and where the blank goes, such as `3 ULL`.
//!
//! ```sh
//! echo 1 2 5 3 4 0 6 7 8 | cargo run --release --features harness --example sliding
//! ```

mod board;
mod patterns;
mod solving;

use std::fmt;
use std::process::ExitCode;

use search_core::IdaStar;
use search_core::harness::serde::Serialize;
use search_core::harness::{self, Context, Diagnostic, Failure, Framing, Puzzle, number};

use crate::board::{Move, Side};
use crate::solving::{Board, Solving};

#[derive(Clone, Default)]
struct Sliding {
    search: IdaStar<Board, Move>,
}

#[derive(Serialize)]
#[serde(crate = "search_core::harness::serde")]
struct Solution {
    length: usize,
    moves: String,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            0 => f.write_str("0"),
            length => write!(f, "{length} {}", self.moves),
        }
    }
}

impl Puzzle for Sliding {
    const NAME: &str = "sliding";
    const ABOUT: &str = "The fewest moves that solve an 8-puzzle or a 15-puzzle";
    const FRAMING: Framing = Framing::lines().skip_prose();

    type Answer = Solution;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Solution>, Failure> {
        let (side, tiles) = parse(case)?;
        if !side.is_solvable(&tiles) {
            return Ok(None);
        }
        let solving = Solving::new(side)?;
        let path = cx.search(&mut self.search, solving, solving.board(&tiles))?;
        Ok(path.map(|path| Solution {
            length: path.len(),
            moves: path.actions().iter().map(|step| step.letter()).collect(),
        }))
    }
}

fn parse(case: &str) -> Result<(Side, Vec<u8>), Diagnostic> {
    let side = match case.split_whitespace().count() {
        9 => Side::Three,
        16 => Side::Four,
        count => {
            return Err(Diagnostic::at(case, format!("expected 9 or 16 numbers, found {count}")));
        }
    };
    let mut tiles = Vec::new();
    for field in case.split_whitespace() {
        let tile = number(field, "a tile")?;
        if tile >= side.cells() {
            return Err(Diagnostic::at(field, format!("the tiles go up to {}", side.cells() - 1)));
        }
        if tiles.contains(&tile) {
            return Err(Diagnostic::at(field, format!("this is a second {tile}")));
        }
        tiles.push(tile);
    }
    Ok((side, tiles))
}

fn main() -> ExitCode {
    harness::main(Sliding::default())
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;

    fn slide(mut tiles: [u8; 9], letter: char) -> Option<[u8; 9]> {
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        let target = match letter {
            'U' => blank.checked_sub(3),
            'D' => Some(blank + 3).filter(|&cell| cell < 9),
            'L' => (blank % 3 > 0).then(|| blank - 1),
            _ => (blank % 3 < 2).then_some(blank + 1),
        };
        tiles.swap(blank, target?);
        Some(tiles)
    }

    #[test]
    fn answers_replay_and_are_as_short_as_a_plain_breadth_first_search_finds() {
        let goal = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        let (mut depths, mut queue) = (HashMap::from([(goal, 0)]), VecDeque::from([goal]));
        let mut boards = Vec::new();
        while let Some(tiles) = queue.pop_front() {
            boards.push(tiles);
            let depth = depths[&tiles] + 1;
            for next in "UDLR".chars().filter_map(|letter| slide(tiles, letter)) {
                depths.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    depth
                });
            }
        }
        for &tiles in boards.iter().rev().step_by(997) {
            let case = tiles.map(|tile| tile.to_string()).join(" ");
            let answer = Sliding::default().solve(&case, &mut Context::default()).unwrap().unwrap();
            assert_eq!(answer.length, depths[&tiles], "{case}");
            assert_eq!(answer.moves.chars().try_fold(tiles, slide), Some(goal), "{case}");
        }
    }

    #[test]
    fn solved_unsolvable_and_malformed_boards_each_get_their_line() {
        let input = "1 2 5 3 4 0 6 7 8\n0 1 2 3 4 5 6 7 8\n0 2 1 3 4 5 6 7 8\n\
                     0 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14\n0 1 2\n0 1 2 3 4 5 6 7 7\n";
        let answers = harness::solve(Sliding::default(), input.as_bytes()).answers;
        assert_eq!(answers, "3 ULL\n0\nunsolvable\nunsolvable\nerror\nerror\n");
    }
}
