//! The example `maze`. Its tests are here so that the example itself stays short.

use search_core::harness::{self, Framing};

#[path = "../../examples/maze.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod example;

#[test]
fn the_maze_gives_the_lowest_cost_and_the_cells_on_any_cheapest_path() {
    for (maze, answers) in [
        ("S..E", "3\n4\n"),
        // Turning round takes two quarter turns.
        ("E.S", "2002\n3\n"),
        // Going east first needs one turn, and going south first needs two.
        ("S..\n...\n..E", "1004\n5\n"),
        // The two ways round the wall tie, with three turns each. They reach `E` with different headings.
        ("...\r\nS#E\r\n...\r\n", "3004\n8\n"),
        ("S#E", "unsolvable\nunsolvable\n"),
    ] {
        let puzzle = harness::puzzle("maze", Framing::file(), example::solve);
        assert_eq!(harness::solve(puzzle, maze.as_bytes()).answers, answers, "{maze}");
    }
}
