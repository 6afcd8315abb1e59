//! Answers in two parts, and puzzles that are one function.

use std::process::ExitCode;

use search_core::harness::{
    self, Context, Diagnostic, Extras, Failure, Framing, Layout, Parts, Puzzle, fields, number,
    puzzle,
};
use search_core::{Bfs, Walk, from_fn, from_step};
use serde_json::json;

use crate::sandbox::{Sandbox, feed};

trials! {
    each_part_is_a_line_and_one_can_be_chosen,
    a_part_that_is_not_asked_for_does_not_run,
    a_case_without_answers_still_has_a_line_for_each_part,
    a_stopped_part_is_never_printed_as_an_answer,
    a_cycle_is_counted_limited_explained_and_audited,
    json_and_csv_have_the_parts,
    check_compares_both_parts_or_the_chosen_one,
    a_part_is_found_under_a_heading_and_between_blank_lines,
    judge_reads_two_lines_for_each_case,
    a_log_keeps_runs_of_different_parts_apart,
    a_finished_first_part_outlives_a_shorter_attempt,
    a_first_part_outlives_its_worker,
    the_second_part_of_a_whole_file_may_have_several_lines,
    a_function_takes_a_layout_and_extras,
    a_run_of_one_part_backs_up_the_output_of_both,
    only_a_puzzle_with_parts_has_the_option,
}

pub fn main(name: &str) -> Option<ExitCode> {
    match name {
        "pair" => Some(harness::main(puzzle("pair", Framing::lines(), solve))),
        "headed pair" => Some(harness::main(Headed)),
        "file pair" => Some(harness::main(puzzle("pair", Framing::file(), solve))),
        "dressed pair" => Some(harness::main(
            puzzle("pair", Framing::lines(), solve)
                .with_about("A dressed pair")
                .with_layout(Layout::line().heading("#{}\n").counting_from(0))
                .with_unsolvable("-1")
                .with_algorithms(&["only"])
                .with_extras(Extras::new().tolerance(1.0, 0.0).generator(|_, _| Ok("1 2".into()))),
        )),
        _ => None,
    }
}

/// A case is two words, and each says what its part does.
fn solve(case: &str, cx: &mut Context) -> Result<Parts<u32, u32>, Failure> {
    let [first, second] = fields(case, ["a first word", "a second word"])?;
    cx.parts(|cx| obey(first, cx), |cx| obey(second, cx))
}

fn obey(word: &str, cx: &mut Context) -> Result<Option<u32>, Failure> {
    let endless = from_fn(|&n: &u32| [((), n + 1)]);
    match word {
        "none" => Ok(None),
        "never" => Ok(cx.unsolvable("no way")),
        "split" => Ok(cx.unsolvable("one\ntwo")),
        "fail" => Err(Diagnostic::at(word, "as told").into()),
        "panic" => panic!("as told"),
        "crash" => std::process::exit(9),
        "hang" => loop {
            std::thread::park();
        },
        "cycle" => {
            // 1, 2, and then 4, 8, 16, 12 for ever.
            let doubling = from_step(|&n: &u32| n * 2 % 20);
            Ok(cx.cycle(&mut Walk::new(), &doubling, 1)?.map(|cycle| cycle.length as u32))
        }
        "far" => {
            let road = endless.with_goal(|&n| n == 10);
            Ok(cx.search(&mut Bfs::new(), &road, 0)?.map(|path| path.len() as u32))
        }
        // This ignores that the query was stopped.
        "endless" => {
            Ok(Some(cx.start(&mut Bfs::new(), &endless, [0]).distances().map_or(0, |_| 1)))
        }
        _ => Ok(Some(number(word, "the answer")?)),
    }
}

#[derive(Clone)]
struct Headed;

impl Puzzle for Headed {
    const NAME: &str = "headed";
    const ABOUT: &str = "Two parts under a heading";
    const FRAMING: Framing = Framing::lines();
    const LAYOUT: Layout = Layout::parts().heading("Case {}:\n").blank_between();
    const UNSOLVABLE: &str = "-1";
    type Answer = Parts<u32, u32>;

    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<Self::Answer>, Failure> {
        if case == "hopeless" { Ok(None) } else { Ok(solve(case, cx)?.if_solved()) }
    }
}

fn pair(files: &[(&str, &str)]) -> Sandbox {
    Sandbox::new(files).with_fixture("pair")
}

fn each_part_is_a_line_and_one_can_be_chosen() {
    let sandbox = pair(&[("a.in", "1 2\n3 4\n")]);
    sandbox.run("a.in").exits(0).prints("1\n2\n3\n4\n").says_nothing();
    sandbox.run("a.in --part 1").exits(0).prints("1\n3\n");
    sandbox.run("--part 2 solve a.in").exits(0).prints("2\n4\n");
    sandbox.run("explain a.in --part 2").exits(0).shows("Answer: 2\n");
    sandbox.run("a.in --part 3").exits(2).says("possible values: 1, 2");
}

