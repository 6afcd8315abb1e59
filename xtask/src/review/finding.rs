//! What changed in the snapshots, and what kind of change each is.

use std::collections::{BTreeMap, HashSet};

use cargo_metadata::camino::Utf8Path;

use super::case::{Case, Digest, Heading, Section};
use super::change::Change;
use super::pairing::pair;
use super::trees::{ChangedSnapshot, Difference, holds_cases};
use crate::snapshot_file::Snapshot;
use crate::wording::{counted, first_difference};

/// The kinds of change, most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The snapshot tests fail, so the snapshots cannot be trusted.
    Failed,
    /// A snapshot that is not what the code gives now.
    Stale,
    Answer,
    /// An `.ans` file that lost a line, or was removed.
    KnownAnswers,
    /// An `.ans` file that has no input, or a case snapshot whose crate has no snapshot test.
    Unchecked,
    /// A case snapshot that does not have the expected layout, and so may hide a changed answer.
    Unreadable,
    /// A case snapshot that git does not see.
    Hidden,
    /// A different answer that the puzzle's checker accepts in place of the old one.
    Accepted,
    /// A different input with the same answer. The answer to the old input is no longer known.
    Input,
    /// The same input and answer, but other moves, costs or goals.
    Rules,
    Route,
    Messages,
    /// Any other snapshot, or only the order of cases.
    Other,
    Moved,
    Added,
    Removed,
}

/// One changed case, or one changed snapshot that is not shown by case.
#[derive(Debug)]
pub struct Finding<'a> {
    pub kind: Kind,
    pub path: &'a Utf8Path,
    pub detail: Detail<'a>,
}

#[derive(Debug)]
pub enum Detail<'a> {
    Case(Change<&'a Case<'a>>),
    Whole(&'a Change<Snapshot>),
    Note(String),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SectionDiff<'a> {
    pub section: Section,
    pub before: &'a str,
    pub after: &'a str,
}

/// The cases of the snapshots that changed.
#[derive(Debug, Default)]
pub struct Cases<'a> {
    old: Vec<Case<'a>>,
    new: Vec<Case<'a>>,
    unreadable: HashSet<&'a Utf8Path>,
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Failed => "Tests failed",
            Self::Stale => "Out of date",
            Self::Answer => "Answer changed",
            Self::KnownAnswers => "Known answers changed",
            Self::Unchecked => "Not checked by any test",
            Self::Unreadable => "Not readable as cases",
            Self::Hidden => "Not seen by git",
            Self::Accepted => "Another answer that the checker accepts",
            Self::Input => "Input edited",
            Self::Rules => "Rules changed",
            Self::Route => "Route or counts changed",
            Self::Messages => "Messages changed",
            Self::Other => "Otherwise changed",
            Self::Moved => "Moved",
            Self::Added => "Added",
            Self::Removed => "Removed",
        }
    }

    /// The most serious way in which two versions of a case differ, if they do.
    fn of_edit(before: &Case, after: &Case) -> Option<Self> {
        let text = |section| before.section(section) != after.section(section);
        let hash = |digest| before.differs_in(digest, after);
        let kinds = [
            (Self::Answer, text(Section::Answer)),
            (Self::Input, !before.has_input_of(after)),
            (Self::Rules, hash(Digest::Rules)),
            (
                Self::Route,
                text(Section::Explanation) || text(Section::Counts) || hash(Digest::Route),
            ),
            (Self::Messages, text(Section::Messages)),
        ];
        kinds.into_iter().find_map(|(kind, differs)| differs.then_some(kind))
    }

    /// The kind of `change`. If it is an edit, that is `edit`.
    fn of<T>(change: &Change<T>, edit: Self) -> Self {
        match change {
            Change::Added(_) => Self::Added,
            Change::Removed(_) => Self::Removed,
            Change::Edited { .. } => edit,
        }
    }
}

impl<'a> Cases<'a> {
    pub fn of(difference: &'a Difference) -> Self {
        let mut cases = Self::default();
        for ChangedSnapshot { path, puzzle, change } in &difference.changed {
            if holds_cases(path) {
                match change.texts().map(|text| Case::parse_all(puzzle, path, &text)) {
                    [Some(old), Some(new)] => {
                        cases.old.extend(old);
                        cases.new.extend(new);
                    }
                    _ => _ = cases.unreadable.insert(path),
                }
            }
        }
        cases
    }
}

