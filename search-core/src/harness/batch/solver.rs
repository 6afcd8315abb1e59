//! Takes one case through a puzzle.

use super::Batch;
use super::record::{Fault, Record, Status};
use super::tally::Excerpt;
use crate::harness::audits::Audits;
use crate::harness::context::{Limits, Probe};
use crate::harness::extras::Validator;
use crate::harness::input::{Case, Item, Span};
use crate::harness::report::Severity;
use crate::harness::{Context, Diagnostic, Failure, Puzzle, panics};
use crate::{Error, Reason};

const EXCERPT_BYTES: usize = 600;

/// What to do with each case.
#[derive(Clone, Debug)]
pub enum Task<P> {
    Text,
    Json,
    /// `Text`, and keep some of the input to show beside a wrong answer.
    Check,
    Validate(Validator<P>),
    Audit,
}

/// One thread's puzzle and buffers.
#[derive(Debug)]
pub struct Solver<P> {
    pub puzzle: P,
    /// Replaces `puzzle` after a panic, which may have left it in any state.
    pristine: P,
    task: Task<P>,
    pub context: Context,
    /// Set while the text of all the cases at hand is known to be tidy.
    pub is_input_tidy: bool,
    tidied: String,
}

impl<P: Puzzle> Solver<P> {
    pub fn new(puzzle: P, task: Task<P>) -> Self {
        let (pristine, context) = (puzzle.clone(), Context::default());
        Self { puzzle, pristine, task, context, is_input_tidy: false, tidied: String::new() }
    }

    pub fn limited(mut self, limits: Limits) -> Self {
        self.context.limits = limits;
        self
    }

    /// Adds an item of the chunk with this `text` to `batch`.
    #[inline]
    pub fn take(&mut self, file: &str, text: &str, item: &Item, batch: &mut Batch) {
        match item {
            Item::Case(span) if self.is_input_tidy => {
                self.take_case(
                    file,
                    span,
                    Case::already_tidy(&text[span.bytes.clone()], span.line),
                    batch,
                );
            }
            Item::Case(span) => {
                let mut tidied = std::mem::take(&mut self.tidied);
                let case = Case::new(
                    &text[span.bytes.clone()],
                    span.line,
                    P::FRAMING.ignores_case,
                    &mut tidied,
                );
                self.take_case(file, span, case, batch);
                self.tidied = tidied;
            }
            Item::Notice(message) => batch.notify(*message.clone()),
            Item::Unshown(severity) => _ = batch.tally.count(*severity),
        }
    }

    /// Runs some of the puzzle's code, and turns a panic into a failure.
    #[inline]
    pub fn guard<T>(
        &mut self,
        code: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        panics::catch(|| code(self)).unwrap_or_else(|panic| {
            self.puzzle = self.pristine.clone();
            Err(panic.into())
        })
    }

    fn take_case(&mut self, file: &str, span: &Span, case: Case<'_>, batch: &mut Batch) {
        self.context.begin_case();
        let written = batch.output.len();
        let result = self.guard(|solver| match solver.task {
            Task::Validate(validate) => {
                validate(&mut solver.puzzle, case.text, &mut solver.context).map(|()| true)
            }
            Task::Audit => solver.audit(file, span, case.text, &mut batch.audits),
            _ => solver.answer(file, span, case.text, &mut batch.output),
        });

        let severity = if matches!(self.task, Task::Validate(_)) {
            Severity::Error
        } else {
            Severity::Warning
        };
        for warning in &self.context.warnings {
            batch.report(severity, || case.message(severity, warning));
        }
        batch.tally.stats += self.context.stats;
        match result {
            Ok(true) => batch.tally.solved += 1,
            Ok(false) => batch.tally.unsolvable += 1,
            Err(failure) => {
                batch.output.truncate(written);
                self.fail(file, span, case, failure, batch);
            }
        }
        if matches!(self.task, Task::Check) {
            let text = case.text[..case.text.floor_char_boundary(EXCERPT_BYTES)].into();
            batch.excerpts.push(Excerpt { line: span.line, text });
        }
    }

