//! The public types.

use marcus::{Answer, Command, Pavement, PavementError, Word};
use ndarray::{Array2, Axis, array};
use proptest::prelude::*;
use search_core::Bfs;
use search_core::grid::{Direction, Grid};
use serde_json::json;

use crate::simulator::scenarios;
use crate::{case, seeded};

fn cross(pavement: &Pavement, word: &str) -> Answer {
    pavement.cross(&word.parse().unwrap()).unwrap().unwrap()
}

#[test]
fn a_pavement_can_be_built_in_either_memory_order() {
    let stones = array![[b'#', b'K'], [b'@', b'O']];
    let by_columns = array![[b'#', b'@'], [b'K', b'O']].reversed_axes();
    for built in [stones.clone(), by_columns] {
        let pavement = Pavement::new(built).unwrap();
        assert_eq!(pavement.stones(), stones);
        assert_eq!(pavement.to_string(), "2 2\n#K\n@O");
        assert_eq!(
            cross(&pavement, "OK").commands,
            [Command::Right, Command::Forth, Command::Left]
        );
    }
}

#[test]
fn a_view_of_the_stones_can_be_searched_as_a_grid() {
    let pavement: Pavement = "3 3\n#XA\nAXA\nAA@".parse().unwrap();
    let stones = pavement.stones();
    // Without the last column and transposed, the rows are `#AA` and `XXA`.
    let view = stones.slice_axis(Axis(1), (..2).into()).reversed_axes();
    let model = Grid::filled(view.dim(), ())
        .walk(Direction::ALL, |_, to| view[to] != b'X')
        .with_goal(|&at| view[at] == b'#');
    let path = Bfs::dense().run(&model, [1, 2]).unwrap().found().unwrap();
    assert_eq!(path.states(), [[1, 2], [0, 2], [0, 1], [0, 0]]);
}

#[test]
fn bad_stones_are_refused() {
    for (row, error) in [
        ("@#a", PavementError::NotAStone { row: 0, column: 2 }),
        ("@@#", PavementError::SecondStart { row: 0, column: 1 }),
        ("A#", PavementError::NoStart),
        ("", PavementError::NoStart),
        ("@A", PavementError::NoDestination),
    ] {
        let stones = Array2::from_shape_vec((1, row.len()), row.into()).unwrap();
        assert_eq!(Pavement::new(stones), Err(error));
    }
}

#[test]
fn a_parse_error_has_its_place_in_the_untidy_text() {
    let error = "2 2\r\n\r\n#a\r\n  @ 0".parse::<Pavement>().unwrap_err();
    assert_eq!((error.line(), error.column()), (4, 5));
    assert_eq!(error.hint(), Some("did you mean the letter `O`?"));
}

#[test]
fn a_word_is_one_or_more_letters() {
    assert_eq!("iehova".parse(), Ok(Word::default()));
    assert_eq!(Word::default().to_string(), "IEHOVA");
    for text in ["", "A#", "A B", "É"] {
        assert!(text.parse::<Word>().is_err(), "{text}");
    }
}

#[test]
fn an_answer_goes_to_json_and_back() {
    let answer = cross(&case("#K @O").parse().unwrap(), "OK");
    let json = json!({ "commands": ["right", "forth", "left"] });
    assert_eq!(serde_json::to_value(&answer).unwrap(), json);
    assert_eq!(serde_json::from_value::<Answer>(json).unwrap(), answer);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_pavement_displays_as_it_was_parsed(scenario in scenarios()) {
        let text = case(&scenario.rows());
        prop_assert_eq!(text.parse::<Pavement>()?.to_string() + "\n", text);
    }
}
