//! Sets of keys as sorted, compressed lists, in memory or in files: the store of a compact search.
//!
//! Nothing here knows about a model. From the bottom up:
//!
//! - A `Page` is a few thousand compressed keys. Files are written and read a page at a time.
//! - A [`List`] is a sequence of pages, of which the earlier ones may be in a file.
//! - A `Merge` makes one list out of several, a little at a time.
//! - A `Pile` is a set that consists of a few lists.
//! - [`Layers`] holds all the lists of a search, merges them, and keeps them within the [`Plan`].

mod layers;
mod list;
mod merge;
mod page;
mod pile;
mod plan;
mod spill;

pub(crate) use layers::{Layers, Progress, Recall};
pub(crate) use list::List;
pub(crate) use plan::Plan;
