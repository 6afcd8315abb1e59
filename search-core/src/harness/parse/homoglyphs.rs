//! Characters that only look like ASCII.

/// A hint for a character that looks like ASCII but is not.
pub fn homoglyph_hint(found: char) -> Option<String> {
    const LOOK_ALIKES: [(&str, &str, &str); 3] = [
        ("a Cyrillic letter", "АВСЕНІЈКМОРЅТХУасеіјорѕху", "ABCEHIJKMOPSTXYaceijopsxy"),
        ("a Greek letter", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον", "ABEZHIKMNOPTYXov"),
        ("a typographic sign", "‐‑–—−×♯\u{37E}", "-----x#;"),
    ];
    let code = u32::from(found);
    let (kind, plain) = match found {
        char::REPLACEMENT_CHARACTER => {
            return Some("the bytes here are not valid text; save the file as UTF-8".into());
        }
        '\0' => return Some("input must be UTF-8, or UTF-16 with a byte-order mark".into()),
        '！'..='～' => ("a full-width character", char::from_u32(code - 0xFEE0)?),
        _ => LOOK_ALIKES.iter().find_map(|(kind, fancy, plain)| {
            Some((*kind, fancy.chars().zip(plain.chars()).find(|pair| pair.0 == found)?.1))
        })?,
    };
    Some(format!("`{found}` is {kind} (U+{code:04X}) that only looks like `{plain}`"))
}
