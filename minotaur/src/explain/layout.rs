//! Where the picture's caverns and passages lie.
//!
//! The caverns stand on a ring, so none hides a passage, however many there are. Passages run
//! inside it, which leaves the outside free for badges.

use std::f64::consts::TAU;

use search_core::harness::svg::Point;

use crate::model::cavern::Cavern;
use crate::model::labyrinth::Passage;

pub const CAVERN_RADIUS: f64 = 18.0;
pub const LABEL_RADIUS: f64 = 10.0;
const CENTRE: Point = Point::new(0.0, 0.0);

/// A passage and the route along it lie side by side, so that both can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Passage,
    /// Towards the outside, where there is more room.
    Route,
    /// For the route back along a passage that it has already taken.
    Return,
}

#[derive(Debug)]
pub struct Ring {
    places: [Point; Cavern::COUNT],
    radius: f64,
    /// The distance between neighbours, along the ring.
    spacing: f64,
    /// How far passages bend inwards. On a crowded ring, a straight one would graze other caverns.
    bend: f64,
}

impl Ring {
    /// Places `caverns` clockwise from the left.
    pub fn new(caverns: &[Cavern]) -> Self {
        let count = caverns.len() as f64;
        // The last digit of a sine differs between machines. With an even radius, no coordinate
        // falls exactly halfway between two integers, so every machine rounds it the same way.
        let radius = 64.0 + 12.0 * count;
        let mut places = [CENTRE; Cavern::COUNT];
        for (cavern, index) in caverns.iter().zip(0..) {
            let (sin, cos) = (TAU * f64::from(index) / count).sin_cos();
            places[cavern.index()] = Point::new(-(radius * cos).round(), -(radius * sin).round());
        }
        let bend = 0.3 * ((count - 8.0) / 8.0).clamp(0.0, 1.0);
        Self { places, radius, spacing: TAU * radius / count, bend }
    }

    pub fn place(&self, cavern: Cavern) -> Point {
        self.places[cavern.index()]
    }

    /// The point at `distance` from the middle of `cavern`, away from the ring.
    pub fn outside(&self, cavern: Cavern, distance: f64) -> Point {
        self.place(cavern).towards(CENTRE, -distance)
    }

    /// A cubic Bézier curve from the rim of one cavern to that of the other.
    pub fn curve(&self, Passage { from, to }: Passage, lane: Lane) -> [Point; 4] {
        let (start, end) = (self.place(from), self.place(to));
        let [first, second] = if from == to {
            self.loop_handles(from, lane)
        } else {
            let shift = self.shift(from.min(to), from.max(to), lane);
            let lead = (end - start) * 0.35;
            [start + lead + shift, end - lead + shift]
        };
        let gap = CAVERN_RADIUS + 3.0;
        [start.towards(first, gap), first, second, end.towards(second, gap)]
    }

    /// How far the control points of a curve between two caverns are from the straight line.
    fn shift(&self, one: Cavern, other: Cavern, lane: Lane) -> Point {
        let (start, end) = (self.place(one), self.place(other));
        let (way, middle) = (end - start, (start + end) * 0.5);
        let passes_others = way.length() > 1.1 * self.spacing;
        let inwards = if passes_others { self.bend * way.length() / self.radius } else { 0.0 };

        let left = left_of(way, 14.0 + way.length() / 30.0);
        let is_left_outside = (middle + left).length() > (middle - left).length();
        let outwards = if is_left_outside { left } else { left * -1.0 };
        let side = match lane {
            Lane::Passage => 0.0,
            Lane::Route => 1.0,
            Lane::Return => -1.0,
        };
        outwards * side - middle * inwards
    }

    fn loop_handles(&self, cavern: Cavern, lane: Lane) -> [Point; 2] {
        let (reach, width) = if lane == Lane::Passage { (48.0, 20.0) } else { (74.0, 52.0) };
        let (top, aside) = (self.outside(cavern, reach), left_of(self.place(cavern), width));
        [top + aside, top - aside]
    }
}

/// A place on each curve for its label, as clear of the other curves and labels as it can be.
pub fn label_places(curves: &[[Point; 4]]) -> Vec<Point> {
    let trace = |&curve| Vec::from_iter((0..=64).map(|part| along(curve, f64::from(part) / 64.0)));
    let traces: Vec<_> = curves.iter().map(trace).collect();
    let mut places = Vec::new();
    for (index, &curve) in curves.iter().enumerate() {
        let others = [&traces[..index], &traces[index + 1..]].concat().concat();
        let crowding = |&place: &Point| {
            4 * overlap(place, &places, 2.3 * LABEL_RADIUS)
                + overlap(place, &others, 1.5 * LABEL_RADIUS)
        };
        // Avoid the end of the curve, where the arrowhead is.
        let shares = [0.42, 0.35, 0.5, 0.28, 0.58, 0.21, 0.66, 0.15];
        let best = shares.into_iter().map(|share| along(curve, share)).min_by_key(crowding);
        places.extend(best);
    }
    places
}

/// How many pixels `place` lacks to be `room` away from the nearest of `others`.
fn overlap(place: Point, others: &[Point], room: f64) -> u32 {
    others.iter().map(|&other| room - (other - place).length()).fold(0.0, f64::max) as u32
}

/// The point on a curve at the parameter `share`, from 0 to 1.
fn along([from, first, second, to]: [Point; 4], share: f64) -> Point {
    let rest = 1.0 - share;
    (from * rest + first * (3.0 * share)) * (rest * rest)
        + (second * (3.0 * rest) + to * share) * (share * share)
}

/// An offset of this `length`, at a right angle to the left of the direction `way`.
fn left_of(way: Point, length: f64) -> Point {
    CENTRE.towards(Point::new(way.y, -way.x), length)
}
