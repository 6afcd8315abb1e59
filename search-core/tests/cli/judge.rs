//! Answers of several lines, checkers, and `judge`.

use std::io::Write;

use crate::sandbox::{Run, Sandbox};

fn sandbox(fixture: &'static str, input: &str, answers: &str) -> Sandbox {
    Sandbox::new(&[("a.in", input), ("a.ans", answers)]).with_fixture(fixture)
}

fn check(fixture: &'static str, input: &str, answers: &str) -> Run {
    sandbox(fixture, input, answers).run("check a.in")
}

fn a_layout_frames_answers_and_placeholders_alike() {
    let input = "a b\n-\nno way\nbad x\n";
    let outputs = [
        ("headed", "Set #1\na\nb\n\nSet #2\n\nSet #3\nno way here\n\nSet #4\nerror\n\n"),
        ("spaced", "a\nb\n\n\nno way here\n\nerror\n"),
        ("unmarked", "a\nb\nno way here\nerror\n"),
    ];
    for (fixture, output) in outputs {
        let sandbox = sandbox(fixture, input, output);
        sandbox.run("a.in -j 3").exits(1).prints(output);
        sandbox.run("check --exact a.in").shows("FAIL  a.in: 1 error\n\n");
    }
    let sandbox = sandbox("headed", input, "");
    let records = sandbox.run("a.in --format json").records();
    assert_eq!([&records[0]["text"], &records[2]["status"]], ["Set #1\na\nb", "unsolvable"]);
    sandbox.run("explain a.in").shows("Answer:\nSet #1\na\nb\n");
}

fn check_names_the_wrong_case_and_no_later_one() {
    let wrong = [
        ("headed", "a\nb\nc\n", "Set #1\na\n\nSet #2\nx\n\ny\n\nSet #3\nc"),
        ("headed", "a\nb\nc\n", "Set #1\na\n\nSet #2\nb\nSet #3\nc\n\n\n"),
        ("spaced", "a\nb _ b\nc\n", "a\n\nb\nx\n\nb\n\nc\n"),
        ("ended", "a end\nb end\nc end\n", "a\nend\nx\ny\nend\nc\nend\n"),
        ("unmarked", "a a\nb b\nc\n", "a\na\nb\nx\nc\n"),
    ];
    for (fixture, input, answers) in wrong {
        check(fixture, input, answers).exits(1).shows("1 of 3 cases wrong\n  case 2, line 2\n");
    }
    check("spaced", "a b\n", "a\nx\n")
        .shows("expected: a\n              x\n")
        .shows("their line 2");
}

fn a_checker_accepts_another_right_answer_unless_bytes_must_match() {
    let sandbox = sandbox("headed", "a b\nc\n", "Set #1\r\nb \r\na\r\n\r\nSet #2\r\nc");
    sandbox.run("check a.in").exits(0);
    sandbox.run("check a.in --exact").exits(1);
    check("ended", "a end\nb end\n", "a\na\nend\nb\nend\n").exits(0);
}

fn a_checker_gives_its_reason_and_distrusts_the_expected_answer_too() {
    check("headed", "a b\n", "Set #1\na\n").exits(1).shows("reason:   too long\n");
    check("headed", "a b\n", "Set #1\na\nx\n")
        .exits(1)
        .shows("the expected answer is wrong: expected a word");
    check("headed", "a\n", "Set #1\nunsolvable\n").exits(1);
    check("headed", "a b\n", "Set #7\nb\na\n").exits(1);
}

fn a_tolerance_is_absolute_or_relative() {
    check("floats", "1.01 -3\n1000000.5\n", "1 -3.00\n1e6\n").exits(0);
    for answers in ["1.02\n", "1 1\n", "NaN\n", "inf\n", "one\n"] {
        check("floats", "1\n", answers).exits(1).shows("reason:");
    }
    check("floats", "NaN\n", "1\n").exits(1).shows("NaN is too far from 1");
}

