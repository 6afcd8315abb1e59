//! Asks each question of an analysis about a numbered space.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::findings::{Band, Figure, Findings, Refusal, Solutions};
use super::space::{Id, Move, Space};
use crate::engine::{Algorithm, Run};
use crate::harness::explain::Step;
use crate::limits::Allowance;
use crate::model::{Cost, Error, Path, Reason, StepCost, Successors, Sum, Termination};
use crate::{Bfs, Dfs, Dijkstra, PathCount, from_fn};

const MOST_BANDS: usize = 40;
const MOST_MOVES_SHOWN: usize = 40;

pub fn measure_integers(
    space: &mut dyn Space<u64>,
    allowance: Option<Allowance>,
) -> Result<Findings, Refusal> {
    measure(space, allowance)
}

/// `space` must have met only its starts.
pub fn measure<C: Cost>(
    space: &mut dyn Space<C>,
    allowance: Option<Allowance>,
) -> Result<Findings, Refusal> {
    let graph = Graph {
        starts: 0..space.goals().len() as Id,
        space: space.into(),
        is_expanded: RefCell::default(),
        fault: Cell::new(None),
        allowance: allowance.unwrap_or_default(),
    };
    let mut findings = Findings::default();
    let result = graph.answer_all(&mut findings);
    if let Some(fault) = graph.fault.get() {
        return Err(fault);
    }
    match result {
        Ok(()) => {}
        Err(Error::Stopped(reason)) => {
            findings.stop = Some(reason);
            findings.optimum = findings.optimum.or_else(|| graph.optimum_so_far());
        }
        Err(error) => return Err(error.into()),
    }
    let space = graph.space.borrow();
    findings.states = space.goals().len() as u64;
    findings.goals = space.goals().iter().filter(|&&is_goal| is_goal).count() as u64;
    Ok(findings)
}

/// The space as a model.
struct Graph<'a, C> {
    space: RefCell<&'a mut dyn Space<C>>,
    starts: Range<Id>,
    is_expanded: RefCell<Vec<bool>>,
    /// After a fault, no state has moves, so that the search soon ends.
    fault: Cell<Option<Refusal>>,
    allowance: Allowance,
}

