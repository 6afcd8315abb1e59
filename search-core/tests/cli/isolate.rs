//! `--isolate`: what a case does to its process costs that case alone.

use std::fs;

use crate::sandbox::{Run, Sandbox, wait_until};

fn hazards(input: &str) -> Sandbox {
    Sandbox::new(&[("a.in", input)]).with_fixture("hazards")
}

fn isolated(options: &str, input: &str) -> Run {
    hazards(input).run(&format!("a.in --isolate {options}"))
}

fn field(run: &Run, name: &str) -> Vec<String> {
    run.records().iter().map(|record| record[name].as_str().unwrap_or("-").into()).collect()
}

fn a_crash_is_an_error_that_says_how_the_case_died() {
    let run = isolated("-j 1", "say a\noverflow\nsay b\nexit 0\nexit 7\nabort\nreserve\nsay c\n");
    run.exits(1).prints("1: a\n2: error\n3: b\n4: error\n5: error\n6: error\n7: error\n8: c\n");
    run.says("crashed on this case: stack overflow").says("a.in:2:1").says("out of memory");
    #[cfg(unix)]
    run.says("exit status: 0").says("exit status: 7").says("this case: signal: 6 (SIGABRT)");
}

fn a_crash_is_logged_and_does_not_block_a_resumed_run() {
    let sandbox = hazards("pid\noverflow\npid\n");
    let call = "a.in --isolate --resume log --format json";
    let first = sandbox.run(call);
    first.exits(1).shows("stack overflow");
    assert_eq!(field(&first, "status"), ["solved", "error", "solved"]);
    // The log serves a run without the flag too, which would die if it solved the case again.
    sandbox.run("a.in --resume log --format json").exits(1).prints(&first.stdout);
}

fn check_names_the_case_that_crashed() {
    let sandbox = hazards("say a\nabort\nsay b\n");
    sandbox.write("a.ans", "1: a\n2: x\n3: b\n");
    sandbox.run("check a.in --isolate").exits(1).shows("1 of 3 cases wrong").shows("case 2,");
}

fn time_outside_a_search_counts() {
    let run = isolated("--timeout 100ms --format json", "hang\nnap 120\n");
    assert_eq!(field(run.exits(1), "reason"), ["time", "time"]);
    assert_eq!(field(&run, "text"), ["1: stopped", "2: stopped"]);
}

fn set_up_does_not_count() {
    isolated("--timeout 1s", "set-up 1600\n").exits(0).prints("1: 1600\n");
}

fn memory_outside_a_search_counts() {
    let input = "hold 60\nfill 2\nreserve\nsay a\n";
    let run = isolated("-j 1 --max-memory 20MB --format json", input);
    assert_eq!(field(run.exits(1), "reason"), ["memory", "-", "memory", "-"]);
}

#[cfg(target_os = "linux")]
fn memory_that_is_freed_at_once_counts() {
    isolated("--max-memory 1MB", "fill 8\n").exits(1).says("the memory limit");
}

fn a_case_is_not_stopped_for_the_memory_of_earlier_cases() {
    isolated("-j 1 --max-memory 20MB", &"leak 10\n".repeat(5)).exits(0).says_nothing();
}

fn a_search_that_stops_itself_keeps_its_counts_and_its_best_solution() {
    for budget in ["--max-memory 100KB", "--max-states 500"] {
        let sandbox = hazards("forever\nclimb 100000000\n");
        let call = format!("a.in --format json {budget}");
        let plain = sandbox.run(&call);
        assert!(plain.records()[1]["best"]["score"].as_u64() > Some(0));
        assert_eq!(sandbox.run(&format!("{call} --isolate")), plain);
    }
}

fn a_worker_is_reused_until_it_dies() {
    let run = isolated("-j 1 --format json", "pid\nsay a\npid\nabort\npid\n");
    let pids = field(&run, "answer");
    assert!(pids[0] == pids[2] && pids[2] != pids[4], "{pids:?}");
}

