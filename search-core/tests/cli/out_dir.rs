//! `--out-dir`: each output appears whole or not at all.

use std::io::Write;
use std::process::{Child, Stdio};

use crate::sandbox::{Run, Sandbox, wait_until};

fn the_outputs_mirror_the_tree() {
    let files = [("d/a.b.in", "say a"), ("d/e/b.IN", "oops\nsay b"), ("d/c.in", "#")];
    let sandbox = Sandbox::new(&files);
    sandbox.write("f/lone.txt", "say l");
    sandbox.feed("d f/lone.txt - -o out", "say s").exits(1).prints("");

    let names = ["a.b.out", "c.out", "e/b.out", "lone.out", "stdin.out"];
    let texts = names.map(|name| sandbox.read(&format!("out/{name}")));
    assert_eq!(texts, ["a\n", "", "error\nb\n", "l\n", "s\n"]);
    assert_eq!(sandbox.list("out").len(), names.len());
}

fn an_earlier_output_is_replaced() {
    let sandbox = Sandbox::new(&[("a.in", "say new"), ("out/a.out", "old and longer\n")]);
    sandbox.run("a.in -o out").exits(0).says_nothing();
    assert_eq!((sandbox.read("out/a.out"), sandbox.list("out").len()), ("new\n".into(), 1));
}

fn the_first_answers_beside_an_input_are_kept_under_another_name() {
    for (input, call) in [("d/a.in", "d -o d"), ("d/a.txt", "d/a.txt -o ./d/../d")] {
        let sandbox = Sandbox::new(&[(input, "say judge"), ("d/a.out", "judge\n")]);
        sandbox.run(call).exits(0).says_nothing();
        sandbox.run(&format!("{call} --loud")).exits(0).says("warning").says("a.out.orig");
        sandbox.run(&format!("{call} --prefix mis")).exits(0).says("a.out.orig.2");
        assert_eq!(sandbox.read("d/a.out"), "misjudge\n");
        assert_eq!(sandbox.read("d/a.out.orig"), "judge\n");
        assert_eq!(sandbox.read("d/a.out.orig.2"), "JUDGE\n");
    }
}

/// The contents of every file in the folder `out`, sorted.
fn outputs(sandbox: &Sandbox) -> Vec<String> {
    let mut texts =
        Vec::from_iter(sandbox.list("out").iter().map(|name| sandbox.read(&format!("out/{name}"))));
    texts.sort();
    texts
}

fn shards_that_write_to_one_folder_lose_no_answer_and_keep_none_twice() {
    let sandbox = Sandbox::new(&[("a.in", "say a\nsay b\nsay c\n")]);
    for shard in [1, 2, 3, 1, 2] {
        sandbox.run(&format!("a.in --shard {shard}/3 -o out")).exits(0);
    }
    assert_eq!(sandbox.list("out"), ["a.out", "a.out.orig", "a.out.orig.2", "a.out.orig.3"]);
    assert_eq!(outputs(&sandbox), ["a\n", "b\n", "b\n", "c\n"]);
}

fn shards_that_end_at_the_same_moment_lose_no_answer() {
    let answers = Vec::from_iter((1..=8).map(|case| format!("{case}\n")));
    let input = String::from_iter(answers.iter().map(|answer| format!("say {answer}")));
    let sandbox = Sandbox::new(&[]);
    let start = |shard| sandbox.start(&format!("--shard {shard}/8 -o out"));
    let mut shards = Vec::from_iter((1..=8).map(start));
    let mut pipes = Vec::from_iter(shards.iter_mut().map(|shard| shard.stdin.take().unwrap()));
    pipes.iter_mut().for_each(|pipe| pipe.write_all(input.as_bytes()).unwrap());
    wait_until(|| sandbox.list("out").len() == 8);
    drop(pipes);
    shards.into_iter().for_each(|shard| _ = Run::from(shard.wait_with_output().unwrap()).exits(0));
    assert_eq!(outputs(&sandbox), answers);
}

fn a_stopped_or_failed_case_does_not_cost_its_earlier_answer() {
    for (input, placeholder) in [("walk 9", "stopped\n"), ("oops", "error\n")] {
        let sandbox = Sandbox::new(&[("a.in", input), ("out/a.out", "9\n")]);
        sandbox.run("a.in --max-states 2 -o out").exits(1).says("a.out.orig");
        sandbox.run("a.in --max-states 2 -o out").exits(1);
        assert_eq!(outputs(&sandbox), ["9\n", placeholder]);
        assert_eq!(sandbox.read("out/a.out"), placeholder);
    }
}

