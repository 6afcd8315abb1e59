//! Each query under symmetry.

use std::collections::BTreeMap;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use search_core::{AStar, Backtracking, Bfs, Dijkstra, Landmarks, Path, PatternDatabase, from_fn};

use crate::support::seeded;
use crate::wheel::{Declared, Ride, Spot, Wheel, wheels};

/// The actions of each path, in sorted order. Every path must replay.
fn routes(wheel: &Wheel, paths: impl Iterator<Item = Path<Spot, Ride>>) -> Vec<Vec<Ride>> {
    let mut routes =
        Vec::from_iter(paths.inspect(|path| _ = wheel.replay(path)).map(Path::into_actions));
    routes.sort();
    routes
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_census_and_reachable_have_each_class_once(wheel in wheels(9)) {
        let symmetric = wheel.declared(Declared::ByForm);
        let (mut depths, mut costs) = (BTreeMap::new(), BTreeMap::new());
        for reached in Bfs::new().start(&wheel, wheel.starts()).reachable().flatten() {
            depths.entry(reached.state.node).or_insert(reached.distance as usize);
        }
        for reached in Dijkstra::new().start(&wheel, wheel.starts()).reachable().flatten() {
            costs.entry(reached.state.node).or_insert(reached.distance);
        }

        let mut counts = vec![0; depths.values().max().unwrap() + 1];
        depths.values().for_each(|&depth| counts[depth] += 1);
        assert_eq!(Bfs::new().start(&symmetric, wheel.starts()).census().unwrap().counts(), counts);
        assert_eq!(Bfs::dense().start(&symmetric, wheel.starts()).census().unwrap().counts(), counts);

        let mut dijkstra = Dijkstra::new();
        let classes = dijkstra.start(&symmetric, wheel.starts()).reachable().flatten();
        let mut classes = Vec::from_iter(classes.map(|it| (it.state.node, it.distance)));
        classes.sort_unstable();
        assert_eq!(classes, Vec::from_iter(costs));
    }

    #[test]
    fn tables_that_are_read_by_real_states_have_them_all(wheel in wheels(9)) {
        let [plain, symmetric] = [Declared::Not, Declared::ByForm].map(|symmetry| {
            let wheel = wheel.declared(symmetry);
            let depths = Bfs::new().start(&wheel, wheel.starts()).distances().unwrap();
            let costs = Dijkstra::new().start(&wheel, wheel.starts()).distances().unwrap();
            let landmarks = Landmarks::new(&wheel, wheel.starts(), 2).unwrap();
            let entries = Vec::from_iter(costs.iter().map(|(spot, cost)| {
                assert_eq!(wheel.replay(&costs.path_to(spot).unwrap()), cost);
                (*spot, cost, depths.get(spot), landmarks.estimate(&wheel.starts()[0], spot))
            }));
            (entries, PatternDatabase::new(&wheel).unwrap())
        });
        assert_eq!(plain, symmetric);
    }

    #[test]
    fn lists_have_every_real_path(wheel in wheels(7)) {
        let wheel = wheel.downhill();
        let [plain, by_form, by_eq] = [Declared::Not, Declared::ByForm, Declared::ByEq].map(|symmetry| {
            let wheel = &wheel.declared(symmetry);
            let start = [wheel.starts()[0]];
            [
                routes(wheel, Bfs::new().start(wheel, start).optimal_paths().unwrap()),
                routes(wheel, AStar::new().start(wheel, start).optimal_paths().unwrap()),
                routes(wheel, Dijkstra::new().start(wheel, start).shortest_paths().flatten()),
                routes(wheel, Backtracking::new().start(wheel, start).solutions().flatten()),
            ]
        });
        assert_eq!(plain, by_form);
        assert_eq!(plain, by_eq);
    }
}

/// A number that equals its negative.
#[derive(Clone, Copy, Debug)]
struct Unsigned(i32);

impl PartialEq for Unsigned {
    fn eq(&self, other: &Self) -> bool {
        self.0.abs() == other.0.abs()
    }
}

impl Eq for Unsigned {}

impl Hash for Unsigned {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.abs().hash(hasher);
    }
}

#[test]
fn optimal_paths_replay_if_eq_ignores_the_sign() {
    let line = from_fn(|x: &Unsigned| [1, -1].map(|step| (step, Unsigned(x.0 + step))))
        .with_goal(|x| x.0.abs() == 2);
    let paths = Bfs::new().start(&line, [Unsigned(0)]).optimal_paths().unwrap();
    assert_eq!(Vec::from_iter(paths.map(Path::into_actions)), [[1, 1], [-1, -1]]);
}

/// The places of two tokens that are alike.
#[derive(Clone, Copy, Debug)]
struct Tokens([u8; 2]);

impl Tokens {
    fn sorted(&self) -> [u8; 2] {
        [self.0[0].min(self.0[1]), self.0[0].max(self.0[1])]
    }
}

impl PartialEq for Tokens {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}

impl Eq for Tokens {}

impl Hash for Tokens {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted().hash(hasher);
    }
}

#[test]
fn every_optimal_path_replays_if_eq_ignores_the_order_of_two_tokens() {
    // The two tokens' steps can be interleaved in C(16, 4) ways, and in C(18, 9).
    for (start, end, count) in [([0, 8], 12, 1_820), ([0, 0], 9, 48_620)] {
        let steps =
            from_fn(|&Tokens([a, b]): &Tokens| [(0, Tokens([a + 1, b])), (1, Tokens([a, b + 1]))])
                .with_goal(|tokens| tokens.0 == [end; 2]);
        let mut listed = HashSet::new();
        for path in Bfs::new().start(&steps, [Tokens(start)]).optimal_paths().unwrap() {
            let mut places = start;
            for (&token, state) in path.actions().iter().zip(&path.states()[1..]) {
                places[token] += 1;
                assert_eq!(places, state.0);
            }
            assert!(places == [end; 2] && listed.insert(path.into_actions()));
        }
        assert_eq!(listed.len(), count);
    }
}
