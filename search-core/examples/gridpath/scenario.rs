//! A Moving AI `.scen` file.

use search_core::grid::Position;

use super::map::Map;

/// The two ends of a trip, both on the map.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// Where it begins.
    pub start: Position,
    /// Where it ends.
    pub goal: Position,
}

/// Reads the text of a scenario for `map`. A malformed query does not affect the others. An error
/// message begins with its line number.
pub fn parse(text: &str, map: &Map) -> Result<Vec<Result<Query, String>>, String> {
    let mut lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    if !matches!(lines.next().as_deref(), Some(["version", "1" | "1.0"])) {
        return Err("line 1: expected `version 1`".to_owned());
    }
    let lines = lines.zip(2usize..).filter(|(fields, _)| !fields.is_empty());
    let queries = lines.map(|(fields, number)| {
        parse_query(&fields, map).map_err(|cause| format!("line {number}: {cause}"))
    });
    Ok(queries.collect())
}

fn parse_query(fields: &[&str], map: &Map) -> Result<Query, String> {
    // The name of the map may have spaces in it.
    let [_bucket, _name, .., width, height, start_x, start_y, goal_x, goal_y, _length] = fields
    else {
        return Err(format!("expected 9 fields, but there are {}", fields.len()));
    };
    let (columns, rows) = (map.terrain.columns(), map.terrain.rows());
    if (number(width, "the width")?, number(height, "the height")?) != (columns, rows) {
        return Err(format!("this is for a {width}x{height} map, not {columns}x{rows}"));
    }
    let start = cell(start_x, start_y, "the start", map)?;
    Ok(Query { start, goal: cell(goal_x, goal_y, "the goal", map)? })
}

fn cell(x: &str, y: &str, name: &str, map: &Map) -> Result<Position, String> {
    let (column, row) = (number(x, name)?, number(y, name)?);
    let cell = map.terrain.get([row, column]);
    cell.map(|_| [row, column]).ok_or_else(|| format!("{name} ({x}, {y}) is outside the map"))
}

fn number(field: &str, name: &str) -> Result<usize, String> {
    field
        .parse::<u16>()
        .map(usize::from)
        .map_err(|_| format!("{name} has {field:?}, not a number from 0 to 65535"))
}
