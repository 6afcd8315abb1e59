//! `solve`: order, inputs, formats and messages.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;

use serde_json::json;

use crate::sandbox::{PATIENCE, Run, Sandbox, feed};

fn a_path_a_dash_and_no_path_give_the_same_answers() {
    let (input, answers) = ("say a\nnone\nwalk 3\n#\n", "a\nunsolvable\n3\n");
    let sandbox = Sandbox::new(&[("cases.txt", input)]);
    for arguments in ["", "-", "solve", "solve -", "cases.txt", "solve cases.txt"] {
        sandbox.feed(arguments, input).exits(0).prints(answers).says_nothing();
    }
    sandbox.feed("- -", input).exits(2).prints("").says("only once");
}

fn a_directory_is_its_in_files_in_sorted_order_under_headings() {
    let files = [("d/b.IN", "say b"), ("d/a/z.in", "say z"), ("d/c.in", "#"), ("d/a.txt", "say x")];
    let [z, b, c] = ["a/z.in", "b.IN", "c.in"]
        .map(|name| format!("d/{name}").replace('/', std::path::MAIN_SEPARATOR_STR));
    let expected = format!("==> {z} <==\nz\n==> {b} <==\nb\n==> {c} <==\n==> <stdin> <==\ns\n");
    Sandbox::new(&files).feed("d -", "say s").exits(0).prints(&expected);
}

fn a_directory_with_no_input_is_an_error() {
    Sandbox::new(&[("d/a.txt", "say a")]).run("d").exits(2).says("no `*.in` file");
}

/// A case and its answer. The slow ones let later cases overtake them.
fn case(number: usize) -> (String, String) {
    match number {
        _ if number % 9973 == 1 => ("nap 30\n".into(), "rested\n".into()),
        _ if number % 701 == 2 => ("oops\n".into(), "error\n".into()),
        _ if number % 997 == 3 => ("warn\r\n".into(), "warned\n".into()),
        _ => (format!("say {number}\n"), format!("{number}\n")),
    }
}

fn assert_same_for_any_threads(sandbox: &Sandbox, path: &str, answers: &str) {
    let [one, two, seven] = [1, 2, 7].map(|jobs| sandbox.run(&format!("-j {jobs} {path}")));
    one.exits(1).prints(answers);
    assert!(one == two && one == seven, "{}\n{}\n{}", one.stderr, two.stderr, seven.stderr);
}

fn one_large_file_gives_the_same_bytes_for_any_threads() {
    let (input, answers): (String, String) = (0..40_000).map(case).unzip();
    assert_same_for_any_threads(&Sandbox::new(&[("large.in", &input)]), "large.in", &answers);
}

fn many_small_files_give_the_same_bytes_for_any_threads() {
    let (sandbox, mut expected) = (Sandbox::new(&[]), String::new());
    for file in 0..400 {
        let (input, answers): (String, String) = (file * 5..file * 5 + 5).map(case).unzip();
        let name = std::path::Path::new("d").join(format!("{file:03}.in"));
        expected += &format!("==> {} <==\n{answers}", name.display());
        sandbox.write(name, input);
    }
    assert_same_for_any_threads(&sandbox, "d", &expected);
}

fn a_puzzle_may_search_in_parallel_itself() {
    let sandbox = Sandbox::new(&[("a.in", "par-bfs\nsay a\npar-ida\npar-bfs\n")]);
    let [one, two, seven] = [1, 2, 7].map(|j| sandbox.run(&format!("a.in --format json -j {j}")));
    let texts = Vec::from_iter(one.exits(0).records().iter().map(|case| case["text"].clone()));
    assert_eq!(texts, ["13", "a", "15", "13"]);
    assert_eq!([&two, &seven], [&one; 2]);
}

fn a_case_down_a_slow_pipe_is_answered_before_the_input_ends() {
    for jobs in [1, 2, 7] {
        let sandbox = Sandbox::new(&[]);
        let mut child = sandbox.start(&format!("-j {jobs}"));
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        for (case, answer) in [("say a\n", "a"), ("say b\r", "b"), ("\npar-bfs\nsa", "13")] {
            stdin.write_all(case.as_bytes()).unwrap();
            assert_eq!(lines.recv_timeout(PATIENCE).unwrap(), answer);
        }
        stdin.write_all(b"y c").unwrap();
        drop(stdin);
        assert_eq!(Vec::from_iter(lines), ["c"]);
        assert!(child.wait().unwrap().success());
    }
}

