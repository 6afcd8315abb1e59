//! Large pattern databases: the scan, packed entries, files, and lookups out of range.

use std::fs;
use std::io::ErrorKind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use search_core::audit::{Check, Severity, Verdict};
use search_core::ranking::Permutations;
use search_core::{
    AStar, Budget, Cabs, Cancel, DenseIndex, Error, Goals, Greedy, PatternDatabase, Predecessors,
    Reason, StepCost, UnitCost, from_fn,
};

use crate::support::seeded;

fn costs<const BITS: u32>(table: &PatternDatabase<BITS>) -> Vec<u32> {
    (0..table.entries()).map(|index| table.get(index)).collect()
}

/// A directed graph, whose goal is node 0.
fn graph(
    nodes: usize,
    edges: &[(usize, usize)],
) -> impl Predecessors<State = usize> + Goals + UnitCost + DenseIndex + Sync {
    from_fn(move |&at: &usize| edges.iter().filter(move |e| e.0 == at).map(|e| ((), e.1)))
        .with_predecessors(move |&at| edges.iter().filter(move |e| e.1 == at).map(|e| ((), e.0)))
        .with_goal_states([0, 0])
        .with_index(nodes, |&at| at)
}

/// The numbers below `len`, each of which leads to the one before.
fn line(len: usize) -> impl Predecessors<State = usize> + Goals + UnitCost + DenseIndex + Sync {
    from_fn(|&at: &usize| at.checked_sub(1).map(|next| ((), next)))
        .with_predecessors(move |&at| (at + 1 < len).then_some(((), at + 1)))
        .with_goal_states([0])
        .with_index(len, |&at| at)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_scan_gives_the_distances_of_bellman_and_ford(
        nodes in 1..40usize,
        edges in prop::collection::vec((0..40usize, 0..40usize), 0..120),
    ) {
        let edges = Vec::from_iter(edges.iter().map(|(from, to)| (from % nodes, to % nodes)));
        let mut distances = vec![255; nodes];
        distances[0] = 0;
        for &(from, to) in edges.iter().cycle().take(nodes * edges.len()) {
            distances[from] = distances[from].min(distances[to] + 1);
        }
        let pattern = graph(nodes, &edges);
        let plain = PatternDatabase::<8>::scan(&pattern, Some, &Budget::new()).unwrap();
        assert_eq!(costs(&plain), distances);
        assert_eq!(PatternDatabase::<4>::scan(&pattern, Some, &Budget::new()), Ok(plain.pack()));
    }
}

#[test]
fn an_entry_holds_up_to_its_largest_value() {
    let plain = PatternDatabase::<8>::scan(&line(301), Some, &Budget::new()).unwrap();
    let packed = PatternDatabase::<4>::scan(&line(301), Some, &Budget::new()).unwrap();
    assert_eq!(costs(&plain), Vec::from_iter((0..301).map(|cost| cost.min(255))));
    assert_eq!(costs(&packed), Vec::from_iter((0..301).map(|cost| cost.min(15))));
    assert_eq!((plain.pack(), packed.get(301)), (packed, 0));
}

#[test]
fn eight_pancakes_have_the_published_counts_on_any_number_of_threads() {
    let orders = Permutations::new(8).unwrap();
    let flips = |&stack: &[u8; 8]| {
        (2..=8).map(move |top| {
            let mut next = stack;
            next[..top].reverse();
            ((), next)
        })
    };
    // Only the even indices are used.
    let pancakes = from_fn(flips)
        .with_predecessors(flips)
        .with_goal_states([[0, 1, 2, 3, 4, 5, 6, 7]])
        .with_index(2 * orders.count(), |&stack| 2 * orders.rank(stack));
    let stack_at = |index: usize| {
        let mut items = orders.unrank(index / 2);
        index.is_multiple_of(2).then(|| std::array::from_fn(|_| items.next().unwrap()))
    };
    let [alone, together] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| PatternDatabase::<4>::scan(&pancakes, stack_at, &Budget::new()).unwrap())
    });
    assert_eq!(alone, together);
    let mut counts = [0; 16];
    costs(&alone).iter().for_each(|&cost| counts[cost as usize] += 1);
    // OEIS A092113.
    assert_eq!(counts[..10], [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455]);
    assert_eq!(counts[15], 40320);
}

