//! A record of a case's searches, from which any puzzle gets `explain` as text and as DOT.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{Debug, Write};
use std::hash::{BuildHasher, Hash, RandomState};

use crate::harness::parse::{clipped, counted};
use crate::{Cost, Error, Observer, Outcome, Path, Run, Solves, Successors};

/// A picture with more states cannot be read. A path's states may come on top of these.
const MOST_STATES: usize = 200;
const MOST_MOVES: usize = 1000;
const MOST_LINES: usize = 200;
const LONGEST_LABEL: usize = 120;

#[derive(Debug, Default)]
pub struct Trace {
    labels: Vec<String>,
    /// States are known by their hash, since one case may search spaces of several types.
    numbers: HashMap<u64, usize>,
    hasher: RandomState,
    moves: BTreeSet<Move>,
    taken: BTreeSet<Move>,
    goals: BTreeSet<usize>,
    is_cut: bool,
    lines: Vec<String>,
    lines_left_out: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    from: usize,
    to: usize,
    action: String,
}

fn label(value: &impl Debug) -> String {
    clipped(&format!("{value:?}"), LONGEST_LABEL)
}

impl Trace {
    #[inline(never)]
    pub fn search<E, M>(
        &mut self,
        run: Run<'_, E, M>,
    ) -> Result<Outcome<M::State, M::Action, E::Cost>, Error>
    where
        E: Solves<M>,
        M: Successors<State: Debug, Action: Debug>,
    {
        let mut run = run.observe(Watcher { trace: self, is_walk: false });
        let (outcome, stats) = (run.finish()?, run.stats());
        let work = format!("after expanding {}", counted(stats.expanded, "state"));
        match &outcome {
            Outcome::Found(path) => {
                let (moves, cost) = (counted(path.len() as u64, "move"), path.cost());
                self.say(|| format!("Found a path of {moves} that costs {cost}, {work}:"));
                self.follow(path);
            }
            Outcome::Exhausted => {
                self.say(|| format!("Found no path, and nothing left to try, {work}."))
            }
            Outcome::Stopped(stop) => self.say(|| format!("Stopped {work}: {stop}.")),
        }
        Ok(outcome)
    }

    pub fn walk(&mut self) -> Watcher<'_> {
        Watcher { trace: self, is_walk: true }
    }

    pub fn text(&self) -> String {
        let mut text: String = self.lines.iter().flat_map(|line| [line, "\n"]).collect();
        if self.lines_left_out > 0 {
            _ = writeln!(text, "… cut here, {} short.", counted(self.lines_left_out, "line"));
        }
        text
    }

    pub fn dot(&self) -> String {
        let quoted =
            |text: &str| text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
        let mut dot = String::from("digraph search {\n  node [shape=box];\n");
        if self.is_cut {
            dot += "  label=\"The search is too large to draw: this is its beginning, and its path.\";\n";
        }
        for (number, label) in self.labels.iter().enumerate() {
            let style = if self.goals.contains(&number) { ", peripheries=2" } else { "" };
            _ = writeln!(dot, "  {number} [label=\"{}\"{style}];", quoted(label));
        }
        for step @ Move { from, to, action } in self.moves.union(&self.taken) {
            let style = if self.taken.contains(step) { ", penwidth=3" } else { "" };
            _ = writeln!(dot, "  {from} -> {to} [label=\"{}\"{style}];", quoted(action));
        }
        dot + "}\n"
    }

    fn follow<S: Hash + Debug, A: Debug, C: Cost>(&mut self, path: &Path<S, A, C>) {
        self.say(|| format!("  start at {}", label(path.start())));
        for (index, (action, ends)) in
            path.actions().iter().zip(path.states().windows(2)).enumerate()
        {
            self.say(|| format!("  {}. {} → {}", index + 1, label(action), label(&ends[1])));
            let step = self.step(&ends[0], action, &ends[1], 2 * MOST_STATES);
            self.taken.extend(step);
        }
        let goal = self.number(path.end(), 2 * MOST_STATES);
        self.goals.extend(goal);
    }

    fn say(&mut self, line: impl FnOnce() -> String) {
        if self.lines.len() < MOST_LINES {
            self.lines.push(line());
        } else {
            self.lines_left_out += 1;
        }
    }

    fn step<S: Hash + Debug>(
        &mut self,
        from: &S,
        action: &impl Debug,
        to: &S,
        most: usize,
    ) -> Option<Move> {
        Some(Move {
            from: self.number(from, most)?,
            to: self.number(to, most)?,
            action: label(action),
        })
    }

    /// The number of `state`, unless it is new and there are `most` states already.
    fn number<S: Hash + Debug>(&mut self, state: &S, most: usize) -> Option<usize> {
        let hash = self.hasher.hash_one((std::any::type_name::<S>(), state));
        if !self.numbers.contains_key(&hash) {
            if self.labels.len() >= most {
                self.is_cut = true;
                return None;
            }
            self.numbers.insert(hash, self.labels.len());
            self.labels.push(label(state));
        }
        self.numbers.get(&hash).copied()
    }
}

#[derive(Debug)]
pub struct Watcher<'a> {
    trace: &'a mut Trace,
    /// A walk takes every move that it generates.
    is_walk: bool,
}

impl<S: Hash + Debug, A: Debug, C> Observer<S, A, C> for Watcher<'_> {
    fn on_expand(&mut self, state: &S, _: C) {
        if !self.trace.is_cut {
            self.trace.number(state, MOST_STATES);
        }
    }

    fn on_generate(&mut self, from: &S, action: &A, to: &S) {
        let trace = &mut *self.trace;
        if self.is_walk {
            trace.say(|| format!("From {}, {} → {}", label(from), label(action), label(to)));
        }
        trace.is_cut |= trace.moves.len() + trace.taken.len() >= MOST_MOVES;
        if !trace.is_cut {
            let step = trace.step(from, action, to, MOST_STATES);
            if self.is_walk { &mut trace.taken } else { &mut trace.moves }.extend(step);
        }
    }

    fn on_cycle(&mut self, length: u64, laps: u64) {
        let (moves, times) = (counted(length, "move"), counted(laps, "more time"));
        self.trace.say(|| format!("The last {moves} make a loop, which is walked {times}."));
    }
}
