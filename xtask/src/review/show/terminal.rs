//! The review on the terminal. This form leaves nothing out.

use std::fmt::{self, Display, Formatter};

use crate::review::finding::{Detail, Finding, sections};
use crate::review::summary::Review;
use crate::review::verdict::Verdict;
use crate::terminal::{ALARM, CALM, Diff, HEADING};
use crate::wording::visible;

#[derive(Debug)]
pub struct Report<'a>(pub &'a Review<'a>);

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(review) = self;
        write_verdict(f, &review.verdict)?;
        writeln!(f, "{}", visible(&review.scope))?;
        review.groups.iter().try_for_each(|group| writeln!(f, "  {group}"))?;
        for counts in &review.counts {
            writeln!(f, "\n{HEADING}Counts in {}{HEADING:#}", visible(counts.puzzle))?;
            counts.totals.iter().try_for_each(|total| writeln!(f, "  {}", visible(total)))?;
            counts.regressions.iter().try_for_each(|it| writeln!(f, "  worse: {}", visible(it)))?;
        }
        for group in &review.groups {
            writeln!(f, "\n{HEADING}==== {group} ===={HEADING:#}")?;
            for entry in &group.entries {
                write_finding(f, entry.finding)?;
                for twin in &entry.twins {
                    writeln!(f, "the same in {}", visible(&twin.title()))?;
                }
            }
        }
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
