//! What counts towards [`max_memory`](crate::Searcher::max_memory).
//!
//! Each container knows its own size, and counts the doubling that it is about to make. So a search
//! stops before the growth that would pass its limit, and not after it. Sizes follow from lengths, not
//! from capacities, so that where a search stops does not depend on what its searcher did before.

use crate::model::{Error, Successors};

/// The memory that a search holds. It is asked for only under a memory limit.
pub trait Footprint {
    /// The bytes in use, including the [heap](Successors::heap_size) of the states, and including the
    /// growth that the next few states may cause.
    fn bytes(&self) -> usize;
}

impl<T> Footprint for Vec<T> {
    fn bytes(&self) -> usize {
        vec_bytes::<T>(self.len())
    }
}

impl Footprint for () {
    fn bytes(&self) -> usize {
        0
    }
}

/// That many bytes.
impl Footprint for usize {
    fn bytes(&self) -> usize {
        *self
    }
}

impl<T: Footprint> Footprint for &T {
    fn bytes(&self) -> usize {
        T::bytes(self)
    }
}

impl<A: Footprint, B: Footprint> Footprint for (A, B) {
    fn bytes(&self) -> usize {
        self.0.bytes().saturating_add(self.1.bytes())
    }
}

/// The bytes of a vector of `len` items that grows by doubling. One that is nearly full counts as doubled.
#[inline]
pub fn vec_bytes<T>(len: usize) -> usize {
    (len + len / 16 + 1).next_power_of_two() * size_of::<T>()
}

/// The heap memory that `state` owns, with what a typical allocator adds to a block.
#[inline]
pub fn owned_bytes<M: Successors>(model: &M, state: &M::State) -> usize {
    match model.heap_size(state) {
        0 => 0,
        bytes => bytes.max(16).saturating_add(16),
    }
}

/// The heap memory of the states in a container.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heap(pub usize);

impl Heap {
    #[inline(always)]
    pub fn add<M: Successors>(&mut self, model: &M, state: &M::State) {
        self.0 = self.0.saturating_add(owned_bytes(model, state));
    }

    #[inline(always)]
    pub fn remove<M: Successors>(&mut self, model: &M, state: &M::State) {
        self.0 = self.0.saturating_sub(owned_bytes(model, state));
    }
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

/// Gives `items` a capacity of at least `len`.
pub fn reserve_len<T>(items: &mut Vec<T>, len: usize) -> Result<(), Error> {
    items.try_reserve_exact(len.saturating_sub(items.len())).map_err(|_| Error::TableTooLarge)
}
