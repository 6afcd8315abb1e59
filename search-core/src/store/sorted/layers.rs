//! All the lists of a compact breadth-first search.
//!
//! The children of a layer arrive as many short lists. Merging each of them into one long list would take
//! quadratic time, and so would merging each finished layer into one list of old states. So both are kept
//! in a [`Pile`], which merges only lists of the same rank.

use std::mem::replace;
use std::path::Path;
use std::sync::Arc;

use super::list::List;
use super::merge::{MOST_INPUTS, Merge};
use super::pile::Pile;
use super::plan::Plan;
use super::spill::SpillFile;
use crate::model::{Error, Key};
use crate::store::Footprint;

/// How many lists of old states are merged at once. It is lower than for children, because every new layer
/// is compared with each of these lists.
const OLD_LISTS_PER_MERGE: usize = 4;

#[derive(Clone, Debug)]
pub struct Layers<K> {
    pub plan: Plan,
    /// The layer that is being expanded.
    pub current: List<K>,
    /// The states that moves from the current layer have led to.
    children: Pile<K>,
    /// The layers before the current one, as far as a move could lead back to them.
    old: Pile<K>,
    /// The expanded states in their order, if the search needs a path.
    pub history: List<K>,
    task: Option<Task<K>>,
    /// Whether no list has been added since [`work`](Self::work) found nothing to do.
    is_idle: bool,
    /// The memory of the lists when they last changed.
    list_bytes: usize,
    /// The memory that the search holds elsewhere, which the lists must make room for.
    pub other_bytes: usize,
}

/// Which old layers a move could lead back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    All,
    Previous,
}

/// A merge in progress, and where its output goes.
#[derive(Clone, Debug)]
struct Task<K> {
    merge: Merge<K>,
    target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Children { rank: usize },
    Old { rank: usize },
    NextLayer,
}

/// What [`Layers::work`] has done.
pub enum Progress<K> {
    /// It has merged a little. Call it again.
    Working,
    /// No merge is due.
    Idle,
    /// These are the children that are new.
    NextLayer(List<K>),
}

impl<K: Key> Layers<K> {
    /// Replaces the plan by one for these limits, unless it has them already.
    pub fn set_limits(
        &mut self,
        max_memory: Option<usize>,
        folder: Option<Arc<Path>>,
    ) -> Result<(), Error> {
        if (max_memory, &folder) == (self.plan.max_memory, &self.plan.folder) {
            return Ok(());
        }
        if let Some(folder) = &folder {
            // Fail now, and not when memory is full after an hour.
            SpillFile::create(folder)?;
        }
        self.plan = Plan::new::<K>(max_memory, folder);
        self.fit()
    }

    pub fn add_children(&mut self, children: List<K>) {
        self.children.add(children, 0);
        self.is_idle = false;
    }

    #[inline]
    pub fn may_have_work(&self) -> bool {
        !self.is_idle
    }

    /// Makes `next` the current layer.
    pub fn descend(&mut self, next: List<K>, recall: Recall) {
        if recall == Recall::Previous {
            self.old = Pile::default();
        }
        self.old.add(replace(&mut self.current, next), 0);
    }

    /// Does a little of the merges that are due. If `all_children_are_in`, the last merge makes the next layer.
    pub fn work(&mut self, all_children_are_in: bool) -> Result<Progress<K>, Error> {
        let task = self.task.take().or_else(|| self.next_task(all_children_are_in));
        self.is_idle = task.is_none();
        let Some(mut task) = task else {
            return self.fit().map(|()| Progress::Idle);
        };
        let mut known = Vec::new();
        if task.target == Target::NextLayer {
            // The latest layers go first, since they remove the most children.
            known.extend([&self.current].into_iter().chain(self.old.lists()));
        }
        task.merge.advance(&known, &self.plan)?;
        match task.target {
            _ if !task.merge.is_done() => self.task = Some(task),
            Target::Children { rank } => self.children.add(task.merge.output, rank),
            Target::Old { rank } => self.old.add(task.merge.output, rank),
            Target::NextLayer => return Ok(Progress::NextLayer(task.merge.output)),
        }
        self.fit().map(|()| Progress::Working)
    }

    fn next_task(&mut self, all_children_are_in: bool) -> Option<Task<K>> {
        let (inputs, target) = if let Some((lists, rank)) = self.old.take_full(OLD_LISTS_PER_MERGE)
        {
            (lists, Target::Old { rank })
        } else if let Some((lists, rank)) = self.children.take_full(MOST_INPUTS) {
            (lists, Target::Children { rank })
        } else if !all_children_are_in {
            return None;
        } else if let surplus @ 1.. = self.children.len().saturating_sub(MOST_INPUTS) {
            let (lists, rank) = self.children.take(0..MOST_INPUTS.min(surplus + 1));
            (lists, Target::Children { rank })
        } else {
            (self.children.take(0..self.children.len()).0, Target::NextLayer)
        };
        Some(Task { merge: Merge::new(inputs, &self.plan), target })
    }

    /// Measures the lists. If there is a folder, it moves the largest to files until the rest fit.
    fn fit(&mut self) -> Result<(), Error> {
        let (folder, room) = (self.plan.folder.clone(), self.plan.room);
        loop {
            self.list_bytes = self.lists_mut().map(|list| list.bytes()).sum();
            let is_full = self.list_bytes + self.other_bytes > room;
            let Some(folder) = folder.as_ref().filter(|_| is_full) else { return Ok(()) };
            match self.lists_mut().max_by_key(|list| list.resident_bytes()) {
                Some(largest) if largest.resident_bytes() > 0 => largest.spill(folder)?,
                _ => return Ok(()),
            }
        }
    }

    fn lists_mut(&mut self) -> impl Iterator<Item = &mut List<K>> {
        let piled = self.children.lists_mut().chain(self.old.lists_mut());
        let merging = self.task.iter_mut().flat_map(|task| task.merge.lists_mut());
        piled.chain(merging).chain([&mut self.current, &mut self.history])
    }
}

impl<K> Footprint for Layers<K> {
    fn bytes(&self) -> usize {
        self.plan.charge(self.list_bytes + self.other_bytes)
    }
}

impl<K> Default for Layers<K> {
    fn default() -> Self {
        let (current, children, old, history, task) = Default::default();
        let plan = Plan::new::<K>(None, None);
        Self {
            plan,
            current,
            children,
            old,
            history,
            task,
            is_idle: true,
            list_bytes: 0,
            other_bytes: 0,
        }
    }
}
