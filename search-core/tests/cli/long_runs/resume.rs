//! `--resume`, and its log.

use std::process::Stdio;

use super::fixture::{marathon, take_solved};
use crate::sandbox::{Run, Sandbox, wait_until};

const MIXED: &str = "say é\"\n\n  warn  here\nnone\noops\nwalk 7\n";

fn entries(sandbox: &Sandbox) -> usize {
    let log = std::fs::read(sandbox.path("log")).unwrap_or_default();
    memchr::memchr_iter(b'\n', &log).count()
}

fn a_log_gives_the_bytes_of_a_plain_run_in_every_format_and_nothing_is_solved_again() {
    for (fixture, header) in [("marathon", ""), ("relay", "H\n"), ("relay", "H!\n")] {
        let sandbox = Sandbox::new(&[("a.in", &format!("{header}{MIXED}"))]).with_fixture(fixture);
        assert_eq!(sandbox.run("a.in --resume log"), sandbox.run("a.in"));
        // Neither a file's name, its line ends nor its blank lines are part of a case.
        sandbox.write("b.in", format!("\n\n{header}\n{MIXED}").replace('\n', "\r\n"));
        for format in ["text", "json", "csv"] {
            let plain = sandbox.run(&format!("b.in --format {format}"));
            take_solved(&sandbox);
            assert_eq!(sandbox.run(&format!("b.in --format {format} --resume log")), plain);
            assert_eq!((take_solved(&sandbox).len(), entries(&sandbox)), (0, 5));
        }
    }
}

fn after_a_kill_only_the_case_under_way_is_solved_again() {
    // The quick cases make for long tasks, and the long answers for much that waits to be written.
    let quick =
        |from: usize| (from..from + 1000).map(|case| format!("say {case}\n")).collect::<String>();
    let input = quick(0) + "await gate\n" + &quick(1000) + &"long\n".repeat(36) + &quick(2000);
    let sandbox = marathon(&[("a.in", &input)]);
    let mut child =
        sandbox.command("a.in -j 2 --resume log").stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| entries(&sandbox) == 3036);
    child.kill().unwrap();
    child.wait().unwrap();

    take_solved(&sandbox);
    sandbox.write("gate", "");
    let resumed = sandbox.run("a.in -j 2 --resume log");
    assert_eq!(take_solved(&sandbox), ["await gate"]);
    resumed.exits(0).prints(&sandbox.run("a.in").stdout);
}

fn a_log_may_be_torn_at_any_byte_and_then_joined_to_another() {
    let sandbox = marathon(&[("a.in", "say a\nsay é\nsay c\n")]);
    let plain = sandbox.run("a.in -j 1 --resume log");
    let log = sandbox.read("log");
    let [a, b, c] = Vec::from_iter(log.split_inclusive('\n').map(str::as_bytes))[..] else {
        panic!("{log}")
    };
    let tears = Vec::from_iter((0..b.len() - 1).map(|length| &b[..length]));
    let joined = [
        tears.join(&b"\n"[..]),
        tears.concat(),
        tears.iter().flat_map(|tear| [tear, a].concat()).collect(),
    ];
    for torn in joined {
        sandbox.write("log", [a, &torn, c, &b[..40]].concat());
        take_solved(&sandbox);
        for solved in [&["say é"][..], &[]] {
            assert_eq!(sandbox.run("a.in --resume log"), plain);
            assert_eq!(take_solved(&sandbox), solved);
        }
    }
    sandbox.write("log", [a.trim_ascii_end(), b.trim_ascii_end(), c.trim_ascii_end()].concat());
    assert_eq!((sandbox.run("a.in --resume log"), take_solved(&sandbox).len()), (plain, 0));
}

