//! Turns a crate's `cases/` folder into [insta](https://insta.rs) snapshot tests.

use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::engine::Stats;
use crate::harness::batch::Batch;
use crate::harness::input::{Case, Input, Strictness, expand};
use crate::harness::judge::{AnswerFile, Mismatch, Precision};
use crate::harness::output::{Digest, Explanation, View};
use crate::harness::parse::indented;
use crate::harness::puzzle::{Limits, Mode, Puzzle, Solver};

/// Solves every `cases/**/NAME.in` of the crate under test. Call it from `tests/snapshots.rs`.
///
/// Each file's inputs, answers, explanations, counts and messages must match its snapshot below
/// `tests/snapshots/cases/`. If the puzzle has a painter, the first case of each file that lies
/// directly in `cases/` must match its picture in `tests/snapshots/pictures/`. `INSTA_UPDATE=always`
/// rewrites both. A `NAME.ans` is never rewritten: the answers must match it byte for byte, or
/// satisfy the puzzle's [checker](crate::harness::Extras::checker).
///
/// `puzzle` is used as it is given, so set on it whatever its options would.
///
/// # Panics
///
/// As a test fails: if anything differs, or a file cannot be read.
#[track_caller]
pub fn assert_cases<P: Puzzle>(puzzle: P) {
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let mut solver = Solver::new(puzzle, Limits::default(), Mode::Trace);
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    for input in expand(&[root.join("cases")], P::FRAMING) {
        match Solved::new(&mut solver, &input) {
            Ok(mut solved) => {
                faults.extend(solved.fault.take());
                files.push((input.relative, solved));
            }
            Err(error) => faults.push(format!("{} cannot be read: {error}", input.name)),
        }
    }
    // insta stops at the first difference, and a wrong answer matters more than that one.
    faults.iter().for_each(|fault| eprintln!("{fault}"));

    let snapshots = root.join("tests/snapshots");
    for (relative, Solved { snapshot, picture, .. }) in files {
        let name = relative.file_stem().unwrap_or_default().to_string_lossy();
        let folder = snapshots.join("cases").join(relative.parent().unwrap_or(Path::new("")));
        settings(folder).bind(|| insta::assert_snapshot!(&*name, snapshot));
        if let Some(picture) = picture {
            let name = format!("{}.svg", name.replace('.', "_"));
            settings(snapshots.join("pictures"))
                .bind(|| insta::assert_binary_snapshot!(name.as_str(), picture.into_bytes()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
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

#[derive(Default)]
struct Solved {
    /// The first way in which the answers fail their `.ans` file.
    fault: Option<String>,
    snapshot: String,
    picture: Option<String>,
}

impl Solved {
    fn new<P: Puzzle>(solver: &mut Solver<P>, input: &Input) -> io::Result<Self> {
        let parts = input.relative.iter().map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/");
        let is_pictured = P::extras().painter.is_some() && !name.contains('/');

        let mut known = Known::beside::<P>(input);
        let reader = input.open(P::FRAMING, Strictness::Lenient)?;
        let mut file =
            Batch::<Self>::of_file(&name, Ok(reader), |case, Batch { output: solved, .. }| {
                let Explanation { input, body, answer, report } =
                    Explanation::new(solver, case, View::Text);
                let Stats { expanded, generated, duplicates } = report.tally.stats;
                let counts =
                    format!("expanded {expanded}\ngenerated {generated}\nduplicates {duplicates}");
                let sections = [
                    ("input", &*input),
                    ("answer", &answer),
                    ("explanation", &body),
                    ("counts", if report.tally.failed == 0 { &counts } else { "" }),
                    ("messages", &Digest::plain(&name, &report)),
                ];
                solved.add(&format!("case {}", case.number), &sections);
                if let Some(known) = known.as_mut().filter(|_| solved.fault.is_none()) {
                    solved.fault = known.fault(solver, case, &answer);
                }
                if is_pictured && case.number == 1 {
                    let picture = Explanation::new(solver, case, View::Svg).body;
                    solved.picture = Some(picture).filter(|picture| !picture.is_empty());
                }
                ControlFlow::Continue(())
            });
        if !file.report.messages.is_empty() {
            file.output.add("file", &[("messages", &Digest::plain(&name, &file.report))]);
        }
        file.output.fault = file.output.fault.take().or_else(|| known?.surplus());
        Ok(file.output)
    }

    fn add(&mut self, heading: &str, sections: &[(&str, &str)]) {
        let gap = if self.snapshot.is_empty() { "" } else { "\n" };
        self.snapshot += &format!("{gap}== {heading} ==\n");
        for (label, text) in sections.iter().filter(|(_, text)| !text.trim().is_empty()) {
            self.snapshot += &format!("{label}:\n{}", indented(text.trim_end()));
        }
    }
}

/// An input's `.ans` file.
struct Known {
    path: String,
    answers: io::Result<AnswerFile>,
}

impl Known {
    fn beside<P: Puzzle>(input: &Input) -> Option<Self> {
        let path =
            input.path().map(|path| path.with_extension("ans")).filter(|path| path.exists())?;
        let precision =
            if P::extras().checker.is_some() { Precision::Text } else { Precision::Bytes };
        let answers = File::open(&path).and_then(|file| AnswerFile::new(file, precision));
        Some(Self { path: path.display().to_string(), answers })
    }

    fn fault<P: Puzzle>(
        &mut self,
        solver: &mut Solver<P>,
        case: &Case<'_>,
        answer: &str,
    ) -> Option<String> {
        let mut output = String::new();
        P::LAYOUT.frame(case.number == 1, &mut output, |text| *text += answer);
        let mismatch =
            match Mismatch::find(Some(solver), case, &output, self.answers.as_mut().ok()?) {
                Ok(mismatch) => mismatch?,
                Err(error) => return Some(format!("{} cannot be read: {error}", self.path)),
            };
        let reason = mismatch.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
        let (expected, actual) = (mismatch.expected.unwrap_or_default(), mismatch.actual);
        Some(format!(
            "wrong answer to case {}: {} has {expected:?}, but the puzzle gives {actual:?}{reason}",
            case.number, self.path
        ))
    }

    fn surplus(self) -> Option<String> {
        match self.answers.and_then(|mut answers| answers.next_surplus()) {
            Ok(line) => Some(format!(
                "wrong answer after the last case: {} also has {:?}",
                self.path, line?
            )),
            Err(error) => Some(format!("{} cannot be read: {error}", self.path)),
        }
    }
}
