//! Why a search could not give its answer.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fmt, io};

/// A fault that makes a search's result meaningless. Release builds detect these faults too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A sum of costs does not fit the cost type, or a float cost is infinite.
    CostOverflow,
    /// A step cost, an estimate or a weight is below zero.
    NegativeCost,
    /// A step cost, an estimate, a weight or a cost limit is NaN.
    NanCost,
    /// There are more paths than the type of the count can hold.
    CountOverflow,
    /// [`DenseIndex::index`](crate::DenseIndex::index) returned an index outside the declared range.
    IndexOutOfRange {
        /// What the model returned.
        index: usize,
        /// What every index must be below.
        bound: usize,
    },
    /// The function that turns an index back into a state gave a state with another index.
    IndexMismatch {
        /// What the function was given.
        index: usize,
        /// The index of the state that it returned.
        found: usize,
    },
    /// A table needs more memory than there is, or more than 2³¹ entries.
    TableTooLarge,
    /// Going round a cycle improves the score, so no path is the best.
    ImprovingCycle,
    /// The harness's `audit` command found a fault in the model, and so did not run the search.
    FailedAudit,
    /// The harness's `analyze` command has taken over the search, and needs no answer.
    Analyzed,
    /// A limit ended a query, such as a count or a list of paths, before it was complete. A search for
    /// one path never returns this error: it gives [`Outcome::Stopped`](crate::Outcome::Stopped).
    Stopped(Reason),
    /// A state's value in a [fold](crate::Run::fold) depends on itself.
    /// [`FoldError`](crate::FoldError) has the cycle.
    Cycle,
    /// The algorithm needs costs that are floats, or integers of up to 64 bits.
    CostNotNumeric,
    /// A list of paths, or the first part of a [`Lexicographic`](crate::Lexicographic) pair, needs
    /// a cost that is [strict](crate::CustomCost::IS_STRICT).
    CostNotStrict,
    /// A path could not be replayed from the real start, because a state and its
    /// [canonical form](crate::Successors::canonical_form) differ in their moves or in being goals.
    FalseSymmetry,
    /// A path could not be replayed in the model. Either the model's moves changed during the search,
    /// or its `Eq`, dense index, packing or predecessors are wrong. An [audit](crate::audit) tells which.
    MissingMove,
    /// A start is not a [valid](crate::Successors::is_valid) state, as when it lies outside a grid.
    InvalidStart,
    /// The question is about the number of moves or about every path, but the model
    /// [skips states](crate::Successors::skips_states).
    SkippedStates,
    /// A state was [packed](crate::Packing) into a key that unpacks to another state.
    LossyPacking,
    /// A search could not write or read its [files](crate::Searcher::spill_to), as when the disk is full.
    Spill(&'static SpillError),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CostOverflow => f.write_str("a cost is too large for its type"),
            Self::NegativeCost => f.write_str("a cost is negative"),
            Self::NanCost => f.write_str("a cost is NaN"),
            Self::CountOverflow => f.write_str("there are too many paths to count"),
            Self::IndexOutOfRange { index, bound } => {
                write!(f, "a state has the dense index {index}, which is not below {bound}")
            }
            Self::IndexMismatch { index, found } => {
                write!(f, "the index {index} was turned into a state whose index is {found}")
            }
            Self::TableTooLarge => f.write_str("the table of states is too large"),
            Self::ImprovingCycle => f.write_str("a cycle improves the score without end"),
            Self::Cycle => f.write_str("a state's value depends on itself"),
            Self::FailedAudit => f.write_str("the model failed its audit"),
            Self::Analyzed => f.write_str("the search was analysed, and not run"),
            Self::CostNotNumeric => {
                f.write_str("this algorithm needs costs that are floats, or integers of up to 64 bits")
            }
            Self::CostNotStrict => f.write_str(
                "a list of paths, or the first part of a pair, needs a strict cost such as an exact sum",
            ),
            Self::FalseSymmetry => f.write_str("the canonical form changes the moves or the goals"),
            Self::MissingMove => {
                f.write_str("a path could not be replayed in the model; run an audit to see why")
            }
            Self::InvalidStart => f.write_str("a start lies outside the model's space"),
            Self::SkippedStates => f.write_str(
                "the model skips states, so it cannot count moves or list paths; use Dijkstra or A*, or the whole model",
            ),
            Self::LossyPacking => {
                f.write_str("a state's key unpacks to another state; run an audit to see which")
            }
            Self::Spill(cause) => cause.fmt(f),
            Self::Stopped(reason) => reason.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// The cause of an [`Error::Spill`].
#[derive(Debug, PartialEq, Eq)]
pub struct SpillError {
    folder: PathBuf,
    kind: io::ErrorKind,
    message: String,
}

impl SpillError {
    /// The folder that the search was [given](crate::Searcher::spill_to).
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What went wrong, such as [`StorageFull`](io::ErrorKind::StorageFull).
    pub fn kind(&self) -> io::ErrorKind {
        self.kind
    }

    /// An [`Error`] is `Copy`, because it passes through every hot loop. So it cannot own a path, and each
    /// distinct failure is kept until the process ends.
    pub(crate) fn of(folder: &Path, cause: &io::Error) -> Error {
        static KNOWN: Mutex<Vec<&'static SpillError>> = Mutex::new(Vec::new());
        // `tempfile` may add the random name that it tried, which says nothing to a user.
        let message = cause.to_string().split(" at path ").take(1).collect();
        let error = Self { folder: folder.into(), kind: cause.kind(), message };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        Error::Spill(known.iter().copied().find(|&other| *other == error).unwrap_or_else(|| {
            let error = &*Box::leak(Box::new(error));
            known.push(error);
            error
        }))
    }
}

impl fmt::Display for SpillError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot keep states in the folder {:?}: {}", self.folder, self.message)
    }
}

/// Why a search stopped before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
// In a `Result`, a reason shares its bytes with a state. If it were one byte, the compiler would take
// every state apart to get at that byte, which slows a search on a grid by a tenth.
#[repr(usize)]
pub enum Reason {
    /// It expanded [`max_states`](crate::Searcher::max_states) states.
    States,
    /// Every path left to try is longer than [`max_depth`](crate::Searcher::max_depth).
    Depth,
    /// Every path left to try costs more than [`max_cost`](crate::Searcher::max_cost).
    Cost,
    /// Its [`timeout`](crate::Searcher::timeout) passed.
    Time,
    /// Its memory reached [`max_memory`](crate::Searcher::max_memory).
    Memory,
    /// Its [`Cancel`](crate::Cancel) flag was set.
    Cancelled,
    /// A [`Beam`](crate::Beam) found no goal, but had dropped states that might lead to one.
    BeamWidth,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::States => "the budget of states ran out",
            Self::Depth => "the depth limit was reached",
            Self::Cost => "the cost limit was reached",
            Self::Time => "the time ran out",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::BeamWidth => "the beam was too narrow",
        })
    }
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}
