//! A maze in which turning is expensive. The input is one grid of `#`, `.`, `S` and `E`.
//!
//! You start on `S`, facing east. A step forward costs 1, and a quarter turn costs 1,000. Part 1 is
//! the lowest cost to reach `E`. Part 2 is the number of cells that lie on any cheapest path.

use std::collections::HashSet;

use search_core::grid::{Direction, Grid, Position};
use search_core::harness::{self, Alphabet, Context, Failure, Framing, Parts};
use search_core::{Dijkstra, from_fn};

pub(crate) fn solve(case: &str, cx: &mut Context) -> Result<Parts<u64, usize>, Failure> {
    let maze = Grid::parse(case, &Alphabet::new("cell", "#.SE"))?;
    let (start, end) = ((maze.only(b'S')?, Direction::Right), maze.only(b'E')?);

    // A state is a position and a heading. A move is forward, left or right.
    let model = from_fn(|&(at, way): &(Position, Direction)| {
        let ahead = maze.step(at, way).filter(|&to| maze[to] != b'#').map(|to| ('F', (to, way)));
        ahead.into_iter().chain([('L', (at, way.turn_left())), ('R', (at, way.turn_right()))])
    })
    .on_grid(&maze, [4], |&(at, way)| (at, [way as usize]))
    .with_cost(|_, &action, _| if action == 'F' { 1 } else { 1000 })
    .with_goal(|&(at, _)| at == end);

    cx.parts(
        |cx| Ok(cx.search(&mut Dijkstra::dense(), &model, start)?.map(|path| path.cost())),
        |cx| {
            let best = cx.start(&mut Dijkstra::dense(), &model, [start]).optimal_paths()?;
            Ok(best.cost().map(|_| best.states().map(|(at, _)| at).collect::<HashSet<_>>().len()))
        },
    )
}

fn main() -> std::process::ExitCode {
    harness::main(harness::puzzle("maze", Framing::file(), solve))
}
