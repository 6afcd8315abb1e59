//! A thing that differs between the base revision and the working tree.

use std::borrow::Cow;

use crate::snapshot_file::Snapshot;

#[derive(Debug, PartialEq, Eq)]
pub enum Change<T> {
    Added(T),
    Removed(T),
    Edited { before: T, after: T },
}

impl<T> Change<T> {
    /// The change from one to the other, unless they are the same.
    pub fn between(before: Option<T>, after: Option<T>) -> Option<Self>
    where
        T: PartialEq,
    {
        match (before, after) {
            (None, Some(after)) => Some(Self::Added(after)),
            (Some(before), None) => Some(Self::Removed(before)),
            (Some(before), Some(after)) if before != after => Some(Self::Edited { before, after }),
            _ => None,
        }
    }

    pub fn before(&self) -> Option<&T> {
        match self {
            Self::Removed(before) | Self::Edited { before, .. } => Some(before),
            Self::Added(_) => None,
        }
    }

    pub fn after(&self) -> Option<&T> {
        match self {
            Self::Added(after) | Self::Edited { after, .. } => Some(after),
            Self::Removed(_) => None,
        }
    }

    /// The new version or, if there is none, the old one.
    pub fn latest(&self) -> &T {
        let (Self::Added(it) | Self::Removed(it) | Self::Edited { after: it, .. }) = self;
        it
    }
}

impl Change<Snapshot> {
    /// The text before and after. That of an absent side is empty.
    pub fn texts(&self) -> [Cow<'_, str>; 2] {
        [self.before(), self.after()].map(|side| side.map(Snapshot::text).unwrap_or_default())
    }
}
