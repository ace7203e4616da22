//! The firmware's sizes and instruction counts, and what is linked into it.

use super::image::Image;
use super::table::{Table, Verdict, grouped};
use super::tools::{self, Build, CORTEX_M0, CORTEX_M4F, Need, PROCESSORS, RV32IMC};
use super::toy;
use crate::Result;

pub const NEEDS: &[Need] = &[
    Need::Target(CORTEX_M4F),
    Need::Target(CORTEX_M0),
    Need::Target(RV32IMC),
    tools::QEMU_ARM,
    tools::QEMU_RISCV,
];

const KB: u64 = 1024;

/// The most flash, RAM and instructions a step that a program may take.
type Limits = [Option<u64>; 3];

/// On Cortex-M4F, in 2D and in 3D.
const LIMITS: [[u64; 3]; 2] = [[115 * KB, 46 * KB, 370_000], [159 * KB, 73 * KB, 1_000_000]];

/// The same for the flash of a pipeline with no features.
const LEAN_FLASH: [u64; 2] = [60 * KB, 93 * KB];

pub fn check(table: &mut Table) -> Result {
    for (processor, target) in PROCESSORS {
        for (axes, limits) in (2..).zip(LIMITS) {
            let limits = if target == CORTEX_M4F { limits.map(Some) } else { [None; 3] };
            measure(table, &format!("{processor} {axes}D"), target, axes, limits)?;
        }
    }

    for axes in 2..=3 {
        measure_lean(table, axes)?;
    }

    table.verdict(
        "Cortex-M4F",
        "no code for saving or for unused shapes",
        "",
        links_only_what_it_uses()?,
    );

    let (_, printed) = build(CORTEX_M4F).run("capacities")?;
    for (name, what) in [
        ("empty", "bytes with no capacity"),
        ("body", "bytes a body, with one shape"),
        ("shape", "bytes a further shape"),
        ("pair", "bytes a pair"),
        ("event", "bytes an event"),
    ] {
        let [plane, space] = ["2D", "3D"].map(|axes| figure(&printed, &format!("{axes}-{name}")));
        let both = format!("{} / {}", grouped(plane?), grouped(space?));
        table.note("32-bit 2D / 3D", what, &both);
    }
    for (axes, limit) in [("2D", 1_039), ("3D", 2_335)] {
        let bytes = figure(&printed, &format!("{axes}-joint"))?;
        table.figure(&format!("32-bit {axes}"), "bytes a joint", bytes, Some(limit));
    }

    let (path, frames) = toy::play()?;
    let image = Image::read(&path)?;
    table.figure("Cortex-M4F toy", "flash, bytes", image.flash, None);
    let verdict = toy::topples(&frames).and(links_nothing_unwanted(&image, 2));
    table.verdict("Cortex-M4F toy", "topples; no f64, float text or 3D", "", verdict);
    Ok(())
}

pub fn build(target: &str) -> Build<'_> {
    Build { options: &["--no-default-features"], ..Build::release("firmware", target) }
}

fn measure(table: &mut Table, name: &str, target: &str, axes: u8, limits: Limits) -> Result {
    let (path, printed) = build(target).run(&format!("stacks{axes}"))?;
    let (image, stack) = (Image::read(&path)?, figure(&printed, "stack")?);
    table.figure(name, "flash, bytes", image.flash, limits[0]);
    let what = format!("RAM, bytes, with {} of stack", grouped(stack));
    table.figure(name, &what, image.statics + stack, limits[1]);
    table.figure(name, "instructions a step", figure(&printed, "instructions")?, limits[2]);

    let verdict = world_stays_put(&image, stack).and(links_nothing_unwanted(&image, axes));
    let what = if axes == 2 { "no f64, float text or 3D" } else { "no f64 or float text" };
    table.verdict(name, &format!("world in .bss; {what}"), "", verdict);
    Ok(())
}

