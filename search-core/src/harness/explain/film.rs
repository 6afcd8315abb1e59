//! The record of one search, from which its pictures and its part of the page are made.
//!
//! The long lists are kept as rows of JSON, in the forms that `page/data.d.ts` describes. The page
//! can keep any prefix of a list.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Debug;
use std::hash::RandomState;

use serde::Serialize;
use serde_json::{Value, json};

use super::board::{Board, Palette};
use super::graph::label;
use super::subject::Seen;
use super::window::Window;
use crate::grid::Position;
use crate::harness::parse::counted;
use crate::model::{Cells, Look, Map};

const MOST_STEPS: usize = 100_000;
/// How many cells of boards are read for a list, which limits its time and memory.
const MOST_CELLS: usize = 40_000_000;
/// Asking for a look takes about as long as reading this many cells.
const CELLS_PER_LOOK: usize = 20;
const MOST_TEMPLATES: usize = 64;
const MOST_LEVELS: usize = 4096;

const EXPANDED: u8 = 0;
const IMPROVED: u8 = 1;
const FOUND: u8 = 2;

/// What a puzzle has started a run for, which decides how the run is explained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// The context sees the result, and describes it afterwards.
    #[default]
    Search,
    /// The puzzle holds the run, so only its work can be described.
    Query,
    /// Every move that is generated is also made.
    Walk,
}

/// What the expansions of a search are counted by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Depth,
    #[default]
    Cost,
    /// The bound that the search has proved so far, or the cost if it proves none.
    Bound,
    Score,
}

/// A list of JSON values that takes no more once it is out of room.
#[derive(Debug, Default)]
pub struct Rows {
    pub rows: Vec<String>,
    pub bytes: usize,
    room: usize,
}

impl Rows {
    pub fn new(room: usize) -> Self {
        Self { room, ..Self::default() }
    }

    pub fn has_room(&self) -> bool {
        self.bytes < self.room
    }

    pub fn push(&mut self, row: &impl Serialize) {
        let row = script_json(row);
        self.bytes += row.len() + 1;
        self.rows.push(row);
    }
}

/// A state, ready to be drawn.
#[derive(Debug)]
pub struct Scene {
    pub label: String,
    pub backdrop: Backdrop,
    pub place: Option<Position>,
}

#[derive(Debug, PartialEq)]
pub enum Backdrop {
    None,
    /// The film's base: the map, or the board of the start.
    Base,
    Own(Board),
}

#[derive(Debug)]
pub struct Step {
    pub action: String,
    pub cost: Option<String>,
    pub scene: Scene,
    hash: u64,
}

#[derive(Debug, Default)]
pub struct Film {
    pub purpose: Purpose,
    /// How many parts of the answer were finished when the search began.
    pub parts_before: usize,
    /// A sentence that says how the search ended, if the context saw that.
    pub outcome: Option<String>,
    pub palette: Palette,
    /// The board of the start. For a map, [`develop`](Self::develop) sets it.
    pub base: Option<Board>,
    map: Option<Map>,
    pub start: Option<Position>,
    /// The first steps of the solution, after a step for the start.
    pub steps: Vec<Step>,
    /// The number of steps of the whole solution, with that for the start.
    pub all_steps: usize,
    pub expanded: u64,
    /// The places of the first `explored_by` expansions.
    pub explored: BTreeSet<Position>,
    pub explored_by: u64,
    pub events: Rows,
    /// Labels with a line end in place of the row and the column. They halve the size of a map's events.
    pub templates: Vec<String>,
    /// Maps the hash of each state in the events to its number, and to its lowest cost so far.
    known: HashMap<u64, (usize, Option<f64>)>,
    hasher: RandomState,
    /// The hash of the state that is being expanded.
    current: Option<u64>,
    pub level: Level,
    /// The latest bound that the search has proved.
    pub bound: Option<f64>,
    /// The expansions at each bound or cost. A key is the bits of an `f64`, less the lowest `blur`.
    levels: BTreeMap<u64, u64>,
    blur: u32,
    pub positions: Rows,
    /// The number of states that were found for those.
    pub all_positions: usize,
    pub play_note: String,
    /// The cells that have been read for the current list.
    work: usize,
}

