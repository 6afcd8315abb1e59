//! A compressed list of keys.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::page::{GROUP_LEN, Page};
use super::plan::Plan;
use super::spill::{Extent, SpillFile};
use crate::model::{Error, Key};

/// What the allocator takes for a page, besides its bytes.
const PAGE_OVERHEAD: usize = 24;

/// The methods that look for keys need a sorted list with no key twice. The others take any list.
#[derive(Clone, Debug)]
pub struct List<K> {
    /// An entry for each page. The pages that are in the file come first.
    index: VecDeque<Entry<K>>,
    len: u64,
    /// The memory of the pages that are not in the file.
    resident: usize,
    file: Option<Arc<SpillFile>>,
}

#[derive(Clone, Debug)]
struct Entry<K> {
    last: K,
    /// The positions of the page's keys in the list.
    positions: Range<u64>,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Memory(Box<[u8]>),
    File(Extent),
}

impl<K: Key> List<K> {
    /// The set of `keys`, which may have any order and duplicates. They are left sorted.
    pub fn set_of(keys: &mut Vec<K>, plan: &Plan) -> Self {
        keys.sort_unstable();
        keys.dedup();
        Self::of(keys, plan)
    }

    pub fn of(keys: &[K], plan: &Plan) -> Self {
        let mut list = Self::default();
        for keys in keys.chunks(plan.page_len) {
            list.push(keys[keys.len() - 1], keys.len() as u64, Place::Memory(Page::encode(keys)));
        }
        list
    }

    /// Adds the keys of `other`, which must have no file.
    pub fn append(&mut self, other: Self) {
        for Entry { last, positions, place } in other.index {
            self.push(last, positions.end - positions.start, place);
        }
    }

    fn push(&mut self, last: K, len: u64, place: Place) {
        self.resident += place.resident_bytes();
        self.index.push_back(Entry { last, positions: self.len..self.len + len, place });
        self.len += len;
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// The last key and the length of each page.
    pub fn pages(&self) -> impl Iterator<Item = (&K, usize)> {
        self.index.iter().map(|entry| (&entry.last, entry.len()))
    }

    /// The keys at these `positions`.
    pub fn read(&self, Range { start, end }: Range<u64>) -> Result<Vec<K>, Error> {
        let mut keys = Vec::with_capacity((end - start) as usize + 2 * GROUP_LEN);
        let first = self.index.partition_point(|entry| entry.positions.end <= start);
        for entry in self.index.range(first..).take_while(|entry| entry.positions.start < end) {
            let (page, base) = (self.load(entry)?, entry.positions.start);
            let from = start.saturating_sub(base) as usize;
            let to = (end.min(entry.positions.end) - base) as usize;
            (from / GROUP_LEN..to.div_ceil(GROUP_LEN))
                .for_each(|group| page.decode(group, &mut keys));
            // Only in the first page can `from` be above zero.
            keys.drain(..from % GROUP_LEN);
        }
        keys.truncate((end - start) as usize);
        Ok(keys)
    }

    /// Appends the keys that are above `low` and at most `high`.
    pub fn read_between(&self, low: Option<K>, high: K, keys: &mut Vec<K>) -> Result<(), Error> {
        let first = self.index.partition_point(|entry| Some(entry.last) <= low);
        for entry in self.index.range(first..) {
            let page = self.load(entry)?;
            for group in (0..page.groups()).skip_while(|&group| Some(page.last_of(group)) <= low) {
                let start = keys.len();
                page.decode(group, keys);
                keys.drain(
                    start
                        ..start + keys[start..].iter().take_while(|&&key| Some(key) <= low).count(),
                );
                if page.last_of(group) >= high {
                    keys.truncate(start + keys[start..].partition_point(|&key| key <= high));
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Removes this list's keys from the sorted `keys`.
    ///
    /// It reads only the pages, and decodes only the groups, in which one of `keys` could lie. So a
    /// thin layer is quickly compared with a long list.
    pub fn remove_from(&self, keys: &mut Vec<K>) -> Result<(), Error> {
        // `keys[..kept]` are not in this list, and `keys[next..]` are still to be looked for.
        let (mut kept, mut next, mut own) = (0, 0, Vec::new());
        while let Some(key) = keys.get(next)
            && let Some(entry) = self.index.get(self.index.partition_point(|it| it.last < *key))
        {
            let page = self.load(entry)?;
            for group in 0..page.groups() {
                let last = page.last_of(group);
                let Some(first) = keys.get(next).filter(|&&key| key <= last) else { continue };
                own.clear();
                page.decode(group, &mut own);
                let mut place = own.partition_point(|known| known < first);
                // The body has no branches, since the processor could not predict them.
                while let Some(&key) = keys.get(next).filter(|&&key| key <= last) {
                    keys[kept] = key;
                    kept += usize::from(key < own[place]);
                    next += usize::from(key <= own[place]);
                    place += usize::from(key >= own[place]);
                }
            }
        }
        keys.drain(kept..next);
        Ok(())
    }

    /// Drops the pages that have no key above `high`. They cannot be read again.
    pub fn release(&mut self, high: K) {
        let done = self.index.partition_point(|entry| entry.last <= high);
        self.index.drain(..done).for_each(|entry| self.resident -= entry.place.resident_bytes());
    }

    /// Moves the pages that are in memory to the end of the list's file.
    pub fn spill(&mut self, folder: &Arc<Path>) -> Result<(), Error> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(SpillFile::create(folder)?.into()),
        };
        let first = self.index.partition_point(|entry| matches!(entry.place, Place::File(_)));
        for Entry { place, .. } in self.index.range_mut(first..) {
            if let Place::Memory(bytes) = place {
                let extent = file.append(bytes)?;
                self.resident -= std::mem::replace(place, Place::File(extent)).resident_bytes();
            }
        }
        Ok(())
    }

    /// The memory that [`spill`](Self::spill) would free.
    pub fn resident_bytes(&self) -> usize {
        self.resident
    }

    pub fn bytes(&self) -> usize {
        self.resident + self.index.capacity() * size_of::<Entry<K>>()
    }

    fn load<'a>(&self, entry: &'a Entry<K>) -> Result<Page<'a, K>, Error> {
        let bytes = match (&entry.place, &self.file) {
            (Place::Memory(bytes), _) => Cow::Borrowed(&**bytes),
            (Place::File(extent), Some(file)) => Cow::Owned(file.read(*extent)?),
            (Place::File(_), None) => unreachable!("only `spill` puts a page in a file"),
        };
        Ok(Page::new(bytes, entry.len()))
    }
}

impl<K> Default for List<K> {
    fn default() -> Self {
        Self { index: VecDeque::new(), len: 0, resident: 0, file: None }
    }
}

impl<K> Entry<K> {
    fn len(&self) -> usize {
        (self.positions.end - self.positions.start) as usize
    }
}

impl Place {
    fn resident_bytes(&self) -> usize {
        match self {
            Self::Memory(bytes) => bytes.len() + PAGE_OVERHEAD,
            Self::File(_) => 0,
        }
    }
}
