//! The example `hike` (2023, day 23).

use search_core::grid::{Grid, Position};
use search_core::harness::{self, Framing};

use super::trails::trails;
use crate::dice::Dice;

#[path = "../../../examples/hike.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod example;

fn answers(map: &str) -> String {
    harness::solve(harness::puzzle("hike", Framing::file(), example::solve), map.as_bytes()).answers
}

/// Tries every path, cell by cell.
fn longest(map: &mut Grid, at: Position, is_icy: bool) -> Option<u32> {
    let cell = map[at];
    if cell == b'#' || at[0] == map.rows() - 1 {
        return (cell != b'#').then_some(0);
    }
    map[at] = b'#';
    let steps = [(b'^', [-1, 0]), (b'>', [0, 1]), (b'v', [1, 0]), (b'<', [0, -1])];
    let allowed = steps.into_iter().filter(|&(arrow, _)| !is_icy || cell == b'.' || cell == arrow);
    let best = allowed.filter_map(|(_, step)| longest(map, map.shift(at, step)?, is_icy)).max();
    map[at] = cell;
    best.map(|rest| rest + 1)
}

#[test]
fn the_hike_is_as_long_as_the_longest_path_of_cells() {
    for (seed, side) in [(1, 2), (2, 3), (3, 3), (4, 4)] {
        let mut dice = Dice::new(seed);
        let text = trails(side, |bound| dice.below(bound));
        let mut map = Grid::from_text(&text).unwrap();
        let [icy, dry] = [true, false].map(|is_icy| longest(&mut map, [0, 10], is_icy).unwrap());
        assert_eq!(answers(&text), format!("{icy}\n{dry}\n"));
    }
}

#[test]
fn a_slope_can_make_the_hike_impossible() {
    assert_eq!(answers("#.#\n#^#\n#.#"), "unsolvable\n2\n");
    assert_eq!(answers("###\n#.#"), "unsolvable\nunsolvable\n");
}
