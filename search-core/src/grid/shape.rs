//! The geometry of a grid, apart from what its cells hold. A model copies this, and so need not
//! borrow the grid.

/// The `[row, column]` of a cell, both from 0 at the top left. It indexes an ndarray array too.
pub type Position = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    /// For the rows and for the columns: whether a step over an edge comes back in at the opposite edge.
    pub wraps: [bool; 2],
}

impl Shape {
    #[inline]
    pub fn new([rows, columns]: [usize; 2]) -> Self {
        Self { rows, columns, wraps: [false; 2] }
    }

    /// The number of cells. It saturates, so that a table of that size is refused.
    #[inline]
    pub fn area(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    #[inline]
    pub fn contains(self, [row, column]: Position) -> bool {
        row < self.rows && column < self.columns
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| [row, column]))
    }

    /// The place of `at` in reading order. A position outside the grid gets a number that is out of
    /// range, and not that of another cell.
    #[inline]
    pub fn number(self, at @ [row, column]: Position) -> usize {
        if self.contains(at) { row * self.columns + column } else { no_number() }
    }

    /// A step off the top or the left overflows, which puts it far outside the grid too.
    #[inline(always)]
    pub fn shift(self, from: Position, by: [isize; 2]) -> Option<Position> {
        let to = [from[0].wrapping_add_signed(by[0]), from[1].wrapping_add_signed(by[1])];
        if self.contains(to) {
            Some(to)
        } else if self.wraps == [false; 2] {
            None
        } else {
            let row = along(self.rows, self.wraps[0], from[0], by[0])?;
            Some([row, along(self.columns, self.wraps[1], from[1], by[1])?])
        }
    }

    /// How many rows and how many columns apart two positions are, the shorter way round.
    #[inline]
    pub fn gaps(self, a: Position, b: Position) -> [usize; 2] {
        let [down, across] = [a[0].abs_diff(b[0]), a[1].abs_diff(b[1])];
        if self.wraps == [false; 2] {
            return [down, across];
        }
        let round =
            |gap: usize, len: usize, wraps| if wraps { gap.min(len.abs_diff(gap)) } else { gap };
        [round(down, self.rows, self.wraps[0]), round(across, self.columns, self.wraps[1])]
    }
}

/// A step along one axis of `len` cells.
#[cold]
fn along(len: usize, wraps: bool, from: usize, by: isize) -> Option<usize> {
    let to = from as i128 + by as i128;
    let to = if wraps { to.checked_rem_euclid(len as i128)? } else { to };
    usize::try_from(to).ok().filter(|&to| to < len)
}

/// Being a cold call keeps the test before it a branch, which a search need not wait for.
#[cold]
#[inline(never)]
fn no_number() -> usize {
    std::hint::black_box(usize::MAX)
}
