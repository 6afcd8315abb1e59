//! `(0..N).filter_map(item)`, with a copy of the caller's loop body for each of the first few places.
//!
//! A search on a grid spends most of its time on branches that the processor has guessed wrong. It
//! guesses much better if each direction has branches of its own, as in code written by hand. The
//! compiler does not unroll a loop as large as a search's by itself.

pub struct Unrolled<F, const N: usize> {
    item: F,
    /// The next place to try.
    place: usize,
}

impl<F, const N: usize> Unrolled<F, N> {
    #[inline(always)]
    pub fn new(item: F) -> Self {
        Self { item, place: 0 }
    }
}

impl<T, F: Fn(usize) -> Option<T>, const N: usize> Iterator for Unrolled<F, N> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        while self.place < N {
            self.place += 1;
            if let Some(item) = (self.item)(self.place - 1) {
                return Some(item);
            }
        }
        None
    }

    /// This is the loop that a search runs. `try_fold` cannot be overridden in stable Rust.
    #[inline(always)]
    fn find_map<B, G: FnMut(T) -> Option<B>>(&mut self, mut body: G) -> Option<B> {
        macro_rules! try_places {
            ($($place:literal)*) => {$(
                if self.place == $place && $place < N {
                    self.place += 1;
                    if let Some(item) = (self.item)($place) && let Some(found) = body(item) {
                        return Some(found);
                    }
                }
            )*};
        }
        try_places!(0 1 2 3);
        loop {
            if let Some(found) = body(self.next()?) {
                return Some(found);
            }
        }
    }
}
