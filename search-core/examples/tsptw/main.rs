//! The travelling salesman with time windows: good tours early, and in the end a proved optimum.
//!
//! A case is a file in the format of López-Ibáñez and Blum's collection. It has the number of nodes,
//! the matrix of travel times, and `earliest latest` for each node. Node 0 is the depot. The answer
//! is the least travel time, not counting any waiting, and then the tour: `12 0 2 1 0`.
//!
//! There may be up to 256 nodes, and `#` starts a comment. The tour leaves the depot at the depot's
//! `earliest` time. Times go up to 10,000,000, and are rounded to nine decimal places. `wide.txt`
//! is a random instance whose optimum takes more than a second to prove. The collection includes
//! the instances of Dumas, Desrosiers, Gélinas and Solomon (1995).
//!
//! ```sh
//! cargo run --release --features harness --example tsptw -- --timeout 1s search-core/examples/tsptw/wide.txt
//! ```

mod model;
mod nodes;
#[cfg(test)]
mod tests;
mod time;

use std::fmt;
use std::process::ExitCode;

use search_core::harness::serde::Serialize;
use search_core::harness::{
    self, Context, Diagnostic, Failure, Framing, Puzzle, Scanner, Spaced, scan,
};
use search_core::{Cabs, StepCost};

use crate::model::{Tsptw, Window};
use crate::nodes::MOST_NODES;
use crate::time::{InUnits, Ticks, read_time};

#[derive(Clone)]
struct Salesman;

#[derive(Serialize)]
#[serde(crate = "search_core::harness::serde")]
struct Tour {
    cost: Ticks,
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
    const FRAMING: Framing = Framing::file().comments("#").extensions(&["txt"]);

    type Answer = Tour;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Tour>, Failure> {
        let model = scan(case, parse)?;
        Ok(cx.optimize(&mut Cabs::with_dominance(), &InUnits(&model), model.start(), |path| {
            // Added up in ticks, the cost has no rounding error.
            let legs = path.states().windows(2);
            let cost = legs.map(|leg| model.step_cost(&leg[0], &leg[1].node, &leg[1])).sum();
            let nodes = path.states().iter().map(|visit| visit.node).collect();
            Tour { cost: Ticks(cost), nodes: Spaced(nodes) }
        })?)
    }
}

fn parse(input: &mut Scanner<'_>) -> Result<Tsptw, Diagnostic> {
    let nodes = input.number_in(1..=MOST_NODES, "the number of nodes")?;
    let travel = input
        .list(nodes, |input| input.list(nodes, |input| read_time(input, 0, "a travel time")))?;
    let windows = input.list(nodes, |input| {
        let earliest = read_time(input, 0, "the start of a window")?;
        let latest = read_time(input, earliest, "the end of a window")?;
        Ok(Window { earliest, latest })
    })?;
    Ok(Tsptw::new(travel, windows))
}

fn main() -> ExitCode {
    harness::main(Salesman)
}
