//! The serde forms that earlier releases wrote still open.

use search_core::{Census, Outcome, Path, PatternDatabase, Reason, Stats, from_fn};
use serde_json::{Value, from_value};

fn stored(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("released.json")).unwrap()[name].take()
}

#[test]
fn released_paths_open() {
    let path: Path<i32, String, f64> = from_value(stored("path")).unwrap();
    assert_eq!(path.states(), [0, 1, 2, 7]);
    assert_eq!(path.actions(), ["walk", "walk", "jump"]);
    assert_eq!(path.cost(), 12.0);

    let outcome = |name| from_value::<Outcome<i32, String, f64>>(stored(name)).unwrap();
    assert_eq!(outcome("found"), Outcome::Found(path));
    assert_eq!(outcome("exhausted"), Outcome::Exhausted);
}

#[test]
fn released_stops_open() {
    for (name, end, bound) in [("stopped", 5, Some(8.5)), ("stopped_without_bound", 1, None)] {
        let outcome: Outcome<i32, String, f64> = from_value(stored(name)).unwrap();
        let Outcome::Stopped(stop) = outcome else { panic!("{name} is {outcome:?}") };
        assert_eq!((stop.reason(), stop.lower_bound()), (Reason::States, bound));
        assert_eq!(stop.best().unwrap().states(), [0, end]);
    }

    use Reason::*;
    let reasons: Vec<Reason> = from_value(stored("reasons")).unwrap();
    assert_eq!(reasons, [States, Depth, Cost, Time, Memory, Cancelled, BeamWidth]);
}

#[test]
fn released_counts_open() {
    let stats: Stats = from_value(stored("stats")).unwrap();
    assert_eq!((stats.expanded, stats.generated, stats.duplicates), (6, 12, 2));

    let [whole, stopped] =
        ["census", "stopped_census"].map(|name| from_value::<Census>(stored(name)).unwrap());
    assert_eq!((whole.counts(), whole.stop_reason()), (&[1, 4, 6, 4, 1][..], None));
    assert_eq!((stopped.counts(), stopped.stop_reason()), (&[1, 4, 6][..], Some(Reason::Depth)));
}

#[test]
fn a_released_stop_opens_from_a_format_without_field_names() {
    let stored = [2, 1, 1, 3, 1, 2, 3, 2, 7, 7, 2, 1, 3];
    let outcome: Outcome<u8, u8> = postcard::from_bytes(&stored).unwrap();
    assert_eq!(postcard::to_slice(&outcome, &mut [0; 20]).unwrap(), stored);
    let Outcome::Stopped(stop) = outcome else { panic!("{outcome:?}") };
    assert_eq!((stop.reason(), stop.lower_bound()), (Reason::Depth, Some(3)));
    assert_eq!(stop.best().unwrap().states(), [1, 2, 3]);
}

/// The table is for a wheel of ten digits that turns by 3 or back by 1. No state has the last index.
#[test]
fn a_released_pattern_database_opens_with_and_without_field_names() {
    let json = include_str!("second/pattern-database.json");
    let bytes = [11, 0, 1, 2, 3, 2, 3, 4, 1, 2, 3, 255];
    let tables: [PatternDatabase; 2] =
        [serde_json::from_str(json).unwrap(), postcard::from_bytes(&bytes).unwrap()];
    for table in tables {
        let costs = Vec::from_iter((0..11).map(|digit| table.get(digit)));
        assert_eq!(costs, [0, 1, 2, 3, 2, 3, 4, 1, 2, 3, 255]);
        assert_eq!(
            serde_json::to_value(&table).unwrap(),
            serde_json::from_str::<Value>(json).unwrap()
        );
        assert_eq!(postcard::to_slice(&table, &mut [0; 20]).unwrap(), bytes);
    }
}

/// The files were written from the manual's description of the format, by another program.
#[test]
fn table_files_of_version_1_open() {
    let file =
        |bits| format!("{}/tests/released/third/wheel-{bits}.table", env!("CARGO_MANIFEST_DIR"));
    let plain = PatternDatabase::<8>::load(file(8), "wheel").unwrap();
    let costs = Vec::from_iter((0..plain.entries()).map(|digit| plain.get(digit)));
    assert_eq!(costs, [0, 1, 2, 3, 2, 3, 4, 1, 2, 3, 255]);
    assert_eq!(PatternDatabase::<4>::load(file(4), "wheel").unwrap(), plain.pack());

    let turns = |by: [usize; 2]| move |&digit: &usize| by.map(|by| ((), (digit + by) % 10));
    let wheel = from_fn(turns([3, 9])).with_predecessors(turns([7, 1])).with_goal_states([0]);
    assert!(plain.is_table_of(&wheel.with_index(11, |&digit| digit)));
}
