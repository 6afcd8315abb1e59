//! How a state looks, for the pictures that the harness draws.

use std::fmt::Display;

/// A picture of one state: a grid of symbols, and perhaps a place on it.
///
/// A model gives it from [`Successors::look`](crate::Successors::look) or
/// [`with_look`](crate::Adapter::with_look). A puzzle's command `explain` and its snapshots then draw
/// their pictures from it. No search calls for it.
///
/// ```
/// use search_core::{Colour, Look};
///
/// let cellar = Look::new("#####\n#@$.#\n#####").at([1, 1]).colour('.', Colour::Yellow);
/// let tiles = Look::table(2, ["1", "2", "", "3"]);
/// ```
///
/// By default, `#`, blocks and box-drawing characters are walls. A space, a digit, `.`, `-` and `_`
/// are floor. Any other symbol is a piece, with a colour of its own.
///
/// A model from [`Grid::walk`](crate::grid::Grid::walk) or [`on_grid`](crate::Adapter::on_grid)
/// already has a look, which shows the text that the grid was read from. If the grid was not read
/// from the case or its header, the cells are blank.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias("picture", "render", "draw"))]
pub struct Look {
    pub(crate) cells: Cells,
    pub(crate) place: Option<[usize; 2]>,
    pub(crate) colours: Vec<(String, Colour)>,
}

/// The colour of a piece in a [`Look`]. Its shade follows the reader's light or dark theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "Color")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Grey,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    Text(String),
    Table { columns: usize, cells: Vec<String> },
    Map(Map),
}

/// The grid that a model moves on.
///
/// A model neither borrows nor copies its grid. It keeps only the addresses of the text that the grid
/// was read from. The harness finds that text in the case, as it does for a `Diagnostic`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Map {
    pub size: [usize; 2],
    pub origin: Origin,
}

/// The address and the length of some text. The default is no text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Origin([usize; 2]);

impl Look {
    /// A cell for each character of `text`, and a row for each line. A [`Grid`](crate::grid::Grid) of
    /// characters will do as the text.
    pub fn new(text: impl Display) -> Self {
        Self::of(Cells::Text(text.to_string()))
    }

    /// The `cells` in reading order, in rows of so many `columns`. Use it if a cell needs more than
    /// one character, as the tile `15` does.
    pub fn table(columns: usize, cells: impl IntoIterator<Item: Display>) -> Self {
        let cells = cells.into_iter().map(|cell| cell.to_string()).collect();
        Self::of(Cells::Table { columns: columns.max(1), cells })
    }

    /// Says at which `[row, column]` the state is. The pictures then show which cells a search has
    /// explored. If only the place differs from state to state, they draw a solution as a route.
    pub fn at(self, place: [usize; 2]) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Draws each cell that holds `symbol` as a piece of this colour.
    #[doc(alias = "color")]
    pub fn colour(mut self, symbol: impl Display, colour: Colour) -> Self {
        self.colours.push((symbol.to_string(), colour));
        self
    }

    fn of(cells: Cells) -> Self {
        Self { cells, place: None, colours: Vec::new() }
    }
}

impl Map {
    pub fn look(self, place: [usize; 2]) -> Look {
        Look::of(Cells::Map(self)).at(place)
    }

    /// The look of a state whose dense `index` starts with the number of its cell.
    pub fn look_of_index(self, index: usize, bound: usize) -> Option<Look> {
        let [rows, columns] = self.size;
        let cell = index.checked_div(bound.checked_div(rows.checked_mul(columns)?)?)?;
        (index < bound && bound < usize::MAX).then(|| self.look([cell / columns, cell % columns]))
    }
}

impl Origin {
    #[inline]
    pub fn of(text: &str) -> Self {
        Self([text.as_ptr().addr(), text.len()])
    }

    /// The text, if it is a part of `whole`.
    #[cfg(feature = "harness")]
    pub fn within(self, whole: &str) -> Option<&str> {
        let Self([address, len]) = self;
        whole.get(address.checked_sub(whole.as_ptr().addr())?..)?.get(..len)
    }
}
