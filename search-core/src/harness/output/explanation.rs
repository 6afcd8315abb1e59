//! How one case was solved, for `explain` and for snapshots.

use super::answer::write_text;
use super::report::Report;
use crate::harness::explain::page::{FOR_PLAY, Page, Run, Status};
use crate::harness::explain::{Detail, Fingerprint, Trace, Views, map_as_text, solution_as_svg};
use crate::harness::input::Case;
use crate::harness::parse::{Severity, clipped, counted, indented};
use crate::harness::puzzle::{CaseHook, Limits, Solvability, Solver};

const MOST_INPUT_LINES: usize = 60;
const LONGEST_INPUT_LINE: usize = 300;
/// The page compares the chosen algorithm with so many others, which get so many states each. An
/// algorithm that nobody asked for must not make the page take hours.
const MOST_RIVALS: usize = 3;
const STATES_OF_RERUN: u64 = 200_000;

#[derive(Debug)]
pub struct Explanation {
    /// The case's tidy text, shortened if it is large.
    pub input: String,
    /// The steps, the picture, the graph or the page. Empty if the case has none to show.
    pub body: String,
    /// The heading and the answer, with no final line end.
    pub answer: String,
    pub report: Report,
    /// `None` if the case is malformed or has failed.
    status: Option<Status>,
    trace: Trace,
}

impl Explanation {
    /// The steps, with boards or a map if the states have a look.
    pub fn text(solver: &mut Solver, case: &Case<'_>) -> Self {
        let narrator = solver.puzzle().hooks.narrator.clone();
        let detail = if narrator.is_some() { Detail::Nothing } else { Detail::Pictures };
        Self::new(solver, case, detail).showing(solver, case, narrator, |trace| {
            let mut text = trace.text();
            // Later searches are usually on the same map.
            if let Some(map) =
                trace.films.iter_mut().find_map(|it| map_as_text(it, &case.sources()))
            {
                text += &format!("\n{}", indented(&map));
            }
            text
        })
    }

    /// The steps as a snapshot has them, and the lines of its digests.
    #[cfg_attr(not(feature = "snapshots"), expect(dead_code))]
    pub fn with_digests(solver: &mut Solver, case: &Case<'_>) -> (Self, String) {
        let narrator = solver.puzzle().hooks.narrator.clone();
        let has_narrator = narrator.is_some();
        let steps =
            Self::new(solver, case, Detail::Digests)
                .showing(solver, case, narrator, |it| it.text());

        let mut input = Fingerprint::default();
        case.sources().iter().for_each(|text| input.add(text));
        let is_long = |line: &str| line.chars().nth(LONGEST_INPUT_LINE).is_some();
        let is_cut =
            case.text.lines().nth(MOST_INPUT_LINES).is_some() || case.text.lines().any(is_long);
        // A narrator may leave out any step.
        let is_route_cut = steps.trace.is_text_cut() || has_narrator && steps.trace.searches > 0;
        let digests = [
            ("input", (is_cut || case.header.is_some()).then_some(input)),
            ("route", is_route_cut.then_some(steps.trace.route)),
            ("rules", steps.trace.rules()),
        ];
        let lines =
            digests.into_iter().filter_map(|(name, hash)| Some(format!("{name} {}\n", hash?)));
        (steps, lines.collect())
    }

    pub fn svg(solver: &mut Solver, case: &Case<'_>) -> Self {
        let painter = solver.puzzle().hooks.painter.clone();
        let detail = if painter.is_some() { Detail::Nothing } else { Detail::Pictures };
        Self::new(solver, case, detail).showing(solver, case, painter, |trace| {
            solution_as_svg(&mut trace.films, &case.sources()).unwrap_or_default()
        })
    }

    pub fn dot(solver: &mut Solver, case: &Case<'_>) -> Self {
        Self::new(solver, case, Detail::Nothing).showing(solver, case, None, |trace| trace.dot())
    }

