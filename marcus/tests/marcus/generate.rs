//! `generate`.

use std::collections::BTreeSet;

use crate::{output, run};

fn valid_file(word: &str, count: &str) -> String {
    let file = output(&["generate", "--word", word, "--count", count], "");
    run(&["validate", "--word", word], &file).success().stderr("");
    file
}

#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    assert_eq!(
        output(&["generate", "--seed", "1", "--count", "4"], ""),
        include_str!("seed-1.txt")
    );
}

#[test]
fn cases_are_valid_varied_and_of_every_possible_size() {
    let file = valid_file("IEHOVA", "2000");
    let sizes: BTreeSet<_> = file.lines().filter(|line| line.contains(' ')).collect();
    // Of the 49 sizes, only these have fewer than the path's 8 stones.
    assert!(["2 2", "2 3", "3 2"].iter().all(|size| !sizes.contains(size)));
    assert_eq!(sizes.len(), 46);
    assert!(output(&[], &file).lines().collect::<BTreeSet<_>>().len() > 300);
}

#[test]
fn any_word_that_has_a_valid_case_gets_one() {
    let (alphabet, to_and_fro) = (String::from_iter('A'..='Z'), "AB".repeat(50));
    for word in ["A", "ABA", "LEVEX", "ABCBADEFEG", &alphabet, &alphabet[1..], &to_and_fro] {
        assert!(valid_file(word, "10").starts_with("10\n"), "{word}");
    }
}

#[test]
fn a_word_that_no_valid_case_spells_is_a_wrong_call() {
    // A doubled letter needs two stones, and no step leads from `C` back to `A`.
    for word in ["AAB", "ABCA"] {
        let error = format!("error: no pavement that keeps to the statement spells {word}\n");
        run(&["generate", "--word", word], "").code(2).stdout("").stderr(error);
    }
}