fn a_worker_prepares_a_header_once() {
    let [a, b] = [1, 2].map(|length| format!("{length}\ncensus\ncensus\n"));
    let sandbox = Sandbox::new(&[("a.in", &a), ("b.in", &b)]).with_fixture("queries");
    let run = sandbox.run("--isolate -j 1 a.in b.in");
    run.prints("==> a.in <==\n2\n2\n==> b.in <==\n3\n3\n");
    assert_eq!(run.stderr, "prepared\nprepared\n");
}

fn what_a_puzzle_prints_goes_to_standard_error() {
    let run = isolated("-j 1", "print 1\nrepeat 200000\nprint 200000\n");
    let long = "x".repeat(200_000);
    run.exits(0).prints(&format!("1: 1\n2: {long}\n3: 200000\n"));
    assert!(run.stderr == format!("noise\n\nxnoise\n\n{long}"), "{:.99}", run.stderr);
}

fn the_output_is_the_same_as_without_the_flag() {
    let script = "say a\n  warn\r\nnone\n oops\npanic\nsplit\nwalk 99\npar-bfs\n#\nmore";
    for (fixture, input, options) in [
        ("script", script, "--loud --prefix p -j 3 --max-states 50"),
        ("relay", "H\nsay a\nwarn b\nwalk 8\n", "--algorithm sprint"),
        ("relay", "H!\nsay a\n", ""),
        ("spaced", "a b\n-\nbad c\nno d\n", ""),
        ("floats", "0.1\nNaN\n", ""),
    ] {
        let sandbox = Sandbox::new(&[("a.in", input), ("a.ans", "a\nb\n")]).with_fixture(fixture);
        for command in ["", "--format json", "--format csv", "--shard 2/2", "check"] {
            let call = format!("{command} a.in {options}");
            assert_eq!(sandbox.run(&format!("{call} --isolate")), sandbox.run(&call), "{call}");
        }
    }
}

fn cases_may_come_from_standard_input() {
    hazards("").feed("--isolate -- -", "abort\nsay a\n").exits(1).prints("1: error\n2: a\n");
}

/// Waits until a worker is in the case `await` or `busy`, and returns its process id.
#[cfg(target_os = "linux")]
fn awaiting_worker(sandbox: &Sandbox) -> String {
    wait_until(|| fs::read_to_string(sandbox.path("pid")).is_ok_and(|pid| pid.ends_with('\n')));
    sandbox.read("pid").trim().into()
}