fn a_part_that_is_not_asked_for_does_not_run() {
    pair(&[]).feed("--part 1", "1 crash\n").exits(0).prints("1\n");
    pair(&[]).feed("--part 2", "crash 2\n").exits(0).prints("2\n");
}

fn a_case_without_answers_still_has_a_line_for_each_part() {
    for (case, both, second) in [
        ("none 2", "unsolvable\n2\n", "2\n"),
        ("never none", "no way\nunsolvable\n", "unsolvable\n"),
        ("1 fail", "1\nerror\n", "error\n"),
        ("1 panic", "1\nerror\n", "error\n"),
        ("fail 2", "error\nerror\n", "2\n"),
        ("split 2", "error\nerror\n", "2\n"),
        ("1 split", "1\nerror\n", "error\n"),
        ("split fail", "error\nerror\n", "error\n"),
        ("malformed", "error\nerror\n", "error\n"),
    ] {
        let input = format!("5 6\n{case}\n7 8\n");
        pair(&[]).feed("-j1", &input).prints(&format!("5\n6\n{both}7\n8\n"));
        pair(&[]).feed("-j1 --part 2", &input).prints(&format!("6\n{second}8\n"));
    }
}

fn a_stopped_part_is_never_printed_as_an_answer() {
    let run = pair(&[]).feed("--max-states 9", "1 endless\nendless 2\n");
    run.exits(1).prints("1\nstopped\nstopped\nstopped\n");
}

fn a_cycle_is_counted_limited_explained_and_audited() {
    let run = |arguments| pair(&[]).feed(arguments, "1 cycle\n");
    run("-j1").exits(0).prints("1\n4\n");
    assert!(run("--format json").records()[0]["stats"]["expanded"].as_u64() >= Some(6));
    run("--max-states 5").exits(1).prints("1\nstopped\n");
    run("explain").exits(0).shows("After 2 moves, the walk enters a loop of 4 moves.\n");
    run("explain --max-states 5").exits(1).shows("Found no loop: ");
    run("explain --format dot").shows("5 -> 2 ");
    run("audit").exits(0).shows("proved");
}

fn json_and_csv_have_the_parts() {
    let sandbox = pair(&[("a.in", "1 2\n3 none\nnone none\n")]);
    let results = |arguments| {
        let records = sandbox.run(arguments).records();
        json!(Vec::from_iter(records.iter().map(|record| [&record["status"], &record["answer"]])))
    };
    let both = json!([
        ["solved", {"part1": 1, "part2": 2}],
        ["solved", {"part1": 3, "part2": null}],
        ["unsolvable", null],
    ]);
    assert_eq!(results("a.in --format json"), both);
    let second = json!([["solved", {"part2": 2}], ["unsolvable", null], ["unsolvable", null]]);
    assert_eq!(results("a.in --format json --part 2"), second);
    sandbox.run("a.in --format csv").shows("a.in,1,1,solved,\"1\n2\",0,");
}

fn check_compares_both_parts_or_the_chosen_one() {
    let sandbox = pair(&[("a.in", "1 2\n3 4\n"), ("a.ans", "1\r\n2\r\n3\r\n4")]);
    for part in ["", "--part 1", "--part 2"] {
        sandbox.run(&format!("check a.in {part}")).exits(0);
    }
    sandbox.write("a.ans", "1\n9\n3\n4\n");
    sandbox.run("check a.in").exits(1).shows("1 of 2 cases wrong");
    sandbox.run("check a.in --part 1 --exact").exits(0);
    sandbox.run("check a.in --part 2").exits(1).shows("expected: 9\n    actual:   2\n");

    let only_first_is_known = pair(&[("a.in", "1 2\n"), ("a.ans", "1\n")]);
    only_first_is_known.run("check a.in --part 1").exits(0);
    only_first_is_known.run("check a.in --part 2").exits(1);
    only_first_is_known.run("check a.in").exits(1);
}

fn a_part_is_found_under_a_heading_and_between_blank_lines() {
    let answers = "Case 1:\n1\n-1\n\nCase 2:\n-1\n-1\n\nCase 3:\n3\n4\n";
    let files = [("a.in", "1 none\nhopeless\n3 4\n"), ("a.ans", answers)];
    let sandbox = Sandbox::new(&files).with_fixture("headed pair");
    sandbox.run("a.in").exits(0).prints(answers);
    sandbox.run("a.in --part 2").prints("Case 1:\n-1\n\nCase 2:\n-1\n\nCase 3:\n4\n");
    sandbox.run("check a.in --part 2").exits(0);
    sandbox.write("a.ans", answers.replace('4', "5"));
    sandbox.run("check a.in --part 1").exits(0);
    sandbox.run("check a.in --part 2").exits(1).shows("1 of 3 cases wrong");
}

