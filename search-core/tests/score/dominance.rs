//! The searches for a path lose nothing by dropping dominated states, and save work.

use proptest::prelude::*;
use search_core::audit::Check;
use search_core::{
    AStar, Beam, Bfs, Dijkstra, Dominance, Greedy, Outcome, Searcher, Solves, Successors,
    Termination, from_fn, within_moves,
};

use crate::roads::{Car, Roads, Scores, maps, seeded};

/// Searches one expansion at a time.
fn sliced<M: Successors, E: Solves<M>>(
    searcher: Searcher<E>,
    model: &M,
    starts: &[M::State],
) -> Option<E::Cost> {
    let mut searcher = searcher.max_states(1);
    let mut run = searcher.start(model, starts.to_vec());
    loop {
        match run.resume().unwrap() {
            Outcome::Stopped(_) => {}
            outcome => return outcome.found().map(|path| path.cost()),
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_search_keeps_its_promise(map in maps(Scores::Costs)) {
        let fewest = map.solutions_from(&map.starts).into_iter().map(|(_, moves)| moves as u32).min();
        assert_eq!(sliced(Bfs::with_dominance(), &map, &map.starts), fewest);
        assert_eq!(sliced(Dijkstra::with_dominance(), &map, &map.starts), map.optimum());

        let map = Roads { dead_ends_are_goals: false, ..map };
        let estimate = |car: &Car| {
            let truth = map.best_of(map.solutions_from(&[*car])).unwrap_or(9);
            truth * ((car.town as i32 + i32::from(car.fuel)) % 3) / 2
        };
        let informed = from_fn(|car: &Car| Vec::from_iter(map.successors(car)))
            .with_goal(|car| map.is_terminal(car))
            .with_cost(|_, road, _| road.score)
            .with_heuristic(estimate)
            .with_dominance(|car| car.town, |a, b| map.dominates(a, b));
        assert_eq!(sliced(AStar::with_dominance(), &informed, &map.starts), map.optimum());
        let has_path = map.optimum().is_some();
        assert_eq!(sliced(Greedy::with_dominance(), &informed, &map.starts).is_some(), has_path);
        assert_eq!(sliced(Beam::with_dominance(), &informed, &map.starts).is_some(), has_path);
    }

    #[test]
    fn the_cheapest_path_within_a_limit_is_that_of_brute_force(map in maps(Scores::Costs), limit in 0..5u32) {
        let solutions = map.solutions_from(&map.starts);
        let cheapest = map.best_of(solutions.into_iter().filter(|&(_, moves)| moves as u32 <= limit));
        let (limited, starts) = (within_moves(&map, limit), Vec::from_iter(map.starts.iter().map(|&car| (car, 0))));
        assert_eq!(sliced(Dijkstra::with_dominance(), &limited, &starts), cheapest);
        assert!(!Dijkstra::with_dominance().audit(&limited, starts).has_errors());
    }
}

#[test]
fn one_two_and_three_moves_cost_ten_ten_and_three() {
    let [a, b, c, d] = [0, 1, 2, 3];
    let map = Roads::new(Default::default(), &[(a, d, 10), (a, b, 1), (b, c, 1), (c, d, 1)], d);
    let start = [(map.starts[0], 0)];
    let within = |limit| sliced(Dijkstra::with_dominance(), &within_moves(&map, limit), &start);
    assert_eq!([0, 1, 2, 3].map(within), [None, Some(10), Some(10), Some(3)]);
}

#[test]
fn a_clock_in_the_state_no_longer_makes_the_space_endless() {
    // Enough cells that the searches look ahead, as they do once their table outgrows the cache.
    const SIDE: u32 = 150;
    let torus = from_fn(|&(x, y, time): &(u32, u32, u32)| {
        [(1, 0), (0, 1), (SIDE - 1, 0), (0, SIDE - 1)]
            .map(|(dx, dy)| ((), ((x + dx) % SIDE, (y + dy) % SIDE, time + 1)))
    })
    .with_goal(|_| false)
    .with_heuristic(|_| 0)
    .with_dominance(|&(x, y, _)| (x, y), |a, b| a.2 <= b.2);

    fn exhausts<M: Successors<State = (u32, u32, u32)>>(
        searcher: Searcher<impl Solves<M>>,
        model: &M,
    ) {
        let mut searcher = searcher.max_states(2 * u64::from(SIDE * SIDE));
        assert!(matches!(searcher.run(model, (0, 0, 0)), Ok(Outcome::Exhausted)));
        assert_eq!(searcher.stats().expanded, u64::from(SIDE * SIDE));
    }
    exhausts(Bfs::with_dominance(), &torus);
    exhausts(Dijkstra::with_dominance(), &torus);
    exhausts(Beam::with_dominance(), &torus);
}

#[test]
fn the_audit_compares_paths_as_the_search_does() {
    // From 1 the goal is nearer than from 2, but dearer.
    let roads = [(0, 1, 0), (0, 2, 0), (1, 4, 9), (2, 3, 1), (3, 4, 1)];
    let fork = from_fn(|&at: &u8| {
        roads.iter().filter(move |road| road.0 == at).map(|road| (road.2, road.1))
    })
    .with_goal(|&at| at == 4)
    .with_cost(|_, &toll, _| toll)
    .with_dominance(|&at| if at == 2 { 1 } else { at }, |a, b| a <= b);
    assert!(!Bfs::with_dominance().audit(&fork, [0]).has_errors());
    assert!(!Dijkstra::new().audit(&fork, [0]).has_errors());
    assert_eq!(
        Dijkstra::with_dominance().audit(&fork, [0]).findings()[0].check(),
        Check::Dominance
    );
}
