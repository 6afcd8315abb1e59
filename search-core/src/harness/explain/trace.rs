//! Records a case's searches, so that every puzzle has `explain` as text and as a Graphviz graph.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{Debug, Display, Write};
use std::hash::{Hash, RandomState};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::digest::{self, Fingerprint};
use super::film::{Backdrop, Film, Level, Purpose};
use super::graph::{LONGEST_LABEL, Space, label};
use super::play;
use super::subject::AnyState;
use crate::algorithms::WalkCycle;
use crate::engine::{Outcome, Stats};
use crate::harness::parse::{counted, indented};
use crate::model::{Cost, Error, Look};

/// A graph with more states is unreadable. The states of the path that was found are drawn in
/// addition.
const MOST_STATES: usize = 200;
const MOST_MOVES: usize = 1000;
const MOST_LINES: usize = 200;
/// The most lines that report a better solution. Later solutions overwrite the last of these lines,
/// which leaves room for the search's outcome.
const MOST_IMPROVEMENTS: usize = 20;
/// The most searches of a case that get a film, or whose rules are hashed.
const MOST_SEARCHES: usize = 12;

/// What is recorded, besides the text and the graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    Nothing,
    /// Hashes of the rules and of the whole route.
    Digests,
    /// A film of each search whose states have a look. The text then shows boards.
    Pictures,
    /// A film of each search, with up to `room` bytes of events.
    Page { room: usize, views: Views },
}

/// Which views of the page a run is recorded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Views {
    All,
    Search,
    /// The puzzle is asked to keep its hopeless moves.
    Play,
}

#[derive(Debug, Default)]
pub struct Trace {
    detail: Detail,
    /// How many parts of the answer are finished.
    pub parts: usize,
    pub searches: usize,
    /// Whether the puzzle has asked if it may leave out hopeless moves.
    pub may_prune: AtomicBool,
    pub films: Vec<Film>,
    /// Whether the last film is of the current search.
    is_filming: bool,
    /// The time that is left for exploring the states to play with.
    patience: Duration,
    /// The hash of each search's rules.
    rules: BTreeSet<u64>,
    /// The hash of every step, and of every line that was left out.
    pub route: Fingerprint,
    /// Whether the text has cut the label of a step.
    has_cut_label: bool,
    /// The text of each state in the graph.
    labels: Vec<String>,
    /// Maps a state's hash to its index in `labels`. The key is a hash because one case may search
    /// states of several types.
    numbers: HashMap<u64, usize>,
    hasher: RandomState,
    moves: BTreeSet<Move>,
    /// The moves on a path, which are drawn in bold.
    taken: BTreeSet<Move>,
    goals: BTreeSet<usize>,
    /// Whether the graph has left out some states or moves.
    is_cut: bool,
    lines: Vec<String>,
    lines_left_out: u64,
    /// The index of the latest query's line, and how many states that query has expanded.
    query: Option<(usize, u64)>,
    /// How many lines at the end of `lines` report a better solution.
    improvements: usize,
    /// Whether the current search has reported a solution with a score, which it may be maximising.
    has_score: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    from: usize,
    to: usize,
    action: String,
}

impl Trace {
    pub fn new(detail: Detail) -> Self {
        Self { detail, patience: play::PATIENCE, ..Self::default() }
    }

    /// `start` gives the look of the search's start.
    pub(super) fn begin(
        &mut self,
        purpose: Purpose,
        level: Level,
        start: &dyn Fn() -> Option<Look>,
    ) {
        self.searches += 1;
        if purpose == Purpose::Query {
            self.begin_query();
        }
        let film = match self.detail {
            _ if self.films.len() == MOST_SEARCHES => None,
            Detail::Nothing | Detail::Digests => None,
            Detail::Pictures => Some(Film::new(purpose, start(), 0)).filter(Film::has_picture),
            Detail::Page { views: Views::Play, .. } => Some(Film::new(purpose, start(), 0)),
            Detail::Page { room, .. } => Some(Film::new(purpose, start(), room)),
        };
        self.is_filming = film.is_some();
        if let Some(mut film) = film {
            (film.level, film.parts_before) = (level, self.parts);
            self.films.push(film);
        }
    }

    /// The film of the current search.
    pub(super) fn film(&mut self) -> Option<&mut Film> {
        self.films.last_mut().filter(|_| self.is_filming)
    }

