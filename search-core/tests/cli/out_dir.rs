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

fn outputs_may_lie_beside_their_inputs_and_replace_earlier_ones() {
    let sandbox = Sandbox::new(&[("d/a.in", "say new"), ("d/a.out", "old and longer\n")]);
    sandbox.run("d -o d").exits(0);
    assert_eq!(sandbox.read("d/a.out"), "new\n");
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

/// A run that has written part of a new output, and waits for more input.
fn half_way(is_nohup: bool) -> (Sandbox, Child) {
    let sandbox = Sandbox::new(&[("out/stdin.out", "old\n")]);
    let mut command = if is_nohup { sandbox.wrapper("nohup") } else { sandbox.command("") };
    command.args(std::env::current_exe().ok().filter(|_| is_nohup));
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
    let (sandbox, mut child) = half_way(false);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.read("out/stdin.out"), "old\n");
    assert!(sandbox.list("out").iter().all(|name| name == "stdin.out" || name.starts_with(".tmp")));
}

#[cfg(unix)]
fn an_interrupt_leaves_the_earlier_output_and_nothing_else() {
    for name in ["INT", "TERM"] {
        let (sandbox, mut child) = half_way(false);
        let _still_open = child.stdin.take();
        signal(&sandbox, &child, name);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(sandbox.list("out"), ["stdin.out"]);
        assert_eq!(sandbox.read("out/stdin.out"), "old\n");
    }
}

#[cfg(unix)]
fn a_run_under_nohup_outlives_a_hangup() {
    let (sandbox, child) = half_way(true);
    signal(&sandbox, &child, "HUP");
    child.stdin.as_ref().unwrap().write_all(b"nap 30\n").unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(0);
    assert_eq!(sandbox.read("out/stdin.out"), "new\nrested\n");
}

trials! {
    the_outputs_mirror_the_tree,
    outputs_may_lie_beside_their_inputs_and_replace_earlier_ones,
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
