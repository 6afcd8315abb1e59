//! Pictures for a puzzle's [painter](crate::harness::Extras::painter).
//!
//! A [`Picture`] grows to hold what is drawn on it, and displays as a self-contained SVG document.
//! It follows the reader's light or dark theme, and has its own background, so it suits any page.
//! Its text is escaped and its coordinates are rounded. The exact look may change between releases.
//!
//! ```
//! use search_core::harness::svg::{Picture, Point, Shape, Stroke, Tone};
//!
//! let (start, goal) = (Point::new(0.0, 0.0), Point::new(90.0, 0.0));
//! let mut picture = Picture::new("One move, since 1 < 2");
//! picture.shape(start, 18.0, Shape::Circle, Tone::Plain, "1");
//! picture.shape(goal, 18.0, Shape::Square, Tone::Accent, "2");
//! picture.line(start.towards(goal, 20.0), goal.towards(start, 20.0), Stroke::BoldArrow);
//! picture.shape_key(Shape::Square, Tone::Accent, "", "the goal");
//!
//! assert!(picture.to_string().contains("<title>One move, since 1 &lt; 2</title>"));
//! ```

use std::fmt::{self, Display};
use std::ops::{Add, Mul, Sub};

pub use super::window::Window;
use crate::harness::parse::escaped;

const MARGIN: f64 = 20.0;
const NARROWEST: f64 = 470.0;
const LINE_HEIGHT: f64 = 18.0;
const KEY_HEIGHT: f64 = 30.0;
const KEY_SAMPLE_WIDTH: f64 = 40.0;
/// The width of a character, as a fraction of the font size. The font is monospaced, so text can be
/// measured without loading it.
const CHARACTER_WIDTH: f64 = 0.61;
const TEXT_SIZE: f64 = 13.0;

