//! The review as one page that needs no network and runs no script.

use std::fmt::{self, Display, Formatter, Write};

use super::side_by_side;
use crate::review::change::Change;
use crate::review::finding::{Detail, Finding, sections};
use crate::review::summary::{Entry, Group, Review};
use crate::snapshot_file::Snapshot;
use crate::wording::{Escaped, counted};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"#;

/// In each group, this many entries are expanded. The rest are collapsed, which keeps a browser quick.
const OPEN: usize = 20;

#[derive(Debug)]
pub struct Page<'a>(pub &'a Review<'a>);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(review) = self;
        let verdict = &review.verdict;
        let (tone, sign) = if verdict.is_alarming() { ("alarm", '✗') } else { ("calm", '✓') };
        writeln!(f, "{HEAD}\n<title>{verdict}: snapshot review</title>")?;
        writeln!(f, "<style>\n{}</style>", include_str!("page.css"))?;

        writeln!(f, r#"<header class="{tone}"><h1>{sign} {verdict}</h1>"#)?;
        writeln!(f, "<p>{}</p><nav>", Escaped(&review.scope))?;
        for group in &review.groups {
            writeln!(f, r##"<a href="#{:?}">{group}</a>"##, group.kind)?;
        }
        writeln!(f, "</nav></header><main>")?;

        if !review.answers.is_empty() {
            write!(f, "<pre>")?;
            review.answers.iter().try_for_each(|answer| write!(f, "\n{}", Escaped(answer)))?;
            writeln!(f, "</pre>")?;
        }
        for counts in &review.counts {
            writeln!(f, "<h2>Counts in {}</h2><ul>", Escaped(counts.puzzle))?;
            for total in &counts.totals {
                writeln!(f, "<li>{}</li>", Escaped(total))?;
            }
            for case in &counts.regressions {
                writeln!(f, r#"<li class="worse"><b>worse:</b> {}</li>"#, Escaped(case))?;
            }
            writeln!(f, "</ul>")?;
        }
        review.groups.iter().try_for_each(|group| write_group(f, group))?;
        writeln!(f, "</main></html>")
    }
}

fn write_group(f: &mut Formatter, group: &Group) -> fmt::Result {
    writeln!(f, r#"<h2 id="{:?}">{group}</h2>"#, group.kind)?;
    let mut entries = group.entries.iter();
    entries.by_ref().take(OPEN).try_for_each(|entry| write_entry(f, entry))?;
    if entries.len() > 0 {
        let folded = counted(entries.len(), "more diff");
        writeln!(f, "<details><summary>{folded}</summary>")?;
        entries.try_for_each(|entry| write_entry(f, entry))?;
        writeln!(f, "</details>")?;
    }
    Ok(())
}

fn write_list(f: &mut Formatter, summary: &str, findings: &[&Finding]) -> fmt::Result {
    if findings.is_empty() {
        return Ok(());
    }
    write!(f, "<details><summary>{summary}</summary><pre>")?;
    findings.iter().try_for_each(|finding| write!(f, "\n{}", Escaped(&finding.title())))?;
    writeln!(f, "</pre></details>")
}

fn write_entry(f: &mut Formatter, Entry { finding, twins }: &Entry) -> fmt::Result {
    writeln!(f, "<article><h3>{}</h3>", Escaped(&finding.title()))?;
    match &finding.detail {
        Detail::Case(pair) => {
            for diff in sections(pair) {
                let label = diff.section.label();
                if diff.is_changed() {
                    writeln!(f, "<section><h4>{label}</h4>")?;
                    side_by_side::write(f, diff.before, diff.after)?;
                } else {
                    write!(f, "<section><h4>{label} <small>same</small></h4><pre>")?;
                    diff.after.lines().try_for_each(|line| write!(f, "\n{}", Escaped(line)))?;
                    write!(f, "</pre>")?;
                }
                writeln!(f, "</section>")?;
            }
        }
        Detail::Whole(change) => write_whole(f, change)?,
        Detail::Note(_) => {}
    }
    write_list(f, &format!("The same in {}", counted(twins.len(), "other case")), twins)?;
    writeln!(f, "</article>")
}

fn write_whole(f: &mut Formatter, change: &Change<Snapshot>) -> fmt::Result {
    let [before, after] = change.texts();
    let pictures = [change.before(), change.after()].map(|side| side.and_then(Snapshot::svg));
    if pictures == [None, None] {
        return side_by_side::write(f, &before, &after);
    }
    writeln!(f, r#"<div class="pictures">"#)?;
    for (caption, svg) in ["Before", "After"].into_iter().zip(pictures) {
        write!(f, "<figure><figcaption>{caption}</figcaption>")?;
        // In an `img`, a picture can neither run a script nor restyle the page.
        match svg {
            Some(svg) => write!(f, r#"<img alt="{caption}" src="{}">"#, SvgUri(svg))?,
            None => write!(f, "No picture")?,
        }
        writeln!(f, "</figure>")?;
    }
    writeln!(f, "</div><details><summary>Source</summary>")?;
    side_by_side::write(f, &before, &after)?;
    writeln!(f, "</details>")
}

/// A picture as a percent-encoded data URI.
struct SvgUri<'a>(&'a [u8]);

impl Display for SvgUri<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("data:image/svg+xml,")?;
        self.0.iter().try_for_each(|&byte| {
            if byte.is_ascii_alphanumeric() || b"-./:=,".contains(&byte) {
                f.write_char(byte.into())
            } else {
                write!(f, "%{byte:02X}")
            }
        })
    }
}
