//! Which files and folders are graded.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::gradebook;
use crate::output::target::folder_of;

/// Folders that Python and macOS leave among the students' own.
const LITTER: [&str; 2] = ["__pycache__", "__MACOSX"];

/// The paths, with each folder's entries in its place. An earlier report among them is left out, so that a
/// run can be repeated. A report that would replace anything else there is refused.
pub fn find(paths: &[PathBuf], report: Option<&Path>) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        let cannot_read = || format!("cannot read {}", path.display());
        if !fs::metadata(path).with_context(cannot_read)?.is_dir() {
            found.push(path.clone());
            continue;
        }
        let entries = entries(path).with_context(cannot_read)?;
        ensure!(!entries.is_empty(), "there are no submissions in {}", path.display());
        found.extend(entries);
    }
    let Some(report) = report else { return Ok(found) };
    let name = report.display();
    ensure!(folder_of(report).is_dir(), "cannot write {name}: its folder does not exist");
    if let Ok(real) = report.canonicalize() {
        let holds_it =
            |path: &PathBuf| path.canonicalize().is_ok_and(|path| real.starts_with(path));
        ensure!(
            !found.iter().any(holds_it) || is_gradebook(report),
            "-o would replace {name}, which was handed in"
        );
        found.retain(|path| path.canonicalize().ok().as_ref() != Some(&real));
    }
    ensure!(!found.is_empty(), "there are no submissions but the report itself");
    Ok(found)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".")
            && !LITTER.iter().any(|&litter| name == litter)
        {
            entries.push(folder.join(name));
        }
    }
    entries.sort();
    Ok(entries)
}

fn is_gradebook(path: &Path) -> bool {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok()
        && gradebook::begins(&String::from_utf8_lossy(&head))
}

/// The path as a command should get it: `-x.py` would be an option, and a bare `a.out` not found.
pub fn for_command(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}