fn a_case_is_known_by_its_text_number_header_puzzle_and_options() {
    let sandbox = marathon(&[]);
    let solves = |sandbox: &Sandbox, options: &str, input: &str| {
        let plain = sandbox.feed(options, input);
        take_solved(sandbox);
        sandbox.feed(&format!("{options} --resume log"), input).exits(0).prints(&plain.stdout);
        take_solved(sandbox).len()
    };
    let input = "say a\nsay b\n";
    assert_eq!(solves(&sandbox, "", input), 2);
    assert_eq!(solves(&sandbox, "-j 1 --timeout 1h --algorithm steady", input), 0);
    assert_eq!(solves(&sandbox, "", "say a\nsay edited\n"), 1);
    assert_eq!(solves(&sandbox, "", "say b\nsay a\n"), 2);
    for options in ["--prefix p", "--prefix q", "--idle", "--idle --prefix p", "--algorithm sprint"]
    {
        assert_eq!(solves(&sandbox, options, input), 2, "{options}");
    }
    assert_eq!(solves(&sandbox, "--prefix=p --idle", input), 0);

    let sandbox = sandbox.with_fixture("relay");
    let headers = ["G", "H", "G"].map(|header| solves(&sandbox, "", &format!("{header}\n{input}")));
    assert_eq!(headers, [2, 2, 0]);
    let sandbox = sandbox.with_fixture("bare");
    sandbox.feed("--resume log", input).prints("1\n1\n");
    sandbox.with_fixture("script").feed("--resume log", input).prints("a\nb\n");
}

fn shards_merge_in_any_order_and_a_larger_budget_does_only_the_hard_cases() {
    let sandbox = marathon(&[("a.in", "walk 1\nwalk 50\nwalk 2\nwalk 3\nwalk 60\n")]);
    let plain = sandbox.run("a.in");
    for shard in 1..=2 {
        sandbox
            .run(&format!("a.in --shard {shard}/2 --resume {shard}.log --max-states 9"))
            .exits(1);
    }
    let short = sandbox.read("1.log");
    take_solved(&sandbox);
    sandbox.run("a.in --shard 1/2 --resume 1.log").exits(0).prints("1\n2\n60\n");
    assert_eq!(take_solved(&sandbox), ["walk 60"]);

    let mut logs = [short, sandbox.read("1.log"), sandbox.read("2.log")];
    for _ in 0..3 {
        logs.rotate_left(1);
        sandbox.write("log", logs.concat());
        assert_eq!(sandbox.run("a.in --resume log"), plain);
        assert_eq!(take_solved(&sandbox), ["walk 50"]);
    }
}

