//! Chess endgames: the longest forced mate of a king and a rook, or a queen, against a lone king.
//!
//! The argument is `rook` or `queen`. The output is the number of moves, and then a position.
//!
//! It shows how to solve a game with cycles and draws. The board has eight mirror images, so a
//! canonical form leaves about an eighth of the positions to solve.
//!
//! ```sh
//! cargo run --example endgame -- rook
//! ```

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::{env, fmt};

use search_core::{Bfs, DenseIndex, Error, GameValue, Successors, Termination};

/// A step along the files and along the ranks.
type Direction = (i8, i8);

const QUEEN: &[Direction] = &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const ROOK: &[Direction] = QUEEN.split_at(4).0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    file: i8,
    rank: i8,
}

impl Square {
    fn all() -> impl Iterator<Item = Self> {
        (0..64).map(|index| Self { file: index % 8, rank: index / 8 })
    }

    fn index(self) -> usize {
        (8 * self.rank + self.file) as usize
    }

    fn step(self, direction: Direction) -> Option<Self> {
        let (file, rank) = (self.file + direction.0, self.rank + direction.1);
        matches!((file, rank), (0..8, 0..8)).then_some(Self { file, rank })
    }

    fn king_moves(self) -> impl Iterator<Item = Self> {
        QUEEN.iter().filter_map(move |&direction| self.step(direction))
    }

    fn is_near(self, other: Self) -> bool {
        (self.file - other.file).abs() <= 1 && (self.rank - other.rank).abs() <= 1
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file as u8), self.rank + 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    White,
    Black,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    king: Square,
    /// White's rook or queen. It has been captured if the lone king stands on its square.
    piece: Square,
    lone_king: Square,
    turn: Side,
}

impl Position {
    /// The mirror image in which White's king stands in the triangle a1, d1, d4. If that king is on the
    /// diagonal, the first piece off the diagonal stands below it.
    fn oriented(self) -> Self {
        let mirror = |Square { file, rank }| Square {
            file: if self.king.file < 4 { file } else { 7 - file },
            rank: if self.king.rank < 4 { rank } else { 7 - rank },
        };
        let mut squares = [self.king, self.piece, self.lone_king].map(mirror);
        if squares.iter().find(|at| at.rank != at.file).is_some_and(|at| at.rank > at.file) {
            squares = squares.map(|at| Square { file: at.rank, rank: at.file });
        }
        let [king, piece, lone_king] = squares;
        Self { king, piece, lone_king, ..self }
    }
}

struct Endgame {
    /// The directions in which White's piece moves.
    piece: &'static [Direction],
}

impl Endgame {
    /// The squares that the piece attacks in one direction. The lone king does not block it, since
    /// that king cannot escape by stepping back along the line.
    fn ray(at: Position, direction: Direction) -> impl Iterator<Item = Square> {
        let squares = std::iter::successors(at.piece.step(direction), move |to| to.step(direction));
        squares.take_while(move |&to| to != at.king)
    }

    fn is_attacked(&self, at: Position, square: Square) -> bool {
        let towards =
            ((square.file - at.piece.file).signum(), (square.rank - at.piece.rank).signum());
        square.is_near(at.king)
            || self.piece.contains(&towards) && Self::ray(at, towards).any(|to| to == square)
    }

    /// Every legal position with White to move, and White's king in the triangle.
    fn starts(&self) -> impl Iterator<Item = Position> {
        let kings = Square::all().filter(|king| king.rank <= king.file && king.file < 4);
        let white = kings.flat_map(|king| Square::all().map(move |piece| (king, piece)));
        let positions = white.flat_map(|(king, piece)| {
            Square::all().map(move |lone_king| Position {
                king,
                piece,
                lone_king,
                turn: Side::White,
            })
        });
        positions.filter(|&at| {
            at.piece != at.king && at.piece != at.lone_king && !self.is_attacked(at, at.lone_king)
        })
    }

