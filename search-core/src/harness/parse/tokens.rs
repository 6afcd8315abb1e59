//! Words and numbers.

use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use super::diagnostic::Diagnostic;

/// Splits `text` at white space into exactly as many fields as there are `names`.
///
/// ```
/// use search_core::harness::fields;
///
/// assert_eq!(fields("cold warm", ["a start", "a target"])?, ["cold", "warm"]);
///
/// let error = fields("cold", ["a start", "a target"]).unwrap_err();
/// assert_eq!(error.to_string(), "expected a target, found the end of the line");
/// # Ok::<(), search_core::harness::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If a field is missing, or there is one too many.
pub fn fields<'a, const N: usize>(
    text: &'a str,
    names: [&str; N],
) -> Result<[&'a str; N], Diagnostic> {
    let mut words = text.split_ascii_whitespace();
    let mut fields = [""; N];
    for (field, name) in fields.iter_mut().zip(names) {
        *field = words.next().ok_or_else(|| Diagnostic::expected(name, &text[text.len()..]))?;
    }
    words.next().map_or(Ok(fields), |extra| Err(Diagnostic::expected("the end of the line", extra)))
}

/// Reads `field` as any integer type, `NonZero` ones included. `name` is what messages call it.
///
/// ```
/// use search_core::harness::number;
///
/// assert_eq!(number::<u8>("42", "the age")?, 42);
/// assert_eq!(number::<u8>("420", "the age").unwrap_err().to_string(), "the age is too large");
/// # Ok::<(), search_core::harness::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If `field` is not a whole number, or does not fit the type.
#[inline]
pub fn number<T: FromStr<Err = ParseIntError>>(field: &str, name: &str) -> Result<T, Diagnostic> {
    field.parse().map_err(|error| explain(field, name, &error))
}

/// Reads `field` as any type that parses from text, such as a float. For integers, [`number`] has
/// better messages.
///
/// ```
/// use search_core::harness::value;
///
/// assert_eq!(value::<f64>("2.5", "a weight")?, 2.5);
/// assert_eq!(value::<f64>("2,5", "a weight").unwrap_err().to_string(), "expected a weight, found `2,5`");
/// # Ok::<(), search_core::harness::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If it does not parse. The type's own error becomes the hint.
pub fn value<T: FromStr<Err: Display>>(field: &str, name: &str) -> Result<T, Diagnostic> {
    field.parse().map_err(|cause: T::Err| Diagnostic::expected(name, field).hint(cause.to_string()))
}

#[cold]
fn explain(field: &str, name: &str, error: &ParseIntError) -> Diagnostic {
    let is_whole = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let fault = match error.kind() {
        IntErrorKind::PosOverflow => "is too large",
        IntErrorKind::NegOverflow => "is too small",
        IntErrorKind::Zero => "cannot be zero",
        _ if field.strip_prefix('-').is_some_and(is_whole) => "cannot be negative",
        _ => {
            let error = Diagnostic::expected(&format!("a whole number for {name}"), field);
            let has_letter_o = is_whole(&field.replace(['O', 'o'], "0")) && field.len() > 1;
            return if has_letter_o { error.hint("did you mean the digit `0`?") } else { error };
        }
    };
    Diagnostic::at(field, format!("{name} {fault}"))
}
