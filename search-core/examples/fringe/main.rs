//! An algorithm from outside the library, on its public API alone. See `search.rs`.

mod search;

use search::Fringe;
use search_core::{Error, from_fn};

/// What it costs to enter each cell.
const GRID: [[u32; 5]; 4] = [[1, 1, 9, 1, 1], [9, 1, 9, 1, 9], [1, 1, 9, 1, 1], [1, 2, 2, 4, 1]];

/// The cost of the cheapest way from the top left corner to the bottom right one.
fn cross() -> Result<Option<u32>, Error> {
    let grid = from_fn(|&(row, column): &(usize, usize)| {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [(up, column), (row + 1, column), (row, left), (row, column + 1)]
            .into_iter()
            .filter_map(|(row, column)| Some((*GRID.get(row)?.get(column)?, (row, column))))
    })
    .with_goal(|&cell| cell == (3, 4))
    .with_cost(|_, &cost, _| cost)
    .with_heuristic(|&(row, column)| (3 - row + 4 - column) as u32);

    Ok(Fringe::new().run(&grid, (0, 0))?.found().map(|path| path.cost()))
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
