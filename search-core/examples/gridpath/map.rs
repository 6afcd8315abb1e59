//! A Moving AI `.map` file.
//!
//! The legal steps from each cell are worked out once, as a byte with a bit for each direction, so
//! a search never tests an edge of the map or a corner.

/// A place on the map, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

/// One of the eight directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    dx: i8,
    dy: i8,
}

impl Step {
    const ALL: [Self; 8] = [
        Self { dx: 1, dy: 0 },
        Self { dx: -1, dy: 0 },
        Self { dx: 0, dy: 1 },
        Self { dx: 0, dy: -1 },
        Self { dx: 1, dy: 1 },
        Self { dx: 1, dy: -1 },
        Self { dx: -1, dy: 1 },
        Self { dx: -1, dy: -1 },
    ];

    /// Whether it changes both the row and the column.
    #[inline]
    pub fn is_diagonal(self) -> bool {
        self.dx != 0 && self.dy != 0
    }

    /// A step off the top or the left wraps round to 65535, which is outside every map.
    #[inline]
    fn taken_from(self, Cell { x, y }: Cell) -> Cell {
        Cell { x: x.wrapping_add_signed(self.dx.into()), y: y.wrapping_add_signed(self.dy.into()) }
    }
}

/// What a cell holds. A trip stays on the terrain on which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Terrain {
    Land,
    Water,
    Blocked,
}

/// A grid of land, water and blocked cells.
#[derive(Clone, Debug)]
pub struct Map {
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
    terrain: Vec<Terrain>,
    /// For each cell, a bit for each of `Step::ALL` that is legal.
    exits: Vec<u8>,
}

impl Map {
    /// Reads the text of a map. An error message begins with its line number.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().map(str::trim_end).zip(1..);
        let [kind, height, width, start] = [(); 4].map(|()| lines.next().map_or("", |line| line.0));
        expect(kind, 1, "type octile")?;
        let (height, width) = (size(height, 2, "height")?, size(width, 3, "width")?);
        expect(start, 4, "map")?;

        let mut terrain = Vec::new();
        for row in 0..usize::from(height) {
            let (line, number) = lines.next().ok_or_else(|| {
                format!("line {}: the map ends after {row} of its {height} rows", row + 5)
            })?;
            terrain.extend(parse_row(line, number, width)?);
        }
        if let Some((_, number)) = lines.find(|(line, _)| !line.is_empty()) {
            return Err(format!("line {number}: there are more rows than the height, {height}"));
        }

        let mut map = Self { width, height, terrain, exits: Vec::new() };
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
        map.exits = cells.map(|cell| map.find_exits(cell)).collect();
        Ok(map)
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.terrain.len()
    }

    /// The number of `cell` in reading order.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// Whether `cell` is on the map and passable.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.terrain(cell) != Terrain::Blocked
    }

    /// The legal steps from `cell`, each with where it leads.
    #[inline]
    pub fn steps(&self, cell: Cell) -> impl Iterator<Item = (Step, Cell)> + use<> {
        let mut exits = self.exits[self.index(cell)];
        std::iter::from_fn(move || {
            let step = *Step::ALL.get(exits.trailing_zeros() as usize)?;
            exits &= exits - 1;
            Some((step, step.taken_from(cell)))
        })
    }

    fn terrain(&self, cell: Cell) -> Terrain {
        let is_inside = cell.x < self.width && cell.y < self.height;
        if is_inside { self.terrain[self.index(cell)] } else { Terrain::Blocked }
    }

    fn find_exits(&self, from: Cell) -> u8 {
        let is_passable = |cell| self.is_open(cell) && self.terrain(cell) == self.terrain(from);
        Step::ALL.iter().rev().fold(0, |exits, step| {
            let to = step.taken_from(from);
            // A diagonal may not cut either corner. For a straight step, the corners are just its two ends.
            let touched = [to, Cell { x: to.x, ..from }, Cell { y: to.y, ..from }];
            (exits << 1) | u8::from(touched.into_iter().all(is_passable))
        })
    }
}

fn expect(line: &str, number: usize, wanted: &str) -> Result<(), String> {
    let is_right = line.split_whitespace().eq(wanted.split(' '));
    if is_right { Ok(()) } else { Err(format!("line {number}: expected `{wanted}`")) }
}

fn size(line: &str, number: usize, name: &str) -> Result<u16, String> {
    line.strip_prefix(name)
        .and_then(|size| size.trim().parse().ok())
        .filter(|&size| size > 0)
        .ok_or_else(|| format!("line {number}: expected `{name}` and a number from 1 to 65535"))
}

fn parse_row(line: &str, number: usize, width: u16) -> Result<Vec<Terrain>, String> {
    let cells = line.chars().zip(1..).map(|(terrain, column): (char, usize)| match terrain {
        '.' | 'G' | 'S' => Ok(Terrain::Land),
        'W' => Ok(Terrain::Water),
        '@' | 'O' | 'T' => Ok(Terrain::Blocked),
        _ => Err(format!("line {number}, column {column}: {terrain:?} is not one of .GS@OTW")),
    });
    let row = cells.collect::<Result<Vec<_>, _>>()?;
    if row.len() != usize::from(width) {
        return Err(format!("line {number}: the row has {} cells, not {width}", row.len()));
    }
    Ok(row)
}
