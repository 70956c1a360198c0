//! Names the Linux-only configuration.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(linux)");
    let on_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if on_linux && env::var_os("CARGO_FEATURE_LINUX").is_some() {
        println!("cargo::rustc-cfg=linux");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
