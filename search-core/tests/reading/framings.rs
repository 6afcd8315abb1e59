//! Where each framing finds its cases.

use search_core::harness::{Context, Failure, Framing, Puzzle, number, puzzle};

use crate::assert_reads;
use crate::echo::*;
use crate::untidy::forms::Encoding;

#[test]
fn a_case_keeps_its_letters_and_inner_spaces_unless_the_framing_says_otherwise() {
    assert_reads(Lines, " a\tb\u{A0} é \n", "a b  é", &[]);
    assert_reads(LinesToHash, " a\tb\u{A0} é \n", "A B  é", &[]);
}

#[test]
fn a_bad_case_costs_only_itself() {
    assert_reads(Lines, "a\nb!\nc?\n", "a error c?", &["2:2 error: a flaw", "3:2 warning"]);
}

#[test]
fn an_empty_file_is_an_error_but_one_of_zero_cases_is_not() {
    for empty in ["", "\n \n", "\u{FEFF}", "\u{1A}"] {
        let transcript = search_core::harness::solve(Lines, empty.as_bytes());
        assert!(transcript.messages.starts_with("error: the input is empty"), "{empty:?}");
    }
    assert_reads(LinesToHash, "#\n", "", &[]);
    assert_reads(Grids, "0\n", "", &[]);
}

#[test]
fn a_terminator_may_be_missing_and_text_after_it_earns_one_warning() {
    assert_reads(LinesToHash, "A\n", "A", &[]);
    assert_reads(LinesToHash, "A\n#\n\nB\nC\n", "A", &["4:1 warning: text after `#`"]);
    assert_reads(LinesToHash, "A\n# end\nB\n", "A", &["2:3 warning: text after `#`"]);
}

#[test]
fn a_terminator_may_be_as_untidy_as_any_line() {
    assert_reads(Paragraphs, "A\n\nthe\tend\n", "A", &[]);
    assert_reads(Paragraphs, "A\n The  End \n", "A", &[]);
    assert_reads(Blocks, "00\n0 0 1\n0\u{A0}0\n", "00 0 0 1", &[]);
}

#[test]
fn a_terminator_ends_grids_even_if_it_could_be_a_size() {
    let input = format!("1 1\nA\n9 1\n{}", "B\n".repeat(9));
    assert_reads(ShortGrids, input, "1 1|A", &["4:1 error: this line belongs to no case"]);
}

#[test]
fn a_wrong_count_loses_no_counted_case() {
    assert_reads(CountedLines, "1\nA\nB\n", "A", &["3:1 warning: more follows"]);
    assert_reads(CountedLines, "3\nA\nB\n", "A B", &["1:1 error: the count is too high"]);
    assert_reads(CountedLines, "99999999999999999999999\nA", "A", &["1:1 error: the count is"]);
    assert_reads(CountedLines, "A\nB\n", "A B", &["1:1 warning: the number of cases is missing"]);
    assert_reads(CountedLines, "-1\nA\n", "A", &["1:1 error: expected the number of cases"]);
}

#[test]
fn titles_are_skipped_with_a_warning_but_only_above_the_first_case() {
    assert_reads(Lines, "Sample Input!\nA\nInput!\n", "A error", &["1:1 warning", "3:6 error"]);
    assert_reads(LinesToHash, "Sample Input\n-----\nA\n", "A", &["1:1 warning"]);
    assert_reads(CountedLines, "\ninput:\n1\nA\n", "A", &["2:1 warning"]);
    assert_reads(Lines, "Input!\n", "", &["1:1 warning", "2:1 error: no case follows"]);
}

#[test]
fn a_line_that_the_puzzle_can_read_is_no_title() {
    assert_reads(Lines, "input 1\ninput 2\n", "input 1 input 2", &[]);
    assert_reads(Lines, "Input!\n---\ninput\n", "--- input", &["1:1 warning"]);
    assert_reads(Paragraphs, "input\nA\n\nB\n", "INPUT|A B", &[]);
    assert_reads(File, "Input!\ntest input\na\n", "test input|a", &["1:1 warning"]);
    assert_reads(Sets, "input\nb\n\nc\n", "input|b c", &[]);
}

#[test]
fn a_title_is_told_from_a_case_by_the_whole_case() {
    // A case is a name, and then a number on the next line.
    let named = puzzle("named", Framing::paragraphs(), |case, _| {
        let (name, count) = case.split_once('\n').unwrap_or((case, ""));
        Ok(Some(name.repeat(number(count, "the count")?)))
    });
    assert_reads(named.clone(), "input\n2\n\nb\n1\n", "inputinput b", &[]);
    assert_reads(named.clone(), "Sample Input\na\n2\n", "aa", &["1:1 warning"]);
    assert_reads(named, "Input:\n======\n\ninput\n1\n", "input", &["1:1 warning"]);
}

#[test]
fn a_header_may_start_like_a_title() {
    let framing = Framing::lines().header(|input| input.expect("input"));
    let echo = puzzle("echo", framing, |case, _| Ok(Some(case.to_owned())));
    assert_reads(echo.clone(), "input\na\n", "a", &[]);
    assert_reads(echo, "Sample Input\ninput\na\n", "a", &["1:1 warning"]);
}

