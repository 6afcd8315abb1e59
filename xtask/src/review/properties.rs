//! The verdict under random renames, splits, merges, reorderings and edits of case files.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::change::Change;
use super::finding::{Cases, find};
use super::trees::{ChangedSnapshot, Difference};
use super::verdict::Verdict;
use crate::snapshot_file::Snapshot;

/// A file of cases. Its answers depend on `puzzle`, which does not change when the crate is
/// renamed.
#[derive(Clone, Debug)]
struct File {
    puzzle: u8,
    crate_name: u8,
    name: u8,
    /// Drawn from a small set, so that files and puzzles often share an input.
    inputs: Vec<u8>,
}

#[derive(Clone, Debug)]
enum Step {
    Rename(u8),
    RenameCrate,
    Split(Index, u8),
    Merge,
    Rotate(Index),
    Insert(Index, u8),
    Replace(Index, u8),
    Delete(Index),
}

fn files() -> impl Strategy<Value = Vec<File>> {
    let file = (0..2u8, 0..4u8, prop::collection::vec(0..12u8, 1..5))
        .prop_map(|(puzzle, name, inputs)| File { puzzle, crate_name: puzzle, name, inputs });
    prop::collection::vec(file, 1..5)
}

fn moves() -> impl Strategy<Value = Step> {
    prop_oneof![
        (0..8u8).prop_map(Step::Rename),
        Just(Step::RenameCrate),
        (any::<Index>(), 0..8u8).prop_map(|(at, name)| Step::Split(at, name)),
        Just(Step::Merge),
        any::<Index>().prop_map(Step::Rotate),
    ]
}

fn moves_and_edits() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => moves(),
        1 => (any::<Index>(), 0..16u8).prop_map(|(at, input)| Step::Insert(at, input)),
        1 => (any::<Index>(), 0..16u8).prop_map(|(at, input)| Step::Replace(at, input)),
        1 => any::<Index>().prop_map(Step::Delete),
    ]
}

fn script(step: impl Strategy<Value = Step>) -> impl Strategy<Value = Vec<(Index, Step)>> {
    prop::collection::vec((any::<Index>(), step), 0..6)
}

fn apply(mut files: Vec<File>, script: Vec<(Index, Step)>) -> Vec<File> {
    for (which, step) in script {
        let mut file = which.get(&files).clone();
        files.remove(which.index(files.len()));
        let (puzzle, length) = (file.puzzle, file.inputs.len());
        let mut siblings = files.iter_mut().filter(|other| other.puzzle == puzzle);
        match step {
            Step::Rename(name) => file.name = name,
            Step::RenameCrate => siblings.chain([&mut file]).for_each(|it| it.crate_name += 2),
            Step::Split(at, name) => {
                let inputs = file.inputs.split_off(at.index(length + 1));
                files.push(File { name, inputs, ..file });
            }
            Step::Merge => {
                siblings.next().into_iter().for_each(|it| file.inputs.append(&mut it.inputs))
            }
            Step::Rotate(by) => file.inputs.rotate_left(by.index(length + 1)),
            Step::Insert(at, input) => file.inputs.insert(at.index(length + 1), input),
            Step::Replace(at, input) if length > 0 => file.inputs[at.index(length)] = input,
            Step::Delete(at) if length > 0 => _ = file.inputs.remove(at.index(length)),
            Step::Replace(..) | Step::Delete(_) => {}
        }
        files.push(file);
    }
    files
}

/// Each puzzle with each of its inputs.
fn questions(files: &[File]) -> BTreeSet<(u8, u8)> {
    files.iter().flat_map(|file| file.inputs.iter().map(|&input| (file.puzzle, input))).collect()
}

/// The snapshots by crate and name. A rule that changed gives `altered` another answer.
fn snapshots(files: &[File], altered: Option<(u8, u8)>) -> BTreeMap<(u8, u8), String> {
    let mut snapshots = BTreeMap::<_, String>::new();
    for File { puzzle, crate_name, name, inputs } in files {
        let text = snapshots.entry((*crate_name, *name)).or_default();
        for input in inputs {
            let answer = if altered == Some((*puzzle, *input)) { input + 1 } else { *input } % 3;
            let number = text.matches("== case").count() + 1;
            *text +=
                &format!("== case {number} ==\ninput:\n  {input}\nanswer:\n  {puzzle} {answer}\n");
        }
    }
    snapshots.retain(|_, text| !text.is_empty());
    snapshots
}

fn verdict(old: &[File], new: &[File], altered: Option<(u8, u8)>) -> Verdict {
    let (old, new) = (snapshots(old, None), snapshots(new, altered));
    let changed = BTreeSet::from_iter(old.keys().chain(new.keys())).into_iter().filter_map(|key| {
        let [before, after] = [&old, &new].map(|side| side.get(key).cloned().map(Snapshot::Text));
        let (puzzle, name) = (key.0.to_string(), key.1);
        let path = format!("{puzzle}/tests/snapshots/cases/{name}.snap").into();
        Some(ChangedSnapshot { path, puzzle, change: Change::between(before, after)? })
    });
    let difference = Difference { changed: changed.collect(), ..Difference::default() };
    Verdict::of(&find(&difference, &Cases::of(&difference)))
}

proptest! {
    #![proptest_config(Config {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn moving_cases_changes_no_answer(old in files(), script in script(moves())) {
        let verdict = verdict(&old, &apply(old.clone(), script), None).to_string();
        prop_assert!(verdict.starts_with("No answer changed"), "{verdict}");
    }

    #[test]
    fn a_changed_answer_is_found_wherever_its_case_went(
        old in files(), script in script(moves()), which: Index,
    ) {
        let (puzzle, input) = *which.get(&Vec::from_iter(questions(&old)));
        let inputs = old.iter().filter(|file| file.puzzle == puzzle).flat_map(|file| &file.inputs);
        let expected = match inputs.filter(|&&other| other == input).count() {
            1 => "1 ANSWER CHANGED".to_owned(),
            copies => format!("{copies} ANSWERS CHANGED"),
        };
        let verdict = verdict(&old, &apply(old.clone(), script), Some((puzzle, input)));
        prop_assert_eq!(verdict.to_string(), expected);
    }

    #[test]
    fn a_calm_verdict_has_compared_every_old_case(
        old in files(), script in script(moves_and_edits()), which: Option<Index>,
    ) {
        let new = apply(old.clone(), script);
        let altered = which.map(|which| *which.get(&Vec::from_iter(questions(&old))));
        if !verdict(&old, &new, altered).is_alarming() {
            prop_assert!(altered.is_none() && questions(&old).is_subset(&questions(&new)));
        }
    }
}
