//! Moves as named tuples, and the iterator over them.

use hanoi_solvers::{BigUint, Move, Moves};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::int::Int;

pub fn named_tuple(py: Python, step: Move) -> PyResult<Bound<PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    // The class's own constructor is written in Python, and takes twice as long as the tuple's.
    let new =
        NEW.get_or_try_init(py, || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind))?;
    let fields = (step.disk(), step.from().index(), step.to().index());
    new.bind(py).call1((CLASS.import(py, "hanoi", "Move")?, fields))
}

/// An iterator over a range of a solution. Its memory does not grow with the range.
#[pyclass(name = "Moves", module = "hanoi._native")]
pub struct PyMoves {
    pub solution: Py<PyAny>,
    pub moves: Moves,
    /// The number of the last move.
    pub last: BigUint,
}

#[pymethods]
impl PyMoves {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        // `list(moves)` runs no Python code that would notice Ctrl-C.
        py.check_signals()?;
        self.moves.next().map(|step| named_tuple(py, step)).transpose()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<Moves of {}>", self.solution.bind(py).getattr("puzzle")?.repr()?))
    }

    fn __reduce__(&self, py: Python) -> PyResult<(Py<PyAny>, (Int, Int))> {
        let count = self.moves.remaining();
        let first = &self.last + 1u8 - &count;
        Ok((self.solution.getattr(py, "moves")?, (first.into(), count.into())))
    }
}
