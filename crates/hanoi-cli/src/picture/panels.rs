//! Several boards in one picture, each with a caption.

use svg::node::element::Group;

use super::board::Board;
use super::canvas::{Figure, at, fitted, rectangle};

const GAP: f64 = 28.0;
const CAPTION: f64 = 120.0;

pub struct Panel {
    pub heading: String,
    /// The heading's colour, as a class.
    pub tone: &'static str,
    pub remark: String,
    pub board: Group,
}

/// The panels in rows, to be read like text.
pub fn grid(board: &Board, panels: Vec<Panel>, columns: usize) -> Figure {
    let (width, height) = (board.width() + 2.0 * GAP, CAPTION + board.height() + GAP / 2.0);
    let rows = panels.len().div_ceil(columns);
    let body = panels.into_iter().enumerate().fold(Group::new(), |body, (index, panel)| {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        let caption = |y, size, words| fitted((width / 2.0, y), size, board.width(), words);
        let heading = caption(44.0, 36.0, &panel.heading).set("font-weight", 700);
        body.add(
            at((column * (width + GAP), row * (height + GAP)))
                .add(rectangle((0.0, 0.0), width, height).set("rx", 20).set("class", "panel"))
                .add(heading.set("class", panel.tone))
                .add(caption(90.0, 29.0, &panel.remark).set("class", "muted"))
                .add(at((GAP, CAPTION)).add(panel.board)),
        )
    });
    let span = |count: usize, each: f64| count as f64 * (each + GAP) - GAP;
    Figure { body, width: span(columns, width), height: span(rows, height) }
}
