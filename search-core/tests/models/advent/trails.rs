//! Maps for the example `hike`.

use search_core::grid::Grid;

/// A square lattice of `side` × `side` crossings, joined by winding trails with a slope at each end.
/// A side of 6 gives 141×141 cells and 34 junctions. `below(n)` is a random number below `n`.
pub fn trails(side: usize, mut below: impl FnMut(usize) -> usize) -> String {
    const GAP: usize = 24;
    const MARGIN: usize = 10;
    let size = GAP * (side - 1) + 2 * MARGIN + 1;
    let mut map = Grid::filled([size, size], '#');
    for step in 0..=MARGIN {
        (map[[step, MARGIN]], map[[size - 1 - step, size - 1 - MARGIN]]) = ('.', '.');
    }
    for slope in ['>', 'v'] {
        for (line, link) in (0..side).flat_map(|line| (0..side - 1).map(move |link| (line, link))) {
            // The trail runs along `MARGIN`, and may swerve up to five cells to either side.
            let mut draw = |aside: usize, along: usize, cell| {
                let [a, b] = [GAP * line + aside, MARGIN + GAP * link + along];
                map[if slope == '>' { [a, b] } else { [b, a] }] = cell;
            };
            (0..=GAP).for_each(|along| draw(MARGIN, along, '.'));
            for along in [8, 12, 16] {
                let peak = MARGIN - 5 + below(11);
                for aside in peak.min(MARGIN)..=peak.max(MARGIN) {
                    draw(aside, along - 1, '.');
                    draw(aside, along, if aside == peak { '.' } else { '#' });
                    draw(aside, along + 1, '.');
                }
            }
            draw(MARGIN, 1, slope);
            draw(MARGIN, GAP - 1, slope);
        }
    }
    let row = |row| String::from_iter((0..size).map(|column| map[[row, column]]).chain(['\n']));
    (0..size).map(row).collect()
}
