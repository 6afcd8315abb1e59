//! The JSON Lines that 0.1.0 wrote, with a record of each status.

use marcus::Answer;
use search_core::{Reason, Stats};
use serde_json::{Value, from_value};

use crate::{file, run};

fn records(lines: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(lines).into_iter().map(Result::unwrap).collect()
}

fn stored() -> [Value; 4] {
    records(include_bytes!("released.jsonl")).try_into().unwrap()
}

#[test]
fn stored_records_open() {
    let [solved, _, _, stopped] = stored();
    let answer: Answer = from_value(solved["answer"].clone()).unwrap();
    assert_eq!(answer.to_string(), "left left left forth right right right");
    assert_eq!(from_value::<Stats>(solved["stats"].clone()).unwrap().expanded, 7);
    assert_eq!(from_value::<Reason>(stopped["reason"].clone()).unwrap(), Reason::States);
}

#[test]
fn records_keep_their_fields() {
    let three =
        run(&["--format", "json"], "3\n2 4\nOVA#\nHEI@\n2 4\nOVX#\nHEI@\n2 4\n0VA#\nHEI@\n");
    let stopped = run(&["--format", "json", "--max-states", "2"], &file("OVA# HEI@"));
    let today = [three, stopped].map(|run| records(&run.get_output().stdout)).concat();
    assert_eq!(today.len(), 4);
    stored().iter().zip(&today).for_each(|(stored, today)| assert_keeps(today, stored));
}

/// A record may gain fields. Counts and the wording of messages are not promised.
fn assert_keeps(today: &Value, stored: &Value) {
    let Value::Object(fields) = stored else { return assert_eq!(today, stored) };
    for (name, stored) in fields {
        let today = today.get(name).unwrap_or_else(|| panic!("{today} has no `{name}`"));
        match name.as_str() {
            "expanded" | "generated" | "duplicates" => assert!(today.is_u64()),
            "message" | "hint" => assert!(today.is_string()),
            _ => assert_keeps(today, stored),
        }
    }
}
