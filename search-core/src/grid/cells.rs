//! The grid: its cells, and what lies next to each.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use super::direction::Direction;
use super::legend::Legend;
use super::shape::{Position, Shape};
use crate::model::Origin;

/// A rectangle of cells of type `T`, indexed by [`Position`].
///
/// A grid that is read from text has a byte for each cell, and borrows that text until a cell is changed. Any
/// other grid owns its cells, and is a `Grid<'static, T>`. A grid can itself be the state of a search.
///
/// To return a grid, write its lifetime: `fn read(case: &str) -> Grid<'_>`, or
/// `fn next<'a>(old: &Grid<'a>) -> Grid<'a>` for a changed clone.
///
/// ```
/// use search_core::grid::{Compass, Direction, Grid};
///
/// let mut heights = Grid::from_text("123\n456")?.map(|digit| digit - b'0');
/// heights[[0, 2]] += 4;
///
/// assert_eq!((heights.rows(), heights.columns()), (2, 3));
/// assert_eq!((heights.get([0, 2]), heights.get([0, 3])), (Some(7), None));
/// assert_eq!(heights.step([0, 2], Direction::Down), Some([1, 2]));
/// assert_eq!(heights.neighbours([0, 0], Compass::ALL).map(|(_, to)| heights[to]).sum::<u8>(), 11);
/// # Ok::<(), search_core::grid::GridError>(())
/// ```
#[derive(Clone)]
#[doc(alias("matrix", "board"))]
pub struct Grid<'a, T: Clone = u8> {
    pub(super) cells: Cow<'a, [T]>,
    pub(super) shape: Shape,
    /// How far apart the rows start in `cells`. In text, a line end lies between them.
    pub(super) stride: usize,
    /// Gives a cell's byte, if the grid was read from text. `Debug` needs this, because generic code
    /// cannot tell that the cells are bytes.
    pub(super) to_byte: Option<fn(T) -> u8>,
    pub(super) legend: Legend,
    /// The text that the grid was read from, which its pictures show.
    pub(crate) origin: Origin,
    #[cfg(feature = "harness")]
    pub(crate) source: Source<'a>,
}

/// The text that the harness parsed a grid from, so that a message can point at a cell.
#[cfg(feature = "harness")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Source<'a> {
    pub text: &'a str,
    pub is_space_a_cell: bool,
}

/// Making a grid. A size is `[rows, columns]`, or that as a pair.
impl<'a, T: Clone> Grid<'a, T> {
    /// A grid with `cell` everywhere. Cells of type `()` take no memory, so
    /// `Grid::filled(array.dim(), ())` is the way to search an ndarray array where it lies.
    ///
    /// # Panics
    ///
    /// Like `vec!`, if the cells cannot fit in memory.
    pub fn filled(size: impl Into<[usize; 2]>, cell: T) -> Self {
        let shape = Shape::new(size.into());
        Self::new(vec![cell; shape.area()].into(), shape, shape.columns)
    }

    /// A grid with `cell(position)` at each position.
    pub fn from_fn(size: impl Into<[usize; 2]>, cell: impl FnMut(Position) -> T) -> Self {
        let shape = Shape::new(size.into());
        Self::new(shape.positions().map(cell).collect(), shape, shape.columns)
    }

    /// A grid of the same shape, with each cell converted.
    pub fn map<'b, U: Clone>(&self, mut convert: impl FnMut(&T) -> U) -> Grid<'b, U> {
        let cells = self.row_slices().flatten().map(&mut convert).collect();
        Grid { origin: self.origin, ..Grid::new(cells, self.shape, self.columns()) }
    }

    /// Joins the opposite edges, so that a step off one side comes back in at the other. Distances
    /// then take the shorter way round.
    #[must_use]
    #[doc(alias("torus", "periodic"))]
    pub fn wrapping(self) -> Self {
        self.wrapping_horizontally().wrapping_vertically()
    }

    /// Joins only the left and the right edge, as on a map of the world.
    #[must_use]
    #[doc(alias = "cylinder")]
    pub fn wrapping_horizontally(mut self) -> Self {
        self.shape.wraps[1] = true;
        self
    }

    /// Joins only the top and the bottom edge.
    #[must_use]
    pub fn wrapping_vertically(mut self) -> Self {
        self.shape.wraps[0] = true;
        self
    }

    #[inline]
    pub(super) fn new(cells: Cow<'a, [T]>, shape: Shape, stride: usize) -> Self {
        Self {
            cells,
            shape,
            stride,
            to_byte: None,
            legend: Legend::default(),
            origin: Origin::default(),
            #[cfg(feature = "harness")]
            source: Source::default(),
        }
    }
}

