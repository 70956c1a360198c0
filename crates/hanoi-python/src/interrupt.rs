//! Long work, which lets other threads run and stops at Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// A look at the signals takes the GIL, which another thread may keep for milliseconds.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Says whether to go on. It must be asked on the thread that Python called us on.
pub type GoOn<'a> = dyn FnMut() -> ControlFlow<()> + 'a;

/// Runs `work` without the GIL. Once it has been told to stop, its result is dropped for the exception.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&mut GoOn) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (mut last_look, mut signals) = (Instant::now(), Ok(()));
        let result = work(&mut || {
            if signals.is_ok() && last_look.elapsed() >= BETWEEN_LOOKS {
                (signals, last_look) = (Python::attach(|py| py.check_signals()), Instant::now());
            }
            if signals.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signals.map(|()| result)
    })
}

/// Runs one step of work on so many disks. With few, it is over sooner than the GIL could change hands.
pub fn step<T: Send>(py: Python, disks: u32, work: impl FnOnce() -> T + Send) -> T {
    if disks <= 1000 { work() } else { py.detach(work) }
}