    /// A page of at most `room` bytes.
    pub fn html(solver: &mut Solver, case: &Case<'_>, room: usize) -> Self {
        let mut own = Self::new(solver, case, Detail::Page { room, views: Views::All });
        let Some(status) = own.status else { return own };
        let (puzzle, limits) = (solver.puzzle().clone(), solver.limits());
        let [story, picture] = [&puzzle.hooks.narrator, &puzzle.hooks.painter]
            .map(|hook| own.call(solver, case, hook.as_ref()?));

        let algorithm = puzzle.algorithms.get(limits.algorithm).copied().unwrap_or_default();
        let again = |algorithm, views| {
            let max_states = Some(limits.max_states.unwrap_or(u64::MAX).min(STATES_OF_RERUN));
            let mut solver = solver.with_limits(Limits { algorithm, max_states, ..limits });
            Self::new(&mut solver, case, Detail::Page { room, views })
        };
        // Every legal move must be playable, so a puzzle that prunes is solved once more without that.
        let may_prune = *own.trace.may_prune.get_mut();
        let unpruned = may_prune.then(|| again(limits.algorithm, Views::Play));
        let unpruned = unpruned.filter(|it| it.status == own.status || status == Status::Stopped);

        let mut runs = vec![Run { algorithm, trace: std::mem::take(&mut own.trace) }];
        let rivals = (0..puzzle.algorithms.len()).filter(|&index| index != limits.algorithm);
        for index in rivals.take(MOST_RIVALS) {
            runs.push(Run {
                algorithm: puzzle.algorithms[index],
                trace: again(index, Views::Search).trace,
            });
        }
        if let Some(unpruned) = unpruned {
            runs[0].trace.films.iter_mut().for_each(|film| film.positions = Default::default());
            runs.push(Run { algorithm: FOR_PLAY, trace: unpruned.trace });
        } else if may_prune {
            let note = " Moves that the solver knows to be hopeless are left out.";
            runs[0].trace.films.iter_mut().for_each(|film| film.play_note += note);
        }
        let mut page = Page {
            puzzle: puzzle.name,
            title: format!("Case {}, at {}:{}", case.number, case.file, case.line),
            status,
            answer: &cut(&own.answer),
            input: &own.input,
            first_part: puzzle
                .layout
                .has_parts
                .then(|| limits.part.map_or(1, |part| part as usize)),
            story: story.as_deref(),
            picture: picture.as_deref(),
            sources: &case.sources(),
            runs,
        };
        own.body = page.render(room).unwrap_or_default();
        own
    }

    /// Solves `case`, and records its searches.
    fn new(solver: &mut Solver, case: &Case<'_>, detail: Detail) -> Self {
        let (mut answer, mut report) = (String::new(), Report::default());
        solver.trace(detail);
        let result = write_text(solver, case, &mut answer, None);
        report.add_case(case, solver.notes(), Severity::Warning, &result);
        let status = match result {
            Ok(Solvability::Solved) => Status::Solved,
            Ok(Solvability::Unsolvable) => Status::Unsolvable,
            Err(_) => Status::Stopped,
        };
        let (status, trace) = ((report.tally.failed == 0).then_some(status), solver.take_trace());
        Self { input: cut(case.text), body: String::new(), answer, report, status, trace }
    }

    /// Sets the body to what the puzzle's `own` hook gives, or else to the `usual` one.
    fn showing(
        mut self,
        solver: &mut Solver,
        case: &Case<'_>,
        own: Option<CaseHook<String>>,
        usual: impl FnOnce(&mut Trace) -> String,
    ) -> Self {
        if self.status.is_some() {
            let own = own.and_then(|hook| self.call(solver, case, &hook));
            self.body = own.unwrap_or_else(|| usual(&mut self.trace));
        }
        self
    }

    /// Calls a narrator or a painter, unless the case was stopped.
    fn call(
        &mut self,
        solver: &mut Solver,
        case: &Case<'_>,
        hook: &CaseHook<String>,
    ) -> Option<String> {
        self.status.filter(|&status| status != Status::Stopped)?;
        let result = solver.run(case, |code, case, cx| hook(code, case, cx));
        result
            .map_err(|failure| {
                self.report.add_diagnostic(case, Severity::Error, &failure.diagnostic())
            })
            .ok()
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
