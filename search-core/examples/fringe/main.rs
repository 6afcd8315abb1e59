//! An algorithm from outside the library, on its public API alone. See `search.rs`.

mod search;

use search::Fringe;
use search_core::Error;
use search_core::grid::{Direction, Grid};

/// What it costs to enter each cell.
const TOLLS: [[u32; 5]; 4] = [[1, 1, 9, 1, 1], [9, 1, 9, 1, 9], [1, 1, 9, 1, 1], [1, 2, 2, 4, 1]];

/// The cost of the cheapest way from the top left corner to the bottom right one.
fn cross() -> Result<Option<u32>, Error> {
    let (tolls, goal) = (Grid::from_fn([4, 5], |[row, column]| TOLLS[row][column]), [3, 4]);
    let model = tolls
        .walk(Direction::ALL, |_, _| true)
        .with_goal(|&at| at == goal)
        .with_cost(|_, _, &to| tolls[to])
        .with_heuristic(|&at| tolls.manhattan(at, goal));

    Ok(Fringe::new().run(&model, [0, 0])?.found().map(|path| path.cost()))
}

fn main() -> Result<(), Error> {
    match cross()? {
        Some(cost) => println!("{cost}"),
        None => println!("no path"),
    }
    Ok(())
}

#[test]
fn the_cheapest_way_goes_round_the_ridge() {
    assert_eq!(cross(), Ok(Some(1 + 1 + 1 + 2 + 2 + 4 + 1)));
}
