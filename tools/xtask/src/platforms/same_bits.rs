//! The same scenes on every platform. No hash is stored: each is compared with this computer's.

use super::image::Image;
use super::table::{Table, Verdict};
use super::tools::{self, AARCH64, Build, Need, PROCESSORS, WASM};
use crate::Result;
use std::path::Path;
use std::process::Command;
use std::thread;

pub const NEEDS: &[Need] = &[
    Need::Target(tools::CORTEX_M4F),
    Need::Target(tools::CORTEX_M0),
    Need::Target(tools::RV32IMC),
    Need::Target(AARCH64),
    Need::Target(WASM),
    Need::Program("aarch64-linux-gnu-gcc", "Debian's gcc-aarch64-linux-gnu"),
    Need::Program("qemu-aarch64", "Debian's qemu-user"),
    tools::QEMU_ARM,
    tools::QEMU_RISCV,
    tools::NODE,
    tools::WASM_OPT,
];

const PROGRAM: &str = "same-bits";

/// Features of glam that change its maths or its layouts, and that any other crate may turn on.
const GLAM_FEATURES: [&str; 3] = ["std", "cuda", "scalar-math"];

const RUN_WASM: &str = "
    const text = [], console = { put: (byte) => text.push(byte) };
    const module = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
    new WebAssembly.Instance(module, { console }).exports.main();
    process.stdout.write(Buffer.from(text));";

pub fn check(table: &mut Table) -> Result {
    // The microcontrollers have a profile of their own, so their builds wait for no other.
    let run_on = |target| Build::release(PROGRAM, target).run(PROGRAM);
    thread::scope(|scope| {
        let bare = scope.spawn(|| {
            PROCESSORS.map(|(name, target)| (name, run_on(target).map_err(|why| why.to_string())))
        });
        let reference = check_hosted(table)?;
        for (processor, run) in bare.join().map_err(|_| "a thread panicked")? {
            compare(table, &reference, processor, &run?.1, &[1]);
        }
        Ok(())
    })
}

/// Returns what this computer printed in release.
fn check_hosted(table: &mut Table) -> Result<String> {
    let host = tools::ask_rustc("host-tuple")?;
    let desktop = |target| Build { profile: "desktop", ..Build::release(PROGRAM, target) };
    let debug = Build { profile: "dev", ..desktop(&host) };

    let (_, first) = desktop(&host).run(PROGRAM)?;
    let (name, widths) = (std::env::consts::ARCH, host_widths());
    compare(table, &first, &format!("{name} release"), &first, widths);
    compare(table, &first, &format!("{name} debug"), &debug.run(PROGRAM)?.1, widths);
    for feature in GLAM_FEATURES {
        let build = Build { options: &["--features", &format!("glam-{feature}")], ..debug };
        compare(table, &first, &format!("{name} glam/{feature}"), &build.run(PROGRAM)?.1, widths);
    }

    let flags = "-Clinker=aarch64-linux-gnu-gcc -Ctarget-feature=+crt-static";
    let path = Build { flags, ..desktop(AARCH64) }.compile(PROGRAM)?;
    compare(
        table,
        &first,
        "aarch64",
        &tools::output(Command::new("qemu-aarch64").arg(&path))?,
        &[1, 4],
    );
    judge_simd(table, "aarch64", neon_products(&path)?);

    let node = |path: &Path| tools::output(Command::new("node").args(["-e", RUN_WASM]).arg(path));
    compare(table, &first, "wasm", &node(&desktop(WASM).compile(PROGRAM)?)?, &[1]);
    let path = Build { flags: "-Ctarget-feature=+simd128", ..desktop(WASM) }.compile(PROGRAM)?;
    compare(table, &first, "wasm simd128", &node(&path)?, &[1, 4]);
    judge_simd(table, "wasm simd128", wasm_products(&path)?);
    Ok(first)
}

/// Compares what was printed for each width with the reference's hashes for one lane.
fn compare(table: &mut Table, reference: &str, platform: &str, printed: &str, widths: &[u8]) {
    let reference = hashes(reference, 1);
    let verdict = widths.iter().try_for_each(|&lanes| agree(&reference, printed, lanes));
    let found = hashes(printed, widths[widths.len() - 1]);
    let what = format!("same bits in {} scenes, lanes {widths:?}", found.len());
    table.verdict(platform, &what, &digest(&found), verdict);
}

