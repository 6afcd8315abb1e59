//! Finds a lookup past the end of a pattern database.
//!
//! Such a lookup gives 0, which is a valid estimate, so the result does not show the mistake. The
//! lookup also happens inside the model's own code, where an audit cannot watch it. So the table
//! leaves a note on the thread, and the audit reads that note after it has called the model.

use std::cell::Cell;

use super::fault::Fault;
use super::survey::{Inspection, InspectionOf, Survey};
use crate::model::Successors;

thread_local! {
    /// The latest index that was out of range, and the number of entries in its table.
    static OUT_OF_RANGE: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

#[cold]
#[inline(never)]
pub fn note_index_out_of_range(index: usize, entries: usize) {
    OUT_OF_RANGE.set(Some((index, entries)));
}

/// If `inspection` found no fault, looks for the nearest state for which `estimate` reads past the end
/// of a table. That is only a warning, so it must not hide an error.
pub fn with_lookups<M: Successors, T>(
    inspection: InspectionOf<M>,
    Survey { forward: space, .. }: &Survey<'_, M>,
    estimate: impl Fn(&M::State) -> T,
) -> InspectionOf<M> {
    // The inspection has estimated every state. If that left no note, none needs a second look.
    if OUT_OF_RANGE.take().is_none() || inspection.evidence.is_some() {
        return inspection;
    }
    let evidence = space.states().find_map(|(id, state)| {
        estimate(state);
        let (index, entries) = OUT_OF_RANGE.take()?;
        Some(space.at(id, Fault::LookupOutOfRange { index, entries }))
    });
    Inspection { evidence, ..inspection }
}