fn judge_reads_two_lines_for_each_case() {
    let sandbox = pair(&[("a.in", "1 2\n3 4\n"), ("a.ans", "1\n2\n3\n4\n")]);
    sandbox.feed("judge a.in a.ans", "1\n2\n3\n4\n").exits(42);
    sandbox.feed("judge a.in a.ans", "1\n2\n3\n5\n").exits(43).shows("case 2");
    sandbox.feed("judge a.in a.ans", "1\n2\n3\n").exits(43);
    sandbox.write("a.ans", "1\n2\n3\n");
    for output in ["1\n2\n3\n4\n", "1\n2\n3\n", "9\n"] {
        sandbox.feed("judge a.in a.ans", output).exits(2).says("its known answer lacks a part");
    }
}

fn a_log_keeps_runs_of_different_parts_apart() {
    let sandbox = pair(&[("a.in", "1 2\n")]);
    for _ in 0..2 {
        for (part, output) in [("--part 1", "1\n"), ("--part 2", "2\n"), ("", "1\n2\n")] {
            sandbox.run(&format!("a.in --resume run.log {part}")).exits(0).prints(output);
        }
    }
    assert_eq!(sandbox.read("run.log").matches(r#""status""#).count(), 3);
}

fn a_finished_first_part_outlives_a_shorter_attempt() {
    let sandbox = pair(&[("a.in", "far endless\n")]);
    sandbox.run("a.in --resume log --max-states 1").prints("stopped\nstopped\n");
    for states in [20, 1] {
        let call = format!("a.in --resume log --max-states {states}");
        sandbox.run(&call).exits(1).prints("10\nstopped\n");
        let record = &sandbox.run(&format!("{call} --format json")).records()[0];
        assert_eq!(json!([record["status"], record["answer"]]), json!(["stopped", {"part1": 10}]));
    }
}

fn a_first_part_outlives_its_worker() {
    let sandbox = pair(&[("a.in", "crash 2\n3 crash\n5 fail\n"), ("b.in", "7 hang\n")]);
    sandbox.run("a.in --isolate").exits(1).prints("error\nerror\n3\nerror\n5\nerror\n");
    sandbox.run("a.in --isolate --part 1").exits(1).prints("error\n3\n5\n");
    let records = sandbox.run("a.in --isolate --format json").records();
    let answers = json!(Vec::from_iter(records.iter().map(|record| &record["answer"])));
    assert_eq!(answers, json!([null, {"part1": 3}, {"part1": 5}]));
    sandbox.run("b.in --isolate --timeout 500ms").exits(1).prints("7\nstopped\n");
}

fn the_second_part_of_a_whole_file_may_have_several_lines() {
    let files = [("a.in", "1 split\n"), ("a.ans", "1\none\ntwo\n")];
    let sandbox = Sandbox::new(&files).with_fixture("file pair");
    sandbox.run("a.in").exits(0).prints("1\none\ntwo\n");
    for part in ["", "--part 1", "--part 2"] {
        sandbox.run(&format!("check a.in {part}")).exits(0);
    }
    sandbox.feed("judge a.in a.ans", "1\none\nthree\n").exits(43);
}

fn a_function_takes_a_layout_and_extras() {
    let files = [("a.in", "1 none\n3 4\n"), ("a.ans", "#0\n1\n-1\n#1\n3.5\n4\n")];
    let sandbox = Sandbox::new(&files).with_fixture("dressed pair");
    sandbox.run("a.in --algorithm only").exits(0).prints("#0\n1\n-1\n#1\n3\n4\n");
    sandbox.run("check a.in").exits(0);
    sandbox.run("check a.in --exact").exits(1).shows("case 2");
    sandbox.run("generate").prints("1 2\n");
    sandbox.run("--help").shows("A dressed pair");
}

fn a_run_of_one_part_backs_up_the_output_of_both() {
    let sandbox = pair(&[("a.in", "1 2\n")]);
    sandbox.run("a.in -o out").exits(0);
    sandbox.run("a.in -o out --part 2").exits(0);
    assert_eq!([sandbox.read("out/a.out"), sandbox.read("out/a.out.orig")], ["2\n", "1\n2\n"]);
}

fn only_a_puzzle_with_parts_has_the_option() {
    pair(&[]).run("--help").exits(0).shows("pair [OPTIONS]").shows("--part <N>");
    assert!(!feed("--help", "").exits(0).stdout.contains("--part"));
    feed("--part 1", "say hi\n").exits(2).says("this puzzle's answers have no parts");
}
