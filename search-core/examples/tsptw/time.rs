//! Decimal times, kept exact.
//!
//! In floats, 0.1 + 0.2 misses a window that closes at 0.3. So the model counts whole *ticks*, and
//! only the costs that the user sees are turned back into the file's units.

use std::fmt;
use std::hash::Hash;

use search_core::harness::serde::{Serialize, Serializer};
use search_core::harness::{Diagnostic, Scanner};
use search_core::{Dominance, Heuristic, StepCost, Successors, Termination};

use crate::model::{Tsptw, Visit};

const TICKS_PER_UNIT: u64 = 1_000_000_000;

/// With this limit, the ticks of the longest tour fit a `u64`.
const LONGEST_TIME: f64 = 10_000_000.0;

/// Reads a time that is no less than `least`, in ticks.
pub fn read_time(input: &mut Scanner<'_>, least: u64, name: &str) -> Result<u64, Diagnostic> {
    let word = input.word(name)?;
    let time = word.parse().ok().filter(|time| (0.0..=LONGEST_TIME).contains(time));
    let ticks = time.map(|time| (time * TICKS_PER_UNIT as f64).round() as u64);
    ticks.filter(|&ticks| ticks >= least).ok_or_else(|| {
        Diagnostic::expected(&format!("{name} from {} to {LONGEST_TIME}", Ticks(least)), word)
    })
}

fn in_units(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_UNIT as f64
}

/// A time that is written in the file's units, without a fraction if it is whole.
pub struct Ticks(pub u64);

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        in_units(self.0).fmt(f)
    }
}

impl Serialize for Ticks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % TICKS_PER_UNIT {
            0 => serializer.serialize_u64(self.0 / TICKS_PER_UNIT),
            _ => serializer.serialize_f64(in_units(self.0)),
        }
    }
}

/// The model with its costs in the file's units, so that a stopped search reports its bound in them.
pub struct InUnits<'a>(pub &'a Tsptw);

impl Successors for InUnits<'_> {
    type State = Visit;
    type Action = usize;

    fn successors(&self, from: &Visit) -> impl IntoIterator<Item = (usize, Visit)> {
        self.0.successors(from)
    }
}

impl Termination for InUnits<'_> {
    fn is_terminal(&self, visit: &Visit) -> bool {
        self.0.is_terminal(visit)
    }
}

impl StepCost for InUnits<'_> {
    type Cost = f64;

    fn step_cost(&self, from: &Visit, node: &usize, to: &Visit) -> f64 {
        in_units(self.0.step_cost(from, node, to))
    }
}

impl Heuristic for InUnits<'_> {
    fn estimate(&self, visit: &Visit) -> f64 {
        in_units(self.0.estimate(visit))
    }
}

impl Dominance for InUnits<'_> {
    fn key(&self, visit: &Visit) -> impl Hash + Eq {
        self.0.key(visit)
    }

    fn dominates(&self, visit: &Visit, other: &Visit) -> bool {
        self.0.dominates(visit, other)
    }
}
