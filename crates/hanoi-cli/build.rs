//! Records what `hanoi compare` reports about the build, and names the Linux-only configuration.

use std::{env, process::Command};

fn main() {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(rustc).arg("--version").output().map(|output| output.stdout);
    let version = String::from_utf8(version.unwrap_or_default()).unwrap_or_default();
    println!("cargo::rustc-env=HANOI_COMPILER={}", version.split(" (").next().unwrap_or("").trim());

    println!("cargo::rustc-check-cfg=cfg(linux)");
    let on_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if on_linux && env::var_os("CARGO_FEATURE_LINUX").is_some() {
        println!("cargo::rustc-cfg=linux");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
