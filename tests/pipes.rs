//! The fast way into a pipe must give the plain way's bytes, however the reader behaves.

use std::io::Read;
use std::process::{Child, Stdio};

use crate::support::{bytes, command, words};

fn into_pipe(line: &str) -> Child {
    command(&words(line)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn plainly(line: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(command(&words(line)).stdout(file.reopen().unwrap()).status().unwrap().success());
    std::fs::read(file).unwrap()
}

#[test]
fn a_pipe_gets_the_same_bytes_as_a_file() {
    for line in [
        "solve 64 --first-move 2^63-123457 --count 4e5",
        "solve 20 -f binary",
        "solve 18 -f jsonl",
        "solve 18 -f json --from B --to A",
        "solve 18 --from random --to random --seed 5 --labels left,é,R",
        "solve 100 --rule cyclic --first-move 1e30 --count 3e5 -f judge",
        "solve 11 --rule adjacent",
        &format!("solve 12 --template {}{{to}}", "long".repeat(200)),
    ] {
        // The recursion renders move by move, but has nothing to compute under the other rules.
        let expected = if line.contains("--rule") {
            plainly(line)
        } else {
            plainly(&format!("{line} -s recursive"))
        };
        assert!(bytes(&words(line)) == expected && plainly(line) == expected, "{line}");
    }
}

/// Spliced pages are only borrowed, so they show any later write to them, even after the writer has gone.
#[cfg(target_os = "linux")]
#[test]
fn a_slow_reader_may_splice_the_pages_onward() {
    splice_onward("solve 64 --first-move 1e15 --count 2e5");
    splice_onward("solve 64 --count 2e5 -f numbered");
}

#[cfg(target_os = "linux")]
fn splice_onward(line: &str) {
    use rustix::pipe::{SpliceFlags, splice};

    let mut child = into_pipe(line);
    let (source, mut held) = (child.stdout.take().unwrap(), Vec::new());
    loop {
        let (reader, writer) = std::io::pipe().unwrap();
        if splice(&source, None, &writer, None, 1 << 16, SpliceFlags::empty()).unwrap() == 0 {
            break;
        }
        held.push(reader);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success());
    let mut output = Vec::new();
    held.iter_mut().for_each(|reader| _ = reader.read_to_end(&mut output).unwrap());
    assert!(output == plainly(&format!("{line} -s recursive")));
}

#[test]
fn a_reader_that_leaves_ends_the_run_silently() {
    for line in [
        "solve 64",
        "solve 64 -f numbered -s stack -j 3",
        "solve 5000 --pegs 5",
        "solve 64 --towers each",
    ] {
        let mut child = into_pipe(line);
        child.stdout.take().unwrap().read_exact(&mut vec![0; 1 << 20]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for line in ["solve 3", "solve 64", "solve 64 -f csv -j 2", "count 3", "solve 3 -o /dev/full"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = command(&words(line)).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("No space left"), "{line}");
    }
}
