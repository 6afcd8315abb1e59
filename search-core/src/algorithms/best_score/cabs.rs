//! Complete anytime beam search: beam searches of doubling width, until one drops nothing that
//! might beat the incumbent.
//!
//! Two things make it fast. Nodes lie in one vector, which the closed list only indexes. And a wider
//! beam would repeat the layers before the first that dropped a node, so it starts from there.

use std::marker::PhantomData;
use std::ops::Range;

use super::candidates::{Candidates, Label, Labelled};
use super::scoreboard::{Cutoff, Prospect, Scoreboard};
use crate::audit::Audit;
use crate::engine::{Algorithm, Control, End, ObserverOf, PathOf, Searcher, Solves};
use crate::model::{Cost, Error, Objective, Path, Sense, State, Termination};
use crate::store::memory::{owned_bytes, vec_bytes};
use crate::store::{
    Hashed, Node, NodeId, ParetoFront, Relation, StateHasher, ancestry, trace_path,
};

/// Complete anytime beam search (CABS): finds a path with the best score of an [`Objective`], and
/// good ones early. It runs beam searches of width 1, 2, 4 and so on, and keeps `width` states for
/// each depth. Made by [`with_dominance`](Searcher::with_dominance), it drops dominated states too.
///
/// [`Outcome::Found`](crate::Outcome::Found) is proved optimal. A [`Stop`](crate::Stop) has the
/// best solution so far, the bound and the gap, and [`improvements`](crate::Run::improvements)
/// lists solutions as they come.
///
/// The space must be finite, or a narrow beam may never end. A path may visit a state twice. So a
/// cycle that improves the score is an [`Error::ImprovingCycle`], unless there is a
/// [`max_depth`](Searcher::max_depth).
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
pub struct AnytimeBeam<S, A, C, T> {
    board: Scoreboard<C>,
    incumbent: Option<Path<S, A, C>>,
    /// Whether the incumbent has yet to be reported.
    has_news: bool,
    starts: Vec<S>,
    width: usize,
    phase: Phase,
    /// The layers so far, one after the other.
    nodes: Vec<Labelled<S, A, C>>,
    closed: ParetoFront,
    candidates: Candidates<S, A, C>,
    /// The nodes that are yet to be expanded.
    beam: Range<usize>,
    /// The depth of the candidates.
    depth: usize,
    /// The prospect of the candidates that have made it into the next beam.
    kept: Prospect<C>,
    /// The prospect of the nodes that this width had no room for.
    dropped: Prospect<C>,
    last_exact_layer: Checkpoint<C>,
    /// Whether any step has improved the score. Until one does, no cycle can.
    has_gains: bool,
    /// The heap memory of the nodes' states.
    owned: usize,
    /// The most nodes at any width so far, which the vectors still have room for.
    peak: usize,
    hasher: StateHasher,
    relation: PhantomData<T>,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Seed,
    Expand,
    Select,
    Rewind,
}

#[derive(Clone, Debug, Default)]
struct Checkpoint<C> {
    beam: Range<usize>,
    depth: usize,
    cutoff: Cutoff<C>,
    owned: usize,
}

