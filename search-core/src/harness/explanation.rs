//! How one case was solved, for `explain` and for snapshots.

use super::Puzzle;
use super::batch::{Batch, Solver, describe};
use super::context::Probe;
use super::extras::Explainer;
use super::input::{Case, Item, Span};
use super::report::{Severity, clipped, counted};
use super::trace::Trace;

const MOST_INPUT_LINES: usize = 60;
const LONGEST_INPUT_LINE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The case, each step with its reason, and the answer
    Text,
    /// A self-contained picture
    Svg,
    /// The explored state graph, for Graphviz
    Dot,
}

#[derive(Debug)]
pub(super) struct Explanation {
    /// The case's tidy text, cut if it is large.
    pub input: String,
    /// The steps, the picture or the graph. Empty if the case has none to show.
    pub body: String,
    /// The answer, the counts and the messages.
    pub batch: Batch,
}

impl Explanation {
    /// Solves the case at `span` of a chunk with this `text`.
    pub fn new<P: Puzzle>(solver: &mut Solver<P>, text: &str, span: &Span, format: Format) -> Self {
        let mut batch = Batch::default();
        solver.context.probe = Some(Probe::Trace(Trace::default()).into());
        solver.take("", text, &Item::Case(span.clone()), &mut batch);
        let trace = match solver.context.probe.take().map(|probe| *probe) {
            Some(Probe::Trace(trace)) if batch.tally.failed == 0 => Some(trace),
            _ => None,
        };

        let mut tidied = String::new();
        let case =
            Case::new(&text[span.bytes.clone()], span.line, P::FRAMING.ignores_case, &mut tidied);
        let (extras, is_answered) = (P::extras(), batch.tally.errors == 0);
        let mut own = |explainer: Option<Explainer<P>>| {
            let explain = explainer.filter(|_| is_answered)?;
            let body = solver.guard(|solver| explain(&mut solver.puzzle, case.text));
            let report = |failure| {
                batch
                    .report(Severity::Error, || case.message(Severity::Error, &describe(failure).0))
            };
            body.map_err(report).ok()
        };
        let body = match format {
            Format::Text => own(extras.narrator).or(trace.map(|trace| trace.text())),
            Format::Svg => own(extras.painter),
            Format::Dot => trace.map(|trace| trace.dot()),
        };
        Self { input: cut(case.text), body: body.unwrap_or_default(), batch }
    }
}

fn cut(case: &str) -> String {
    let mut lines = case.lines();
    let shown = lines.by_ref().take(MOST_INPUT_LINES);
    let text: String = shown.map(|line| clipped(line, LONGEST_INPUT_LINE) + "\n").collect();
    match lines.count() {
        0 => text,
        more => format!("{text}… and {}\n", counted(more as u64, "more line")),
    }
}

/// The lines of `text`, each behind two spaces.
pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}