/// Every rule applies only inside the picture, so that an HTML page can hold the picture inline.
const STYLE: &str = "\
.search{font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;stroke-linejoin:round}
.search .paper{fill:#fff;stroke:#d0d7de}.search text{fill:#1f2328}
.search .label{fill:#424a53;stroke:#fff;stroke-width:4;paint-order:stroke}
.search .faint{fill:#f6f8fa;stroke:#d0d7de}.search .faint+.on{fill:#656d76}
.search .plain{fill:#fff;stroke:#57606a;stroke-width:1.5}
.search .accent{fill:#ddf4ff;stroke:#0969da;stroke-width:2}
.search .highlight{fill:#ffe58a;stroke:#9a6700;stroke-width:2}
.search .alert{fill:#cf222e;stroke:#82071e;stroke-width:2}.search .alert+.on{fill:#fff}
.search .line{fill:none;stroke:currentColor}.search .head{fill:currentColor}
.search .thin{color:#6e7781;stroke-width:1.1;stroke-opacity:.6}
.search .bold{color:#0969da;stroke-width:3}
.search .dashed{color:#9a6700;stroke-width:2;stroke-dasharray:3 2}
@media(prefers-color-scheme:dark){
.search .paper{fill:#0d1117;stroke:#3d444d}.search text{fill:#f0f6fc}
.search .label{fill:#d1d7e0;stroke:#0d1117}
.search .faint{fill:#151b23;stroke:#3d444d}.search .faint+.on{fill:#9198a1}
.search .plain{fill:#0d1117;stroke:#9198a1}.search .accent{fill:#0c2d6b;stroke:#58a6ff}
.search .highlight{fill:#5c4200;stroke:#f2cc60}.search .alert{stroke:#ffa198}
.search .thin{color:#848d97}.search .bold{color:#58a6ff}.search .dashed{color:#f2cc60}}";

/// A place or an offset, in pixels. Its arithmetic gives the same result on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downwards.
    pub y: f64,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Its distance from the origin.
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The point at `distance` from this point in the direction of `target`. If the two points are
    /// equal, returns this point.
    #[must_use]
    pub fn towards(self, target: Self, distance: f64) -> Self {
        let way = target - self;
        if way.length() == 0.0 { self } else { self + way * (distance / way.length()) }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An outline. Use a different shape for each meaning, so that a reader need not rely on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A circle.
    Circle,
    /// A square.
    Square,
    /// A square on its corner.
    Diamond,
    /// A stop sign.
    Octagon,
    /// A circle with a tip, like a flame.
    Drop,
}

/// The colours of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tone {
    /// Grey, for unimportant things.
    Faint,
    /// An outline with no colour.
    Plain,
    /// Blue, like a [`Stroke::BoldArrow`].
    Accent,
    /// Amber, like a [`Stroke::DashedArrow`].
    Highlight,
    /// Solid red.
    Alert,
}

/// The look of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stroke {
    /// Thin, with no head.
    Thin,
    /// Thin, with a head.
    ThinArrow,
    /// For the moves that were made.
    BoldArrow,
    /// For moves that the search abandoned.
    DashedArrow,
}

/// A title, a drawing, a legend and notes, from top to bottom. Later shapes and lines cover earlier
/// ones.
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    drawing: String,
    /// The top left and bottom right of the drawing.
    corners: Option<[Point; 2]>,
    keys: Vec<Key>,
    notes: Vec<String>,
}

/// An entry of the legend.
#[derive(Clone, Debug)]
struct Key {
    /// The SVG elements of the example shape or line, centred on the origin.
    sample: String,
    meaning: String,
}

impl Picture {
    /// An empty picture.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            drawing: String::new(),
            corners: None,
            keys: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Draws a shape that holds a `label` of up to two characters.
    pub fn shape(&mut self, centre: Point, radius: f64, shape: Shape, tone: Tone, label: &str) {
        self.cover(centre, Point::new(1.25, 1.5) * radius);
        self.drawing += &labelled_shape(centre, radius, shape, tone, label);
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.curve([from, from, from, to], stroke);
    }

    /// Draws a cubic Bézier curve, from the first point to the last.
    pub fn curve(&mut self, points: [Point; 4], stroke: Stroke) {
        points.into_iter().for_each(|point| self.cover(point, Point::default()));
        self.drawing += &curve(points, stroke);
    }

    /// Writes small text, which stays legible over lines.
    pub fn label(&mut self, centre: Point, label: &str) {
        const SIZE: f64 = 12.0;
        self.cover(centre, Point::new(text_width(label, SIZE), SIZE) * 0.5);
        self.drawing += &text(centre, SIZE, r#" class="label" text-anchor="middle""#, label);
    }

    /// Adds a shape to the legend.
    pub fn shape_key(&mut self, shape: Shape, tone: Tone, label: &str, meaning: &str) {
        let sample = labelled_shape(Point::default(), 9.0, shape, tone, label);
        self.keys.push(Key { sample, meaning: meaning.into() });
    }

    /// Adds a kind of line to the legend.
    pub fn stroke_key(&mut self, stroke: Stroke, meaning: &str) {
        let sample = curve([-14.0, -14.0, -14.0, 14.0].map(|x| Point::new(x, 0.0)), stroke);
        self.keys.push(Key { sample, meaning: meaning.into() });
    }

    /// Adds a paragraph below the legend.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Adds SVG elements that fill a box of this `size`, with their origin at its top left `corner`.
    pub(super) fn elements(&mut self, corner: Point, size: Point, elements: &str) {
        self.cover(corner + size * 0.5, size * 0.5);
        self.drawing += &format!("<g transform=\"translate({})\">\n{elements}</g>\n", pair(corner));
    }

    /// Adds SVG elements that are centred on the origin to the legend.
    pub(super) fn key(&mut self, sample: &str, meaning: &str) {
        self.keys.push(Key { sample: sample.into(), meaning: meaning.into() });
    }

    /// Grows the drawing to include the box that extends `reach` from `centre` in each direction.
    fn cover(&mut self, centre: Point, reach: Point) {
        let (low, high) = (centre - reach, centre + reach);
        let [least, most] = self.corners.get_or_insert([low, high]);
        *least = Point::new(least.x.min(low.x), least.y.min(low.y));
        *most = Point::new(most.x.max(high.x), most.y.max(high.y));
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [least, most] = self.corners.unwrap_or_default();
        let meanings = self.keys.iter().map(|key| text_width(&key.meaning, TEXT_SIZE));
        let key_width = KEY_SAMPLE_WIDTH + meanings.fold(0.0, f64::max) + MARGIN;
        let size = most - least;
        let mut page = Page::new(size.x.max(key_width).max(NARROWEST));

        page.paragraph(&self.title, r#" font-weight="bold""#);
        let top = page.take(size.y + 2.0 * LINE_HEIGHT) - size.y / 2.0;
        page.place(Point::new(MARGIN + (page.width - size.x) / 2.0, top) - least, &self.drawing);
        for row in self.keys.chunks((page.width / key_width).max(1.0) as usize) {
            let y = page.take(KEY_HEIGHT);
            for (Key { sample, meaning }, column) in row.iter().zip(0..) {
                let x = MARGIN + f64::from(column) * key_width;
                page.place(Point::new(x + 14.0, y), sample);
                page.body += &text(Point::new(x + KEY_SAMPLE_WIDTH, y), TEXT_SIZE, "", meaning);
            }
        }
        for note in &self.notes {
            page.take(LINE_HEIGHT / 2.0);
            page.paragraph(note, "");
        }

        let (width, height) = ((page.width + 2.0 * MARGIN).ceil(), (page.bottom + MARGIN).ceil());
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="search" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(f, "<title>{}</title>\n<style>\n{STYLE}\n</style>", xml(&self.title))?;
        let (width, height) = (width - 1.0, height - 1.0);
        writeln!(
            f,
            r#"<rect class="paper" fill="white" x=".5" y=".5" width="{width}" height="{height}" rx="8"/>"#
        )?;
        writeln!(f, "{}</svg>", page.body)
    }
}

/// Stacks the parts of a picture from top to bottom. `width` does not include the margins.
struct Page {
    body: String,
    width: f64,
    bottom: f64,
}

impl Page {
    fn new(width: f64) -> Self {
        Self { body: String::new(), width, bottom: MARGIN }
    }

    /// Reserves a strip of this height, and returns the y of its middle.
    fn take(&mut self, height: f64) -> f64 {
        self.bottom += height;
        self.bottom - height / 2.0
    }

    fn place(&mut self, origin: Point, elements: &str) {
        self.body += &format!("<g transform=\"translate({})\">\n{elements}</g>\n", pair(origin));
    }

    fn paragraph(&mut self, words: &str, attributes: &str) {
        let most = (self.width / (TEXT_SIZE * CHARACTER_WIDTH)) as usize;
        let mut rest = words;
        while !rest.is_empty() {
            let end = rest
                .char_indices()
                .nth(most)
                .map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').map_or(at, |space| space + 1));
            let start = Point::new(MARGIN, self.take(LINE_HEIGHT));
            self.body += &text(start, TEXT_SIZE, attributes, rest[..end].trim_end());
            rest = &rest[end..];
        }
    }
}

fn labelled_shape(centre: Point, radius: f64, shape: Shape, tone: Tone, label: &str) -> String {
    let at = |x, y| pair(centre + Point::new(x, y) * radius);
    // Rotates the corners of one quarter to make the whole outline.
    let polygon = |quarter: &[(f64, f64)]| {
        let turns = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
        let corners = turns.into_iter().flat_map(|(cos, sin)| {
            quarter.iter().map(move |(x, y)| at(x * cos - y * sin, x * sin + y * cos))
        });
        corners.collect::<Vec<_>>().join("L")
    };
    let arc = format!("A{} 0 1 1 ", pair(Point::new(radius, radius)));
    let outline = match shape {
        Shape::Circle => format!("{}{arc}{}{arc}{0}", at(-1.0, 0.0), at(1.0, 0.0)),
        Shape::Square => polygon(&[(1.0, 1.0)]),
        Shape::Diamond => polygon(&[(1.25, 0.0)]),
        Shape::Octagon => polygon(&[(1.05, 0.43), (0.43, 1.05)]),
        Shape::Drop => format!("{}L{}{arc}{}", at(0.0, -1.7), at(0.8, -0.6), at(-0.8, -0.6)),
    };
    let class = format!("{tone:?}").to_lowercase();
    let weight = if tone == Tone::Faint { "normal" } else { "bold" };
    let attributes = format!(r#" class="on" text-anchor="middle" font-weight="{weight}""#);
    format!("<path class=\"{class}\" d=\"M{outline}Z\"/>\n")
        + &text(centre, radius.max(12.0), &attributes, label)
}

fn curve([from, first, second, tip]: [Point; 4], stroke: Stroke) -> String {
    let (class, head_length) = match stroke {
        Stroke::Thin => ("thin", 0.0),
        Stroke::ThinArrow => ("thin", 9.0),
        Stroke::BoldArrow => ("bold", 11.0),
        Stroke::DashedArrow => ("dashed", 8.0),
    };
    // The line ends inside the arrowhead, so that the tip stays sharp.
    let end = tip.towards(second, head_length * 0.8);
    let (from, rest) = (pair(from), [first, second, end].map(pair).join(" "));
    let line = format!("<path class=\"line {class}\" d=\"M{from}C{rest}\"/>");
    if stroke == Stroke::Thin {
        return line + "\n";
    }
    let base = tip.towards(second, head_length);
    let wing = Point::new(tip.y - base.y, base.x - tip.x) * 0.45;
    let head = [tip, base + wing, base - wing].map(pair).join("L");
    format!("{line}<path class=\"head {class}\" d=\"M{head}Z\"/>\n")
}

/// A text element that is centred vertically on `at`.
fn text(at: Point, size: f64, attributes: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let [x, y, size] = [at.x, at.y + 0.35 * size, size].map(rounded);
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{attributes}>{}</text>\n", xml(text))
}

fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * CHARACTER_WIDTH
}

/// Escapes `text` for XML. XML cannot hold control characters, so they are written like `\u{1b}`.
pub(crate) fn xml(text: &str) -> String {
    escaped(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn pair(point: Point) -> String {
    format!("{} {}", rounded(point.x), rounded(point.y))
}

/// Rounds to a tenth of a pixel. Adding zero turns `-0` into `0`.
fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_text_is_escaped() {
        const TEXT: &str = "<&>\u{1B}";
        let mut picture = Picture::new(TEXT);
        picture.shape(Point::default(), 9.0, Shape::Circle, Tone::Plain, TEXT);
        picture.label(Point::default(), TEXT);
        picture.shape_key(Shape::Circle, Tone::Plain, TEXT, TEXT);
        picture.stroke_key(Stroke::Thin, TEXT);
        picture.note(TEXT);
        assert_eq!(picture.to_string().matches(r">&lt;&amp;&gt;\u{1b}<").count(), 8);
    }
}
