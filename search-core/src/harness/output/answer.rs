//! Solves one case, and writes its text.

use std::fmt::Display;

use crate::harness::input::Case;
use crate::harness::parse::Diagnostic;
use crate::harness::puzzle::{Failure, Layout, Notes, Puzzle, Solver};

/// Solves `case`, and appends its heading and its answer or placeholder to `output`, with no final
/// line end.
///
/// Returns `keep(answer)`. A caller that needs only the text passes `drop`, which saves moving a
/// large answer out of this function.
#[inline(always)]
pub fn write_text<P: Puzzle, T>(
    solver: &mut Solver<P>,
    case: &Case<'_>,
    output: &mut String,
    keep: impl FnOnce(P::Answer) -> T,
) -> Result<Option<T>, Failure> {
    let start = output.len();
    P::LAYOUT.write_heading(case.number, output);
    let body = output.len();
    let result = solver.run(case, |puzzle, case, cx| {
        let answer = puzzle.solve(case, cx)?;
        match &answer {
            Some(answer) => P::print(answer, output),
            None if P::LAYOUT.has_parts && !cx.notes.parts.lines.is_empty() => {
                output.push_str(&cx.notes.parts.lines.join("\n"));
            }
            None => {
                let text = cx.notes.unsolvable.as_deref().unwrap_or(P::UNSOLVABLE);
                output.push_str(text);
                repeat_for_parts(text, P::LAYOUT.parts_printed(cx.notes.parts.only) - 1, output);
            }
        }
        if P::LAYOUT.has_parts {
            let lines = output[body..].split(['\n', '\r']).count();
            if lines != P::LAYOUT.parts_printed(cx.notes.parts.only) {
                cx.notes.parts.lines.clear();
                return Err(unwritable("each part must be one line"));
            }
        } else if P::LAYOUT.is_one_line && has_line_end(&output.as_bytes()[body..]) {
            return Err(unwritable("it is more than one line"));
        }
        Ok(answer.map(keep))
    });
    if let Err(failure) = &result {
        output.truncate(body);
        write_placeholder(failure, solver.notes(), P::LAYOUT, output);
    }
    if !P::LAYOUT.is_one_line && output[start..].ends_with('\n') {
        output.pop();
    }
    result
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
pub fn write_placeholder(failure: &Failure, notes: &Notes, layout: Layout, output: &mut String) {
    let mut parts_left = layout.parts_printed(notes.parts.only);
    if let (2, Some(first)) = (parts_left, notes.parts.lines.first())
        && !has_line_end(first.as_bytes())
    {
        output.extend([first, "\n"]);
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

/// The error for an answer that the output format cannot hold.
#[cold]
pub fn unwritable(cause: impl Display) -> Failure {
    let error = Diagnostic::at("", format!("the answer to this case cannot be written: {cause}"));
    error.hint("this is a fault in the program").into()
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