    pub(super) fn wants_rules(&self) -> bool {
        self.detail == Detail::Digests && self.searches <= MOST_SEARCHES
    }

    pub(super) fn add_rules(&mut self, space: &mut dyn Space) {
        self.rules.insert(digest::rules(space));
    }

    /// Searching one model twice gives the same hash as searching it once.
    pub fn rules(&self) -> Option<Fingerprint> {
        (!self.rules.is_empty())
            .then(|| Fingerprint::of_set(0, self.rules.iter().copied().collect()))
    }

    pub(super) fn wants_play(&self) -> bool {
        self.is_filming
            && matches!(self.detail, Detail::Page { views: Views::All | Views::Play, .. })
    }

    pub(super) fn add_play(&mut self, space: &mut dyn Space) {
        if let (Detail::Page { room, .. }, Some(film)) = (self.detail, self.films.last_mut()) {
            play::record(film, space, room / 5, &mut self.patience);
        }
    }

    pub fn is_text_cut(&self) -> bool {
        self.lines_left_out > 0 || self.has_cut_label
    }

    #[cold]
    pub fn end_search<S: Hash + Debug, A: Debug, C: Cost>(
        &mut self,
        outcome: &Outcome<S, A, C>,
        stats: Stats,
    ) {
        let work = format!("after expanding {}", counted(stats.expanded, "state"));
        let has_score = std::mem::take(&mut self.has_score);
        match outcome {
            Outcome::Found(path) => {
                let verb = if has_score { "scores" } else { "costs" };
                let moves = counted(path.len() as u64, "move");
                self.conclude(
                    &format!("Found a path of {moves} that {verb} {}, {work}", path.cost()),
                    ':',
                );
                let steps = path.actions().iter().zip(&path.states()[1..]);
                self.follow(path.start(), &mut steps.map(|(action, to)| (action as _, to as _)));
            }
            Outcome::Exhausted => {
                self.conclude(&format!("Found no path, and nothing left to try, {work}"), '.')
            }
            Outcome::Stopped(stop) => self.conclude(&format!("Stopped {work}: {stop}"), '.'),
        }
    }

    pub fn end_cycle(&mut self, result: &Result<Option<WalkCycle>, Error>) {
        let sentence = match result {
            Ok(Some(cycle)) => {
                let (start, length) = (counted(cycle.start, "move"), counted(cycle.length, "move"));
                format!("After {start}, the walk enters a loop of {length}")
            }
            Ok(None) => "The walk ends without a loop".into(),
            Err(error) => format!("Found no loop: {error}"),
        };
        self.conclude(&sentence, '.');
    }

    /// Says how the current search ended. In the text, the sentence gets this `stop`.
    fn conclude(&mut self, sentence: &str, stop: char) {
        self.say(|| format!("{sentence}{stop}"));
        if let Some(film) = self.film() {
            film.outcome = Some(format!("{sentence}."));
        }
    }

    /// Adds a line for a query. The trace never sees a query's result, so the line gives only its
    /// work.
    fn begin_query(&mut self) {
        self.query = (self.lines.len() < MOST_LINES).then_some((self.lines.len(), 0));
        self.say(String::new);
        self.add_to_query(0);
    }

    pub fn add_to_query(&mut self, expansions: u64) {
        self.has_score = false;
        if let Some((line, expanded)) = &mut self.query {
            *expanded += expansions;
            self.lines[*line] =
                format!("Explored the space, expanding {}.", counted(*expanded, "state"));
        }
    }

    pub fn improve(&mut self, score: &dyn Display) {
        self.has_score = true;
        let earlier = self.improvements.min(MOST_IMPROVEMENTS - 1);
        self.lines.truncate(self.lines.len() - (self.improvements - earlier));
        self.say(|| format!("The best solution so far scores {score}."));
        self.improvements = if self.lines_left_out == 0 { earlier + 1 } else { 0 };
    }

    pub fn expand(&mut self, state: &dyn AnyState) {
        if !self.is_cut {
            self.number(state, MOST_STATES);
        }
    }

    pub fn generate(&mut self, from: &dyn AnyState, action: &dyn Debug, to: &dyn AnyState) {
        let step = self.drawn_step(from, action, to);
        self.moves.extend(step);
    }

