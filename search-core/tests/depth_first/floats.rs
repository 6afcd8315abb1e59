//! Rounding gives IDA* no further round, and no worse path.

use search_core::{Cost, IdaStar, Observer, Stats, from_fn};

struct Rounds(u32);

impl<S, A, C> Observer<S, A, C> for Rounds {
    fn on_bound(&mut self, _: C) {
        self.0 += 1;
    }
}

/// The path, the rounds and the counts across a grid whose costs are `convert`ed.
fn crossing<C: Cost>(convert: fn(u32) -> C) -> (Vec<(u32, u32)>, u32, Stats) {
    let grid = from_fn(|&(x, y): &(u32, u32)| {
        let moves = [(1 + (x * y + x) % 3, (x + 1, y)), (1 + (x + 2 * y) % 4, (x, y + 1))];
        moves.into_iter().filter(|(_, (x, y))| *x <= 6 && *y <= 6)
    })
    .with_goal(|&cell| cell == (6, 6))
    .with_cost(|_, &cost, _| convert(cost))
    .with_heuristic(|&(x, y)| convert(12 - x - y));
    let (mut search, mut rounds) = (IdaStar::new().transposition_table(1 << 10), Rounds(0));
    let path = search.start(&grid, [(0, 0)]).observe(&mut rounds).resume().unwrap().found();
    (path.unwrap().states().to_vec(), rounds.0, search.stats())
}

#[test]
fn costs_in_tenths_take_the_rounds_that_integers_take() {
    let expected = crossing(|cost| cost);
    assert!(expected.1 > 2);
    assert_eq!(crossing(|cost| cost as f32 / 10.0), expected);
    assert_eq!(crossing(|cost| f64::from(cost) / 10.0), expected);
}

#[test]
fn a_long_path_with_an_exact_updated_estimate_takes_one_round() {
    const MOVES: u32 = 20_000;
    let road = from_fn(|&at: &u32| [((), at + 1)])
        .with_goal(|&at| at == MOVES)
        .with_cost(|_, _, _| 0.1f32)
        .with_heuristic(|&at| (MOVES - at) as f32 / 10.0)
        .with_estimate_after(|_, _, h| h - 0.1);
    let mut search = IdaStar::new().max_states(MOVES.into());
    assert_eq!(search.run(&road, 0).unwrap().found().unwrap().cost(), 2_000.0);
}

#[test]
fn one_in_two_million_is_no_tie() {
    let roads = from_fn(|_: &u8| [(2_000_001f32, 1), (2_000_000.0, 1)])
        .with_goal(|&at| at == 1)
        .with_cost(|_, &cost, _| cost)
        .with_heuristic(|_| 0.0);
    assert_eq!(IdaStar::new().run(&roads, 0).unwrap().found().unwrap().cost(), 2_000_000.0);
}
