//! Turns a crate's `cases/` folder into [insta](https://insta.rs) snapshot tests.

mod known;
mod review;
mod solved;

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use self::review::Review;
use self::solved::Solved;
use crate::harness::input::{Input, expand};
use crate::harness::puzzle::{Limits, Mode, Program, Puzzle, Solver};

/// Solves every `cases/**/NAME.in` of the crate under test. Call it from `tests/snapshots.rs`.
///
/// Each file's inputs, answers, explanations, counts and messages must match its snapshot below
/// `tests/snapshots/cases/`. If the puzzle has pictures, the first case of each file directly in
/// `cases/` must also match its picture in `tests/snapshots/pictures/`. `INSTA_UPDATE=always`
/// rewrites the snapshots and the pictures.
///
/// If there is a `NAME.ans`, the answers must match it byte for byte, or satisfy the puzzle's
/// [checker](crate::harness::Extras::checker). That file is never rewritten.
///
/// No command line is read, so set any options on `puzzle` before the call.
///
/// # Format
///
/// `cases/REL/NAME.in` has the snapshot `tests/snapshots/cases/REL/NAME.snap`. A picture is the
/// binary snapshot `NAME.snap.svg`. A dot in its `NAME` becomes `_`, or `%2E` if two pictures would
/// then have the same name. Snapshots ignore trailing white space, so use an `.ans` file to test
/// that.
///
/// A case snapshot has a heading `== case N ==` for each case, and `== file ==` for messages about
/// the whole file. Under a heading come the sections `input:`, `answer:`, `explanation:`,
/// `counts:`, `messages:` and `digests:`, with their content indented by two spaces. Empty sections
/// are left out. An answer is stored without its heading, such as `Case 2: `.
///
/// A digest is a hash of something that is too long to show:
///
/// | Digest | Covers |
/// | --- | --- |
/// | `input` | The whole input, if the section `input:` is cut |
/// | `route` | The whole explanation, if the section `explanation:` is cut |
/// | `rules` | The moves, costs and goals of the first few hundred states, whichever algorithm searches them |
///
/// The snapshots of earlier releases have no digests. They still pass, and gain digests and
/// pictures when you regenerate them.
///
/// # Panics
///
/// If anything differs or a file cannot be read, which fails the test.
#[track_caller]
pub fn assert_cases<P: Puzzle>(puzzle: P) {
    assert_program(puzzle.into_program());
}

#[track_caller]
fn assert_program(program: Program) {
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let mut solver = Solver::new(program, Limits::default(), Mode::Solve);
    let inputs = Vec::from_iter(expand(&[root.join("cases")], solver.puzzle().framing));
    let inputs = inputs.iter().zip(snapshot_names(&inputs));
    if let Some(review) = Review::requested() {
        return review.reply(&mut solver, inputs);
    }

    let (mut files, mut faults) = (Vec::new(), Vec::new());
    for (input, name) in inputs {
        let _note = note_for_xtask(input);
        match Solved::new(&mut solver, input) {
            Ok(mut solved) => {
                faults.extend(solved.fault.take());
                files.push((name, solved));
            }
            Err(error) => faults.push(format!("{} cannot be read: {error}", input.name)),
        }
    }
    // Print wrong answers now, because insta panics at the first snapshot that differs.
    faults.iter().for_each(|fault| eprintln!("{fault}"));

    let snapshots = root.join("tests/snapshots");
    let pictured = files.iter().filter(|(_, solved)| solved.picture.is_some());
    let picture_names = Names::new(pictured.map(|(name, _)| without_dots(name)));
    for (path, Solved { mut snapshot, without_digests, mut picture, .. }) in files {
        if is_kept_as_released(&snapshots.join("cases").join(&path), &without_digests)
            && snapshot != without_digests
        {
            snapshot = without_digests;
            picture = picture.filter(|_| solver.puzzle().hooks.painter.is_some());
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut cases =
            settings(snapshots.join("cases").join(path.parent().unwrap_or(Path::new(""))));
        if solver.puzzle().hooks.checker.is_some() {
            // `cargo xtask review` looks for this before it builds the tests to ask the checker.
            cases.set_raw_info(&"the puzzle has a checker".into());
        }
        cases.bind(|| insta::assert_snapshot!(&*name, snapshot));
        if let Some(picture) = picture {
            let plain = without_dots(&path);
            let name =
                if picture_names.is_shared(&plain) { name.replace('.', "%2E") } else { plain };
            let name = format!("{name}.svg");
            settings(snapshots.join("pictures"))
                .bind(|| insta::assert_binary_snapshot!(name.as_str(), picture.into_bytes()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Whether the stored snapshot of this name is `text`, and is not to be regenerated. The first three
/// releases wrote no digests, and drew pictures only with a painter. Their snapshots must still pass.
fn is_kept_as_released(name: &Path, text: &str) -> bool {
    let regenerates = std::env::var_os("SEARCH_CORE_REGENERATE").is_some()
        || std::env::var("INSTA_UPDATE")
            .is_ok_and(|mode| matches!(&*mode, "always" | "1" | "force"));
    let mut path = name.as_os_str().to_owned();
    path.push(".snap");
    let stored = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    !regenerates
        && stored.split_once("\n---\n").is_some_and(|(_, body)| body.trim_end() == text.trim_end())
}

/// A stack overflow or an abort ends the test before it can print where it was. So for
/// `cargo xtask`, the input's path is kept in a file, which is removed when it is dropped.
fn note_for_xtask(input: &Input) -> Option<NamedTempFile> {
    let mut note = NamedTempFile::new_in(std::env::var_os("SEARCH_CORE_SOLVING")?).ok()?;
    note.write_all(input.name.as_bytes()).ok()?;
    Some(note)
}

fn settings(folder: PathBuf) -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings
        .set_description("to regenerate: cargo xtask snapshots, or INSTA_UPDATE=always cargo test");
    settings
}

/// The name of each snapshot: the path of its input without the extension. If two inputs would get
/// the same name, an extension other than `.in` is kept.
fn snapshot_names(inputs: &[Input]) -> Vec<PathBuf> {
    let stem = |input: &Input| input.relative.with_extension("").to_string_lossy().into_owned();
    let stems = Names::new(inputs.iter().map(stem));
    let name = |input: &Input| {
        let is_usual = input.relative.extension().is_some_and(|extension| extension == "in");
        if is_usual || !stems.is_shared(&stem(input)) {
            stem(input).into()
        } else {
            input.relative.clone()
        }
    };
    inputs.iter().map(name).collect()
}

/// insta treats everything after the first dot in a picture's name as its extension.
fn without_dots(name: &Path) -> String {
    name.to_string_lossy().replace('.', "_")
}

/// How often each file name occurs, where letter case does not count.
struct Names(HashMap<String, usize>);

impl Names {
    fn new(names: impl Iterator<Item = String>) -> Self {
        let mut counts = HashMap::new();
        names.for_each(|name| *counts.entry(name.to_lowercase()).or_default() += 1);
        Self(counts)
    }

    fn is_shared(&self, name: &str) -> bool {
        self.0.get(&name.to_lowercase()) > Some(&1)
    }
}
