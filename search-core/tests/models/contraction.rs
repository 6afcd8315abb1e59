//! Contraction, against searches of the whole model.

use std::cell::Cell;

use search_core::*;

use crate::dice::Dice;

/// For each node, its arcs as `(cost, to)`. Node 0 is the start.
#[derive(Debug)]
struct Graph {
    arcs: Vec<Vec<(u32, usize)>>,
    goals: [usize; 2],
}

impl Graph {
    /// Chains between random nodes, some of them one-way. They make loops, merges and parallel arcs.
    fn random(dice: &mut Dice) -> Self {
        let mut arcs = vec![Vec::new(); 2];
        for _ in 0..2 + dice.below(9) {
            let (known, one_way) = (arcs.len(), dice.below(3) == 0);
            let inner = known..known + dice.below(4);
            arcs.resize(inner.end, Vec::new());
            let chain = Vec::from_iter(
                [dice.below(known)].into_iter().chain(inner).chain([dice.below(known)]),
            );
            for pair in chain.windows(2) {
                arcs[pair[0]].push((dice.below(9) as u32, pair[1]));
                if !one_way && dice.below(8) > 0 {
                    arcs[pair[1]].push((dice.below(9) as u32, pair[0]));
                }
            }
        }
        Self { goals: [1, dice.below(arcs.len())], arcs }
    }

    /// Checks that `path` is a real path from the start to a goal, and gives its cost.
    fn replay(&self, path: &Path<usize, u32>) -> u32 {
        assert!(*path.start() == 0 && self.is_terminal(path.end()));
        for (pair, &cost) in path.states().windows(2).zip(path.actions()) {
            assert!(self.arcs[pair[0]].contains(&(cost, pair[1])) && !self.is_terminal(&pair[0]));
        }
        assert_eq!(path.cost(), path.actions().iter().sum::<u32>());
        path.cost()
    }

    /// The highest cost with which `path` can go on to a goal and stay simple.
    fn longest(&self, path: &[usize]) -> Option<u32> {
        let at = path[path.len() - 1];
        if self.is_terminal(&at) {
            return Some(0);
        }
        let onward = self.arcs[at].iter().filter(|(_, to)| !path.contains(to));
        onward.filter_map(|&(cost, to)| Some(cost + self.longest(&[path, &[to]].concat())?)).max()
    }
}

impl Successors for Graph {
    type State = usize;
    type Action = u32;

    fn successors(&self, &at: &usize) -> impl IntoIterator<Item = (u32, usize)> {
        self.arcs[at].iter().copied()
    }
}

impl Termination for Graph {
    fn is_terminal(&self, at: &usize) -> bool {
        self.goals.contains(at)
    }
}

impl StepCost for Graph {
    type Cost = u32;

    fn step_cost(&self, _: &usize, &cost: &u32, _: &usize) -> u32 {
        cost
    }
}

fn graphs(count: usize) -> impl Iterator<Item = Graph> {
    let mut dice = Dice::new(2023);
    (0..count).map(move |_| Graph::random(&mut dice))
}

fn agrees_with_dijkstra<R: Keep>(graph: &Graph, keeps: impl Fn(&usize) -> R) {
    let small = contract(graph, keeps);
    let expected = Dijkstra::new().run(graph, 0).unwrap().found().map(|path| path.cost());
    let path = Dijkstra::new().run(&small, 0).unwrap().found();
    assert_eq!(path.as_ref().map(Path::cost), expected, "{graph:?}");
    assert_eq!(path.map(|path| graph.replay(&small.expand(&path).unwrap())), expected);
    assert!(Dijkstra::new().audit(&small, [0]).findings().is_empty());

    let table = small.table([0]).unwrap();
    for (from, row) in table.states().iter().zip(table.costs().unwrap()) {
        let real = Dijkstra::new().start(graph, [*from]).distances().unwrap();
        assert_eq!(row, Vec::from_iter(table.states().iter().map(|to| real.get(to))), "{graph:?}");
        assert_eq!(table.states()[table.number(from).unwrap()], *from);
    }
}

#[test]
fn cheapest_paths_are_preserved() {
    for graph in graphs(200) {
        agrees_with_dijkstra(&graph, junctions);
        agrees_with_dijkstra(&graph, |at| at % 3 == 2);
        agrees_with_dijkstra(&graph, |_| false);
    }
}

#[test]
fn junctions_preserve_the_longest_simple_path() {
    let mut detours = 0;
    for graph in graphs(3000) {
        let table = contract(&graph, junctions).table([0]).unwrap();
        let path = BranchAndBound::new().run(&table.longest(), (0, 0)).unwrap().found();
        assert_eq!(path.as_ref().map(Path::cost), graph.longest(&[0]), "{graph:?}");
        let Some(path) = path else { continue };
        let real = table.expand(0, path.actions()).unwrap();
        assert_eq!(graph.replay(&real), path.cost());
        assert!((0..real.len()).all(|at| !real.states()[at + 1..].contains(&real.states()[at])));
        detours += usize::from(real.len() > path.len() && path.len() > 1);
    }
    assert!(detours > 300, "only {detours} paths had several legs");
}

#[test]
fn the_longest_path_is_right_around_the_size_of_a_mask() {
    for last in 62..67 {
        // Each node is a junction, with a dead end, a move on and an expensive move back.
        let arcs =
            (0..last).map(|at: usize| vec![(0, last + 1), (1, at + 1), (9, at.saturating_sub(2))]);
        let graph = Graph { arcs: arcs.chain([vec![], vec![]]).collect(), goals: [last; 2] };
        let table = contract(&graph, junctions).table([0]).unwrap();
        let path = BranchAndBound::new().run(&table.longest(), (0, 0)).unwrap().found().unwrap();
        assert_eq!((table.states().len(), path.cost() as usize), (last + 1, last));
    }
}

