//! A cost that is a pair: the least toll, and then the least time. About two million hashed states
//! have three moves each.

use std::ops::Add;

use pathfinding::num_traits::Zero;
use search_core::{Dijkstra, Lexicographic, from_fn};

use crate::common::{Entry, Race, timed};

pub const RACES: &[Race] = &[Race {
    name: "Dijkstra with a lexicographic pair",
    entries: &[
        Entry("Dijkstra", || {
            let town = from_fn(|&at: &Crossing| roads(at))
                .with_cost(|_, &Fare(toll, time), _| Lexicographic(toll, time))
                .with_goal(|&at| at == GOAL);
            timed(|| {
                let path = Dijkstra::new().run(&town, (0, 0)).unwrap().found().unwrap();
                vec![path.cost().0.into(), path.cost().1.into()]
            })
        }),
        Entry("pathfinding::dijkstra", || {
            timed(|| {
                let moves = |&at: &Crossing| roads(at).map(|(fare, to)| (to, fare));
                let found = pathfinding::prelude::dijkstra(&(0, 0), moves, |&at| at == GOAL);
                let (_, Fare(toll, time)) = found.unwrap();
                vec![toll.into(), time.into()]
            })
        }),
    ],
}];

type Crossing = (u32, u32);

const GOAL: Crossing = (1413, 1413);

/// A toll and a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fare(u32, u32);

fn roads((x, y): Crossing) -> impl Iterator<Item = (Fare, Crossing)> {
    let ends = [(x + 1, y), (x, y + 1), (x + 1, y + 1)];
    ends.into_iter().filter(|&(x, y)| x <= GOAL.0 && y <= GOAL.1).map(move |to| {
        let seed = (x + to.0) << 16 | (y + to.1);
        let noise = (seed ^ seed.wrapping_mul(0x9E37_79B9) >> 15).wrapping_mul(0x85EB_CA6B);
        (Fare(1 + (noise >> 29), 1 + (noise >> 16) % 100), to)
    })
}

impl Add for Fare {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Zero for Fare {
    fn zero() -> Self {
        Self(0, 0)
    }

    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }
}
