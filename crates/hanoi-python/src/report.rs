//! `hanoi.Report`: the JSON of `hanoi verify`, as attributes.

use std::io::{self, Read};

use hanoi_notation::Verifier;
use hanoi_solvers::Plan;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use serde::Deserialize;

use crate::interrupt::{GoOn, interruptible};
use crate::{error::bad_input, int::Int};

/// The verdict on a list of moves, from `Puzzle.verify`. The attributes are the keys of
/// `hanoi verify -f jsonl`, and `str()` is the report for people.
#[pyclass(name = "Report", module = "hanoi", frozen, eq, hash)]
#[derive(Deserialize, PartialEq, Eq, Hash)]
pub struct PyReport {
    /// "optimal", "solved", "wrong-peg", "unfinished", "illegal" or "unreadable".
    #[pyo3(get)]
    verdict: String,
    /// How many moves come before the first illegal one.
    #[pyo3(get)]
    legal_moves: Option<Int>,
    /// The length of the shortest solution.
    #[pyo3(get)]
    shortest: Option<Int>,
    /// The fewest moves from where the legal ones lead to the goal, if that is known.
    #[pyo3(get)]
    remaining: Option<Int>,
    /// The number of the first move that did not bring the goal closer.
    #[pyo3(get)]
    first_wasted: Option<Int>,
    /// Where the legal moves lead.
    #[pyo3(get)]
    stacks: Option<Vec<Vec<u32>>>,
    /// For an illegal or unreadable list, a dict of the `move`, the `line` and the `reason`.
    #[pyo3(get)]
    error: Option<ErrorDict>,
    /// How the list spells a move.
    #[pyo3(get)]
    read_as: Option<String>,
    /// How many lines are no part of the list.
    #[pyo3(get)]
    skipped_lines: u64,
    /// The likely mistake, in a sentence.
    #[pyo3(get)]
    hint: Option<String>,
    /// What it was made from: the JSON, and the text for people.
    #[serde(skip)]
    source: (String, String),
}

#[derive(Clone, Deserialize, IntoPyObject, PartialEq, Eq, Hash)]
struct ErrorDict {
    #[pyo3(item("move"))]
    r#move: Option<Int>,
    line: Option<u64>,
    reason: String,
}

#[pymethods]
impl PyReport {
    /// It is for `pickle`.
    #[staticmethod]
    fn _restore(json: String, text: String) -> PyResult<Self> {
        let report = serde_json::from_str(&json).map_err(bad_input)?;
        Ok(Self { source: (json, text), ..report })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, String))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, self.source.clone()))
    }

    fn __str__(&self) -> &str {
        self.source.1.trim_end()
    }

    fn __repr__(&self) -> String {
        format!("<Report {}>", self.source.1.lines().next().unwrap_or_default())
    }
}

pub fn judge(plan: &Plan, text: &Bound<PyAny>, strict: bool) -> PyResult<PyReport> {
    let decoded;
    let bytes = match text.cast::<PyBytes>() {
        Ok(bytes) => bytes.as_bytes(),
        Err(_) => {
            // A model's output may hold half of a surrogate pair.
            decoded = text.cast::<PyString>()?.to_string_lossy();
            decoded.as_bytes()
        }
    };
    let (json, text) = interruptible(text.py(), |go_on| {
        let judgement = Verifier::new(plan).strict(strict).verify(UntilStopped(bytes, go_on))?;
        io::Result::Ok((serde_json::to_string(&judgement)?, judgement.to_string()))
    })??;
    PyReport::_restore(json, text)
}

struct UntilStopped<'a, 'b>(&'a [u8], &'a mut GoOn<'b>);

impl Read for UntilStopped<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1().is_continue() { self.0.read(buffer) } else { Ok(0) }
    }
}
