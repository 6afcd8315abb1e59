//! Watches a run, and passes what it does to a [`Trace`].

use std::fmt::Debug;

use super::film::{Level, Purpose};
use super::subject::{Numbered, Subject};
use super::trace::Trace;
use crate::audit::Terms;
use crate::engine::{Observer, Outcome, Stats};
use crate::model::{Cost, Path, Successors};

/// Records a run for the command `explain`.
///
/// Other commands run the same compiled search, with no tracer. The methods are cold so that they
/// stay out of its loops.
pub struct Tracer<'a, 'm, M: Successors, C> {
    trace: &'a mut Trace,
    subject: Subject<'m, M>,
    purpose: Purpose,
    /// The cost of the state that is being expanded.
    g: Option<C>,
}

impl<'a, 'm, M: Successors<State: Debug, Action: Debug>, C: Cost> Tracer<'a, 'm, M, C> {
    #[cold]
    #[inline(never)]
    pub fn begin(
        trace: &'a mut Trace,
        purpose: Purpose,
        model: &'m M,
        terms: Terms<M>,
        starts: &[M::State],
    ) -> Self {
        let level = match &terms {
            Terms { is_score: true, .. } => Level::Score,
            _ if terms.has_estimates() => Level::Bound,
            Terms { has_costs: false, is_terminal: Some(_), .. } => Level::Depth,
            _ => Level::Cost,
        };
        let subject = Subject { model, terms };
        trace.begin(purpose, level, &|| model.look(starts.first()?));
        if trace.wants_rules() {
            trace.add_rules(&mut Numbered::<M, C>::new(&subject, starts));
        }
        Self { trace, subject, purpose, g: None }
    }

    /// Describes the result of a search.
    #[cold]
    #[inline(never)]
    pub fn end(
        trace: &mut Trace,
        model: &M,
        terms: Terms<M>,
        starts: &[M::State],
        outcome: &Outcome<M::State, M::Action, C>,
        stats: Stats,
    ) {
        let subject = Subject { model, terms };
        let solution = match outcome {
            Outcome::Found(path) => Some(path),
            Outcome::Stopped(stop) => stop.solution(),
            Outcome::Exhausted => None,
        };
        if let (Some(film), Some(path)) = (trace.film(), solution) {
            let mut g = Some(C::ZERO);
            film.begin_list();
            film.step(None, &subject.seen(path.start(), g));
            for (action, ends) in path.actions().iter().zip(path.states().windows(2)) {
                g = subject.after(g, &ends[0], action, &ends[1]);
                film.step(Some(action), &subject.seen(&ends[1], g));
            }
        }
        trace.end_search(outcome, stats);
        let first = solution.map_or(&starts[..starts.len().min(1)], Path::states);
        if trace.wants_play() && !first.is_empty() {
            trace.add_play(&mut Numbered::<M, C>::new(&subject, first));
        }
    }
}

impl<M: Successors<State: Debug, Action: Debug>, C: Cost> Observer<M::State, M::Action, C>
    for Tracer<'_, '_, M, C>
{
    #[cold]
    #[inline(never)]
    fn on_expand(&mut self, state: &M::State, cost: C) {
        self.g = Some(cost);
        self.trace.expand(state);
        if self.purpose == Purpose::Query {
            self.trace.add_to_query(1);
        }
        if let Some(film) = self.trace.film() {
            film.expand(&self.subject.seen(state, self.g), C::IS_NUMBER.then(|| cost.to_f64()));
        }
    }

    #[cold]
    #[inline(never)]
    fn on_generate(&mut self, from: &M::State, action: &M::Action, to: &M::State) {
        match self.purpose {
            Purpose::Walk => self.trace.walk(from, action, to),
            Purpose::Search | Purpose::Query => self.trace.generate(from, action, to),
        }
        let (Some(film), subject) = (self.trace.film(), &self.subject) else { return };
        if film.is_recording() || self.purpose == Purpose::Walk {
            let before = subject.seen(from, self.g);
            let after = subject.seen(to, subject.after(self.g, from, action, to));
            film.generate(&before, action, &after);
        }
    }

    #[cold]
    fn on_bound(&mut self, bound: C) {
        if let Some(film) =
            self.trace.film().filter(|film| C::IS_NUMBER && film.level == Level::Bound)
        {
            film.bound = Some(bound.to_f64());
        }
    }

    #[cold]
    fn on_solution(&mut self, solution: &Path<M::State, M::Action, C>) {
        self.trace.improve(&solution.cost());
    }

    #[cold]
    fn on_cycle(&mut self, length: u64, laps: u64) {
        self.trace.skip_laps(length, laps);
    }
}