#[test]
fn a_comment_above_the_cases_is_a_title_where_no_case_could_look_like_it() {
    for title in ["// my tests", "//x", "# my tests", "#my tests", "# 2", "; day 3", "/* a */"] {
        assert_reads(
            Grids,
            format!("{title}\n1\n1 1\nA\n"),
            "1 1|A",
            &["1:1 warning: this line is a title"],
        );
    }
    for title in ["// my tests", "# my tests", "#1", "# A:B. A B 1"] {
        assert_reads(
            LinesToHash,
            format!("{title}\nA\n#\n"),
            "A",
            &["1:1 warning: this line is a title"],
        );
    }
    assert_reads(Lines, "# my tests\nA\n", "# my tests A", &[]);
}

#[test]
fn cases_may_stand_in_a_markdown_fence() {
    assert_reads(Grids, "```text\n1\n1 1\nA\n```\n", "1 1|A", &["1:1 warning"]);
    assert_reads(LinesToHash, "```\nA\n#\n```\n", "A", &["1:1 warning"]);
    assert_reads(
        Lines,
        "```\nA\n```\nB\n",
        "A",
        &["1:1 warning", "4:1 warning: text after the fence"],
    );
}

#[test]
fn a_terminator_ends_the_last_line_only_where_the_framing_says_so() {
    assert_reads(Inline, "A\nB 2 #\nC\n", "A B 2", &["3:1 warning: text after `#`"]);
    assert_reads(Inline, "A#\nB\t#", "A# B", &[]);
    assert_reads(LinesToHash, "A #\nB\n", "A # B", &[]);
}

#[test]
fn a_comment_is_dropped_and_separates_nothing() {
    assert_reads(Commented, "// top\nA // 1\n  // 2\nB\n\n//\n\nC//", "A|B C", &[]);
    assert_reads(Commented, "A\n// !\n B! // x\n", "error", &["3:3 error"]);
}

#[test]
fn prose_is_a_title_only_where_the_framing_says_so() {
    assert_reads(LinesToHash, "Week three\nA\n", "A", &["1:1 warning"]);
    assert_reads(Lines, "Week three\nA\n", "Week three A", &[]);
}

#[test]
fn a_heading_is_a_case_where_the_framing_has_no_titles() {
    assert_reads(Untitled, "sample input\nA\n", "sample input A", &[]);
}

#[test]
fn any_number_of_blank_lines_separates_paragraphs() {
    assert_reads(Paragraphs, "\nA\nB\n \n\n\t\nC\n\nD", "A|B C D", &[]);
}

#[test]
fn a_whole_file_is_one_case() {
    assert_reads(File, "a\n\n b\n#\n", "a|b|#", &[]);
}

#[test]
fn a_block_owns_the_lines_that_its_first_one_claims() {
    assert_reads(Blocks, "TAKE 2\n0 0\n\nB\nC\nTAKE 9\nD", "TAKE 2|0 0|B C TAKE 9|D", &[]);
}

#[test]
fn the_first_line_of_a_block_is_tidy_when_it_is_measured() {
    assert_reads(Blocks, "take\t1\nA\n", "TAKE 1|A", &[]);
}

#[test]
fn a_panic_in_the_measure_of_a_block_spoils_no_other_case() {
    #[derive(Clone)]
    struct Careless;

    impl Puzzle for Careless {
        const NAME: &str = "careless";
        const ABOUT: &str = "Trusts its input";
        const FRAMING: Framing = Framing::blocks(|first| first.parse().unwrap());
        type Answer = String;

        fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
            Lines.solve(case, cx)
        }
    }
    assert_reads(Careless, "1\nA\nx\n1\nB\n", "1|A x 1|B", &["3:1 error: the solver panicked"]);
}

#[test]
fn a_grid_with_a_missing_row_or_swapped_sizes_spoils_no_other() {
    assert_reads(Grids, "2\n3 1\nA\n1 1\nB\n", "3 1|A 1 1|B", &[]);
    assert_reads(Grids, "2\n1 2\nA\nB\n1 1\nC\n", "1 2|A|B 1 1|C", &[]);
}

#[test]
fn stray_rows_earn_one_error_and_the_grid_above_them_stands() {
    let stray = "error: this line belongs to no case";
    assert_reads(Grids, "2\n1 1\nA\nB\nC\n1 1\nD\n", "1 1|A 1 1|D", &[&format!("4:1 {stray}")]);
    assert_reads(Grids, "1\n1 1\nA\nB\n", "1 1|A", &[&format!("4:1 {stray}")]);
}

#[test]
fn a_size_line_is_seen_even_where_a_row_would_fit() {
    assert_reads(Grids, "3\n1 1\nA\n2 3\nBBB\n1 1\nC\n", "1 1|A 2 3|BBB 1 1|C", &[]);
}

#[test]
fn a_final_ctrl_z_is_ignored_in_every_encoding() {
    for encoding in Encoding::ALL {
        assert_reads(Lines, encoding.encode("A\r\n\u{1A}"), "A", &[]);
    }
    // Its bytes end with 0x1A too.
    assert_reads(Lines, Encoding::Utf16Be.encode("\u{41A}"), "\u{41A}", &[]);
}
