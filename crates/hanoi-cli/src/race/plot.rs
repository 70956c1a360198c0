//! The results as a picture: a panel for each workload, with bars for one N and lines for several.

use std::collections::BTreeSet;

use hanoi_notation::human::{Amount, counted};
use hanoi_solvers::internal::Choice;
use hanoi_teach::picture::canvas::{Figure, PALETTE, Point, at, fitted, line, rectangle, text};
use svg::Node;
use svg::node::element::{Circle, Group};

use super::{Heat, Outcome, report::Report, workload::Workload};

const PANEL: Point = (480.0, 300.0);
const GAP: f64 = 16.0;
/// Where the marks go within a panel.
const TOP: f64 = 56.0;
const LEGEND_ROW: f64 = 24.0;

pub fn draw(report: &Report) -> String {
    let sizes: BTreeSet<u32> = report.heats.iter().map(|heat| heat.disks).collect();
    let workloads: BTreeSet<Workload> = report.heats.iter().map(|heat| heat.workload).collect();
    let mut series: Vec<(&str, usize)> = Vec::new();
    for result in report.heats.iter().flat_map(|heat| &heat.results) {
        if !series.contains(&key(result)) {
            series.push(key(result));
        }
    }
    let columns = workloads.len().min(2);
    let panel_width = if columns == 1 { 1.5 * PANEL.0 } else { PANEL.0 };
    let size = (
        panel_width,
        PANEL.1.max(if sizes.len() == 1 { TOP + 22.0 * series.len() as f64 } else { 0.0 }),
    );
    let width = columns as f64 * (size.0 + GAP) - GAP;
    let mut height = workloads.len().div_ceil(columns) as f64 * (size.1 + GAP) - GAP;

    let mut body = Group::new();
    for (index, &workload) in workloads.iter().enumerate() {
        let heats: Vec<&Heat> =
            report.heats.iter().filter(|heat| heat.workload == workload).collect();
        let panel = at((
            (index % columns) as f64 * (size.0 + GAP),
            (index / columns) as f64 * (size.1 + GAP),
        ))
        .add(rectangle((0.0, 0.0), size.0, size.1).set("class", "panel").set("rx", 8))
        .add(text((size.0 / 2.0, 18.0), 16.0, &workload.to_string()).set("font-weight", 700))
        .add(text((size.0 / 2.0, 37.0), 12.0, &workload.description()).set("class", "muted"));
        body.append(panel.add(if sizes.len() == 1 {
            bars(heats[0], &series, size)
        } else {
            curves(&heats, &series, size)
        }));
    }
    let title = match sizes.first().filter(|_| sizes.len() == 1) {
        Some(&disks) => format!("Moves a second with {}: longer is faster", counted(disks, "disk")),
        None => {
            body.append(at((0.0, height + GAP)).add(legend(&series, width)));
            height += GAP + LEGEND_ROW * (series.len().div_ceil(4) + 1) as f64;
            "Time against the number of disks: lower is faster".into()
        }
    };
    Figure { body, width, height }.document(&title, &report.machine.describe())
}

fn key(result: &Outcome) -> (&str, usize) {
    (&result.name, result.threads)
}

fn label((name, threads): (&str, usize)) -> String {
    if threads == 1 { name.into() } else { format!("{name}, {threads} threads") }
}

/// A strategy has the same colour in every plot. Programs take theirs in order.
fn colour(series: &[(&str, usize)], name: &str) -> &'static str {
    let strategy = Choice::all().iter().position(|choice| choice.name() == name);
    let index = strategy.or(series.iter().position(|series| series.0 == name)).unwrap_or(0);
    // Yellow, which is faint on white, falls to the search, which seldom runs. Grey makes an eighth.
    let colours = [5, 0, 2, 6, 1, 4, 3].map(|index| PALETTE[index]);
    colours.get(index % 8).unwrap_or(&"#8c97a7")
}

fn bars(heat: &Heat, series: &[(&str, usize)], (width, height): Point) -> Group {
    let (left, room) = (150.0, width - 150.0 - 70.0);
    let fastest = heat.results.iter().map(Outcome::moves_per_second).fold(0.0, f64::max);
    let pitch = ((height - TOP - 8.0) / heat.results.len() as f64).min(34.0);
    let mut group = Group::new();
    for (row, result) in heat.results.iter().enumerate() {
        let (y, rate) = (TOP + (row as f64 + 0.5) * pitch, result.moves_per_second());
        let length = (room * rate / fastest).max(1.0);
        group.append(
            fitted((left - 8.0, y), 13.0, left - 14.0, &label(key(result)))
                .set("text-anchor", "end"),
        );
        group.append(
            rectangle((left, y - 0.35 * pitch), length, 0.7 * pitch)
                .set("fill", colour(series, &result.name)),
        );
        group.append(
            text((left + length + 6.0, y), 13.0, &Amount::from(rate).metric())
                .set("text-anchor", "start"),
        );
    }
    group
}

