//! On a microcontroller, links with the runtime's script and the firmware's memory map.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-link-arg=-Tlink.x");
    }
}
