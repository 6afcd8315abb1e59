//! Complete anytime beam search.
//!
//! A *round* is one beam search. It expands the nodes of a layer, which is called the *beam*. Their
//! children are the *candidates*, and the best `width` of those become the next beam. A goal is not
//! kept as a candidate: if it is the best solution so far, it becomes the *incumbent*.
//!
//! A node's *prospect* is the best score that a path through it might reach: its score so far plus
//! the model's bound. Candidates are ranked by prospect, or by their score so far if the model has no
//! bound. A node is *promising* if its prospect beats the incumbent, and the search prunes every
//! other node.
//!
//! A candidate is *crowded out* if the next beam has no room for it. A round ends when its beam is
//! empty. If a candidate that was crowded out is still promising, the next round has twice the
//! width. Otherwise the incumbent is optimal. The search also ends as soon as the incumbent meets the
//! bound that the [`Scoreboard`] has proved.
//!
//! The first layers of a round often crowd out nothing, and a wider round would only repeat them. So
//! the next round keeps those layers, and goes on from the last of them, which is called the
//! *checkpoint*.

use std::marker::PhantomData;
use std::ops::Range;

use super::candidates::Candidates;
use super::layers::{Cycle, Layers, Node};
use super::scoreboard::{Cutoff, Prospect, Score, Scoreboard};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Replay, Searcher, Solves, Visit};
use crate::model::{Arithmetic, Cost, Error, Objective, Sense, SignedSum, State, Termination};
use crate::store::memory::owned_bytes;
use crate::store::{Footprint, Hashed, NodeId, Relation};

/// Complete anytime beam search (CABS): finds the path with the best score of an [`Objective`], and
/// finds good paths early. It runs beam searches that keep 1, 2, 4, … states at each depth. A searcher
/// made by [`with_dominance`](Searcher::with_dominance) drops dominated states too.
///
/// A path in [`Outcome::Found`](crate::Outcome::Found) is proved optimal, apart from
/// [rounding](crate::Cost) if scores are floats. If a budget ends the search, the
/// [`Stop`](crate::Stop) has the best solution so far, a bound on the optimum, and the gap between
/// them. [`improvements`](crate::Run::improvements) lists the solutions as they are found.
///
/// The space must be finite, or a narrow beam may never end. A path may visit a state twice, so no
/// path is the best if a cycle improves the score. The search then gives [`Error::ImprovingCycle`],
/// unless there is a [`max_depth`](Searcher::max_depth).
///
/// The search notices only the cycles that it reaches, so do not use it to test a whole graph for
/// negative cycles.
///
/// W. Zhang, "Complete anytime beam search", 1998.
///
/// ```
/// use search_core::{Cabs, from_fn};
///
/// // A knapsack. A state is the next item and the room left, and an action the profit taken.
/// let items = [(60, 10), (100, 20), (120, 30)];
/// let knapsack = from_fn(|&(next, room): &(usize, u32)| {
///     let (profit, weight) = items[next];
///     let take = room.checked_sub(weight).map(|room| (profit, (next + 1, room)));
///     take.into_iter().chain([(0, (next + 1, room))])
/// })
/// .with_goal(|&(next, _)| next == items.len())
/// .with_cost(|_, &profit, _| profit)
/// .maximize()
/// .with_bound(|&(next, _)| items[next..].iter().map(|item| item.0).sum::<u32>())
/// .with_dominance(|&(next, _)| next, |a, b| a.1 >= b.1);
///
/// let best = Cabs::with_dominance().run(&knapsack, (0, 50))?.found().unwrap();
/// assert_eq!((best.cost(), best.actions()), (220, &[0, 100, 120][..]));
/// # Ok::<(), search_core::Error>(())
/// ```
#[doc(alias("anytime", "complete_anytime_beam_search", "dynamic_programming"))]
pub type Cabs<S, A, C = u32, T = Hashed> = Searcher<AnytimeBeam<S, A, C, T>>;

#[derive(Clone, Debug)]
pub struct AnytimeBeam<S, A, C: Cost, T> {
    /// The incumbent's score, and what the limits on depth and cost have left out.
    board: Scoreboard<C>,
    incumbent: Incumbent<S, C>,
    starts: Vec<S>,
    /// The most nodes that a beam of this round may have.
    width: usize,
    phase: Phase,
    layers: Layers<S, C, T>,
    beam: Beam,
    candidates: Candidates<S, C>,
    /// The best prospect among the candidates that have been selected for the next beam.
    selected: Prospect<C>,
    /// The best prospect among the candidates that this round had no room for.
    crowded_out: Prospect<C>,
    /// Where the next round begins: the last beam before a promising candidate was crowded out, and
    /// the scoreboard's cutoff at that time.
    checkpoint: (Beam, Cutoff<C>),
    /// Whether any step has improved the score. Until one does, no cycle can improve it either.
    has_gains: bool,
    /// The score of the last solution that the user was told of.
    announced: Option<C>,
    action: PhantomData<fn() -> A>,
}

