//! Runs a puzzle's code on one case at a time.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use super::context::{Context, Listener, Settings};
use super::failure::Failure;
use super::gauge::Gauge;
use super::notes::{Limits, Mode, Notes};
use super::program::{Code, Description, Program};
use crate::harness::analysis::{Findings, Refusal};
use crate::harness::explain::{Detail, Trace};
use crate::harness::input::{self, Case, FileReader, Header, Input, Probe, Strictness};
use crate::harness::panics;
use crate::model::Reason;

/// One thread's clone of the puzzle. Commands call the puzzle's code on a case only through this.
pub struct Solver {
    code: Box<dyn Code>,
    /// The header that `code` has read.
    header: Option<Arc<Header>>,
    /// The puzzle before it has seen any header or case.
    pristine: Program,
    context: Context,
}

impl Solver {
    pub fn new(program: Program, limits: Limits, mode: Mode) -> Self {
        let Description { algorithms, unsolvable, layout, framing, .. } = *program.description;
        let settings = Settings {
            limits,
            mode,
            algorithm: algorithms.get(limits.algorithm).unwrap_or(&""),
            unsolvable,
            one_line_parts: layout.one_line_parts(framing.is_one_case()),
        };
        Self::with_settings(program, settings)
    }

    fn with_settings(pristine: Program, settings: Settings) -> Self {
        Self {
            code: pristine.code.clone(),
            header: None,
            pristine,
            context: Context::new(settings),
        }
    }

    /// Makes every search report its progress to `gauge`.
    pub fn report_to(&mut self, gauge: &'static Gauge) {
        self.context.report_to(gauge);
    }

    /// Makes the following runs record their searches.
    pub fn trace(&mut self, detail: Detail) {
        self.context.settings.mode = Mode::Trace(detail);
    }

    /// What the latest [`run`](Self::run) has recorded.
    pub fn take_trace(&mut self) -> Trace {
        std::mem::take(&mut self.context.notes.trace)
    }

    /// A solver of the same puzzle, with other limits.
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self::new(self.pristine.clone(), limits, self.context.settings.mode)
    }

    pub fn set_listener(&mut self, listener: Arc<dyn Listener>) {
        self.context.listener = Some(listener);
    }

    /// Runs `work` on the text of `case` with a fresh budget, and turns a panic into a failure.
    #[inline(always)]
    pub fn run<T>(
        &mut self,
        case: &Case<'_>,
        work: impl FnOnce(&mut dyn Code, &str, &mut Context) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.context.begin_case(case.number);
        if let Some(header) = case.header
            && self.header.as_ref().is_none_or(|own| !Arc::ptr_eq(own, header))
        {
            self.code = self.context.set_up(|| prepared(&*self.pristine.code, header))?;
            self.header = Some(header.clone());
        }
        let result =
            panics::catch(|| case.read(|text| work(&mut *self.code, text, &mut self.context)));
        let has_panicked = result.is_err();
        let failure = match (result, self.context.stop()) {
            (Ok(Ok(value)), None) => return Ok(value),
            (_, Some(reason)) => reason.into(),
            (Ok(Err(failure)), None) => failure,
            (Err(panic), None) => panic.into(),
        };
        // Start from a fresh clone in two situations. A panic may have left the puzzle in any state.
        // A searcher that ran out of memory still holds that memory.
        if has_panicked || failure.stop() == Some(Reason::Memory) {
            (self.code, self.header) = (self.pristine.code.clone(), None);
        }
        Err(failure)
    }

    #[inline]
    pub fn puzzle(&self) -> &Arc<Description> {
        &self.pristine.description
    }

    /// Opens a file of this puzzle's cases.
    pub fn open(&self, input: &Input) -> io::Result<FileReader> {
        input.open(self.puzzle().framing, Strictness::Lenient, self.probe())
    }

    /// The probe tries a fresh clone of the puzzle, whose searches stop at once.
    pub fn probe(&self) -> Probe {
        let pristine = Mutex::new(self.pristine.clone());
        Probe::new(move |part, text| {
            let program = pristine.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let parser = program.description.hooks.parser.clone();
            let limits = Limits { max_states: Some(0), ..Limits::default() };
            let result =
                Self::new(program, limits, Mode::Solve).run(text, |code, text, cx| {
                    match (part, parser) {
                        (input::Part::Header, _) => code.read_header(text),
                        (input::Part::Case, Some(parse)) => parse(code, text, cx),
                        (input::Part::Case, None) => {
                            code.answer(text, cx, &mut String::new(), None).map(drop)
                        }
                    }
                });
            !matches!(result, Err(Failure::Input(_)))
        })
    }

    pub fn gauge(&self) -> Option<&'static Gauge> {
        self.context.gauge()
    }

    pub fn limits(&self) -> Limits {
        self.context.settings.limits
    }

    /// The analysis that the latest [`run`](Self::run) led to, in [`Mode::Analyze`].
    pub fn take_analysis(&mut self) -> Option<Result<Findings, Refusal>> {
        self.context.notes.analyst.result.take()
    }

    /// The counts, warnings and other notes of the latest [`run`](Self::run).
    #[inline]
    pub fn notes(&self) -> &Notes {
        &self.context.notes
    }
}

/// A solver with the same settings, which has seen no case.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self::with_settings(self.pristine.clone(), self.context.settings)
    }
}

/// A clone of the puzzle that has read `header`. The first thread to need it reads the header, while
/// the others wait.
#[cold]
fn prepared(pristine: &dyn Code, header: &Header) -> Result<Box<dyn Code>, Failure> {
    let prepare = || -> Result<Box<dyn Code>, Failure> {
        let mut code = pristine.duplicate();
        panics::catch(|| code.read_header(&header.contents.text))??;
        Ok(code)
    };
    let mut slot = header.prepared.lock().unwrap_or_else(PoisonError::into_inner);
    let shared = slot.get_or_insert_with(|| Box::new(prepare())).downcast_ref().cloned();
    shared.unwrap_or_else(prepare)
}
