//! Writes a clean file again as people and their editors would.

use search_core::harness::Rng;

const SPACES: [&str; 5] = [" ", "\t", "\u{A0}", "   ", " \t\u{A0}"];
const LINE_ENDS: [&str; 3] = ["\n", "\r\n", "\r"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub const ALL: [Self; 4] = [Self::Utf8, Self::MarkedUtf8, Self::Utf16Le, Self::Utf16Be];

    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = format!("\u{FEFF}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => marked.into(),
            Self::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The forms that only some puzzles accept.
#[derive(Clone, Copy, Debug)]
pub struct Leeway {
    pub lower_case: bool,
    pub blank_lines: bool,
    /// Respaces the inside of a line, in the puzzle's own way.
    pub respace: fn(&str, &mut Rng) -> String,
}

impl Leeway {
    pub const FULL: Self =
        Self { lower_case: true, blank_lines: true, respace: |line, _| line.into() };
}

/// `clean` in a random mix of the untidy forms.
pub fn untidy(clean: &str, leeway: Leeway, rng: &mut Rng) -> Vec<u8> {
    // A rare form leaves clean stretches, so that the reader keeps changing its pace.
    let [indents, tails, blanks, lower, respaced] =
        [(); 5].map(|()| *rng.pick(&[1, 3, 40, usize::MAX]).unwrap());
    let line_ends = [&LINE_ENDS[..1], &LINE_ENDS[1..2], &LINE_ENDS[2..], &LINE_ENDS];
    let line_ends = *rng.pick(&line_ends).unwrap();
    let space = |rng: &mut Rng, rarity| if rng.one_in(rarity) { space(rng) } else { "" };

    let mut lines = Vec::new();
    for line in clean.lines() {
        let mut line = if rng.one_in(respaced) { (leeway.respace)(line, rng) } else { line.into() };
        if leeway.lower_case && rng.one_in(lower) {
            line.make_ascii_lowercase();
        }
        lines.push([space(rng, indents), &line, space(rng, tails)].concat());
        if (leeway.blank_lines || line.is_empty()) && rng.one_in(blanks) {
            lines.push(space(rng, 2).into());
        }
    }
    if rng.one_in(blanks) {
        lines.insert(0, space(rng, 2).into());
    }

    let (mut text, ends_bare) = (String::new(), rng.one_in(3));
    for line in lines {
        // A CR and then an LF would be one line end, not two.
        let is_ambiguous = line.is_empty() && text.ends_with('\r');
        text.extend([
            line.as_str(),
            if is_ambiguous { "\r" } else { rng.pick(line_ends).unwrap() },
        ]);
    }
    let text = if ends_bare { text.trim_end_matches(['\r', '\n']) } else { &text };
    let encoding = rng.pick(&Encoding::ALL).unwrap();
    match rng.range(1..=6) {
        1 => encoding.encode(&format!("{text}\u{1A}")),
        _ => encoding.encode(text),
    }
}

/// Some white space.
pub fn space(rng: &mut Rng) -> &'static str {
    rng.pick(&SPACES).unwrap()
}

/// `bytes` after a few random edits.
pub fn damaged(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    const SCRAPS: [&[u8]; 12] = [
        b"\n",
        b"\r",
        b" ",
        b"#",
        b"!",
        b"0",
        b"\0\x1B[2J",
        b"\xFF\xFE",
        b"\xE2\x82",
        b"\n2 3\n",
        b"99999999999999999999",
        "\u{410}\u{202E}\u{1F402}".as_bytes(),
    ];
    for _ in 0..rng.range(1..=5) {
        let from = rng.range(0..=bytes.len());
        let to = bytes.len().min(from + rng.range(0..=3));
        let scrap = match rng.range(1..=4) {
            1 => Vec::new(),
            2 => vec![rng.next_u64() as u8],
            _ => rng.pick(&SCRAPS).unwrap().to_vec(),
        };
        bytes.splice(from..to, scrap);
    }
    bytes
}
