//! Files as people really have them give the same answers, or a precise error.

#[path = "../../search-core/tests/untidy/mod.rs"]
mod untidy;

use marcus::Marcus;
use search_core::harness::Rng;
use untidy::Subject;
use untidy::forms::{Leeway, space};

fn subject() -> Subject<Marcus> {
    let clean = |cases, rng: &mut Rng| {
        format!("{cases}\n{}", (0..cases).map(|_| case(rng)).collect::<String>())
    };
    Subject { puzzle: Marcus::default(), clean, leeway: Leeway { respace, ..Leeway::FULL } }
}

/// A pavement with a path, which in each row goes only one way.
fn case(rng: &mut Rng) -> String {
    let width = rng.range(1..=8);
    let (mut rows, mut column) = (vec![vec!['X'; width]], rng.range(0..=width - 1));
    rows[0][column] = '@';
    for stone in "IEHOVA#".chars() {
        let aside = column.wrapping_add_signed(*rng.pick(&[-1, 0, 1]).unwrap());
        if rows[0].get(aside) == Some(&'X') {
            column = aside;
        } else {
            rows.insert(0, vec!['X'; width]);
        }
        rows[0][column] = stone;
    }
    let stones: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    format!("{} {width}\n{stones}", rows.len())
}

/// Space between the stones of a row, and more of it between the sizes.
fn respace(line: &str, rng: &mut Rng) -> String {
    let gap = |each: char, rng: &mut Rng| if each.is_numeric() { "" } else { space(rng) };
    line.chars().map(|each| format!("{each}{}", gap(each, rng))).collect()
}

untidy::promises!(subject(), large_file: 700, errors_at: [1, 3000]);