/// The time for the whole range, or for one seek, as a power of ten.
fn log_seconds(heat: &Heat, result: &Outcome) -> f64 {
    let moves =
        if heat.workload == Workload::Seek { 1.0.into() } else { Amount::from(&heat.range_moves) };
    (moves / result.moves_per_second()).log10()
}

fn curves(heats: &[&Heat], series: &[(&str, usize)], (width, height): Point) -> Group {
    let mut heats = heats.to_vec();
    heats.sort_by_key(|heat| heat.disks);
    let times =
        heats.iter().flat_map(|heat| heat.results.iter().map(|result| log_seconds(heat, result)));
    let (low, high) = (
        times.clone().fold(f64::MAX, f64::min).floor(),
        times.fold(f64::MIN, f64::max).floor() + 1.0,
    );
    let (fewest, most) = (heats[0].disks, heats[heats.len() - 1].disks);
    let (left, right, bottom) =
        (if high > 6.0 { 118.0 } else { 72.0 }, width - 24.0, height - 44.0);
    let x = |disks: u32| {
        left + 8.0
            + (right - left - 16.0) * f64::from(disks - fewest) / f64::from(most - fewest).max(1.0)
    };
    let y = |time: f64| bottom - (bottom - TOP) * (time - low) / (high - low);

    let mut group = Group::new()
        .add(text(((left + right) / 2.0, height - 12.0), 12.0, "disks").set("class", "muted"));
    for power in (low as i32..=high as i32).step_by(((high - low) / 8.0).ceil() as usize) {
        let (level, time) = (y(power.into()), Amount::power_of_ten(power).duration());
        group.append(line([(left, level), (right, level)], "faint-line", 1.0));
        let time = time.replace(".00 ", " ").replace(".0 ", " ");
        group.append(
            fitted((left - 6.0, level), 12.0, left - 10.0, &time)
                .set("text-anchor", "end")
                .set("class", "muted"),
        );
    }
    let mut labelled = f64::MIN;
    for heat in &heats {
        if x(heat.disks) - labelled > 24.0 {
            labelled = x(heat.disks);
            group.append(text((labelled, bottom + 14.0), 12.0, &heat.disks.to_string()));
        }
    }
    for &one in series {
        let marks: Vec<(Point, bool)> = (heats.iter())
            .filter_map(|heat| {
                let result = heat.results.iter().find(|result| key(result) == one)?;
                let extrapolated = heat.is_sampled() && heat.workload != Workload::Seek;
                Some(((x(heat.disks), y(log_seconds(heat, result))), extrapolated))
            })
            .collect();
        group.append(curve(&marks, colour(series, one.0), one.1));
    }
    group
}

/// A line through marks, which are hollow where they are extrapolated.
fn curve(marks: &[(Point, bool)], colour: &str, threads: usize) -> Group {
    let path = line(marks.iter().map(|mark| mark.0), "", 2.0).set("fill", "none");
    let path = if threads > 1 {
        path.set("stroke-dasharray", format!("{} 4", 14 / threads.min(7)))
    } else {
        path
    };
    marks.iter().fold(Group::new().set("stroke", colour).add(path), |group, &(centre, hollow)| {
        let mark = Circle::new().set("r", 3.5).set("stroke-width", 1.5);
        group.add(at(centre).add(if hollow {
            mark.set("class", "panel")
        } else {
            mark.set("fill", colour)
        }))
    })
}

fn legend(series: &[(&str, usize)], width: f64) -> Group {
    let note = "Hollow marks are extrapolated from a window of the moves.";
    let below = (series.len().div_ceil(4) as f64 + 0.5) * LEGEND_ROW;
    let mut group = Group::new().add(text((width / 2.0, below), 12.0, note).set("class", "muted"));
    for (index, &one) in series.iter().enumerate() {
        let (x, y) =
            ((index % 4) as f64 * width / 4.0 + 12.0, ((index / 4) as f64 + 0.5) * LEGEND_ROW);
        group.append(curve(
            &[((x, y), false), ((x + 34.0, y), false)],
            colour(series, one.0),
            one.1,
        ));
        group.append(
            fitted((x + 44.0, y), 13.0, width / 4.0 - 56.0, &label(one))
                .set("text-anchor", "start"),
        );
    }
    group
}
