//! The teaching views: text, pictures and the lesson page.

pub mod json;
pub mod model;
pub mod text;
