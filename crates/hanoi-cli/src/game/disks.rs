//! Where the disks are, and which one is in the air.
//!
//! A move counts at once, and its flight only follows. So no key ever has to wait for an animation.

use std::time::Duration;

use hanoi_solvers::{Move, Peg, Position};

pub struct Disks {
    position: Position,
    flight: Option<Flight>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    /// On top of the peg's other disks.
    On(Peg),
    Above(Peg),
}

#[derive(Clone, Copy)]
pub struct Flight {
    pub disk: u32,
    pub from: Spot,
    pub to: Spot,
    duration: Duration,
    elapsed: Duration,
}

impl Flight {
    /// From 0 to 1.
    pub fn progress(self) -> f32 {
        if self.is_over() { 1.0 } else { self.elapsed.div_duration_f32(self.duration) }
    }

    fn is_over(self) -> bool {
        self.elapsed >= self.duration
    }
}

impl Disks {
    pub fn new(position: Position) -> Self {
        Self { position, flight: None }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The disk that is on its way, or is held above a peg.
    pub fn flight(&self) -> Option<Flight> {
        self.flight.filter(|flight| !flight.is_over() || matches!(flight.to, Spot::Above(_)))
    }

    /// The disk that is held, and the peg that it was lifted from.
    pub fn held(&self) -> Option<(u32, Peg)> {
        let flight = self.flight.filter(|flight| matches!(flight.to, Spot::Above(_)))?;
        Some((flight.disk, self.position.peg_of(flight.disk)))
    }

    pub fn is_moving(&self) -> bool {
        self.flight.is_some_and(|flight| !flight.is_over())
    }

    pub fn make(&mut self, step: Move, duration: Duration) {
        self.fly(step.disk(), Spot::On(step.to()), duration);
        self.position.apply(step);
    }

    /// Sends a disk off from where it rests or is held. Any other flight ends at once.
    pub fn fly(&mut self, disk: u32, to: Spot, duration: Duration) {
        let from = match self.flight {
            Some(flight) if flight.disk == disk => flight.to,
            _ => Spot::On(self.position.peg_of(disk)),
        };
        if from != to {
            self.flight = Some(Flight { disk, from, to, duration, elapsed: Duration::ZERO });
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        if let Some(flight) = &mut self.flight {
            flight.elapsed += elapsed;
        }
    }
}
