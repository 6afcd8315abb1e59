//! Grids, their geometry, and the models on them.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::grid::*;
#[cfg(feature = "harness")]
use search_core::harness::*;
use search_core::*;

#[test]
fn text_as_people_save_it_gives_the_same_grid() {
    for text in ["a b\n#.#", "a b\n#.#\n", "\u{feff}a b\r\n#.#\r\n\r\n", "\n\na b\n#.#\n\n"] {
        let grid = Grid::from_text(text).unwrap();
        assert_eq!(grid.as_bytes(), b"a b\n#.#");
        assert_eq!((grid.rows(), grid.columns(), grid[[1, 1]]), (2, 3, b'.'));
        assert_eq!(grid.to_string(), "a b\n#.#");
    }
}

#[test]
fn short_rows_are_padded_and_only_a_literal_loses_its_indentation() {
    for (text, rows) in [
        ("ab\n\nabc", "ab \n   \nabc"),
        ("\n     #\n    ##\n    ", " #\n##"),
        ("\r\n\t\ta\r\n\r\n\t\tb\r\n\t", "a\n \nb"),
        ("S.#\n      ...\n      #.E", "S.#\n...\n#.E"),
        ("###\n ##\n  #", "###\n ##\n  #"),
        ("    #\n    #\n     ", "    #\n    #\n     "),
        ("######\n    ##", "######\n    ##"),
    ] {
        assert_eq!(Grid::from_text(text).unwrap().to_string(), rows, "{text:?}");
    }
}