#[cfg(target_os = "linux")]
fn is_running(pid: &str) -> bool {
    // An orphan stays listed, as a zombie, until the system collects it.
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[cfg(target_os = "linux")]
fn no_worker_outlives_the_parent() {
    let pids = field(&isolated("--format json", &"pid\n".repeat(50)), "answer");
    assert!(pids.len() == 50 && !pids.iter().any(|pid| is_running(pid)));

    let sandbox = hazards("busy\n");
    let mut parent = sandbox.start("a.in --isolate");
    let worker = awaiting_worker(&sandbox);
    assert!(is_running(&worker));
    parent.kill().unwrap();
    parent.wait().unwrap();
    wait_until(|| !is_running(&worker));
}

#[cfg(target_os = "linux")]
fn a_case_whose_worker_was_killed_is_solved_again_on_resuming() {
    for signal in ["KILL", "XCPU", "USR1"] {
        let (sandbox, call) = (hazards("await gate\nsay a\n"), "a.in --isolate --resume log");
        let parent = sandbox.start(call);
        let kill = format!("kill -{signal} {}", awaiting_worker(&sandbox));
        Run::of(sandbox.wrapper("sh").args(["-c", &kill])).exits(0);
        let run = Run::from(parent.wait_with_output().unwrap());
        run.exits(1).prints("1: error\n2: a\n").says("was killed").says(signal);

        sandbox.write("gate", "");
        sandbox.run(call).exits(0).prints("1: gate\n2: a\n");
    }
}

#[cfg(target_os = "linux")]
fn a_case_that_ran_out_of_memory_is_solved_again_with_more_room() {
    let (sandbox, call) = (hazards("fill 500\n"), "a.in --isolate -j 1 --resume log");
    let mut cramped = sandbox.after_shell("ulimit -v 500000");
    Run::of(cramped.args(call.split(' '))).prints("1: error\n").says("case: out of memory");
    sandbox.run(call).exits(0).prints("1: 500\n");
}

#[cfg(unix)]
fn a_program_that_the_puzzle_starts_cannot_block_the_run() {
    let run = isolated("-j 1", "cat\norphan\nsay a\n");
    run.exits(1).prints("1: \n2: error\n3: a\n").says("noise").says("case: stack overflow");
}

fn the_workers_share_the_threads() {
    for (jobs, each) in [(1, 4), (2, 2), (4, 1), (8, 1)] {
        let sandbox = hazards("threads\n");
        let mut call = sandbox.command(&format!("a.in --isolate -j {jobs}"));
        Run::of(call.env("RAYON_NUM_THREADS", "4")).prints(&format!("1: {each}\n"));
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
fn a_program_that_is_started_through_the_loader_finds_itself() {
    let sandbox = hazards("pid\n");
    let mut loader = sandbox.wrapper("/lib64/ld-linux-x86-64.so.2");
    loader.arg(std::env::current_exe().unwrap()).args(["a.in", "--isolate", "--resume", "log"]);
    let first = Run::of(&mut loader);
    assert_eq!(&sandbox.run("a.in --resume log"), first.exits(0));
}

fn runs_that_are_killed_and_resumed_give_the_output_of_an_unbroken_run() {
    let case = |index| if index % 50 == 25 { "abort\n" } else { "nap 1\n" };
    let sandbox = hazards(&((0..200).map(case).collect::<String>() + "await gate\n"));
    let call = "a.in --isolate -j 2 --resume log";
    for entries in [0, 17, 75, 76, 160] {
        let mut parent = sandbox.start(call);
        let log = || fs::read_to_string(sandbox.path("log")).unwrap_or_default();
        wait_until(|| log().lines().count() >= entries);
        parent.kill().unwrap();
        parent.wait().unwrap();
    }
    sandbox.write("gate", "");
    let unbroken = sandbox.run("a.in --isolate");
    assert_eq!(unbroken.stdout.matches("error").count(), 4);
    sandbox.run(call).exits(1).prints(&unbroken.stdout);
}

fn help_says_what_the_budgets_miss_without_the_flag() {
    let help = hazards("").run("--help");
    help.shows("outside a search is not interrupted").shows("heap_size");
}

trials! {
    a_crash_is_an_error_that_says_how_the_case_died,
    a_crash_is_logged_and_does_not_block_a_resumed_run,
    check_names_the_case_that_crashed,
    time_outside_a_search_counts,
    set_up_does_not_count,
    memory_outside_a_search_counts,
    #[cfg(target_os = "linux")]
    memory_that_is_freed_at_once_counts,
    a_case_is_not_stopped_for_the_memory_of_earlier_cases,
    a_search_that_stops_itself_keeps_its_counts_and_its_best_solution,
    a_worker_is_reused_until_it_dies,
    a_worker_prepares_a_header_once,
    what_a_puzzle_prints_goes_to_standard_error,
    the_output_is_the_same_as_without_the_flag,
    cases_may_come_from_standard_input,
    #[cfg(target_os = "linux")]
    no_worker_outlives_the_parent,
    #[cfg(target_os = "linux")]
    a_case_whose_worker_was_killed_is_solved_again_on_resuming,
    #[cfg(target_os = "linux")]
    a_case_that_ran_out_of_memory_is_solved_again_with_more_room,
    #[cfg(unix)]
    a_program_that_the_puzzle_starts_cannot_block_the_run,
    the_workers_share_the_threads,
    #[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
    a_program_that_is_started_through_the_loader_finds_itself,
    runs_that_are_killed_and_resumed_give_the_output_of_an_unbroken_run,
    help_says_what_the_budgets_miss_without_the_flag,
}