/// Every snapshot of `difference` is part of at least one finding.
pub fn find<'a>(difference: &'a Difference, cases: &'a Cases<'a>) -> Vec<Finding<'a>> {
    let (mut findings, mut reported) = (Vec::new(), HashSet::new());
    let mut moves = BTreeMap::<_, usize>::new();
    for pair in pair(&cases.old, &cases.new) {
        let (case, origin) = (*pair.latest(), pair.before().unwrap_or(pair.latest()).path);
        let edit = pair.before().zip(pair.after()).and_then(|(old, new)| Kind::of_edit(old, new));
        let kind = match (edit, &pair) {
            (None, Change::Edited { .. }) if origin == case.path => continue,
            (None, Change::Edited { .. }) => Kind::Moved,
            _ if case.heading == Heading::File => Kind::Messages,
            (edit, _) => Kind::of(&pair, edit.unwrap_or(Kind::Other)),
        };
        reported.extend([origin, case.path]);
        match kind {
            Kind::Moved => *moves.entry((case.path, origin)).or_default() += 1,
            _ => findings.push(Finding { kind, path: case.path, detail: Detail::Case(pair) }),
        }
    }

    findings.extend(moves.into_iter().map(|((path, origin), count)| {
        let detail = Detail::Note(format!("{} from {origin}", counted(count, "case")));
        Finding { kind: Kind::Moved, path, detail }
    }));
    findings.extend(difference.hidden.iter().map(|path| {
        let detail = Detail::Note("git ignores it, or it is in another repository".into());
        Finding { kind: Kind::Hidden, path, detail }
    }));
    findings.extend(difference.known_answers.iter().map(|answers| {
        let kind = if answers.keeps_every_line() { Kind::Other } else { Kind::KnownAnswers };
        Finding { kind, path: &answers.path, detail: Detail::Whole(&answers.change) }
    }));
    for ChangedSnapshot { path, change, .. } in &difference.changed {
        if !reported.contains(path.as_path()) {
            let is_unreadable = cases.unreadable.contains(path.as_path());
            let kind = if is_unreadable { Kind::Unreadable } else { Kind::of(change, Kind::Other) };
            findings.push(Finding { kind, path, detail: Detail::Whole(change) });
        }
    }
    findings
}

impl SectionDiff<'_> {
    pub fn is_changed(&self) -> bool {
        self.before != self.after
    }
}

/// The sections that changed, and the input and the answer, which say what case this is.
pub fn sections<'a>(pair: &Change<&'a Case>) -> Vec<SectionDiff<'a>> {
    let diff = |section| {
        let content = |side: Option<&&'a Case>| side.map_or("", |case| case.section(section));
        SectionDiff { section, before: content(pair.before()), after: content(pair.after()) }
    };
    let is_shown = |diff: &SectionDiff| {
        let is_context = matches!(diff.section, Section::Input | Section::Answer);
        let is_new_digest = diff.section == Section::Digests && diff.before.is_empty();
        diff.is_changed() && !is_new_digest || (is_context && !diff.after.is_empty())
    };
    Section::ALL.into_iter().map(diff).filter(is_shown).collect()
}

impl Finding<'_> {
    /// The finding's file, and the case or note that it is about.
    pub fn title(&self) -> String {
        let path = self.path;
        match &self.detail {
            Detail::Whole(_) => path.to_string(),
            Detail::Note(note) => format!("{path}: {note}"),
            Detail::Case(Change::Added(case) | Change::Removed(case)) => {
                format!("{path}: {}", case.heading)
            }
            Detail::Case(Change::Edited { before, after }) => {
                let mut title = format!("{path}: {}", after.heading);
                if before.path != after.path {
                    title += &format!(", was {} of {}", before.heading, before.path);
                } else if before.heading != after.heading {
                    title += &format!(", was {}", before.heading);
                }
                if !before.has_input_of(after) {
                    title += ", input edited";
                } else if self.kind != Kind::Rules && before.differs_in(Digest::Rules, after) {
                    title += ", rules changed";
                }
                title
            }
        }
    }

    /// The title and the old and new answer on one line, if the answer changed.
    pub fn changed_answer(&self) -> Option<String> {
        let (Kind::Answer, Detail::Case(pair)) = (self.kind, &self.detail) else { return None };
        let [old, new] = [pair.before()?, pair.after()?].map(|case| case.section(Section::Answer));
        Some(format!("{}: {}", self.title(), first_difference(old, new)))
    }

    /// The old and the new version of a case whose input is the same.
    pub fn versions(&self) -> Option<[&Case<'_>; 2]> {
        match self.detail {
            Detail::Case(Change::Edited { before, after }) if before.has_input_of(after) => {
                Some([before, after])
            }
            _ => None,
        }
    }
}