#[test]
fn cells_need_not_be_ascii() {
    let grid = Grid::from_text("█é\nS█").unwrap();
    assert_eq!((grid.find(b'S'), grid.chars().find('é')), (Some([1, 0]), Some([0, 1])));
    assert_eq!(grid[[0, 0]], grid[[1, 1]]);
    assert_eq!(format!("{grid:?}"), r#"["█é", "S█"]"#);
    assert_ne!(Grid::from_text("█").unwrap(), Grid::from_text("░").unwrap());
}

#[test]
fn bad_text_is_refused_with_its_place() {
    for (text, message) in [
        ("\r\n", "the grid has no rows"),
        ("\n  ab\n  a\tb", "line 3, column 4: '\\t' cannot be a cell"),
        ("ae\u{301}", "line 1, column 3: '\\u{301}' cannot be a cell"),
        ("a\rb", "line 1, column 2: '\\r' cannot be a cell"),
        (&String::from_iter('一'..='亀'), "a grid may have at most 128 characters beyond ASCII"),
        (
            &("#".repeat(5000) + &"\n#".repeat(5000)),
            "the rows of this grid lack more than 16 MiB of spaces",
        ),
    ] {
        assert_eq!(Grid::from_text(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn grids_with_the_same_cells_are_the_same_state() {
    let mut read = Grid::from_text("..\n..").unwrap();
    let made = Grid::from_fn([2, 2], |at| if at == [1, 0] { b'#' } else { b'.' });
    assert_ne!(read, made);
    read[[1, 0]] = b'#';

    assert_eq!(HashSet::from([read.clone(), made.clone(), read.map(|&cell| cell)]).len(), 1);
    assert_eq!(Vec::from_iter(read.positions(b'.')), [[0, 0], [0, 1], [1, 1]]);
    assert_eq!((made.find(b'#'), read.find(b'\n')), (Some([1, 0]), None));
    assert_eq!(read.iter().nth(2), Some(([1, 0], &b'#')));
}

#[test]
#[should_panic = "the position [0, 2] is outside the grid"]
fn an_index_past_the_row_does_not_reach_the_next_row() {
    let _ = Grid::filled([2, 2], 0)[[0, 2]];
}

#[cfg(feature = "harness")]
#[test]
fn a_parsed_grid_can_be_changed_and_searched() {
    let mut maze = Grid::parse("S # E", &Alphabet::new("cell", "S#E")).unwrap();
    maze[[0, 1]] = b'.';
    let model = maze.walk(Direction::ALL, |_, to| maze[to] != b'#').with_goal_states([[0, 2]]);

    assert_eq!(Bidirectional::dense().run(&model, [0, 0]).unwrap().found().unwrap().len(), 2);
    assert_eq!(maze.source([0, 2]), "E");
}

#[test]
fn directions_turn_and_parse() {
    use Direction::{Down, Left, Right, Up};
    assert_eq!(Direction::ALL.map(Direction::turn_left), [Left, Up, Right, Down]);
    assert_eq!(Direction::ALL.map(Direction::turn_right), [Right, Down, Left, Up]);
    assert_eq!(Direction::ALL.map(Direction::offset), [[-1, 0], [0, 1], [1, 0], [0, -1]]);
    for words in ["^ > v <", "U R D L", "n e s w", "North EAST south west", "up right down left"] {
        assert!(words.split(' ').map(str::parse).eq(Direction::ALL.map(Ok)), "{words}");
    }
    assert_eq!(Direction::try_from('W'), Ok(Left));
    assert!("".parse::<Direction>().is_err() && Direction::try_from('é').is_err());
    for way in Compass::ALL {
        let name = format!("{way:?}");
        let has = |word| isize::from(name.contains(word));
        assert_eq!(way.offset(), [has("South") - has("North"), has("East") - has("West")]);
        assert_eq!(way.is_diagonal(), !way.offset().contains(&0));
    }
}

#[test]
fn a_step_over_an_edge_ends_or_wraps() {
    let grid = Grid::filled((3, 5), ());
    assert_eq!(grid.shift([2, 1], [-2, 3]), Some([0, 4]));
    assert_eq!(grid.shift([2, 1], [-2, 4]), None);
    assert_eq!(grid.step([usize::MAX, 0], Direction::Down), None);

    let torus = grid.wrapping();
    assert_eq!(torus.step([0, 0], Direction::Left), Some([0, 4]));
    assert_eq!(torus.shift([2, 1], [-301, 504]), Some([1, 0]));
    assert_eq!(torus.neighbours([0, 0], Compass::ALL).count(), 8);
    assert_eq!(Grid::filled([0, 0], ()).wrapping().step([0, 0], Direction::Up), None);
}

#[test]
fn a_grid_can_wrap_along_one_axis() {
    let (across, down) = (
        Grid::filled([3, 5], ()).wrapping_horizontally(),
        Grid::filled([3, 5], ()).wrapping_vertically(),
    );
    let steps =
        |grid: &Grid<()>| Vec::from_iter(grid.neighbours([0, 0], Direction::ALL).map(|it| it.1));
    assert_eq!(steps(&across), [[0, 1], [1, 0], [0, 4]]);
    assert_eq!(steps(&down), [[2, 0], [0, 1], [1, 0]]);
    for (grid, moves) in [(across, 3), (down, 5)] {
        let model = grid.walk(Direction::ALL, |_, _| true).with_goal(|&at| at == [2, 4]);
        assert_eq!(Bfs::dense().run(&model, [0, 0]).unwrap().found().unwrap().len(), moves);
        assert_eq!(grid.manhattan([0, 0], [2, 4]) as usize, moves);
    }
}

#[test]
fn a_walk_may_have_any_number_of_steps() {
    let steps: [[isize; 2]; 70] = std::array::from_fn(|place| [0, place as isize + 1]);
    let row = Grid::filled([1, 200], ()).walk(steps, |_, _| true);
    assert_eq!(Bfs::dense().start(&row, [[0, 0]]).census().unwrap().counts(), [1, 70, 70, 59]);
}

#[test]
fn a_state_outside_its_bounds_is_an_error_and_not_another_state() {
    let grid = Grid::filled([2, 3], ());
    let model = from_fn(|_: &(Position, [usize; 2])| None::<((), _)>);
    let model = model.on_grid(&grid, [4, 5], |&state| state);
    let extras = || Grid::filled([4, 5], ()).iter().map(|(extra, _)| extra).collect::<Vec<_>>();
    let states = grid.iter().flat_map(|(at, _)| extras().into_iter().map(move |extra| (at, extra)));

    assert!(states.map(|state| model.index(&state)).eq(0..model.index_bound()));
    for state in [([0, 3], [0, 0]), ([0, 0], [4, 0]), ([0, 0], [0, 5])] {
        assert!(model.index(&state) >= model.index_bound());
    }
    let walk = grid.walk(Direction::ALL, |_, _| true).with_goal(|_| true);
    assert_eq!(Bfs::dense().run(&walk, [0, 3]), Err(Error::InvalidStart));
    let huge = Grid::filled([usize::MAX, 2], ()).walk(Direction::ALL, |_, _| true);
    assert_eq!(Bfs::dense().run(&huge.with_goal(|_| true), [0, 0]), Err(Error::TableTooLarge));
}

fn heights() -> impl Strategy<Value = Grid<'static>> {
    (1..6usize, 1..6usize, any::<[u8; 25]>(), any::<bool>()).prop_map(
        |(rows, columns, cells, wraps)| {
            let grid = Grid::from_fn([rows, columns], |[row, column]| cells[row * 5 + column] % 4);
            if wraps { grid.wrapping() } else { grid }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(60)
    })]

    #[test]
    fn distances_are_those_of_a_search_without_walls(grid in heights()) {
        let from = [grid.rows() / 4, grid.columns() - 1];
        let four = grid.walk(Direction::ALL, |_, _| true);
        let eight = grid
            .walk(Compass::ALL, |_, _| true)
            .with_cost(|_, way, _| if way.is_diagonal() { 2f64.sqrt() } else { 1.0 });
        let steps = Bfs::dense().start(&four, [from]).distances().unwrap();
        let lengths = Dijkstra::dense().start(&eight, [from]).distances().unwrap();
        for (to, _) in grid.iter() {
            prop_assert_eq!(steps.get(&to), Some(grid.manhattan(from, to)));
            prop_assert!((lengths.get(&to).unwrap() - grid.octile(from, to)).abs() < 1e-9);
        }
    }

    #[test]
    fn a_one_way_walk_keeps_its_promises(grid in heights()) {
        let climb = grid
            .walk([[0, 1], [1, 0], [-1, -2]], |from, to| grid[to] <= grid[from] + 1)
            .with_goal_states([[grid.rows() - 1, 0]]);
        let report = Bidirectional::dense().audit(&climb, [[0, 0]]);
        prop_assert!(report.findings().is_empty(), "{}", report);
    }
}

#[test]
fn debug_shows_the_rows_and_text_stays_text() {
    let mut grid = Grid::from_text("12\n34").unwrap();
    assert_eq!(format!("{:?}", grid.map(|digit| digit - b'0')), "[[1, 2], [3, 4]]");
    grid[[1, 0]] = 0x1b;
    assert_eq!(format!("{:?}", grid.wrapping()), r#"["12", "\u{1b}4"] (wrapping)"#);
}
