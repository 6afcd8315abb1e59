//! Takes over a search, and analyses its model instead.

use std::fmt::Debug;

use super::findings::{Findings, Refusal};
use super::measure::{measure, measure_integers};
use super::space::Numbered;
use crate::audit::Rulebook;
use crate::engine::Subject;
use crate::limits::Allowance;
use crate::model::{Cost, Error, Sense, State};

#[derive(Debug, Default)]
pub struct Analyst {
    /// What is left of the case's budget.
    pub allowance: Option<Allowance>,
    /// `None` until the case has started a search for a path.
    pub result: Option<Result<Findings, Refusal>>,
}

impl Analyst {
    pub fn inspect<S: State + Debug, A: Debug, C: Cost>(
        &mut self,
        rules: &dyn Rulebook<S, A>,
        subject: Subject<'_, S, C>,
    ) -> Result<(), Error> {
        if subject.seeks_path && self.result.is_none() {
            self.result = Some(analyze::<S, A, C>(rules, subject.starts, self.allowance));
        }
        // The case's answer is not wanted, so end its `solve` as soon as possible.
        if self.result.is_some() { Err(Error::Analyzed) } else { Ok(()) }
    }
}

fn analyze<S: State + Debug, A: Debug, C: Cost>(
    rules: &dyn Rulebook<S, A>,
    starts: &[S],
    allowance: Option<Allowance>,
) -> Result<Findings, Refusal> {
    if rules.sense() == Sense::Maximize {
        return Err(Refusal::Maximizes);
    } else if !C::IS_STRICT {
        return Err(Refusal::CostNotStrict);
    } else if rules.skips_states() {
        return Err(Refusal::SkipsStates);
    } else if !rules.knows_goals() {
        return Err(Refusal::UnknownRules);
    }
    let cost = |from: &S, action: &A, to: &S| {
        let mut cost = None::<C>;
        rules.step_cost(from, action, to, &mut cost);
        cost.ok_or(Refusal::UnknownRules)
    };
    // All integer costs share one instance of the code, which is compiled with the library.
    if const { C::IS_NUMBER && C::ROUNDING == 0.0 } {
        let widened = |from: &S, action: &A, to: &S| {
            let cost = cost(from, action, to)?.to_i128().and_then(|cost| u64::try_from(cost).ok());
            cost.ok_or(Refusal::Failed(Error::NegativeCost))
        };
        measure_integers(&mut Numbered::new(rules, starts, &widened)?, allowance)
    } else {
        measure(&mut Numbered::new(rules, starts, &cost)?, allowance)
    }
}
