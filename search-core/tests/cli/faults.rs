//! What a fault costs: one case, one file, or the run.

use std::io::Write;

use crate::sandbox::{Run, Sandbox, feed, wait_until};

fn a_budget_of_states_is_for_each_case() {
    feed("--max-states 10", "walk 8\nwalk 8\nwalk 99\nwalk 8\n")
        .exits(1)
        .prints("8\n8\nstopped\n8\n")
        .says("<stdin>:3:1");
}

fn a_timeout_stops_an_endless_case_alone() {
    feed("--timeout 20ms", "forever\nsay a\n").exits(1).prints("stopped\na\n").says("time ran out");
}

fn a_panic_costs_its_case_alone_and_leaves_no_trace_in_the_puzzle() {
    let run = feed("-j 1", "say a\npanic\nsay b\n");
    run.exits(1).prints("a\nerror\nb\n").says("as told").says("<stdin>:2:1").says("fixtures.rs");
    assert_eq!(run.stderr.matches("panicked").count(), 1);
}

fn a_panic_within_a_parallel_search_costs_its_case_alone() {
    feed("-j 7", "par-panic\nsay a\n").exits(1).prints("error\na\n").says("a short circuit");
}

fn an_answer_of_two_lines_cannot_shift_the_later_ones() {
    feed("", "split\nsay a\n").exits(1).prints("error\na\n").says("more than one line");
}

fn a_missing_file_costs_that_file_alone() {
    let sandbox = Sandbox::new(&[("a.in", "say a"), ("c.in", "oops")]);
    let answers = "==> a.in <==\na\n==> c.in <==\nerror\n";
    sandbox.run("a.in b.in c.in").exits(2).prints(answers).says("b.in cannot be read");
}

#[cfg(unix)]
fn a_link_that_loops_or_dangles_costs_that_file_alone() {
    let sandbox = Sandbox::new(&[("d/z.in", "say z")]);
    for (link, target) in [("d/a.in", "a.in"), ("d/b.in", "nowhere"), ("d/up", ".")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let run = sandbox.run("d");
    run.exits(2).prints("==> d/z.in <==\nz\n").says("d/a.in").says("d/b.in").says("d/up");
}

fn an_overlong_line_costs_its_file_alone() {
    let long = format!("say a\nsay {}\nsay b\n", "x".repeat(2000));
    let files = [("b.in", &*long), ("c.in", "say c")];
    Sandbox::new(&files)
        .run("b.in c.in")
        .exits(1)
        .prints("==> b.in <==\na\n==> c.in <==\nc\n")
        .says("limit of 1 KiB");
}

#[cfg(target_os = "linux")]
fn refusing_a_case_takes_little_more_memory_than_its_limit() {
    // After this first case, a buffer that doubled would be full just below the limit.
    let sandbox = Sandbox::new(&[("a.in", "a\n")]).with_fixture("endless");
    let file = std::fs::File::options().write(true).open(sandbox.path("a.in")).unwrap();
    file.set_len(300 << 20).unwrap();
    let mut command = sandbox.after_shell("ulimit -v 500000");
    Run::of(command.args(["-j", "1", "a.in"])).exits(1).prints("1\n").says("limit of 256 MiB");
}

#[cfg(unix)]
fn an_endless_line_is_refused_at_the_limit() {
    Sandbox::new(&[]).run("/dev/zero").exits(1).says("limit of 1 KiB");
}

fn a_closed_pipe_ends_the_run_quietly_while_the_input_is_still_open() {
    for arguments in ["-j 1", "-j 2", "generate --count 99999999999"] {
        let sandbox = Sandbox::new(&[]);
        let mut child = sandbox.start(arguments);
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        wait_until(|| {
            // The pipe breaks only once no other test's child, in mid-spawn, holds its other end.
            _ = stdin.write_all(b"say a\n");
            child.try_wait().unwrap().is_some()
        });
        Run::from(child.wait_with_output().unwrap()).exits(0).says_nothing();
    }
}

fn a_verdict_stands_behind_a_closed_pipe() {
    let files = [
        ("d/a.in", "walk 1\n#\n"),
        ("d/a.ans", "1\n"),
        ("d/b.in", "overestimate\n"),
        ("d/b.ans", "9\n"),
    ];
    let sandbox = Sandbox::new(&files);
    for (arguments, code) in [
        ("check d", 1),
        ("check d/a.in", 0),
        ("validate d", 1),
        ("validate d --kattis", 43),
        ("validate d/a.in --kattis", 42),
        ("audit d", 1),
        ("explain d/b.in --max-states 1", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(sandbox.command(arguments).stdout(writer)).exits(code);
    }
}

#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_for_every_command() {
    let sandbox = Sandbox::new(&[("a.in", "walk 1\n#\n"), ("a.ans", "1\n")]);
    let on_files =
        ["solve", "check", "validate", "explain", "audit"].map(|it| format!("{it} a.in"));
    for arguments in on_files.iter().map(String::as_str).chain(["generate", "completions zsh"]) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Run::of(sandbox.command(arguments).stdout(full)).exits(2).says("cannot write the output");
    }
}

trials! {
    a_verdict_stands_behind_a_closed_pipe,
    a_budget_of_states_is_for_each_case,
    a_timeout_stops_an_endless_case_alone,
    a_panic_costs_its_case_alone_and_leaves_no_trace_in_the_puzzle,
    a_panic_within_a_parallel_search_costs_its_case_alone,
    an_answer_of_two_lines_cannot_shift_the_later_ones,
    a_missing_file_costs_that_file_alone,
    #[cfg(unix)]
    a_link_that_loops_or_dangles_costs_that_file_alone,
    an_overlong_line_costs_its_file_alone,
    #[cfg(target_os = "linux")]
    refusing_a_case_takes_little_more_memory_than_its_limit,
    #[cfg(unix)]
    an_endless_line_is_refused_at_the_limit,
    a_closed_pipe_ends_the_run_quietly_while_the_input_is_still_open,
    #[cfg(target_os = "linux")]
    a_full_disk_is_an_error_for_every_command,
}
