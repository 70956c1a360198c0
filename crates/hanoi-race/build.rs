//! Records the compiler, which every report names.

use std::{env, process::Command};

fn main() {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(rustc).arg("--version").output().map(|output| output.stdout);
    let version = String::from_utf8(version.unwrap_or_default()).unwrap_or_default();
    println!("cargo::rustc-env=HANOI_COMPILER={}", version.split(" (").next().unwrap_or("").trim());
    println!("cargo::rerun-if-changed=build.rs");
}
