//! Solves one case, and writes its text.

use crate::harness::input::Case;
use crate::harness::puzzle::{Failure, Json, Layout, Notes, Part, Solvability, Solver};

/// Solves `case`, and appends its heading and its answer or placeholder to `output`, with no final
/// line end. The answer also goes to `json`, if that is given.
#[inline(always)]
pub fn write_text(
    solver: &mut Solver,
    case: &Case<'_>,
    output: &mut String,
    json: Option<&mut Json>,
) -> Result<Solvability, Failure> {
    let start = output.len();
    solver.puzzle().layout.write_heading(case.number, output);
    let body = output.len();
    let mut result = solver.run(case, |code, case, cx| code.answer(case, cx, output, json));
    let layout = &solver.puzzle().layout;
    if let Ok(solvability) = result {
        if solvability == Solvability::Unsolvable {
            write_unsolvable(solver, output);
        }
        if layout.has_parts {
            result = check_parts(solver, &output[body..]).map(|()| solvability);
        } else if layout.is_one_line && has_line_end(&output.as_bytes()[body..]) {
            result = Err(Failure::unwritable("it is more than one line"));
        }
    }
    if let Err(failure) = &result {
        output.truncate(body);
        write_placeholder(failure, solver.notes(), layout, solver.limits().part, output);
    }
    if !layout.is_one_line && output[start..].ends_with('\n') {
        output.pop();
    }
    result
}

fn write_unsolvable(solver: &Solver, output: &mut String) {
    let (puzzle, notes) = (solver.puzzle(), solver.notes());
    if puzzle.layout.has_parts && !notes.parts.is_empty() {
        return output.push_str(&notes.text_of_parts());
    }
    let text = notes.unsolvable.as_deref().unwrap_or(puzzle.unsolvable);
    output.push_str(text);
    repeat_for_parts(text, puzzle.layout.parts_printed(solver.limits().part) - 1, output);
}

/// `Context::parts` checks each part, but a puzzle may write its answer in another way.
fn check_parts(solver: &Solver, answer: &str) -> Result<(), Failure> {
    let lines = |text: &str| text.split(['\n', '\r']).count();
    let expected = match &solver.notes().parts[..] {
        [] => solver.puzzle().layout.parts_printed(solver.limits().part),
        parts => parts.iter().map(|part| lines(&part.text)).sum(),
    };
    match lines(answer) == expected {
        true => Ok(()),
        false => Err(Failure::unwritable("each part must be one line")),
    }
}

/// Whether `text` holds `\n` or `\r`. It first looks for any byte up to `\r` in blocks of 16 bytes,
/// which the compiler vectorises. For an answer of a few words, this is faster than a call to
/// `memchr`.
#[inline(always)]
fn has_line_end(text: &[u8]) -> bool {
    let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let is_low = |block: &[u8; 16]| block.iter().fold(false, |low, &byte| low | (byte <= b'\r'));
    let may_have =
        text.last_chunk().is_none_or(|last| is_low(last) || text.as_chunks().0.iter().any(is_low));
    may_have && text.iter().any(is_end)
}

/// The word that is printed in place of an answer.
fn placeholder(failure: &Failure) -> &'static str {
    if failure.stop().is_some() { "stopped" } else { "error" }
}

/// Writes what is printed for a case that failed. A first part that was finished keeps its line.
#[cold]
pub fn write_placeholder(
    failure: &Failure,
    notes: &Notes,
    layout: &Layout,
    only: Option<Part>,
    output: &mut String,
) {
    let mut parts_left = layout.parts_printed(only);
    if let (2, Some(first)) = (parts_left, notes.parts.first()) {
        output.extend([&first.text, "\n"]);
        parts_left -= 1;
    }
    output.push_str(placeholder(failure));
    if let Some(best) = notes.best.as_ref().filter(|_| failure.stop().is_some()) {
        let best = format!(" {best}");
        output.push_str(&if layout.is_one_line { best.replace('\n', " ") } else { best });
    }
    repeat_for_parts(placeholder(failure), parts_left - 1, output);
}

/// Adds a line with `text` for each of so many further `parts`.
#[inline]
fn repeat_for_parts(text: &str, parts: usize, output: &mut String) {
    (0..parts).for_each(|_| output.extend(["\n", text]));
}

#[cfg(test)]
mod tests {
    use super::has_line_end;

    #[test]
    fn a_line_end_is_found_at_every_place_and_a_tab_is_none() {
        for (length, at) in (1..50).flat_map(|length| (0..length).map(move |at| (length, at))) {
            for byte in *b"\n\r\t " {
                let mut text = vec![b'x'; length];
                text[at] = byte;
                assert_eq!(has_line_end(&text), b"\n\r".contains(&byte), "{text:?}");
            }
        }
    }
}