/// The cells.
impl<T: Clone> Grid<'_, T> {
    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        self.shape.columns
    }

    /// A copy of the cell at `at`, if that is within the grid.
    #[inline]
    pub fn get(&self, at: Position) -> Option<T> {
        self.shape.contains(at).then(|| self[at].clone())
    }

    /// Each position with its cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, &T)> + Clone {
        self.shape.positions().map(|at| (at, &self[at]))
    }

    /// The position of each `cell`, in reading order.
    #[inline]
    pub fn positions(&self, cell: T) -> impl Iterator<Item = Position>
    where
        T: PartialEq,
    {
        let matches = self.cells.iter().enumerate().filter(move |&(_, each)| *each == cell);
        matches.map(|(index, _)| self.position(index)).filter(|&at| self.shape.contains(at))
    }

    /// The position of the first `cell`, if there is one.
    pub fn find(&self, cell: T) -> Option<Position>
    where
        T: PartialEq,
    {
        self.positions(cell).next()
    }

    /// The position of `cells[index]`.
    #[inline]
    pub(crate) fn position(&self, index: usize) -> Position {
        [index / self.stride, index % self.stride]
    }

    pub(super) fn row_slices(&self) -> impl Iterator<Item = &[T]> {
        (0..self.rows()).map(|row| &self.cells[row * self.stride..][..self.columns()])
    }

    /// The index in `cells` of the cell at `at`.
    #[inline]
    #[track_caller]
    fn index_of(&self, at @ [row, column]: Position) -> usize {
        if !self.shape.contains(at) {
            outside(row, column);
        }
        row * self.stride + column
    }
}

#[cold]
#[track_caller]
fn outside(row: usize, column: usize) -> ! {
    panic!("the position [{row}, {column}] is outside the grid")
}

/// Moving about. A *step* is a [`Direction`], a [`Compass`](super::Compass) point, an offset
/// `[down, right]`, or any type of yours that converts into an offset.
impl<T: Clone> Grid<'_, T> {
    /// The position next to `from` in `direction`, if that is within the grid.
    #[inline]
    pub fn step(&self, from: Position, direction: Direction) -> Option<Position> {
        // `shift` would take `usize::MAX` for the row or column just before the first.
        self.shift(from, direction).filter(|_| from[0].max(from[1]) < usize::MAX)
    }

    /// The position that any `step` leads to, if that is within the grid.
    #[inline]
    pub fn shift(&self, from: Position, step: impl Into<[isize; 2]>) -> Option<Position> {
        self.shape.shift(from, step.into())
    }

    /// Each of the `steps` that stays within the grid, with the position that it leads to.
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours<D: Copy + Into<[isize; 2]>>(
        &self,
        from: Position,
        steps: impl IntoIterator<Item = D>,
    ) -> impl Iterator<Item = (D, Position)> {
        steps.into_iter().filter_map(move |step| Some((step, self.shift(from, step)?)))
    }

    /// The fewest steps in four directions from `a` to `b`, if nothing is in the way. It is a `u32`,
    /// like the cost of a model whose moves all cost 1, and saturates.
    #[inline]
    pub fn manhattan(&self, a: Position, b: Position) -> u32 {
        let [down, across] = self.shape.gaps(a, b);
        down.saturating_add(across).try_into().unwrap_or(u32::MAX)
    }

    /// The length of the shortest way in eight directions from `a` to `b`, if nothing is in the way.
    /// A diagonal step has length √2.
    #[inline]
    pub fn octile(&self, a: Position, b: Position) -> f64 {
        let [down, across] = self.shape.gaps(a, b);
        down.abs_diff(across) as f64 + SQRT_2 * down.min(across) as f64
    }
}

/// The cell at a position. Like a slice, it panics outside its bounds, even if the grid wraps.
impl<T: Clone> Index<Position> for Grid<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, at: Position) -> &T {
        &self.cells[self.index_of(at)]
    }
}

impl<T: Clone> IndexMut<Position> for Grid<'_, T> {
    #[inline]
    fn index_mut(&mut self, at: Position) -> &mut T {
        let index = self.index_of(at);
        &mut self.cells.to_mut()[index]
    }
}

/// A list of the rows, so that a grid is readable as the state of a search. If the grid was read from
/// text, each row is a string.
impl<T: Clone + fmt::Debug> fmt::Debug for Grid<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = f.debug_list();
        for row in self.row_slices() {
            match self.to_byte {
                Some(to_byte) => {
                    let symbols = row.iter().map(|cell| self.legend.symbol(to_byte(cell.clone())));
                    rows.entry(&String::from_iter(symbols))
                }
                None => rows.entry(&row),
            };
        }
        rows.finish()?;
        f.write_str(match self.shape.wraps {
            [false, false] => "",
            [false, true] => " (wrapping horizontally)",
            [true, false] => " (wrapping vertically)",
            [true, true] => " (wrapping)",
        })
    }
}

/// Grids are equal if their shapes and cells are, however they were made.
impl<T: Clone + PartialEq> PartialEq for Grid<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
            && self.legend == other.legend
            && self.row_slices().eq(other.row_slices())
    }
}

impl<T: Clone + Eq> Eq for Grid<'_, T> {}

impl<T: Clone + Hash> Hash for Grid<'_, T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.shape.hash(hasher);
        self.row_slices().for_each(|row| T::hash_slice(row, hasher));
    }
}
