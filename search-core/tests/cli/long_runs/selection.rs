//! `--cases` and `--shard`.

use super::fixture::{marathon, take_solved};
use crate::sandbox::{Sandbox, feed};

fn numbered(cases: usize) -> String {
    (1..=cases).map(|case| format!("say {case}\n")).collect()
}

fn only_the_listed_cases_of_each_file_are_solved_and_they_keep_their_numbers() {
    let sandbox = marathon(&[("a.in", &numbered(9)), ("b.in", "oops\nsay b\n")]);
    let run = sandbox.run("a.in b.in --cases 2,5-7");
    run.exits(0).prints("==> a.in <==\n2\n5\n6\n7\n==> b.in <==\nb\n").says_nothing();
    assert_eq!(take_solved(&sandbox), ["say 2", "say 5", "say 6", "say 7", "say b"]);

    let records = sandbox.run("a.in --cases 8-,3,2-3,3 --format json").records();
    assert_eq!(Vec::from_iter(records.iter().map(|record| record["case"].clone())), [2, 3, 8, 9]);
    feed("--cases 40000", numbered(50_000)).prints("40000\n");
    sandbox.run("a.in --cases 10").exits(0).prints("").says("no input has any of the cases");
}

fn a_malformed_selection_is_a_wrong_call() {
    for list in ["0", "3-2", "1,,2", "a", "1-2-3", "=-2", "=", "99999999999999999999"] {
        let gap = if list.starts_with('=') { "" } else { " " };
        feed(&format!("--cases{gap}{list}"), "say a").exits(2).prints("").says("--cases");
    }
    for shard in ["0/2", "3/2", "1/0", "1", "1/x"] {
        feed(&format!("--shard {shard}"), "say a").exits(2).prints("").says("--shard");
    }
}

fn shards_are_disjoint_complete_and_even() {
    let sandbox = Sandbox::new(&[("large.in", &numbered(100))]);
    (0..30).for_each(|file| sandbox.write(format!("small/{file}.in"), "say a"));
    for (call, sizes) in [
        ("large.in", [25, 25, 25, 25]),
        ("small", [8, 8, 7, 7]),
        ("large.in --cases 4,8,12,16,20", [2, 1, 1, 1]),
    ] {
        let lines = |shard: &str| {
            let run = sandbox.run(&format!("{call} --format json {shard}"));
            Vec::from_iter(run.exits(0).says_nothing().stdout.lines().map(String::from))
        };
        let shards = [1, 2, 3, 4].map(|shard| lines(&format!("--shard {shard}/4")));
        assert_eq!(shards.each_ref().map(Vec::len), sizes);
        let [mut joined, mut whole] = [shards.concat(), lines("")];
        joined.sort();
        whole.sort();
        assert_eq!(joined, whole);
    }
    sandbox.run("large.in --shard 3/40").prints("3\n43\n83\n");
}

fn a_blank_line_stands_only_between_the_cases_that_are_taken() {
    let sandbox = Sandbox::new(&[("a.in", "H\nsay a\nsay b\nsay c\n")]).with_fixture("relay");
    let answers = "==> a.in <==\n#2\nHb\n\n#3\nHc\n";
    sandbox.run("a.in a.in --cases 2-").prints(&answers.repeat(2));
}

fn a_part_of_the_answers_does_not_cost_the_whole_output() {
    let sandbox = Sandbox::new(&[("a.in", &numbered(2)), ("out/a.out", "1\n2\n")]);
    sandbox.run("a.in --shard 2/2 -o out").exits(0).says("may lack answers");
    assert_eq!([sandbox.read("out/a.out"), sandbox.read("out/a.out.orig")], ["2\n", "1\n2\n"]);
}

trials! {
    only_the_listed_cases_of_each_file_are_solved_and_they_keep_their_numbers,
    a_malformed_selection_is_a_wrong_call,
    shards_are_disjoint_complete_and_even,
    a_blank_line_stands_only_between_the_cases_that_are_taken,
    a_part_of_the_answers_does_not_cost_the_whole_output,
}
