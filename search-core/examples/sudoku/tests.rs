use search_core::Backtracking;
use search_core::harness::{self, Context, Puzzle};

use crate::Sudoku;
use crate::format::parse;
use crate::model::{Board, Rules};

/// A full board, each row a shift of the first, with the cells that `is_empty` picks rubbed out.
fn puzzle(is_empty: impl Fn(usize) -> bool) -> String {
    let digit = |cell: usize| char::from(b'1' + ((cell / 9 * 3 + cell / 27 + cell) % 9) as u8);
    (0..81).map(|cell| if is_empty(cell) { '.' } else { digit(cell) }).collect()
}

fn count(line: &str) -> u64 {
    Sudoku::default().solve(line, &mut Context::default()).unwrap().unwrap()
}

/// Tries every digit in the first empty cell.
fn count_by_recursion(cells: &mut [u8]) -> u64 {
    let Some(cell) = cells.iter().position(|&symbol| symbol == b'.') else { return 1 };
    let share_a_unit = |a: usize, b: usize| {
        a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3)
    };
    let mut count = 0;
    for digit in b'1'..=b'9' {
        if !(0..81).any(|other| cells[other] == digit && share_a_unit(cell, other)) {
            cells[cell] = digit;
            count += count_by_recursion(cells);
            cells[cell] = b'.';
        }
    }
    count
}

#[test]
fn counts_equal_those_of_a_plain_recursion() {
    let mut most = 0;
    for line in
        [puzzle(|_| false), puzzle(|c| c < 18), puzzle(|c| c < 27), puzzle(|c| c * c % 7 < 2)]
    {
        let expected = count_by_recursion(&mut line.clone().into_bytes());
        assert_eq!(count(&line), expected, "{line}");
        assert_eq!(count(&format!("{}:{expected}", line.replace('.', "0"))), expected);
        most = most.max(expected);
    }
    assert!(most > 100, "no puzzle has many solutions");
}

#[test]
fn clues_that_clash_have_no_solution() {
    assert_eq!(count(&format!("11{}", ".".repeat(79))), 0);
}

#[test]
fn a_wrong_length_or_symbol_is_refused() {
    let line = puzzle(|cell| cell < 9);
    for wrong in [&line[1..], &format!("{line}1"), &line.replace('.', "é")] {
        assert!(parse(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn the_model_passes_its_audit() {
    let start = Board::with_clues(parse(&puzzle(|cell| cell < 18)).unwrap());
    let report = Backtracking::new().audit(&Rules, start);
    assert!(report.findings().is_empty(), "{report}");
}

fn answers(input: &str) -> String {
    harness::solve(Sudoku::default(), input.as_bytes()).answers
}

/// The puzzle as nine lines.
fn grid(line: &str) -> String {
    (0..9).map(|row| format!("{}\n", &line[9 * row..][..9])).collect()
}

#[test]
fn grids_titles_and_csv_give_the_same_counts_as_lines() {
    let (a, b) = (puzzle(|cell| cell < 9), puzzle(|cell| cell < 18));
    let [first, second] = [&a, &b].map(|line| count_by_recursion(&mut line.clone().into_bytes()));
    let spaced = grid(&a).replace('.', ". ");
    for input in [
        format!("{}{}", grid(&a), grid(&b)),
        format!("{spaced}\n{b}\n"),
        format!("# 1\n{}{b} # hard\n", grid(&a).replacen('\n', " # top\n# note\n", 2)),
        format!("Grid 01\n{}Grid 02\n{}", grid(&a), grid(&b)).replace('\n', "\r\n"),
        format!("quizzes,solutions\n{a},{}\n{b},\n", puzzle(|_| false)),
        format!("\"puzzle\";\"rating\"\n\"{a}\";1.5\n\"{b}\";2\n"),
    ] {
        assert_eq!(answers(&input), format!("{first}\n{second}\n"), "{input}");
    }
}

/// The puzzle with `between` after each three cells of a row, and `rule` after each three rows.
fn ruled(line: &str, between: &str, rule: &str) -> String {
    let row = |row: usize| [0, 3, 6].map(|at| &line[9 * row + at..][..3]).join(between) + "\n";
    [0, 3, 6].map(|top| row(top) + &row(top + 1) + &row(top + 2)).join(rule)
}

#[test]
fn ruled_layouts_and_other_columns_give_the_same_clues() {
    let line = puzzle(|cell| cell * cell % 7 < 2);
    let apart = |between: &str| {
        let row = |row: &str| Vec::from_iter(row.matches(|_| true)).join(between);
        Vec::from_iter(grid(&line).lines().map(row))
    };
    let clues = |case: &str| format!("{:?}", parse(case).unwrap());
    for case in [
        ruled(&line, " ", "\n"),
        ruled(&line, " | ", "----+-----+----\n"),
        ruled(&line, "│", "\n───┼───┼───\n\n"),
        format!(".---.---.\n{}'---'---'\n", ruled(&line, ":", ":---+---:\n")),
        format!("| {} |\n", apart(" | ").join(" |\n+===+===+\n| ").replace('.', " ")),
        apart(",").join("\n").replace('.', "") + "\n",
        format!("abf0a77c2d4 {line}  2.3\n"),
        format!("7,{},{line}\n", puzzle(|_| false)),
    ] {
        assert_eq!(clues(&case), clues(&line), "{case}");
        assert_eq!(answers(&format!("{case}\n{case}{line}\n")), answers(&line).repeat(3), "{case}");
    }
}

#[test]
fn a_malformed_puzzle_is_one_error_and_spoils_no_other() {
    let line = puzzle(|cell| cell < 9);
    let (whole, short) = (grid(&line), &grid(&line)[10..]);
    for wrong in [
        format!("{short}\n"),
        format!("{short}Grid 02\n"),
        whole.replace('.', "x"),
        format!("ab{}\n", &line[2..]),
        format!("ab{}\n", "-".repeat(79)),
        format!("ab{}", &whole[2..]),
        whole[1..].to_owned(),
        format!(".{whole}"),
        format!("{}\n", &ruled(&line, "", "\n")[10..]),
        format!("{},{}\n", &line[1..], puzzle(|_| false)),
    ] {
        assert_eq!(answers(&format!("{wrong}{whole}")), "error\n1\n", "{wrong}");
    }
    assert_eq!(answers(short), "error\n");
    for stub in [&line[..9], &line[..5], short.trim_end()] {
        assert_eq!(answers(&format!("{line}\n{stub}\n{line}\n{line}\n")), "1\nerror\n1\n1\n");
    }
}

#[test]
fn a_limit_ends_the_count() {
    let mut sudoku = Sudoku { limit: 2.try_into().ok() };
    let mut count = |line: &str| sudoku.solve(line, &mut Context::default()).unwrap();
    assert_eq!(count(&".".repeat(81)), Some(2));
    assert_eq!(count(&puzzle(|cell| cell < 9)), Some(1));
}
