//! The review on the terminal. This form leaves nothing out.

use anstream::println;

use crate::review::finding::{Detail, Finding, sections};
use crate::review::summary::Review;
use crate::review::verdict::Verdict;
use crate::terminal::{ALARM, CALM, HEADING, print_diff, print_unchanged};
use crate::wording::visible;

pub fn print(review: &Review) {
    print_verdict(&review.verdict);
    println!("{}", visible(&review.scope));
    review.groups.iter().for_each(|group| println!("  {group}"));
    for counts in &review.counts {
        println!("\n{HEADING}Counts in {}{HEADING:#}", visible(counts.puzzle));
        counts.totals.iter().for_each(|total| println!("  {}", visible(total)));
        counts.regressions.iter().for_each(|case| println!("  worse: {}", visible(case)));
    }
    for group in &review.groups {
        println!("\n{HEADING}==== {group} ===={HEADING:#}");
        for entry in &group.entries {
            print_finding(entry.finding);
            entry.twins.iter().for_each(|twin| println!("the same in {}", visible(&twin.title())));
        }
    }
    // Long diffs scroll the first line out of sight.
    if !review.groups.is_empty() {
        println!();
        print_verdict(&review.verdict);
    }
}

fn print_verdict(verdict: &Verdict) {
    let style = if verdict.is_alarming() { ALARM } else { CALM };
    println!("{style}{verdict}{style:#}");
}

fn print_finding(finding: &Finding) {
    println!("\n{HEADING}{}{HEADING:#}", visible(&finding.title()));
    match &finding.detail {
        Detail::Case(pair) => {
            for diff in sections(pair) {
                println!("{}:", diff.section.label());
                if diff.is_changed() {
                    print_diff(diff.before, diff.after);
                } else {
                    print_unchanged(diff.after);
                }
            }
        }
        Detail::Whole(change) if change.latest().svg().is_some() => {
            println!("  A picture: `--html FILE` shows it.");
        }
        Detail::Whole(change) => {
            let [before, after] = change.texts();
            print_diff(&before, &after);
        }
        Detail::Note(_) => {}
    }
}
