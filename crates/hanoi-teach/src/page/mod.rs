//! The lesson page: one HTML file that works offline. All that it shows is computed here, and its script
//! only turns from one frame to the next.

mod frames;

use hanoi_notation::human::{Amount, counted};
use hanoi_solvers::BigUint;
use hanoi_solvers::internal::Choice;
use svg::node::Text;
use svg::node::element::SVG;

use crate::error::TeachError;
use crate::lesson::Lesson;
use crate::picture::board::Board;
use crate::picture::canvas::{self, Figure, dot, tenths};
use crate::picture::{graph, tree};

/// With these, the page has 1,024 frames and stays under 2 MB.
const MAX_DISKS: u32 = 10;

/// The page for these formulations, open at the position after `first` moves.
pub fn page(lesson: &Lesson, choices: &[Choice], first: u64) -> Result<String, TeachError> {
    let disks = lesson.transfer.disks();
    if !(1..=MAX_DISKS).contains(&disks) {
        return Err(TeachError::PageDisks { disks, most: MAX_DISKS });
    }
    let board = Board::new(disks, &lesson.names);
    let positions = (0..=lesson.transfer.length()).map(|moves| lesson.plan.position_after(moves));
    let positions = positions.collect::<Result<Vec<_>, _>>()?;

    let body = (1..=disks).fold(board.empty(), |body, disk| body.add(board.disk(disk)));
    let towers = Figure { body, width: board.width(), height: board.height() };
    let mut graph = graph::figure(lesson.plan.puzzle(), &lesson.names, &positions, 1.8);
    let ring = if disks <= 3 { 46.0 } else { 30.0 };
    graph.body = graph.body.add(dot((0.0, 0.0), ring).set("id", "here"));

    // Narrow, so that the calls can be read in a corner of the screen.
    let tree_width = match disks {
        ..=3 => 460.0,
        4..=6 => 600.0,
        _ => 720.0,
    };

    let data = frames::data(lesson, choices, &board, &positions, first)?;
    let words = |words: &str| Text::new(words).to_string();
    Ok(fill(include_str!("page.html"), |name| match name {
        "subject" => words(&lesson.subject()),
        "moves" => counted(lesson.transfer.length(), "move"),
        "monks" => Amount::from(&BigUint::from(u64::MAX)).duration(),
        "style" => [canvas::STYLE, include_str!("page.css")].concat(),
        "towers" => inline(&towers, "The towers"),
        "tree" => inline(&tree::figure(lesson, tree_width), "The tree of calls"),
        "graph" => inline(&graph, "The graph of all positions"),
        "detail" if disks > graph::MAX_DISKS => "(finest triangles left out)".into(),
        "detail" => String::new(),
        // Only a `<` could end the script element that holds the JSON.
        "data" => data.to_string().replace('<', "\\u003c"),
        "script" => include_str!("page.js").into(),
        _ => unreachable!("page.html has no {name}"),
    }))
}

/// Replaces each `{{name}}` in one pass, so that a label which looks like one stays text.
fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let part = |part: &str| match part.split_once("}}") {
        Some((name, rest)) => value(name) + rest,
        None => part.into(),
    };
    template.split("{{").map(part).collect()
}

fn inline(figure: &Figure, description: &str) -> String {
    let frame = (0, 0, tenths(figure.width), tenths(figure.height));
    let picture = SVG::new().set("class", "picture").set("viewBox", frame);
    picture.set("role", "img").set("aria-label", description).add(figure.body.clone()).to_string()
}
