//! Jump points, against Dijkstra on single steps.

use std::f64::consts::SQRT_2;

use search_core::grid::{Compass, Grid, JumpMap, JumpPoint, Position};
use search_core::{AStar, Bfs, Dijkstra, Error, Outcome, Path};

use crate::dice::Dice;

type Cells = Grid<'static, bool>;

fn allows(open: &Cells, from: Position, to: Position) -> bool {
    [from, to, [from[0], to[1]], [to[0], from[1]]].into_iter().all(|at| open[at])
}

fn length(step: Compass) -> f64 {
    if step.is_diagonal() { SQRT_2 } else { 1.0 }
}

/// Checks that `path` is made of legal steps, and that it costs `expected`.
fn replay(open: &Cells, path: &Path<JumpPoint, f64, f64>, ends: [Position; 2], expected: f64) {
    let (cells, turns) = (path.cells(), path.turning_points());
    assert_eq!([*cells.start(), *cells.end()], ends);
    assert_eq!([turns[0], turns[turns.len() - 1]], ends);
    for (pair, &step) in cells.states().windows(2).zip(cells.actions()) {
        assert!(open.shift(pair[0], step) == Some(pair[1]) && allows(open, pair[0], pair[1]));
    }
    let by_steps = cells.actions().iter().copied().map(length).sum();
    let by_lines = turns.windows(2).map(|line| {
        let [down, across] = [0, 1].map(|axis| line[0][axis].abs_diff(line[1][axis]) as f64);
        down.hypot(across)
    });
    for cost in [path.cost(), cells.cost(), by_steps, by_lines.sum()] {
        assert!((cost - expected).abs() < 1e-9, "{ends:?} costs {expected}, not {cost}: {open:?}");
    }
    assert_eq!(turns.len(), cells.actions().chunk_by(|a, b| a == b).count() + 1);
}

#[test]
fn paths_are_optimal_on_random_maps_that_change() {
    let (mut dice, mut found) = (Dice::new(33), 0);
    let (mut dense, mut hashed) = (AStar::dense(), AStar::new());
    let thin =
        [1, 61, 62, 63, 64, 65, 127, 130].map(|long| [[1, long], [long, 1], [4, long], [long, 4]]);
    let sizes = thin.into_iter().flatten().chain([[6, 6], [13, 17]].repeat(15));
    for (round, size) in sizes.enumerate() {
        let walls = [0, 2, 10, 20, 35][round % 5];
        let mut open = Grid::from_fn(size, |_| dice.below(100) >= walls);
        let mut map = JumpMap::new(&open, |at| open[at]).unwrap();
        for _ in 0..4 {
            let start = size.map(|side| dice.below(side));
            let steps = (open.walk(Compass::ALL, |from, to| allows(&open, from, to)))
                .with_cost(|_, &step, _| length(step));
            let lengths = Dijkstra::dense().start(&steps, [start]).distances().unwrap();
            for _ in 0..10 {
                let goal = size.map(|side| dice.below(side));
                let (trip, expected) =
                    (map.towards(goal), lengths.get(&goal).filter(|_| open[goal]));
                for outcome in [dense.run(&trip, start.into()), hashed.run(&trip, start.into())] {
                    let path = outcome.unwrap().found();
                    assert_eq!(path.is_some(), expected.is_some(), "{start:?} {goal:?} {open:?}");
                    if let Some((path, expected)) = path.zip(expected) {
                        replay(&open, &path, [start, goal], expected);
                        found += 1;
                    }
                }
            }
            for _ in 0..6 {
                let at = size.map(|side| dice.below(side));
                open[at] = !open[at];
                map.set_open(at, open[at]).unwrap();
            }
            assert!(open.iter().all(|(at, &is_open)| map.is_open(at) == is_open));
        }
    }
    assert!(found > 2000, "only {found} paths were compared");
}

#[test]
fn a_new_wall_makes_jump_points_on_both_sides_of_a_word_boundary() {
    for column in 58..70 {
        // The only way into the bottom row is just past the wall that is added last.
        let mut map = JumpMap::new(&Grid::filled([2, 128], ()), |_| true).unwrap();
        (0..=column).rev().for_each(|wall| map.set_open([1, wall], false).unwrap());
        let path = AStar::new().run(&map.towards([1, column + 1]), [0, 0].into()).unwrap().found();
        assert_eq!(path.unwrap().turning_points(), [[0, 0], [0, column + 1], [1, column + 1]]);
    }
}

#[test]
fn no_path_starts_or_ends_in_a_wall_or_off_the_map() {
    let grid = Grid::from_text(".#.\n...").unwrap();
    let mut map = JumpMap::new(&grid, |at| grid[at] == b'.').unwrap();
    for bad in [[0, 1], [0, 3], [2, 0], [0, 64], [usize::MAX; 2]] {
        for [start, goal] in [[bad, [0, 0]], [[0, 0], bad], [bad, bad]] {
            let expected = grid.get(start).map(|_| Outcome::Exhausted).ok_or(Error::InvalidStart);
            assert_eq!(AStar::dense().run(&map.towards(goal), start.into()), expected);
        }
    }
    let stay = AStar::dense().run(&map.towards([1, 1]), [1, 1].into()).unwrap().found().unwrap();
    assert_eq!((stay.cost(), stay.turning_points()), (0.0, vec![[1, 1]]));
    let error = map.set_open([0, 3], true).unwrap_err();
    assert_eq!(error.to_string(), "the position [0, 3] is outside the grid");
}

#[test]
fn a_grid_that_wraps_or_is_too_large_is_refused() {
    let error = JumpMap::new(&Grid::filled([3, 3], ()).wrapping(), |_| true).unwrap_err();
    assert_eq!(error.to_string(), "jump points need a grid that does not wrap");
    assert!(JumpMap::new(&Grid::filled([1 << 31, 1 << 31], ()), |_| true).is_err());
    assert!(!JumpMap::new(&Grid::filled([0, 0], ()), |_| true).unwrap().is_open([0, 0]));
}

#[test]
fn open_ground_takes_one_expansion() {
    let map = JumpMap::new(&Grid::filled([200, 300], ()), |_| true).unwrap();
    let mut astar = AStar::new();
    let path = astar.run(&map.towards([199, 299]), [0, 0].into()).unwrap().found().unwrap();
    assert_eq!(path.turning_points(), [[0, 0], [199, 199], [199, 299]]);
    assert_eq!(astar.stats().expanded, 1);
}

#[test]
fn moves_and_paths_are_not_counted() {
    let map = JumpMap::new(&Grid::filled([3, 4], ()), |_| true).unwrap();
    let (trip, start) = (map.towards([2, 3]), [0, 0].into());
    assert_eq!(Bfs::new().run(&trip, start), Err(Error::SkippedStates));
    assert_eq!(
        Dijkstra::new().start(&trip, [start]).optimal_paths().err(),
        Some(Error::SkippedStates)
    );
}

#[test]
fn the_model_passes_the_audit() {
    let mut dice = Dice::new(7);
    let is_open = |at| at == [0, 0] || at == [19, 29] || dice.below(8) > 0;
    let map = JumpMap::new(&Grid::filled([20, 30], ()), is_open).unwrap();
    let report = AStar::dense().audit(&map.towards([19, 29]), [[0, 0].into(), [9, 9].into()]);
    assert!(report.findings().is_empty(), "{report}");
}
