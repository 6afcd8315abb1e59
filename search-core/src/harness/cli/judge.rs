//! `judge`: holds another program's output to the known answers, as a Kattis output validator does.

use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::exit::Exit;
use crate::harness::batch::Batch;
use crate::harness::input::{Case, Strictness, expand};
use crate::harness::judge::{AnswerFile, Mismatch, Precision, excerpt};
use crate::harness::output::{Console, Digest};
use crate::harness::puzzle::{Limits, Mode, Puzzle, Solver};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file of cases
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: PathBuf,
    /// The file of known answers
    #[arg(value_hint = clap::ValueHint::FilePath)]
    answers: PathBuf,
    /// Also write the verdict to judgemessage.txt in this directory
    #[arg(value_hint = clap::ValueHint::DirPath)]
    feedback_dir: Option<PathBuf>,
}

pub fn run<P: Puzzle>(puzzle: P, args: Args, console: &Console) -> io::Result<Exit> {
    let fault = |path: &PathBuf, what: &str| io::Error::other(format!("{} {what}", path.display()));
    if args.input.is_dir() || args.input.as_os_str() == "-" {
        return Err(fault(&args.input, "is no file, and standard input is the output to judge"));
    }
    let answers = File::open(&args.answers).and_then(|file| AnswerFile::new(file, Precision::Text));
    let mut judge = Judge {
        solver: Solver::new(puzzle, Limits::default(), Mode::Solve),
        answers: answers
            .map_err(|error| fault(&args.answers, &format!("cannot be read: {error}")))?,
        output: AnswerFile::new(io::stdin(), Precision::Text)?,
    };

    let input = &expand(&[args.input], P::FRAMING)[0];
    let mut rejection = Ok(None);
    let file = Batch::<()>::of_file(
        &input.name,
        input.open(P::FRAMING, Strictness::Lenient),
        |case, _| {
            rejection = judge.reject_case(case);
            if matches!(rejection, Ok(None)) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    console.tell(&Digest::plain(&input.name, &file.report));
    if file.report.tally.errors > 0 {
        return Ok(Exit::Broken);
    }
    let (verdict, exit) =
        match rejection?.map_or_else(|| judge.reject_rest(), |why| Ok(Some(why)))? {
            Some(why) => (format!("wrong answer: {why}"), Exit::KattisInvalid),
            None => ("accepted\n".into(), Exit::KattisValid),
        };
    if let Some(path) = args.feedback_dir.map(|folder| folder.join("judgemessage.txt")) {
        fs::write(&path, &verdict)
            .map_err(|error| fault(&path, &format!("cannot be written: {error}")))?;
    }
    console.print(&verdict).map(|()| exit)
}

struct Judge<P> {
    solver: Solver<P>,
    answers: AnswerFile,
    output: AnswerFile,
}

impl<P: Puzzle> Judge<P> {
    /// What is wrong with the output for `case`. A fault of the known answers is an error.
    fn reject_case(&mut self, case: &Case<'_>) -> io::Result<Option<String>> {
        let Case { number, line, .. } = case;
        // With nothing to tell the answers apart, all of them are compared as those of one case.
        let can_split = P::LAYOUT.is_one_line || P::LAYOUT.has_marks() || P::FRAMING.is_one_case();
        if !can_split && P::extras().checker.is_some() {
            return Err(io::Error::other(
                "the answers cannot be told apart: this is a fault in the program, whose layout needs `split_when`",
            ));
        }
        let Some(output) = self.output.next_answer::<P>(*number, None)? else {
            return Ok(Some(format!("the output ends before case {number}\n")));
        };
        let like = can_split.then_some(output.as_str());
        let expected = self.answers.next_answer::<P>(*number, like)?;
        let place = if can_split {
            format!("case {number}, line {line}")
        } else {
            "the output differs".into()
        };
        match Mismatch::between(Some(&mut self.solver), case, output, expected) {
            Some(mismatch) if mismatch.blames_expectation() => {
                let reason = mismatch.reason().unwrap_or("the answer file has ended".into());
                Err(io::Error::other(format!("case {number} cannot be judged, since {reason}")))
            }
            mismatch => Ok(mismatch.map(|mismatch| format!("{place}\n{mismatch}"))),
        }
    }

    /// What is wrong with the output after the last case.
    fn reject_rest(&mut self) -> io::Result<Option<String>> {
        loop {
            match [self.answers.next_surplus()?, self.output.next_surplus()?] {
                [None, None] => return Ok(None),
                [expected, actual] if expected == actual => {}
                lines => {
                    let [expected, actual] = lines.map(|line| line.unwrap_or("(nothing)".into()));
                    let lines = excerpt("expected", &expected, 0) + &excerpt("actual", &actual, 0);
                    return Ok(Some(format!("after the last case\n{lines}")));
                }
            }
        }
    }
}
