//! No bytes make the parser or the chase panic, and a case survives being printed.
//!
//! libFuzzer aborts in the panic hook, so a panic that the harness would catch is a finding too.

#![no_main]

use minotaur::{Case, Minotaur};
use search_core::harness::solve;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    solve(Minotaur::default(), bytes);

    let text = String::from_utf8_lossy(bytes);
    for case in text.lines().take(2).flat_map(str::parse::<Case>) {
        let printed = case.to_string();
        assert_eq!(printed.parse().as_ref(), Ok(&case));
        let transcript = solve(Minotaur::default(), printed.as_bytes());
        assert_eq!(transcript.answers, format!("{}\n", case.solve()));
    }
});
