//! Runs each part of the library that needs a clock, a thread or a file. The standard library has
//! none of those on `wasm32-unknown-unknown`. A panic makes Node exit with an error.

use std::io::ErrorKind;
use std::time::Duration;

use search_core::audit::Check;
use search_core::{
    AStar, Bfs, Budget, Outcome, ParBfs, ParIdaStar, PatternDatabase, Reason, from_fn,
};
use wasm_bindgen::prelude::wasm_bindgen;

const BRIEF: Duration = Duration::from_millis(20);
const AMPLE: Duration = Duration::from_secs(3600);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(text: &str);
}

fn a_timeout_stops_an_endless_search() {
    let line = from_fn(|&n: &u64| [((), n + 1)]).with_goal(|_| false).with_heuristic(|_| 0);
    for outcome in [
        Bfs::new().timeout(BRIEF).run(&line, 0),
        AStar::new().timeout(BRIEF).run(&line, 0),
        ParBfs::new().timeout(BRIEF).run(&line, 0),
        ParIdaStar::new().timeout(BRIEF).run(&line, 0),
    ] {
        assert!(matches!(outcome, Ok(Outcome::Stopped(stop)) if stop.reason() == Reason::Time));
    }
}

/// The search is long enough to try to start a timer thread.
fn a_long_search_ends_before_its_timeout() {
    let line = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 50_000);
    let path = Bfs::new().timeout(AMPLE).run(&line, 0).unwrap().found().unwrap();
    assert_eq!(path.actions().len(), 50_000);
}

fn an_audit_can_have_a_timeout() {
    let stairs = from_fn(|&n: &u32| [((), n + 1), ((), n + 2)])
        .with_goal(|&n| n >= 4)
        .with_heuristic(|&n| 4u32.saturating_sub(n));
    let report = AStar::new().timeout(AMPLE).audit(&stairs, [0]);
    assert_eq!(report.findings()[0].check(), Check::Admissibility);
}

fn a_table_is_built_but_has_no_file() {
    let turns = |&hour: &usize| [1, 11].map(|turn| ((), (hour + turn) % 12));
    let clock =
        from_fn(turns).with_predecessors(turns).with_goal_states([0]).with_index(12, |&hour| hour);
    let table = PatternDatabase::<4>::scan(&clock, Some, &Budget::new().timeout(AMPLE)).unwrap();
    assert_eq!([table.get(5), table.get(9)], [5, 3]);

    let (saved, loaded) = (table.save("a.pdb", "a"), PatternDatabase::<4>::load("a.pdb", "a"));
    assert_eq!(saved.unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(loaded.unwrap_err().kind(), ErrorKind::Unsupported);
}

fn main() {
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
    a_timeout_stops_an_endless_search();
    a_long_search_ends_before_its_timeout();
    an_audit_can_have_a_timeout();
    a_table_is_built_but_has_no_file();
    log("The searches run as WebAssembly.");
}
