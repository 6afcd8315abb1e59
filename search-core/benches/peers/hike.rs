//! The longest hike, as in the example `hike`, beside a contraction and a recursion written by hand.

use std::collections::HashMap;

use search_core::grid::{Direction, Grid, Position};
use search_core::{BranchAndBound, contract, junctions};

use crate::common::{Dice, Entry, Race, Timed, cost_of, timed};
use crate::trails::trails;

pub const RACES: &[Race] = &[Race {
    name: "Longest path, contracted maze",
    entries: &[Entry("BranchAndBound", || race(ours)), Entry("a recursion", || race(by_hand))],
}];

fn race(solve: fn(&Grid, Position) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0023);
    let text = trails(6, |bound| dice.below(bound));
    let map = Grid::from_text(&text).unwrap();
    timed(|| vec![solve(&map, map.find(b'.').unwrap())])
}

fn ours(map: &Grid, start: Position) -> f64 {
    let trails = (map.walk(Direction::ALL, |_, to| map[to] != b'#'))
        .with_goal(|&[row, _]| row == map.rows() - 1);
    let corridors = contract(&trails, junctions).table([start]).unwrap();
    cost_of(BranchAndBound::new().run(&corridors.longest(), (0, 0)))
}

fn by_hand(map: &Grid, _: Position) -> f64 {
    let around =
        |at| map.neighbours(at, Direction::ALL).map(|(_, to)| to).filter(|&to| map[to] != b'#');
    // In reading order, the start is the first junction and the goal is the last.
    let open = map.iter().filter(|&(_, &cell)| cell != b'#').map(|(at, _)| at);
    let junctions = Vec::from_iter(open.filter(|&at| around(at).count() != 2));
    let numbers: HashMap<_, _> = junctions.iter().zip(0..).collect();
    let follow = |mut before, mut at| {
        let mut length = 1;
        while !numbers.contains_key(&at) {
            (before, at, length) = (at, around(at).find(|&to| to != before).unwrap(), length + 1);
        }
        (numbers[&at], length)
    };
    let links = junctions.iter().map(|&from| around(from).map(|to| follow(from, to)).collect());
    let mut best = 0;
    recurse(&Vec::from_iter(links), 0, 1, 0, &mut best);
    best.into()
}

fn recurse(links: &[Vec<(usize, u32)>], at: usize, seen: u64, length: u32, best: &mut u32) {
    if at == links.len() - 1 {
        return *best = length.max(*best);
    }
    for &(to, more) in &links[at] {
        if seen >> to & 1 == 0 {
            recurse(links, to, seen | 1 << to, length + more, best);
        }
    }
}
