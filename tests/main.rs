//! Every other file in this folder must be a `mod` here, or it is silently ignored.

mod game;
mod solve;
mod support;
mod teach;
mod verify;
