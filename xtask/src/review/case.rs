//! The body of a case snapshot: headings, and under each its labelled, indented sections.

use std::collections::BTreeMap;
use std::fmt;

use cargo_metadata::camino::Utf8Path;

#[derive(Debug, PartialEq, Eq)]
pub struct Case<'a> {
    /// The name of its crate.
    pub puzzle: &'a str,
    /// Its snapshot.
    pub path: &'a Utf8Path,
    pub heading: Heading,
    sections: BTreeMap<Section, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// Messages about the whole file.
    File,
    Case(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    Input,
    Answer,
    Explanation,
    Counts,
    Messages,
    /// A hash of each [`Digest`]. The snapshots of the first three releases have none.
    Digests,
}

/// What a snapshot records only as a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digest {
    /// The whole input, if its section is cut.
    Input,
    /// The whole explanation, if its section is cut.
    Route,
    /// The moves, costs and goals near the start.
    Rules,
}

impl<'a> Case<'a> {
    /// The cases of a snapshot, or `None` if it does not have the expected layout.
    pub fn parse_all(puzzle: &'a str, path: &'a Utf8Path, body: &str) -> Option<Vec<Self>> {
        let mut cases: Vec<Self> = Vec::new();
        let mut section = None;
        for line in body.lines() {
            if let Some(heading) = Heading::parse(line) {
                cases.push(Self { puzzle, path, heading, sections: BTreeMap::new() });
                section = None;
            } else if let Some(label) = Section::parse(line) {
                section = Some(label);
            } else if section.is_some() || !line.is_empty() {
                let content = if line.is_empty() { line } else { line.strip_prefix("  ")? };
                cases.last_mut()?.sections.entry(section?).or_default().extend([content, "\n"]);
            }
        }
        Some(cases)
    }

    /// The content of a section, which is empty if the section is omitted.
    pub fn section(&self, section: Section) -> &str {
        // The blank line before the next heading is not part of the section.
        self.sections.get(&section).map_or("", |text| text.trim_end_matches('\n'))
    }

    pub fn has_input_of(&self, other: &Self) -> bool {
        self.section(Section::Input) == other.section(Section::Input)
            && !self.differs_in(Digest::Input, other)
    }

    pub fn digest(&self, digest: Digest) -> Option<&str> {
        let name = match digest {
            Digest::Input => "input ",
            Digest::Route => "route ",
            Digest::Rules => "rules ",
        };
        self.section(Section::Digests).lines().find_map(|line| line.strip_prefix(name))
    }

    /// A digest that either case lacks says nothing.
    pub fn differs_in(&self, digest: Digest, other: &Self) -> bool {
        self.digest(digest).zip(other.digest(digest)).is_some_and(|(own, other)| own != other)
    }

    /// Whether `new` is this case, except that it may have gained digests.
    pub fn is_kept_in(&self, new: &Self) -> bool {
        let is_kept = |section| {
            let old = self.section(section);
            old == new.section(section) || section == Section::Digests && old.is_empty()
        };
        self.heading == new.heading && Section::ALL.into_iter().all(is_kept)
    }

    /// Each count with its name.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.section(Section::Counts).lines().filter_map(|line| {
            let (name, count) = line.rsplit_once(' ')?;
            Some((name, count.parse().ok()?))
        })
    }
}

impl Heading {
    fn parse(line: &str) -> Option<Self> {
        match line.strip_prefix("== ")?.strip_suffix(" ==")? {
            "file" => Some(Self::File),
            title => title.strip_prefix("case ")?.parse().ok().map(Self::Case),
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File => f.write_str("whole file"),
            Self::Case(number) => write!(f, "case {number}"),
        }
    }
}

impl Section {
    pub const ALL: [Self; 6] =
        [Self::Input, Self::Answer, Self::Explanation, Self::Counts, Self::Messages, Self::Digests];

    fn parse(line: &str) -> Option<Self> {
        let label = line.strip_suffix(':')?;
        Self::ALL.into_iter().find(|section| section.label() == label)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Answer => "answer",
            Self::Explanation => "explanation",
            Self::Counts => "counts",
            Self::Messages => "messages",
            Self::Digests => "digests",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indented_content_is_never_taken_for_structure() {
        let body =
            "== case 1 ==\ninput:\n  == case 2 ==\n\n  answer:\n\n== file ==\nmessages:\n  m";
        let cases = Case::parse_all("p", "f".into(), body).unwrap();
        let headings: Vec<_> = cases.iter().map(|case| case.heading).collect();
        assert_eq!(headings, [Heading::Case(1), Heading::File]);
        assert_eq!(cases[0].section(Section::Input), "== case 2 ==\n\nanswer:");
        assert_eq!(cases[0].section(Section::Answer), "");
        assert_eq!(cases[1].section(Section::Messages), "m");
    }

    #[test]
    fn text_outside_the_layout_is_refused() {
        for body in ["input:\n  a", "== case 1 ==\n  a", "== case 1 ==\ninput:\n<<<<<<< ours"] {
            assert_eq!(Case::parse_all("p", "f".into(), body), None, "{body}");
        }
    }
}
