//! A crossing as a picture.

use search_core::harness::svg::{Picture, Point, Shape, Stroke, Tone, Window};

use super::trace::{Role, Trace};
use crate::model::answer::Command;
use crate::model::stone::{Stone, place};

const STONE_RADIUS: f64 = 16.0;
/// The distance between the centres of neighbouring stones.
const PITCH: f64 = 64.0;
const MOST_COMMANDS: usize = 40;

pub fn paint(trace: &Trace<'_>) -> String {
    let window = trace.window();
    let mut picture = Picture::new(title(trace));
    number_sides(&window, &mut picture);
    for stone in window.positions() {
        let (shape, tone) = look(trace.role(stone));
        let letter = String::from_iter(trace.letter(stone));
        picture.shape(centre(&window, stone), STONE_RADIUS, shape, tone, &letter);
    }
    for stone in window.positions() {
        for command in Command::ALL {
            draw_step(trace, stone, command, centre(&window, stone), &mut picture);
        }
    }
    add_legend(trace, &window, &mut picture);
    window.note("pavement").into_iter().for_each(|note| picture.note(note));
    picture.to_string()
}

fn title(trace: &Trace<'_>) -> String {
    if let Some(lacking) = trace.lacking() {
        let place = place(trace.end().stone());
        return format!("No path: stuck at {place}, with no {lacking} to step on");
    }
    let commands = trace.route.iter().take(MOST_COMMANDS).map(|step| step.command.as_str());
    let commands = commands.collect::<Vec<_>>().join(" ");
    match trace.route.len() {
        ..=MOST_COMMANDS => commands,
        steps => format!("{commands} … (cut here: {steps} steps in all)"),
    }
}

fn centre(window: &Window, [row, column]: Stone) -> Point {
    Point::new((column - window.columns.start) as f64, (row - window.rows.start) as f64) * PITCH
}

fn number_sides(window: &Window, picture: &mut Picture) {
    for row in window.rows.clone() {
        let first = centre(window, [row, window.columns.start]);
        let number = (row + 1).to_string();
        picture.label(first - Point::new(38.0 + 4.0 * number.len() as f64, 0.0), &number);
    }
    for column in window.columns.clone() {
        let first = centre(window, [window.rows.start, column]);
        picture.label(first - Point::new(0.0, 34.0), &(column + 1).to_string());
    }
}

fn look(role: Role) -> (Shape, Tone) {
    match role {
        Role::Untouched => (Shape::Square, Tone::Faint),
        Role::DeadEnd => (Shape::Diamond, Tone::Highlight),
        Role::Route => (Shape::Circle, Tone::Accent),
        Role::Stuck => (Shape::Octagon, Tone::Alert),
    }
}

/// Draws the step that `command` makes onto `stone`, which lies at `to`, if it was tried.
fn draw_step(trace: &Trace<'_>, stone: Stone, command: Command, to: Point, picture: &mut Picture) {
    let stroke = match trace.role_of_step(stone, command) {
        Role::Untouched => return,
        Role::DeadEnd => Stroke::DashedArrow,
        Role::Route | Role::Stuck => Stroke::BoldArrow,
    };
    let [row, column] = stone;
    let (way, way_back) = match command {
        Command::Left => (Point::new(-1.0, 0.0), Some(([row, column + 1], Command::Right))),
        Command::Forth => (Point::new(0.0, -1.0), None),
        Command::Right => (Point::new(1.0, 0.0), Some(([row, column - 1], Command::Left))),
    };
    // Steps in both directions between two stones are drawn side by side.
    let is_shared = way_back.is_some_and(|(to, by)| trace.role_of_step(to, by) != Role::Untouched);
    let to = to + Point::new(0.0, if is_shared { 7.0 * way.x } else { 0.0 });
    let gap = STONE_RADIUS + 4.0;
    picture.line(to - way * (PITCH - gap), to - way * gap, stroke);
}

fn add_legend(trace: &Trace<'_>, window: &Window, picture: &mut Picture) {
    let (shape, tone) = look(Role::Route);
    picture.shape_key(shape, tone, "@", "Indy's start");
    if trace.lacking().is_none() {
        picture.shape_key(shape, tone, "#", "destination");
    }
    picture.stroke_key(Stroke::BoldArrow, "his route");
    if trace.tried > trace.route.len() {
        picture.stroke_key(Stroke::DashedArrow, "tried in vain");
    }
    for (role, meaning) in [(Role::DeadEnd, "dead end"), (Role::Stuck, "stuck here")] {
        if trace.shows(window, role) {
            let (shape, tone) = look(role);
            picture.shape_key(shape, tone, "", meaning);
        }
    }
}
