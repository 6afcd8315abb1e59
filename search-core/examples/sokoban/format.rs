//! The text of a collection: which lines are boards, and run-length encoding.

use search_core::harness::{Alphabet, Diagnostic, Framing, Scanner};

/// Every spelling of a cell: a wall, the player, a box, a goal, and floor.
pub const CELLS: Alphabet = Alphabet::new("cell", "#@p+P$b*B. -_");

const CELLS_AND_RUNS: Alphabet = Alphabet::new("cell", "#@p+P$b*B. _0-9()|-");

/// A few bytes can encode a huge board, so there must be a limit on its characters.
const LARGEST_BOARD: usize = 1 << 20;

/// The signs that a row may start and end with. A box on a goal can stand in for a wall.
const EDGE: [char; 3] = ['#', '*', 'B'];

pub const FRAMING: Framing =
    Framing::scanned(cut).skip_lines(|line| !is_row(line)).extensions(&["xsb", "sok", "in"]);

/// Reads one level, and never fails: the parser reports the mistakes.
///
/// A line such as `*****` or `-` may be a row with no wall, or it may separate two levels. It
/// separates them only if each side has a player.
fn cut(input: &mut Scanner) -> Result<(), Diagnostic> {
    let mut rows = vec![input.line("a level")?];
    rows.extend(lines(input, is_row));
    let mut is_playable = has_player(&rows);
    while let Some(has_new_player) = input.attempt(|input| {
        let doubtful = lines(input, |line| !is_row(line) && has_only_cells(line));
        let below = lines(input, is_row);
        let has_new_player = has_player(&doubtful) || has_player(&below);
        let is_another_level = is_playable && has_new_player;
        (!below.is_empty() && !is_another_level).then_some(has_new_player)
    }) {
        is_playable |= has_new_player;
    }
    Ok(())
}

fn lines<'a>(input: &mut Scanner<'a>, is_wanted: fn(&str) -> bool) -> Vec<&'a str> {
    std::iter::from_fn(|| input.line_if(is_wanted)).collect()
}

fn has_player(rows: &[&str]) -> bool {
    rows.iter().any(|row| row.contains(['@', 'p', '+', 'P']))
}

fn has_only_cells(line: &str) -> bool {
    CELLS_AND_RUNS.check(line).is_ok() && !line.ends_with(|c: char| c.is_ascii_digit())
}

/// Tells a row of a board from the titles, comments and notes around it.
///
/// A row with a mistake in it must still count, so that its level gets one error and is not cut in
/// two.
fn is_row(line: &str) -> bool {
    let is_padding = |c: char| c.is_whitespace() || "-_|()".contains(c);
    let line = line.trim_matches(is_padding);
    let starts =
        line.trim_start_matches(|c: char| is_padding(c) || c.is_ascii_digit()).starts_with(EDGE);
    let ends = line.ends_with(EDGE);
    let has_piece = line.contains(['@', '+', '$']);

    if line.starts_with(';') || line.starts_with("::") {
        false
    } else if has_word(line) {
        // A banner such as `# Easy levels #` or `###Easy###` has neither a player nor a box.
        let is_banner = line.contains(' ') || line.starts_with("##") || !line.contains('#');
        starts && ends && (has_piece || !is_banner)
    } else if line.contains('#') {
        let after_hash = line.strip_prefix('#').unwrap_or_default().trim_start();
        let is_numbered_title = after_hash.starts_with(|c: char| c.is_ascii_digit());
        starts && ends || (starts || ends) && !is_numbered_title
    } else {
        // Some collections draw walls with a letter, such as `X`. Their levels must not vanish.
        let is_wall = |c: char| c.is_alphabetic() && line.ends_with(c);
        let is_walled = starts && ends || line.starts_with(is_wall);
        is_walled && (has_piece || !is_separator(line))
            || (starts || ends) && (has_piece || line.contains("  "))
    }
}

/// Whether `line` has a word, as a title does. A word is a number after a space, or three or more
/// letters in a row. Letters that all stand for cells, such as `bbB`, are not a word. Nor is one
/// repeated letter, such as `XXX`, which may be a wall.
fn has_word(line: &str) -> bool {
    let is_word = |letters: &str| {
        let is_varied = letters.chars().any(|c| !letters.starts_with(c));
        letters.len() >= 3 && is_varied && CELLS.check(letters).is_err()
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
        || line.split(' ').skip(1).any(|word| word.parse::<u32>().is_ok())
}

/// Whether `line` only repeats one or two signs, as `*****` and `* * *` do. If `*****` is really the
/// top or bottom row of a level, skipping it does no harm: the edge of the board acts as a wall.
fn is_separator(line: &str) -> bool {
    match line.as_bytes() {
        // A line as short as `* *` may be a corridor between two boxes, so all its signs must match.
        [left, middle, _] => left == middle,
        signs => signs.windows(3).all(|three| three[0] == three[2]),
    }
}

/// Undoes run-length encoding, in which `3#` is `###`, `2(#-)` is `#-#-`, and `|` ends a row.
pub fn expand(case: &str) -> Result<String, Diagnostic> {
    case.lines().try_for_each(|line| CELLS_AND_RUNS.check(line))?;
    let mut board = String::new();
    // For each open parenthesis, where its group starts in `board` and how often it repeats.
    let mut groups = Vec::new();
    let mut rest = case;
    while !rest.is_empty() {
        let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        let (run, after) = rest.split_at(rest.len().min(digits + 1));
        let count = if digits == 0 { 1 } else { run[..digits].parse().unwrap_or(usize::MAX) };
        let fault = |message: &str| Diagnostic::at(run, message);
        rest = after;

        let (start, count) = match &run[digits..] {
            "" | "\n" | ")" if digits > 0 => return Err(fault("a cell must follow this count")),
            _ if count == 0 => return Err(fault("a count must be at least 1")),
            "(" => {
                groups.push((board.len(), count));
                continue;
            }
            ")" => groups.pop().ok_or_else(|| fault("this `)` has no `(`"))?,
            "|" if rest.starts_with('\n') => continue,
            symbol => {
                board.push_str(if symbol == "|" { "\n" } else { symbol });
                (board.len() - 1, count)
            }
        };
        if (board.len() - start).saturating_mul(count).saturating_add(start) > LARGEST_BOARD {
            return Err(fault(&format!("a level may have at most {LARGEST_BOARD} characters")));
        }
        if count > 1 {
            board += &board[start..].repeat(count - 1);
        }
    }
    if groups.is_empty() { Ok(board) } else { Err(Diagnostic::at(case, "a `(` has no `)`")) }
}
