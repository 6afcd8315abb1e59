//! The promises about untidy files, under each shape of framing.

use search_core::harness::{Puzzle, Rng, solve};

use crate::echo::*;
use crate::untidy::Subject;
use crate::untidy::forms::{Leeway, damaged, space};
use crate::untidy::pieces::Pieces;

const AS_TYPED: Leeway = Leeway { lower_case: false, ..Leeway::FULL };

fn rows(count: usize, width: usize, rng: &mut Rng) -> String {
    let mut letter = || char::from(b'A' + rng.range(0..=7) as u8);
    (0..count).map(|_| (0..width).map(|_| letter()).chain(['\n']).collect::<String>()).collect()
}

fn lines(cases: usize, rng: &mut Rng) -> String {
    (0..cases).map(|_| rows(1, rng.range(1..=40), rng)).collect()
}

fn grids(cases: usize, rng: &mut Rng) -> String {
    let grid = |_| {
        let (count, width) = (rng.range(1..=6), rng.range(1..=11));
        format!("{count} {width}\n{}", rows(count, width, rng))
    };
    format!("{cases}\n{}", (0..cases).map(grid).collect::<String>())
}

fn paragraphs(cases: usize, rng: &mut Rng) -> String {
    (0..cases).map(|_| lines(rng.range(1..=3), rng) + "\n").collect()
}

fn blocks(cases: usize, rng: &mut Rng) -> String {
    let block = |_| {
        let count = rng.range(1..=3);
        format!("TAKE {count}\n{}", lines(count, rng))
    };
    (0..cases).map(block).collect::<String>() + "0 0\n"
}

/// Lists of words, with their line breaks anywhere.
fn words(cases: usize, rng: &mut Rng) -> String {
    let lists = (0..cases).map(|_| rng.range(1..=3)).collect::<Vec<_>>();
    let text: String =
        lists.into_iter().map(|count| format!("{count}\n{}", lines(count, rng))).collect();
    let mut gaps = || *rng.pick(&[" ", "\n", " // 7 x\n"]).unwrap();
    let (most, last) = text.trim_end().rsplit_once('\n').unwrap();
    format!(
        "{}{last}\n0 0\n",
        most.lines().flat_map(|word| [word, gaps()]).collect::<String>() + "\n"
    )
}

/// One white-space character becomes another, since an echo would show any more of them.
fn other_spaces(line: &str, rng: &mut Rng) -> String {
    line.replace(' ', &space(rng).chars().take(1).collect::<String>())
}

macro_rules! properties {
    ($($shape:ident: $puzzle:expr, $clean:expr, $leeway:expr, $cases:expr;)*) => {$(
        mod $shape {
            use super::*;

            fn subject() -> Subject<impl Puzzle> {
                let leeway = Leeway { respace: other_spaces, ..$leeway };
                Subject { puzzle: $puzzle, clean: $clean, leeway }
            }

            crate::untidy::promises!(subject(), large_file: 900, errors_at: [$cases]);
        }
    )*};
}

properties! {
    lines: Lines, lines, AS_TYPED, 15_000;
    lines_to_a_hash: LinesToHash, |cases, rng| lines(cases, rng) + "#\n", Leeway::FULL, 3;
    counted_lines: CountedLines, |cases, rng| format!("{cases}\n") + &lines(cases, rng), AS_TYPED, 3;
    paragraphs: Paragraphs, paragraphs, Leeway { blank_lines: false, ..Leeway::FULL }, 1000;
    grids: Grids, grids, Leeway::FULL, 10_000;
    blocks: Blocks, blocks, Leeway::FULL, 1000;
    words: Words, words, Leeway::FULL, 3000;
    file: File, |cases, rng| lines(cases + 4, rng), AS_TYPED, 1;
}

/// Scraps that mean something to the framings, in any order.
#[test]
fn no_framing_depends_on_how_a_jumble_arrives() {
    const SCRAPS: [&str; 20] = [
        "0",
        "1",
        "2",
        "0 0",
        "1 2",
        " ",
        " ",
        "\t",
        "\n",
        "\n",
        "\n",
        "\r",
        "A",
        "é",
        "!",
        "/",
        "//",
        " #",
        "```\n",
        "Level\u{1A}",
    ];
    fn check(puzzle: impl Puzzle, text: &str, seed: u64) {
        let whole = solve(puzzle.clone(), text.as_bytes());
        assert!(!whole.messages.contains("panicked"), "{text:?}");
        assert_eq!(solve(puzzle, Pieces::new(text.as_bytes(), 3, seed)), whole, "{text:?}");
    }
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let text: String = (0..rng.range(1..=60)).map(|_| *rng.pick(&SCRAPS).unwrap()).collect();
        check(Words, &text, seed);
        check(CountedWords, &text, seed);
        check(ShortWords, &text, seed);
        check(Sets, &text, seed);
        check(Headed, &text, seed);
        check(Inline, &text, seed);
        check(Commented, &text, seed);
        check(Boards, &text, seed);
        check(SpacedGrids, &text, seed);
    }
}

/// A trailing space changes no answer, but keeps every grid off the fast path.
#[test]
fn the_fast_path_for_grids_agrees_with_the_slow_one() {
    for seed in 0..500 {
        let rng = &mut Rng::new(seed);
        let text = String::from_utf8_lossy(&damaged(grids(8, rng).into(), rng)).replace('\r', "\n");
        let [fast, slow] =
            [text.clone(), text.replace('\n', " \n")].map(|text| solve(Grids, text.as_bytes()));
        let places = crate::untidy::places;
        assert_eq!(fast.answers, slow.answers, "{text:?}");
        assert_eq!(places(&fast.messages), places(&slow.messages), "{text:?}");
    }
}
