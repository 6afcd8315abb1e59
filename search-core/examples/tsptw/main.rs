//! The travelling salesman with time windows: good tours early, and in the end a proved optimum.
//!
//! A case is a file in the format of Dumas et al. (1995): the number of nodes, of which 0 is the
//! depot; the matrix of travel times; and `earliest latest` for each node. The answer is the least
//! travel time, without waiting, and the tour, such as `12 0 2 1 0`.
//!
//! ```sh
//! cargo run --release --features harness --example tsptw -- --timeout 1s search-core/examples/tsptw/wide.txt
//! ```

mod model;
mod nodes;
#[cfg(test)]
mod tests;

use std::fmt;
use std::process::ExitCode;

use search_core::Cabs;
use search_core::harness::serde::Serialize;
use search_core::harness::{
    self, Context, Diagnostic, Failure, Framing, Puzzle, Scanner, Spaced, scan,
};

use crate::model::{Tsptw, Window};
use crate::nodes::MOST_NODES;

/// With this, the longest tour fits a `u32`.
const LONGEST_TIME: u32 = 10_000_000;

#[derive(Clone)]
struct Salesman;

#[derive(Serialize)]
#[serde(crate = "search_core::harness::serde")]
struct Tour {
    cost: u32,
    nodes: Spaced<usize>,
}

impl fmt::Display for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cost, self.nodes)
    }
}

impl Puzzle for Salesman {
    const NAME: &str = "tsptw";
    const ABOUT: &str = "The shortest tour that visits each node within its time window";
    const FRAMING: Framing = Framing::file().extensions(&["txt"]);

    type Answer = Tour;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Tour>, Failure> {
        let model = scan(case, parse)?;
        Ok(cx.optimize(&mut Cabs::with_dominance(), &model, model.start(), |path| Tour {
            cost: path.cost(),
            nodes: Spaced(path.states().iter().map(|visit| visit.node).collect()),
        })?)
    }
}

fn parse(input: &mut Scanner<'_>) -> Result<Tsptw, Diagnostic> {
    let nodes = input.number_in(1..=MOST_NODES, "the number of nodes")?;
    let travel = input.list(nodes, |input| {
        input.list(nodes, |input| input.number_in(0..=LONGEST_TIME, "a travel time"))
    })?;
    let windows = input.list(nodes, |input| {
        let earliest = input.number_in(0..=LONGEST_TIME, "the start of a window")?;
        let latest = input.number_in(earliest..=LONGEST_TIME, "the end of a window")?;
        Ok(Window { earliest, latest })
    })?;
    Ok(Tsptw::new(travel, windows))
}

fn main() -> ExitCode {
    harness::main(Salesman)
}
