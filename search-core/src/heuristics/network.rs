//! A space whose states are numbered and whose moves are stored, to be searched many times over.

use crate::algorithms::Dijkstra;
use crate::limits::Meter;
use crate::model::{Cost, DenseIndex, Error, StepCost, Successors};

#[derive(Clone, Copy, Debug)]
pub struct Link<C> {
    pub from: usize,
    pub to: usize,
    pub cost: C,
}

pub struct Network<C> {
    /// Sorted by the state that they leave.
    links: Vec<Link<C>>,
    /// The position of each state's first link. One more entry marks the end of the last state's links.
    first: Vec<usize>,
    /// Float costs are rounded down to a multiple of this power of two, unless it is zero.
    unit: f64,
}

impl<C: Cost> Network<C> {
    pub fn new(states: usize, mut links: Vec<Link<C>>) -> Self {
        links.sort_unstable_by_key(|link| link.from);
        let first = (0..=states).map(|state| links.partition_point(|link| link.from < state));
        Self { first: first.collect(), links, unit: 0.0 }
    }

    pub fn reversed(&self) -> Self {
        let links =
            self.links.iter().map(|&Link { from, to, cost }| Link { from: to, to: from, cost });
        Self::new(self.index_bound(), links.collect())
    }

    fn links_from(&self, state: usize) -> &[Link<C>] {
        &self.links[self.first[state]..self.first[state + 1]]
    }

    /// The states of each weakly connected component.
    pub fn parts(&self, reversed: &Self) -> Vec<Vec<usize>> {
        let mut is_new = vec![true; self.index_bound()];
        let mut claim = |state: usize| std::mem::take(&mut is_new[state]).then_some(state);
        let part_of = |root| {
            let (mut part, mut done) = (vec![claim(root)?], 0);
            while let Some(&state) = part.get(done) {
                let links = self.links_from(state).iter().chain(reversed.links_from(state));
                part.extend(links.filter_map(|link| claim(link.to)));
                done += 1;
            }
            Some(part)
        };
        (0..self.index_bound()).filter_map(part_of).collect()
    }

    /// Each state's distance from the nearest source, or the longest such distance if no source
    /// reaches it. No move raises the distance by more than the move costs.
    ///
    /// Rounding error in a long distance could exceed the cost of a short move. So float costs are
    /// rounded down to a unit in which every distance, and every difference of two, is exact.
    pub fn distances(&mut self, sources: &[usize], meter: &mut Meter) -> Result<Vec<C>, Error> {
        loop {
            let (mut distances, mut longest) = (vec![None; self.index_bound()], C::ZERO);
            for reached in Dijkstra::dense().start(&*self, sources.iter().copied()).reachable() {
                meter.poll()?;
                let reached = reached?;
                (distances[reached.state], longest) = (Some(reached.distance), reached.distance);
            }
            let unit = spacing_at(longest);
            if unit <= self.unit {
                return Ok(distances.into_iter().map(|known| known.unwrap_or(longest)).collect());
            }
            self.unit = unit;
        }
    }
}

/// The gap between a float and the next larger one. It is zero for an integer, which is never rounded.
fn spacing_at<C: Cost>(value: C) -> f64 {
    if value.to_i128().is_some() {
        return 0.0;
    }
    // Infinity has all the bits of the exponent, and no others.
    let power_of_two = f64::from_bits(value.to_f64().to_bits() & f64::INFINITY.to_bits());
    let gaps = std::iter::successors(Some(power_of_two), |gap| Some(gap / 2.0));
    let is_visible = |gap: &f64| C::from_f64(power_of_two + gap).to_f64() > power_of_two;
    gaps.take_while(is_visible).last().unwrap_or(0.0)
}

impl<C: Cost> Successors for Network<C> {
    type State = usize;
    type Action = C;

    fn successors(&self, &state: &usize) -> impl IntoIterator<Item = (C, usize)> {
        self.links_from(state).iter().map(|link| (link.cost, link.to))
    }
}

impl<C: Cost> StepCost for Network<C> {
    type Cost = C;

    fn step_cost(&self, _: &usize, &cost: &C, _: &usize) -> C {
        if self.unit == 0.0 {
            return cost;
        }
        // The quotient of a huge cost can be infinite.
        C::from_f64(((cost.to_f64() / self.unit).floor() * self.unit).min(cost.to_f64()))
    }
}

impl<C: Cost> DenseIndex for Network<C> {
    fn index_bound(&self) -> usize {
        self.first.len() - 1
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }
}
