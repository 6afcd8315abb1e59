//! Draws a few states for a terminal, without the film of a search.

use super::board::{FLOOR, Palette};
use super::drawing::{SIDE_IN_TEXT, arrows};
use super::window::Window;
use crate::grid::Position;
use crate::harness::parse::clipped;
use crate::model::{Cells, Look};

/// Boards stand side by side, as far as they fit into this many columns.
const WIDTH: usize = 78;
const GAP: usize = 3;
/// Of a longer path, only the start and the last boards are drawn.
const MOST_BOARDS: usize = 8;
const LONGEST_CAPTION: usize = 36;

/// A state, with its type erased.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub label: String,
    pub look: Option<Look>,
}

/// A state on a path.
#[derive(Clone, Debug)]
pub struct Step {
    /// How many moves lead to the state.
    pub number: usize,
    /// The last of those moves, if there is one.
    pub action: Option<String>,
    pub state: Sketch,
}

impl Sketch {
    /// The state's board. If an `other` state has the same cells, only the place tells states apart, so this
    /// gives the label and marks the place. `sources` are the texts of the case.
    pub fn draw(&self, other: &Self, sources: &[&str]) -> String {
        let picture = self.look.as_ref().and_then(|look| {
            let is_map = other.look.as_ref().is_some_and(|other| other.cells == look.cells);
            let Some(place) = look.place.filter(|_| is_map) else { return board_as_text(look) };
            Some(format!("{}\n{}", self.label, draw_route(look, &[place], sources)?))
        });
        picture.unwrap_or_else(|| self.label.clone())
    }
}

/// A path as a row of boards. If its states have no look, or differ only in their place, it is a list of
/// steps, followed by the route on the map. Some `steps` after the start may be missing.
pub fn draw_path(steps: &[Step], sources: &[&str]) -> String {
    let looks: Option<Vec<&Look>> = steps.iter().map(|step| step.state.look.as_ref()).collect();
    let looks = looks.unwrap_or_default();
    let skipped = steps.get(1).map_or(0, |step| step.number - 1);
    let route: Option<Vec<Position>> = looks.iter().map(|look| look.place).collect();
    let map = looks.first().filter(|first| looks.iter().all(|look| look.cells == first.cells));
    let map = map.and_then(|map| draw_route(map, &route?[skipped.min(1)..], sources));
    if map.is_none()
        && let Some(boards) = draw_boards(steps)
    {
        return boards;
    }
    let line = |Step { number, action, state }: &Step| match action {
        Some(action) => format!("{number}. {action} → {}\n", state.label),
        None => format!("start at {}\n{}", state.label, if skipped > 0 { "…\n" } else { "" }),
    };
    steps.iter().map(line).chain(map).collect()
}

fn board_as_text(look: &Look) -> Option<String> {
    let mut palette = Palette::default();
    palette.board(look).map(|board| palette.text(&board))
}

/// The cells of `look`, with arrows along `route` and an `X` at its end.
fn draw_route(look: &Look, route: &[Position], sources: &[&str]) -> Option<String> {
    let mut palette = Palette::default();
    let (board, note) = match look.cells {
        Cells::Map(map) => {
            let window = Window::around(route, map.size, SIDE_IN_TEXT);
            (palette.map(map, &window, sources), window.note("map"))
        }
        _ => (palette.board(look)?, None),
    };
    let arrows = arrows(route);
    let text = palette.map_text(&board, |at, symbol| match arrows.get(&at) {
        _ if route.last() == Some(&at) => Some("X"),
        arrow => arrow.copied().filter(|_| symbol.paint == FLOOR),
    });
    (!board.cells.is_empty()).then(|| text + &note.map_or(String::new(), |note| note + "\n"))
}

/// The board of each step under its caption, unless a state has no board.
fn draw_boards(steps: &[Step]) -> Option<String> {
    let shown =
        steps.iter().take(1).chain(steps.iter().skip(steps.len().saturating_sub(MOST_BOARDS) + 1));
    let frame = |Step { number, action, state }: &Step| {
        let caption =
            action.as_ref().map_or("start".into(), |action| format!("{number}. {action}"));
        Some(clipped(&caption, LONGEST_CAPTION) + "\n" + &board_as_text(state.look.as_ref()?)?)
    };
    let frames = shown.map(frame).collect::<Option<Vec<_>>>()?;
    let width =
        frames.iter().flat_map(|frame| frame.lines()).map(|line| line.chars().count()).max()? + GAP;
    let mut text = String::new();
    for row in frames.chunks(((WIDTH + GAP) / width).max(1)) {
        let mut columns = Vec::from_iter(row.iter().map(|frame| frame.lines()));
        for _ in 0..row.iter().map(|frame| frame.lines().count()).max()? {
            let cells =
                columns.iter_mut().map(|lines| format!("{:width$}", lines.next().unwrap_or("")));
            text = text + String::from_iter(cells).trim_end() + "\n";
        }
    }
    Some(text)
}