fn a_dash_is_standard_output() {
    let sandbox = Sandbox::new(&[("a.in", "say a")]);
    sandbox.run("a.in -o -").exits(0).prints("a\n");
    assert!(!sandbox.path("-").exists());
    sandbox.run("a.in -o ./-").exits(0).prints("");
    assert_eq!(sandbox.read("-/a.out"), "a\n");
}

fn an_input_that_fails_half_way_leaves_its_earlier_output_alone() {
    let broken = format!("say a\nsay {}\nsay b\n", "x".repeat(2000));
    let files = [("a.in", &*broken), ("b.in", &broken), ("c.in", "say c")];
    let sandbox = Sandbox::new(&files);
    ["out/a.out", "out/c.out"].iter().for_each(|name| sandbox.write(name, "old\n"));
    sandbox.run("a.in b.in c.in -o out").exits(1).says("a.out is left as it was");
    let texts =
        Vec::from_iter(sandbox.list("out").iter().map(|it| sandbox.read(&format!("out/{it}"))));
    assert_eq!(texts, ["old\n", "a\n", "c\n"]);
}

fn an_input_that_lacks_cases_does_not_cost_the_earlier_answers() {
    let files = [("a.in", "2\n1 1\nA\n"), ("out/a.out", "2\n2\n")];
    let sandbox = Sandbox::new(&files).with_fixture("counted");
    sandbox.run("a.in -o out").exits(1).says("may lack answers");
    assert_eq!([sandbox.read("out/a.out"), sandbox.read("out/a.out.orig")], ["2\n", "2\n2\n"]);
}

fn outputs_that_differ_only_in_letter_case_never_collide_unnoticed() {
    let sandbox = Sandbox::new(&[("x/a.in", "say small"), ("y/A.in", "say large")]);
    let run = sandbox.run("x y -o out");
    run.says("a.in and y").says("letter case");
    if sandbox.path("X").exists() {
        run.exits(2);
        assert!(sandbox.list("out").is_empty());
    } else {
        run.exits(0);
        assert_eq!([sandbox.read("out/a.out"), sandbox.read("out/A.out")], ["small\n", "large\n"]);
    }
}

fn two_inputs_with_one_output_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new(&[("a.in", "say a"), ("d/b.in", "say b"), ("b.txt", "say c")]);
    sandbox.run("a.in d b.txt -o out").exits(2).says("b.in and b.txt");
    assert!(!sandbox.path("out").exists());
}

fn an_output_that_is_an_input_is_refused_by_any_name() {
    let sandbox = Sandbox::new(&[("a.in", "say a"), ("d/b.out", "say b")]);
    for root in ["d", "./d/../d", "new/../d"] {
        sandbox.run(&format!("a.in d/b.out -o {root}")).exits(2).says("which is an input");
        assert_eq!(sandbox.list("d"), ["b.out"]);
        assert_eq!(sandbox.read("d/b.out"), "say b");
    }
}

fn an_unreadable_input_leaves_its_earlier_output_alone() {
    let sandbox = Sandbox::new(&[("out/gone.out", "old\n"), ("b.in", "say b")]);
    sandbox.run("gone.in b.in -o out").exits(2).says("gone.in cannot be read");
    assert_eq!([sandbox.read("out/gone.out"), sandbox.read("out/b.out")], ["old\n", "b\n"]);
}

fn an_output_that_cannot_be_written_costs_that_file_alone() {
    let sandbox = Sandbox::new(&[("a.in", "say a"), ("b.in", "say b"), ("out/a.out/x", "")]);
    sandbox.run("a.in b.in -o out").exits(2).says("cannot write").says("a.out");
    assert_eq!(sandbox.list("out")[1..], ["b.out"]);
    sandbox.run("a.in -o b.in").exits(2).says("cannot create b.in");
}

#[cfg(unix)]
fn an_output_has_the_permissions_of_any_new_file() {
    let sandbox = Sandbox::new(&[("a.in", "say a")]);
    sandbox.run("a.in -o out").exits(0);
    let permissions = |name| sandbox.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("out/a.out"), permissions("a.in"));
}

