//! What a search asks of a position.

use std::collections::HashSet;
use std::hash::Hash;

use foldhash::fast::FixedState;

/// A position in a search space. Every `Clone + Eq + Hash` type is one.
///
/// Equal states must have the same future, since a search visits only one of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a state: it must be `Clone + Eq + Hash`",
    note = "if it was inferred from a closure, name the state's type there: `|word: &String|`"
)]
pub trait State: Clone + Eq + Hash {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Eq + Hash> State for T {}

/// Each of the `starts` once. A start that is given twice must not have its paths counted twice.
pub(crate) fn distinct<S: State>(starts: &[S]) -> impl Iterator<Item = &S> {
    let mut seen = HashSet::with_hasher(FixedState::default());
    starts.iter().filter(move |&start| starts.len() == 1 || seen.insert(start))
}