impl<M: Termination + Objective, T: Relation<M>> Solves<M>
    for AnytimeBeam<M::State, M::Action, M::Cost, T>
{
    fn checks(model: &M) -> Audit<'_, M> {
        Audit::new(model).objective().relation::<T>().no_improving_cycles()
    }

    fn begin(&mut self, model: &M, starts: &[M::State]) -> Result<(), Error> {
        (self.board, self.incumbent, self.has_news) =
            (Scoreboard::new(model.score_sense()), None, false);
        starts.clone_into(&mut self.starts);
        self.nodes.clear();
        self.closed.clear();
        self.candidates.reset();
        (self.kept, self.last_exact_layer) = Default::default();
        self.restart(1);
        (self.has_gains, self.peak) = (false, 0);
        Ok(())
    }

    fn advance(
        &mut self,
        model: &M,
        control: &mut Control<'_, M::Cost, impl ObserverOf<Self>>,
    ) -> Result<End, Error> {
        loop {
            if std::mem::take(&mut self.has_news) {
                return Ok(End::Improved);
            } else if self.board.is_settled() {
                return Ok(End::Found);
            }
            match self.phase {
                Phase::Seed => self.seed(model, control)?,
                Phase::Expand if self.beam.is_empty() => self.phase = Phase::Select,
                Phase::Expand => self.expand(model, control)?,
                Phase::Select => {
                    self.select(model, control)?;
                    if !self.beam.is_empty() {
                        self.phase = Phase::Expand;
                    } else if self.board.is_promising(self.dropped) {
                        self.restart(self.width.saturating_mul(2));
                    } else {
                        return self.board.conclude(control);
                    }
                }
                Phase::Rewind => self.rewind(control)?,
            }
        }
    }

    fn path(&self) -> Option<PathOf<Self>> {
        self.incumbent.clone()
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> AnytimeBeam<S, A, C, T> {
    /// Makes candidates of the starts.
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
        starts.try_for_each(|start| self.consider(model, Node::root(start, C::ZERO), control))
    }

    /// Makes candidates of the successors of the beam's next node.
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
        let id = NodeId::new(self.beam.start);
        let Label { g, prospect } = self.nodes[id.index()].data;
        if !self.board.is_promising(prospect) {
            self.beam.start += 1;
            return Ok(control.meter.poll()?);
        }
        control.check_budget(|| self.bytes())?;
        self.beam.start += 1;
        let (from, generated) = (self.nodes[id.index()].state.clone(), control.stats.generated);
        control.expand(&from, g);
        for (action, state) in model.successors(&from) {
            control.generate(&from, &action, &state);
            let score = g.signed_plus(model.step_cost(&from, &action, &state))?;
            self.has_gains |= model.score_sense().is_better(score, g);
            self.consider(model, Node::child(id, action, state, score), control)?;
        }
        let is_goal = control.stats.generated == generated && model.dead_ends_are_terminal();
        if is_goal && self.board.offer(self.depth - 1, g, control) {
            self.incumbent = Some(trace_path(ancestry(&self.nodes, id), self.depth - 1, g));
            self.has_news = true;
        }
        Ok(())
    }

    /// Makes a solution of a goal, and a candidate of any other node that is worth it.
    #[inline(always)]
    fn consider<M>(
        &mut self,
        model: &M,
        Node { state, action, parent, data: g }: Node<S, A, C>,
        control: &mut Control<'_, C, impl ObserverOf<Self>>,
    ) -> Result<(), Error>
    where
        M: Termination<State = S, Action = A> + Objective<Cost = C>,
        T: Relation<M>,
    {
        let label = Label { g, prospect: Prospect::Score(g) };
        let mut node = Node { state, action, parent, data: label };
        if model.is_terminal(&node.state) {
            if self.board.offer(self.depth, g, control) {
                let lineage = [&node].into_iter().chain(ancestry(&self.nodes, parent));
                (self.incumbent, self.has_news) = (Some(trace_path(lineage, self.depth, g)), true);
            }
            return Ok(());
        }
        let hash = T::dominance_hash(&self.hasher, model, &node.state);
        if self.candidates.any(hash, |rival| Self::dominates(model, rival, &node)) {
            control.drop_node(&self.nodes, &node);
            return Ok(());
        }
        node.data.prospect = Prospect::new(g, model.score_bound(&node.state))?;
        if !self.board.is_promising(node.data.prospect) {
            return Ok(());
        }
        let owned = owned_bytes(model, &node.state);
        self.candidates.push(hash, node, owned, |node, rival| {
            let is_dominated = Self::dominates(model, node, rival);
            if is_dominated {
                control.drop_node(&self.nodes, rival);
            }
            is_dominated
        })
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
        let sense = model.score_sense();
        while let Some((hash, node)) = self.candidates.pop(self.width, sense, &mut control.meter)? {
            let (nodes, prospect) = (&self.nodes, node.data.prospect);
            if self.closed.any(hash, |id| Self::dominates(model, &nodes[id.index()], &node))
                || self.has_gains && self.is_neutral_cycle(hash, &node, control)?
            {
                control.drop_node(nodes, &node);
            } else if self.board.is_promising(prospect)
                && self.board.allows(self.depth, prospect, control)
            {
                if nodes.len() - self.beam.end == self.width {
                    self.dropped = self.dropped.or(prospect, sense);
                    break;
                }
                self.closed.push(hash, |id| Self::dominates(model, &node, &nodes[id.index()]))?;
                self.kept = self.kept.or(prospect, sense);
                self.owned += owned_bytes(model, &node.state);
                self.nodes.push(node);
            }
            control.meter.poll()?;
        }
        self.candidates.clear();
        (self.beam, self.depth) = (self.beam.end..self.nodes.len(), self.depth + 1);
        self.board.prove(std::mem::take(&mut self.kept).or(self.dropped, sense), control);
        if !self.board.is_promising(self.dropped) {
            let Self { depth, owned, .. } = *self;
            let (beam, cutoff) = (self.beam.clone(), self.board.cutoff);
            self.last_exact_layer = Checkpoint { beam, depth, cutoff, owned };
        }
        Ok(())
    }

    /// Sets up a search of this `width` from the last exact layer.
    fn restart(&mut self, width: usize) {
        let Checkpoint { beam, depth, cutoff, owned } = self.last_exact_layer.clone();
        (self.beam, self.depth, self.board.cutoff, self.owned) = (beam, depth, cutoff, owned);
        (self.width, self.dropped, self.phase) = (width, Prospect::Hopeless, Phase::Rewind);
        self.peak = self.peak.max(self.nodes.len());
    }

    /// Takes back the layers after the beam.
    fn rewind<O>(&mut self, control: &mut Control<'_, C, O>) -> Result<(), Error> {
        while self.nodes.len() > self.beam.end {
            self.nodes.pop();
            self.closed.pop();
            control.meter.poll()?;
        }
        self.phase = if self.depth == 0 { Phase::Seed } else { Phase::Expand };
        Ok(())
    }

    /// Whether `node`, which no closed node dominates, ends a cycle that only rounding made gain.
    ///
    /// # Errors
    ///
    /// If it ends one that really gains, and no limit on depth bounds the score.
    fn is_neutral_cycle<O>(
        &self,
        hash: u32,
        node: &Labelled<S, A, C>,
        control: &Control<'_, C, O>,
    ) -> Result<bool, Error> {
        // An equal ancestor may have been dominated since, so some layers look for one regardless.
        let may_repeat = self.depth.is_power_of_two()
            || self.closed.any(hash, |id| self.nodes[id.index()].state == node.state);
        if !may_repeat {
            return Ok(false);
        }
        let (g, mut rounding) = (node.data.g.to_f64(), 0.0);
        for ancestor in ancestry(&self.nodes, node.parent) {
            let earlier = ancestor.data.g.to_f64();
            rounding += C::ROUNDING * earlier.abs();
            if ancestor.state == node.state {
                let is_neutral =
                    !self.board.sense.is_better(g, earlier) || (g - earlier).abs() < rounding;
                let is_endless = !is_neutral && control.budget.max_depth.is_none();
                return if is_endless { Err(Error::ImprovingCycle) } else { Ok(is_neutral) };
            }
        }
        Ok(false)
    }

    #[inline]
    fn dominates<M>(model: &M, node: &Labelled<S, A, C>, other: &Labelled<S, A, C>) -> bool
    where
        M: Objective<State = S>,
        T: Relation<M>,
    {
        !model.score_sense().is_better(other.data.g, node.data.g)
            && T::dominates(model, &node.state, &other.state)
    }

    /// The memory in use once the next beam is selected, with the incumbent and a copy of it.
    fn bytes(&self) -> usize {
        let most = self.peak.max(self.nodes.len() + self.candidates.len().min(self.width));
        let step = size_of::<S>() + size_of::<A>() + self.owned / self.nodes.len().max(1);
        let moves = self.incumbent.as_ref().map_or(0, Path::len).max(self.depth);
        vec_bytes::<Labelled<S, A, C>>(most)
            + ParetoFront::bytes(most)
            + self.owned
            + self.candidates.bytes()
            + 2 * moves * step
    }
}

impl<S, A, C: Cost, T> Default for AnytimeBeam<S, A, C, T> {
    fn default() -> Self {
        Self {
            board: Scoreboard::new(Sense::default()),
            incumbent: None,
            has_news: false,
            starts: Vec::new(),
            width: 1,
            phase: Phase::Seed,
            nodes: Vec::new(),
            closed: ParetoFront::default(),
            candidates: Candidates::default(),
            beam: 0..0,
            depth: 0,
            kept: Prospect::Hopeless,
            dropped: Prospect::Hopeless,
            last_exact_layer: Checkpoint::default(),
            has_gains: false,
            owned: 0,
            peak: 0,
            hasher: StateHasher::default(),
            relation: PhantomData,
        }
    }
}

impl<S: State, A: Clone, C: Cost, T: Clone + Default> Algorithm for AnytimeBeam<S, A, C, T> {
    type State = S;
    type Action = A;
    type Cost = C;
    type Store = T;
}
