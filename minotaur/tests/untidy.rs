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

#[test]
fn any_mix_of_untidy_forms_gives_the_clean_answers() {
    subject().assert_untidy_forms_change_nothing();
}

#[test]
fn the_transcript_does_not_depend_on_how_the_bytes_arrive() {
    subject().assert_arrival_changes_nothing();
    subject().assert_large_files_read_like_small_ones(600);
}

#[test]
fn arbitrary_bytes_never_panic() {
    subject().assert_no_bytes_cause_a_panic();
}

#[test]
fn an_error_has_its_place_in_every_encoding_and_at_any_depth() {
    subject().assert_errors_keep_their_place(1);
    subject().assert_errors_keep_their_place(3000);
}
