//! Every other file in this folder must be a `mod` here, or it is silently ignored.

mod game;
mod pictures;
mod pty;
mod solve;
mod support;
mod teach;
mod verify;
