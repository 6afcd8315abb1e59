//! `compare`.

use serde_json::json;

use super::fixture::marathon;
use crate::sandbox::{Run, Sandbox};

/// A record for each case's status, text, states and seconds.
fn records(cases: &[(&str, &str, u64, f64)]) -> String {
    let record = |(case, &(status, text, expanded, seconds))| {
        let stats = json!({"expanded": expanded});
        json!({"file": "a.in", "case": case, "status": status, "text": text, "stats": stats, "seconds": seconds}).to_string() + "\n"
    };
    (1..).zip(cases).map(record).collect()
}

/// The table's row for a run.
fn row(run: &Run, name: &str) -> String {
    let line = run.stdout.lines().find(|line| line.starts_with(name)).unwrap();
    Vec::from_iter(line.split_whitespace().skip(1)).join(" ")
}

fn means_are_geometric_and_over_the_cases_that_all_answered() {
    let a = [("solved", "x", 100, 1.0), ("unsolvable", "", 1000, 4.0), ("solved", "y", 5, 1.0)];
    let b = [("solved", "x", 1, 2.0), ("unsolvable", "", 0, 32.0), ("stopped", "", 9, 99.0)];
    let run = Sandbox::new(&[("a", &records(&a)), ("b", &records(&b))]).run("compare a b");
    assert!(run.exits(0).stdout.starts_with("The runs agree on the 2 cases"));
    // The square roots of 2 × 8, and of 1/100 × 1/1000.
    assert_eq!([row(&run, "a"), row(&run, "b")], ["2 1 0 0 1.00 1.00", "1 1 1 0 4.00 0.0032"]);
}

fn a_disagreement_of_any_two_runs_comes_first_and_fails() {
    let case = |status, text| records(&[("solved", "same", 1, 1.0), (status, text, 1, 1.0)]);
    let sandbox = Sandbox::new(&[("a", &case("stopped", "")), ("b", &case("solved", "7"))]);
    for (status, text, shown) in
        [("solved", "8\x1B", "8\\u{1b}"), ("unsolvable", "no", "no"), ("error", "", "error")]
    {
        sandbox.write("c", case(status, text));
        let run = sandbox.run("compare a b c");
        assert!(run.exits(1).stdout.starts_with("The runs DISAGREE on 1 of the 2 cases"));
        run.shows(&format!("case 2 of a.in\n    b: 7\n    c: {shown}\n"));
        sandbox.run("compare a c").exits(0);
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(sandbox.command("compare b c").stdout(writer)).exits(1);
}

fn a_checker_tells_another_right_answer_from_a_wrong_one() {
    let sandbox = Sandbox::new(&[("a.in", "H\nsay a\nsay b\n")]).with_fixture("relay");
    for prefix in ["p", "q", "long"] {
        sandbox.run(&format!("a.in --prefix {prefix} --resume {prefix}")).exits(0);
    }
    sandbox.run("compare p q").exits(0);
    sandbox.run("compare p q long").exits(1).shows("2 of the 2").shows("another length");
    std::fs::remove_file(sandbox.path("a.in")).unwrap();
    sandbox.run("compare p q").exits(1).shows("the checker was not asked");
}

fn logs_and_the_records_of_the_first_release_compare() {
    let released = r#"{"file":"./a.in","case":1,"line":1,"status":"solved","text":"8","answer":"8","stats":{"expanded":8,"generated":8,"duplicates":0}}
{"file":"./a.in","case":2,"line":2,"status":"error","error":{"message":"no","line":2,"column":1}}
{"file":"./a.in","case":3,"line":3,"sta"#;
    let sandbox = marathon(&[("a.in", "walk 8\noops\nsay c\n"), ("old", released)]);
    let wide = "\u{FEFF}".encode_utf16().chain(released.encode_utf16()).flat_map(u16::to_le_bytes);
    sandbox.write("wide", Vec::from_iter(wide));
    sandbox.run("a.in --algorithm sprint --resume short --max-states 1");
    sandbox.run("a.in --algorithm sprint --resume full");
    let [short, full] = ["short", "full"].map(|name| sandbox.read(name));
    sandbox.write("log", [&short, &full[..50], &full, &short].concat());

    let run = sandbox.run("compare old log wide");
    run.exits(0).says_nothing().shows("--times");
    assert_eq!([row(&run, "old"), row(&run, "log")], ["1 0 0 1 - 1.00", "2 0 0 1 - 0.25"]);
    sandbox.run("compare old --plot a.svg").exits(2).says("nothing to plot");
    sandbox.run("a.in --resume log");
    sandbox.run("compare old log").says("several texts or options");
}

fn what_cannot_be_compared_is_refused() {
    let run = records(&[("solved", "x", 1, 1.0)]);
    let elsewhere = run.replace("a.in", "b.in");
    let sandbox = Sandbox::new(&[("a", &run), ("b", &elsewhere), ("text", "x\n"), ("empty", "")]);
    for (arguments, cause) in [
        ("a b", "no case in common"),
        ("a text", "text: line 1 is neither"),
        ("a empty", "holds no case"),
        ("a gone", "cannot compare gone"),
        ("--plot a a a", "must end in .svg"),
    ] {
        sandbox.run(&format!("compare {arguments}")).exits(2).prints("").says(cause);
    }
}

fn the_plot_steps_up_at_each_answered_cases_time() {
    let run = records(&[
        ("solved", "", 1, 1.0),
        ("stopped", "", 1, 99.0),
        ("solved", "", 1, 0.01),
        ("solved", "", 1, 0.1),
    ]);
    let sandbox = Sandbox::new(&[("a&b", &run)]);
    sandbox.run("compare a&b --plot p.svg").exits(0);
    let svg = sandbox.read("p.svg");
    // The axes run from 84 to 684 across two decades, and from 372 up to 52 for three cases.
    for part in ["M84 372H84V265H384V159H684V52M", ">a&amp;b: 3 of 4<", ">10 ms<", ">1 s<"] {
        assert!(svg.contains(part), "{part} is not in {svg}");
    }
}

fn a_file_called_compare_is_still_an_input() {
    Sandbox::new(&[("compare", "say a")]).run("compare").exits(0).prints("a\n");
}

trials! {
    means_are_geometric_and_over_the_cases_that_all_answered,
    a_disagreement_of_any_two_runs_comes_first_and_fails,
    a_checker_tells_another_right_answer_from_a_wrong_one,
    logs_and_the_records_of_the_first_release_compare,
    what_cannot_be_compared_is_refused,
    the_plot_steps_up_at_each_answered_cases_time,
    a_file_called_compare_is_still_an_input,
}
