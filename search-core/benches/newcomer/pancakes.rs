//! Sorting eleven pancakes from both ends: small arrays, with ten moves each.

use search_core::{Bidirectional, from_fn};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[Race {
    name: "Bidirectional BFS, pancakes",
    entries: &[
        Entry("Bidirectional", || {
            let moves = |&stack: &Stack| flips(stack).map(|next| ((), next));
            let kitchen = from_fn(moves).with_predecessors(moves).with_goal_states([SORTED]);
            race(|stack| cost_of(Bidirectional::new().run(&kitchen, stack)))
        }),
        Entry("pathfinding::bfs_bidirectional", || {
            let moves = |&stack: &Stack| flips(stack);
            race(|stack| {
                pathfinding::prelude::bfs_bidirectional(&stack, &SORTED, moves, moves)
                    .map_or(NO_PATH, |path| (path.len() - 1) as f64)
            })
        }),
    ],
}];

type Stack = [u8; 11];

const SORTED: Stack = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

fn flips(stack: Stack) -> impl Iterator<Item = Stack> {
    (2..=stack.len()).map(move |top| {
        let mut flipped = stack;
        flipped[..top].reverse();
        flipped
    })
}

fn race(solve: impl Fn(Stack) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0013);
    let shuffled = |_| {
        let mut stack = SORTED;
        (1..stack.len()).for_each(|last| stack.swap(last, dice.below(last + 1)));
        stack
    };
    let stacks: Vec<_> = (0..40).map(shuffled).collect();
    timed(|| stacks.into_iter().map(solve).collect())
}
