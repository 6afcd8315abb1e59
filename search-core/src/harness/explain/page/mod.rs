//! The page of `explain --format html`: one file with the data, the script and the style.
//!
//! `data.d.ts` describes the data. `main.js` is where the script starts.

use std::fmt::Write;

use serde_json::{Value, json};

use super::film::{Film, Level, Purpose, Rows, figure, script_json};
use super::trace::Trace;
use crate::harness::parse::{clipped, counted};

/// A module comes after those that it imports.
const MODULES: [&str; 10] = [
    include_str!("dom.js"),
    include_str!("transport.js"),
    include_str!("pen.js"),
    include_str!("board.js"),
    include_str!("history.js"),
    include_str!("plot.js"),
    include_str!("solution.js"),
    include_str!("search.js"),
    include_str!("play.js"),
    include_str!("main.js"),
];

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>How a case was solved</title>
<noscript>This page needs JavaScript.</noscript>"#;

/// The most rows and columns of a map.
const SIDE: usize = 1024;
/// Each of the puzzle's own texts may take one part in so many of the page.
const SHARE_OF_TEXT: usize = 12;
/// The bytes that are kept free for the names of the lists, and for the notes on what was left out.
const RESERVE_PER_SEARCH: usize = 400;

/// What a page says about its case.
#[derive(Debug)]
pub struct Page<'a> {
    pub puzzle: &'a str,
    pub title: String,
    pub status: Status,
    pub answer: &'a str,
    pub input: &'a str,
    /// If the answer has parts, the first that was worked out.
    pub first_part: Option<usize>,
    /// The puzzle's own explanation, and its own picture.
    pub story: Option<&'a str>,
    pub picture: Option<&'a str>,
    /// The texts in which a map may lie.
    pub sources: &'a [&'a str],
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Solved,
    Unsolvable,
    Stopped,
}

/// In place of an algorithm, the name of a run that is made only for the view "Play".
pub const FOR_PLAY: &str = "(play)";

/// The searches that one algorithm made.
#[derive(Debug)]
pub struct Run {
    pub algorithm: &'static str,
    pub trace: Trace,
}

/// A search as JSON: an object that is always whole, and three lists that may be cut.
struct Search {
    run: usize,
    facts: String,
    lists: [Rows; 3],
    all_positions: usize,
}

impl Page<'_> {
    /// The page in at most `room` bytes, unless even its frame needs more.
    pub fn render(&mut self, room: usize) -> Option<String> {
        let mut notes = self.notes();
        let mut searches = self.searches(&mut notes);
        let mut share = |name: &str, text: Option<&str>| {
            let fits = script_json(&text).len() <= room / SHARE_OF_TEXT;
            notes.extend(
                (!fits).then(|| format!("The {name} is too large for this page, and is left out.")),
            );
            text.filter(|_| fits).map(String::from)
        };
        let mut data = json!({
            "puzzle": self.puzzle,
            "title": clipped(&self.title, 500),
            "status": format!("{:?}", self.status),
            "answer": share("answer", Some(self.answer)).unwrap_or_default(),
            "input": share("input", Some(self.input)).unwrap_or_default(),
            "story": share("puzzle's own explanation", self.story),
            "picture": share("puzzle's own picture", self.picture),
        });

        let frame = html("").len()
            + script_json(&(&data, &notes)).len()
            + RESERVE_PER_SEARCH * self.runs.len();
        let (mut free, count) = (room.checked_sub(frame)?, searches.len());
        searches.retain(|search| {
            free.checked_sub(search.facts.len() + RESERVE_PER_SEARCH)
                .map(|rest| free = rest)
                .is_some()
        });
        if searches.len() < count {
            notes.push(format!(
                "This page has room for only {} of {count} searches.",
                searches.len()
            ));
        }
        share_out(free, searches.iter_mut().flat_map(|search| &mut search.lists).collect());

        data["notes"] = notes.into();
        let runs = self.runs.iter().enumerate().map(|(index, run)| {
            let own = searches.iter().filter(|search| search.run == index).map(Search::to_json);
            with_fields(
                &script_json(&json!({ "algorithm": run.algorithm })),
                [("searches", own.collect())],
            )
        });
        Some(html(&with_fields(&script_json(&data), [("runs", runs.collect())])))
    }

    fn notes(&self) -> Vec<String> {
        let Trace { searches, films, .. } = &self.runs[0].trace;
        let is_at_goal = |film: &Film| film.purpose == Purpose::Search && film.all_steps == 1;
        let shown = if films.len() < *searches {
            format!(", and this page has the first {}", films.len())
        } else {
            String::new()
        };
        let notes = [
            match self.status {
                Status::Solved => None,
                Status::Unsolvable => Some("This case has no solution.".into()),
                Status::Stopped => {
                    Some("A limit stopped this case, so it may or may not have a solution.".into())
                }
            },
            films.first().is_some_and(is_at_goal).then(|| "The start is already a goal.".into()),
            self.first_part.map(|_| "The answer has two parts.".into()),
            (*searches > 1).then(|| format!("The case made {searches} searches{shown}.")),
        ];
        notes.into_iter().flatten().collect()
    }

    fn searches(&mut self, notes: &mut Vec<String>) -> Vec<Search> {
        let mut searches = Vec::new();
        for (run, Run { trace, .. }) in self.runs.iter_mut().enumerate() {
            for (mut film, number) in trace.films.drain(..).zip(1..) {
                notes.extend(film.develop(self.sources, SIDE).filter(|note| !notes.contains(note)));
                let mut title = format!("{:?} {number}", film.purpose);
                if let Some(first) = self.first_part {
                    _ = write!(title, ", for part {}", (first + film.parts_before).min(2));
                }
                searches.push(Search::new(run, title, film));
            }
        }
        searches
    }
}

