//! Tests of `teach`.
