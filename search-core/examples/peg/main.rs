//! Counts the solutions of peg solitaire: the central game on the English board.
//!
//! Two things make the count fit in memory. The board has eight symmetries, so a canonical form leaves
//! an eighth of the positions. And counting by length keeps only two layers of those at a time.

mod board;

use search_core::{Bfs, Error};

use board::{Pegs, START, Solitaire};

struct Count {
    solutions: u64,
    /// The reachable positions, up to symmetry.
    positions: u64,
}

fn count(start: Pegs) -> Result<Count, Error> {
    let mut bfs = Bfs::new();
    let solutions = bfs.start(&Solitaire, [start]).paths_of_length(..).through_goals().count()?;
    // Every jump takes a peg, so each position lies in one layer and is expanded once.
    Ok(Count { solutions, positions: bfs.stats().expanded })
}

fn main() -> Result<(), Error> {
    let Count { solutions, positions } = count(START)?;
    println!("{solutions}");
    eprintln!("{positions} positions up to symmetry");
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use search_core::Budget;
    use search_core::audit::Audit;

    use super::*;

    /// Tries every game, on a set of rows and columns.
    fn solutions_by_hand(pegs: &BTreeSet<(i32, i32)>) -> u64 {
        let is_hole = |(row, column): (i32, i32)| {
            let (row, column) = ((row - 3).abs(), (column - 3).abs());
            row.max(column) <= 3 && row.min(column) <= 1
        };
        let mut solutions = u64::from(pegs.iter().eq(&[(3, 3)]));
        for &(row, column) in pegs {
            for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let [from, over, to] = [0, 1, 2].map(|n| (row + n * down, column + n * right));
                if pegs.contains(&over) && is_hole(to) && !pegs.contains(&to) {
                    solutions += solutions_by_hand(&(pegs ^ &BTreeSet::from([from, over, to])));
                }
            }
        }
        solutions
    }

    #[test]
    fn small_games_have_as_many_solutions_as_trying_every_game_finds() {
        let cross = vec![(1, 3), (2, 2), (2, 3), (2, 4), (3, 3), (4, 3)];
        let plus = (1..=5).flat_map(|at| [(3, at), (at, 3)]).collect();
        for pegs in [cross, plus].map(BTreeSet::from_iter) {
            let start = pegs.iter().map(|(row, column)| 1 << (8 * row + column)).sum();
            let expected = solutions_by_hand(&pegs);
            assert!(expected > 0);
            assert_eq!(count(start).unwrap().solutions, expected);
        }
    }

    #[test]
    fn the_first_layers_of_the_central_game_have_their_known_sizes() {
        let census = Bfs::new().max_depth(7).start(&Solitaire, [START]).census().unwrap();
        assert_eq!(census.counts(), [1, 1, 2, 8, 39, 171, 719, 2757]);
    }

    #[test]
    fn the_symmetries_pass_the_audit() {
        let report = Audit::new(&Solitaire).budget(Budget::new().max_states(1000)).run([START]);
        assert!(report.findings().is_empty(), "{report}");
    }
}