#[test]
fn a_scan_looks_from_the_empty_entries_only_when_they_are_few() {
    let expansions = |pattern: &[(usize, usize)]| {
        let calls = AtomicUsize::new(0);
        let state_at = |index| Some((index, calls.fetch_add(1, Relaxed)).0);
        PatternDatabase::<8>::scan(&graph(100, pattern), state_at, &Budget::new()).unwrap();
        calls.into_inner()
    };
    // The goal, and then the last node: the 98 nodes between them are never expanded.
    let star = Vec::from_iter((1..99).map(|node| (node, 0)).chain([(99, 1)]));
    assert_eq!(expansions(&star), 2);
    let chain = Vec::from_iter((1..100).map(|node| (node, node - 1)));
    assert!(expansions(&chain) < 150);
}

#[test]
fn a_scan_keeps_to_its_budget() {
    let cancel = Cancel::new();
    let cancel_at_ten =
        |index| Some(index).inspect(|&index| _ = (index == 10).then(|| cancel.cancel()));
    for (budget, reason) in [
        (Budget::new().cancel_on(&cancel), Reason::Cancelled),
        (Budget::new().max_states(10), Reason::States),
        (Budget::new().max_memory(499), Reason::Memory),
        (Budget::new().timeout(std::time::Duration::ZERO), Reason::Time),
    ] {
        let table = PatternDatabase::<4>::scan(&line(1000), cancel_at_ten, &budget);
        assert_eq!(table, Err(Error::Stopped(reason)));
    }
    let enough = Budget::new().max_memory(500).max_states(14);
    assert!(PatternDatabase::<4>::scan(&line(1000), Some, &enough).is_ok());
}

#[test]
fn a_scan_refuses_an_index_that_cannot_be_right() {
    let scan = |nodes, state_at: fn(usize) -> Option<usize>| {
        PatternDatabase::<4>::scan(&graph(nodes, &[(1, 0), (11, 1)]), state_at, &Budget::new())
    };
    assert_eq!(scan(11, Some), Err(Error::IndexOutOfRange { index: 11, bound: 11 }));
    assert_eq!(scan(12, |index| Some(2 * index)), Err(Error::IndexMismatch { index: 1, found: 2 }));
    assert_eq!(scan(usize::MAX, Some), Err(Error::TableTooLarge));
}

#[test]
fn a_table_is_built_only_if_its_file_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/line.table");
    let stopped =
        PatternDatabase::<4>::load_or_build(&path, "line", &line(7), || Err(Reason::Time.into()));
    assert_eq!(stopped.unwrap_err().downcast::<Error>().unwrap(), Error::Stopped(Reason::Time));
    assert_eq!(PatternDatabase::<4>::load(&path, "line").unwrap_err().kind(), ErrorKind::NotFound);

    let build = || PatternDatabase::<4>::scan(&line(7), Some, &Budget::new());
    let built = PatternDatabase::load_or_build(&path, "line", &line(7), build).unwrap();
    assert_eq!(
        PatternDatabase::load_or_build(&path, "line", &line(7), || unreachable!()).unwrap(),
        built
    );
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

/// A ring with one goal. A step forwards costs 1, and a step backwards costs `back`.
fn ring(
    len: usize,
    goal: usize,
    back: u32,
) -> impl Predecessors<State = usize> + Goals + StepCost + DenseIndex {
    from_fn(move |&at: &usize| [(1, (at + 1) % len), (back, (at + len - 1) % len)])
        .with_predecessors(move |&at| [(1, (at + len - 1) % len), (back, (at + 1) % len)])
        .with_cost(|_, &cost, _| cost)
        .with_goal_states([goal])
        .with_index(len, |&at| at)
}

