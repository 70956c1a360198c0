//! Pictures, as SVG.

pub mod canvas;
