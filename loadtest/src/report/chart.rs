//! Latency against load, as an SVG with logarithmic axes.

use std::ops::Range;

use super::grouped;

const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 420.0;
const ACROSS: Range<f64> = 70.0..540.0;
const UP: Range<f64> = 360.0..50.0;
/// Told apart by most colour-blind readers too.
const COLOURS: [&str; 3] = ["#0072b2", "#d55e00", "#009e73"];
const LEAST_MS: f64 = 0.001;

pub struct Line {
    pub label: &'static str,
    /// The load, then p50 and p99 in milliseconds, by rising load.
    pub points: Vec<(f64, [f64; 2])>,
}

struct Axis {
    /// Round values, from one under the least to one over the most.
    ticks: Vec<f64>,
    pixels: Range<f64>,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone, steps: &[f64], pixels: Range<f64>) -> Self {
        let round: Vec<f64> =
            (-4..12).flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power))).collect();
        let least = values.clone().reduce(f64::min).unwrap_or(1.0).max(LEAST_MS);
        let most = values.fold(least, f64::max);
        let first = round.partition_point(|&tick| tick <= least) - 1;
        let last = round.partition_point(|&tick| tick < most).clamp(first + 1, round.len() - 1);
        Self { ticks: round[first..=last].to_vec(), pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let share = (value.max(low) / low).ln() / (high / low).ln();
        (self.pixels.start + share * (self.pixels.end - self.pixels.start)).round()
    }
}

/// `overloaded` lists the loads at which the generator was the bottleneck.
pub fn chart(title: &str, load_label: &str, budget_ms: f64, lines: &[Line], overloaded: &[f64]) -> String {
    let points = lines.iter().flat_map(|line| &line.points);
    let across = Axis::new(points.clone().map(|&(load, _)| load), &[1.0, 2.0, 5.0], ACROSS);
    let up = Axis::new(points.flat_map(|&(_, ms)| ms).chain([budget_ms]), &[1.0], UP);

    let mut parts = vec![
        format!("<title>{title}</title><rect width='{WIDTH}' height='{HEIGHT}' fill='#fff'/>"),
        format!("<text x='{}' y='28' font-size='16' font-weight='bold'>{title}</text>", ACROSS.start),
        text(ACROSS.start.midpoint(ACROSS.end), UP.start + 44.0, "middle", load_label),
        format!(
            "<text transform='translate(20 {}) rotate(-90)' text-anchor='middle'>ms</text>",
            UP.start.midpoint(UP.end)
        ),
    ];
    for &tick in &across.ticks {
        parts.push(stroke(
            &[(across.at(tick), UP.start), (across.at(tick), UP.end)],
            "#ddd",
            "stroke-width='1'",
        ));
        parts.push(text(across.at(tick), UP.start + 20.0, "middle", &tick_label(tick)));
    }
    for &tick in &up.ticks {
        parts.push(stroke(
            &[(ACROSS.start, up.at(tick)), (ACROSS.end, up.at(tick))],
            "#ddd",
            "stroke-width='1'",
        ));
        parts.push(text(ACROSS.start - 8.0, up.at(tick) + 4.0, "end", &tick_label(tick)));
    }

    let mut legend_y = UP.end;
    let mut draw = |points: &[(f64, f64)], colour: &str, style: &str, label: &str| {
        legend_y += 22.0;
        let sample = [(ACROSS.end + 16.0, legend_y - 4.0), (ACROSS.end + 40.0, legend_y - 4.0)];
        parts.push(stroke(points, colour, style) + &stroke(&sample, colour, style));
        parts.push(text(ACROSS.end + 46.0, legend_y, "start", label));
    };
    let mut dots = String::new();
    for (line, colour) in lines.iter().zip(COLOURS).filter(|(line, _)| !line.points.is_empty()) {
        for (index, quantile, style) in [(1, "p99", ""), (0, "p50", "stroke-dasharray='5 4'")] {
            let path: Vec<_> =
                line.points.iter().map(|(load, ms)| (across.at(*load), up.at(ms[index]))).collect();
            draw(&path, colour, style, &format!("{} {quantile}", line.label));
            for ((x, y), (load, _)) in path.iter().zip(&line.points) {
                let fill = if overloaded.contains(load) { "#fff" } else { colour };
                dots += &format!("<circle cx='{x}' cy='{y}' r='3.5' fill='{fill}' stroke='{colour}'/>");
            }
        }
    }
    let budget = [(ACROSS.start, up.at(budget_ms)), (ACROSS.end, up.at(budget_ms))];
    draw(&budget, "#333", "stroke-dasharray='2 3'", "budget");
    parts.push(dots);
    if !overloaded.is_empty() {
        parts.push(text(ACROSS.end + 16.0, legend_y + 30.0, "start", "○ the generator was the limit"));
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {HEIGHT}' width='{WIDTH}' role='img' \
         font-family='sans-serif' font-size='12' fill='#222' stroke-width='2'>\n{}\n</svg>\n",
        parts.join("\n")
    )
}

fn stroke(points: &[(f64, f64)], colour: &str, style: &str) -> String {
    let points: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    format!("<polyline points='{}' fill='none' stroke='{colour}' {style}/>", points.join(" "))
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x='{x}' y='{y}' text-anchor='{anchor}'>{words}</text>")
}

fn tick_label(tick: f64) -> String {
    if tick < 1.0 { (tick as f32).to_string() } else { grouped(tick as u64) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_spans_its_values_in_round_steps_even_for_one_value() {
        let axis = Axis::new([0.4, 70.0].into_iter(), &[1.0], 0.0..300.0);
        assert_eq!(
            axis.ticks.iter().map(|&tick| tick_label(tick)).collect::<Vec<_>>(),
            ["0.1", "1", "10", "100"]
        );
        assert_eq!([0.0, 1.0, 100.0].map(|value| axis.at(value)), [0.0, 100.0, 300.0]);
        assert_eq!(Axis::new([20.0].into_iter(), &[1.0, 2.0, 5.0], ACROSS).ticks, [20.0, 50.0]);
    }
}
