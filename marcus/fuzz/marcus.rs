//! No bytes make the parser or the crossing panic, and a pavement survives being printed.
//!
//! libFuzzer aborts in the panic hook, so a panic that the harness would catch is a finding too.

#![no_main]

use marcus::{Marcus, Pavement, Word};
use search_core::harness::solve;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    solve(Marcus::default(), bytes);

    // In place of the count, the first line may give a word.
    let text = String::from_utf8_lossy(bytes);
    let (first, rest) = text.split_once('\n').unwrap_or_default();
    let word: Word = first.parse().unwrap_or_default();
    if let Ok(pavement) = rest.parse::<Pavement>() {
        let printed = pavement.to_string();
        assert_eq!(printed.parse().as_ref(), Ok(&pavement));
        let answer = pavement.cross(&word).expect("the search fits its table");
        let line = answer.map_or("no path".into(), |answer| answer.to_string());
        assert_eq!(
            solve(Marcus::new(word), format!("1\n{printed}").as_bytes()).answers,
            line + "\n"
        );
    }
});
