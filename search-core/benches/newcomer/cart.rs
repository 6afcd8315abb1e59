//! A cart on 141×141 cells that cost 1 to 9. It cannot reverse, and its straight runs are limited.

use pathfinding::prelude::{astar, dijkstra};
use search_core::{AStar, Dijkstra, Heuristic, StepCost, Successors, Termination};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "A*, cart",
        entries: &[
            Entry("AStar", || race(|city| cost_of(AStar::new().run(city, START)))),
            Entry("pathfinding::astar", || {
                race(|city| {
                    let (h, is_goal) = (|c: &_| city.estimate(c), |c: &_| city.is_terminal(c));
                    astar(&START, |&cart| city.moves(cart), h, is_goal)
                        .map_or(NO_PATH, |(_, cost)| cost.into())
                })
            }),
        ],
    },
    Race {
        name: "Dijkstra, cart",
        entries: &[
            Entry("Dijkstra", || race(|city| cost_of(Dijkstra::new().run(city, START)))),
            Entry("pathfinding::dijkstra", || {
                race(|city| {
                    dijkstra(&START, |&cart| city.moves(cart), |cart| city.is_terminal(cart))
                        .map_or(NO_PATH, |(_, cost)| cost.into())
                })
            }),
        ],
    },
];

const SIDE: i32 = 141;
const START: Cart = Cart { x: 0, y: 0, heading: 0, run: 0 };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cart {
    x: i32,
    y: i32,
    heading: u8,
    run: u8,
}

struct City {
    costs: Vec<Vec<u32>>,
    shortest_run: u8,
    longest_run: u8,
}

impl City {
    fn moves(&self, cart: Cart) -> impl Iterator<Item = (Cart, u32)> {
        [0, 1, 3].into_iter().filter_map(move |turn| {
            let heading = (cart.heading + turn) % 4;
            let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][usize::from(heading)];
            let (x, y) = (cart.x + dx, cart.y + dy);
            let run = if turn == 0 { cart.run + 1 } else { 1 };
            let may_turn = cart.run == 0 || cart.run >= self.shortest_run;
            if run > self.longest_run || turn != 0 && !may_turn {
                return None;
            }
            Some((Cart { x, y, heading, run }, *self.costs.get(y as usize)?.get(x as usize)?))
        })
    }
}

impl Successors for City {
    type State = Cart;
    type Action = ();

    fn successors(&self, &cart: &Cart) -> impl IntoIterator<Item = ((), Cart)> {
        self.moves(cart).map(|(next, _)| ((), next))
    }
}

impl Termination for City {
    fn is_terminal(&self, cart: &Cart) -> bool {
        (cart.x, cart.y) == (SIDE - 1, SIDE - 1) && cart.run >= self.shortest_run
    }
}

impl StepCost for City {
    type Cost = u32;

    fn step_cost(&self, _: &Cart, (): &(), to: &Cart) -> u32 {
        self.costs[to.y as usize][to.x as usize]
    }
}

impl Heuristic for City {
    fn estimate(&self, cart: &Cart) -> u32 {
        (2 * (SIDE - 1) - cart.x - cart.y) as u32
    }
}

fn race(solve: impl Fn(&City) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0011);
    let cities = [(1, 3), (4, 10), (1, 3), (4, 10)].map(|(shortest_run, longest_run)| {
        let mut row = |_| (0..SIDE).map(|_| 1 + dice.below(9) as u32).collect();
        City { costs: (0..SIDE).map(&mut row).collect(), shortest_run, longest_run }
    });
    timed(|| cities.iter().map(solve).collect())
}