#[test]
fn legs_are_found_when_first_needed_and_then_remembered() {
    let calls = Cell::new(0);
    let endless = from_fn(|&n: &u64| [((), (calls.set(calls.get() + 1), n + 1).1)])
        .with_goal(|&n| n == 95)
        .with_heuristic(|&n| 95_u32.saturating_sub(n as u32));
    let tens = contract(&endless, |n| n % 10 == 0);
    let run = || AStar::new().run(&tens, 65).unwrap().found().unwrap().into_states();
    assert_eq!(run(), [65, 70, 80, 90, 95]);
    assert!(calls.replace(0) >= 30);
    assert_eq!((run().len(), calls.get()), (5, 0));
}

#[test]
fn a_huge_corridor_or_region_keeps_to_the_budget() {
    let far = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 300_000);
    let stopped = Err(Error::Stopped(Reason::States));
    let (corridors, regions) = (contract(&far, junctions), contract(&far, |_| false));
    assert!(matches!(Dijkstra::new().max_states(2).run(&corridors, 0), Ok(Outcome::Stopped(_))));
    assert!(matches!(Dijkstra::new().max_states(2).run(&regions, 0), Ok(Outcome::Stopped(_))));
    assert_eq!(Dijkstra::new().run(&corridors, 0).unwrap().found().unwrap().cost(), 300_000);

    let budget = Budget::new().max_states(2);
    assert_eq!(corridors.table_within([0], &budget).map(drop), stopped);
    assert_eq!(regions.table_within([0], &budget).map(drop), stopped);
    assert_eq!(contract(&far, |_| true).table_within([0], &budget).map(drop), stopped);
}

#[test]
fn a_bad_cost_inside_a_leg_is_still_an_error() {
    for (costs, error) in [
        ([5_i8, -1, 5], Error::NegativeCost),
        ([-1, 5, 5], Error::NegativeCost),
        ([100, 20, 20], Error::CostOverflow),
    ] {
        let line = from_fn(|&n: &usize| costs.get(n).map(|&cost| (cost, n + 1)))
            .with_goal(|&n| n == 3)
            .with_cost(|_, &cost, _| cost);
        assert_eq!(Dijkstra::new().run(&contract(&line, junctions), 0).err(), Some(error));
        assert_eq!(Dijkstra::new().run(&contract(&line, |_| false), 0).err(), Some(error));
        assert_eq!(contract(&line, |_| false).table([0]).err(), Some(error));
    }
}

#[test]
fn an_overflow_beyond_the_goal_does_no_harm() {
    let line = from_fn(|&n: &i32| [((), n + 1), ((), n - 1)])
        .with_goal(|&n| n == 5)
        .with_cost(|_, _, _| 10_u8);
    let small = contract(&line, |_| false);
    let path = Dijkstra::new().run(&small, 0).unwrap().found().unwrap();
    assert_eq!((path.cost(), small.expand(&path).unwrap().len()), (50, 5));
}

#[test]
fn only_a_real_dead_end_is_a_goal() {
    // 1 leads only into a loop, so it has no legs. 4 is a dead end.
    let arcs = [(0, 1), (1, 2), (2, 5), (5, 6), (6, 2), (0, 3), (3, 4)];
    let model =
        from_fn(|&at: &u8| arcs.iter().filter(move |arc| arc.0 == at).map(|arc| ((), arc.1)))
            .with_goal_or_dead_end(|_| false);
    let path = Dijkstra::new().run(&contract(&model, |&at| at == 1), 0).unwrap().found();
    assert_eq!(path.unwrap().states(), [0, 4]);
    let path = Dijkstra::new().run(&contract(&model, junctions), 0).unwrap().found();
    assert_eq!(path.unwrap().states(), [0, 4]);
}

#[test]
fn a_question_that_skipped_states_would_spoil_is_refused() {
    let field = grid::Grid::filled([3, 3], ()).walk([[0, 1], [1, 0]], |_, _| true);
    let field = field.with_goal(|&at| at == [2, 2]);
    let (small, start) = (contract(&field, |_| false), [0, 0]);
    let errors = [
        Bfs::new().run(&small, start).err(),
        Iddfs::new().run(&small, start).err(),
        Bfs::new().start(&small, [start]).distances().err(),
        Bfs::new().start(&small, [start]).census().err(),
        Dfs::new().start(&small, [start]).count_paths().err(),
        Bfs::new().start(&small, [start]).paths_of_length(4..=4).count().err(),
        Backtracking::new().start(&small, [start]).count_solutions().err(),
        Dijkstra::new().start(&small, [start]).optimal_paths().err(),
        Dijkstra::new().start(&small, [start]).shortest_paths().next().unwrap().err(),
        Dfs::new().start(&within_moves(&small, 4), [(start, 0)]).count_paths().err(),
    ];
    assert_eq!(errors, [Some(Error::SkippedStates); 10]);
    assert_eq!(Dijkstra::dense().start(&small, [start]).distances().unwrap().get(&[2, 2]), Some(4));
    assert_eq!(Dijkstra::new().run(&small, [3, 0]).err(), Some(Error::InvalidStart));
    assert_eq!(small.table([[3, 0]]).err(), Some(Error::InvalidStart));
}