impl Film {
    /// `room` is the most bytes of events.
    pub fn new(purpose: Purpose, start: Option<Look>, room: usize) -> Self {
        let mut film = Self { purpose, events: Rows::new(room), ..Self::default() };
        if let Some(look) = start {
            (film.base, film.start) = (film.palette.board(&look), look.place);
            film.map = if let Cells::Map(map) = look.cells { Some(map) } else { None };
        }
        film
    }

    /// A sentence that says what the search did.
    pub fn summary(&self) -> String {
        let expanded = counted(self.expanded, "state");
        self.outcome.clone().unwrap_or_else(|| match self.purpose {
            Purpose::Search => format!("The search ended after expanding {expanded}."),
            Purpose::Query => format!("A query expanded {expanded}."),
            Purpose::Walk => {
                format!("A walk made {}.", counted(self.all_steps.saturating_sub(1) as u64, "move"))
            }
        })
    }

    pub fn has_picture(&self) -> bool {
        self.base.is_some() || self.map.is_some()
    }

    /// `level` is the cost so far, if that is a number.
    pub fn expand(&mut self, seen: &dyn Seen, level: Option<f64>) {
        self.expanded += 1;
        if let Some(level) = level {
            self.count_at(self.bound.unwrap_or(level));
        }
        if self.start.is_some() && self.work < MOST_CELLS {
            let look = seen.look();
            self.work += CELLS_PER_LOOK + self.base.as_ref().map_or(0, |base| base.cells.len());
            self.explored.extend(look.and_then(|look| look.place));
            self.explored_by = self.expanded;
        }
        if let Some(state) = self.find(seen) {
            self.current = Some(seen.state().hash_with(&self.hasher));
            let row =
                [EXPANDED.into(), state.into(), figure(seen.g()), figure(seen.h_and_f()[1].take())];
            self.events.push(&trimmed(&row));
        }
    }

    pub fn generate(&mut self, from: &dyn Seen, action: &dyn Debug, to: &dyn Seen) {
        // A backward search reports moves that lead to the current state. Their other ends are noted
        // when they are expanded.
        if Some(from.state().hash_with(&self.hasher)) == self.current {
            self.find(to);
        }
        if self.purpose == Purpose::Walk {
            if self.all_steps == 0 {
                self.step(None, from);
            }
            self.step(Some(action), to);
        }
    }

    pub fn is_recording(&self) -> bool {
        self.events.has_room() && self.work < MOST_CELLS
    }

    /// Notes that the search has a path to a state. Returns the state's number, unless the record is full.
    fn find(&mut self, seen: &dyn Seen) -> Option<usize> {
        if !self.is_recording() {
            return None;
        }
        let (g, next) = (figure(seen.g()), self.known.len());
        let hash = seen.state().hash_with(&self.hasher);
        let (state, lowest) = self.known.entry(hash).or_insert((next, g.as_f64()));
        let state = *state;
        if state == next {
            let ([h, f], scene) = (seen.h_and_f(), self.scene(seen.state(), seen.look()));
            let scene = Scene { label: self.shortened(scene.label, scene.place), ..scene };
            self.events.push(&trimmed(&[FOUND.into(), self.json(&scene), g, figure(f), figure(h)]));
        } else if self.level != Level::Score
            && g.as_f64().zip(*lowest).is_some_and(|(g, lowest)| g < lowest)
        {
            *lowest = g.as_f64();
            let f = figure(seen.h_and_f()[1].take());
            self.events.push(&trimmed(&[IMPROVED.into(), state.into(), g, f]));
        }
        Some(state)
    }

    /// A line end and the number of the label's template, or else the label itself.
    fn shortened(&mut self, label: String, place: Option<Position>) -> String {
        let Some([row, column]) = place else { return label };
        let template = label.replacen(&format!("{row}, {column}"), "\n", 1);
        let number = self.templates.iter().position(|known| *known == template);
        let is_new = number.is_none() && template != label && self.templates.len() < MOST_TEMPLATES;
        let number = number.or(is_new.then_some(self.templates.len()));
        self.templates.extend(is_new.then_some(template));
        number.map_or(label, |number| format!("\n{number}"))
    }

    /// Gives the next list, such as the solution, an allowance of cells of its own.
    pub fn begin_list(&mut self) {
        self.work = 0;
    }

    pub fn can_read_more(&self) -> bool {
        self.work < MOST_CELLS
    }

