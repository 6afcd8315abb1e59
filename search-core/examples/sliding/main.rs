//! The 8-puzzle and the 15-puzzle, solved optimally: a whole program from one `Puzzle`.
//!
//! A case is a line of 9 or 16 numbers, with any separator. The blank is `0` or `x`, and an index may
//! come first. The goal is `0 1 2 …`, or with `--goal` it is `1 2 … 0`. The answer is the fewest moves and
//! where the blank goes, such as `3 ULL`.
//!
//! ```sh
//! echo 1 2 5 3 4 0 6 7 8 | cargo run --release --features harness --example sliding
//! ```

mod board;
mod patterns;
mod solving;

use std::fmt;
use std::process::ExitCode;

use search_core::harness::serde::Serialize;
use search_core::harness::{self, Context, Diagnostic, Extras, Failure, Framing, Puzzle, number};
use search_core::{AStar, IdaStar};

use crate::board::{Move, Side};
use crate::solving::{Board, Solving};

#[derive(Clone, Default)]
struct Sliding {
    search: IdaStar<Board, Move>,
    is_blank_last: bool,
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
    const ALGORITHMS: &[&str] = &["idastar", "astar"];

    type Answer = Solution;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Solution>, Failure> {
        let (side, mut tiles) = parse(case)?;
        // Rotating the board by 180° and numbering the tiles backwards turns one goal into the other.
        if self.is_blank_last {
            tiles = tiles.iter().rev().map(|tile| (side.cells() - tile) % side.cells()).collect();
        }
        let turned = |step: Move| if self.is_blank_last { step.opposite() } else { step };
        if !side.is_solvable(&tiles) && !cx.is_analyzing() {
            return Ok(None);
        }
        let solving = cx.set_up(|| Solving::new(side))?;
        let path = match cx.algorithm() {
            "astar" => cx.search(&mut AStar::new(), solving, solving.board(&tiles))?,
            _ => cx.search(&mut self.search, solving, solving.board(&tiles))?,
        };
        Ok(path.map(|path| Solution {
            length: path.len(),
            moves: path.actions().iter().map(|&step| turned(step).letter()).collect(),
        }))
    }

    fn extras() -> Extras<Self> {
        let help =
            "Aim for 1 2 … with the blank last; explain then shows the board turned half round";
        Extras::<Self>::new().flag("goal", help, |sliding| sliding.is_blank_last = true)
    }
}

/// The numbers of a case, whatever separates them. The tiles of an 8-puzzle need no separator.
fn fields(case: &str) -> Vec<&str> {
    let has_one_underscore = case.matches('_').count() == 1;
    let is_tile = |sign: char| sign.is_alphanumeric() || sign == '_' && has_one_underscore;
    let words = Vec::from_iter(case.split(|sign| !is_tile(sign)).filter(|word| !word.is_empty()));
    if words.len() < 9 {
        // The first word may be an index.
        for (index, board) in [0, 1].into_iter().filter_map(|at| words.split_at_checked(at)) {
            let digits = Vec::from_iter(board.iter().flat_map(|word| word.matches(is_tile)));
            if digits.len() == 9 {
                return [index, &digits].concat();
            }
        }
    }
    words
}

fn parse(case: &str) -> Result<(Side, Vec<u8>), Diagnostic> {
    let fields = fields(case);
    let side = match fields.len() {
        9 | 10 => Side::Three,
        16 | 17 => Side::Four,
        count => {
            return Err(Diagnostic::at(case, format!("expected 9 or 16 numbers, found {count}")));
        }
    };
    let (index, fields) = fields.split_at(fields.len() - usize::from(side.cells()));
    if let [index] = index {
        number::<u64>(index, "the index")?;
    }
    let mut tiles = Vec::new();
    for &field in fields {
        let tile = if matches!(field, "x" | "X" | "_") { 0 } else { number(field, "a tile")? };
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
    fn the_blank_may_be_an_x_and_an_index_may_come_first() {
        let input = "1 2 5 3 4 x 6 7 8\n7 1 2 5 3 4 0 6 7 8\n12. 1 2 5 3 4 X 6 7 8\n";
        assert_eq!(
            harness::solve(Sliding::default(), input.as_bytes()).answers,
            "3 ULL\n".repeat(3)
        );
    }

    #[test]
    fn any_separator_will_do_and_an_8_puzzle_needs_none() {
        for case in ["125340678", "125/34_/678", "[1,2,5],[3,4,0],[6,7,8]", "12: 125 34x 678"] {
            assert_eq!(parse(case).unwrap().1, [1, 2, 5, 3, 4, 0, 6, 7, 8], "{case}");
        }
        let tiles = parse("0 1 2 3/4;5;6;7|8-9-10-11_12_13_14_15").unwrap().1;
        assert_eq!(tiles, Vec::from_iter(0..16));
        for wrong in ["12534067", "1253406789", "1 2 5 3 4 -1 6 7 8", "0123456789101112131415"] {
            assert!(parse(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn the_goal_may_have_the_blank_last() {
        let sliding = Sliding { is_blank_last: true, ..Sliding::default() };
        let input = "1 2 3 4 5 6 7 8 x\n1 2 3 x 4 6 7 5 8\n2 1 3 4 5 6 7 8 x\n";
        assert_eq!(harness::solve(sliding, input.as_bytes()).answers, "0\n3 RDR\nunsolvable\n");
    }

    #[test]
    fn solved_unsolvable_and_malformed_boards_each_get_their_line() {
        let input = "1 2 5 3 4 0 6 7 8\n0 1 2 3 4 5 6 7 8\n0 2 1 3 4 5 6 7 8\n\
                     0 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14\n0 1 2\n0 1 2 3 4 5 6 7 7\n";
        let answers = harness::solve(Sliding::default(), input.as_bytes()).answers;
        assert_eq!(answers, "3 ULL\n0\nunsolvable\nunsolvable\nerror\nerror\n");
    }
}