    /// Where play ends, White has won if the lone king is in check. Stalemate and a capture are draws.
    fn winner(&self, &at: &Position) -> Option<Side> {
        self.is_attacked(at, at.lone_king).then_some(Side::White)
    }

    /// The most moves that White needs to force mate, and a position that takes so long.
    fn longest_mate(&self) -> Result<Option<(u32, Position)>, Error> {
        let game = Bfs::dense()
            .start(self, self.starts())
            .solve_game(|at| at.turn, |at| self.winner(at))?;
        let mates = game.iter().filter_map(|(&at, value)| match value {
            // Chess players count a move of each side as one.
            GameValue::Won(moves) => Some((moves.div_ceil(2), at)),
            GameValue::Lost(_) | GameValue::Drawn => None,
        });
        Ok(mates.max_by_key(|&(moves, _)| moves))
    }
}

impl Successors for Endgame {
    type State = Position;
    type Action = ();

    fn successors(&self, &at: &Position) -> impl IntoIterator<Item = ((), Position)> {
        let mut next = Vec::new();
        if at.turn == Side::White {
            let turn = Side::Black;
            let safe =
                at.king.king_moves().filter(|&to| to != at.piece && !to.is_near(at.lone_king));
            next.extend(safe.map(|king| Position { king, turn, ..at }));
            for &direction in self.piece {
                next.extend(Self::ray(at, direction).map(|piece| Position { piece, turn, ..at }));
            }
        } else {
            let safe = at.lone_king.king_moves().filter(|&to| !self.is_attacked(at, to));
            next.extend(safe.map(|lone_king| Position { lone_king, turn: Side::White, ..at }));
        }
        next.into_iter().map(|position| ((), position))
    }

    fn canonical_form(&self) -> Option<impl Fn(&Position) -> Position> {
        Some(|at: &Position| at.oriented())
    }
}

impl Termination for Endgame {
    fn is_terminal(&self, at: &Position) -> bool {
        at.piece == at.lone_king
    }
}

impl DenseIndex for Endgame {
    fn index_bound(&self) -> usize {
        2 * 64 * 64 * 64
    }

    fn index(&self, at: &Position) -> usize {
        ((at.turn as usize * 64 + at.king.index()) * 64 + at.piece.index()) * 64
            + at.lone_king.index()
    }
}

fn solve(arguments: &[String]) -> Result<String, Box<dyn std::error::Error>> {
    let (name, piece) = match arguments {
        [name] if name == "rook" => (name, ROOK),
        [name] if name == "queen" => (name, QUEEN),
        _ => return Err("expected one argument: rook or queen".into()),
    };
    let (moves, Position { king, piece, lone_king, .. }) =
        Endgame { piece }.longest_mate()?.ok_or("White can never force mate")?;
    Ok(format!("{moves}\nWhite to move: king {king} and {name} {piece} against king {lone_king}\n"))
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(env::args_os().skip(1).map(|word| word.display().to_string()));
    match solve(&arguments).map(|answer| io::stdout().write_all(answer.as_bytes())) {
        Err(error) => eprintln!("endgame: {error}"),
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => eprintln!("endgame: {error}"),
        Ok(_) => return ExitCode::SUCCESS,
    }
    ExitCode::FAILURE
}

#[cfg(test)]
mod tests {
    use super::solve;

    #[test]
    fn a_rook_mates_within_sixteen_moves() {
        assert_eq!(solve(&["rook".into()]).unwrap().lines().next(), Some("16"));
    }

    #[test]
    fn a_queen_mates_within_ten_moves() {
        assert_eq!(solve(&["queen".into()]).unwrap().lines().next(), Some("10"));
    }

    #[test]
    fn another_piece_is_refused() {
        let error = solve(&["pawn".into()]).unwrap_err();
        assert_eq!(error.to_string(), "expected one argument: rook or queen");
    }
}
