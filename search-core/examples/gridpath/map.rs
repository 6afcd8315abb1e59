//! A Moving AI `.map` file.
//!
//! The legal steps from each cell are worked out once, as a byte with a bit for each direction, so
//! a search never tests an edge of the map or a corner.

use search_core::grid::{Compass, Grid, Position};

/// What a cell holds. A trip stays on the terrain on which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Land,
    Water,
    Blocked,
}

/// A grid of land, water and blocked cells.
#[derive(Clone, Debug)]
pub struct Map {
    pub terrain: Grid<'static, Terrain>,
    /// For each cell, a bit for each of `Compass::ALL` that is legal.
    exits: Grid<'static, u8>,
}

impl Map {
    /// Reads the text of a map. An error message begins with its line number.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().map(str::trim_end).zip(1..);
        let [kind, height, width, start] = [(); 4].map(|()| lines.next().map_or("", |line| line.0));
        expect(kind, 1, "type octile")?;
        let (height, width) = (size(height, 2, "height")?, size(width, 3, "width")?);
        expect(start, 4, "map")?;

        let mut rows = Vec::new();
        for row in 0..height {
            let (line, number) = lines.next().ok_or_else(|| {
                format!("line {}: the map ends after {row} of its {height} rows", row + 5)
            })?;
            rows.push(parse_row(line, number, width)?);
        }
        if let Some((_, number)) = lines.find(|(line, _)| !line.is_empty()) {
            return Err(format!("line {number}: there are more rows than the height, {height}"));
        }

        let terrain = Grid::from_fn([height, width], |[row, column]| rows[row][column]);
        Ok(Self { exits: Grid::from_fn([height, width], |at| exits(&terrain, at)), terrain })
    }

    /// Whether `at` is passable.
    pub fn is_open(&self, at: Position) -> bool {
        self.terrain[at] != Terrain::Blocked
    }

    /// The legal steps from `at`, each with where it leads.
    #[inline]
    pub fn steps(&self, at: Position) -> impl Iterator<Item = (Compass, Position)> + use<> {
        let mut exits = self.exits[at];
        std::iter::from_fn(move || {
            let step = *Compass::ALL.get(exits.trailing_zeros() as usize)?;
            exits &= exits - 1;
            let [down, right] = step.offset();
            Some((step, [at[0].wrapping_add_signed(down), at[1].wrapping_add_signed(right)]))
        })
    }
}

fn exits(terrain: &Grid<Terrain>, from: Position) -> u8 {
    let is_passable = |at| terrain[at] != Terrain::Blocked && terrain[at] == terrain[from];
    // A diagonal may not cut either corner. For a straight step, the corners are just its two ends.
    let is_legal =
        |to: Position| [to, [from[0], to[1]], [to[0], from[1]]].into_iter().all(is_passable);
    let legal = terrain.neighbours(from, Compass::ALL).filter(|&(_, to)| is_legal(to));
    legal.map(|(step, _)| 1 << step as u8).sum()
}

fn expect(line: &str, number: usize, wanted: &str) -> Result<(), String> {
    let is_right = line.split_whitespace().eq(wanted.split(' '));
    if is_right { Ok(()) } else { Err(format!("line {number}: expected `{wanted}`")) }
}

fn size(line: &str, number: usize, name: &str) -> Result<usize, String> {
    line.strip_prefix(name)
        .and_then(|size| size.trim().parse().ok())
        .filter(|size| (1..=65535).contains(size))
        .ok_or_else(|| format!("line {number}: expected `{name}` and a number from 1 to 65535"))
}

fn parse_row(line: &str, number: usize, width: usize) -> Result<Vec<Terrain>, String> {
    let cells = line.chars().zip(1..).map(|(terrain, column): (char, usize)| match terrain {
        '.' | 'G' | 'S' => Ok(Terrain::Land),
        'W' => Ok(Terrain::Water),
        '@' | 'O' | 'T' => Ok(Terrain::Blocked),
        _ => Err(format!("line {number}, column {column}: {terrain:?} is not one of .GS@OTW")),
    });
    let row = cells.collect::<Result<Vec<_>, _>>()?;
    if row.len() != width {
        return Err(format!("line {number}: the row has {} cells, not {width}", row.len()));
    }
    Ok(row)
}
