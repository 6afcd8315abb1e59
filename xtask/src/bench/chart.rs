//! The ratios as bars from 1× on a logarithmic axis.

use std::fmt::Write;

use super::race::Row;
use crate::wording::Escaped;

const WIDTH: f64 = 860.0;
const LABELS: f64 = 330.0;
const MARGIN: f64 = 60.0;
const TOP: f64 = 58.0;
const ROW: f64 = 36.0;

pub fn svg(rows: &[Row]) -> String {
    let powers = || rows.iter().map(|row| row.ratio.log2());
    let (lowest, highest) =
        (powers().fold(0.0, f64::min).floor(), powers().fold(1.0, f64::max).ceil());
    let x = |power: f64| LABELS + (power - lowest) / (highest - lowest) * (WIDTH - LABELS - MARGIN);
    let bottom = TOP + ROW * rows.len() as f64;

    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="100%" height="100%" rx="8" fill="#fff"/>
<text x="16" y="26" font-size="15" font-weight="bold">Times as fast as the peer (logarithmic; right of 1× is faster)</text>
"##,
        height = bottom + 12.0
    );
    for power in (lowest as i32..=highest as i32).map(f64::from) {
        let (x, ratio, stroke) =
            (x(power), power.exp2(), if power == 0.0 { "#1f2328" } else { "#d0d7de" });
        _ = writeln!(svg, r#"<path d="M{x:.0} {TOP}V{bottom}" stroke="{stroke}"/>"#);
        _ = writeln!(
            svg,
            r#"<text x="{x:.0}" y="{}" text-anchor="middle">{ratio}×</text>"#,
            TOP - 8.0
        );
    }
    for (index, Row { race, peer, ratio, .. }) in rows.iter().enumerate() {
        let (y, power) = (TOP + ROW * index as f64, ratio.log2());
        let (left, right) = (x(power.min(0.0)), x(power.max(0.0)));
        let fill = if power < 0.0 { "#bc4c00" } else { "#0969da" };
        _ = writeln!(svg, r#"<text x="16" y="{}">{}</text>"#, y + 15.0, Escaped(race));
        _ = writeln!(
            svg,
            r##"<text x="16" y="{}" font-size="11" fill="#59636e">against {}</text>"##,
            y + 29.0,
            Escaped(peer)
        );
        _ = writeln!(
            svg,
            r#"<rect x="{left:.0}" y="{}" width="{:.0}" height="20" fill="{fill}"/>"#,
            y + 8.0,
            right - left
        );
        _ = writeln!(
            svg,
            r#"<text x="{:.0}" y="{}" font-weight="bold">{ratio:.1}×</text>"#,
            right + 6.0,
            y + 23.0
        );
    }
    svg + "</svg>\n"
}
