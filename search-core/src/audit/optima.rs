//! The best way to a goal from each explored state, with steps of either sign.
//!
//! One pass in depth-first postorder settles a space with no cycles. Bellman-Ford does the rest.
//! If that does not end, as when a cycle improves the score, the first pass stands: its ways are
//! real, and visit no state twice, but may not be the best.

use std::collections::VecDeque;

use super::clock::Clock;
use super::survey::Survey;
use crate::model::Successors;
use crate::store::NodeId;

/// Bellman-Ford gives up after looking at each move this many times.
const MOST_PASSES: usize = 128;

pub struct Optima {
    ways: Vec<Option<Way>>,
    /// Whether each way is the best there is.
    is_exact: Vec<bool>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Way {
    pub loss: f64,
    pub moves: usize,
    /// The sum of the steps' sizes, which rounding is measured against.
    pub size: f64,
    first: Option<Edge>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: usize,
    to: usize,
    /// Its place among the moves of `from`.
    number: usize,
    loss: f64,
}

impl Optima {
    pub fn new<M: Successors>(survey: &Survey<'_, M>) -> Self {
        let (space, scoring) = (&survey.forward, &survey.rules.scoring);
        let (mut outgoing, mut ways, mut open_ended) = (Vec::new(), Vec::new(), Vec::new());
        for (id, state) in space.states() {
            let mut edges = Vec::new();
            for (number, (action, next)) in space.moves(id).into_iter().enumerate() {
                let loss = scoring.loss((scoring.step)(survey.model, state, &action, &next));
                match space.find(&next).filter(|_| loss.is_finite()) {
                    Some(to) => edges.push(Edge { from: id.index(), to: to.index(), number, loss }),
                    None => open_ended.push(id.index()),
                }
            }
            outgoing.push(edges);
            ways.push(survey.is_goal(state).then(Way::default));
        }
        if !survey.clock.has_time() {
            return Self { ways: vec![None; space.len()], is_exact: vec![false; space.len()] };
        }
        Self::solve(&outgoing, ways, open_ended, survey.clock)
    }

    fn solve(
        outgoing: &[Vec<Edge>],
        mut ways: Vec<Option<Way>>,
        open_ended: Vec<usize>,
        clock: &Clock,
    ) -> Self {
        let mut incoming = vec![Vec::new(); outgoing.len()];
        outgoing.iter().flatten().for_each(|&edge| incoming[edge.to].push(edge));
        let order = postorder(outgoing);
        for &edge in order.iter().flat_map(|&node| &outgoing[node]) {
            if edge.from != edge.to {
                relax(&mut ways, edge);
            }
        }
        let Some(ways) = bellman_ford(&incoming, ways.clone(), order, clock) else {
            return Self { ways, is_exact: vec![false; outgoing.len()] };
        };

        // Whatever leads to a move that was not explored may have a better way.
        let (mut is_exact, mut stack) = (vec![true; outgoing.len()], open_ended);
        while let Some(node) = stack.pop() {
            if std::mem::take(&mut is_exact[node]) {
                stack.extend(incoming[node].iter().map(|edge| edge.from));
            }
        }
        Self { ways, is_exact }
    }

    /// The best known way from `id`, and of those one with the fewest moves.
    pub fn way(&self, id: NodeId) -> Option<Way> {
        self.ways[id.index()]
    }

    pub fn is_exact(&self, id: NodeId) -> bool {
        self.is_exact[id.index()]
    }

    pub fn are_all_exact(&self) -> bool {
        !self.is_exact.contains(&false)
    }

    /// The actions of the way from `id`.
    pub fn actions<M: Successors>(&self, survey: &Survey<'_, M>, id: NodeId) -> Vec<M::Action> {
        let first = |node: usize| self.ways[node]?.first;
        std::iter::successors(first(id.index()), |edge| first(edge.to))
            .take(self.ways.len())
            .filter_map(|edge| {
                survey.forward.moves(NodeId::new(edge.from)).into_iter().nth(edge.number)
            })
            .map(|(action, _)| action)
            .collect()
    }
}

/// Takes the way that begins with `edge`, and tells so, if it is better than the known one.
fn relax(ways: &mut [Option<Way>], edge: Edge) -> bool {
    let Some(rest) = ways[edge.to] else { return false };
    let (loss, moves) = (edge.loss + rest.loss, rest.moves + 1);
    let is_better = ways[edge.from].is_none_or(|known| (loss, moves) < (known.loss, known.moves));
    if is_better {
        let size = edge.loss.abs() + rest.size;
        ways[edge.from] = Some(Way { loss, moves, size, first: Some(edge) });
    }
    is_better
}

fn postorder(outgoing: &[Vec<Edge>]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; outgoing.len()]);
    for root in 0..outgoing.len() {
        let mut stack = Vec::new();
        if !std::mem::replace(&mut is_seen[root], true) {
            stack.push((root, outgoing[root].iter()));
        }
        while let Some((node, edges)) = stack.last_mut() {
            if let Some(edge) = edges.find(|edge| !is_seen[edge.to]) {
                is_seen[edge.to] = true;
                stack.push((edge.to, outgoing[edge.to].iter()));
            } else {
                order.push(*node);
                stack.pop();
            }
        }
    }
    order
}

fn bellman_ford(
    incoming: &[Vec<Edge>],
    mut ways: Vec<Option<Way>>,
    order: Vec<usize>,
    clock: &Clock,
) -> Option<Vec<Option<Way>>> {
    let mut work_left = MOST_PASSES * incoming.iter().map(Vec::len).sum::<usize>();
    let (mut queue, mut is_queued) = (VecDeque::from(order), vec![true; incoming.len()]);
    while let Some(node) = queue.pop_front() {
        is_queued[node] = false;
        work_left = work_left.checked_sub(incoming[node].len()).filter(|_| clock.has_time())?;
        for &edge in &incoming[node] {
            if relax(&mut ways, edge) && !std::mem::replace(&mut is_queued[edge.from], true) {
                queue.push_back(edge.from);
            }
        }
    }
    Some(ways)
}
