//! The k shortest loopless paths: Yen's method, with Lawler's partition.
//!
//! The paths not yet listed fall into classes, each with a fixed beginning and some choices barred
//! just after it. Listing the best path of a class splits the rest of that class in the same way.
//! Classes never overlap, so no path comes twice. A choice is a move's place among the successors,
//! not its target, which tells parallel moves apart.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use foldhash::fast::RandomState;

use super::reachable::Flow;
use super::support::Enumerates;
use crate::algorithms::best_first::{BestFirst, Cheapest};
use crate::engine::{Algorithm, End, Evaluator, Informed, Observer, PathOf, Run, Solves};
use crate::model::{Arithmetic, Error, Heuristic, Path, Reason, StepCost, Successors, Termination};
use crate::store::Hashed;

impl<'a, E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>>
    Run<'a, E, M, O>
{
    /// The paths that visit no state twice, cheapest first: `take(k)` for the k shortest. Paths
    /// through parallel moves differ. Each further path takes up to one search for each of the
    /// last one's moves, and all those searches share the budget. An observer sees each of them,
    /// with costs and bounds that count from where it branches off.
    ///
    /// ```
    /// use search_core::{Dijkstra, from_fn};
    ///
    /// let fares = [('a', 'b', 1), ('b', 'c', 1), ('a', 'c', 5), ('a', 'c', 3)];
    /// let trip = from_fn(|&at: &char| fares.iter().filter(move |leg| leg.0 == at).map(|leg| (leg.2, leg.1)))
    ///     .with_goal(|&at| at == 'c')
    ///     .with_cost(|_, &fare, _| fare);
    ///
    /// let paths: Result<Vec<_>, _> = Dijkstra::new().start(&trip, ['a']).shortest_paths().take(2).collect();
    /// assert_eq!(paths?.iter().map(|path| path.cost()).collect::<Vec<_>>(), [2, 3]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn shortest_paths(mut self) -> ShortestPaths<'a, E, M, O> {
        let flow = Flow::from(self.restart(E::checks));
        let (search, candidates) = (BestFirst::default(), BTreeMap::new());
        ShortestPaths { flow, yen: Yen { run: self, search, candidates, classes: 0, listed: None } }
    }
}

/// The iterator of [`Run::shortest_paths`]. It ends after an error, which is [`Error::Stopped`] if a
/// limit may hide further paths.
#[must_use = "iterators are lazy"]
pub struct ShortestPaths<'a, E: Algorithm, M, O = ()> {
    flow: Flow,
    yen: Yen<'a, E, M, O>,
}

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> Iterator
    for ShortestPaths<'_, E, M, O>
{
    type Item = Result<Path<M::State, M::Action, E::Cost>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let path = self.flow.next(|| self.yen.next_path());
        self.yen.run.publish();
        path
    }
}

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> FusedIterator
    for ShortestPaths<'_, E, M, O>
{
}

impl<E: Algorithm, M, O> fmt::Debug for ShortestPaths<'_, E, M, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").field("run", &self.yen.run).finish_non_exhaustive()
    }
}

struct Yen<'a, E: Algorithm, M, O> {
    run: Run<'a, E, M, O>,
    search: BestFirst<E::State, E::Action, E::Cost, Hashed, Cheapest<Informed>>,
    /// The best path of each class, or the limit that hides it.
    candidates: BTreeMap<Turn, Result<Candidate<E>, Reason>>,
    classes: u64,
    /// The latest path, whose class is still to split.
    listed: Option<Candidate<E>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    cost_key: u64,
    is_hidden: bool,
    class: u64,
}

struct Candidate<E: Algorithm> {
    path: PathOf<E>,
    /// How many states all paths of the class share.
    fixed: usize,
    /// The choices that the class bars after those states.
    barred: Vec<usize>,
    /// The choice that led to each state after the fixed ones. The first may be that of a start.
    choices: Vec<usize>,
}