/// What the search does next. Any phase can be long, so the search can pause in the middle of each.
#[derive(Clone, Copy, Debug)]
enum Phase {
    /// Remove the layers after the checkpoint.
    Rewind,
    /// Make candidates of the starts.
    Seed,
    /// Make candidates of the beam's children.
    Expand,
    /// Make the best candidates the next beam.
    Select,
}

/// The layer that is being expanded.
#[derive(Clone, Debug, Default)]
struct Beam {
    /// The layer's unexpanded nodes, as indices into `Layers::nodes`.
    nodes: Range<usize>,
    /// The depth of their children.
    child_depth: usize,
}

/// The path of the best solution so far. A round may find a better one at every depth, so the path
/// is built only when the user asks for it, or when the next round is about to remove its nodes.
#[derive(Clone, Debug)]
enum Incumbent<S, C: Cost> {
    /// A goal whose ancestors are still in the layers.
    Goal(Node<S, C>),
    /// The states of the path. There are none if there is no solution yet.
    Traced(Vec<S>),
}

impl<M: Termination + Objective, T: Relation<M>> Solves<M>
    for AnytimeBeam<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).objective().relation::<T>().no_improving_cycles()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        M::Cost::require_number()?;
        self.board = Scoreboard::new(model.score_sense());
        self.incumbent = Incumbent::Traced(Vec::new());
        starts.clone_into(&mut self.starts);
        self.layers.reset();
        self.candidates.reset();
        self.selected = Prospect::Hopeless;
        self.checkpoint = (Beam::default(), Cutoff::default());
        (self.has_gains, self.announced) = (false, None);
        self.begin_round(1);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        // Return after each improvement, so that the user can see every better solution.
        while control.is_interrupted()
            || self.board.incumbent.map(SignedSum::value) == self.announced
        {
            if !control.is_interrupted() && self.board.is_settled() {
                return Ok(End::Found);
            }
            match self.phase {
                Phase::Rewind => self.rewind(model, control)?,
                Phase::Seed => self.seed(model, control)?,
                Phase::Expand if self.beam.nodes.is_empty() => self.phase = Phase::Select,
                Phase::Expand => self.expand(model, control)?,
                Phase::Select => {
                    self.select(model, control)?;
                    if !self.beam.nodes.is_empty() {
                        self.phase = Phase::Expand;
                    } else if self.board.is_promising(self.crowded_out) {
                        self.begin_round(self.width.saturating_mul(2));
                    } else {
                        return self.board.conclude(control);
                    }
                }
            }
        }
        self.announced = self.board.incumbent.map(SignedSum::value);
        Ok(End::Improved)
    }

    fn path(&self, replay: &mut Replay<'_, M, M::Cost>) -> Result<Option<PathOf<Self>>, Error> {
        let states = match &self.incumbent {
            Incumbent::Goal(goal) => &self.layers.states_to(goal),
            Incumbent::Traced(states) => states,
        };
        replay.through(states, self.board.sense, M::step_cost)
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> AnytimeBeam<S, A, C, T> {
    fn begin_round(&mut self, width: usize) {
        if let Incumbent::Goal(goal) = &self.incumbent {
            self.incumbent = Incumbent::Traced(self.layers.states_to(goal));
        }
        (self.beam, self.board.cutoff) = self.checkpoint.clone();
        self.width = width;
        self.crowded_out = Prospect::Hopeless;
        self.phase = Phase::Rewind;
    }

    fn rewind<O>(
        &mut self,
        model: &impl Objective<State = S>,
        control: &mut Control<'_, C, O>,
    ) -> Result<(), Error> {
        while self.layers.nodes.len() > self.beam.nodes.end {
            self.layers.pop(model);
            control.poll()?;
        }
        self.phase = if self.beam.child_depth == 0 { Phase::Seed } else { Phase::Expand };
        Ok(())
    }

    fn seed<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Termination<State = S, Action = A> + Objective<Cost = C>,
        T: Relation<M>,
    {
        self.phase = Phase::Select;
        for state in self.starts.clone() {
            let score = Score { g: SignedSum::ZERO, bound: None };
            self.consider(model, Node { state, parent: NodeId::NONE, score }, control)?;
        }
        Ok(())
    }

    /// Expands the next node of the beam, if it is still promising.
    #[inline]
    fn expand<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Termination<State = S, Action = A> + Objective<Cost = C>,
        T: Relation<M>,
    {
        let id = self.beam.nodes.start;
        let score = self.layers.nodes[id].score;
        if !control.is_interrupted() && !self.board.is_promising(score.prospect()) {
            self.beam.nodes.start += 1;
            return control.poll();
        }
        let from = self.layers.nodes[id].state.clone();
        let visit = Visit { state: &from, depth: self.beam.child_depth - 1, g: score.g.value() };
        if let Some(mut moves) = control.visit(model, visit, &*self)? {
            while let Some(step) = moves.next(control, &*self)? {
                let cost = model.step_cost(&from, &step.action, step.real_state());
                self.has_gains |= model.score_sense().is_better(cost, C::ZERO);
                let score = Score { g: score.g.plus(cost)?, bound: None };
                let child = Node { state: step.state, parent: NodeId::new(id), score };
                if let Some(state) = self.consider(model, child, control)? {
                    control.duplicate(&from, &step.action, &state);
                }
            }
        } else if self.board.offer(self.beam.child_depth - 1, score.g, control) {
            // The node is a dead end that counts as a goal.
            self.incumbent = Incumbent::Goal(self.layers.nodes[id].clone());
        }
        self.beam.nodes.start += 1;
        Ok(())
    }

    /// Offers a goal as the incumbent, and makes a candidate of any other promising node. If a candidate
    /// dominates the node, this gives its state back.
    #[inline(always)]
    fn consider<M>(
        &mut self,
        model: &M,
        mut node: Node<S, C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<Option<S>, Error>
    where
        M: Termination<State = S, Action = A> + Objective<Cost = C>,
        T: Relation<M>,
    {
        let g = node.score.g;
        if model.is_terminal(&node.state) {
            if self.board.offer(self.beam.child_depth, g, control) {
                self.incumbent = Incumbent::Goal(node);
                // A limit may stop the search before it has announced this solution.
                control.ledger.has_solution = true;
            }
            return Ok(None);
        }
        let dominates = Layers::<S, C, T>::dominates::<M>;
        let hash = self.layers.hash(model, &node.state);
        if self.candidates.any(hash, |rival| dominates(model, rival, &node)) {
            return Ok(Some(node.state));
        }
        // A bound can be expensive, so it is worked out only for a node that is not dominated.
        node.score = Score::new(g, model.score_bound(&node.state))?;
        if !self.board.is_promising(node.score.prospect()) {
            return Ok(None);
        }
        self.candidates.remove(hash, |rival| dominates(model, &node, rival));
        let owned = owned_bytes(model, &node.state);
        self.candidates.push(hash, node, owned, self.board.sense).map(|()| None)
    }

    /// Makes the best of the candidates the next beam.
    fn select<M>(
        &mut self,
        model: &M,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Objective<State = S, Action = A, Cost = C>,
        T: Relation<M>,
    {
        let (sense, first, depth) = (self.board.sense, self.beam.nodes.end, self.beam.child_depth);
        while let Some((hash, node)) = self.candidates.pop() {
            let prospect = node.score.prospect();
            if !self.is_duplicate(model, hash, &node, control)?
                && self.board.is_promising(prospect)
                && self.board.allows(depth, prospect, control)
            {
                if self.layers.nodes.len() - first == self.width {
                    self.crowded_out = self.crowded_out.or_better(prospect, sense);
                    break;
                }
                self.selected = self.selected.or_better(prospect, sense);
                self.layers.push(model, hash, node)?;
            }
            // A search that has no memory at all still has the bound of its starts.
            if depth > 0 {
                control.poll_with_memory(&*self)?;
            }
        }
        self.candidates.clear();
        self.beam = Beam { nodes: first..self.layers.nodes.len(), child_depth: depth + 1 };
        self.board
            .prove(std::mem::take(&mut self.selected).or_better(self.crowded_out, sense), control);
        if !self.board.is_promising(self.crowded_out) {
            self.checkpoint = (self.beam.clone(), self.board.cutoff);
        }
        Ok(())
    }

    /// Whether to drop the candidate `node`, because a node of some layer dominates it or because
    /// it closes a cycle that gains nothing. A cycle that does gain is an error, unless the depth
    /// is limited.
    #[inline]
    fn is_duplicate<M: Objective<State = S>, O>(
        &self,
        model: &M,
        hash: u32,
        node: &Node<S, C>,
        control: &Control<'_, C, O>,
    ) -> Result<bool, Error>
    where
        T: Relation<M>,
    {
        if self.layers.has_better(model, hash, node) {
            return Ok(true);
        }
        if !self.has_gains || model.is_acyclic() {
            return Ok(false);
        }
        match self.layers.find_cycle(model, hash, node, self.beam.child_depth) {
            Some(Cycle::Improving) if control.max_depth().is_none() => Err(Error::ImprovingCycle),
            cycle => Ok(cycle == Some(Cycle::Neutral)),
        }
    }
}

impl<S, A, C: Cost, T> Footprint for AnytimeBeam<S, A, C, T> {
    fn bytes(&self) -> usize {
        let traced =
            if let Incumbent::Traced(states) = &self.incumbent { states.bytes() } else { 0 };
        (&self.layers, (&self.candidates, traced)).bytes()
    }
}

impl<S, A, C: Cost, T> Default for AnytimeBeam<S, A, C, T> {
    fn default() -> Self {
        Self {
            board: Scoreboard::new(Sense::default()),
            incumbent: Incumbent::Traced(Vec::new()),
            starts: Vec::new(),
            width: 1,
            phase: Phase::Seed,
            layers: Layers::default(),
            beam: Beam::default(),
            candidates: Candidates::default(),
            selected: Prospect::Hopeless,
            crowded_out: Prospect::Hopeless,
            checkpoint: (Beam::default(), Cutoff::default()),
            has_gains: false,
            announced: None,
            action: PhantomData,
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> Algorithm for AnytimeBeam<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;

    const USES_FORMS: bool = true;
}
