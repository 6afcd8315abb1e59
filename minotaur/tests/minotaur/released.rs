//! The JSON record that 0.1.0 wrote for the sample.

use minotaur::Answer;
use serde_json::Value;

#[test]
fn a_stored_answer_opens() {
    let mut record: Value = serde_json::from_str(include_str!("released.jsonl")).unwrap();
    let answer: Answer = serde_json::from_value(record["answer"].take()).unwrap();
    assert_eq!(answer.to_string(), "D F G /E");
}