    /// Adds a move of a walk, which is on the path.
    pub fn walk(&mut self, from: &dyn AnyState, action: &dyn Debug, to: &dyn AnyState) {
        self.hash_step([from, action, to]);
        self.say(|| format!("From {}, {} → {}", label(from), label(action), label(to)));
        let step = self.drawn_step(from, action, to);
        self.taken.extend(step);
    }

    pub fn skip_laps(&mut self, length: u64, laps: u64) {
        let (moves, times) = (counted(length, "move"), counted(laps, "more time"));
        self.say(|| format!("The last {moves} make a loop, which is walked {times}."));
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

    fn follow<'a>(
        &mut self,
        mut at: &'a dyn AnyState,
        steps: &mut dyn Iterator<Item = (&'a dyn Debug, &'a dyn AnyState)>,
    ) {
        let board = self.board_of_step(0);
        self.say(|| {
            board.map_or_else(
                || format!("  start at {}", label(at)),
                |board| format!("  start\n{board}"),
            )
        });
        for (number, (action, to)) in (1..).zip(steps) {
            self.hash_step([at, action, to]);
            let board = self.board_of_step(number);
            self.say(|| match board {
                Some(board) => format!("  {number}. {}\n{board}", label(action)),
                None => format!("  {number}. {} → {}", label(action), label(to)),
            });
            let step = self.step(at, action, to, 2 * MOST_STATES);
            self.taken.extend(step);
            at = to;
        }
        let goal = self.number(at, 2 * MOST_STATES);
        self.goals.extend(goal);
    }

    /// The indented board of a step of the current solution, unless that is a route on a map.
    fn board_of_step(&mut self, step: usize) -> Option<String> {
        let has_room = self.lines.len() < MOST_LINES;
        let film = self.film().filter(|film| has_room && !film.is_on_map())?;
        let board = match &film.steps.get(step)?.scene.backdrop {
            Backdrop::None => None,
            Backdrop::Base => film.base.as_ref(),
            Backdrop::Own(board) => Some(board),
        };
        let text = indented(&indented(&film.palette.text(board?)));
        Some(text.trim_end_matches('\n').into())
    }

    fn hash_step(&mut self, parts: [&dyn Debug; 3]) {
        if self.detail == Detail::Digests {
            for text in parts.map(|part| format!("{part:?}")) {
                self.has_cut_label |= text.chars().nth(LONGEST_LABEL).is_some();
                self.route.add(&text);
            }
        }
    }

    /// Adds a line of text, or only counts it if there are too many.
    fn say(&mut self, line: impl FnOnce() -> String) {
        self.improvements = 0;
        if self.lines.len() < MOST_LINES {
            self.lines.push(line());
        } else {
            self.lines_left_out += 1;
            if self.detail == Detail::Digests {
                self.route.add(&line());
            }
        }
    }

    fn drawn_step(
        &mut self,
        from: &dyn AnyState,
        action: &dyn Debug,
        to: &dyn AnyState,
    ) -> Option<Move> {
        self.is_cut |= self.moves.len() + self.taken.len() >= MOST_MOVES;
        if self.is_cut { None } else { self.step(from, action, to, MOST_STATES) }
    }

    fn step(
        &mut self,
        from: &dyn AnyState,
        action: &dyn Debug,
        to: &dyn AnyState,
        most: usize,
    ) -> Option<Move> {
        Some(Move {
            from: self.number(from, most)?,
            to: self.number(to, most)?,
            action: label(action),
        })
    }

    /// The index of `state`, which is added if it is new. Returns `None` if it is new and the graph
    /// already has `most` states.
    fn number(&mut self, state: &dyn AnyState, most: usize) -> Option<usize> {
        let hash = state.hash_with(&self.hasher);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Path;

    #[test]
    fn many_improvements_leave_room_for_the_last_and_for_the_path() {
        let mut trace = Trace::default();
        (1..=500_u32).for_each(|score| trace.improve(&score));
        trace.end_search(&Outcome::Found(Path::new('a', [((), 'b')], 500_u32)), Stats::default());
        let text = trace.text();
        assert!(text.contains("scores 19.\nThe best solution so far scores 500.\nFound a path"));
        assert!(text.ends_with("1. () → 'b'\n"), "{text}");
    }
}
