//! What counts towards [`max_memory`](crate::Searcher::max_memory).
//!
//! Sizes follow from lengths, not from capacities, so that where a search stops does not depend on
//! what its searcher did before.

use crate::model::{Error, Successors};

/// The bytes of a vector of `len` items that grows by doubling. One that is nearly full counts as
/// doubled, so that a search stops before the growth and not after it.
#[inline]
pub fn vec_bytes<T>(len: usize) -> usize {
    (len + len / 16).next_power_of_two() * size_of::<T>()
}

/// [`vec_bytes`] of these items.
#[inline]
pub fn bytes_of<T>(items: &[T]) -> usize {
    vec_bytes::<T>(items.len())
}

/// Empties `items`. A new vector gets 1 KiB, which allocators serve quickly. A small search would
/// otherwise spend a third of its time on growing its vectors step by step.
#[inline]
pub fn clear_with_room<T>(items: &mut Vec<T>) {
    items.clear();
    if items.capacity() == 0 {
        // A power of two, as `vec_bytes` expects.
        *items = Vec::with_capacity(1024 / size_of::<T>().next_power_of_two());
    }
}

/// The heap memory that `state` owns, with what a typical allocator adds to a block.
#[inline]
pub fn owned_bytes<M: Successors>(model: &M, state: &M::State) -> usize {
    match model.heap_size(state) {
        0 => 0,
        bytes => bytes.max(16).saturating_add(16),
    }
}

/// Gives `items` a capacity of at least `len`.
pub fn reserve_len<T>(items: &mut Vec<T>, len: usize) -> Result<(), Error> {
    items.try_reserve_exact(len.saturating_sub(items.len())).map_err(|_| Error::TableTooLarge)
}
