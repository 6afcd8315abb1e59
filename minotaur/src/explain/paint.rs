//! A chase as a picture.

use search_core::harness::svg::{Picture, Shape, Stroke, Tone};

use super::layout::{CAVERN_RADIUS, LABEL_RADIUS, Lane, Ring, label_places};
use super::trace::{Leg, Trace};
use crate::model::case::Case;
use crate::model::cavern::{Cavern, CavernSet};
use crate::model::labyrinth::Passage;

const BADGE_RADIUS: f64 = 11.0;
/// The most characters of the route that are written below the picture.
const LONGEST_ROUTE: usize = 400;

/// How a cavern or a badge looks, and what that means.
struct Symbol(Shape, Tone, &'static str);

const TRAP: Symbol = Symbol(Shape::Octagon, Tone::Alert, "the trap");
const CANDLE: Symbol = Symbol(Shape::Drop, Tone::Highlight, "candle, in order");
const MINOTAUR: Symbol = Symbol(Shape::Diamond, Tone::Accent, "Minotaur's start");
const THESEUS: Symbol = Symbol(Shape::Square, Tone::Plain, "Theseus's start");

pub fn paint(case: &Case) -> String {
    let trace = Trace::new(case);
    let route = route(&trace);
    let caverns = caverns(case, &route);
    let picture = Picture::new(format!("With k = {}, the answer is {}", case.k, trace.answer));
    let mut painter = Painter { case, trace: &trace, ring: Ring::new(&caverns), picture };

    painter.passages();
    painter.route(&route);
    caverns.iter().for_each(|&cavern| painter.cavern(cavern));
    painter.legend();
    painter.picture.to_string()
}

struct Painter<'a> {
    case: &'a Case,
    trace: &'a Trace,
    ring: Ring,
    picture: Picture,
}

impl Painter<'_> {
    fn passages(&mut self) {
        for passage @ Passage { from, to } in passages(self.case) {
            let curve = self.ring.curve(passage, Lane::Passage);
            if from == to || !self.has_passage(to, from) {
                self.picture.curve(curve, Stroke::ThinArrow);
            } else if from < to {
                self.picture.curve(curve, Stroke::Thin);
            }
        }
    }

    fn route(&mut self, route: &[Passage]) {
        let curve = |(index, &passage): (usize, &Passage)| {
            let is_return =
                route[..index].contains(&Passage { from: passage.to, to: passage.from });
            self.ring.curve(passage, if is_return { Lane::Return } else { Lane::Route })
        };
        let curves: Vec<_> = route.iter().enumerate().map(curve).collect();
        curves.iter().for_each(|&curve| self.picture.curve(curve, Stroke::BoldArrow));

        for (place, number) in label_places(&curves).into_iter().zip(1..) {
            let label = number.to_string();
            self.picture.shape(place, LABEL_RADIUS, Shape::Circle, Tone::Accent, &label);
        }
    }

    fn cavern(&mut self, cavern: Cavern) {
        let answer = &self.trace.answer;
        let candle = answer.candles.iter().position(|&lit| lit == cavern);
        let (shape, tone) = match candle {
            Some(_) => (Shape::Circle, CANDLE.1),
            None if cavern == answer.trap => (TRAP.0, TRAP.1),
            None => (Shape::Circle, Tone::Plain),
        };
        let place = self.ring.place(cavern);
        self.picture.shape(place, CAVERN_RADIUS, shape, tone, &cavern.to_string());

        let badges = [
            candle.map(|index| (CANDLE, (index + 1).to_string())),
            (cavern == self.case.minotaur).then(|| (MINOTAUR, "M".into())),
            (cavern == self.case.theseus).then(|| (THESEUS, "T".into())),
        ];
        let nearest = if self.has_passage(cavern, cavern) { 92.0 } else { 40.0 };
        for ((Symbol(shape, tone, _), label), rank) in badges.into_iter().flatten().zip(0..) {
            let place = self.ring.outside(cavern, nearest + 32.0 * f64::from(rank));
            self.picture.shape(place, BADGE_RADIUS, shape, tone, &label);
        }
    }

    fn legend(&mut self) {
        let picture = &mut self.picture;
        for (Symbol(shape, tone, meaning), label) in
            [(MINOTAUR, "M"), (THESEUS, "T"), (CANDLE, "1"), (TRAP, "")]
        {
            picture.shape_key(shape, tone, label, meaning);
        }
        picture.stroke_key(Stroke::Thin, "two-way passage");
        picture.stroke_key(Stroke::ThinArrow, "one-way passage");
        picture.stroke_key(Stroke::BoldArrow, "Minotaur's route");
        picture.shape_key(Shape::Circle, Tone::Accent, "1", "order of first use");
        picture.note(route_in_words(self.case, self.trace));
    }

    fn has_passage(&self, from: Cavern, to: Cavern) -> bool {
        self.case.labyrinth.exits(from).any(|exit| exit == to)
    }
}

fn passages(case: &Case) -> impl Iterator<Item = Passage> {
    Cavern::all().flat_map(|from| case.labyrinth.exits(from).map(move |to| Passage { from, to }))
}

/// The passages that the Minotaur takes, in order of first use.
fn route(trace: &Trace) -> Vec<Passage> {
    let mut route = Vec::new();
    for step in trace.legs.iter().flat_map(Leg::distinct_steps) {
        if !route.contains(&step.passage) {
            route.push(step.passage);
        }
    }
    route
}

/// The caverns to draw, in order of first visit, so that most of the route runs along the ring.
fn caverns(case: &Case, route: &[Passage]) -> Vec<Cavern> {
    let visited = [case.minotaur].into_iter().chain(route.iter().map(|passage| passage.to));
    let joined = passages(case).flat_map(|Passage { from, to }| [from, to]);
    // On a ring the last place is next to the first, so Theseus's start goes last.
    let others = joined.filter(|&cavern| cavern != case.theseus).chain([case.theseus]);
    let mut seen = CavernSet::default();
    visited.chain(others).filter(|&cavern| seen.insert(cavern)).collect()
}

fn route_in_words(case: &Case, trace: &Trace) -> String {
    let mut words = format!("Route: {}", case.minotaur);
    for leg in &trace.legs {
        if words.len() > LONGEST_ROUTE {
            return words + " … (cut here)";
        }
        if leg.length > 0 {
            words += &format!(" {leg}");
        }
    }
    words
}
