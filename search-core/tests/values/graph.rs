//! Small seeded random graphs, and brute force on them.

use search_core::{DenseIndex, StepCost, Successors, Termination};

#[derive(Debug)]
pub struct Graph {
    /// Each state's moves: a weight, and the target. Two moves may have the same target.
    pub moves: Vec<Vec<(i32, usize)>>,
    pub goals: Vec<bool>,
    pub dead_ends_are_goals: bool,
}

pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 32) as usize % bound
    }
}

impl Graph {
    /// Half of the graphs have no cycle.
    pub fn samples() -> impl Iterator<Item = Self> {
        (0..600).map(|seed| Self::random(&mut Dice::new(seed), seed % 2 == 0))
    }

    fn random(dice: &mut Dice, is_acyclic: bool) -> Self {
        let len = 2 + dice.below(6);
        let mut moves = vec![Vec::new(); len];
        for _ in 0..dice.below(3 * len) {
            let (a, b, weight) = (dice.below(len), dice.below(len), dice.below(5) as i32 - 2);
            if !is_acyclic {
                moves[a].push((weight, b));
            } else if a != b {
                moves[a.min(b)].push((weight, a.max(b)));
            }
        }
        let goals = (0..len).map(|_| dice.below(4) == 0).collect();
        Self { moves, goals, dead_ends_are_goals: dice.below(3) == 0 }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn is_goal(&self, state: usize) -> bool {
        self.goals[state] || self.dead_ends_are_goals && self.moves[state].is_empty()
    }

    pub fn is_end(&self, state: usize) -> bool {
        self.goals[state] || self.moves[state].is_empty()
    }

    /// The states of every path from `start` of at most `moves` moves, in the order of the moves.
    pub fn walks(&self, start: usize, moves: usize, through_goals: bool) -> Vec<Vec<usize>> {
        let mut walks = vec![vec![start]];
        if moves > 0 && (through_goals || !self.goals[start]) {
            for &(_, next) in &self.moves[start] {
                let rests = self.walks(next, moves - 1, through_goals);
                walks.extend(rests.into_iter().map(|rest| [vec![start], rest].concat()));
            }
        }
        walks
    }
}

pub fn is_simple(walk: &[usize]) -> bool {
    (0..walk.len()).all(|place| !walk[..place].contains(&walk[place]))
}

impl Successors for Graph {
    type State = usize;
    type Action = i32;

    fn successors(&self, &state: &usize) -> impl IntoIterator<Item = (i32, usize)> {
        self.moves[state].iter().copied()
    }
}

impl Termination for Graph {
    fn is_terminal(&self, &state: &usize) -> bool {
        self.goals[state]
    }

    fn dead_ends_are_terminal(&self) -> bool {
        self.dead_ends_are_goals
    }
}

/// Two moves in five cost nothing.
impl StepCost for Graph {
    type Cost = u32;

    fn step_cost(&self, _: &usize, &weight: &i32, _: &usize) -> u32 {
        (2 * weight + 1).max(0) as u32
    }
}

impl DenseIndex for Graph {
    fn index_bound(&self) -> usize {
        self.len()
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }
}
