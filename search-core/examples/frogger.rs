//! UVa 534, Frogger: the route between two stones whose longest jump is shortest.
//!
//! It shows a cost that is not a sum.
//!
//! ```sh
//! echo 3 17 4 19 4 18 5 0 | cargo run --features harness --example frogger
//! ```

use std::process::ExitCode;

use search_core::harness::{
    self, Context, Diagnostic, Failure, Framing, Layout, Puzzle, Scanner, scan,
};
use search_core::{Bottleneck, Dijkstra, from_fn};

type Stone = [i32; 2];

/// The frog sits on the first stone, and wants to reach the second.
fn read_stones(input: &mut Scanner<'_>) -> Result<Vec<Stone>, Diagnostic> {
    let count = input.number_in(2..=200, "the number of stones")?;
    input.list(count, |input| input.numbers("a coordinate"))
}

fn distance(from: Stone, to: Stone) -> f64 {
    let [across, down] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
    across.hypot(down)
}

#[derive(Clone)]
struct Frogger;

impl Puzzle for Frogger {
    const NAME: &str = "frogger";
    const ABOUT: &str = "UVa 534, Frogger: the shortest jump range that takes a frog to its friend";
    const FRAMING: Framing = Framing::scanned(|input| read_stones(input).map(drop)).until("0");
    const LAYOUT: Layout = Layout::lines().heading("Scenario #{}\n").blank_after();

    type Answer = String;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
        let stones = scan(case, read_stones)?;
        let lake = from_fn(|_: &Stone| stones.iter().map(|&stone| ((), stone)))
            .with_cost(|&from, _, &to| Bottleneck(distance(from, to)))
            .with_goal(|&stone| stone == stones[1]);
        let route = cx.search(&mut Dijkstra::new(), &lake, stones[0])?;
        Ok(route.map(|route| format!("Frog Distance = {:.3}", route.cost())))
    }
}

fn main() -> ExitCode {
    harness::main(Frogger)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_output_is_the_judges() {
        // One jump of 10, and then two jumps of √8 in place of one of 4.
        let input = "2\n0 0\n6 8\n\n3\n0 0\n4 0\n2 2\n\n0\n";
        let transcript = harness::solve(Frogger, input.as_bytes());
        assert_eq!(
            transcript.answers,
            "Scenario #1\nFrog Distance = 10.000\n\nScenario #2\nFrog Distance = 2.828\n\n"
        );
        assert_eq!(transcript.messages, "");
    }
}
