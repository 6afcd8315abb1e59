//! The review on the terminal.

use anstream::println;

use super::finding::{Detail, Finding, text};
use super::summary::{Review, Verdict};
use crate::terminal::{ALARM, CALM, HEADING, print_diff, print_unchanged};
use crate::wording::visible;

pub fn print(review: &Review) {
    print_verdict(review.verdict());
    println!("Working tree against {}", review.base);
    for group in review.groups() {
        println!("  {group}");
    }
    for group in review.groups() {
        println!("\n{HEADING}==== {group} ===={HEADING:#}");
        for distinct in group.distinct() {
            print_finding(distinct.finding);
            distinct.twins().for_each(|twin| println!("{}", visible(&twin)));
        }
    }
    // Long diffs scroll the first line out of sight.
    if review.groups().next().is_some() {
        println!();
        print_verdict(review.verdict());
    }
}

fn print_verdict(verdict: Verdict) {
    let style = if verdict.is_alarming() { ALARM } else { CALM };
    println!("{style}{verdict}{style:#}");
}

fn print_finding(finding: &Finding) {
    let path = visible(finding.path.as_str());
    match &finding.detail {
        Detail::Case { title, sections } => {
            println!("\n{HEADING}{path}: {title}{HEADING:#}");
            for diff in sections {
                println!("{}:", diff.section.label());
                if diff.is_changed() {
                    print_diff(&diff.before, &diff.after);
                } else {
                    print_unchanged(&diff.after);
                }
            }
        }
        Detail::Whole(change) => {
            println!("\n{HEADING}{path}{HEADING:#}");
            if change.after().or(change.before()).is_some_and(|side| side.svg().is_some()) {
                println!("  A picture: `--html FILE` shows it.");
            } else {
                print_diff(&text(change.before()), &text(change.after()));
            }
        }
    }
}