fn a_json_record_has_the_fields_of_its_status() {
    let run = feed("--format json --max-states 5", "say a\n\nnone\nforever\n walk x\n");
    let stats = |count: u64| json!({"expanded": count, "generated": count, "duplicates": 0});
    let message = "expected a whole number for the size, found `x`";
    let expected = [
        json!({"file": "<stdin>", "case": 1, "line": 1, "status": "solved",
            "text": "a", "answer": "a", "stats": stats(0)}),
        json!({"file": "<stdin>", "case": 2, "line": 3, "status": "unsolvable",
            "text": "unsolvable", "answer": null, "stats": stats(0)}),
        json!({"file": "<stdin>", "case": 3, "line": 4, "status": "stopped",
            "text": "stopped", "answer": null, "stats": stats(5), "reason": "states"}),
        json!({"file": "<stdin>", "case": 4, "line": 5, "status": "error",
            "error": {"message": message, "line": 5, "column": 7}}),
    ];
    assert_eq!(run.exits(1).records(), expected);
}

fn json_is_valid_whatever_bytes_a_line_holds() {
    let run = feed("--format json", b"say a\nsay \"\\\0\x1B\xFF\n\x01\"\xC3\n");
    assert_eq!(run.records()[1]["text"], "\"\\\0\x1B\u{FFFD}");
    assert_eq!(run.records()[2]["status"], "error");
}

#[cfg(target_os = "linux")]
fn odd_bytes_in_a_file_name_spoil_no_json_heading_or_message() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new(&[("d/b.in", "say b")]);
    sandbox.write(std::ffi::OsStr::from_bytes(b"d/a\"\n\x1B\xFF.in"), "oops");
    assert_eq!(sandbox.run("d --format json").records()[0]["file"], "d/a\"\n\x1B\u{FFFD}.in");

    let name = "d/a\"\\n\\u{1b}\u{FFFD}.in";
    sandbox.run("d").shows(&format!("==> {name} <==\n")).says(&format!("{name}:1:1"));
}

fn each_file_shows_twenty_messages_and_counts_the_rest() {
    let input = "oops\n".repeat(5000);
    let run = Sandbox::new(&[("a.in", &input), ("b.in", &input)]).run("a.in b.in -j 7");
    run.exits(1).says("a.in:20:1").says("a.in has 4980 more errors").says("b.in has 4980 more");
    assert_eq!(run.stderr.matches("-->").count(), 40);
}

fn quiet_hides_warnings_but_not_errors() {
    feed("", "warn\n").exits(0).prints("warned\n").says("warning: take care");
    feed("-q", "warn\n".repeat(30)).exits(0).says_nothing();
    feed("--quiet", "warn\n".repeat(30) + "oops\n").exits(1).says("<stdin>:31:1");
}

fn stats_count_the_cases_by_status() {
    feed("--stats --max-states 9", "say a\nsay b\nnone\nforever\noops\n")
        .prints("a\nb\nunsolvable\nstopped\nerror\n")
        .says("5 cases: 2 solved, 1 unsolvable, 1 stopped, 1 error\n")
        .says("states: 9 expanded")
        .says("cases a second");
}

fn a_pipe_gets_no_colour_and_no_color_overrules_a_request_for_it() {
    let sandbox = Sandbox::new(&[("a.in", "oops")]);
    let is_coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        Run::of(sandbox.command("a.in").envs(variables)).stderr.contains('\x1B')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

trials! {
    a_path_a_dash_and_no_path_give_the_same_answers,
    a_directory_is_its_in_files_in_sorted_order_under_headings,
    a_directory_with_no_input_is_an_error,
    one_large_file_gives_the_same_bytes_for_any_threads,
    many_small_files_give_the_same_bytes_for_any_threads,
    a_puzzle_may_search_in_parallel_itself,
    a_case_down_a_slow_pipe_is_answered_before_the_input_ends,
    a_json_record_has_the_fields_of_its_status,
    json_is_valid_whatever_bytes_a_line_holds,
    #[cfg(target_os = "linux")]
    odd_bytes_in_a_file_name_spoil_no_json_heading_or_message,
    each_file_shows_twenty_messages_and_counts_the_rest,
    quiet_hides_warnings_but_not_errors,
    stats_count_the_cases_by_status,
    a_pipe_gets_no_colour_and_no_color_overrules_a_request_for_it,
}
