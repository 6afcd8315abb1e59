//! `--cases` and `--shard`: which cases of the inputs a run takes.

use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub cases: Option<CaseList>,
    pub shard: Option<Shard>,
}

impl Selection {
    pub fn is_partial(&self) -> bool {
        self.cases.is_some() || self.shard.is_some()
    }

    /// Whether the run takes case `number` of the input with the index `file`.
    ///
    /// The listed cases go to the shards in rotation, like dealt cards. Each file starts one shard
    /// later than the previous file, so files of one case are spread evenly too. A case's shard
    /// does not depend on the contents of any other file.
    pub fn takes(&self, file: usize, number: u64) -> bool {
        let rank = self.cases.as_ref().map_or(Some(number - 1), |cases| cases.rank(number));
        let is_dealt =
            |rank| self.shard.is_none_or(|shard| (file as u64 + rank) % shard.count == shard.index);
        rank.is_some_and(is_dealt)
    }
}

/// The case numbers of `--cases`, as sorted ranges that do not overlap. Each range is paired with
/// how many numbers the earlier ranges hold.
#[derive(Clone, Debug)]
pub struct CaseList(Vec<(RangeInclusive<u64>, u64)>);

impl CaseList {
    /// How many listed numbers are below `number`, if it is listed.
    fn rank(&self, number: u64) -> Option<u64> {
        let (range, before) =
            self.0.get(self.0.partition_point(|(range, _)| *range.end() < number))?;
        Some(before + number.checked_sub(*range.start())?)
    }
}

impl FromStr for CaseList {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| match text.trim().parse() {
            Ok(0) => Err("cases are numbered from 1"),
            number => number.map_err(|_| "expected numbers and ranges, such as 2,5-7,90-"),
        };
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let (first, last) =
                (number(first)?, if last.is_empty() { u64::MAX } else { number(last)? });
            if first <= last {
                Ok((first, last))
            } else {
                Err("a range must start with its lower end")
            }
        };
        let mut ranges = text.split(',').map(range).collect::<Result<Vec<_>, _>>()?;
        ranges.sort_unstable();

        let (mut list, mut covered, mut count) = (Vec::new(), 0, 0);
        for (first, last) in ranges {
            if last > covered {
                let first = first.max(covered + 1);
                list.push((first..=last, count));
                (covered, count) = (last, count + (last - first + 1));
            }
        }
        Ok(Self(list))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    index: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| i.parse::<u64>().ok().zip(n.parse().ok()));
        let (number, count) = numbers.ok_or("expected two numbers, such as 2/8")?;
        if !(1..=count).contains(&number) {
            return Err("in I/N, I runs from 1 to N");
        }
        Ok(Self { index: number - 1, count })
    }
}