fn the_best_answer_of_a_stopped_case_outlives_a_shorter_attempt() {
    let sandbox = marathon(&[("a.in", "walk 50")]);
    sandbox.run("a.in --max-states 20 --resume log").prints("stopped\n");
    let entry = sandbox.read("log");
    sandbox
        .write("log", entry.replace(r#""text":"stopped""#, r#""text":"stopped at 7","best":{}"#));
    sandbox.run("a.in --max-states 1 --resume log").exits(1).prints("stopped at 7\n");
    sandbox.run("a.in --max-states 30 --resume log").exits(1).prints("stopped\n");
    sandbox.run("a.in --resume log").exits(0).prints("50\n");
}

fn untried_cases_come_first_and_then_those_that_were_stopped_least_often() {
    let sandbox = marathon(&[("a.in", "walk 11\nwalk 12\nwalk 13\n"), ("b.in", "walk 14\n")]);
    for cases in ["1-2", "1"] {
        sandbox.run(&format!("a.in --cases {cases} --max-states 5 --resume log")).exits(1);
    }
    let plain = sandbox.run("a.in b.in");
    take_solved(&sandbox);
    assert_eq!(sandbox.run("a.in b.in -j 1 --resume log"), plain);
    assert_eq!(sandbox.read("solved"), "walk 13\nwalk 14\nwalk 12\nwalk 11\n");
}

fn no_thread_starts_a_retry_while_untried_cases_wait() {
    // A retried `stall` waits for the gate, and so keeps its thread from all other cases.
    let input = "stall 9\n".repeat(4) + &"say a\n".repeat(500) + &"nap\n".repeat(4);
    let sandbox = marathon(&[("a.in", &input)]);
    sandbox.run("a.in --cases 1-4 --max-states 1 --resume log").exits(1);
    sandbox.write("solved", "");
    let child = sandbox.start("a.in -j 2 --resume log");
    wait_until(|| entries(&sandbox) == 508);
    // The last nap and the first retry may start at the same moment.
    let solved = sandbox.read("solved");
    assert!(solved.lines().take(503).all(|case| case != "stall 9"));
    sandbox.write("gate", "");
    Run::from(child.wait_with_output().unwrap()).exits(0).prints(&sandbox.run("a.in").stdout);
}

#[cfg(unix)]
fn entries_of_another_build_are_used_only_on_request() {
    let sandbox = marathon(&[("a.in", "say a\noops\n")]);
    sandbox.run("a.in --resume log").prints("a\nerror\n");
    let old = sandbox.read("log").replace(r#""text":"a""#, r#""text":"old""#);
    sandbox.write("log", &old);
    let run = |change: &str, options: &str| {
        let script = format!(r#"cp "$0" copy && {change} && ./copy a.in --resume log {options}"#);
        Run::of(sandbox.wrapper("sh").args(["-c", &script]).arg(std::env::current_exe().unwrap()))
    };
    take_solved(&sandbox);
    assert!(!run("true", "").prints("old\nerror\n").stderr.contains("build"));
    run("echo >> copy", "--trust-log").prints("old\nerror\n").says("another build").says("2 cases");
    assert!(take_solved(&sandbox).is_empty());

    let rebuilt = run("echo >> copy", "");
    assert!(rebuilt.prints("a\nerror\n").stderr.starts_with("warning: the log log has results"));
    assert_eq!(rebuilt.stderr.matches("warning").count(), 1);
    assert!(take_solved(&sandbox).len() == 2 && sandbox.read("log").starts_with(&old));
    assert!(!run("echo >> copy", "").prints("a\nerror\n").stderr.contains("warning"));
    assert!(take_solved(&sandbox).is_empty());
}

fn a_change_to_a_file_that_an_option_names_makes_the_entries_outdated() {
    for named in ["data/words", "data"] {
        let sandbox = marathon(&[("a.in", "say a\n")]);
        let solves = |words: &str, options: &str| {
            sandbox.write("data/words", words);
            sandbox.run(&format!("a.in --prefix {named} --resume data/log {options}")).exits(0);
            take_solved(&sandbox).len()
        };
        assert_eq!(["cold", "cold", "warm", "cold"].map(|words| solves(words, "")), [1, 0, 1, 0]);
        assert_eq!(solves("mild", "--trust-log"), 0);
        sandbox.write("data/table", "PATTERNS that the run has built");
        assert_eq!(solves("warm", ""), 0);
    }
}

fn different_answers_for_one_case_are_reported_in_either_order() {
    let sandbox = marathon(&[("a.in", "say a\nsay b\n")]);
    sandbox.run("a.in --resume log");
    let right = sandbox.read("log");
    sandbox.write("log", right.repeat(2));
    sandbox.run("a.in --resume log").says_nothing();

    let wrong = right.replace(r#""text":"b""#, r#""text":"c""#);
    for (log, used, other) in [([&*right, &wrong], "b", "c"), ([&wrong, &right], "c", "b")] {
        sandbox.write("log", log.concat());
        let run = sandbox.run("a.in --resume log --quiet");
        let warning = format!("answers for case 2 of a.in: `{used}` is used, and not `{other}`");
        run.prints(&format!("a\n{used}\n")).says(&warning);
    }
    // This build's answer wins over that of another.
    sandbox.write("log", wrong.replace(r#""build":""#, r#""build":"0"#) + &right);
    sandbox.run("a.in --resume log").prints("a\nb\n").says_nothing();
    sandbox.run("a.in --resume log --trust-log").prints("a\nb\n").says("different answers");
}

fn a_log_that_has_none_of_the_cases_gets_a_warning_and_stats_count_those_it_has() {
    let sandbox = marathon(&[]);
    let run = |input| sandbox.feed("--resume log --stats", input);
    let warns = |run: &Run| run.stderr.contains("none of these cases");
    assert!(!warns(run("say a\nsay b\n").says("0 cases from the log")));
    assert!(!warns(run("say a\nsay b\nsay c\n").says("2 cases from the log")));
    assert!(warns(run("say new\nsay a\nsay b\n").says("0 cases from the log")));
    assert!(!sandbox.feed("--stats", "say a").stderr.contains("log"));
}

fn nul_bytes_after_a_power_cut_are_a_torn_line() {
    let sandbox = marathon(&[("a.in", "say a\nsay b\n")]);
    let plain = sandbox.run("a.in -j 1 --resume log");
    let log = sandbox.read("log");
    let (a, b) = log.split_at(log.find('\n').unwrap() + 1);
    for zeros in [1, 5000].map(|count| "\0".repeat(count)) {
        for (before, after, lost) in [
            (a, "", 1),
            (&log[..a.len() + 5], "", 1),
            (&log[..a.len() + 60], "", 1),
            (a, b, 0),
            // The disk kept a later block, which starts inside an entry.
            (a, &b[60..], 1),
            (&log[..a.len() + 5], &b[60..], 1),
            ("", &log[60..], 1),
            ("", "", 2),
        ] {
            sandbox.write("log", [before, &zeros, after].concat());
            take_solved(&sandbox);
            // The second run finds the NUL bytes in the middle of the log.
            for lost in [lost, 0] {
                assert_eq!(sandbox.run("a.in --resume log"), plain);
                assert_eq!(take_solved(&sandbox).len(), lost);
            }
            sandbox.run("compare log log").exits(0).shows("agree on the 2 cases");
        }
    }
    sandbox.write("json", sandbox.run("a.in --format json").stdout + "{\"file\":\0\0\0");
    sandbox.run("compare log json").exits(0).shows("agree on the 2 cases");
}

#[cfg(target_os = "linux")]
fn a_line_that_is_too_long_for_the_memory_is_refused() {
    use std::io::Write;

    let sandbox = marathon(&[("a.in", "say a")]);
    let mut log = std::fs::File::create(sandbox.path("log")).unwrap();
    log.write_all(br#"{"log":1,"key":"0","file":"a.in","case":1,"status":"solved","text":""#)
        .unwrap();
    // A line of 200 MB fits into the memory once, but cannot be parsed. One of 400 MB does not fit.
    for _ in 0..2 {
        let megabyte = vec![b'x'; 1_000_000];
        (0..200).for_each(|_| log.write_all(&megabyte).unwrap());
        for call in [&["a.in", "--resume", "log"][..], &["compare", "log"]] {
            let run = Run::of(sandbox.after_shell("ulimit -v 500000").args(call));
            run.exits(2).says("line 1: it is too long for the memory");
        }
    }
}

fn a_file_that_is_not_a_log_is_refused_and_left_as_it_is() {
    let sandbox = marathon(&[("a.in", "say a"), ("folder/b", "")]);
    let records = sandbox.run("a.in --format json --resume log").stdout;
    let image = "\0".repeat(1000) + "data";
    let spoilt = sandbox.read("log") + "notes";
    take_solved(&sandbox);
    for text in
        ["say a", &records, &spoilt, "{\"log\":\"text\"}\n", "{\n  \"log\": 1\n}", "\0\0a", &image]
    {
        sandbox.write("other", text);
        sandbox.run("a.in --resume other").exits(2).prints("").says("other: it is not a log");
        assert_eq!(sandbox.read("other"), text);
    }
    sandbox.write("other", sandbox.read("log").replace("\"log\":1", "\"log\":12"));
    sandbox.run("a.in --resume other").exits(2).says("version 12");
    sandbox.run("a.in --resume folder").exits(2).says("not a regular file");
    sandbox.run("a.in --resume out/a.out -o out").exits(2).says("would replace the log");
    assert!(take_solved(&sandbox).is_empty());
}

#[cfg(unix)]
fn a_full_disk_ends_the_run_at_once_and_keeps_what_was_logged() {
    let input = "await gate\n".to_owned() + &"say a\n".repeat(100);
    let sandbox = marathon(&[("a.in", &input)]);
    let mut limited = sandbox.after_shell("trap '' XFSZ; ulimit -f 4");
    Run::of(limited.args(["a.in", "-j2", "--resume", "log"]))
        .exits(2)
        .says("cannot write the log log");

    let logged = entries(&sandbox);
    take_solved(&sandbox);
    sandbox.write("gate", "");
    sandbox.run("a.in --resume log").exits(0).prints(&("gate\n".to_owned() + &"a\n".repeat(100)));
    assert!(logged > 0 && take_solved(&sandbox).len() <= 101 - logged);
}

/// The keys in the stored log were computed from the manual, by another program.
fn a_stored_log_of_version_1_still_opens() {
    let log = include_str!("version-1.log");
    for log in [log.into(), format!("\u{FEFF}{}", log.replace('\n', "\r\n"))] {
        let files = [("a.in", "H\nsay a\nwarn b\nnone\noops\nwalk 9\n"), ("log", &log)];
        let sandbox = Sandbox::new(&files).with_fixture("relay");
        let run =
            sandbox.run("a.in --idle --prefix p --resume log --trust-log --format json --times");
        let first = r##"{"file":"a.in","case":1,"line":2,"status":"solved","text":"#1\nstored","answer":{"b":1,"a":0.1},"stats":{"expanded":3,"generated":2,"duplicates":1},"seconds":1.5}"##;
        run.exits(1).shows(first).says("an old warning").says("a.in:3:6").says("an old hint");
        let records = run.says("an old error").says("a.in:1:1").records();
        let statuses = Vec::from_iter(records.iter().map(|record| record["status"].clone()));
        assert_eq!(statuses, ["solved", "solved", "unsolvable", "error", "solved"]);
        assert_eq!(take_solved(&sandbox), ["walk 9"]);
    }
}

/// The expected hash was computed from the manual, by another program.
fn the_hash_of_the_input_does_not_depend_on_the_options() {
    let sandbox = Sandbox::new(&[("a.in", "H\nsay a\n")]).with_fixture("relay");
    sandbox.run("a.in --idle --algorithm sprint --resume log").exits(0);
    assert!(sandbox.read("log").contains(r#""input":"249df6655e10a783899fb7695aa40a95""#));
}

trials! {
    the_hash_of_the_input_does_not_depend_on_the_options,
    untried_cases_come_first_and_then_those_that_were_stopped_least_often,
    no_thread_starts_a_retry_while_untried_cases_wait,
    #[cfg(unix)]
    entries_of_another_build_are_used_only_on_request,
    a_change_to_a_file_that_an_option_names_makes_the_entries_outdated,
    different_answers_for_one_case_are_reported_in_either_order,
    a_log_that_has_none_of_the_cases_gets_a_warning_and_stats_count_those_it_has,
    nul_bytes_after_a_power_cut_are_a_torn_line,
    #[cfg(target_os = "linux")]
    a_line_that_is_too_long_for_the_memory_is_refused,
    the_best_answer_of_a_stopped_case_outlives_a_shorter_attempt,
    a_log_gives_the_bytes_of_a_plain_run_in_every_format_and_nothing_is_solved_again,
    after_a_kill_only_the_case_under_way_is_solved_again,
    a_log_may_be_torn_at_any_byte_and_then_joined_to_another,
    a_case_is_known_by_its_text_number_header_puzzle_and_options,
    shards_merge_in_any_order_and_a_larger_budget_does_only_the_hard_cases,
    a_file_that_is_not_a_log_is_refused_and_left_as_it_is,
    #[cfg(unix)]
    a_full_disk_ends_the_run_at_once_and_keeps_what_was_logged,
    a_stored_log_of_version_1_still_opens,
}
