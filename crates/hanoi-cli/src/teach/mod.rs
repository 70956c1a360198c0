//! The teaching views: text, pictures and the lesson page.