fn json_keeps_every_bit_of_a_float_and_refuses_nan() {
    let floats = [0.1 + 0.2, 5e-324, 1.7976931348623157e308, 51.248178375505404];
    let input = floats.map(|float: f64| float.to_string()).join(" ") + "\n1 NaN\ninf\n";
    let run = sandbox("floats", &input, "").run("a.in --format json");
    let records = run.exits(1).says("JSON has no NaN").records();
    assert_eq!(records[0]["answer"], serde_json::json!(floats));
    assert_eq!([&records[1]["status"], &records[2]["status"]], ["error", "error"]);
}

fn judge_exits_with_42_or_43_and_leaves_its_reason() {
    let sandbox = sandbox("ended", "a b end\nc end\n", "a\nb\nend\nc\nend\n");
    sandbox.feed("judge a.in a.ans", "b\nend\nc\nend").exits(42).prints("accepted\n");
    sandbox.feed("judge a.in a.ans .", "a\nend\nx\nend\n").exits(43).shows("case 2, line 2");
    assert!(sandbox.read("judgemessage.txt").contains("found `x`"));
    sandbox.feed("judge a.in a.ans", "a\nend\nc\nend\nc\n").exits(43).shows("after the last case");
    for output in ["a\nend\n", "", "\0\u{FF}\n"] {
        sandbox.feed("judge a.in a.ans", output).exits(43);
    }
}

fn judge_needs_no_checker_and_no_marks() {
    for (fixture, answers) in
        [("script", "a\nb\n"), ("unmarked", "a\na\nb\n"), ("spaced", "a\n\na\n\nb\n")]
    {
        let sandbox = sandbox(fixture, "say x\nsay y\n", answers);
        sandbox.feed("judge a.in a.ans", answers.replace('\n', " \r\n")).exits(42);
        for output in [answers.replace('b', "c"), answers.replace("b\n", ""), format!("{answers}c")]
        {
            sandbox.feed("judge a.in a.ans", output).exits(43);
        }
    }
}

fn a_fault_of_the_judges_own_files_is_no_verdict() {
    let sandbox = sandbox("ended", "a end\n", "x\nend\n");
    sandbox.feed("judge a.in a.ans", "a\nend\n").exits(2).says("the expected answer is wrong");
    for files in ["gone.in a.ans", "a.in gone.ans", ". a.ans", "- a.ans"] {
        sandbox.feed(&format!("judge {files}"), "x\nend\n").exits(2).prints("");
    }
}

fn a_malformed_case_is_no_verdict_whatever_the_output() {
    let sandbox = sandbox("script", "say a\noops\n", "a\nb\n");
    for output in ["a\nb\n", "x\nb\n", ""] {
        sandbox.feed("judge a.in a.ans", output).exits(2).prints("").says("a.in:2:1");
    }
}

fn too_few_known_answers_are_no_verdict_even_after_a_wrong_one() {
    let sandbox = sandbox("script", "say a\nsay b\n", "a\n");
    sandbox.feed("judge a.in a.ans", "x\nb\n").exits(2).says("the answer file has ended");
}

fn too_many_known_answers_reject_no_output() {
    for (fixture, first, second) in
        [("script", "a\n", "b\n"), ("headed", "Set #1\nsay\na\n\n", "Set #2\nb\n\n")]
    {
        let both = [first, second].concat();
        let sandbox = sandbox(fixture, "say a\n", &both);
        for output in [first, "x\n", &format!("{both}x\n")] {
            sandbox.feed("judge a.in a.ans", output).exits(2).says("a.ans has more answers");
        }
        sandbox.feed("judge a.in a.ans", both).exits(42);
    }
}

fn swapped_files_are_no_verdict() {
    let unnamed = Sandbox::new(&[("cases", "say a\n"), ("answers", "oops\n")]);
    unnamed.feed("judge answers cases", "a\n").exits(2).says("answers:1:1");
    // Here the answers are valid cases too.
    sandbox("unmarked", "a b\n", "a\nb\n").feed("judge a.ans a.in", "a\nb\n").exits(2);
}

