//! Text in which spaces count.

use search_core::harness::{Alphabet, Diagnostic, Framing, Grid, scan};

use crate::assert_reads;
use crate::echo::*;

const BOARD: Alphabet = Alphabet::new("cell", "X* ");

fn cells(text: &str) -> Result<String, Diagnostic> {
    Grid::parse(text, &BOARD).map(|grid| String::from_utf8_lossy(grid.as_bytes()).into())
}

#[test]
fn lines_keep_their_spaces_and_skipped_ones_separate() {
    assert_reads(Boards, "Level 1\n #\n# \nLevel 2\n\u{A0}#\r\n \r\n#\x1A", " #|#   # #", &[]);
    assert_reads(Boards, "#\n  !\n", "error", &["2:3 error"]);
    assert_reads(SpacedGrids, "3 2\n  \n\n X\n\n1 1\nX\n", "3 2|  || X 1 1|X", &[]);
}

#[test]
fn a_space_in_the_alphabet_is_a_cell_and_ragged_rows_end_in_spaces() {
    assert_eq!(cells("X  *X\nX*  X").unwrap(), "X  *X\nX*  X");
    assert_eq!(cells(" X\n\nX *").unwrap(), " X \n   \nX *");
    assert!(cells("X\tX").unwrap_err().to_string().ends_with(r"found `\t`"));
}

#[test]
fn a_scanned_grid_takes_blank_rows_only_if_a_space_is_a_cell() {
    let read = |text, alphabet| {
        scan(text, |input| {
            let [rows, columns] = input.numbers("a size")?;
            Ok(input.grid(rows, columns, &alphabet)?.as_bytes().to_vec())
        })
    };
    assert_eq!(read("2 2\n\n X  ", BOARD).unwrap(), b"  \n X");
    assert_eq!(read("2 2\n\n X X\n\nXX", Alphabet::new("cell", "X")).unwrap(), b"XX\nXX");
    assert!(read("1 2\n  X", BOARD).unwrap_err().to_string().contains("expected 2 cells"));
    assert!(read("1 99999999999\nX", BOARD).unwrap_err().to_string().contains("16 MiB"));
}

#[test]
fn a_grid_refuses_a_case_that_has_lost_its_spaces() {
    let error = Framing::file().read_case(" X\n X", cells).unwrap_err();
    assert!(error.hint().unwrap().contains(".verbatim()"));
    assert_eq!(Framing::file().verbatim().read_case(" X\n X", cells).unwrap(), " X\n X");
}

#[test]
fn an_alphabet_may_have_cells_beyond_ascii() {
    let walls = Alphabet::new("cell", "█─a-c");
    for grid in [Grid::parse("█ ─\nb█", &walls), Grid::parse_sized("2 2\n█─\nb█", &walls)]
    {
        let grid = grid.unwrap();
        assert_eq!((grid.to_string().as_str(), grid.only(b'b').unwrap()), ("█─\nb█", [1, 0]));
        assert_eq!((grid.chars()[[0, 1]], grid.source([0, 1])), ('─', "─"));
    }
    let padded = Grid::parse("██\n█", &Alphabet::new("cell", "█ ")).unwrap();
    assert_eq!(padded.to_string(), "██\n█ ");
    let error = Grid::parse("█░", &walls).unwrap_err().to_string();
    assert_eq!(error, "expected a cell (`█`, `─` or `a` to `c`), found `░`");
}
