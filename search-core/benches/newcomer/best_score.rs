//! The best score, and dominance, beside what one would write without them.

use std::hint::black_box;

use pathfinding::prelude::dijkstra;
use search_core::{BranchAndBound, Dijkstra, from_fn, within_moves};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "Branch and bound, knapsack",
        entries: &[
            Entry("BranchAndBound", || pack(search)),
            Entry("a recursion", || {
                pack(|items| {
                    let mut best = 0;
                    recurse(items, ROOM, 0, &mut best);
                    best.into()
                })
            }),
        ],
    },
    Race {
        name: "Cheapest within 30 moves, flights",
        entries: &[
            Entry("Dijkstra::with_dominance", || {
                fly(|flights| {
                    let trip = from_fn(|&at: &usize| flights[at].iter().copied())
                        .with_goal(|&at| at == flights.len() - 1)
                        .with_cost(|_, &fare, _| fare);
                    cost_of(Dijkstra::with_dominance().run(&within_moves(&trip, LEGS), (0, 0)))
                })
            }),
            Entry("pathfinding::dijkstra", || {
                fly(|flights| {
                    let onward = |&(at, legs): &(usize, u32)| {
                        let allowed = if legs < LEGS { &flights[at][..] } else { &[] };
                        allowed.iter().map(move |&(fare, to)| ((to, legs + 1), fare))
                    };
                    dijkstra(&(0, 0), onward, |&(at, _)| at == flights.len() - 1)
                        .map_or(NO_PATH, |(_, cost)| cost.into())
                })
            }),
        ],
    },
];

const ROOM: u32 = 12_000;
const LEGS: u32 = 30;

#[derive(Clone, Copy)]
struct Item {
    profit: u32,
    weight: u32,
}

/// Dantzig's bound: the densest items first, and a part of the first that does not fit.
fn bound(items: &[Item], mut room: u32) -> u32 {
    let mut profit = 0;
    for item in items {
        if item.weight > room {
            return profit + item.profit * room / item.weight;
        }
        (profit, room) = (profit + item.profit, room - item.weight);
    }
    profit
}

fn search(items: &[Item]) -> f64 {
    let knapsack = from_fn(|&(next, room): &(usize, u32)| {
        let Item { profit, weight } = items[next];
        let take = room.checked_sub(weight).map(|room| (profit, (next + 1, room)));
        take.into_iter().chain([(0, (next + 1, room))])
    })
    .acyclic()
    .with_goal(|&(next, _)| next == items.len())
    .with_cost(|_, &profit, _| profit)
    .maximize()
    .with_bound(|&(next, room)| bound(&items[next..], room));
    cost_of(BranchAndBound::new().run(&knapsack, (0, ROOM)))
}

fn recurse(items: &[Item], room: u32, profit: u32, best: &mut u32) {
    match items.split_first() {
        None => *best = profit.max(*best),
        Some((item, rest)) if profit + bound(items, room) > *best => {
            if item.weight <= room {
                recurse(rest, room - item.weight, profit + item.profit, best);
            }
            recurse(rest, room, profit, best);
        }
        Some(_) => {}
    }
}

/// Profits follow the weights closely, which makes the bound weak.
fn pack(solve: impl Fn(&[Item]) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0021);
    let knapsacks = [(); 8].map(|()| {
        let mut weights = [(); 50].map(|()| 1 + dice.below(1000) as u32);
        weights.sort();
        weights.map(|weight| Item { profit: weight + 100, weight })
    });
    // One pass is too quick to time.
    timed(|| knapsacks.iter().cycle().take(160).map(|items| solve(black_box(items))).collect())
}

/// Airports in a row, with flights `(fare, to)` either way. Long ones are dear for their length.
fn fly(solve: impl Fn(&[Vec<(u32, usize)>]) -> f64) -> Timed {
    const AIRPORTS: usize = 20_000;
    let mut dice = Dice(0x5EED_0022);
    let flights = Vec::from_iter((0..AIRPORTS).map(|at| {
        let flight = |_| {
            let to = (at + dice.below(4001)).saturating_sub(2000).min(AIRPORTS - 1);
            ((at.abs_diff(to).pow(2) / 1000 + dice.below(500)) as u32, to)
        };
        (0..10).map(flight).collect()
    }));
    timed(|| vec![solve(&flights)])
}