fn judge_never_runs_the_solver() {
    let run = |last| {
        let input = format!("forever\ncrash\n{last}\n");
        sandbox("script", &input, "7\n7\n7\n").feed("judge a.in a.ans", "7\n7\n7\n")
    };
    run("panic").exits(42).says_nothing();
    run("oops").exits(2).says("a.in:3:1");
    // This puzzle has no parser, so its cases are trusted.
    let answers = "1: a\n2: b\n";
    sandbox("hazards", "overflow\noops\n", answers).feed("judge a.in a.ans", answers).exits(42);
}

fn judge_accepts_an_answer_that_ends_with_an_empty_line() {
    for (fixture, answers) in
        [("pair", "1\n\n"), ("headed pair", "Case 1:\n1\n\n"), ("script", "\n")]
    {
        let sandbox = sandbox(fixture, "1 2\n", answers);
        for output in [answers, answers.trim_end()] {
            sandbox.feed("judge a.in a.ans", output).exits(42);
        }
        sandbox.feed("judge a.in a.ans", format!("{}2\n", &answers[..answers.len() - 1])).exits(43);
    }
}

fn an_output_of_300_megabytes_is_wrong() {
    for (fixture, last_byte) in [("script", b'x'), ("unmarked", b'\n')] {
        let sandbox = sandbox(fixture, "say a\n", "a\n");
        let mut judge = sandbox.start("judge a.in a.ans");
        let (mut pipe, mut block) = (judge.stdin.take().unwrap(), vec![b'x'; 50_000]);
        block.push(last_byte);
        _ = (0..6000).try_for_each(|_| pipe.write_all(&block));
        drop(pipe);
        Run::from(judge.wait_with_output().unwrap()).exits(43).shows("over 256 MiB");
    }
}

fn judge_ignores_further_arguments_but_obeys_the_puzzles_options_among_them() {
    let sandbox = sandbox("script", "say a\n", "a\n");
    let call = "judge a.in a.ans . case_sensitive --max_n 5 --prefix p -7";
    sandbox.feed(call, "a\n").exits(42).says("ignored: case_sensitive --max_n 5 -7\n");
    sandbox.feed(call, "b\n").exits(43);
    sandbox.feed("judge a.in a.ans . word --prefix !", "a\n").exits(2).says("too bold");
    sandbox.feed("judge a.in a.ans --typo", "a\n").exits(2);
}

fn a_folder_gives_the_puzzles_extensions_and_no_hidden_name() {
    let names = ["d/a.TXT", "d/b.md", "d/._a.in", "d/.#a.in", "d/.git/c.in", ".d/e.in"];
    let sandbox = Sandbox::new(&names.map(|name| (name, name))).with_fixture("unmarked");
    #[cfg(unix)]
    std::os::unix::fs::symlink("me@host.1", sandbox.path("d/.#lock.in")).unwrap();
    sandbox.run("d").exits(0).prints("d/a.TXT\n");
    sandbox.run(".d").exits(0).prints(".d/e.in\n");
    sandbox.run(".").exits(0).prints("d/a.TXT\n");
}

trials! {
    a_layout_frames_answers_and_placeholders_alike,
    check_names_the_wrong_case_and_no_later_one,
    a_checker_accepts_another_right_answer_unless_bytes_must_match,
    a_checker_gives_its_reason_and_distrusts_the_expected_answer_too,
    a_tolerance_is_absolute_or_relative,
    json_keeps_every_bit_of_a_float_and_refuses_nan,
    judge_exits_with_42_or_43_and_leaves_its_reason,
    judge_needs_no_checker_and_no_marks,
    a_fault_of_the_judges_own_files_is_no_verdict,
    a_malformed_case_is_no_verdict_whatever_the_output,
    too_few_known_answers_are_no_verdict_even_after_a_wrong_one,
    swapped_files_are_no_verdict,
    too_many_known_answers_reject_no_output,
    judge_never_runs_the_solver,
    judge_accepts_an_answer_that_ends_with_an_empty_line,
    an_output_of_300_megabytes_is_wrong,
    judge_ignores_further_arguments_but_obeys_the_puzzles_options_among_them,
    a_folder_gives_the_puzzles_extensions_and_no_hidden_name,
}
