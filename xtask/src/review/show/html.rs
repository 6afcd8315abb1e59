//! The review as one page that needs no network and runs no script.

use std::fmt::{self, Display, Formatter, Write};

use super::change::Change;
use super::finding::{Detail, text};
use super::side_by_side;
use super::summary::{Distinct, Review};
use crate::snapshot_file::Snapshot;
use crate::wording::Escaped;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"#;

#[derive(Debug)]
pub struct Page<'a>(pub &'a Review);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(review) = self;
        let verdict = review.verdict();
        let (tone, sign) = if verdict.is_alarming() { ("alarm", '✗') } else { ("calm", '✓') };
        writeln!(f, "{HEAD}\n<title>{verdict}: snapshot review</title>")?;
        writeln!(f, "<style>\n{}</style>", include_str!("page.css"))?;

        writeln!(f, r#"<header class="{tone}"><h1>{sign} {verdict}</h1>"#)?;
        writeln!(f, "<p>Working tree against {}</p><nav>", Escaped(&review.base))?;
        for group in review.groups() {
            writeln!(f, r##"<a href="#{:?}">{group}</a>"##, group.weight)?;
        }
        writeln!(f, "</nav></header><main>")?;

        for group in review.groups() {
            writeln!(f, r#"<h2 id="{:?}">{group}</h2>"#, group.weight)?;
            group.distinct().iter().try_for_each(|distinct| write_finding(f, distinct))?;
        }
        writeln!(f, "</main></html>")
    }
}

fn write_finding(f: &mut Formatter, distinct: &Distinct) -> fmt::Result {
    let finding = distinct.finding;
    write!(f, "<article><h3><code>{}</code>", Escaped(finding.path.as_str()))?;
    match &finding.detail {
        Detail::Case { title, sections } => {
            writeln!(f, " {}</h3>", Escaped(title))?;
            for diff in sections {
                let label = diff.section.label();
                if diff.is_changed() {
                    writeln!(f, "<section><h4>{label}</h4>")?;
                    side_by_side::write(f, &diff.before, &diff.after)?;
                } else {
                    write!(f, "<section><h4>{label} <small>same</small></h4><pre>")?;
                    diff.after.lines().try_for_each(|line| write!(f, "\n{}", Escaped(line)))?;
                    write!(f, "</pre>")?;
                }
                writeln!(f, "</section>")?;
            }
        }
        Detail::Whole(change) => {
            writeln!(f, "</h3>")?;
            write_whole(f, change)?;
        }
    }
    distinct
        .twins()
        .try_for_each(|twin| writeln!(f, "<div><small>{}</small></div>", Escaped(&twin)))?;
    writeln!(f, "</article>")
}

fn write_whole(f: &mut Formatter, change: &Change<Snapshot>) -> fmt::Result {
    let (before, after) = (change.before(), change.after());
    let pictures = [before, after].map(|side| side.and_then(Snapshot::svg));
    if pictures == [None, None] {
        return side_by_side::write(f, &text(before), &text(after));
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
    side_by_side::write(f, &text(before), &text(after))?;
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
