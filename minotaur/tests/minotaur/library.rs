//! The public types.

use std::num::NonZeroU64;

use minotaur::{Answer, Case, Cavern, Passage};
use proptest::prelude::*;
use serde_json::json;

use crate::simulator::scenarios;
use crate::{SAMPLE, seeded};

fn cavern(letter: char) -> Cavern {
    letter.try_into().unwrap()
}

#[test]
fn a_case_can_be_built() {
    let passages = [['A', 'C'], ['A', 'B'], ['B', 'D'], ['C', 'E']].map(|ends| ends.map(cavern));
    let case = Case {
        labyrinth: passages.into_iter().map(|[from, to]| Passage { from, to }).collect(),
        minotaur: cavern('A'),
        theseus: cavern('F'),
        k: NonZeroU64::MIN,
    };
    assert_eq!(case.to_string(), "A:CB;B:D;C:E. A F 1");

    let answer = case.solve();
    assert_eq!((answer.candles, answer.trap), (vec![cavern('A'), cavern('C')], cavern('E')));
}

#[test]
fn the_graph_holds_each_passage() {
    let case: Case = SAMPLE.parse().unwrap();
    let graph = case.labyrinth.graph();
    assert_eq!((graph.node_count(), graph.edge_count()), (26, 18));
}

#[test]
fn a_parse_error_has_its_place_in_the_untidy_text() {
    let error = "\n  a:b1. A C 3".parse::<Case>().unwrap_err();
    assert_eq!((error.line(), error.column()), (2, 6));
    assert_eq!(error.hint(), Some("did you mean the letter `I`?"));
}

#[test]
fn only_letters_are_caverns() {
    assert_eq!(cavern('z').letter(), 'Z');
    for stranger in ['@', '[', '1', 'É', 'Ł'] {
        assert!(Cavern::try_from(stranger).is_err(), "{stranger}");
    }
}

#[test]
fn an_answer_goes_to_json_and_back() {
    let answer = SAMPLE.parse::<Case>().unwrap().solve();
    let json = json!({ "candles": ["D", "F", "G"], "trap": "E" });
    assert_eq!(serde_json::to_value(&answer).unwrap(), json);
    assert_eq!(serde_json::from_value::<Answer>(json).unwrap(), answer);
    assert!(serde_json::from_value::<Answer>(json!({ "candles": [], "trap": "?" })).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_case_parses_from_its_display(scenario in scenarios(26)) {
        let case: Case = scenario.to_string().parse()?;
        prop_assert_eq!(case.to_string().parse::<Case>()?, case);
    }
}