impl Search {
    fn new(run: usize, title: String, film: Film) -> Self {
        let mut solution = Rows::default();
        for step in &film.steps {
            solution.push(&(&step.action, figure(step.cost.clone()), film.json(&step.scene)));
        }
        let base = film.base.as_ref().map(|base| {
            let [top, left] = base.corner;
            json!({ "rows": base.rows, "columns": base.columns, "top": top, "left": left, "patch": base.changes(&[]) })
        });
        let play_note = match film.purpose {
            _ if !film.play_note.is_empty() => &film.play_note,
            Purpose::Search => "This search has no start and goal to play.",
            Purpose::Query => "A query cannot be played, since it need not have a goal.",
            Purpose::Walk => "A walk cannot be played, since it always makes its first move.",
        };
        let facts = script_json(&json!({
            "title": title,
            "outcome": film.summary(),
            "symbols": film.palette.symbols,
            "base": base,
            "isMap": film.is_on_map(),
            "length": film.all_steps.saturating_sub(1),
            "templates": film.templates,
            "expanded": film.expanded,
            "route": film.numbers_of_route(),
            "levels": film.levels(),
            "levelName": match (film.level, film.bound) {
                (Level::Depth, _) => "depth",
                (Level::Bound, Some(_)) => "bound",
                (Level::Bound | Level::Cost, _) => "cost",
                (Level::Score, _) => "score",
            },
            "playNote": play_note,
        }));
        Self {
            run,
            facts,
            all_positions: film.all_positions,
            lists: [solution, film.events, film.positions],
        }
    }

    fn to_json(&self) -> String {
        let [solution, events, positions] = self.lists.each_ref().map(|list| list.rows.clone());
        let cut = (positions.len() < self.all_positions).then(|| {
            let kept = counted(positions.len() as u64, "state");
            format!("This page has only the {kept} nearest to the solution, or to the start if there is none.")
        });
        let lists = [("solution", solution), ("events", events), ("positions", positions)];
        format!("{{\"playCut\":{},{}", Value::from(cut), &with_fields(&self.facts, lists)[1..])
    }
}

/// Cuts the longest `lists` to one length in bytes, so that all of them fit into `room`.
fn share_out(mut room: usize, mut lists: Vec<&mut Rows>) {
    lists.sort_by_key(|list| list.bytes);
    for (waiting, list) in (1..=lists.len()).rev().zip(lists) {
        while list.bytes > room / waiting
            && let Some(row) = list.rows.pop()
        {
            list.bytes -= row.len() + 1;
        }
        room -= list.bytes;
    }
}

/// Adds lists of JSON values to a JSON `object` that has some field.
fn with_fields<const N: usize>(object: &str, lists: [(&str, Vec<String>); N]) -> String {
    let fields = lists.map(|(name, rows)| format!(",\"{name}\":[{}]", rows.join(",")));
    format!("{}{}}}", &object[..object.len() - 1], fields.concat())
}

fn html(data: &str) -> String {
    // The modules become one, so they need no imports. Each import is one line.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    let (style, script) = (include_str!("page.css"), Vec::from_iter(lines).join("\n"));
    format!(
        "{HEAD}\n<style>\n{style}</style>\n<body>\n\
         <script id=\"data\" type=\"application/json\">{data}</script>\n\
         <script type=\"module\">\n{script}\n</script>\n</html>\n"
    )
}
