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

use std::ops::Range;

use super::candidates::Candidates;
use super::layers::{Cycle, Layers, Scored};
use super::scoreboard::{Cutoff, Prospect, Score, Scoreboard};
use crate::audit::Audit;
use crate::engine::{
    Algorithm, Control, Direction, End, ObserverOf, PathOf, Searcher, Solves, Symmetry, replay,
};
use crate::model::{
    Arithmetic, Cost, Error, Objective, Path, Sense, SignedSum, State, Termination,
};
use crate::store::memory::owned_bytes;
use crate::store::{Hashed, Node, NodeId, Relation};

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
    incumbent: Incumbent<S, A, C>,
    starts: Vec<S>,
    /// The most nodes that a beam of this round may have.
    width: usize,
    phase: Phase,
    layers: Layers<S, A, C, T>,
    beam: Beam,
    candidates: Candidates<S, A, C>,
    /// The best prospect among the candidates that have been selected for the next beam.
    selected: Prospect<C>,
    /// The best prospect among the candidates that this round had no room for.
    crowded_out: Prospect<C>,
    /// Where the next round begins: the last beam before a promising candidate was crowded out, and
    /// the scoreboard's cutoff at that time.
    checkpoint: (Beam, Cutoff<C>),
    /// Whether any step has improved the score. Until one does, no cycle can improve it either.
    has_gains: bool,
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
enum Incumbent<S, A, C: Cost> {
    /// A goal whose ancestors are still in the layers.
    Goal(Scored<S, A, C>),
    /// A path that has been built, or `None` if there is no solution yet.
    Traced(Option<Path<S, A, C>>),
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
        self.incumbent = Incumbent::Traced(None);
        self.starts.clear();
        self.starts.extend(starts.iter().map(|start| Symmetry::Used.reduce(model, start.clone())));
        self.layers.reset();
        self.candidates.reset();
        self.selected = Prospect::Hopeless;
        self.checkpoint = (Beam::default(), Cutoff::default());
        self.has_gains = false;
        self.begin_round(1);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        // Return after each improvement, so that the user can see every better solution.
        let known = self.board.incumbent.map(SignedSum::value);
        while self.board.incumbent.map(SignedSum::value) == known {
            if self.board.is_settled() {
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
        Ok(End::Improved)
    }

    fn path(&self) -> Option<PathOf<Self>> {
        match &self.incumbent {
            Incumbent::Goal(goal) => Some(self.layers.path_to(goal)),
            Incumbent::Traced(path) => path.clone(),
        }
    }

    #[inline(always)]
    fn real_path(
        &self,
        model: &M,
        starts: &[M::State],
        path: PathOf<Self>,
    ) -> Result<PathOf<Self>, Error> {
        replay(model, starts, path, model.score_sense(), M::step_cost)
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> AnytimeBeam<S, A, C, T> {
    fn begin_round(&mut self, width: usize) {
        if let Incumbent::Goal(goal) = &self.incumbent {
            self.incumbent = Incumbent::Traced(Some(self.layers.path_to(goal)));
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
        let mut starts = self.starts.clone().into_iter();
        starts
            .try_for_each(|start| self.consider(model, Node::root(start, SignedSum::ZERO), control))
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
        let score = self.layers.nodes[id].data;
        if !self.board.is_promising(score.prospect()) {
            self.beam.nodes.start += 1;
            return control.poll();
        }
        let from = self.layers.nodes[id].state.clone();
        if let Some(mut moves) =
            control.visit(model, &from, score.g.value(), &|more| self.bytes(more))?
        {
            while let Some((action, state, cost)) =
                moves.next_form_and_cost(model, Symmetry::Used, control, M::step_cost)
            {
                let g = score.g.plus(cost)?;
                self.has_gains |= model.score_sense().is_better(cost, C::ZERO);
                self.consider(model, Node::child(NodeId::new(id), action, state, g), control)?;
            }
        } else if self.board.offer(self.beam.child_depth - 1, score.g, control) {
            // The node is a dead end that counts as a goal.
            self.incumbent = Incumbent::Goal(self.layers.nodes[id].clone());
        }
        self.beam.nodes.start += 1;
        Ok(())
    }

    /// Offers a goal as the incumbent, and makes a candidate of any other promising node. The node's
    /// data is its score so far.
    #[inline(always)]
    fn consider<M>(
        &mut self,
        model: &M,
        node: Node<S, A, SignedSum<C>>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Termination<State = S, Action = A> + Objective<Cost = C>,
        T: Relation<M>,
    {
        let g = node.data;
        let mut node = node.with_data(Score { g, bound: None });
        if model.is_terminal(&node.state) {
            if self.board.offer(self.beam.child_depth, g, control) {
                self.incumbent = Incumbent::Goal(node);
            }
            return Ok(());
        }
        let dominates = Layers::<S, A, C, T>::dominates::<M>;
        let hash = self.layers.hash(model, &node.state);
        if self.candidates.any(hash, |rival| dominates(model, rival, &node)) {
            control.drop_node(&self.layers.nodes, &node, Direction::Forward);
            return Ok(());
        }
        // A bound can be expensive, so it is worked out only for a node that is not dominated.
        node.data = Score::new(g, model.score_bound(&node.state))?;
        if !self.board.is_promising(node.data.prospect()) {
            return Ok(());
        }
        self.candidates.remove(hash, |rival| {
            let is_dominated = dominates(model, &node, rival);
            if is_dominated {
                control.drop_node(&self.layers.nodes, rival, Direction::Forward);
            }
            is_dominated
        });
        let owned = owned_bytes(model, &node.state);
        self.candidates.push(hash, node, owned, self.board.sense)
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
            let prospect = node.data.prospect();
            if self.is_duplicate(model, hash, &node, control)? {
                control.drop_node(&self.layers.nodes, &node, Direction::Forward);
            } else if self.board.is_promising(prospect)
                && self.board.allows(depth, prospect, control)
            {
                if self.layers.nodes.len() - first == self.width {
                    self.crowded_out = self.crowded_out.or_better(prospect, sense);
                    break;
                }
                self.selected = self.selected.or_better(prospect, sense);
                self.layers.push(model, hash, node)?;
            }
            control.poll()?;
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
        node: &Scored<S, A, C>,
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

    /// The memory with `more` further candidates, once the next beam has been selected from them.
    fn bytes(&self, more: usize) -> usize {
        let next_beam = self.width.min(self.candidates.len() + more);
        let moves = match &self.incumbent {
            Incumbent::Traced(Some(path)) => path.len().max(self.beam.child_depth),
            _ => self.beam.child_depth,
        };
        self.layers.bytes(next_beam, moves) + self.candidates.bytes(more)
    }
}

impl<S, A, C: Cost, T> Default for AnytimeBeam<S, A, C, T> {
    fn default() -> Self {
        Self {
            board: Scoreboard::new(Sense::default()),
            incumbent: Incumbent::Traced(None),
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
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> Algorithm for AnytimeBeam<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}
