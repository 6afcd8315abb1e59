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
    sandbox.write("a.in", "H\nsay new\nsay a\n");
    sandbox.run("compare p q").exits(1).shows("not asked, since the input has changed");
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

fn runs_with_no_finished_case_in_common_do_not_agree() {
    let (solved, stopped) = (("solved", "x", 1, 1.0), ("stopped", "", 1, 1.0));
    let sandbox =
        Sandbox::new(&[("a", &records(&[solved, stopped])), ("b", &records(&[stopped, solved]))]);
    let run = sandbox.run("compare a b");
    assert!(run.exits(2).stdout.starts_with("NOTHING could be compared"));
    run.shows("1 case stopped in a (first: case 2 of a.in)").shows("1 case stopped in b");
}

fn cases_that_a_run_lacks_are_reported() {
    let sandbox = marathon(&[("a.in", "say a\nsay b\n"), ("d/b.in", "say c\nsay d\n")]);
    sandbox.run("a.in d --resume whole");
    sandbox.run("./a.in .//d/./b.in --resume dotted");
    assert!(
        !sandbox.run("compare whole dotted").shows("the 4 cases").stdout.contains("Not compared")
    );

    sandbox.run("a.in d/../d --resume detour");
    let run = sandbox.run("compare whole detour");
    run.exits(0).shows("agree on the 2 cases").shows("the same paths");
    run.shows("2 cases of files that detour does not name (first: case 1 of d/b.in)");
    run.shows("2 cases of files that whole does not name (first: case 1 of d/../d/b.in)");

    sandbox.run("a.in d --cases 1 --resume part");
    sandbox.run("compare whole part").shows("2 cases missing from part (first: case 2 of a.in)");
}

fn a_changed_input_is_not_blamed_on_the_runs() {
    let sandbox = marathon(&[]);
    let inputs = [
        ("before", "say a\nsay b\nsay c\n", "steady"),
        ("middle", "say a\nsay new\nsay b\nsay c\n", "sprint"),
        ("top", "say new\nsay a\nsay b\nsay c\n", "sprint"),
    ];
    for (name, input, algorithm) in inputs {
        sandbox.write("a.in", input);
        let run =
            sandbox.run(&format!("a.in --algorithm {algorithm} --resume {name} --format json"));
        sandbox.write(format!("{name}.json"), run.stdout);
    }
    let run = sandbox.run("compare before middle");
    run.exits(0).shows("agree on the 1 case ").shows("over the 1 case ");
    run.shows("2 cases whose input changed between the runs (first: case 2 of a.in)");
    sandbox
        .run("compare before top")
        .exits(2)
        .shows("NOTHING")
        .shows("3 cases whose input changed");

    // Records do not identify their input, so the difference still counts.
    let run = sandbox.run("compare before.json top.json");
    run.exits(1).shows("but the input may have changed");
    run.shows("the last case is 3 in before.json and 4 in top.json");
}

fn a_run_that_contradicts_itself_disagrees_in_either_order() {
    let sandbox = marathon(&[("a.in", "say a\nsay b\n")]);
    sandbox.run("a.in --resume right");
    let right = sandbox.read("right");
    let wrong = right.replace(r#""text":"b""#, r#""text":"c""#);
    for log in [[&*right, &wrong, &right], [&wrong, &right, &right]] {
        sandbox.write("log", log.concat());
        for call in ["compare log", "compare right log"] {
            let run = sandbox.run(call);
            run.exits(1).shows("DISAGREE on 1 of").shows("    log: b\n").shows("    log: c\n");
        }
    }
    sandbox.write("log", right.repeat(2));
    sandbox.run("compare right log").exits(0);
}

fn entries_with_other_options_count_in_either_order() {
    let sandbox = marathon(&[("a.in", "walk 8\n")]);
    sandbox.run("a.in --resume plain");
    sandbox.run("a.in --resume other --prefix p");
    sandbox.run("a.in --resume short --idle --max-states 1");
    let [plain, other, short] = ["plain", "other", "short"].map(|name| sandbox.read(name));
    for (entries, code, verdict) in
        [([&*plain, &other], 1, "DISAGREE"), ([&plain, &short], 0, "agree")]
    {
        for log in [entries, [entries[1], entries[0]]] {
            sandbox.write("log", log.concat());
            sandbox.run("compare plain log").exits(code).shows(verdict).says("several texts");
        }
    }
}

fn a_case_that_failed_in_every_run_is_not_compared() {
    let (solved, error) = (("solved", "x", 1, 1.0), ("error", "", 1, 1.0));
    let sandbox = Sandbox::new(&[("all", &records(&[error])), ("one", &records(&[solved, error]))]);
    sandbox.run("compare all all").exits(2).shows("NOTHING could be compared");
    let run = sandbox.run("compare one one");
    run.exits(0).shows("agree on the 1 case ");
    run.shows("1 case with only errors to compare (first: case 2 of a.in)");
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

trials! {
    runs_with_no_finished_case_in_common_do_not_agree,
    entries_with_other_options_count_in_either_order,
    a_case_that_failed_in_every_run_is_not_compared,
    cases_that_a_run_lacks_are_reported,
    a_changed_input_is_not_blamed_on_the_runs,
    a_run_that_contradicts_itself_disagrees_in_either_order,
    means_are_geometric_and_over_the_cases_that_all_answered,
    a_disagreement_of_any_two_runs_comes_first_and_fails,
    a_checker_tells_another_right_answer_from_a_wrong_one,
    logs_and_the_records_of_the_first_release_compare,
    what_cannot_be_compared_is_refused,
    the_plot_steps_up_at_each_answered_cases_time,
}
