//! The review as a summary for a pull request.
//!
//! Users' text appears only in fenced code, where nothing is a link, a mention or a tag.

use std::fmt::{self, Display, Formatter};

use crate::diff::hunks;
use crate::review::finding::{Detail, sections};
use crate::review::summary::{Entry, Group, Review};
use crate::wording::{counted, visible};

/// In bytes, for all the diffs together. A comment on GitHub may have 65,536 characters.
const ROOM: usize = 50_000;
const MOST_ENTRIES: usize = 20;
const MOST_LINES: usize = 30;
const LONGEST_LINE: usize = 200;

#[derive(Debug)]
pub struct Markdown<'a>(pub &'a Review<'a>);

impl Display for Markdown<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(review) = self;
        writeln!(f, "## {}\n", review.verdict)?;
        let answers = first(MOST_LINES, review.answers.clone());
        let answers =
            if answers.is_empty() { String::new() } else { code("text", &answers) + "\n" };
        f.write_str(&answers)?;
        review.groups.iter().try_for_each(|group| writeln!(f, "- {group}"))?;

        let counts = review.counts.iter().flat_map(|counts| {
            let totals = counts.totals.iter().map(|total| format!("  {total}"));
            let worst = counts.regressions.iter().map(|case| format!("  worse: {case}"));
            [String::new(), format!("Counts in {}", counts.puzzle)]
                .into_iter()
                .chain(totals)
                .chain(worst)
        });
        let overview = [review.scope.clone()].into_iter().chain(counts).collect();
        let overview = code("text", &first(2 * MOST_LINES, overview));
        write!(f, "\n{overview}")?;

        let mut room = ROOM.saturating_sub(answers.len() + overview.len());
        review.groups.iter().try_for_each(|group| write_group(f, group, &mut room))
    }
}

fn write_group(f: &mut Formatter, group: &Group, room: &mut usize) -> fmt::Result {
    writeln!(f, "\n<details><summary>{group}</summary>\n")?;
    let mut shown = 0;
    for entry in group.entries.iter().take(MOST_ENTRIES) {
        let block = code("diff", &lines(entry));
        let Some(rest) = room.checked_sub(block.len()) else { break };
        writeln!(f, "{block}")?;
        (*room, shown) = (rest, shown + 1);
    }
    let omitted = group.entries[shown..].iter().flat_map(Entry::findings).count();
    if omitted > 0 {
        writeln!(f, "{omitted} not shown: `cargo xtask review --all` prints them all.\n")?;
    }
    writeln!(f, "</details>")
}

fn lines(entry: &Entry) -> Vec<String> {
    let mut lines = vec![format!("# {}", entry.finding.title())];
    match &entry.finding.detail {
        Detail::Case(pair) => {
            for section in sections(pair) {
                lines.push(format!("{}:", section.section.label()));
                lines.extend(diff(section.before, section.after));
            }
        }
        Detail::Whole(change) if change.latest().svg().is_some() => lines.push("A picture".into()),
        Detail::Whole(change) => {
            let [before, after] = change.texts();
            lines.extend(diff(&before, &after));
        }
        Detail::Note(_) => {}
    }
    if !entry.twins.is_empty() {
        lines.push(format!("# the same in {}", counted(entry.twins.len(), "other case")));
    }
    lines
}

fn diff(before: &str, after: &str) -> Vec<String> {
    if before == after {
        return first(MOST_LINES, after.lines().map(|line| format!("  {line}")).collect());
    }
    let lines = hunks(before, after).into_iter().flat_map(|hunk| {
        let place = (hunk.start > 0).then(|| format!("@@ line {} @@", hunk.start + 1));
        place.into_iter().chain(hunk.lines.into_iter().map(|(tag, line)| format!("{tag} {line}")))
    });
    first(MOST_LINES, lines.collect())
}

fn first(most: usize, mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > most {
        let omitted = lines.split_off(most).len();
        lines.push(format!("… {}", counted(omitted, "more line")));
    }
    lines
}

/// A block whose fence is longer than any run of backticks in it.
fn code(language: &str, lines: &[String]) -> String {
    let shown = |line: &String| {
        let line = visible(line);
        match line.char_indices().nth(LONGEST_LINE) {
            Some((end, _)) => format!("{}…\n", &line[..end]),
            None => line + "\n",
        }
    };
    let text: String = lines.iter().map(shown).collect();
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{text}{fence}\n")
}
