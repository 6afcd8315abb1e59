//! Paths, counts and lists are those of a plain search.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search_core::{Bfs, Key, Observer, Outcome, Successors, from_fn, try_search};

use crate::graph::{Graph, mix, on_disk, on_threads};

#[test]
fn random_graphs_with_one_way_moves_give_the_results_of_a_plain_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut searchers = [Bfs::compact(), Bfs::compact().max_memory(300_000), on_disk(&folder)];
    let (mut solved, mut unsolved) = (0, 0);
    for seed in (0..100).map(mix) {
        let len = [3, 40, 2_000][seed as usize % 3];
        let mut graph = Graph::random(len, 1 + mix(seed) % 6, seed).to(mix(seed + 1) % len);
        graph.dead_ends_are_goals = seed % 7 == 0;
        let starts =
            Vec::from_iter((0..mix(seed + 2) % 4).map(|start| mix(seed + 3 + start) % len));
        let layers = graph.layers(&starts);
        let nearest = layers.iter().position(|layer| layer.iter().any(|&it| graph.is_goal(it)));
        let listed = Vec::from_iter(
            (0..).zip(&layers).flat_map(|(depth, layer)| layer.iter().map(move |&it| (it, depth))),
        );
        for bfs in &mut searchers {
            assert_eq!(
                bfs.start(&graph, starts.clone()).census().unwrap().counts(),
                graph.counts(&starts)
            );
            let reached = bfs.start(&graph, starts.clone()).reachable().map(Result::unwrap);
            assert!(reached.map(|it| (it.state, it.distance)).eq(listed.iter().copied()));
            match bfs.start(&graph, starts.clone()).resume().unwrap() {
                Outcome::Found(path) => {
                    graph.assert_solves(&path);
                    assert!(starts.contains(&path.states()[0]));
                    assert_eq!(Some(path.len()), nearest);
                    solved += 1;
                }
                other => {
                    assert_eq!((other, nearest), (Outcome::Exhausted, None));
                    unsolved += 1;
                }
            }
        }
    }
    assert!(solved > 60 && unsolved > 60, "{solved} and {unsolved}");
}

/// Its widest layers need merges of several ranks, in many ranges each.
#[test]
fn a_wide_space_gives_the_same_path_and_counts_on_any_threads_and_on_disk() {
    let (folder, graph) = (tempfile::tempdir().unwrap(), Graph::random(30_000, 16, 1));
    let layers = graph.layers(&[1]);
    let graph = graph.to(layers[layers.len() - 1][0]);
    let search = |threads, mut bfs: search_core::CompactBfs<u64, usize>| {
        on_threads(threads, || (bfs.run(&graph, 1).unwrap().found().unwrap(), bfs.stats()))
    };
    let serial = search(1, Bfs::compact());
    graph.assert_solves(&serial.0);
    assert_eq!(serial.0.len(), layers.len() - 1);
    assert_eq!(search(5, Bfs::compact()), serial);
    assert_eq!(search(2, on_disk(&folder)), serial);

    let mut bfs = on_disk(&folder);
    let census = bfs.start(&graph, [1]).census().unwrap();
    assert!(census.counts().iter().copied().eq(layers.iter().map(|layer| layer.len() as u64)));
    let moves = layers.iter().flatten().map(|&state| (graph.moves)(state).len() as u64).sum();
    let stats = bfs.stats();
    assert_eq!((stats.expanded, stats.generated), (census.total(), moves));
    assert_eq!(stats.duplicates, moves - (census.total() - 1));
}

#[test]
fn thin_layers_are_counted_with_and_without_the_promise() {
    let folder = tempfile::tempdir().unwrap();
    let diagonals = Vec::from_iter((1..=90).chain((1..90).rev()));
    for is_reversible in [false, true] {
        let square = Graph { is_reversible, ..Graph::square(90).to(89 << 32 | 89) };
        for mut bfs in [Bfs::compact(), on_disk(&folder)] {
            assert_eq!(bfs.start(&square, [0]).census().unwrap().counts(), diagonals);
            let path = bfs.run(&square, 0).unwrap().found().unwrap();
            square.assert_solves(&path);
            assert_eq!(path.len(), 2 * 89);
        }
    }
}

