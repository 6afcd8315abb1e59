//! The cactus plot: how many cases each run would answer with a given timeout.

use std::fmt::Write;

use super::run::Run;
use crate::harness::explain::svg::xml;
use crate::harness::parse::clipped;

const WIDTH: f64 = 720.0;
const LEFT: f64 = 84.0;
const RIGHT: f64 = WIDTH - 36.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = 372.0;
const KEY_TOP: f64 = BOTTOM + 72.0;
const KEY_HEIGHT: f64 = 22.0;
/// Six colours and five dash patterns, each used in turn, give 30 runs a different look.
const COLOURS: [&str; 6] = ["#2f81f7", "#e16f24", "#1a9e77", "#bf5fd0", "#b08800", "#848d97"];
const DASHES: [&str; 5] = ["none", "7 4", "2 3", "10 3 2 3", "14 5"];
const STYLE: &str = "\
.cactus{font:13px system-ui,sans-serif}.cactus .paper{fill:#fff;stroke:#d0d7de}\
.cactus text{fill:#1f2328}.cactus path{fill:none}.cactus .grid{stroke:#d0d7de}\
@media(prefers-color-scheme:dark){.cactus .paper{fill:#0d1117;stroke:#3d444d}\
.cactus text{fill:#f0f6fc}.cactus .grid{stroke:#3d444d}}";

/// An SVG document, or `None` if no run has a time for an answered case.
pub fn cactus(runs: &[Run]) -> Option<String> {
    let curves = Vec::from_iter(runs.iter().map(|run| {
        let answered = run.rows().filter(|(.., row)| row.is_answered());
        let mut times = Vec::from_iter(answered.filter_map(|(.., row)| row.seconds()));
        times.sort_unstable_by(f64::total_cmp);
        times
    }));
    let all = curves.iter().flatten().map(|seconds| seconds.log10());
    let first_decade = all.clone().reduce(f64::min)?.floor();
    let last_decade = all.fold(first_decade + 1.0, f64::max).ceil();
    let most = curves.iter().map(Vec::len).max()?;
    let step = count_step(most);
    let highest = most.next_multiple_of(step);
    let x = |decade: f64| {
        (LEFT + (RIGHT - LEFT) * (decade - first_decade) / (last_decade - first_decade)).round()
    };
    let y = |count: usize| (BOTTOM - (BOTTOM - TOP) * count as f64 / highest as f64).round();

    let height = KEY_TOP + KEY_HEIGHT * runs.len() as f64;
    let title = "Cases answered against time";
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"cactus\" role=\"img\" width=\"{WIDTH}\" \
         height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\">\n<title>{title}</title>\n\
         <style>{STYLE}</style>\n<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n"
    );
    svg += &text(LEFT, 30.0, r#"font-size="16" font-weight="600""#, title);
    for count in (0..=highest).step_by(step) {
        _ = writeln!(svg, r#"<path class="grid" d="M{LEFT} {}H{RIGHT}"/>"#, y(count));
        svg += &text(LEFT - 8.0, y(count) + 4.0, r#"text-anchor="end""#, &count.to_string());
    }
    let centred = r#"text-anchor="middle""#;
    for decade in first_decade as i32..=last_decade as i32 {
        let x = x(decade.into());
        _ = writeln!(svg, r#"<path class="grid" d="M{x} {TOP}V{BOTTOM}"/>"#);
        svg += &text(x, BOTTOM + 20.0, centred, &time_label(decade));
    }
    svg += &text((LEFT + RIGHT) / 2.0, BOTTOM + 44.0, centred, "time allowed for each case");
    let upright = r#"text-anchor="middle" transform="rotate(-90)""#;
    svg += &text(-(TOP + BOTTOM) / 2.0, 20.0, upright, "cases answered");

    for (index, (run, times)) in runs.iter().zip(&curves).enumerate() {
        // One step for each column of pixels, so that the file does not grow with the cases.
        let (mut steps, mut count) = (String::new(), 0);
        for column in times.chunk_by(|one, next| x(one.log10()) == x(next.log10())) {
            count += column.len();
            _ = write!(steps, "H{}V{}", x(column[0].log10()), y(count));
        }
        let (colour, dashes) = (COLOURS[index % COLOURS.len()], DASHES[index % DASHES.len()]);
        let key = KEY_TOP + KEY_HEIGHT * index as f64;
        let answered = run.rows().filter(|(.., row)| row.is_answered()).count();
        let (curve, meaning) = match answered > 0 && times.is_empty() {
            true => (String::new(), "no times".into()),
            false => {
                (format!("M{LEFT} {BOTTOM}{steps}"), format!("{count} of {}", run.rows().count()))
            }
        };
        _ = writeln!(
            svg,
            r#"<path stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}" d="{curve}M{LEFT} {key}h40"/>"#
        );
        svg += &text(LEFT + 50.0, key + 4.0, "", &format!("{}: {meaning}", clipped(&run.name, 64)));
    }
    Some(svg + "</svg>\n")
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>\n", xml(words))
}

/// The distance between grid lines: the least of 1, 2, 5, 10, 20… that reaches `most` in eight steps.
fn count_step(most: usize) -> usize {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    steps.find(|step| 8 * step >= most).unwrap_or(most)
}

fn time_label(decade: i32) -> String {
    let (unit, base) = match decade {
        ..-6 => ("ns", -9),
        -6..-3 => ("µs", -6),
        -3..0 => ("ms", -3),
        0.. => ("s", 0),
    };
    format!("{} {unit}", 10_u64.pow(decade.abs_diff(base)))
}