impl<E: Enumerates<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>> Yen<'_, E, M, O> {
    fn next_path(&mut self) -> Result<Option<PathOf<E>>, Error> {
        if self.classes == 0 {
            self.solve_class(None, Vec::new())?;
        }
        if let Some(Candidate { path, fixed, mut barred, choices }) = self.listed.take() {
            for (fixed, choice) in (fixed..).zip(choices) {
                barred.push(choice);
                let beginning = fixed.checked_sub(1).map(|moves| self.beginning(&path, moves));
                self.solve_class(beginning.transpose()?, std::mem::take(&mut barred))?;
            }
        }
        let Some((_, best)) = self.candidates.pop_first() else { return Ok(None) };
        Ok(Some(self.listed.insert(best?).path.clone()))
    }

    fn beginning(&self, path: &PathOf<E>, moves: usize) -> Result<PathOf<E>, Error> {
        let mut beginning = Path::from_parts(vec![path.start().clone()], Vec::new(), E::Cost::ZERO);
        for (action, to) in path.actions().iter().zip(&path.states()[1..=moves]) {
            let cost =
                E::Evaluator::g(self.run.model, beginning.cost(), beginning.end(), action, to)?;
            beginning.push(action.clone(), to.clone(), cost);
        }
        Ok(beginning)
    }

    /// Finds the best path that goes on from `beginning` with a choice that is not `barred`.
    fn solve_class(
        &mut self,
        beginning: Option<PathOf<E>>,
        barred: Vec<usize>,
    ) -> Result<(), Error> {
        let Run { model, starts, control, .. } = &mut self.run;
        let fixed = beginning.as_ref().map_or(&[][..], Path::states);
        let detour = Detour::<M, E::Evaluator> {
            model,
            behind: fixed.iter().collect(),
            fork: fixed.last(),
            barred: &barred,
            evaluator: PhantomData,
        };
        let is_open = |start: &&M::State| barred.iter().all(|&choice| starts[choice] != **start);
        let roots: Vec<_> = match detour.fork {
            Some(fork) => vec![fork.clone()],
            None => starts.iter().filter(is_open).cloned().collect(),
        };
        let cost_before = beginning.as_ref().map_or(E::Cost::ZERO, Path::cost);
        self.classes += 1;
        let turn = |cost: E::Cost, is_hidden| Turn {
            cost_key: cost.key(),
            is_hidden,
            class: self.classes,
        };

        (control.cutoff, control.lower_bound) = (None, None);
        self.search.begin(&detour, &roots)?;
        let rest = match self.search.advance(&detour, control) {
            Ok(End::Found | End::Improved) => Solves::<Detour<M, E::Evaluator>>::path(&self.search),
            Ok(End::Exhausted) => None,
            Err(Error::Stopped(limit @ (Reason::Depth | Reason::Cost))) => {
                let bound = cost_before.plus(control.lower_bound.unwrap_or_default())?;
                self.candidates.insert(turn(bound, true), Err(limit));
                None
            }
            Err(error) => return Err(error),
        };
        let Some(rest) = rest else { return Ok(()) };

        let mut choices = Vec::new();
        let mut path = beginning.clone().unwrap_or_else(|| {
            choices.extend(starts.iter().position(|start| start == rest.start()));
            Path::from_parts(vec![rest.start().clone()], Vec::new(), E::Cost::ZERO)
        });
        for to in &rest.states()[1..] {
            let from = path.end().clone();
            let ways = detour.choices(&from).filter(|(_, (_, state))| state == to);
            let price =
                |action: &M::Action| E::Evaluator::step_cost(model, &from, action, to).key();
            let Some((choice, (action, state))) = ways.min_by_key(|(_, (action, _))| price(action))
            else {
                return Ok(());
            };
            let cost = E::Evaluator::g(model, path.cost(), &from, &action, to)?;
            path.push(action, state, cost);
            choices.push(choice);
        }
        let exceeded = control.exceeded_limit(path.len(), path.cost());
        let turn = turn(path.cost(), exceeded.is_some());
        let candidate = Candidate { path, fixed: fixed.len(), barred, choices };
        self.candidates.insert(turn, exceeded.map_or(Ok(candidate), Err));
        Ok(())
    }
}

/// The model as one class sees it.
struct Detour<'a, M: Successors, G> {
    model: &'a M,
    behind: HashSet<&'a M::State, RandomState>,
    fork: Option<&'a M::State>,
    barred: &'a [usize],
    evaluator: PhantomData<G>,
}

impl<M: Successors, G> Detour<'_, M, G> {
    fn choices(&self, from: &M::State) -> impl Iterator<Item = (usize, (M::Action, M::State))> {
        let barred = if self.fork == Some(from) { self.barred } else { &[] };
        let moves = self.model.successors(from).into_iter().enumerate();
        moves.filter(|(choice, (_, to))| !barred.contains(choice) && !self.behind.contains(to))
    }
}

impl<M: Successors, G> Successors for Detour<'_, M, G> {
    type State = M::State;
    type Action = M::Action;

    fn successors(&self, from: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.choices(from).map(|(_, step)| step)
    }
}

impl<M: Termination, G> Termination for Detour<'_, M, G> {
    /// A state whose moves are all barred is no dead end of the model, so this asks the model.
    fn is_terminal(&self, state: &M::State) -> bool {
        self.model.is_terminal(state)
            || self.model.dead_ends_are_terminal()
                && self.model.successors(state).into_iter().next().is_none()
    }
}

impl<M: Successors, G: Evaluator<M>> StepCost for Detour<'_, M, G> {
    type Cost = G::Cost;

    fn step_cost(&self, from: &M::State, action: &M::Action, to: &M::State) -> G::Cost {
        G::step_cost(self.model, from, action, to)
    }
}

impl<M: Successors, G: Evaluator<M>> Heuristic for Detour<'_, M, G> {
    fn estimate(&self, state: &M::State) -> G::Cost {
        G::estimate(self.model, state)
    }
}