#[test]
fn a_one_way_move_may_lead_back_to_any_layer() {
    let ladder = Graph::new(|rung| vec![(rung + 1).min(4_999), mix(rung) % (rung + 1)]);
    assert_eq!(Bfs::compact().start(&ladder, [0]).census().unwrap().counts(), [1; 5_000]);
}

#[test]
fn every_type_of_key_holds_its_whole_range() {
    /// Moves lead to higher keys only, so each layer comes after the one before it.
    fn check<K: Key + std::hash::Hash + Debug>(key_of: fn(u128) -> K) {
        let shifted =
            (0..3_000).map(|n| (u128::from(mix(n)) << 64 | u128::from(mix(!n))) >> (n % 128));
        let mut keys = Vec::from_iter(shifted.chain([0, u128::MAX]).map(key_of));
        keys.sort();
        keys.dedup();
        let place = |key: &K| keys.binary_search(key).unwrap();
        let model =
            from_fn(|key: &K| keys[place(key)..].iter().step_by(3).take(40).map(|&it| ((), it)))
                .with_packing(|&key| key, |key| key);
        let mut bfs = Bfs::compact();
        let reached = bfs.start(&model, keys[..3].to_vec()).reachable();
        assert!(reached.map(|it| it.unwrap().state).eq(keys.iter().copied()));
    }
    check(|number| number as u32);
    check(|number| number);
    check(|number| <[u8; 11]>::try_from(&number.to_le_bytes()[..11]).unwrap());
}

#[test]
fn a_canonical_form_counts_classes_and_gives_a_real_path() {
    // The three dice are alike. Only a sorted triple survives this packing.
    let dice = from_fn(|&dice: &[u8; 3]| {
        (0..3).map(move |die| {
            let mut next = dice;
            next[die] = next[die] % 6 + 1;
            (die, next)
        })
    })
    .with_packing(|&[a, b, c]| [a, b - a, c - b], |[a, b, c]| [a, a + b, a + b + c])
    .with_canonical(|&(mut dice)| {
        dice.sort();
        dice
    })
    .with_goal(|&dice| dice == [6; 3]);

    // Three of six faces, with repetition.
    assert_eq!(Bfs::compact().start(&dice, [[1; 3]]).census().unwrap().total(), 56);
    let path = Bfs::compact().run(&dice, [6, 2, 5]).unwrap().found().unwrap();
    assert_eq!((path.states()[0], path.len()), ([6, 2, 5], 5));
    for (pair, &die) in path.states().windows(2).zip(path.actions()) {
        assert!(dice.successors(&pair[0]).into_iter().any(|step| step == (die, pair[1])));
    }
    assert!(!Bfs::compact().audit(&dice, [[6, 2, 5]]).has_errors());
}

#[test]
fn an_observer_sees_each_expansion_in_order() {
    struct Order(Vec<u64>);

    impl Observer<u64, usize> for Order {
        fn on_expand(&mut self, &state: &u64, _: u32) {
            self.0.push(state);
        }
    }

    let (graph, mut order) = (Graph::random(3_000, 8, 1), Order(Vec::new()));
    Bfs::compact().start(&graph, [1]).observe(&mut order).census().unwrap();
    assert_eq!(order.0, graph.layers(&[1]).concat());
}

#[test]
fn reachable_expands_only_what_is_asked_for() {
    let expanded = AtomicU64::new(0);
    let tree = Graph::new(|n| {
        expanded.fetch_add(1, Relaxed);
        vec![2 * n, 2 * n + 1]
    });
    let thousandth = Bfs::compact().start(&tree, [1]).reachable().nth(999).unwrap().unwrap();
    assert_eq!((thousandth.state, thousandth.distance, expanded.load(Relaxed)), (1_000, 9, 1_000));
}

#[test]
fn a_failure_counts_only_if_one_thread_would_meet_it() {
    let search = |failing| {
        try_search(|trap| {
            let moves = |n: u64| if n == failing { Err(n) } else { Ok([2 * n, 2 * n + 1]) };
            let tree = Graph::new(move |n| trap.moves(|| moves(n)).collect()).to(10_000);
            on_threads(4, || Bfs::compact().run(&tree, 1).unwrap().found().map(|path| path.len()))
        })
    };
    assert_eq!(
        [search(4_999), search(5_001), search(8_000)],
        [Err(4_999), Ok(Some(13)), Ok(Some(13))]
    );
}
