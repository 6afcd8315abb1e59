//! Whole numbers between punctuation.

use std::num::ParseIntError;
use std::str::FromStr;

use super::diagnostic::Diagnostic;
use super::tokens::number;

/// Reads exactly `N` integers from `text`, and ignores whatever is between them. `name` is what
/// messages call one of them.
///
/// ```
/// use search_core::harness::integers;
///
/// assert_eq!(integers("p=0,4 v=3,-3", "a coordinate").ok(), Some([0, 4, 3, -3]));
/// assert_eq!(integers("2-4,6-8", "a section").ok(), Some([2, 4, 6, 8]));
///
/// let error = integers::<u8, 2>("5,", "a coordinate").unwrap_err();
/// assert_eq!(error.to_string(), "expected 2 numbers, found 1: a coordinate is missing");
/// ```
///
/// A `-` just before a number is its sign, unless the `-` follows a digit, as in the range `2-4`.
/// Letters and commas separate numbers, so `2x3` and `1,000` are two numbers each.
///
/// # Errors
///
/// If there are more or fewer than `N` numbers, or if one of them does not fit the type. A decimal
/// such as `2.5` or `.5` is an error too, and so is a typographic minus sign.
#[doc(alias("numbers", "ints"))]
pub fn integers<T, const N: usize>(text: &str, name: &str) -> Result<[T; N], Diagnostic>
where
    T: FromStr<Err = ParseIntError> + Default,
{
    let miscount = |place: &str, detail: &str| {
        let (found, plural) = (numerals(text).count(), if N == 1 { "" } else { "s" });
        Diagnostic::at(place, format!("expected {N} number{plural}, found {found}{detail}"))
    };
    let missing = || miscount(&text[text.len()..], &format!(": {name} is missing"));
    let (mut numerals, mut integers) = (numerals(text), std::array::from_fn(|_| T::default()));
    for integer in &mut integers {
        *integer = number(numerals.next().ok_or_else(missing)?, name)?;
    }
    numerals.next().map_or(Ok(integers), |extra| Err(miscount(extra, "")))
}

/// Reads all the integers in `text`, however many there are, by the rules of [`integers`].
///
/// ```
/// use search_core::harness::integer_list;
///
/// assert_eq!(integer_list("190: 10 19", "a value").ok(), Some(vec![190, 10, 19]));
/// ```
///
/// # Errors
///
/// If a number does not fit the type, or is a decimal.
pub fn integer_list<T>(text: &str, name: &str) -> Result<Vec<T>, Diagnostic>
where
    T: FromStr<Err = ParseIntError>,
{
    numerals(text).map(|numeral| number(numeral, name)).collect()
}

/// The parts of `text` that a person would read as numbers. They include decimals, typographic
/// minus signs and the digits of other scripts, so that those are refused and not misread.
fn numerals(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (before, digits) = rest.split_at(rest.find(char::is_numeric)?);
        // The dot of `.5` starts a decimal, but not the dot of `No.5` or of the range `1..5`.
        let is_own_dot = |gap: &&str| !gap.ends_with(|it: char| it.is_alphabetic() || is_dot(it));
        let before = before.strip_suffix(is_dot).filter(is_own_dot).unwrap_or(before);
        // A dash with nothing else between it and the previous number makes a range.
        let is_first = rest.len() == text.len();
        let before_sign = before.strip_suffix(is_dash).filter(|gap| is_first || !gap.is_empty());

        let mut after = digits.trim_start_matches(char::is_numeric);
        if let Some(fraction) =
            after.strip_prefix(is_dot).filter(|it| it.starts_with(char::is_numeric))
        {
            after = fraction.trim_start_matches(char::is_numeric);
        }
        let numeral = &rest[before_sign.unwrap_or(before).len()..rest.len() - after.len()];
        rest = after;
        Some(numeral)
    })
}

/// Whether a character could be meant as a decimal point.
fn is_dot(character: char) -> bool {
    matches!(character, '.' | '．' | '﹒' | '\u{66B}')
}

/// Whether a character could be meant as a minus sign.
fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−' | '－' | '﹣' | '˗' | '⁻' | '₋' | '➖')
}
