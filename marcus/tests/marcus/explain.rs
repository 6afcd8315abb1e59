//! `explain`. The snapshots hold its exact words and pictures.

use proptest::prelude::*;

use crate::simulator::{Way, scenarios};
use crate::{file, output, seeded};

fn explain(format: &str, word: &str, rows: &str) -> String {
    output(&["explain", "--format", format, "--word", word], &file(rows))
}

#[test]
fn a_dead_end_is_marked_and_told() {
    let story = explain("text", "OK", "XX#K XO@O");
    let told = "\
2  X (O)[@][O]
[ ] route, ( ) dead end

Indy starts on @ at row 2, column 3.
  left  to O at row 2, column 2
Dead end: no way on to K, not left (X), forth (X), right (@).
Back to @ at row 2, column 3.
  right to O at row 2, column 4, not left (dead end), forth (#)
";
    assert!(story.contains(told), "{story}");
}

#[test]
fn a_large_pavement_is_cut_to_the_route() {
    let mut rows = vec!["X".repeat(300); 200];
    rows[150].replace_range(250..254, "@OK#");
    let note = "cut to rows 141 to 160 of 200, columns 243 to 262 of 300.";
    let [story, picture] = ["text", "svg"].map(|format| explain(format, "OK", &rows.join(" ")));
    assert!(story.contains(note) && story.contains("[@] [O] [K] [#]"), "{story}");
    assert!(picture.contains(note) && picture.len() < 100_000);
}

#[test]
fn a_long_word_is_cut() {
    let word = "AB".repeat(1000);
    let story = explain("text", &word, "XX# @AB");
    assert!(story.contains("… cut here, after 60 of the 2001 steps") && story.lines().count() < 80);
    assert!(explain("svg", &word, "XX# @AB").contains("… (cut here: 2001 steps in all)"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_story_ends_where_the_simulator_does(scenario in scenarios()) {
        let story = explain("text", &scenario.word, &scenario.rows());
        let verdict = if scenario.paths().is_empty() { "Stuck" } else { "Across" };
        let ending = story.lines().find(|line| line.starts_with(verdict)).unwrap_or_default();
        let Way { row, column, .. } = scenario.longest_ways()[0];
        prop_assert!(ending.contains(&format!("row {row}, column {column}")), "{story}");
    }
}
