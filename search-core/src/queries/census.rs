//! Counting states by depth.
//!
//! A census needs no paths, so it keeps no parents. It keeps only a set of the states that it has
//! seen, and the states of two layers.

use crate::algorithms::breadth_first::BreadthFirst;
use crate::audit::Audit;
use crate::engine::{Observer, Parts, Run, Symmetry, stop_reason};
use crate::model::{Error, Reason, Successors};
use crate::store::memory::{bytes_of, owned_bytes, vec_bytes};
use crate::store::{Seen, Store};

/// How many states lie at each depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Census {
    counts: Vec<u64>,
    stop_reason: Option<Reason>,
}

impl Census {
    /// The number of states at depth 0, 1, and so on. Each count is exact.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The limit that kept deeper layers from being counted, if one did.
    pub fn stop_reason(&self) -> Option<Reason> {
        self.stop_reason
    }
}

impl<M, T, O> Run<'_, BreadthFirst<M::State, M::Action, T>, M, O>
where
    M: Successors,
    T: Store<M>,
    O: Observer<M::State, M::Action>,
{
    /// Counts the reachable states by depth. With [`dense`](crate::Searcher::dense) it keeps one
    /// bit for each index, and the states of two layers.
    ///
    /// If the model has a [canonical form](Successors::canonical_form), this counts the states up
    /// to symmetry. Each class counts once, at the depth of its nearest state.
    ///
    /// ```
    /// use search_core::{Bfs, from_fn};
    ///
    /// let switches = from_fn(|&on: &u8| (0..4).map(move |switch| ((), on ^ 1 << switch)));
    ///
    /// assert_eq!(Bfs::new().start(&switches, [0]).census()?.counts(), [1, 4, 6, 4, 1]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a dense index is out of range, or its table too large.
    #[doc(alias("layer_sizes", "growth_function", "diameter"))]
    pub fn census(mut self) -> Result<Census, Error> {
        self.restart(|model| Audit::without_termination(model).store_without_dominance::<T>())?;
        let mut counts = Vec::new();
        let result = self.work(|parts| Self::count_layers(parts, &mut counts));
        Ok(Census { counts, stop_reason: stop_reason(result)? })
    }

    fn count_layers(
        Parts { model, starts, mut control, .. }: Parts<
            '_,
            BreadthFirst<M::State, M::Action, T>,
            M,
            O,
        >,
        counts: &mut Vec<u64>,
    ) -> Result<(), Error> {
        let mut seen = T::Seen::new(model)?;
        let (mut layer, mut next) = (Vec::new(), Vec::new());
        let (mut owned, mut widest) = (Owned::default(), 0);
        for start in starts {
            let start = Symmetry::Used.reduce(model, start.clone());
            if seen.insert(model, &start)? {
                owned.add(owned_bytes(model, &start));
                next.push(start);
            }
        }
        while !next.is_empty() {
            std::mem::swap(&mut layer, &mut next);
            next.clear();
            owned = Owned { layer: owned.next, next: 0, ..owned };
            widest = layer.len().max(widest);

            let depth = u32::try_from(counts.len()).map_err(|_| Error::CostOverflow)?;
            control.check_path(counts.len(), depth)?;
            counts.push(layer.len() as u64);
            for from in &layer {
                let bytes = |more| {
                    let layers = 2 * vec_bytes::<M::State>(widest.max(next.len() + more));
                    let in_set = if T::NUMBERING.is_none() { owned.all } else { 0 };
                    seen.bytes(more) + layers + bytes_of(counts) + in_set + owned.layer + owned.next
                };
                let mut moves = control.successors(model, from, depth, &bytes)?;
                while let Some((action, state)) =
                    moves.next_form(model, Symmetry::Used, &mut control)
                {
                    if seen.insert(model, &state)? {
                        owned.add(owned_bytes(model, &state));
                        next.push(state);
                    } else {
                        control.duplicate(from, &action, &state);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The heap memory that states own.
#[derive(Default)]
struct Owned {
    all: usize,
    layer: usize,
    next: usize,
}

impl Owned {
    #[inline]
    fn add(&mut self, bytes: usize) {
        self.all += bytes;
        self.next += bytes;
    }
}
