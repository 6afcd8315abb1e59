//! `judge`: checks another program's output against the known answers, as a Kattis output
//! validator does.
//!
//! It never solves a case. A verdict is given only if the judge's own two files are sound. Both are
//! therefore read to the end, even when the output is already known to be wrong.

use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use crate::harness::batch::Batch;
use crate::harness::input::{Case, expand};
use crate::harness::judge::{AnswerFile, Mismatch, Precision, excerpt};
use crate::harness::output::{Console, Digest};
use crate::harness::puzzle::{Limits, Mode, Program, Solver};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file of cases
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: PathBuf,
    /// The file of known answers
    #[arg(value_hint = clap::ValueHint::FilePath)]
    answers: PathBuf,
    /// Also write the verdict to judgemessage.txt in this directory. Unknown arguments after it
    /// are ignored
    #[arg(value_hint = clap::ValueHint::DirPath)]
    feedback_dir: Option<PathBuf>,
}

pub fn run(program: Program, args: Args, console: &Console) -> io::Result<Exit> {
    let parser = program.description.hooks.parser.clone();
    let mut judge = Judge::new(program, &args)?;
    let input = &expand(&[args.input], judge.solver.puzzle().framing)[0];
    let reader = judge.solver.open(input);
    let mut judged = Ok(());
    let file = Batch::<()>::of_file(&input.name, reader, |case, batch| {
        if let Some(parse) = &parser
            && let Err(failure) = judge.solver.run(case, |code, case, cx| parse(code, case, cx))
        {
            batch.report.add_failure(case, &failure);
            return ControlFlow::Break(());
        }
        judged = judge.take_case(case);
        if judged.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    console.tell(&Digest::plain(&input.name, &file.report));
    if file.report.tally.errors > 0 {
        return Ok(Exit::Broken);
    }
    judged?;
    let (verdict, exit) = match judge.finish()? {
        Some(why) => (format!("wrong answer: {why}"), Exit::KattisInvalid),
        None => ("accepted\n".into(), Exit::KattisValid),
    };
    if let Some(path) = args.feedback_dir.map(|folder| folder.join("judgemessage.txt")) {
        fs::write(&path, &verdict)
            .map_err(|error| fault(&path, &format!("cannot be written: {error}")))?;
    }
    console.print(&verdict).map(|()| exit)
}

fn fault(path: &Path, what: &str) -> io::Error {
    io::Error::other(format!("{} {what}", path.display()))
}

/// An `io::Error` from these methods is the judge's own fault, and so leads to no verdict.
struct Judge {
    solver: Solver,
    /// Whether the layout shows where each answer ends. If it does not, the whole output is
    /// compared as the answer to the first case.
    can_split: bool,
    answers_path: PathBuf,
    answers: AnswerFile,
    output: AnswerFile,
    /// The first thing found wrong with the output. The rest of the output is not read.
    rejection: Option<String>,
}

impl Judge {
    fn new(program: Program, Args { input, answers, .. }: &Args) -> io::Result<Self> {
        if input.is_dir() || input.as_os_str() == "-" {
            return Err(fault(input, "is not a file. Standard input is for the output to judge"));
        }
        // Swapped files usually fail as malformed input, but an answer may also be a valid case.
        let has_extension = |path: &Path, it| path.extension().is_some_and(|own| own == it);
        if has_extension(answers, "in") && ["ans", "out"].iter().any(|&it| has_extension(input, it))
        {
            return Err(fault(input, "seems to hold the answers: name the file of cases first"));
        }
        let puzzle = program.description.clone();
        let can_split =
            puzzle.layout.is_one_line || puzzle.layout.has_marks() || puzzle.framing.is_one_case();
        if !can_split && puzzle.hooks.checker.is_some() {
            return Err(io::Error::other(
                "the answers cannot be told apart: this is a fault in the program, whose layout needs `split_when`",
            ));
        }
        Ok(Self {
            solver: Solver::new(program, Limits::default(), Mode::Solve),
            can_split,
            answers_path: answers.clone(),
            answers: File::open(answers)
                .and_then(|file| AnswerFile::new(file, &puzzle, Precision::Text))
                .map_err(|error| fault(answers, &format!("cannot be read: {error}")))?,
            output: AnswerFile::new(io::stdin(), &puzzle, Precision::Text)?,
            rejection: None,
        })
    }

    /// Reads the known answer to `case`, and compares the output with it.
    fn take_case(&mut self, case: &Case<'_>) -> io::Result<()> {
        let Case { number, line, .. } = *case;
        let output = self.read_output(|output| output.next_answer(number, None))?;
        let like = output.as_deref().filter(|_| self.can_split);
        let expected = self.read_answers(|answers| answers.next_answer(number, like))?;
        let cannot_judge = |reason: &str| {
            io::Error::other(format!("case {number} cannot be judged, since {reason}"))
        };
        let Some(known) = &expected else { return Err(cannot_judge("the answer file has ended")) };
        if self.answers.lacks_a_part {
            return Err(cannot_judge("its known answer lacks a part"));
        }
        let Some(output) = output else {
            // Blank lines at the end of the output do not count.
            if !known.trim().is_empty() {
                self.rejection.get_or_insert(format!("the output ends before case {number}\n"));
            }
            return Ok(());
        };
        if let Some(mismatch) = Mismatch::between(Some(&mut self.solver), case, output, expected) {
            if mismatch.blames_expectation() {
                return Err(cannot_judge(&mismatch.reason().unwrap_or_default()));
            }
            self.rejection = Some(match self.can_split {
                true => format!("case {number}, line {line}\n{mismatch}"),
                false => format!("the output differs\n{mismatch}"),
            });
        }
        Ok(())
    }

    /// Compares any lines after the last case, and returns what is wrong with the output.
    fn finish(mut self) -> io::Result<Option<String>> {
        let mut has_surplus = false;
        loop {
            let expected = self.read_answers(AnswerFile::next_surplus)?;
            has_surplus |= expected.is_some();
            match [expected, self.read_output(AnswerFile::next_surplus)?] {
                [None, None] => break,
                [expected, actual] if expected == actual => {}
                lines => {
                    let [expected, actual] = lines.map(|line| line.unwrap_or("(nothing)".into()));
                    let lines = excerpt("expected", &expected, 0) + &excerpt("actual", &actual, 0);
                    self.rejection.get_or_insert(format!("after the last case\n{lines}"));
                    break;
                }
            }
        }
        // In other layouts, the lines after the last case may be the rest of an answer that has a
        // blank line in it. An output that repeats the surplus, such as a closing line, is accepted.
        let layout = self.solver.puzzle().layout;
        let is_count_certain = layout.is_one_line || !layout.heading.is_empty();
        if has_surplus && is_count_certain && self.rejection.is_some() {
            return Err(fault(&self.answers_path, "has more answers than the input has cases"));
        }
        Ok(self.rejection)
    }

    fn read_answers(
        &mut self,
        read: impl FnOnce(&mut AnswerFile) -> io::Result<Option<String>>,
    ) -> io::Result<Option<String>> {
        read(&mut self.answers)
            .map_err(|error| fault(&self.answers_path, &format!("cannot be read: {error}")))
    }

    /// Reads on in the output, unless it has been rejected. Output that is too long is wrong.
    fn read_output(
        &mut self,
        read: impl FnOnce(&mut AnswerFile) -> io::Result<Option<String>>,
    ) -> io::Result<Option<String>> {
        if self.rejection.is_some() {
            return Ok(None);
        }
        match read(&mut self.output) {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                self.rejection = Some(format!("the output is too long: {error}\n"));
                Ok(None)
            }
            result => result,
        }
    }
}
