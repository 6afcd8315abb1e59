//! What changed in a snapshot, and how much it weighs.

use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

use super::case::{Case, Heading, Section};
use super::change::Change;
use super::pairing::pair;
use crate::snapshot_file::Snapshot;
use crate::workspace::SNAPSHOT_DIR;

/// The kinds of change, heaviest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Answer,
    /// A case snapshot that strays from the layout, and so may hide a changed answer.
    Unreadable,
    Route,
    Messages,
    /// Any other snapshot, or only the inputs or the order of cases.
    Other,
    Added,
    Removed,
}

/// One changed case, or one changed snapshot that is not shown by case.
#[derive(Debug)]
pub struct Finding {
    pub weight: Weight,
    pub path: Utf8PathBuf,
    pub detail: Detail,
}

#[derive(Debug)]
pub enum Detail {
    Case { title: String, sections: Vec<SectionDiff> },
    Whole(Change<Snapshot>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SectionDiff {
    pub section: Section,
    pub before: String,
    pub after: String,
}

impl Weight {
    pub fn title(self) -> &'static str {
        match self {
            Self::Answer => "Answer changed",
            Self::Unreadable => "Not readable as cases",
            Self::Route => "Route or counts changed",
            Self::Messages => "Messages changed",
            Self::Other => "Otherwise changed",
            Self::Added => "Added",
            Self::Removed => "Removed",
        }
    }

    fn of_edit(section: Section) -> Self {
        match section {
            Section::Answer => Self::Answer,
            Section::Explanation | Section::Counts => Self::Route,
            Section::Messages => Self::Messages,
            Section::Input => Self::Other,
        }
    }

    /// The weight of a change, given what it weighs if it is an edit.
    fn of<T>(change: &Change<T>, edit: Self) -> Self {
        match change {
            Change::Added(_) => Self::Added,
            Change::Removed(_) => Self::Removed,
            Change::Edited { .. } => edit,
        }
    }
}

impl SectionDiff {
    pub fn is_changed(&self) -> bool {
        self.before != self.after
    }
}

/// The findings in one changed snapshot: at least one.
pub fn in_snapshot(path: &Utf8Path, change: Change<Snapshot>) -> Vec<Finding> {
    let case_dir = Utf8Path::new(SNAPSHOT_DIR).join("cases");
    let holds_cases = path.ancestors().any(|dir| dir.ends_with(&case_dir));
    let by_case = if holds_cases { in_cases(path, &change) } else { Some(Vec::new()) };
    let edit = match by_case {
        Some(findings) if !findings.is_empty() => return findings,
        Some(_) => Weight::Other,
        None => Weight::Unreadable,
    };
    let weight = Weight::of(&change, edit);
    vec![Finding { weight, path: path.into(), detail: Detail::Whole(change) }]
}

/// A finding for each changed case, or `None` if either side strays from the layout.
fn in_cases(path: &Utf8Path, change: &Change<Snapshot>) -> Option<Vec<Finding>> {
    let cases = |side: Option<&Snapshot>| Case::parse_all(&text(side));
    let (old, new) = (cases(change.before())?, cases(change.after())?);
    let findings = pair(&old, &new).into_iter().filter_map(|pair| {
        let sections = sections_to_show(&pair);
        let changed = sections.iter().filter(|diff| diff.is_changed());
        let edit = changed.map(|diff| Weight::of_edit(diff.section)).min()?;
        // A message about the file comes and goes with the snapshot, not as a case of its own.
        let about_file = pair.after().or(pair.before())?.heading == Heading::File;
        let weight = if about_file { Weight::of(change, edit) } else { Weight::of(&pair, edit) };
        let detail = Detail::Case { title: title(&pair), sections };
        Some(Finding { weight, path: path.into(), detail })
    });
    Some(findings.collect())
}

/// The text of one side of a change, which is empty if that side is absent.
pub fn text(side: Option<&Snapshot>) -> String {
    side.map(|snapshot| snapshot.text().into_owned()).unwrap_or_default()
}

/// The sections that changed, and the input and the answer, which say what case this is.
fn sections_to_show(pair: &Change<&Case>) -> Vec<SectionDiff> {
    let diff = |section| {
        let content = |side: Option<&&Case>| side.map_or("", |case| case.section(section)).into();
        SectionDiff { section, before: content(pair.before()), after: content(pair.after()) }
    };
    let is_context = |diff: &SectionDiff| {
        matches!(diff.section, Section::Input | Section::Answer) && !diff.after.is_empty()
    };
    Section::ALL
        .into_iter()
        .map(diff)
        .filter(|diff| diff.is_changed() || is_context(diff))
        .collect()
}

fn title(pair: &Change<&Case>) -> String {
    match pair {
        Change::Added(case) | Change::Removed(case) => case.heading.to_string(),
        Change::Edited { before, after } => {
            let mut title = after.heading.to_string();
            if before.heading != after.heading {
                title += &format!(", was {}", before.heading);
            }
            if before.section(Section::Input) != after.section(Section::Input) {
                title += ", input edited";
            }
            title
        }
    }
}
