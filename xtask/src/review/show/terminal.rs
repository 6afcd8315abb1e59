//! The review on the terminal.

use std::fmt::{self, Display, Formatter};

use crate::review::finding::{Detail, Finding, sections};
use crate::review::summary::{Entry, Group, Review};
use crate::review::verdict::Verdict;
use crate::terminal::{ALARM, CALM, Diff, HEADING};
use crate::wording::visible;

/// How many diffs of a group are shown, and how many cases with the same diff, unless all are.
const FEW: usize = 3;

#[derive(Debug)]
pub struct Report<'a> {
    pub review: &'a Review<'a>,
    pub shows_all: bool,
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { review, shows_all } = self;
        write_verdict(f, &review.verdict)?;
        review.answers.iter().try_for_each(|answer| writeln!(f, "  {}", visible(answer)))?;
        writeln!(f, "{}", visible(&review.scope))?;
        review.groups.iter().try_for_each(|group| writeln!(f, "  {group}"))?;
        for counts in &review.counts {
            writeln!(f, "\n{HEADING}Counts in {}{HEADING:#}", visible(counts.puzzle))?;
            counts.totals.iter().try_for_each(|total| writeln!(f, "  {}", visible(total)))?;
            counts.regressions.iter().try_for_each(|it| writeln!(f, "  worse: {}", visible(it)))?;
        }
        let most = if *shows_all { usize::MAX } else { FEW };
        review.groups.iter().try_for_each(|group| write_group(f, group, most))?;
        // Long diffs scroll the first line out of sight.
        if !review.groups.is_empty() {
            writeln!(f)?;
            write_verdict(f, &review.verdict)?;
        }
        Ok(())
    }
}

fn write_verdict(f: &mut Formatter, verdict: &Verdict) -> fmt::Result {
    let style = if verdict.is_alarming() { ALARM } else { CALM };
    writeln!(f, "{style}{verdict}{style:#}")
}

fn write_group(f: &mut Formatter, group: &Group, most: usize) -> fmt::Result {
    writeln!(f, "\n{HEADING}==== {group} ===={HEADING:#}")?;
    let (mut diffs, mut shown) = (0, 0);
    for Entry { finding, twins } in &group.entries {
        // A note is only one line, so every note is shown.
        if !matches!(finding.detail, Detail::Note(_)) {
            diffs += 1;
            if diffs > most {
                continue;
            }
        }
        write_finding(f, finding)?;
        for twin in twins.iter().take(most) {
            writeln!(f, "the same in {}", visible(&twin.title()))?;
        }
        shown += 1 + twins.len().min(most);
    }
    match group.size - shown {
        0 => Ok(()),
        more => writeln!(f, "\n… and {more} more: `--all` or `--html FILE` shows them."),
    }
}

fn write_finding(f: &mut Formatter, finding: &Finding) -> fmt::Result {
    writeln!(f, "\n{HEADING}{}{HEADING:#}", visible(&finding.title()))?;
    match &finding.detail {
        Detail::Case(pair) => sections(pair).iter().try_for_each(|diff| {
            write!(f, "{}:\n{}", diff.section.label(), Diff(diff.before, diff.after))
        }),
        Detail::Whole(change) if change.latest().svg().is_some() => {
            writeln!(f, "  A picture: `--html FILE` shows it.")
        }
        Detail::Whole(change) => {
            let [before, after] = change.texts();
            Diff(&before, &after).fmt(f)
        }
        Detail::Note(_) => Ok(()),
    }
}
