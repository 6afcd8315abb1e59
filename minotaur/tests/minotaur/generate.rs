//! `generate`.

use minotaur::Case;

use crate::{output, run};

#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    assert_eq!(
        output(&["generate", "--seed", "1", "--count", "4"], ""),
        include_str!("seed-1.txt")
    );
}

#[test]
fn cases_are_valid_varied_and_reach_the_limits() {
    let file = output(&["generate", "--seed", "2", "--count", "1000"], "");
    run(&["validate"], &file).success().stderr("");

    let lines: Vec<_> = file.lines().filter(|&line| line != "#").collect();
    assert_eq!(lines.len(), 1000);
    assert!(lines.iter().any(|line| line.len() == 255 && line.matches(':').count() == 26));
    assert!(lines.iter().any(|line| line.len() < 16));
    assert!(lines.iter().any(|line| line.contains(":;")));

    let cases: Vec<Case> = lines.iter().map(|line| line.parse().unwrap()).collect();
    assert!(cases.iter().any(|case| case.k.get() == 1));
    assert!(cases.iter().any(|case| case.k.get() > u32::MAX.into()));

    let candles: Vec<_> = cases.iter().map(|case| case.solve().candles.len()).collect();
    assert!(candles.contains(&0) && candles.iter().any(|&count| count >= 20));
}
