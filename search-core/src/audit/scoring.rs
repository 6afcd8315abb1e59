//! How an audit compares paths, whatever the model's type of cost.

use crate::model::{Arithmetic, Sense, StepCost, Successors};

type StepScore<M> =
    fn(&M, &<M as Successors>::State, &<M as Successors>::Action, &<M as Successors>::State) -> f64;

pub struct Scoring<M: Successors> {
    pub step: StepScore<M>,
    pub sense: Sense,
    /// The share of a sum that each addition may lose.
    pub rounding: f64,
}

impl<M: Successors> Scoring<M> {
    pub const MOVES: Self = Self { step: |_, _, _, _| 1.0, sense: Sense::Minimize, rounding: 0.0 };

    pub fn of_costs(sense: Sense) -> Self
    where
        M: StepCost,
    {
        Self {
            step: |model, from, action, to| model.step_cost(from, action, to).to_f64(),
            sense,
            // Integers beyond 2⁵³ are rounded too.
            rounding: M::Cost::ROUNDING.max(f64::EPSILON),
        }
    }

    /// Turns a score into a loss, which is better if lower, or a loss back into a score.
    pub fn loss(&self, score: f64) -> f64 {
        match self.sense {
            Sense::Minimize => score,
            Sense::Maximize => 0.0 - score,
        }
    }
}
