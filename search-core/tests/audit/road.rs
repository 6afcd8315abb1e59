//! A sound model with every trait, whose parts a test can swap for broken ones.

use search_core::audit::{Audit, Report};
use search_core::{DenseIndex, Goals, Heuristic, Predecessors, StepCost, Successors, Termination};

/// From 0 to 10 by a step (1 further, at cost 2) or a leap (3 further, at cost 3).
pub struct Road {
    pub cost: fn(i32, Move) -> f64,
    pub estimate: fn(i32) -> f64,
    pub index: fn(i32) -> usize,
    pub predecessors: fn(i32) -> Vec<(Move, i32)>,
    pub goals: &'static [i32],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Step = 1,
    Leap = 3,
}

pub const SOUND: Road = Road {
    cost: |_, action| if action == Move::Step { 2.0 } else { 3.0 },
    estimate: |at| f64::from(10 - at),
    index: |at| at as usize,
    predecessors: |at| moves(at, -1),
    goals: &[10],
};

fn moves(at: i32, sign: i32) -> Vec<(Move, i32)> {
    let all = [Move::Step, Move::Leap].map(|action| (action, at + sign * action as i32));
    all.into_iter().filter(|(_, to)| (0..=10).contains(to)).collect()
}

impl Road {
    pub fn audit(&self) -> Report<i32, Move> {
        Audit::new(self).heuristic().dense_index().predecessors().goals().run([0])
    }
}

impl Successors for Road {
    type State = i32;
    type Action = Move;

    fn successors(&self, &at: &i32) -> impl IntoIterator<Item = (Move, i32)> {
        moves(at, 1)
    }
}

impl Termination for Road {
    fn is_terminal(&self, &at: &i32) -> bool {
        at == 10
    }
}

impl StepCost for Road {
    type Cost = f64;

    fn step_cost(&self, &from: &i32, &action: &Move, _: &i32) -> f64 {
        (self.cost)(from, action)
    }
}

impl Heuristic for Road {
    fn estimate(&self, &at: &i32) -> f64 {
        (self.estimate)(at)
    }
}

impl DenseIndex for Road {
    fn index_bound(&self) -> usize {
        11
    }

    fn index(&self, &at: &i32) -> usize {
        (self.index)(at)
    }
}

impl Predecessors for Road {
    fn predecessors(&self, &at: &i32) -> impl IntoIterator<Item = (Move, i32)> {
        (self.predecessors)(at)
    }
}

impl Goals for Road {
    fn goals(&self) -> impl IntoIterator<Item = i32> {
        self.goals.iter().copied()
    }
}
