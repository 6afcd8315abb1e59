//! Hides the types of a model from the code that explains it.

use std::collections::HashMap;
use std::fmt::{Debug, Display};
use std::hash::{BuildHasher, Hash, RandomState};

use super::graph::{Appraisal, Graph, Space};
use crate::audit::Terms;
use crate::model::{Cost, Look, Successors};

/// A state of any type.
pub trait AnyState: Debug {
    fn hash_with(&self, hasher: &RandomState) -> u64;
}

impl<S: Hash + Debug> AnyState for S {
    fn hash_with(&self, hasher: &RandomState) -> u64 {
        hasher.hash_one((std::any::type_name::<S>(), self))
    }
}

/// A state that a search has reached. The costs are text.
pub trait Seen {
    fn state(&self) -> &dyn AnyState;

    fn look(&self) -> Option<Look>;

    /// The cost so far.
    fn g(&self) -> Option<String>;

    /// The estimate, and its sum with the cost so far.
    fn h_and_f(&self) -> [Option<String>; 2];
}

/// A model, with what its search knows of it.
pub struct Subject<'a, M: Successors> {
    pub model: &'a M,
    pub terms: Terms<M>,
}

impl<M: Successors<State: Debug>> Subject<'_, M> {
    pub fn seen<'a, C: Cost>(&'a self, state: &'a M::State, g: Option<C>) -> impl Seen + 'a {
        Sighting { subject: self, state, g }
    }

    /// The cost so far after a move, if it was `g` before.
    pub fn after<C: Cost>(
        &self,
        g: Option<C>,
        from: &M::State,
        action: &M::Action,
        to: &M::State,
    ) -> Option<C> {
        g?.signed_plus(self.terms.cost(self.model, from, action, to)?).ok()
    }
}

struct Sighting<'a, M: Successors, C> {
    subject: &'a Subject<'a, M>,
    state: &'a M::State,
    g: Option<C>,
}

impl<M: Successors<State: Debug>, C: Cost> Seen for Sighting<'_, M, C> {
    fn state(&self) -> &dyn AnyState {
        self.state
    }

    fn look(&self) -> Option<Look> {
        self.subject.model.look(self.state)
    }

    fn g(&self) -> Option<String> {
        Some(self.g?.to_string())
    }

    fn h_and_f(&self) -> [Option<String>; 2] {
        let h = self.subject.terms.estimate::<C>(self.subject.model, self.state);
        let f = self.g.zip(h).and_then(|(g, h)| g.signed_plus(h).ok());
        [h.map(|h| h.to_string()), f.map(|f| f.to_string())]
    }
}

/// The [`Space`] of a model.
pub struct Numbered<'a, M: Successors, C> {
    subject: &'a Subject<'a, M>,
    states: Vec<M::State>,
    /// Maps a hash to a state's number. A state whose hash is taken uses the next free one.
    numbers: HashMap<u64, usize>,
    hasher: RandomState,
    /// The cost of each move, if the search has costs.
    costs: Vec<C>,
}

impl<'a, M: Successors<State: Debug>, C> Numbered<'a, M, C> {
    pub fn new(subject: &'a Subject<'a, M>, first: &[M::State]) -> Self {
        let (numbers, hasher) = Default::default();
        let mut space = Self { subject, states: Vec::new(), numbers, hasher, costs: Vec::new() };
        for state in first {
            space.number(state.clone());
        }
        space
    }

    #[inline(never)]
    fn number(&mut self, state: M::State) -> usize {
        let mut hash = state.hash_with(&self.hasher);
        loop {
            let number = *self.numbers.entry(hash).or_insert(self.states.len());
            match self.states.get(number) {
                Some(known) if *known != state => hash = hash.wrapping_add(1),
                Some(_) => return number,
                None => {
                    self.states.push(state);
                    return number;
                }
            }
        }
    }
}

impl<M: Successors<State: Debug, Action: Debug>, C: Cost> Space for Numbered<'_, M, C> {
    fn found(&self) -> usize {
        self.states.len()
    }

    fn expand(&mut self, state: usize, visit: &mut dyn FnMut(&dyn Debug, usize)) -> bool {
        let (Subject { model, terms }, from) = (self.subject, self.states[state].clone());
        if terms.is_terminal.is_some_and(|is_goal| is_goal(model, &from)) {
            return true;
        }
        let mut is_dead_end = true;
        for (action, to) in model.successors(&from) {
            if let Some(cost) = terms.cost(model, &from, &action, &to) {
                self.costs.push(cost);
            }
            visit(&action, self.number(to));
            is_dead_end = false;
        }
        is_dead_end && terms.dead_ends_are_goals
    }

    fn describe(&self, state: usize) -> (&dyn Debug, Option<Look>) {
        (&self.states[state], self.subject.model.look(&self.states[state]))
    }

    fn looks_after(&self, state: usize) -> Vec<Option<Look>> {
        let model = self.subject.model;
        model.successors(&self.states[state]).into_iter().map(|(_, to)| model.look(&to)).collect()
    }

    fn cost(&self, edge: usize) -> Option<&dyn Display> {
        Some(self.costs.get(edge)?)
    }

    fn appraise(&self, graph: &Graph) -> Option<Appraisal> {
        if self.subject.terms.is_score || self.costs.len() < graph.targets.len() {
            None
        } else if !C::IS_NUMBER {
            graph.appraise(&self.costs)
        } else if C::ZERO.to_i128().is_some() {
            graph
                .appraise_integers(&Vec::from_iter(self.costs.iter().filter_map(|it| it.to_i128())))
        } else {
            // Going through text makes the `f32` 0.1 the `f64` 0.1, so that sums that tie still do.
            let widened =
                self.costs.iter().map(|cost| cost.to_string().parse().unwrap_or(f64::NAN));
            graph.appraise_floats(&Vec::from_iter(widened))
        }
    }
}
