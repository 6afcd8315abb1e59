//! Draws the film of a search, as SVG or for a terminal.

use std::collections::HashMap;
use std::fmt::Write;

use super::board::{Board, FLOOR, Palette, WALL};
use super::film::{Backdrop, Film, Step};
use super::svg::{Picture, Point, xml};
use crate::grid::Position;
use crate::harness::parse::{clipped, counted};

/// The most rows and columns of a map that are shown.
pub const SIDE_IN_TEXT: usize = 100;
const SIDE_IN_SVG: usize = 320;
/// In pixels.
const WIDTH: usize = 720;
const LARGEST_CELL: usize = 32;
/// A smaller cell is only a patch of colour.
const SMALLEST_DETAIL: usize = 10;
const MOST_FRAMES: usize = 24;

/// The colours are those of `page/page.css`.
const STYLE: &str = "<style>
.search .floor{fill:#fff;stroke:#d0d7de}.search .wall{fill:#424a53}
.search .seen{fill:#cfe6ff}.search .nick{fill:#6ca9e8}
.search .red{fill:#ffaba8}.search .orange{fill:#ffc680}.search .yellow{fill:#fae17d}
.search .green{fill:#8ddb9c}.search .blue{fill:#96d0ff}.search .purple{fill:#d8b9ff}.search .grey{fill:#d0d7de}
.search .cells text{text-anchor:middle;font-weight:bold}.search text.dim{fill:#59636e}
.search .way{fill:none;stroke:#0969da;stroke-linecap:round}.search .end{fill:#0969da}
@media(prefers-color-scheme:dark){
.search .floor{fill:#0d1117;stroke:#3d444d}.search .wall{fill:#656c76}
.search .seen{fill:#15325c}.search .nick{fill:#3570b8}
.search .red{fill:#a12b2b}.search .orange{fill:#9b4e0b}.search .yellow{fill:#7a6000}
.search .green{fill:#1c6e32}.search .blue{fill:#1a5cb8}.search .purple{fill:#6e40c9}.search .grey{fill:#3d444d}
.search text.dim{fill:#9ea7b3}.search .way{stroke:#58a6ff}.search .end{fill:#58a6ff}}
</style>
";

/// The map of a search with its route and the explored cells, if the search moves on a map.
/// `sources` are the texts of the case.
pub fn map_as_text(film: &mut Film, sources: &[&str]) -> Option<String> {
    let cut = film.develop(sources, SIDE_IN_TEXT);
    let board = film.base.as_ref().filter(|_| film.is_on_map())?;
    let route = film.route();
    let arrows = arrows(&route);
    let mut text = film.palette.map_text(board, |at, symbol| {
        let is_blank = matches!(symbol.text.as_str(), " " | ".");
        match arrows.get(&at) {
            _ if symbol.paint != FLOOR => None,
            Some(arrow) => Some(arrow),
            None if is_blank && route.last() == Some(&at) => Some("X"),
            None => (is_blank && film.explored.contains(&at)).then_some("~"),
        }
    });
    text += if route.len() > 1 { "^ > v < o route, ~ explored\n" } else { "~ explored\n" };
    Some(text + &String::from_iter(notes(film, cut).map(|note| note + "\n")))
}

/// The way in which `route` leaves each of its cells.
pub fn arrows(route: &[Position]) -> HashMap<Position, &'static str> {
    let moves = route.windows(2).filter(|pair| pair[0] != pair[1]);
    moves.map(|pair| (pair[0], arrow(pair[0], pair[1]))).collect()
}

fn arrow(from: Position, to: Position) -> &'static str {
    match [0, 1].map(|axis| to[axis].wrapping_sub(from[axis]).cast_signed()) {
        [-1, 0] => "^",
        [0, 1] => ">",
        [1, 0] => "v",
        [0, -1] => "<",
        _ => "o",
    }
}

/// What a picture of a map leaves out.
fn notes(film: &Film, cut: Option<String>) -> impl Iterator<Item = String> {
    let explored = (film.explored_by < film.expanded)
        .then(|| format!("Only the first {} are marked.", counted(film.explored_by, "expansion")));
    let steps = (film.steps.len() < film.all_steps)
        .then(|| format!("Only the first {} are drawn.", counted(film.steps.len() as u64, "step")));
    [cut, explored, steps].into_iter().flatten()
}

/// The first search that has a solution, or else the first. It is a route on a map, or a row of boards.
pub fn solution_as_svg(films: &mut [Film], sources: &[&str]) -> Option<String> {
    let (count, chosen) =
        (films.len(), films.iter().position(|film| !film.steps.is_empty()).unwrap_or(0));
    let film = films.get_mut(chosen)?;
    let cut = film.develop(sources, SIDE_IN_SVG);
    let (base, mut picture) = (film.base.as_ref()?, Picture::new(film.summary()));
    picture.elements(Point::default(), Point::default(), STYLE);
    if film.is_on_map() {
        draw_map(film, base, &mut picture);
        notes(film, cut).for_each(|note| picture.note(note));
    } else {
        draw_frames(film, base, &mut picture);
    }
    if count > 1 {
        picture.note(format!("This is search {} of {count}.", chosen + 1));
    }
    Some(picture.to_string())
}

fn draw_map(film: &Film, board: &Board, picture: &mut Picture) {
    let cell = (WIDTH / board.rows.max(board.columns)).clamp(2, LARGEST_CELL);
    let explored = film.explored.iter().filter_map(|&at| board.locate(at));
    let mut marks = squares("seen", explored.clone(), cell);
    if cell >= SMALLEST_DETAIL {
        let nick = |[row, column]: Position| {
            format!("M{} {}h{2}l-{2} {2}z", column * cell, row * cell, cell / 4)
        };
        marks +=
            &format!("<path class=\"nick\" d=\"{}\"/>\n", String::from_iter(explored.map(nick)));
    }
    let centre = |[row, column]: Position| [column, row].map(|at| at * cell + cell / 2);
    let (route, width) = (film.route(), (cell / 6).max(2));
    // The line breaks where the route leaves the window.
    let (mut line, mut pen) = (String::new(), 'M');
    for at in route.iter().map(|&at| board.locate(at).map(centre)) {
        if let Some([x, y]) = at {
            _ = write!(line, "{pen}{x} {y}");
        }
        pen = if at.is_some() { 'L' } else { 'M' };
    }
    _ = writeln!(marks, r#"<path class="way" stroke-width="{width}" d="{line}"/>"#);
    let end = |at: Option<Position>| board.locate(at?).map(centre);
    if let Some([x, y]) = end(route.first().copied().or(film.start)) {
        _ = writeln!(marks, r#"<circle class="end" cx="{x}" cy="{y}" r="{}"/>"#, 2 * width);
    }
    if let Some([x, y]) = end(route.last().copied()) {
        let side = 4 * width;
        _ = writeln!(
            marks,
            r#"<path class="end" d="M{x} {y}m-{0}-{0}h{side}v{side}h-{side}z"/>"#,
            side / 2
        );
    }
    draw_board(board, &film.palette, cell, Point::default(), &marks, picture);
    if !route.is_empty() {
        let sample = r#"<path class="way" stroke-width="3" d="M-10 0H10"/><circle class="end" cx="-10" r="4"/>"#;
        picture.key(
            &format!(r#"{sample}<path class="end" d="M7-4h8v8h-8z"/>"#),
            "route, start to end",
        );
    }
    picture.key(
        r#"<path class="seen" d="M-9-9h18v18h-18z"/><path class="nick" d="M-9-9h6l-6 6z"/>"#,
        "explored",
    );
}

/// Draws the boards of the solution in rows. Of a long solution, it draws some at even intervals.
fn draw_frames(film: &Film, start: &Board, picture: &mut Picture) {
    let count = film.steps.len().min(MOST_FRAMES);
    let chosen = (0..count).map(|frame| frame * (film.steps.len() - 1) / (count - 1).max(1));
    let frame = |index: usize| {
        let Step { action, scene, .. } = &film.steps[index];
        let board = if let Backdrop::Own(board) = &scene.backdrop { board } else { start };
        (if index == 0 { "start".into() } else { format!("{index}. {action}") }, board)
    };
    let frames =
        if count == 0 { vec![("start".into(), start)] } else { Vec::from_iter(chosen.map(frame)) };

    let rows = frames.iter().map(|(_, board)| board.rows).max().unwrap_or(1);
    let columns = frames.iter().map(|(_, board)| board.columns).max().unwrap_or(1);
    let cell = (WIDTH / 4 / rows.max(columns)).clamp(4, 24);
    let (width, height) = ((columns * cell).max(90) + 20, rows * cell + 40);
    let across = ((WIDTH + 100) / width).max(1);
    for (index, (caption, board)) in frames.iter().enumerate() {
        let middle = Point::new((index % across * width) as f64, (index / across * height) as f64);
        picture.label(middle - Point::new(0.0, 12.0), &clipped(caption, width / 8 - 1));
        let corner = middle - Point::new((board.columns * cell / 2) as f64, 0.0);
        draw_board(board, &film.palette, cell, corner, "", picture);
    }
    if count < film.all_steps {
        picture.note(format!("Only {count} of the {} boards are drawn.", film.all_steps));
    }
}

/// Draws a board whose cells are `cell` pixels wide. The `marks` lie under its symbols.
fn draw_board(
    board: &Board,
    palette: &Palette,
    cell: usize,
    corner: Point,
    marks: &str,
    picture: &mut Picture,
) {
    let (width, height) = (board.columns * cell, board.rows * cell);
    let cells = || {
        let positions =
            (0..board.rows).flat_map(|row| (0..board.columns).map(move |column| [row, column]));
        positions.zip(board.cells.iter().map(|&cell| palette.symbol(cell)))
    };
    let mut svg = format!("<rect class=\"floor\" width=\"{width}\" height=\"{height}\"/>\n");
    svg +=
        &squares(WALL, cells().filter(|(_, symbol)| symbol.paint == WALL).map(|(at, _)| at), cell);
    svg += marks;
    for ([row, column], symbol) in cells().filter(|(_, symbol)| symbol.paint != WALL) {
        let (x, y, gap) = (column * cell, row * cell, cell / SMALLEST_DETAIL);
        if symbol.paint != FLOOR {
            let (x, y, side, paint) = (x + gap, y + gap, cell - 2 * gap, symbol.paint);
            _ = writeln!(
                svg,
                r#"<rect class="{paint}" x="{x}" y="{y}" width="{side}" height="{side}" rx="{}"/>"#,
                2 * gap
            );
        }
        let is_blank = symbol.paint == FLOOR && matches!(symbol.text.as_str(), " " | ".");
        if cell >= SMALLEST_DETAIL && !is_blank {
            let size = (cell * 6 / 10).min(cell * 12 / 10 / symbol.text.chars().count());
            let class = if symbol.paint == FLOOR { r#" class="dim""# } else { "" };
            let (x, y) = (x + cell / 2, y + cell / 2 + size * 36 / 100);
            _ = writeln!(
                svg,
                r#"<text x="{x}" y="{y}" font-size="{size}"{class}>{}</text>"#,
                xml(&symbol.text)
            );
        }
    }
    let size = Point::new(width as f64, height as f64);
    picture.elements(corner, size, &format!("<g class=\"cells\">\n{svg}</g>\n"));
}

/// One path that fills these cells, which must be in reading order. Cells side by side are merged.
fn squares(class: &str, cells: impl Iterator<Item = Position>, cell: usize) -> String {
    let cells = Vec::from_iter(cells);
    let run = |run: &[Position]| {
        let ([row, column], width) = (run[0], run.len() * cell);
        format!("M{} {}h{width}v{cell}h-{width}z", column * cell, row * cell)
    };
    let runs = cells.chunk_by(|a, b| [a[0], a[1] + 1] == *b).map(run);
    format!("<path class=\"{class}\" d=\"{}\"/>\n", String::from_iter(runs))
}
