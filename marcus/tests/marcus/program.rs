//! The real program.

use crate::{SAMPLE, file, output, run};

const ANSWERS: &str =
    "forth forth right right forth forth forth\nright forth forth left forth forth right\n";

#[test]
fn the_sample_is_solved_from_a_path() {
    run(&["cases/sample.in"], "").success().stdout(ANSWERS).stderr("");
}

#[test]
fn the_sample_is_solved_from_standard_input() {
    run(&[], SAMPLE).success().stdout(ANSWERS).stderr("");
}

#[test]
fn a_comment_or_a_code_fence_is_a_title() {
    for (above, below) in [("// my tests", ""), ("# my tests", ""), ("```text", "```\n")] {
        let result = run(&[], &format!("{above}\n{SAMPLE}{below}")).success().stdout(ANSWERS);
        assert!(String::from_utf8_lossy(&result.get_output().stderr).contains("title"), "{above}");
    }
}

#[test]
fn the_word_can_be_replaced() {
    run(&["--word", "ok"], &file("#K @O")).success().stdout("right forth left\n");
}

#[test]
fn a_bad_word_is_a_wrong_call() {
    run(&["--word", "O.K.", "cases/sample.in"], "").code(2).stdout("");
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let generated = output(&["generate", "--count", "500"], "");
    let input = format!("20000\n{}", generated.strip_prefix("500\n").unwrap().repeat(40));
    for format in ["text", "json"] {
        let [one, two, seven] =
            ["1", "2", "7"].map(|jobs| output(&["-j", jobs, "--format", format], &input));
        assert_eq!(one.lines().count(), 20000);
        assert!(one == two && one == seven, "{format}");
    }
}

#[test]
fn the_model_passes_its_audit() {
    let report = output(&["audit", "cases/sample.in", "cases/dense.in"], "");
    for check in ["Eq and Hash agree", "moves are the same on every call"] {
        let is_proved = |line: &str| line.starts_with("proved") && line.contains(check);
        assert!(report.lines().any(is_proved), "{report}");
    }
    assert!(
        report.contains("4 cases: no error found") && !report.contains("(0 states"),
        "{report}"
    );
}
