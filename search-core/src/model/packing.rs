//! States as short keys, which a compact search can sort and compress.

use super::key::Key;
use super::problem::Successors;

/// A way to turn a state into a short key and back, for [`Bfs::compact`](crate::Bfs::compact).
///
/// Keys are kept sorted, and each is stored as its difference from a neighbour. So they take the least
/// memory if they leave few gaps, and if the parts of a state that change most often come last: in the
/// lowest bits of a number, or at the end of an array.
#[diagnostic::on_unimplemented(
    message = "a compact search keeps states as keys, and `{Self}` does not implement `Packing`",
    note = "implement `Packing`, or call `.with_packing(..)` on a model made from closures"
)]
pub trait Packing: Successors {
    /// A `u32`, a `u64`, a `u128` or an array of bytes.
    type Key: Key;

    /// The key of `state`. Two states must have the same key exactly if they are equal. A search
    /// unpacks each key again, and gives [`Error::LossyPacking`](crate::Error::LossyPacking) if that is another state.
    fn pack(&self, state: &Self::State) -> Self::Key;

    /// The state that was packed into `key`.
    fn unpack(&self, key: Self::Key) -> Self::State;

    /// Whether every move can be taken back by one move. A move can then lead only to the layer before,
    /// the same layer or the next one, so a compact search need not look at older layers.
    ///
    /// If this is promised falsely, a census counts states twice, and may never end. An
    /// [audit](crate::audit::Check::Reversibility) checks the promise.
    #[doc(alias = "undirected")]
    fn is_reversible(&self) -> bool {
        false
    }
}
