//! A Moving AI `.map` file.

use search_core::grid::{Grid, GridError, JumpMap, Jumps, Position};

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
    land: JumpMap,
    water: JumpMap,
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
        Self::new(terrain).map_err(|error| format!("line 2: {error}"))
    }

    fn new(terrain: Grid<'static, Terrain>) -> Result<Self, GridError> {
        let only = |kind| JumpMap::new(&terrain, |at| terrain[at] == kind);
        Ok(Self { land: only(Terrain::Land)?, water: only(Terrain::Water)?, terrain })
    }

    /// The model of a trip to `goal`.
    pub fn towards(&self, goal: Position) -> Jumps<'_> {
        if self.water.is_open(goal) { &self.water } else { &self.land }.towards(goal)
    }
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
