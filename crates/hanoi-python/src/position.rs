//! `hanoi.Position`.

use hanoi_solvers::{Names, Position};
use pyo3::{prelude::*, types::PyTuple};

use crate::error::bad_input;
use crate::{end::Given, int::Int};

/// Where the disks are: a peg for each, largest first, as in "ABB", or the stacks, bottom first, as in
/// [[3], [2, 1], []]. `str()` gives the letters, and a notebook shows a picture.
#[pyclass(name = "Position", module = "hanoi", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition {
    pub position: Position,
    pub pegs: usize,
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (position, pegs=None))]
    fn new(position: Given, pegs: Option<Int>) -> PyResult<Self> {
        let names = Given::names(pegs, [Some(&position)])?;
        let Given::Text(text) = position else {
            return Err(bad_input("a peg's index is no position: give letters or stacks"));
        };
        let position = names.parse_position(&text).map_err(bad_input)?;
        Ok(Self { position, pegs: names.labels().len() })
    }

    /// The disks on each peg, bottom first.
    #[getter]
    fn stacks(&self) -> Vec<Vec<u32>> {
        self.position.stacks(self.pegs)
    }

    fn __str__(&self) -> String {
        self.position.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position({:?})", self.stacks())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.stacks(),)).into_pyobject(py)
    }

    /// The picture as SVG, for up to 64 disks.
    fn _repr_svg_(&self) -> Option<String> {
        hanoi_teach::position_svg(&self.position, &Names::letters(self.pegs).ok()?).ok()
    }
}
