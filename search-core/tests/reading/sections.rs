//! Files in sections, numbers between punctuation, and strings of moves.

use search_core::from_fn;
use search_core::harness::{
    Framing, Puzzle, Spaced, characters, integer_list, integers, puzzle, replay, sections,
};

use crate::assert_reads;

/// Answers with the case as it was given, with `|` for each line end.
fn echo(framing: Framing) -> impl Puzzle {
    puzzle("echo", framing, |case, _| Ok(Some(case.replace('\n', "|"))))
}

/// Reads a point, and a list in a second section.
fn point_and_list(framing: Framing) -> impl Puzzle {
    puzzle("numbers", framing, |case, _| {
        let [point, list] = sections(case, ["a point", "a list"])?;
        let point: [i8; 2] = integers(point, "a coordinate")?;
        Ok(Some(Spaced([point.to_vec(), integer_list(list, "an item")?].concat())))
    })
}

#[test]
fn one_empty_line_separates_sections_however_the_file_was_saved() {
    for input in ["a\nb\n\nc\n\nd\n", "\u{FEFF}\n a \r\nb\r\n\t\r\n\r\nc\r\n\u{A0}\r\nd\r\n\r\n"] {
        assert_reads(echo(Framing::sections()), input, "a|b||c||d", &[]);
        assert_reads(echo(Framing::file()), input, "a|b|c|d", &[]);
    }
    let commented = "a\n// within\nb\n\n// between\n\nc";
    assert_reads(echo(Framing::sections().comments("//")), commented, "a|b||c", &[]);
    let text = Framing::sections().read_case("\n\na\n\n\nb\n\n", |case| Ok(case.to_owned()));
    assert_eq!(text.unwrap(), "a\n\nb");
}

#[test]
fn a_verbatim_section_keeps_its_spaces() {
    assert_eq!(sections(" a\nb \n \n\n  c\n", ["one", "two"]).unwrap(), [" a\nb ", "  c"]);
}

#[test]
fn an_error_in_a_section_has_its_place_in_the_file() {
    for framing in [Framing::sections(), Framing::sections().verbatim()] {
        assert_reads(point_and_list(framing), "p=1,-2\n\n\n3;4\n5\n", "1 -2 3 4 5", &[]);
        for (input, message) in [
            ("\n1,2\n\n \n\n  3,400", "6:5 error: an item is too large"),
            ("1,\n\n3", "1:3 error: expected 2 numbers, found 1: a coordinate is missing"),
            ("1,2,3\n\n3", "1:5 error: expected 2 numbers, found 3"),
            ("1,2\n3\n", "2:2 error: expected a blank line and then a list"),
            ("1,2\n\n3\n\n\n4", "6:1 error: this section is one too many"),
        ] {
            assert_reads(point_and_list(framing), input, "error", &[message]);
        }
    }
}

#[test]
fn a_dash_is_a_sign_unless_it_follows_a_digit() {
    let cases: [(&str, &[i32]); 6] = [
        ("-1,-2", &[-1, -2]),
        ("2-4,6--8", &[2, 4, 6, -8]),
        ("X+94, Y-34", &[94, -34]),
        ("x=-5..7, then 3.", &[-5, 7, 3]),
        ("498,4 -> 498,6 - 1", &[498, 4, 498, 6, 1]),
        ("é - none", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(integer_list::<i32>(text, "it").unwrap(), expected, "{text}");
    }
}

#[test]
fn what_only_looks_like_an_integer_is_refused_and_not_misread() {
    for (text, found) in [("1,2.5", "2.5"), ("x=−3", "−3"), ("x=–3", "–3"), ("1２", "1２")]
    {
        let error = integer_list::<i32>(text, "it").unwrap_err();
        assert_eq!(error.to_string(), format!("expected a whole number for it, found `{found}`"));
    }
    assert_eq!(integer_list::<u8>("a-1", "it").unwrap_err().to_string(), "it cannot be negative");
}

#[test]
fn a_string_of_moves_is_replayed_across_lines_and_a_bad_move_has_its_place() {
    let walker = puzzle("walk", Framing::file(), |case, _| {
        let line = from_fn(|&x: &i32| [('<', x - 1), ('→', x + 1)]).with_goal(|&x| x == 2);
        Ok(Some(replay(&line, 0, characters(case))?.len()))
    });
    assert_reads(walker.clone(), "→<\n→ →\n", "4", &[]);
    assert_reads(walker, "→<\n→^\n", "error", &["2:2 error: step 4, `^`, is not a legal move"]);
}

#[test]
fn a_number_is_read_right_or_refused() {
    let read = |text| search_core::harness::integer_list::<i32>(text, "a number").ok();
    for wrong in [".5", "-.5", "1 .5", "x=+.5", "2-.5", "2．5", "－3", "x=﹣3", "‐3", "—3", "３"]
    {
        assert_eq!(read(wrong), None, "{wrong}");
    }
    for (text, numbers) in
        [("No.5", &[5][..]), ("-5..-3", &[-5, -3]), ("1..5. 2－4", &[1, 5, 2, 4])]
    {
        assert_eq!(read(text).unwrap(), numbers);
    }
}
