//! What an observer sees is true, and agrees with the counts.

use proptest::prelude::*;
use search_core::{AStar, Bfs, Observer, Stats};

use crate::support::{Graph, Promise, scrambled, seeded, small_graphs};

type Move = (usize, usize, usize);

#[derive(Debug, Default, PartialEq)]
struct Log {
    expanded: Vec<(usize, u32)>,
    generated: Vec<Move>,
    duplicates: Vec<Move>,
    bounds: Vec<u32>,
}

impl Observer<usize, usize> for Log {
    fn on_expand(&mut self, &node: &usize, cost: u32) {
        self.expanded.push((node, cost));
    }

    fn on_generate(&mut self, &from: &usize, &edge: &usize, &to: &usize) {
        self.generated.push((from, edge, to));
    }

    fn on_duplicate(&mut self, &from: &usize, &edge: &usize, &to: &usize) {
        self.duplicates.push((from, edge, to));
    }

    fn on_bound(&mut self, bound: u32) {
        self.bounds.push(bound);
    }
}

impl Log {
    fn agrees_with(&self, graph: &Graph, stats: Stats) {
        let seen = [self.expanded.len(), self.generated.len(), self.duplicates.len()];
        assert_eq!(seen.map(|n| n as u64), [stats.expanded, stats.generated, stats.duplicates]);
        for &(from, edge, to) in &self.generated {
            assert_eq!((from, to), (graph.edges()[edge].0, graph.edges()[edge].1));
        }
        assert!(self.duplicates.iter().all(|step| self.generated.contains(step)));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_events_of_a_search_are_true_and_change_nothing(graph in small_graphs()) {
        each_search!(|mut search, about| {
            let unobserved = (search.start(&graph, graph.starts()).resume(), search.stats());
            let mut log = Log::default();
            let outcome = search.start(&graph, graph.starts()).observe(&mut log).resume();
            assert_eq!((outcome, search.stats()), unobserved);
            log.agrees_with(&graph, search.stats());

            assert!(log.bounds.is_sorted_by(|earlier, later| earlier < later));
            assert!(about.promise == Promise::Optimal || log.bounds.is_empty());
            let least = about.optimum(&graph).unwrap_or(u32::MAX);
            assert!(log.bounds.iter().all(|&bound| bound <= least));
        });
    }

    #[test]
    fn the_events_of_an_exploration_give_each_state_its_distance(graph in small_graphs()) {
        each_explorer!(|mut search, about| {
            let mut log = Log::default();
            search.start(&graph, graph.starts()).observe(&mut log).distances().unwrap();
            log.agrees_with(&graph, search.stats());
            let measured = if about.counts_moves { graph.with_unit_costs() } else { graph.clone() };
            log.expanded.sort();
            assert_eq!(log.expanded, Vec::from_iter(measured.distances()));
        });
    }

    #[test]
    fn the_events_of_a_census_or_a_list_of_paths_agree_with_the_counts(graph in small_graphs()) {
        let [mut census, mut optimal, mut shortest] = <[Log; 3]>::default();
        let (mut bfs, mut astar) = (Bfs::new(), AStar::new());
        bfs.start(&graph, graph.starts()).observe(&mut census).census().unwrap();
        census.agrees_with(&graph, bfs.stats());
        drop(astar.start(&graph, graph.starts()).observe(&mut optimal).optimal_paths().unwrap());
        optimal.agrees_with(&graph, astar.stats());
        astar.start(&graph, graph.starts()).observe(&mut shortest).shortest_paths().for_each(drop);
        shortest.agrees_with(&graph, astar.stats());
    }
}

#[test]
fn an_observer_sees_each_event_of_a_diamond() {
    let graph = Graph::new(5, [(0, 1, 1), (0, 2, 2), (1, 3, 2), (2, 3, 2), (3, 4, 1)]);
    let mut log = Log::default();
    _ = AStar::new().start(&graph, [0]).observe(&mut log).resume().unwrap();
    let expected = Log {
        expanded: vec![(0, 0), (1, 1), (2, 2), (3, 3)],
        generated: vec![(0, 0, 1), (0, 1, 2), (1, 2, 3), (2, 3, 3), (3, 4, 4)],
        duplicates: vec![(2, 3, 3)],
        bounds: vec![0, 1, 2, 3, 4],
    };
    assert_eq!(log, expected);
}

#[test]
fn batches_do_not_change_the_events_of_bfs() {
    // A hash table of this size is probed in batches, and a dense one never is.
    let graph = scrambled(24_000, 3).ending_at(&[]);
    let [mut batched, mut single] = <[Log; 2]>::default();
    _ = Bfs::new().start(&graph, [0]).observe(&mut batched).resume().unwrap();
    _ = Bfs::dense().start(&graph, [0]).observe(&mut single).resume().unwrap();
    assert!(batched.expanded.len() > 20_000);
    // A batch reports its duplicates late.
    batched.duplicates.sort();
    single.duplicates.sort();
    assert!(batched == single);
}

#[test]
fn an_observer_may_be_a_trait_object() {
    let (graph, mut log) = (Graph::new(3, [(0, 1, 1), (1, 2, 1)]), Log::default());
    let observer: &mut dyn Observer<usize, usize> = &mut log;
    let outcome = search_core::Dfs::new().start(&graph, [0]).observe(observer).resume();
    assert_eq!(outcome.unwrap().found().unwrap().len(), 2);
    assert_eq!(log.expanded, [(0, 0), (1, 1)]);
}
