//! A cost that is not a plain number obeys the laws of [`CustomCost`](crate::CustomCost).
//!
//! The laws are about all values of the type. They are tested on a sample of those that matter: zero,
//! the costs of the model's moves, and the costs of two such moves together.

use std::collections::BTreeSet;

use crate::audit::fault::Fault;
use crate::audit::rounding::Leeway;
use crate::audit::survey::{EvidenceOf, Survey};
use crate::model::{Arithmetic, Cost, Error, StepCost, Sum};

/// How many costs of moves are sampled, and how many costs of two moves. Every triple is tested.
const SAMPLES: usize = 32;

pub fn broken_law<M: StepCost>(survey: &Survey<'_, M>) -> Option<EvidenceOf<M>> {
    let Survey { model, forward: space, .. } = survey;
    if M::Cost::IS_NUMBER {
        return None;
    }
    let costs = space
        .steps()
        .map(|step| model.step_cost(space.state(step.from), &step.action, &step.state));
    let moves = spread(costs.filter(is_comparable));
    let pairs = moves.iter().flat_map(|a| moves.iter().filter_map(|&b| a.plus(b).ok()));
    let samples =
        [vec![M::Cost::ZERO], moves.clone(), spread(pairs.filter(is_comparable))].concat();
    let example = counterexample(&samples)?;
    Some(space.at(space.roots().next()?.0, Fault::BrokenLaw { example }))
}

/// A pair that a search refuses as a whole is still tested, so that the report can show why.
fn is_comparable<C: Cost>(cost: &C) -> bool {
    matches!(cost.checked(), Ok(_) | Err(Error::CostNotStrict)) && cost.partial_cmp(cost).is_some()
}

/// Up to `SAMPLES` distinct costs, taken evenly from the least to the greatest.
fn spread<C: Cost>(costs: impl Iterator<Item = C>) -> Vec<C> {
    // Inserting one by one keeps the memory to the distinct costs.
    let mut distinct = BTreeSet::new();
    distinct.extend(costs.map(Sum::of));
    let stride = distinct.len().div_ceil(SAMPLES).max(1);
    distinct.into_iter().step_by(stride).map(|key| key.value()).collect()
}

fn counterexample<C: Cost>(samples: &[C]) -> Option<String> {
    let (zero, default) = (C::ZERO, C::default());
    if zero != default {
        return Some(format!("`ZERO` is {zero}, but the default is {default}"));
    }
    let pairs = || samples.iter().flat_map(|&a| samples.iter().map(move |&b| (a, b)));
    let triples = || pairs().flat_map(|(a, b)| samples.iter().map(move |&c| (a, b, c)));
    let refused = || {
        let is_refused = zero.checked() == Err(Error::CostNotStrict);
        is_refused.then(|| "the first part of the pair is not a strict cost".to_owned())
    };
    (samples.iter().find_map(|&a| identity(a)))
        .or_else(|| pairs().find_map(|(a, b)| commutativity(a, b)))
        .or_else(|| triples().find_map(|(a, b, c)| monotonicity(a, b, c)))
        .or_else(|| triples().find_map(|(a, b, c)| associativity(a, b, c)))
        .or_else(refused)
}

fn identity<C: Cost>(a: C) -> Option<String> {
    let sum = C::ZERO.plus(a).ok()?;
    (sum != a).then(|| format!("combining zero with {a} gives {sum}"))
}

fn commutativity<C: Cost>(a: C, b: C) -> Option<String> {
    let (ab, ba) = (a.plus(b).ok()?, b.plus(a).ok()?);
    (ab != ba).then(|| format!("{a} and then {b} cost {ab}, but in the other order they cost {ba}"))
}

fn monotonicity<C: Cost>(a: C, b: C, c: C) -> Option<String> {
    let (ac, bc) = (a.plus(c).ok()?, b.plus(c).ok()?);
    // With floats, a large `c` rounds away a small difference.
    if !Leeway::OF_FORMULA.is_below(a, b, c) {
        None
    } else if bc.is_clearly_below(ac) {
        Some(format!("{a} is less than {b}, but after a further {c}, {ac} is more than {bc}"))
    } else if C::IS_STRICT && ac == bc {
        Some(format!(
            "{a} is less than {b}, but after a further {c} both are {ac}, despite `IS_STRICT`"
        ))
    } else {
        None
    }
}

/// Sums of floats break this law by rounding alone, and a custom cost may hold floats. So the two
/// results must differ by at least one of the three costs.
fn associativity<C: Cost>(a: C, b: C, c: C) -> Option<String> {
    let (left, right) = (a.plus(b).ok()?.plus(c).ok()?, a.plus(b.plus(c).ok()?).ok()?);
    let (low, high) = if left < right { (left, right) } else { (right, left) };
    let exceeds_by = |step: C| low.plus(step).is_ok_and(|raised| low < raised && raised <= high);
    (low.is_clearly_below(high) && [a, b, c].into_iter().any(exceeds_by))
        .then(|| format!("{a}, {b} and {c} cost {left} or {right}, depending on their grouping"))
}