    /// Adds a step to the solution. The first is the start, and has no action.
    pub fn step(&mut self, action: Option<&dyn Debug>, to: &dyn Seen) {
        self.all_steps += 1;
        if self.all_steps <= MOST_STEPS && self.can_read_more() {
            let (scene, hash) =
                (self.scene(to.state(), to.look()), to.state().hash_with(&self.hasher));
            self.steps.push(Step {
                action: action.map(label).unwrap_or_default(),
                cost: to.g(),
                scene,
                hash,
            });
        }
    }

    pub fn scene(&mut self, state: &dyn Debug, look: Option<Look>) -> Scene {
        let board = look.as_ref().and_then(|look| self.palette.board(look));
        self.work += board.as_ref().map_or(0, |board| board.cells.len());
        let backdrop = match (&look, board) {
            (Some(Look { cells: Cells::Map(_), .. }), _) => Backdrop::Base,
            (_, Some(board)) if Some(&board) == self.base.as_ref() => Backdrop::Base,
            (_, Some(board)) => Backdrop::Own(board),
            (_, None) => Backdrop::None,
        };
        Scene { label: label(state), backdrop, place: look.and_then(|look| look.place) }
    }

    pub fn json(&self, Scene { label, backdrop, place }: &Scene) -> Value {
        let patch = match backdrop {
            Backdrop::None => None,
            Backdrop::Base => Some(String::new()),
            Backdrop::Own(board) => {
                Some(board.patch(self.base.as_ref().unwrap_or(&Board::default())))
            }
        };
        match place {
            Some([row, column]) => json!([label, patch, row, column]),
            None => json!([label, patch]),
        }
    }

    /// Whether the states differ only in their places, as far as the solution shows.
    pub fn is_on_map(&self) -> bool {
        let moves_only = self.steps.iter().all(|step| step.scene.backdrop == Backdrop::Base);
        self.map.is_some() || self.base.is_some() && self.start.is_some() && moves_only
    }

    /// The places of the solution.
    pub fn route(&self) -> Vec<Position> {
        self.steps.iter().filter_map(|step| step.scene.place).collect()
    }

    /// Reads the map, if there is one, from the texts of the case. A map with more than `side` rows or
    /// columns is cut, and the result is then a sentence that says so.
    pub fn develop(&mut self, sources: &[&str], side: usize) -> Option<String> {
        let (map, route) = (self.map?, self.route());
        let window = Window::around(
            if route.is_empty() { self.start.as_slice() } else { &route },
            map.size,
            side,
        );
        self.base =
            Some(self.palette.map(map, &window, sources)).filter(|base| !base.cells.is_empty());
        window.note("map")
    }

    /// The numbers of the solution's states among the events.
    pub fn numbers_of_route(&self) -> Vec<usize> {
        self.steps.iter().filter_map(|step| Some(self.known.get(&step.hash)?.0)).collect()
    }

    /// In rising order.
    pub fn levels(&self) -> Vec<(f64, u64)> {
        let mut levels = Vec::from_iter(
            self.levels.iter().map(|(&key, &count)| (f64::from_bits(key << self.blur), count)),
        );
        levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        levels
    }

    fn count_at(&mut self, level: f64) {
        if level.is_finite() {
            *self.levels.entry(level.to_bits() >> self.blur).or_default() += 1;
        }
        while self.levels.len() > MOST_LEVELS {
            self.blur += 1;
            for (key, count) in std::mem::take(&mut self.levels) {
                *self.levels.entry(key >> 1).or_default() += count;
            }
        }
    }
}

/// A cost as JSON. It is a number if JavaScript can hold it, and a float is rounded to eight digits.
pub fn figure(cost: Option<String>) -> Value {
    let Some(cost) = cost else { return Value::Null };
    match (cost.parse::<i64>(), cost.parse::<f64>()) {
        (Ok(whole), _) if whole.unsigned_abs() < 1 << 53 => whole.into(),
        (_, Ok(float)) if cost.contains('.') => {
            format!("{float:.7e}").parse().unwrap_or(float).into()
        }
        _ => cost.into(),
    }
}

/// JSON that cannot end the `script` element that holds it.
pub fn script_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

/// An event without the costs at its end that are missing. Its g always stays.
fn trimmed(row: &[Value]) -> &[Value] {
    &row[..row.iter().rposition(|value| !value.is_null()).map_or(0, |last| last + 1).max(3)]
}
