//! A model need not be able to list the moves of a goal.

use search_core::{
    AStar, Backtracking, Beam, Bfs, BranchAndBound, Cabs, Dfs, Dijkstra, Error, GameValue, IdaStar,
    ParBfs, ParIdaStar, PathCount, Walk, from_fn,
};

#[test]
fn nothing_that_ends_at_a_goal_asks_for_its_moves() -> Result<(), Error> {
    let countdown = &from_fn(|&n: &u32| [((), n.checked_sub(1).expect("0 is the goal"))])
        .with_goal(|&n| n == 0)
        .with_heuristic(|&n| n);

    macro_rules! lengths {
        ($($searcher:expr),*) => {
            [$($searcher.run(countdown, 3)?.found().map(|path| path.len())),*]
        };
    }
    assert_eq!(lengths!(Bfs::new(), ParBfs::new(), Dfs::new(), Beam::new()), [Some(3); 4]);
    assert_eq!(lengths!(AStar::new(), IdaStar::new(), ParIdaStar::new()), [Some(3); 3]);
    assert_eq!(lengths!(Cabs::new(), BranchAndBound::new(), Walk::new()), [Some(3); 3]);

    assert_eq!(Bfs::new().start(countdown, [3]).optimal_paths()?.count(), 1);
    assert_eq!(Dijkstra::new().start(countdown, [3]).shortest_paths().count(), 1);
    assert_eq!(Backtracking::new().start(countdown, [3]).solutions().count(), 1);
    assert_eq!(Backtracking::new().start(countdown, [3]).simple_paths(..=5).count()?, 1);
    assert_eq!(Dfs::new().start(countdown, [3]).count_paths()?, PathCount::Finite(1));
    assert_eq!(Bfs::new().start(countdown, [3]).paths_of_length(..).count()?, 1);

    let game = Bfs::new().start(countdown, [3]).solve_game(|n| n % 2, |_| Some(1))?;
    assert_eq!(game.get(countdown, &3), Some(&GameValue::Won(3)));
    assert!(!AStar::new().audit(countdown, [3]).has_errors());
    Ok(())
}
