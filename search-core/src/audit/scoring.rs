//! How an audit adds up and compares steps, whatever the model's cost type.

use std::fmt;
use std::ops::{Add, Neg};

use super::rounding::Rounding;
use crate::model::{Arithmetic, Cost, Sense, StepCost, Successors, Sum};

type StepScore<M> = fn(
    &M,
    &<M as Successors>::State,
    &<M as Successors>::Action,
    &<M as Successors>::State,
) -> Tally;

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
        Self { step: |_, _, _, _| Tally::of(1), sense: Sense::Minimize, is_numeric: true };

    pub fn of_costs(sense: Sense) -> Self
    where
        M: StepCost,
    {
        Self {
            step: |model, from, action, to| Tally::of(model.step_cost(from, action, to)),
            sense,
            is_numeric: M::Cost::IS_NUMBER,
        }
    }

    /// Turns a score into a *loss*, for which lower is always better, or a loss back into a score.
    pub fn loss(&self, score: Tally) -> Tally {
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
pub struct Tally {
    integer: i128,
    float: Sum<f64>,
    pub rounding: Rounding,
}

impl Tally {
    pub fn of<C: Cost>(cost: C) -> Self {
        match cost.to_i128() {
            Some(integer) => Self { integer, ..Self::default() },
            None => {
                Self { integer: 0, float: Sum::of(cost.to_f64()), rounding: Rounding::of(cost) }
            }
        }
    }

    /// Whether this is less than `other`. A float must be less by more than `margin`.
    pub fn is_below(self, other: Self, margin: f64) -> bool {
        self.integer < other.integer || other.float.value() - self.float.value() > margin
    }

    /// Whether this is less than `other` by more than the rounding of their terms can explain.
    pub fn is_clearly_below(self, other: Self) -> bool {
        self.is_below(other, self.rounding.of_terms().max(other.rounding.of_terms()))
    }

    pub fn min(self, other: Self) -> Self {
        if other.is_below(self, 0.0) { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        if self.is_below(other, 0.0) { other } else { self }
    }

    pub fn is_finite(self) -> bool {
        self.float.value().is_finite()
    }

    /// Whether the type `C` can hold this sum.
    pub fn fits<C: Cost>(self) -> bool {
        let [lowest, highest] = C::RANGE.map(Self::of);
        self.is_finite() && !self.is_below(lowest, 0.0) && !highest.is_below(self, 0.0)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let infinite = || Sum::of(self.float.value() + other.float.value());
        Self {
            integer: self.integer + other.integer,
            float: self.float.plus_or_beyond(other.float).ok().flatten().unwrap_or_else(infinite),
            rounding: self.rounding + other.rounding,
        }
    }
}

impl Neg for Tally {
    type Output = Self;

    fn neg(self) -> Self {
        // What rounding took from the value is negated too.
        let rounded = Sum::of(-self.float.value());
        let float = self.float.plus(rounded.value()).and_then(|rest| rounded.plus(-rest.value()));
        Self { integer: -self.integer, float: float.unwrap_or(rounded), ..self }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let float = self.float.value();
        if float == 0.0 { self.integer.fmt(f) } else { float.fmt(f) }
    }
}
