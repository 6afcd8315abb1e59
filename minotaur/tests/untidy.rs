//! Files as people really have them give the same answers, or a precise error.

#[path = "../../search-core/tests/untidy/mod.rs"]
mod untidy;

use minotaur::Minotaur;
use search_core::harness::Rng;
use untidy::Subject;
use untidy::forms::{Leeway, space};

fn subject() -> Subject<Minotaur> {
    let clean = |cases, rng: &mut Rng| (0..cases).map(|_| case(rng)).collect::<String>() + "#\n";
    Subject { puzzle: Minotaur::default(), clean, leeway: Leeway { respace, ..Leeway::FULL } }
}

fn case(rng: &mut Rng) -> String {
    let entry = |_| format!("{}:{}", caverns(1, rng), caverns(rng.range(0..=4), rng));
    let map = Vec::from_iter((0..5).map(entry)).join(";");
    format!("{map}. {} {} {}\n", caverns(1, rng), caverns(1, rng), rng.range(1..=30))
}

fn caverns(count: usize, rng: &mut Rng) -> String {
    (0..count).map(|_| char::from(b'A' + rng.range(0..=5) as u8)).collect()
}

/// Space between any two tokens or none after the dot, commas between exits, `;` before the dot.
fn respace(line: &str, rng: &mut Rng) -> String {
    let line = line.replace(". ", rng.pick(&[". ", ".", ";. "]).unwrap());
    let mut respaced = String::new();
    for (this, next) in line.chars().zip(line.chars().skip(1).chain([' '])) {
        respaced.push(this);
        if this.is_alphabetic() && next.is_alphabetic() && rng.one_in(3) {
            respaced.push(',');
        }
        if !this.is_numeric() && rng.one_in(3) {
            respaced += space(rng);
        }
    }
    respaced
}

untidy::promises!(subject(), large_file: 600, errors_at: [1, 3000]);