#[test]
fn the_file_of_a_changed_pattern_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ring.table");
    for (pattern, expected) in [
        (ring(5, 0, 1), &[0, 1, 2, 2, 1][..]),
        (ring(5, 2, 1), &[2, 1, 0, 1, 2]),
        (ring(5, 2, 2), &[2, 1, 0, 2, 3]),
        (ring(4, 2, 2), &[2, 1, 0, 2]),
        (ring(4, 2, 0), &[0, 0, 0, 0]),
        (ring(4, 2, 1), &[2, 1, 0, 1]),
    ] {
        let build = || PatternDatabase::new(&pattern);
        let table = PatternDatabase::load_or_build(&path, "ring", &pattern, build).unwrap();
        assert_eq!(costs(&table), expected);
        let kept = PatternDatabase::load_or_build(&path, "ring", &pattern, || unreachable!());
        assert_eq!(kept.unwrap(), table);
    }
    let of_another = || PatternDatabase::new(&ring(4, 1, 1));
    let error = PatternDatabase::load_or_build(&path, "ring", &ring(4, 0, 1), of_another);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn the_sample_of_a_large_table_finds_a_change_far_from_the_goal() {
    // Each move flips one of 17 switches. If the first is on, and `stuck` are on in all,
    // none can be turned off.
    let switches = |stuck: u32| {
        let flips = |on: usize| (0..17).map(move |switch| ((), on ^ 1 << switch));
        let is_move =
            move |from: usize, to: usize| to > from || from.count_ones() != stuck || from & 1 == 0;
        from_fn(move |&on: &usize| flips(on).filter(move |next| is_move(on, next.1)))
            .with_predecessors(move |&on| flips(on).filter(move |before| is_move(before.1, on)))
            .with_goal_states([0])
            .with_index(1 << 17, |&on| on)
    };
    let table = PatternDatabase::new(&switches(99)).unwrap();
    assert!(table.is_table_of(&switches(99)) && table.pack().is_table_of(&switches(99)));
    assert!(!table.is_table_of(&switches(13)));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_small_table_belongs_to_exactly_the_patterns_that_give_it(
        edges in prop::collection::vec((0..7usize, 0..7usize), 1..14),
        edit in (0..7usize, 0..7usize),
    ) {
        let edited = [&edges[1..], &[edit]].concat();
        let (old, new) = (graph(7, &edges), graph(7, &edited));
        let (table, fresh) = (PatternDatabase::new(&old).unwrap(), PatternDatabase::new(&new).unwrap());
        prop_assert!(table.is_table_of(&old));
        prop_assert_eq!(table.is_table_of(&new), table == fresh);
        prop_assert_eq!(table.pack().is_table_of(&new), table == fresh);
    }
}

#[test]
fn a_truncated_damaged_or_mismatched_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line.table");
    PatternDatabase::new(&line(7)).unwrap().pack().save(&path, "line").unwrap();
    let refusal = |error: std::io::Error| {
        assert_eq!(error.kind(), ErrorKind::InvalidData, "{error}");
        assert!(error.to_string().contains("line.table"), "{error}");
        error.to_string()
    };
    let other_name = refusal(PatternDatabase::<4>::load(&path, "ring").unwrap_err());
    assert!(other_name.ends_with(r#"it is the table "line", not "ring""#), "{other_name}");
    let other_bits = refusal(PatternDatabase::<8>::load(&path, "line").unwrap_err());
    assert!(other_bits.ends_with("its entries have 4 bits, not 8"), "{other_bits}");

    let good = fs::read(&path).unwrap();
    let refusal_of = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        refusal(
            PatternDatabase::<4>::load_or_build(&path, "line", &line(7), || unreachable!())
                .unwrap_err(),
        )
    };
    refusal_of(&[&good[..], &[0]].concat());
    for at in 0..good.len() {
        assert!(refusal_of(&good[..at]).contains("truncated"));
        for bit in 0..8 {
            let mut bytes = good.clone();
            bytes[at] ^= 1 << bit;
            refusal_of(&bytes);
        }
    }
}

#[test]
fn a_failed_save_names_its_file_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("taken");
    fs::create_dir_all(path.join("by a folder")).unwrap();
    let error = PatternDatabase::new(&line(7)).unwrap().save(&path, "line").unwrap_err();
    assert!(error.to_string().contains("taken"), "{error}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_audit_warns_of_a_lookup_past_the_end_of_a_table() {
    let table = PatternDatabase::new(&line(5)).unwrap();
    let walk = || {
        from_fn(|&at: &usize| [at - 1, 5.min(at + 1)].map(|next| ((), next)))
            .with_goal(|&at| at == 0)
    };
    let estimated = walk().with_heuristic(|&at| table.get(at));
    let bounded = walk().minimize().with_bound(|&at| table.get(at));
    for (report, check) in [
        (AStar::new().audit(&estimated, [3]), Check::Estimates),
        (Greedy::new().audit(&estimated, [3]), Check::Estimates),
        (Cabs::new().audit(&bounded, [3]), Check::Bound),
    ] {
        let finding = &report.findings()[0];
        assert_eq!((finding.check(), finding.severity()), (check, Severity::Warning));
        assert_eq!(finding.path().states(), [3, 4, 5]);
        assert!(report.to_string().contains("index 5, in a pattern database of 5 entries"));
        assert!(report.coverage().iter().all(|each| each.verdict() != Verdict::Skipped));
    }

    // A lookup before the audit is not blamed on the model.
    assert_eq!(table.get(9), 0);
    let in_range = walk().with_heuristic(|&at| table.get(at.min(4)));
    assert!(AStar::new().audit(&in_range, [3]).findings().is_empty());
}
