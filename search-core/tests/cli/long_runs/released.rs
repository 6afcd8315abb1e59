//! What the second release stored still opens, and its formats and shards stay as they were.
//!
//! Commit `ebb96b6` wrote the files in `released/second`, so never regenerate them.

use serde_json::Value;

use super::fixture::take_solved;
use crate::sandbox::Sandbox;

macro_rules! stored {
    ($name:literal) => {
        include_str!(concat!("../../released/second/", $name))
    };
}

/// The files were written by this call, with `--max-states 20`.
const CALL: &str = "a.in --idle --prefix p --algorithm sprint";

fn relay() -> Sandbox {
    let files = [
        ("a.in", stored!("a.in")),
        ("log", stored!("run.log")),
        ("json", stored!("records.jsonl")),
    ];
    Sandbox::new(&files).with_fixture("relay")
}

fn a_released_log_gives_its_answers_and_only_its_stopped_cases_are_solved_again() {
    let sandbox = relay();
    let run = sandbox.run(&format!("{CALL} --resume log --trust-log --max-states 1"));
    run.exits(1).prints(stored!("answers.txt")).says("take care").says("found `oops`");
    assert_eq!(take_solved(&sandbox), ["climb 12", "walk 900"]);
}

fn released_records_and_logs_compare_with_a_new_run_and_keep_their_times() {
    let sandbox = relay();
    sandbox.run(&format!("{CALL} --resume new --max-states 20")).exits(1);
    let run = sandbox.run("compare json log new --plot p.svg");
    run.exits(0).shows("The runs agree on the 5 cases");
    assert!(["json: 5 of 8", "log: 5 of 8"].iter().all(|key| sandbox.read("p.svg").contains(key)));
}

/// The log supplies the counts and the times, which a new search need not repeat.
fn records_keep_their_released_fields() {
    let run = relay()
        .run(&format!("{CALL} --resume log --trust-log --max-states 1 --format json --times"));
    let today = run.records();
    assert_eq!(today.len(), 8);
    for (today, line) in today.iter().zip(stored!("records.jsonl").lines()) {
        let Ok(Value::Object(fields)) = serde_json::from_str(line) else { panic!("{line}") };
        for (name, stored) in &fields {
            match name.as_str() {
                "seconds" => assert!(today[name].is_f64()),
                // Case 6 has no best answer, so it was searched afresh.
                "stats" if today["case"] == 6 => assert!(today[name]["expanded"].is_u64()),
                _ => assert_eq!(&today[name], stored),
            }
        }
    }
}

fn the_first_nine_columns_of_csv_stay() {
    // Counts and times are not promised, but their columns must hold numbers.
    let columns = |text: &str| {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let cell = |(column, cell): (usize, &str)| match cell.parse::<f64>() {
            Ok(_) if column >= 5 => "a number".to_owned(),
            _ => cell.to_owned(),
        };
        let rows = reader.records().map(Result::unwrap);
        Vec::from_iter(rows.map(|row| Vec::from_iter(row.iter().take(9).enumerate().map(cell))))
    };
    let run = relay()
        .run(&format!("{CALL} --resume log --trust-log --max-states 1 --format csv --times"));
    assert_eq!(columns(&run.stdout), columns(stored!("records.csv")));
}

fn each_case_stays_in_its_released_shard() {
    let [a, b, c] = [7, 2, 5].map(|cases| "say x\n".repeat(cases));
    let sandbox = Sandbox::new(&[("a.in", &a), ("b.in", &b), ("c.in", &c)]);
    for (options, cases) in stored!("shards.txt").lines().map(|line| line.split_once(": ").unwrap())
    {
        let records = sandbox.run(&format!("a.in b.in c.in {options} --format json")).records();
        let name =
            |record: &Value| format!("{},{}", record["file"].as_str().unwrap(), record["case"]);
        assert_eq!(Vec::from_iter(records.iter().map(name)).join(" "), cases, "{options}");
    }
}

trials! {
    a_released_log_gives_its_answers_and_only_its_stopped_cases_are_solved_again,
    released_records_and_logs_compare_with_a_new_run_and_keep_their_times,
    records_keep_their_released_fields,
    the_first_nine_columns_of_csv_stay,
    each_case_stays_in_its_released_shard,
}