fn host_widths() -> &'static [u8] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return &[1, 4, 8];
    }
    &[1, 4]
}

/// Each scene and its hash, from the lines `LANES SCENE HASH`.
fn hashes(printed: &str, lanes: u8) -> Vec<(&str, &str)> {
    let start = format!("{lanes} ");
    printed.lines().filter_map(|line| line.strip_prefix(&start)?.split_once(' ')).collect()
}

/// All the hashes as one, for the eye.
fn digest(hashes: &[(&str, &str)]) -> String {
    let numbers = hashes.iter().filter_map(|(_, hash)| u64::from_str_radix(hash, 16).ok());
    format!("{:016x}", numbers.fold(0, u64::wrapping_add))
}

fn agree(reference: &[(&str, &str)], printed: &str, lanes: u8) -> Verdict {
    let found = hashes(printed, lanes);
    if found.is_empty() || found.len() != reference.len() {
        return Err(format!("{} of {} scenes ran on {lanes} lanes", found.len(), reference.len()));
    }
    let faults = found.iter().zip(reference).filter_map(|(&(scene, hash), &expected)| {
        if hash.starts_with("failed") {
            return Some(format!("{scene} {hash}"));
        }
        ((scene, hash) != expected).then(|| format!("{scene} is {hash}, not {}", expected.1))
    });
    match faults.collect::<Vec<_>>().join("; ") {
        faults if faults.is_empty() => Ok(()),
        faults => Err(format!("on {lanes} lanes, {faults}")),
    }
}

/// The solver's sweeps on four lanes. A count over the whole program would prove nothing, since
/// the compiler vectorises a little here and there by itself.
fn is_wide_sweep(name: &str) -> bool {
    ["BatchWork", "sweep", "Four"].iter().all(|word| name.contains(word))
}

fn judge_simd(table: &mut Table, platform: &str, [wide, scalar]: [usize; 2]) {
    let verdict = if wide > 10 * scalar { Ok(()) } else { Err("the sweep is not SIMD".into()) };
    let what = "multiplies in the sweep: SIMD / scalar";
    table.verdict(platform, what, &format!("{wide} / {scalar}"), verdict);
}

/// Counts `fmul v.4s` and `fmul s`.
fn neon_products(path: &Path) -> Result<[usize; 2]> {
    /// An instruction without its three registers.
    const OPCODE: u32 = 0xffe0_fc00;
    let image = Image::read(path)?;
    let sweeps = image.symbols.iter().filter(|symbol| is_wide_sweep(&symbol.name));
    let words = sweeps.flat_map(|symbol| symbol.bytes.as_chunks().0);
    let opcodes = words.map(|&word| u32::from_le_bytes(word) & OPCODE);
    Ok([0x6e20_dc00, 0x1e20_0800].map(|fmul| opcodes.clone().filter(|&code| code == fmul).count()))
}

/// Counts `f32x4.mul` and `f32.mul`.
fn wasm_products(path: &Path) -> Result<[usize; 2]> {
    let mut disassemble = Command::new("wasm-opt");
    let text = tools::output(disassemble.args(["--all-features", "--quiet", "--print"]).arg(path))?;
    let functions = text.split("\n (func ");
    let sweeps = functions.filter(|function| function.lines().next().is_some_and(is_wide_sweep));
    let sweeps: String = sweeps.collect();
    Ok(["f32x4.mul", "f32.mul"].map(|product| sweeps.matches(product).count()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_different_missing_or_failed_scene_is_a_fault() {
        let printed = "1 a 01\n1 b 02\n4 a 01\n4 b 03\n8 a 01\n";
        let reference = hashes(printed, 1);
        assert!(agree(&reference, printed, 1).is_ok());
        assert!(agree(&reference, printed, 4).is_err());
        assert!(agree(&reference, printed, 8).is_err());
        let failed = "1 a failed: it fell\n";
        assert!(agree(&hashes(failed, 1), failed, 1).is_err());
        assert!(agree(&[], "", 1).is_err());
    }
}
