//! Random cases that follow the statement.
//!
//! A seed must give the same case in every release, so the draws and their order are fixed.
//!
//! Each letter may lie on only one stone, which makes the path unique. Finding such a path for a
//! word is itself a search, since a repeated letter forces Indy back onto a stone.

use std::error::Error;

use ndarray::Array2;
use search_core::harness::Rng;
use search_core::{Dfs, Successors, Termination};

use crate::model::answer::Command;
use crate::model::stone::START;
use crate::model::word::Word;
use crate::validate::SIDES;

const WIDEST: usize = *SIDES.end();

pub fn generate(word: &Word, rng: &mut Rng) -> Result<String, Box<dyn Error>> {
    let wanted = word.stones();
    let fillers: Vec<_> = (b'A'..=b'Z').filter(|letter| !wanted.contains(letter)).collect();
    let mut sizes =
        Vec::from_iter(SIDES.flat_map(|rows| SIDES.map(move |columns| [rows, columns])));
    if fillers.is_empty() {
        // The word uses every letter, so none is left for other stones. The pavement must consist
        // of just the 26 letters, `@` and `#`.
        sizes.retain(|[rows, columns]| rows * columns == 26 + 2);
    }
    rng.shuffle(&mut sizes);

    let path = sizes.into_iter().find_map(|size| lay_path(wanted, size, rng));
    let path =
        path.ok_or_else(|| format!("no pavement that keeps to the statement spells {word}"))?;
    let mut case = format!("{} {}", path.nrows(), path.ncols());
    for row in path.rows() {
        let stones = row.iter().filter_map(|stone| stone.or_else(|| rng.pick(&fillers).copied()));
        case.push('\n');
        case.extend(stones.map(char::from));
    }
    Ok(case)
}

/// A pavement of this size with only the path's stones, if one exists.
fn lay_path(wanted: &[u8], size: [usize; 2], rng: &mut Rng) -> Option<Array2<Option<u8>>> {
    let [rows, columns] = size;
    let mut starts = Vec::from_iter((0..columns).map(|column| PathEnd::at_start(rows - 1, column)));
    rng.shuffle(&mut starts);
    let paving = Paving { wanted, columns, preferences: preferences(wanted.len(), rows, rng) };
    let path = Dfs::new().start(&paving, starts).resume().ok()?.found()?;

    let mut stones = Array2::default(size);
    for end in path.states() {
        stones[[end.row, end.column]] = end.laid[end.column];
    }
    Some(stones)
}

/// For each step, the order in which to try the commands. The path needs one `forth` for each row
/// that it climbs. That many steps, chosen at random, try `forth` first, which spreads the climbs
/// over the whole path.
fn preferences(steps: usize, rows: usize, rng: &mut Rng) -> Vec<[Command; 3]> {
    let preference = |step| {
        let mut sideways = [Command::Left, Command::Right];
        rng.shuffle(&mut sideways);
        let [one, other] = sideways;
        if step + 1 < rows { [Command::Forth, one, other] } else { [one, other, Command::Forth] }
    };
    let mut preferences: Vec<_> = (0..steps).map(preference).collect();
    rng.shuffle(&mut preferences);
    preferences
}

/// Lays the word's stones one by one, from the last row to the first.
struct Paving<'a> {
    wanted: &'a [u8],
    columns: usize,
    preferences: Vec<[Command; 3]>,
}

/// The end of the path laid so far. No step returns to an earlier row, so only the stones of the
/// current row matter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PathEnd {
    row: usize,
    column: usize,
    steps: usize,
    laid: [Option<u8>; WIDEST],
}

impl PathEnd {
    fn at_start(row: usize, column: usize) -> Self {
        let mut laid = [None; WIDEST];
        laid[column] = Some(START);
        Self { row, column, steps: 0, laid }
    }
}

impl Paving<'_> {
    fn step(&self, end: PathEnd, command: Command) -> Option<PathEnd> {
        let PathEnd { mut row, mut column, steps, mut laid } = end;
        match command {
            Command::Left => column = column.checked_sub(1)?,
            Command::Forth => (row, laid) = (row.checked_sub(1)?, [None; WIDEST]),
            Command::Right => column = Some(column + 1).filter(|&next| next < self.columns)?,
        }
        let letter = self.wanted[steps];
        let its_stone = self.wanted[..steps].contains(&letter).then_some(letter);
        let fits = laid[column].replace(letter) == its_stone;
        fits.then_some(PathEnd { row, column, steps: steps + 1, laid })
    }
}

impl Successors for Paving<'_> {
    type State = PathEnd;
    type Action = ();

    fn successors(&self, &end: &PathEnd) -> impl IntoIterator<Item = ((), PathEnd)> {
        let commands = self.preferences.get(end.steps).into_iter().flatten();
        commands.filter_map(move |&command| Some(((), self.step(end, command)?)))
    }
}

impl Termination for Paving<'_> {
    fn is_terminal(&self, end: &PathEnd) -> bool {
        end.steps == self.wanted.len() && end.row == 0
    }
}
