//! Models that can fail.

use std::cell::Cell;
use std::sync::OnceLock;

use crate::limits::Cancel;

/// Runs `search` on a model that can fail, as when it reads a file, and gives the model's first
/// error if there is one.
///
/// The model passes whatever can fail through the [`ErrorTrap`]. What a search returns after a
/// failure means nothing, so it is dropped. Any algorithm, query or audit can run inside.
///
/// A parallel search also looks at states that the serial search would never reach. A failure in
/// such a state is ignored, provided that the model calls the trap on the thread that called the
/// model.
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
/// The first error that the trap caught.
#[doc(alias("fallible", "try_successors", "try_from_fn"))]
pub fn try_search<T, E>(search: impl FnOnce(&ErrorTrap<E>) -> T) -> Result<T, E> {
    let trap = ErrorTrap { error: OnceLock::new(), flag: Cancel::new() };
    let result = in_mode(Mode::Certain, || search(&trap));
    trap.error.into_inner().map_or(Ok(result), Err)
}

/// Keeps a model's first error for [`try_search`]. A model that is a struct holds a reference to it.
#[derive(Debug)]
pub struct ErrorTrap<E> {
    error: OnceLock<E>,
    flag: Cancel,
}

impl<E> ErrorTrap<E> {
    /// The moves that `list` gives. There are no moves if `list` fails, or if the trap already
    /// holds an error.
    pub fn moves<I: IntoIterator>(
        &self,
        list: impl FnOnce() -> Result<I, E>,
    ) -> std::iter::Flatten<std::option::IntoIter<I>> {
        self.catch(list).into_iter().flatten()
    }

    /// Gives the result of `work`, or `None` if it fails. Use it for a cost, an estimate or a goal
    /// test. After a failure, the trap runs no further work.
    pub fn catch<T>(&self, work: impl FnOnce() -> Result<T, E>) -> Option<T> {
        if self.error.get().is_some() {
            return None;
        }
        work()
            .map_err(|error| match MODE.get() {
                Mode::Certain => {
                    _ = self.error.set(error);
                    self.flag.cancel();
                }
                Mode::Speculative | Mode::Spoiled => MODE.set(Mode::Spoiled),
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

/// Whether the search that this thread is working on is sure to need the work.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Certain,
    /// The thread works ahead for a parallel search, which may end before it needs the results.
    Speculative,
    /// The model has failed in speculative work.
    Spoiled,
}

// The search has no reference to the trap, so it tells the trap the mode through a thread-local.
thread_local!(static MODE: Cell<Mode> = const { Cell::new(Mode::Certain) });

/// Runs `work`, whose results a parallel search may never need. A trap keeps no error from it.
///
/// `work` gets a function that tells whether the model has failed. If so, it must discard what it
/// has found since the last call. The serial search then does that part itself, if it gets there.
pub fn speculate<T>(work: impl FnOnce(fn() -> bool) -> T) -> T {
    in_mode(Mode::Speculative, || work(|| MODE.get() == Mode::Spoiled))
}

fn in_mode<T>(mode: Mode, work: impl FnOnce() -> T) -> T {
    /// Puts the outer mode back, also after a panic.
    struct Restore(Mode);

    impl Drop for Restore {
        fn drop(&mut self) {
            MODE.set(self.0);
        }
    }

    let _restore = Restore(MODE.replace(mode));
    work()
}