    /// Writes the case's line, and tells whether it has a solution.
    #[inline]
    fn answer(
        &mut self,
        file: &str,
        span: &Span,
        case: &str,
        output: &mut String,
    ) -> Result<bool, Failure> {
        let answer = self.puzzle.solve(case, &mut self.context)?;
        let start = output.len();
        match &answer {
            Some(answer) => P::print(answer, output),
            None => output.push_str(P::UNSOLVABLE),
        }
        if memchr::memchr2(b'\n', b'\r', &output.as_bytes()[start..]).is_some() {
            return Err(faulty_answer("it is more than one line"));
        }
        if matches!(self.task, Task::Json) {
            let (text, stats) = (&output.split_off(start), self.context.stats);
            let status = match &answer {
                Some(answer) => Status::Solved { text, answer, stats },
                None => Status::Unsolvable { text, answer: (), stats },
            };
            output.push_str(&json(file, span, status).map_err(faulty_answer)?);
        }
        output.push('\n');
        Ok(answer.is_some())
    }

    /// Solves the case for the sake of its searches. That one of them is stopped does not matter.
    #[cold]
    fn audit(
        &mut self,
        file: &str,
        span: &Span,
        case: &str,
        audits: &mut Audits,
    ) -> Result<bool, Failure> {
        self.context.probe = Some(Probe::Audit(Audits::default()).into());
        let answer = self.puzzle.solve(case, &mut self.context);
        if let Some(Probe::Audit(found)) = self.context.probe.as_deref() {
            audits.merge(
                found,
                Some(&|| format!("In case {}, at {file}:{}", span.number, span.line)),
            );
        }
        self.context.warnings.clear();
        match answer {
            Err(Failure::Search(Error::Stopped(_))) => Ok(false),
            answer => answer.map(|answer| answer.is_some()),
        }
    }

    #[cold]
    fn fail(&self, file: &str, span: &Span, case: Case<'_>, failure: Failure, batch: &mut Batch) {
        let (diagnostic, stop) = describe(failure);
        let message = || case.message(Severity::Error, &diagnostic);
        batch.report(Severity::Error, message);
        *if stop.is_some() { &mut batch.tally.stopped } else { &mut batch.tally.failed } += 1;

        let text = if stop.is_some() { "stopped" } else { "error" };
        match self.task {
            Task::Validate(_) | Task::Audit => return,
            Task::Json => {
                let message = message();
                let (line, column) =
                    message.place.as_ref().map_or((span.line, 1), |at| (at.line, at.column));
                let error =
                    Fault { message: &message.text, line, column, hint: message.hint.as_deref() };
                let status = match stop {
                    Some(reason) => {
                        Status::Stopped { text, answer: (), stats: self.context.stats, reason }
                    }
                    None => Status::Error { error },
                };
                batch.output += &json::<()>(file, span, status).unwrap_or_default();
            }
            _ => batch.output += text,
        }
        batch.output.push('\n');
    }
}

/// What to say of a failure, and the limit that caused it, if one did.
pub fn describe(failure: Failure) -> (Diagnostic, Option<Reason>) {
    match failure {
        Failure::Input(diagnostic) => (diagnostic, None),
        Failure::Search(Error::Stopped(reason)) => {
            (Diagnostic::at("", format!("this case was stopped: {reason}")), Some(reason))
        }
        Failure::Search(error) => {
            (Diagnostic::at("", format!("the search failed on this case: {error}")), None)
        }
    }
}

fn json<A: serde::Serialize>(
    file: &str,
    span: &Span,
    status: Status<'_, A>,
) -> serde_json::Result<String> {
    serde_json::to_string(&Record { file, case: span.number, line: span.line, status })
}

#[cold]
fn faulty_answer(cause: impl std::fmt::Display) -> Failure {
    let error = Diagnostic::at("", format!("the answer to this case cannot be written: {cause}"));
    error.hint("this is a fault in the program").into()
}
