//! Under every framing, any bytes give the same transcript however they are split.

#![no_main]

#[path = "../tests/reading/echo.rs"]
mod echo;
#[path = "../tests/untidy/pieces.rs"]
mod pieces;

use search_core::harness::{Puzzle, solve};

fn check(puzzle: impl Puzzle, bytes: &[u8], split: u8) {
    let pieces = pieces::Pieces::new(bytes, 1 << (split % 8), split.into());
    let whole = solve(puzzle.clone(), bytes);
    assert_eq!(solve(puzzle, pieces), whole);
    assert!(!whole.messages.contains(|each: char| each.is_control() && each != '\n'));
}

// The choices come last, so that a file of cases is a good seed.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[ref bytes @ .., split, framing] = data else { return };
    match framing % 19 {
        0 => check(echo::Grids, bytes, split),
        1 => check(echo::ShortGrids, bytes, split),
        2 => check(echo::Lines, bytes, split),
        3 => check(echo::LinesToHash, bytes, split),
        4 => check(echo::CountedLines, bytes, split),
        5 => check(echo::ShortLines, bytes, split),
        6 => check(echo::Paragraphs, bytes, split),
        7 => check(echo::ShortParagraphs, bytes, split),
        8 => check(echo::Blocks, bytes, split),
        9 => check(echo::Inline, bytes, split),
        10 => check(echo::Commented, bytes, split),
        11 => check(echo::Headed, bytes, split),
        12 => check(echo::Boards, bytes, split),
        13 => check(echo::SpacedGrids, bytes, split),
        14 => check(echo::Sets, bytes, split),
        15 => check(echo::Words, bytes, split),
        16 => check(echo::CountedWords, bytes, split),
        17 => check(echo::ShortWords, bytes, split),
        _ => check(echo::File, bytes, split),
    }
});