impl<C: Cost> Graph<'_, C> {
    /// Fills in `findings` one by one, so that those before a stop are kept.
    fn answer_all(&self, findings: &mut Findings) -> Result<(), Error> {
        let distances = self.distances()?;
        let distance = |state: Id| distances.get(state as usize).copied().flatten();
        findings.unwinnable = Some(distances.iter().filter(|it| it.is_none()).count() as u64);

        let mut winnable = Vec::from_iter(
            (0..).zip(&distances).filter_map(|(id, it)| Some((Sum::of((*it)?), id))),
        );
        winnable.sort_unstable();
        if let Some(&(farthest, state)) = winnable.last() {
            findings.hardest = Some(figure(farthest));
            findings.details.hardest_and_goal =
                Some([state, winnable[0].1].map(|it| self.space.borrow().sketch(it)));
            findings.details.bands = bands(&winnable);
        }

        let optimum = self.starts.clone().filter_map(distance).map(Sum::of).min();
        findings.optimum = optimum.map(figure);
        findings.solutions = Some(match optimum {
            Some(optimum) => self.solutions(optimum, distance)?,
            None => Solutions::Exactly(0),
        });

        if winnable.len() < distances.len() {
            let to_trap =
                from_fn(|&state| self.moves(state)).with_goal(|&state| distance(state).is_none());
            let mut bfs = Bfs::new();
            let path = self.timed(bfs.start(&to_trap, self.starts.clone())).resume()?;
            let path = path.found().ok_or(Reason::Time)?;
            findings.first_trap = Some(path.len());
            findings.details.way_into_trap = self.describe(&path);
        }
        Ok(())
    }

    /// Explores the whole space, and gives each state's least cost to a goal.
    fn distances(&self) -> Result<Vec<Option<C>>, Error> {
        let mut dijkstra = Dijkstra::new();
        let run = dijkstra.start(self, self.starts.clone());
        run.searcher.ledger.allowance = Some(self.allowance);
        let table = run.distances_to_goals()?;
        let mut distances = vec![None; self.space.borrow().goals().len()];
        table.iter().for_each(|(&state, &distance)| distances[state as usize] = distance);
        Ok(distances)
    }

    /// A solution is optimal if it leaves a best start, and each move lowers the distance by its cost.
    fn solutions(
        &self,
        optimum: Sum<C>,
        distance: impl Fn(Id) -> Option<C>,
    ) -> Result<Solutions, Error> {
        let adds_up = |cost: C, state: Id, total: Sum<C>| {
            let sum = distance(state).and_then(|rest| Sum::of(rest).plus(cost).ok());
            sum.is_some_and(|sum| sum.ties_with(total))
        };
        let best_moves = from_fn(|&from: &Id| {
            let (mut moves, total) = (self.moves(from), Sum::of(distance(from).unwrap_or(C::ZERO)));
            moves.retain(|&(step, to)| adds_up(step.cost, to, total));
            moves
        });
        let best_moves = best_moves.with_goal(|&state| self.is_goal(state));
        let starts = self.starts.clone().filter(|&start| adds_up(C::ZERO, start, optimum));
        match self.timed(Dfs::new().start(&best_moves, starts)).count_paths() {
            Ok(PathCount::Finite(count)) => Ok(Solutions::Exactly(count)),
            Ok(PathCount::Infinite) => Ok(Solutions::Infinite),
            Err(Error::CountOverflow) => Ok(Solutions::TooMany),
            Err(error) => Err(error),
        }
    }

    /// After a stop, the optimum is still certain if some goal is nearer than every unexpanded state.
    fn optimum_so_far(&self) -> Option<Figure> {
        let is_edge = |&state: &Id| self.is_expanded.borrow().get(state as usize) != Some(&true);
        let to_edge = from_fn(|&state| self.moves(state))
            .with_goal(is_edge)
            .with_cost(|_, step, _| step.cost);
        let mut dijkstra = Dijkstra::new();
        let path =
            self.timed(dijkstra.start(&to_edge, self.starts.clone())).resume().ok()?.found()?;
        self.is_goal(*path.end()).then(|| Figure(path.cost().to_string()))
    }

    /// Only the deadline limits a second pass. The first has paid for its states and its memory.
    fn timed<'a, 'm, E: Algorithm, M>(&self, run: Run<'a, 'm, E, M>) -> Run<'a, 'm, E, M> {
        let deadline = self.allowance.deadline;
        run.searcher.ledger.allowance = Some(Allowance { deadline, ..Allowance::default() });
        run
    }

    fn is_goal(&self, state: Id) -> bool {
        self.space.borrow().goals()[state as usize]
    }

    /// A goal has no moves, and never counts as expanded.
    fn moves(&self, from: Id) -> Vec<(Move<C>, Id)> {
        if self.is_goal(from) || self.fault.get().is_some() {
            return Vec::new();
        }
        let (mut space, mut is_expanded) = (self.space.borrow_mut(), self.is_expanded.borrow_mut());
        is_expanded.resize(space.goals().len(), false);
        is_expanded[from as usize] = true;
        space.moves(from).inspect_err(|&fault| self.fault.set(Some(fault))).unwrap_or_default()
    }

    /// The start of `path`, and its last steps.
    fn describe(&self, path: &Path<Id, Move<C>>) -> Vec<Step> {
        let (space, states) = (self.space.borrow(), path.states());
        let step = |number: usize| Step {
            number,
            action: number
                .checked_sub(1)
                .map(|at| space.describe_move(states[at], path.actions()[at].index)),
            state: space.sketch(states[number]),
        };
        let skipped = path.len().saturating_sub(MOST_MOVES_SHOWN);
        [0].into_iter().chain(skipped + 1..=path.len()).map(step).collect()
    }
}

impl<C: Cost> Successors for Graph<'_, C> {
    type State = Id;
    type Action = Move<C>;

    fn successors(&self, &from: &Id) -> impl IntoIterator<Item = (Move<C>, Id)> {
        self.moves(from)
    }

    fn heap_size(&self, &state: &Id) -> usize {
        self.space.borrow().bytes(state)
    }
}

impl<C: Cost> Termination for Graph<'_, C> {
    fn is_terminal(&self, &state: &Id) -> bool {
        self.is_goal(state)
    }
}

impl<C: Cost> StepCost for Graph<'_, C> {
    type Cost = C;

    fn step_cost(&self, _: &Id, step: &Move<C>, _: &Id) -> C {
        step.cost
    }
}

/// One band for each distance, unless there are too many. `winnable` is sorted.
fn bands<C: Cost>(winnable: &[(Sum<C>, Id)]) -> Vec<Band> {
    let layers = Vec::from_iter(winnable.chunk_by(|a, b| a.0.ties_with(b.0)));
    let band = |layers: &[&[(Sum<C>, Id)]]| {
        let [first, last] = [layers[0], layers[layers.len() - 1]].map(|layer| layer[0].0.value());
        let distances =
            if layers.len() == 1 { first.to_string() } else { format!("{first} to {last}") };
        Band { distances, states: layers.iter().map(|layer| layer.len()).sum() }
    };
    layers.chunks(layers.len().div_ceil(MOST_BANDS)).map(band).collect()
}

fn figure<C: Cost>(cost: Sum<C>) -> Figure {
    Figure(cost.value().to_string())
}
