//! What a search asks of a position.

use std::hash::Hash;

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
