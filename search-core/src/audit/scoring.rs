//! How an audit adds up and compares steps, whatever the model's cost type.

use std::fmt;
use std::ops::{Add, Neg};

use crate::model::{Arithmetic, Cost, Sense, StepCost, Successors};

type StepScore<M> =
    fn(&M, &<M as Successors>::State, &<M as Successors>::Action, &<M as Successors>::State) -> Sum;

/// What each move adds to a path's score, and which scores are better.
pub struct Scoring<M: Successors> {
    pub step: StepScore<M>,
    pub sense: Sense,
    /// If the costs are not numbers, every step scores zero, and no check may compare scores.
    pub is_numeric: bool,
}

impl<M: Successors> Scoring<M> {
    /// Fewer moves are better.
    pub const MOVES: Self =
        Self { step: |_, _, _, _| Sum::of(1), sense: Sense::Minimize, is_numeric: true };

    pub fn of_costs(sense: Sense) -> Self
    where
        M: StepCost,
    {
        Self {
            step: |model, from, action, to| Sum::of(model.step_cost(from, action, to)),
            sense,
            is_numeric: M::Cost::IS_NUMBER,
        }
    }

    /// Turns a score into a *loss*, for which lower is always better, or a loss back into a score.
    pub fn loss(&self, score: Sum) -> Sum {
        match self.sense {
            Sense::Minimize => score,
            Sense::Maximize => -score,
        }
    }
}

/// A sum of costs, which may be too large for the model's cost type.
///
/// Integer costs are added up in `integer`, exactly, and float costs in `float`. A model has one
/// cost type, so the other field stays zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    integer: i128,
    float: f64,
    /// The rounding error to allow for one operation on this sum. It is proportional to the
    /// absolute values of the terms, and is zero for integers.
    pub rounding: f64,
}

impl Sum {
    pub fn of<C: Cost>(cost: C) -> Self {
        match cost.to_i128() {
            Some(integer) => Self { integer, ..Self::default() },
            None => {
                let float = cost.to_f64();
                Self { integer: 0, float, rounding: C::ROUNDING * float.abs() }
            }
        }
    }

    /// Whether this is less than `other`. A float must be less by more than `margin`.
    pub fn is_below(self, other: Self, margin: f64) -> bool {
        self.integer < other.integer || other.float - self.float > margin
    }

    pub fn min(self, other: Self) -> Self {
        if other.is_below(self, 0.0) { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        if self.is_below(other, 0.0) { other } else { self }
    }

    pub fn is_finite(self) -> bool {
        self.float.is_finite()
    }

    /// Whether the type `C` can hold this sum.
    pub fn fits<C: Cost>(self) -> bool {
        let [lowest, highest] = C::RANGE.map(Self::of);
        self.is_finite() && !self.is_below(lowest, 0.0) && !highest.is_below(self, 0.0)
    }
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            integer: self.integer + other.integer,
            float: self.float + other.float,
            rounding: self.rounding + other.rounding,
        }
    }
}

impl Neg for Sum {
    type Output = Self;

    fn neg(self) -> Self {
        Self { integer: -self.integer, float: -self.float, ..self }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.float == 0.0 { self.integer.fmt(f) } else { self.float.fmt(f) }
    }
}

/// Whether `updated`, which the model worked out from `before`, equals `fresh` up to rounding error.
pub fn is_right_update<C: Cost>(before: C, updated: C, fresh: C) -> bool {
    let margin = C::ROUNDING * before.to_f64().abs().max(fresh.to_f64().abs());
    updated == fresh || (updated.to_f64() - fresh.to_f64()).abs() < margin
}

/// Whether two costs are equal up to rounding error.
pub fn agree<C: Cost>(a: C, b: C) -> bool {
    if C::IS_NUMBER {
        is_right_update(a, a, b)
    } else {
        !a.is_clearly_below(b) && !b.is_clearly_below(a)
    }
}
