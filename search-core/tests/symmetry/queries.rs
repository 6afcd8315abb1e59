//! Each query under symmetry.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use search_core::{
    AStar, Backtracking, Bfs, Dijkstra, Error, Landmarks, Path, PatternDatabase, Reason, from_fn,
};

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

#[test]
fn a_list_too_long_to_replay_is_cut_short_and_still_counted() {
    let plane = from_fn(|&[x, y]: &[Unsigned; 2]| {
        [[1, 0], [-1, 0], [0, 1], [0, -1]]
            .map(|[dx, dy]| ([dx, dy], [x.0 + dx, y.0 + dy].map(Unsigned)))
    })
    .with_goal(|&corner| corner == [Unsigned(20); 2]);
    let mut bfs = Bfs::new().max_memory(4 << 20);
    let paths = bfs.start(&plane, [[Unsigned(0); 2]]).optimal_paths().unwrap();
    assert_eq!(paths.total(), Ok(4 * 137_846_528_820));

    let mut listed = Vec::from_iter(paths.checked());
    assert_eq!(listed.pop(), Some(Err(Error::Stopped(Reason::Memory))));
    assert!(listed.len() > 1000);
    for path in listed.into_iter().flatten() {
        let end = path.actions().iter().fold([0, 0], |[x, y], [dx, dy]| [x + dx, y + dy]);
        assert_eq!(end, path.end().map(|it| it.0));
    }
}
