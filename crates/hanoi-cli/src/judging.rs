//! Which files `verify` judges, and how it reads each.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hanoi_notation::{Judgement, Verifier};
use hanoi_solvers::Verdict;
use walkdir::WalkDir;

use crate::output;

pub const STDIN: &str = "-";
/// So much of a list is looked at for an illegal move before a search begins.
const FIRST_LOOK: u64 = 8 << 20;

/// The paths, with the files under each folder in its place. What cannot be opened is kept, to be reported.
/// An earlier report is not judged, so that a run can be repeated, and nothing else may be replaced.
pub fn files_in(paths: &[PathBuf], report: Option<&Path>) -> Result<Vec<PathBuf>> {
    let report = report.and_then(|report| report.canonicalize().ok());
    let is_report = |path: &Path| report.is_some() && path.canonicalize().ok() == report;
    let mut files = Vec::from_iter(paths.is_empty().then(|| STDIN.into()));
    for path in paths {
        if !path.is_dir() {
            ensure!(!is_report(path), "-o would replace {}, which is to be judged", path.display());
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        let walk =
            WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            match entry {
                Ok(entry) if is_report(entry.path()) => ensure!(
                    was_report(entry.path()),
                    "-o would replace {}, which is no earlier report",
                    entry.path().display()
                ),
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Err(error) if error.loop_ancestor().is_none() => {
                    files.extend(error.path().map(Path::to_owned))
                }
                _ => {}
            }
        }
        ensure!(files.len() > before, "there are no files in {}", path.display());
    }
    Ok(files)
}

/// Whether a file begins as a report of `verify` does, or is empty.
fn was_report(path: &Path) -> bool {
    let mut head = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok();
    let head = String::from_utf8_lossy(&head);
    let line = head.trim_start_matches(['\u{feff}', '[']).lines().next().unwrap_or_default();
    let verdicts = ["optimal", "solved", "wrong-peg", "unfinished", "illegal", "unreadable"];
    let is_row = |verdict: &&str| {
        line.contains(&format!("  {verdict:10}  ")) || line.starts_with(&format!("{verdict}: "))
    };
    let is_data = line.starts_with("file,verdict,")
        || (line.starts_with("{\"file\":") && line.contains(",\"verdict\":"));
    is_read && (head.is_empty() || is_data || verdicts.iter().any(is_row))
}

/// Judges a file. With `rules_alone`, an illegal list is reported without asking for the full verifier.
pub fn judge<'a>(
    path: &Path,
    rules_alone: Option<&Verifier>,
    verifier: impl FnOnce() -> Result<&'a Verifier>,
) -> Result<Judgement> {
    let mut input: Box<dyn Read> = match File::open(path) {
        _ if path == Path::new(STDIN) => Box::new(io::stdin().lock()),
        Ok(file) => Box::new(file),
        Err(error) => return Ok(Judgement::unreadable(format!("cannot open it: {error}"))),
    };
    if path == Path::new(STDIN) && io::stdin().is_terminal() {
        output::note("reading moves from standard input; end them with Ctrl-D");
    }
    let (mut head, failed) =
        (Vec::new(), |error: io::Error| Judgement::unreadable(error.to_string()));
    if let Some(rules) = rules_alone {
        match input.by_ref().take(FIRST_LOOK).read_to_end(&mut head) {
            Err(error) => return Ok(failed(error)),
            Ok(length) if length as u64 == FIRST_LOOK => {}
            Ok(_) => match rules.verify(&head[..])? {
                judgement if judgement.verdict() == Some(Verdict::Illegal) => return Ok(judgement),
                _ => input = Box::new(io::empty()),
            },
        }
    }
    Ok(verifier()?.verify(head.as_slice().chain(input)).unwrap_or_else(failed))
}
