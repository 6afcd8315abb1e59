//! Sums up, for each crate, the cases whose search counts changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::finding::Finding;
use crate::wording::counted;

/// The count by which regressions are ranked.
const WORK: &str = "expanded";
const WORST_SHOWN: usize = 5;

#[derive(Debug)]
pub struct Counts<'a> {
    pub puzzle: &'a str,
    /// Such as "expanded: 31% fewer over 212 cases (9000 → 6210)".
    pub totals: Vec<String>,
    /// The worst regressions, worst first.
    pub regressions: Vec<String>,
}

/// A count, or a sum of counts, before and after. The type is wide enough for sums of `u64`s.
#[derive(Clone, Copy, Debug, Default)]
struct Shift {
    before: i128,
    after: i128,
}

/// The crate whose work grew most comes first.
pub fn by_crate<'a>(findings: &'a [Finding]) -> Vec<Counts<'a>> {
    let mut crates = BTreeMap::<_, Vec<_>>::new();
    for finding in findings {
        if let Some([_, after]) = finding.versions()
            && shifts(finding).any(|(_, shift)| shift.growth() != 0)
        {
            crates.entry(after.puzzle).or_default().push(finding);
        }
    }
    let mut crates = Vec::from_iter(crates);
    crates.sort_by_cached_key(|(_, all)| Reverse(all.iter().map(|it| growth(it)).sum::<i128>()));
    crates.into_iter().map(|(puzzle, findings)| Counts::new(puzzle, findings)).collect()
}

/// How many more states the case expands.
pub fn growth(finding: &Finding) -> i128 {
    work(finding).growth()
}

fn work(finding: &Finding) -> Shift {
    shifts(finding).find(|&(name, _)| name == WORK).unwrap_or_default().1
}

/// The counts that both versions of a case have.
fn shifts<'a>(finding: &'a Finding) -> impl Iterator<Item = (&'a str, Shift)> {
    finding.versions().into_iter().flat_map(|[old, new]| {
        new.counts().filter_map(|(name, after)| {
            let (_, before) = old.counts().find(|&(other, _)| other == name)?;
            Some((name, Shift { before: before.into(), after: after.into() }))
        })
    })
}

impl<'a> Counts<'a> {
    fn new(puzzle: &'a str, mut findings: Vec<&Finding>) -> Self {
        let mut sums = BTreeMap::<_, Shift>::new();
        for (name, shift) in findings.iter().flat_map(|finding| shifts(finding)) {
            let sum = sums.entry((name != WORK, name)).or_default();
            (sum.before, sum.after) = (sum.before + shift.before, sum.after + shift.after);
        }
        let cases = counted(findings.len(), "case");
        let sums = sums.into_iter().filter(|&((_, name), sum)| name == WORK || sum.growth() != 0);
        let totals = sums.map(|((_, name), sum @ Shift { before, after })| {
            format!("{name}: {} over {cases} ({before} → {after})", sum.in_words())
        });
        let totals = totals.collect();

        findings.retain(|finding| growth(finding) > 0);
        findings.sort_by_cached_key(|finding| Reverse(growth(finding)));
        let regressions = findings.iter().take(WORST_SHOWN).map(|finding| {
            let shift @ Shift { before, after } = work(finding);
            format!("{WORK} {} ({before} → {after}) in {}", shift.in_words(), finding.title())
        });
        Self { puzzle, totals, regressions: regressions.collect() }
    }
}

impl Shift {
    fn growth(self) -> i128 {
        self.after - self.before
    }

    fn in_words(self) -> String {
        let (size, way) = (self.growth().abs(), if self.growth() < 0 { "fewer" } else { "more" });
        if size == 0 {
            return "as many".into();
        }
        match (200 * size + self.before).checked_div(2 * self.before) {
            None => format!("{size} {way}"),
            Some(0) => format!("under 1% {way}"),
            Some(100) if (1..self.before).contains(&self.after) => format!("over 99% {way}"),
            Some(percent) => format!("{percent}% {way}"),
        }
    }
}

#[test]
fn a_shift_is_rounded_but_never_to_nothing_or_all() {
    for (before, after, words) in [
        (1000, 694, "31% fewer"),
        (3, 5, "67% more"),
        (2, 4, "100% more"),
        (1000, 1001, "under 1% more"),
        (1000, 1, "over 99% fewer"),
        (0, 7, "7 more"),
        (5, 5, "as many"),
    ] {
        assert_eq!(Shift { before, after }.in_words(), words);
    }
}
