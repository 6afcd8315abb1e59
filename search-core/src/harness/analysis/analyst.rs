//! Takes over a search, and analyses its model instead.

use std::fmt::Debug;

use super::findings::{Findings, Refusal};
use super::measure::{measure, measure_integers};
use super::space::Numbered;
use crate::audit::Audit;
use crate::engine::Subject;
use crate::limits::Allowance;
use crate::model::{Cost, Error, Sense, Successors};

#[derive(Debug, Default)]
pub struct Analyst {
    /// What is left of the case's budget.
    pub allowance: Option<Allowance>,
    /// `None` until the case has started a search for a path.
    pub result: Option<Result<Findings, Refusal>>,
}

impl Analyst {
    pub fn inspect<M: Successors<State: Debug, Action: Debug>, C: Cost>(
        &mut self,
        checks: &Audit<'_, M>,
        subject: Subject<'_, M::State, C>,
    ) -> Result<(), Error> {
        if subject.seeks_path && self.result.is_none() {
            self.result = Some(analyze::<M, C>(checks, subject.starts, self.allowance));
        }
        // The case's answer is not wanted, so end its `solve` as soon as possible.
        if self.result.is_some() { Err(Error::Analyzed) } else { Ok(()) }
    }
}

fn analyze<M: Successors<State: Debug, Action: Debug>, C: Cost>(
    checks: &Audit<'_, M>,
    starts: &[M::State],
    allowance: Option<Allowance>,
) -> Result<Findings, Refusal> {
    let (model, terms) = (checks.model, &checks.rules.terms);
    if checks.rules.scoring.sense == Sense::Maximize {
        return Err(Refusal::Maximizes);
    } else if !C::IS_STRICT {
        return Err(Refusal::CostNotStrict);
    } else if model.skips_states() {
        return Err(Refusal::SkipsStates);
    } else if terms.is_terminal.is_none() {
        return Err(Refusal::UnknownRules);
    }
    let cost = |from: &_, action: &_, to: &_| {
        terms.cost::<C>(model, from, action, to).ok_or(Refusal::UnknownRules)
    };
    // All integer costs share one instance of the code, which is compiled with the library.
    if const { C::IS_NUMBER && C::ROUNDING == 0.0 } {
        let widened = |from: &_, action: &_, to: &_| {
            let cost = cost(from, action, to)?.to_i128().and_then(|cost| u64::try_from(cost).ok());
            cost.ok_or(Refusal::Failed(Error::NegativeCost))
        };
        measure_integers(&mut Numbered::new(model, terms, starts, &widened)?, allowance)
    } else {
        measure(&mut Numbered::new(model, terms, starts, &cost)?, allowance)
    }
}
