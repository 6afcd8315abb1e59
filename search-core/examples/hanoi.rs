//! The Tower of Hanoi on four pegs, solved optimally by A* with pattern databases.
//!
//! A pattern is some of the discs, on their own. Each move shifts only one disc, so the estimates
//! for the large discs and for the small discs can be added.
//!
//! ```sh
//! cargo run --release --example hanoi -- 12
//! ```

#[path = "census/hanoi.rs"]
mod model;

use std::error::Error;

use search_core::{AStar, DenseIndex, PatternDatabase, from_fn};

use crate::model::{Hanoi, Towers};

/// The moves that bring the discs of `hanoi` to the first peg. Every move is its own inverse.
fn table(hanoi: Hanoi) -> Result<PatternDatabase, search_core::Error> {
    let moves = |&towers: &Towers| hanoi.moves(towers);
    let pattern = from_fn(moves)
        .with_predecessors(moves)
        .with_goal_states([hanoi.start()])
        .with_index(hanoi.index_bound(), |towers| hanoi.index(towers));
    PatternDatabase::new(&pattern)
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: hanoi [DISCS], from 2 to 14";
    let discs = std::env::args().nth(1).map_or(Ok(12), |word| word.parse()).or(Err(USAGE))?;
    let hanoi = |discs| Hanoi::new(discs).ok_or(USAGE);
    if !(2..=14).contains(&discs) {
        return Err(USAGE.into());
    }
    let (all, most, two) = (hanoi(discs)?, table(hanoi(discs - 2)?)?, table(hanoi(2)?)?);

    // Split off either the two smallest or the two largest discs, and use the larger estimate.
    let bits = 2 * (discs - 2);
    let estimate = |&Towers(pegs): &Towers| {
        let pegs = pegs as usize;
        let two_smallest = most.get(pegs >> 4) + two.get(pegs % 16);
        two_smallest.max(two.get(pegs >> bits) + most.get(pegs % (1 << bits)))
    };
    let puzzle = from_fn(|&towers: &Towers| all.moves(towers))
        .with_goal(|&towers| towers == all.start())
        .with_heuristic(estimate);

    let (mut astar, states) = (AStar::new(), all.index_bound());
    let on_last_peg = Towers(states as u32 - 1);
    let path = astar.run(&puzzle, on_last_peg)?.found().ok_or("there is no solution")?;
    println!("{} moves; {} of {states} states expanded", path.len(), astar.stats().expanded);
    Ok(())
}
