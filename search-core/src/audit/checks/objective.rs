//! Scores can be added up, and bounds are optimistic.

use crate::audit::fault::Fault;
use crate::audit::finding::Evidence;
use crate::audit::optima::Optima;
use crate::audit::survey::{EvidenceOf, Inspection, InspectionOf, Survey};
use crate::model::{Arithmetic, Objective};

pub fn scores<M: Objective>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    // The score of the way on which the audit first met each state.
    let mut scores = vec![None; space.len()];
    space.roots().for_each(|(id, _)| scores[id.index()] = Some(M::Cost::ZERO));
    survey.conclude_forward(space.steps().find_map(|step| {
        let before = scores[step.from.index()]?;
        let gain = model.step_cost(space.state(step.from), &step.action, &step.state);
        let Ok(after) = before.signed_plus(gain) else {
            let fault = Fault::InvalidScore { before: before.to_string(), step: gain.to_string() };
            return Some(space.after(step, fault));
        };
        scores[space.find(&step.state)?.index()].get_or_insert(after);
        None
    }))
}

pub fn bound<M: Objective>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, rules, .. } = survey;
    let (optima, scoring, mut states) = (Optima::new(survey), &rules.scoring, 0);
    // Rounding is measured against whole paths, so 1e-16 at the end of one is as good as zero.
    let ways = space.states().filter_map(|(id, _)| optima.way(id));
    let scale = ways.map(|way| way.size).fold(0.0, f64::max);
    let evidence = space.states().find_map(|(id, state)| {
        let bound = model.score_bound(state)?;
        if !bound.to_f64().is_finite() {
            return Some(space.at(id, Fault::InvalidBound { bound: bound.to_string() }));
        }
        let way = optima.way(id)?;
        states += 1;
        let slack = scoring.rounding * (way.moves + 1) as f64 * scale;
        (way.loss + slack < scoring.loss(bound.to_f64())).then(|| {
            let (bound, score) = (bound.to_string(), scoring.loss(way.loss).to_string());
            space.at(id, Fault::BoundBeaten { bound, score, onward: optima.actions(survey, id) })
        })
    });
    let inspection = survey.conclude_forward(Evidence::nearer(evidence, wrong_update(survey)));
    let is_exhaustive = inspection.is_exhaustive && (states == 0 || optima.are_all_exact());
    Inspection { states, is_exhaustive, ..inspection }
}

/// The nearest move after which an updated bound is not the fresh one, rounding aside.
fn wrong_update<M: Objective>(survey: &Survey<'_, M>) -> Option<EvidenceOf<M>> {
    let Survey { model, forward: space, .. } = survey;
    space.steps().find_map(|step| {
        let from = space.state(step.from);
        let before = model.score_bound(from)?;
        let updated = model.score_bound_after(from, &step.action, before)?;
        let fresh = model.score_bound(&step.state);
        let slack = M::Cost::ROUNDING * before.to_f64().abs().max(updated.to_f64().abs());
        let agrees =
            |fresh: M::Cost| fresh == updated || (fresh.to_f64() - updated.to_f64()).abs() < slack;
        (!fresh.is_some_and(agrees)).then(|| {
            let fresh = fresh.map_or("none".into(), |fresh| fresh.to_string());
            space.after(step, Fault::BoundDiffers { updated: updated.to_string(), fresh })
        })
    })
}
