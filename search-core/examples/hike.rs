//! The longest hike that enters no cell twice, from the gap in the top row to the gap in the bottom
//! row (Advent of Code 2023, day 23). `#` is forest, `.` is a trail, and `^>v<` are slopes.
//!
//! In part 1, a slope can be left only in the direction of its arrow. In part 2, it is a plain trail.

use search_core::grid::{Direction, Grid};
use search_core::harness::{self, Alphabet, Context, Failure, Framing, Parts};
use search_core::{BranchAndBound, contract, junctions};

fn hike(map: &Grid, is_icy: bool, cx: &mut Context) -> Result<Option<u32>, Failure> {
    let slopes = map.map(|&cell| Direction::try_from(char::from(cell)).ok().filter(|_| is_icy));
    let allows = |from, to| {
        map[to] != b'#' && slopes[from].is_none_or(|way| map.step(from, way) == Some(to))
    };
    let trails = map.walk(Direction::ALL, allows).with_goal(|&[row, _]| row == map.rows() - 1);
    let Some(start) = map.find(b'.').filter(|&[row, _]| row == 0) else { return Ok(None) };

    // Thousands of cells become a few dozen junctions. The start has the number 0.
    let corridors = contract(&trails, junctions).table([start])?;
    Ok(cx.search(&mut BranchAndBound::new(), &corridors.longest(), (0, 0))?.map(|path| path.cost()))
}

pub(crate) fn solve(case: &str, cx: &mut Context) -> Result<Parts<u32, u32>, Failure> {
    let map = Grid::parse(case, &Alphabet::new("cell", "#.^>v<"))?;
    cx.parts(|cx| hike(&map, true, cx), |cx| hike(&map, false, cx))
}

fn main() -> std::process::ExitCode {
    harness::main(harness::puzzle("hike", Framing::file(), solve))
}
