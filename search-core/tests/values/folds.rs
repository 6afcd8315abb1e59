use search_core::harness::{self, Context, Failure, Framing, number, puzzle};
use search_core::{Dfs, FoldError, from_fn};

use crate::graph::{Graph, is_simple};

/// Every way to go from `state` to an end, in the order of the moves: its score, and its moves.
fn plays(graph: &Graph, state: usize) -> Vec<(i32, Vec<(i32, usize)>)> {
    if graph.is_end(state) {
        return vec![(state as i32 % 2, Vec::new())];
    }
    let after = |&(weight, next): &(i32, usize)| {
        let longer = move |(score, rest)| (weight + score, [vec![(weight, next)], rest].concat());
        plays(graph, next).into_iter().map(longer)
    };
    graph.moves[state].iter().flat_map(after).collect()
}

fn reaches_cycle(graph: &Graph, path: &mut Vec<usize>) -> bool {
    let last = path[path.len() - 1];
    !is_simple(path)
        || !graph.goals[last]
            && graph.moves[last].iter().any(|&(_, next)| {
                path.push(next);
                (reaches_cycle(graph, path), path.pop()).0
            })
}

#[test]
fn a_fold_gives_the_first_best_path_or_a_real_cycle() {
    let end = |&state: &usize| state as i32 % 2;
    let worth = |_: &usize, weight: &i32, _: &usize, rest: &i32| weight + rest;
    for graph in Graph::samples() {
        let hashed = Dfs::new().start(&graph, [0, 1]).fold(end, worth, |_, a, b| a.max(b));
        let dense = Dfs::dense().start(&graph, [0, 1]).fold(end, worth, |_, a, b| a.max(b));
        assert_eq!(format!("{hashed:?}"), format!("{dense:?}"));
        assert_eq!(hashed.is_err(), (0..2).any(|start| reaches_cycle(&graph, &mut vec![start])));
        match hashed {
            Ok(values) => {
                assert_eq!(values.at_start(), values.get(&graph, &0));
                for state in values.iter().map(|(&state, _)| state).chain([0, 1]) {
                    let (score, moves) =
                        plays(&graph, state).into_iter().min_by_key(|play| -play.0).unwrap();
                    let path = values.best_path(&graph, state).unwrap();
                    assert_eq!(values.get(&graph, &state), Some(&score), "{graph:?}");
                    assert_eq!(
                        (path.actions().to_vec(), path.states()[1..].to_vec()),
                        moves.into_iter().unzip()
                    );
                }
            }
            Err(FoldError::Cycle(cycle)) => {
                assert!(
                    !cycle.is_empty()
                        && cycle.start() == cycle.end()
                        && is_simple(&cycle.states()[1..])
                );
                for (ends, &weight) in cycle.states().windows(2).zip(cycle.actions()) {
                    assert!(graph.moves[ends[0]].contains(&(weight, ends[1])), "{graph:?}");
                }
            }
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
fn a_decided_state_skips_its_other_moves() {
    // The second move would lead on for ever.
    let game = from_fn(|&n: &u32| [((), 0), ((), n + 1)]).with_goal(|&n| n == 0);
    let mut dfs = Dfs::new().max_states(9);
    let run = dfs.start(&game, [1]);
    let wins =
        run.fold_until(|_| false, |_, _, _, won| !won, |_, a, b| a || b, |_, &won| won).unwrap();
    assert_eq!(Vec::from_iter(wins.iter()), [(&1, &true), (&0, &false)]);
    assert_eq!((wins.get(&game, &2), wins.best_path(&game, 2)), (None, None));
}

#[test]
fn the_harness_shows_a_cycle() {
    fn solve(case: &str, cx: &mut Context) -> Result<Option<u32>, Failure> {
        let len: u32 = number(case, "a length")?;
        let ring = from_fn(|&n: &u32| [((), n % len + 1)]).with_goal(|_| false);
        let values =
            cx.start(&mut Dfs::new(), &ring, [0]).fold(|_| 0, |_, _, _, &n| n, |_, a, _| a)?;
        Ok(values.at_start().copied())
    }
    let messages =
        harness::solve(puzzle("ring", Framing::lines(), solve), &b"3\n500\n"[..]).messages;
    assert!(messages.contains("depends on itself: 1 → 2 → 3 → 1"), "{messages}");
    assert!(messages.contains("9 → 10 → (490 more) → 1"), "{messages}");
}
