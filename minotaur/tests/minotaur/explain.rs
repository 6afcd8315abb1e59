//! `explain`. The snapshots hold its exact words and pictures.

use proptest::prelude::*;

use crate::simulator::scenarios;
use crate::{SAMPLE, output, seeded};

/// The caverns that a story's steps enter, with its loops unrolled.
fn route_of(story: &str) -> Vec<char> {
    let (mut route, mut lap, mut laps) = (Vec::new(), Vec::new(), 0);
    for line in story.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        if !line.starts_with("    ") {
            route.extend(lap.repeat(std::mem::take(&mut laps)));
        }
        match words[..] {
            [_, "→", to, ..] if laps > 0 => lap.extend(to.chars().next()),
            [_, "→", to, ..] => route.extend(to.chars().next()),
            [count, "lap" | "laps", ..] => (lap, laps) = (Vec::new(), count.parse().unwrap()),
            ["and", count, "more", ..] => route.extend(&lap[..count.parse().unwrap()]),
            _ => {}
        }
    }
    route
}

#[test]
fn each_refusal_has_its_reason() {
    let story = output(&["explain"], SAMPLE);
    assert!(story.contains("\n  G → H, not D (lit), E (Theseus)\n"), "{story}");
    assert!(story.contains("Its exits: F G (lit), H (Theseus).\n"), "{story}");
}

#[test]
fn a_loop_is_told_once_with_exact_counts() {
    // 10¹⁸ − 1 steps lead to the first candle, and that is a multiple of 3.
    let story = output(&["explain"], "A:B;B:C;C:A. A C 1000000000000000000");
    let told = "  333333333333333333 laps of this loop of 3 steps:\n    A → B\n    B → C\n    C → A\n\
        Candle 1 in A, after 999999999999999999 steps.\n";
    assert!(story.contains(told), "{story}");
}

#[test]
fn a_long_story_is_cut_but_keeps_every_candle() {
    let entries = ('A'..='Z').map(|cavern| format!("{cavern}:{};", String::from_iter('A'..='Z')));
    let story = output(&["explain"], &format!("{}. A B {}", String::from_iter(entries), u64::MAX));
    let candles = story.lines().last().unwrap().split(' ').count() - 2;
    assert!(candles > 20 && story.lines().count() < 80 && story.contains("… cut short"), "{story}");
    assert_eq!(story.matches("\nCandle ").count(), candles);
}

#[test]
fn a_picture_holds_only_real_numbers() {
    for line in [". A A 1", "A:A. A B 2", "A:B;B:A. B A 3", "A:AB;B:A. A C 9"] {
        let picture = output(&["explain", "--format", "svg"], line);
        assert!(picture.ends_with("</svg>\n") && !picture.contains("NaN"), "{line}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_story_unrolls_to_the_simulators_route(scenario in scenarios(6)) {
        let (story, route) = (output(&["explain"], &scenario.to_string()), scenario.play().route);
        prop_assume!(!story.contains("cut short"));
        prop_assert_eq!(route_of(&story), route, "{}", story);
    }

    #[test]
    fn the_pictures_route_unrolls_to_the_simulators(scenario in scenarios(6)) {
        let picture = output(&["explain", "--format", "svg"], &scenario.to_string());
        let lines = picture.split_once("Route: ").unwrap().1.split('>');
        let note = Vec::from_iter(lines.filter_map(|line| line.strip_suffix("</text"))).join(" ");
        let unrolled = note.split('(').map(|part| match part.split_once(")×") {
            Some((lap, rest)) => {
                let (laps, rest) = rest.split_once(' ').unwrap_or((rest, ""));
                lap.repeat(laps.parse().unwrap()) + rest
            }
            None => part.into(),
        });
        let route = String::from_iter(unrolled).replace(' ', "");
        prop_assert_eq!(&route[1..], String::from_iter(scenario.play().route));
    }
}