/// The same scene on a pipeline that leaves every feature out.
fn measure_lean(table: &mut Table, axes: u8) -> Result {
    let name = format!("Cortex-M4F {axes}D, lean");
    let (full, _) = build(CORTEX_M4F).run(&format!("stacks{axes}"))?;
    let (lean, printed) = build(CORTEX_M4F).run(&format!("lean{axes}"))?;
    let (full, lean) = (Image::read(&full)?, Image::read(&lean)?);
    let stack = figure(&printed, "stack")?;
    table.figure(&name, "flash, bytes", lean.flash, Some(LEAN_FLASH[usize::from(axes - 2)]));
    let what = format!("RAM, bytes, with {} of stack", grouped(stack));
    table.figure(&name, &what, lean.statics + stack, None);
    table.figure(&name, "instructions a step", figure(&printed, "instructions")?, None);

    let is_feature = |symbol: &str| {
        let modules = ["mortar", "sticking", "resting_loads", "refinement", "impacts"];
        modules.iter().any(|module| symbol.contains(&format!("features::{module}::")))
            || ["seams", "obstacles"]
                .iter()
                .any(|module| symbol.contains(&format!("collide::{module}")))
    };
    let verdict = match (full.find(is_feature), lean.find(is_feature)) {
        (None, _) => Err("no symbol of the full program is recognised as a feature".into()),
        (_, Some(symbol)) => Err(format!("{} is linked", symbol.name)),
        _ => world_stays_put(&lean, stack),
    };
    table.verdict(&name, "world in .bss; no feature's code", "", verdict);
    Ok(())
}

/// Compares the programs of boxes with one that has every shape, and saves.
fn links_only_what_it_uses() -> Result<Verdict> {
    let is_general = |name: &str| {
        [
            "convex::separation::",
            "geometry::queries::",
            "narrowphase::build::",
            "ishigaki::format::",
        ]
        .map(|module| name.contains(module))
    };
    let full = Image::read(&Build::release("same-bits", CORTEX_M4F).compile("same-bits")?)?;
    if (0..4).any(|module| full.find(|name| is_general(name)[module]).is_none()) {
        return Ok(Err("that code is not recognised in a program that uses it".into()));
    }
    for program in ["stacks2", "stacks3"] {
        let image = Image::read(&build(CORTEX_M4F).compile(program)?)?;
        if let Some(symbol) = image.find(|name| is_general(name).contains(&true)) {
            return Ok(Err(format!("{} is linked", symbol.name)));
        }
    }
    Ok(Ok(()))
}

/// Reads the line `NAME NUMBER`.
pub fn figure(printed: &str, name: &str) -> Result<u64> {
    let number = printed.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    match number.ok_or_else(|| format!("the firmware did not print {name}"))?.parse()? {
        0 => Err(format!("the firmware's gauge for {name} reads 0").into()),
        number => Ok(number),
    }
}

fn world_stays_put(image: &Image, stack: u64) -> Verdict {
    let world = image.find(|name| name.ends_with("::WORLD")).ok_or("there is no static WORLD")?;
    if world.section != ".bss" {
        return Err(format!("the world is in {}: `World::new` must be all zeros", world.section));
    }
    if stack >= world.size {
        return Err("the stack was deep enough to hold a copy of the world".into());
    }
    Ok(())
}

fn links_nothing_unwanted(image: &Image, axes: u8) -> Verdict {
    // Were the names to lose their generic arguments, the search for 3D code would be blind.
    if axes == 3 && image.find(is_3d).is_none() {
        return Err("no symbol of the 3D program is recognised as 3D".into());
    }
    let unwanted = |name: &str| is_f64(name) || formats_floats(name) || axes == 2 && is_3d(name);
    image.find(unwanted).map_or(Ok(()), |symbol| Err(format!("{} is linked", symbol.name)))
}

/// None of the three processors has `f64` in hardware, so any use of it calls one of these.
fn is_f64(name: &str) -> bool {
    let last = name.rsplit("::").next().unwrap_or(name);
    let arm = last.strip_prefix("__aeabi_").is_some_and(|routine| {
        routine.starts_with('d') || routine.starts_with("cd") || routine.ends_with("2d")
    });
    let portable = last.starts_with("__") && !last.contains("cortex") && last.contains("df");
    arm || portable || has_word(name, &["f64"])
}

fn formats_floats(name: &str) -> bool {
    name.contains("flt2dec") || name.contains("fmt::float") || name.contains("f32 as core::fmt")
}

fn is_3d(name: &str) -> bool {
    has_word(name, &["D3", "d3", "Vec3", "Quat", "Mat3", "Symmetric3"])
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unwanted_code_is_known_by_name() {
        for name in ["__aeabi_dmul", "__aeabi_f2d", "__muldf3", "__extendsfdf2", "__floatsidf"] {
            assert!(is_f64(name), "{name}");
        }
        for name in ["__aeabi_fdiv", "__divsf3", "__aeabi_uidiv", "__aeabi_memcpy"] {
            assert!(!is_f64(name), "{name}");
        }
        assert!(formats_floats("core::fmt::float::float_to_decimal_common_shortest::<f32>"));
        assert!(is_3d("boxes::search::<ishigaki_core::math::dim::D3>"));
        assert!(!is_3d("boxes::search::<ishigaki_core::math::dim::D2>"));
    }
}