/// A run that has written part of a new output, and waits for more input. It ignores a signal
/// if one is named.
fn half_way(ignored: Option<&str>) -> (Sandbox, Child) {
    let sandbox = Sandbox::new(&[("out/stdin.out", "old\n")]);
    let mut command = match ignored {
        Some(signal) => sandbox.after_shell(&format!("trap '' {signal}")),
        None => sandbox.command(""),
    };
    let mut child = command.args(["-o", "out"]).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"say new\n").unwrap();
    let is_draft = |name: &String| sandbox.read(&format!("out/{name}")) == "new\n";
    wait_until(|| sandbox.list("out").iter().any(is_draft));
    (sandbox, child)
}

#[cfg(unix)]
fn signal(sandbox: &Sandbox, child: &Child, name: &str) {
    Run::of(sandbox.wrapper("sh").args(["-c", &format!("kill -{name} {}", child.id())])).exits(0);
}

fn a_kill_leaves_the_earlier_output_and_only_a_hidden_draft() {
    let (sandbox, mut child) = half_way(None);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.read("out/stdin.out"), "old\n");
    assert!(sandbox.list("out").iter().all(|name| name == "stdin.out" || name.starts_with(".tmp")));
}

#[cfg(unix)]
fn an_interrupt_leaves_the_earlier_output_and_nothing_else() {
    for (name, ignored) in
        [("INT", None), ("TERM", None), ("TERM", Some("INT")), ("INT", Some("HUP"))]
    {
        let (sandbox, mut child) = half_way(ignored);
        let _still_open = child.stdin.take();
        signal(&sandbox, &child, name);
        // A shell leaves its loop only if the program died of SIGINT.
        let status = child.wait().unwrap();
        let expected = if name == "INT" { (Some(2), None) } else { (None, Some(130)) };
        assert_eq!(
            (std::os::unix::process::ExitStatusExt::signal(&status), status.code()),
            expected
        );
        assert_eq!(sandbox.list("out"), ["stdin.out"]);
        assert_eq!(sandbox.read("out/stdin.out"), "old\n");
    }
}

#[cfg(unix)]
fn a_run_under_nohup_outlives_a_hangup() {
    let (sandbox, child) = half_way(Some("HUP"));
    signal(&sandbox, &child, "HUP");
    child.stdin.as_ref().unwrap().write_all(b"nap 30\n").unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(0);
    assert_eq!(sandbox.read("out/stdin.out"), "new\nrested\n");
}

#[cfg(unix)]
fn a_signal_ends_a_run_whose_standard_error_is_blocked() {
    let sandbox = Sandbox::new(&[("a.in", "oops")]);
    let (_unread, blocked) = std::os::unix::net::UnixStream::pair().unwrap();
    blocked.set_nonblocking(true).unwrap();
    while (&blocked).write(b"x").is_ok() {}
    blocked.set_nonblocking(false).unwrap();
    let mut command = sandbox.command("a.in -o out");
    let mut child = command.stderr(std::os::fd::OwnedFd::from(blocked)).spawn().unwrap();
    wait_until(|| {
        sandbox.list("out").iter().any(|name| !sandbox.read(&format!("out/{name}")).is_empty())
    });
    signal(&sandbox, &child, "TERM");
    wait_until(|| child.try_wait().unwrap().is_some());
    assert_eq!((child.wait().unwrap().code(), sandbox.list("out").len()), (Some(130), 0));
}

trials! {
    the_outputs_mirror_the_tree,
    an_earlier_output_is_replaced,
    shards_that_write_to_one_folder_lose_no_answer_and_keep_none_twice,
    shards_that_end_at_the_same_moment_lose_no_answer,
    a_stopped_or_failed_case_does_not_cost_its_earlier_answer,
    a_dash_is_standard_output,
    the_first_answers_beside_an_input_are_kept_under_another_name,
    an_input_that_fails_half_way_leaves_its_earlier_output_alone,
    an_input_that_lacks_cases_does_not_cost_the_earlier_answers,
    outputs_that_differ_only_in_letter_case_never_collide_unnoticed,
    #[cfg(unix)]
    a_signal_ends_a_run_whose_standard_error_is_blocked,
    two_inputs_with_one_output_are_refused_before_anything_is_written,
    an_output_that_is_an_input_is_refused_by_any_name,
    an_unreadable_input_leaves_its_earlier_output_alone,
    an_output_that_cannot_be_written_costs_that_file_alone,
    #[cfg(unix)]
    an_output_has_the_permissions_of_any_new_file,
    a_kill_leaves_the_earlier_output_and_only_a_hidden_draft,
    #[cfg(unix)]
    an_interrupt_leaves_the_earlier_output_and_nothing_else,
    #[cfg(unix)]
    a_run_under_nohup_outlives_a_hangup,
}
