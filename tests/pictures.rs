//! `hanoi draw` and the lesson page.
