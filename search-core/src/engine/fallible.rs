//! Models that can fail.

use std::sync::OnceLock;

use crate::limits::Cancel;

/// Runs `search` on a model that can fail, as when it reads a file, and gives the model's first
/// error if there is one.
///
/// The model passes whatever can fail through the [`ErrorTrap`]. What a search returns after a
/// failure means nothing, so it is dropped. Any algorithm or query can run inside, and an audit.
///
/// ```
/// use std::num::ParseIntError;
/// use search_core::{Bfs, from_fn, try_search};
///
/// // Each page lists the pages that it links to.
/// let pages = ["1 2", "3", "four", "4", ""];
/// let links = |page: usize| -> Result<Vec<((), usize)>, ParseIntError> {
///     pages[page].split_whitespace().map(|link| Ok(((), link.parse()?))).collect()
/// };
/// let browse = |start| {
///     try_search(|trap| {
///         let site = from_fn(|&page: &usize| trap.moves(|| links(page))).with_goal(|&page| page == 4);
///         Bfs::new().cancel_on(trap.flag()).run(&site, start)
///     })
/// };
///
/// assert_eq!(browse(1)??.found().unwrap().states(), [1, 3, 4]);
/// assert_eq!(browse(0).unwrap_err().to_string(), "invalid digit found in string");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The first that the trap caught.
#[doc(alias("fallible", "try_successors", "try_from_fn"))]
pub fn try_search<T, E>(search: impl FnOnce(&ErrorTrap<E>) -> T) -> Result<T, E> {
    let trap = ErrorTrap { error: OnceLock::new(), flag: Cancel::new() };
    let result = search(&trap);
    trap.error.into_inner().map_or(Ok(result), Err)
}

/// Keeps a model's first error for [`try_search`]. A model that is a struct holds a reference to it.
#[derive(Debug)]
pub struct ErrorTrap<E> {
    error: OnceLock<E>,
    flag: Cancel,
}

impl<E> ErrorTrap<E> {
    /// The moves that `list` gives, or none if it or anything before it has failed.
    pub fn moves<I: IntoIterator>(
        &self,
        list: impl FnOnce() -> Result<I, E>,
    ) -> std::iter::Flatten<std::option::IntoIter<I>> {
        self.catch(list).into_iter().flatten()
    }

    /// What `work` gives, unless it fails: for a cost, an estimate or a goal test. After a failure,
    /// no further work is run.
    pub fn catch<T>(&self, work: impl FnOnce() -> Result<T, E>) -> Option<T> {
        if self.error.get().is_some() {
            return None;
        }
        work()
            .map_err(|error| {
                _ = self.error.set(error);
                self.flag.cancel();
            })
            .ok()
    }

    /// A flag that a failure sets. Give it to [`cancel_on`](crate::Searcher::cancel_on), and the
    /// search ends at once. Without it, the search first goes through the states that it has
    /// queued, and finds that none has a move.
    pub fn flag(&self) -> &Cancel {
        &self.flag
    }
}
