//! `explain` and `audit`, and the context that shows them every search.

use crate::sandbox::{Run, Sandbox, feed};

fn explain_shows_the_chosen_case_its_steps_and_its_answer() {
    let input = "walk 1\n\nwalk 2\n";
    feed("explain", input).exits(0).shows("Case 1, at <stdin>:1\n\n  walk 1\n");
    feed("explain --case 2", input)
        .shows("Case 2, at <stdin>:3")
        .shows("  start at 0\n  1. \"step\" → 1\n  2. \"step\" → 2\n\nAnswer: 2\n");
}

fn explain_says_why_it_has_nothing_to_show() {
    feed("explain --case 3", "walk 1\nwalk 2\n").exits(2).says("<stdin> has 2 cases");
    feed("explain --case 0", "walk 1\n").exits(2);
    feed("explain", "oops\n").exits(1).prints("").says("<stdin>:1:1");
    feed("explain", "").exits(1).says("the input is empty");
    feed("explain gone.in", "").exits(2).says("gone.in cannot be read");
    feed("explain .", "").exits(2).says("directory");
}

fn explain_shows_how_far_a_stopped_case_got() {
    feed("explain --max-states 4", "forever\n").exits(1).shows("4 states").shows("Answer: stopped");
}

fn explain_does_not_call_a_score_a_cost() {
    let run = Sandbox::new(&[]).with_fixture("hazards").feed("explain", "climb 3\n");
    run.exits(0).shows("a path of 3 moves that scores 3,");
    feed("explain", "walk 3\n").shows("a path of 3 moves that costs 3,");
}

fn dot_is_the_explored_graph_with_the_path_in_bold() {
    let run = feed("explain --format dot", "walk 1\n");
    run.exits(0).shows("digraph search {\n").shows("1 [label=\"1\", peripheries=2];");
    run.shows(r#"0 -> 1 [label="\"step\"", penwidth=3];"#);
    assert!(!run.stdout.contains("too large"));
}

fn dot_labels_are_escaped() {
    feed("explain --format dot", "quote \"];\\\x1B\n")
        .shows(r#"[label="\"\\\"];\\\\\\u{1b}\"", "#)
        .shows("a&amp;b");
}

fn a_large_search_is_cut_with_a_note() {
    let [text, dot] =
        ["text", "dot"].map(|it| feed(&format!("explain --format {it}"), "walk 5000"));
    text.exits(0).shows("cut here").shows("Answer: 5000\n");
    dot.exits(0).shows("too large to draw");
    assert!(text.stdout.lines().count() < 300 && dot.stdout.lines().count() < 1000);
}

fn a_puzzle_may_narrate_and_paint_and_its_panic_there_is_an_error() {
    let sandbox = Sandbox::new(&[]).with_fixture("file");
    sandbox.feed("explain", " abc \n").exits(0).shows("It has 3 bytes.\n\nAnswer: 1\n");
    sandbox.feed("explain --format svg", "abc\n").exits(0).prints("<svg>abc</svg>");
    sandbox.feed("explain --format svg", "a\n").exits(1).prints("").says("panicked");
}

fn audit_passes_a_sound_model_and_says_how_far_it_looked() {
    feed("audit", "walk 2\nwalk 3\n").exits(0).shows("proved").shows("2 cases: no error found");
    feed("audit --max-states 0", "walk 2\n").exits(1).shows("nothing was checked");
    feed("audit --max-states 50", "forever\n").exits(0).shows("sampled");
    feed("audit", "say a\n").exits(1).shows("nothing was checked");
}

fn audit_names_the_first_case_on_which_the_model_is_faulty() {
    feed("audit -j 7", "walk 2\n\noverestimate\noverestimate\n")
        .exits(1)
        .shows("In case 2, at <stdin>:3\nerror: the estimate at")
        .shows("3 cases: the model is faulty");
}

fn audit_reports_a_bad_case_and_goes_on() {
    feed("audit", "oops\npanic\nwalk 2\n").exits(1).says("<stdin>:2:1").shows("1 case: no error");
}

fn ask(arguments: &str, input: &str) -> Run {
    Sandbox::new(&[]).with_fixture("queries").feed(arguments, input)
}

fn every_query_is_counted_explained_and_audited() {
    for (query, answer) in [("census", "6\n"), ("distances", "6\n"), ("paths", "1\n")] {
        let input = format!("5\n{query}\n");
        ask("", &input).exits(0).prints(answer);
        assert!(ask("--format json", &input).records()[0]["stats"]["expanded"].as_u64() >= Some(5));
        ask("explain", &input).shows("Explored the space");
        ask("explain --format dot", &input).shows("4 -> 5");
        ask("audit", &input).exits(0).shows("proved");
    }
}

fn a_partial_table_stops_the_case_unless_the_puzzle_set_the_limit() {
    ask("--max-states 5", "5\ncensus\ndistances\nnear\n").prints("stopped\nstopped\n3\n");
    ask("--max-states 6", "5\ncensus\n").exits(0).prints("6\n");
    ask("--timeout 20ms", "4000000000\ncensus\n").prints("stopped\n");
}

fn set_up_is_off_the_clock() {
    ask("--timeout 2s", "5\ntables\n").exits(0).prints("6\n");
}

fn a_query_that_the_budget_cuts_short_ends_its_case_through_the_question_mark() {
    ask("", "5\npersist\n").exits(0).prints("5\n");
    for limit in ["--max-states 3", "--timeout 20ms", "--max-memory 10KB"] {
        ask(limit, "4000000000\npersist\n").exits(1).prints("stopped\n");
    }
}

fn a_header_is_prepared_once_for_each_file_on_any_number_of_threads() {
    let [a, b] = [1, 2].map(|length| format!("{length}\n{}", "census\n".repeat(3000)));
    let run =
        Sandbox::new(&[("a.in", &a), ("b.in", &b)]).with_fixture("queries").run("-j 5 a.in b.in");
    run.prints(&format!(
        "==> a.in <==\n{}==> b.in <==\n{}",
        "2\n".repeat(3000),
        "3\n".repeat(3000)
    ));
    assert_eq!(run.stderr, "prepared\nprepared\n");
}

fn an_algorithm_from_outside_has_budgets_explain_and_audit() {
    ask("--max-states 3", "5\n1\n").prints("stopped\n");
    ask("explain", "5\n1\n").exits(0).shows("5. \"step\" → 5");
    ask("audit", "5\n1\n").exits(0);
    ask("audit", "5\n9\n").exits(1).shows("the estimate at");
}

trials! {
    explain_does_not_call_a_score_a_cost,
    every_query_is_counted_explained_and_audited,
    a_partial_table_stops_the_case_unless_the_puzzle_set_the_limit,
    set_up_is_off_the_clock,
    a_query_that_the_budget_cuts_short_ends_its_case_through_the_question_mark,
    a_header_is_prepared_once_for_each_file_on_any_number_of_threads,
    an_algorithm_from_outside_has_budgets_explain_and_audit,
    explain_shows_the_chosen_case_its_steps_and_its_answer,
    explain_says_why_it_has_nothing_to_show,
    explain_shows_how_far_a_stopped_case_got,
    dot_is_the_explored_graph_with_the_path_in_bold,
    dot_labels_are_escaped,
    a_large_search_is_cut_with_a_note,
    a_puzzle_may_narrate_and_paint_and_its_panic_there_is_an_error,
    audit_passes_a_sound_model_and_says_how_far_it_looked,
    audit_names_the_first_case_on_which_the_model_is_faulty,
    audit_reports_a_bad_case_and_goes_on,
}
