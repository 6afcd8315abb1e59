//! The real program.

use crate::{SAMPLE, output, run};

#[test]
fn the_sample_is_solved_from_a_path() {
    run(&["cases/sample.in"], "").success().stdout("D F G /E\n").stderr("");
}

#[test]
fn the_sample_is_solved_from_standard_input() {
    run(&[], &format!("{SAMPLE}\n#\n")).success().stdout("D F G /E\n").stderr("");
}

#[test]
fn the_terminator_may_end_the_line_of_a_case() {
    for ending in [" #", " #\n", "\t#\r\n"] {
        let input = format!("{SAMPLE}\nA:B;B:C. A D 2{ending}");
        run(&[], &input).success().stdout("D F G /E\nB /C\n").stderr("");
        run(&["validate"], &input).code(1);
    }
}

#[test]
fn a_comment_or_a_code_fence_is_a_title() {
    for title in ["// my tests", "# my tests", "```", "```text"] {
        let result = run(&[], &format!("{title}\n{SAMPLE}\n#\n")).success().stdout("D F G /E\n");
        assert!(String::from_utf8_lossy(&result.get_output().stderr).contains("title"), "{title}");
    }
}

#[test]
fn a_bad_case_costs_only_itself() {
    run(&[], &format!("A:B. A C 0\n{SAMPLE}\n#\n")).code(1).stdout("error\nD F G /E\n");
}

#[test]
fn a_line_over_the_limit_ends_the_file() {
    let input = format!("{SAMPLE}\nA:{}. A C 1\n{SAMPLE}\n", "B".repeat(1 << 20));
    let result = run(&[], &input).code(1).stdout("D F G /E\n");
    assert!(String::from_utf8_lossy(&result.get_output().stderr).contains("1 MiB"));
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let input = output(&["generate", "--count", "500"], "").replace("#\n", "").repeat(16);
    for format in ["text", "json"] {
        let [one, two, seven] =
            ["1", "2", "7"].map(|jobs| output(&["-j", jobs, "--format", format], &input));
        assert_eq!(one.lines().count(), 8000);
        assert!(one == two && one == seven, "{format}");
    }
}

#[test]
fn the_model_passes_its_audit() {
    let report = output(&["audit", "cases/sample.in", "cases/dense.in"], "");
    assert!(report.contains("proved   moves are the same on every call"), "{report}");
    assert!(
        report.contains("3 cases: no error found") && !report.contains("(0 states"),
        "{report}"
    );
}
